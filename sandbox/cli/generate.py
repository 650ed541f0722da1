"""The `generate` command."""

from pathlib import Path
from secrets import randbelow
from typing import TYPE_CHECKING

import click

from sandbox.cli.options import check_output, file_option, force_flag, one_of, tell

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

    check_output(out, "track", force=force)
    seed = randbelow(100_000) if seed is None else seed
    spec = generate_track(kind, seed, length)
    save_track(spec, out)
    track = Track(spec)
    tell(
        f"Wrote {out}: a {kind} of {track.length:,.0f} m with {track.height:,.0f} m of height, "
        f"from seed {seed}."
    )
