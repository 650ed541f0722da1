"""`generate` and `share`: make a track, and pass one on."""

from pathlib import Path
from random import randrange
from typing import TYPE_CHECKING

import click

from sandbox.cli.options import (
    CAR_HELP,
    TRACK_HELP,
    check_output,
    file_option,
    force_flag,
    one_of,
    tell,
)
from sandbox.core.errors import SandboxError
from sandbox.formats.files import about
from sandbox.formats.outputs import Provenance

if TYPE_CHECKING:
    from sandbox.track.generator import TrackKind


@click.command()
@file_option("--out", "TRACK", "The TOML file to write.", required=True)
@click.option(
    "--kind", type=one_of("circuit", "pass"), default="circuit", help="A loop or a mountain road."
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same track.")
@click.option("--length", type=float, metavar="M", help="From 150 to 100,000 meters.")
@force_flag
def generate(
    out: Path, kind: "TrackKind", seed: int | None, length: float | None, force: bool
) -> None:
    """Make a random track, with hills, scenery and judged zones."""
    from sandbox.formats.specs import save_track
    from sandbox.track.compiled import Track
    from sandbox.track.generator import generate_track

    seed = randrange(100_000) if seed is None else seed
    spec = generate_track(kind, seed, length)
    check_output(out, "track", force=force, new=spec, provenance=Provenance())
    save_track(spec, out)
    track = Track(spec)
    tell(
        f"Wrote {out}: a {kind} of {track.length:,.0f} m with {track.height:,.0f} m of height, "
        f"from seed {seed}."
    )


@click.command(epilog=f"TRACK: {TRACK_HELP}\n\nCAR: {CAR_HELP}")
@click.argument("source", metavar="TRACK|CAR")
@file_option("--out", "PNG", "Write a picture with the track inside it.")
@click.option("--code", is_flag=True, help="Print text for chat: a line for each message.")
@click.option("--keep-names", is_flag=True, help="Leave in the street names of a real place.")
@force_flag
def share(source: str, out: Path | None, code: bool, keep_names: bool, force: bool) -> None:
    """Write a track card, or print the share code of a track or a setup."""
    if code == (out is not None):
        raise click.UsageError("Give either --out PNG or --code.")

    from sandbox.formats.code_parts import in_parts
    from sandbox.formats.codes import share_code
    from sandbox.formats.privacy import real_place_notice
    from sandbox.formats.specs import label_for, load_any
    from sandbox.vehicle.setup import CarSetup

    value, label, notices = load_any(source), label_for(source), []
    if not isinstance(value, CarSetup):
        notices.append(real_place_notice(value, keep_names))
        if value.challenge:
            from sandbox.game.sending import run_notice, with_run_for_sending

            notices.append(run_notice(value := with_run_for_sending(value)))
    if out is None:
        parts = in_parts(share_code(value, keep_names=keep_names))
        click.echo("\n".join(parts))
        if len(parts) > 1:
            notices.append(f"This code has {len(parts)} parts. Send each line as a message.")
    elif isinstance(value, CarSetup):
        raise SandboxError(f"{label}: only a track has a card; share a setup with --code")
    else:
        from sandbox.game.sending import save_card

        check_output(out, "card", force=force, tracks=[source])
        with about(label):
            notices.append(save_card(value, out, keep_names=keep_names))
        tell(f"Wrote {out}")
    for notice in filter(None, notices):
        tell(notice)
