"""The `import` command."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sandbox.cli.options import check_output, file_option, force_flag, tell
from sandbox.core.errors import SandboxError

if TYPE_CHECKING:
    from sandbox.track.spec import TrackSpec
    from sandbox.vehicle.setup import CarSetup


@click.command("import")
@click.argument("source")
@file_option("--out", "TRACK", "The TOML file to write.", required=True)
@click.option("--width", type=float, metavar="M", help="One width for the whole road.")
@click.option("--length", type=float, metavar="M", help="Scale the road to this length.")
@click.option(
    "--closed/--open", default=None, help="Make a loop or an open road, instead of guessing."
)
@click.option("--flat", is_flag=True, help="Leave out heights and banking.")
@click.option("--via", metavar="NAMES", help="Streets to follow in order, with commas between.")
@click.option("--layout", metavar="NAME", help="Which of a circuit's layouts to take.")
@force_flag
def import_source(source: str, out: Path, via: str | None, force: bool, **options: Any) -> None:
    """Make a track from a map, a data logger's file or a drawing.

    SOURCE is an OpenStreetMap, GPX, KML, KMZ, GeoJSON, CSV, VBO, SVG or track file, a track card,
    or the share code of a track or a setup.
    """
    from sandbox.formats.codes import from_code
    from sandbox.formats.specs import save_car, save_track
    from sandbox.importers.any_source import import_road, is_code, name_from_file
    from sandbox.importers.source import ImportOptions
    from sandbox.track.problems import find_problems
    from sandbox.vehicle.setup import CarSetup

    if is_code(source) and isinstance(car := from_code(source), CarSetup):
        check_output(out, "car", force=force)
        _protect_edits(out, car, force)
        save_car(car, out)
        tell(f"Wrote {out}: the setup {car.name}.")
        return

    check_output(out, "track", force=force, inputs=[source])
    names = tuple(filter(None, map(str.strip, re.split("[,;]", via or ""))))
    result = import_road(source, ImportOptions(via=names, **options))
    track, report = result.track, result.report
    if track.name in ("Map", "Export"):  # what OpenStreetMap and Overpass call every download
        track = track.model_copy(update={"name": name_from_file(out)})
    _protect_edits(out, track, force)
    save_track(track, out)

    shape = "a loop" if track.closed else "an open road"
    size = f" of {report.length:,.0f} m" if report.length else ""
    tell(f"Wrote {out}: {shape}{size} through {len(track.points)} points.")
    for line in report.lines():
        tell(line)
    if len(result.layouts) > 1:
        tell(f'For another layout, add for example --layout "{result.layouts[1].name}".')
    for severity, message, x, y in find_problems(track):
        tell(f"{severity}: {message} (at x = {x:.0f}, y = {y:.0f})")


def _protect_edits(out: Path, value: "TrackSpec | CarSetup", force: bool) -> None:
    """People edit what they import, so a different track or setup at `out` is someone's work."""
    from sandbox.formats.specs import load_any

    if force or not os.path.isfile(out) or not out.stat().st_size:  # noqa: PTH113 (Path's fails on a long name)
        return
    with suppress(SandboxError):
        if load_any(out) == value:
            return
    raise SandboxError(f"{out}: the file already exists; choose another name, or add --force")
