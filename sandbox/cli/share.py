"""The `share` command."""

from pathlib import Path
from typing import Annotated

import typer

from sandbox.cli.options import TrackArgument, tell


def share(
    context: typer.Context,
    track: TrackArgument,
    out: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Write a picture with the track inside it.")
    ] = None,
    code: Annotated[bool, typer.Option("--code", help="Print a line of text for chat.")] = False,
) -> None:
    """Write a track card, or print a share code."""
    if code == (out is not None):
        context.fail("Give either --out PNG or --code.")

    from sandbox.storage.cards import save_card
    from sandbox.storage.codes import share_code
    from sandbox.storage.specs import load_track

    spec = load_track(track)
    if out is None:
        typer.echo(share_code(spec))
    else:
        save_card(spec, out)
        tell(f"Wrote {out}. Send it as a file: image hosts may strip the track from a picture.")
