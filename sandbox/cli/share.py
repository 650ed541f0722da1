"""The `share` command."""

from pathlib import Path

import click

from sandbox.cli.options import CAR_HELP, TRACK_HELP, check_output, file_option, force_flag, tell
from sandbox.core.errors import SandboxError


@click.command(epilog=f"TRACK: {TRACK_HELP}\n\nCAR: {CAR_HELP}")
@click.argument("source", metavar="TRACK|CAR")
@file_option("--out", "PNG", "Write a picture with the track inside it.")
@click.option("--code", is_flag=True, help="Print a line of text for chat.")
@force_flag
def share(source: str, out: Path | None, code: bool, force: bool) -> None:
    """Write a track card, or print the share code of a track or a setup."""
    if code == (out is not None):
        raise click.UsageError("Give either --out PNG or --code.")

    from sandbox.formats.cards import write_card
    from sandbox.formats.codes import from_code, is_share_code, share_code
    from sandbox.formats.files import about
    from sandbox.formats.specs import find_any, load_any
    from sandbox.vehicle.setup import CarSetup

    label = "Share code" if is_share_code(source) else source
    value = from_code(source) if is_share_code(source) else load_any(find_any(source))
    if out is None:
        click.echo(share_code(value))
    elif isinstance(value, CarSetup):
        raise SandboxError(f"{label}: only a track has a card; share a setup with --code")
    else:
        from sandbox.cards.face import draw_card

        check_output(out, "card", force=force, tracks=[source])
        with about(label):
            picture = draw_card(value)
        write_card(value, picture, out)
        tell(f"Wrote {out}. Send it as a file: image hosts may strip the track from a picture.")
