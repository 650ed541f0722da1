"""The `share` command."""

from pathlib import Path

import click

from sandbox.cli.options import TRACK_HELP, file_option, tell


@click.command(epilog=f"TRACK: {TRACK_HELP}")
@click.argument("track")
@file_option("--out", "PNG", "Write a picture with the track inside it.")
@click.option("--code", is_flag=True, help="Print a line of text for chat.")
def share(track: str, out: Path | None, code: bool) -> None:
    """Write a track card, or print a share code."""
    if code == (out is not None):
        raise click.UsageError("Give either --out PNG or --code.")

    from sandbox.formats.cards import save_card
    from sandbox.formats.codes import share_code
    from sandbox.formats.specs import load_track

    spec = load_track(track)
    if out is None:
        click.echo(share_code(spec))
    else:
        save_card(spec, out)
        tell(f"Wrote {out}. Send it as a file: image hosts may strip the track from a picture.")
