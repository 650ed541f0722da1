"""The `import` command."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sandbox.cli.options import file_option, refuse_to_overwrite, tell
from sandbox.core.errors import SandboxError

if TYPE_CHECKING:
    from sandbox.track.spec import TrackSpec


@click.command("import")
@click.argument("source")
@file_option("--out", "TRACK", "The TOML file to write.", required=True)
@click.option("--width", type=float, metavar="M", help="One width for the whole road.")
@click.option("--length", type=float, metavar="M", help="Scale the road to this length.")
@click.option(
    "--closed/--open", default=None, help="Make a loop or an open road, instead of guessing."
)
@click.option("--force", is_flag=True, help="Replace a file that is there.")
def import_source(
    source: str,
    out: Path,
    width: float | None,
    length: float | None,
    closed: bool | None,
    force: bool,
) -> None:
    """Make a track from a real road or a drawing.

    SOURCE is a CSV, GeoJSON, GPX, SVG or track file, a track card or a share code.
    """
    from sandbox.formats.specs import save_track
    from sandbox.importers.any_source import import_track
    from sandbox.track.compiled import Track
    from sandbox.track.problems import find_problems

    refuse_to_overwrite(out, source)
    track = import_track(source, width=width, length=length, closed=closed)
    if not force and _holds_something_else(out, track):
        raise SandboxError(f"{out}: the file already exists; choose another name, or add --force")
    save_track(track, out)

    shape = "a loop" if track.closed else "an open road"
    with suppress(SandboxError):  # a received draft may have no road yet, and a problem says so
        shape += f" of {Track(track).length:,.0f} m"
    tell(f"Wrote {out}: {shape} through {len(track.points)} points.")
    for severity, message, x, y in find_problems(track):
        tell(f"{severity}: {message} (at x = {x:.0f}, y = {y:.0f})")


def _holds_something_else(out: Path, track: "TrackSpec") -> bool:
    """An empty file has nothing to lose, nor has one that holds this very track."""
    from sandbox.formats.specs import load_track

    if not os.path.isfile(out):  # noqa: PTH113 (Path's fails on a long name)
        return False
    with suppress(SandboxError):
        return out.stat().st_size > 0 and load_track(out) != track
    return True
