"""`import`: make a track from somebody else's file."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sandbox.cli.options import (
    check_output,
    file_option,
    force_flag,
    tell,
)

if TYPE_CHECKING:
    from sandbox.importers.source import Imported, ImportOptions


@click.command("import")
@click.argument("source")
@file_option("--out", "TRACK", "The TOML file to write.", required=True)
@click.option("--width", type=float, metavar="M", help="One width for the whole road.")
@click.option("--length", type=float, metavar="M", help="Scale the road to this length.")
@click.option(
    "--closed/--open", default=None, help="Make a loop or an open road, instead of guessing."
)
@click.option("--flat", is_flag=True, help="Leave out heights and banking.")
@click.option(
    "--heights",
    metavar="FILE|online",
    help="Lay the road on terrain: an SRTM tile, a GeoTIFF, or tiles fetched from the internet.",
)
@click.option("--via", metavar="NAMES", help="Streets to follow in order, with commas between.")
@click.option("--layout", metavar="NAME", help="Which of a circuit's layouts to take.")
@click.option(
    "--rate",
    type=click.FloatRange(1, 10_000),
    metavar="HZ",
    help="Rows a second, for a log with no time column.",
)
@click.option("--mirror", is_flag=True, help="Swap left and right, for a game's log.")
@force_flag
def import_source(source: str, out: Path, via: str | None, force: bool, **options: Any) -> None:
    """Make a track from a map, a data logger's file or a drawing.

    SOURCE is an OpenStreetMap, GPX, KML, KMZ, GeoJSON, CSV, VBO, SVG or track file, a track card,
    or the share code of a track or a setup.
    """
    from sandbox.formats.codes import find_code, from_code
    from sandbox.formats.outputs import Provenance
    from sandbox.formats.specs import save_car, save_track
    from sandbox.importers.any_source import name_from_file, needs_converting
    from sandbox.importers.source import ImportOptions
    from sandbox.track.problems import find_problems
    from sandbox.vehicle.setup import CarSetup

    if (code := find_code(source)) and isinstance(car := from_code(*code), CarSetup):
        check_output(out, "car", force=force, inputs=[source], new=car)
        save_car(car, out)
        tell(f"Wrote {out}: the setup {car.name}.")
        return

    names = tuple(filter(None, map(str.strip, re.split("[,;]", via or ""))))
    asked = ImportOptions(via=names, default_name=name_from_file(out), **options)
    result, path = _imported(source, asked), Path(source)
    track, report = result.track, result.report
    # A track that arrives whole is its author's work, so it gets no stamp of ours.
    is_converted = needs_converting(path)
    provenance = (
        Provenance.of(source, result.origin, result.streets or ()) if is_converted else None
    )
    check_output(out, "track", force=force, inputs=[source], new=track, provenance=provenance)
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


def _imported(source: str, options: "ImportOptions") -> "Imported":
    from sandbox.importers.any_source import import_road

    if not options.fetches_heights:
        return import_road(source, options)
    from sandbox.cli.terminal import progress_bar
    from sandbox.importers.terrain_tiles import address, what_is_sent

    if address():
        tell(what_is_sent())
    with progress_bar("Fetching heights") as show:
        return import_road(source, options, show)
