"""Makes a track from a file of any supported kind, or from a share code."""

import re
from contextlib import suppress
from dataclasses import replace
from math import pi
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from sandbox.core.errors import SandboxError
from sandbox.core.text import plain_line
from sandbox.formats.codes import find_code, track_from_code
from sandbox.formats.files import about
from sandbox.formats.library import is_picture
from sandbox.formats.specs import load_track
from sandbox.importers.source import Imported, ImportOptions, Progress, Report, Source
from sandbox.track.compiled import Track
from sandbox.track.resizing import with_length, with_width
from sandbox.track.spec import MAX_LENGTH, MAX_WIDTH, MIN_LENGTH, MIN_WIDTH, TrackSpec

READERS = {
    ".csv": "columns:read_columns",
    ".tsv": "columns:read_columns",
    ".txt": "columns:read_columns",
    ".vbo": "columns:read_columns",
    ".gpx": "geodata:read_gpx",
    ".kml": "geodata:read_kml",
    ".kmz": "geodata:read_kmz",
    ".geojson": "geodata:read_json",
    ".json": "geodata:read_json",
    ".osm": "openstreetmap:read_osm",
    ".gz": "openstreetmap:read_osm",
    ".pbf": "openstreetmap:read_osm",
    ".svg": "svg:read_svg",
}
"""The function `(path, options) -> Source` for each ending. It is imported when first needed."""

SUFFIXES = (*READERS, ".toml", ".png", ".jpg", ".jpeg", ".webp")

_EXPORT_AS_GPX = {".tcx": "TCX", ".fit": "FIT", ".nmea": "NMEA", ".nma": "NMEA"}
_A_TOWN = "My Town"
_DOWNLOAD_NAME = re.compile(r"(Map|Export)( ?\(\d+\))?")
"""What OpenStreetMap and Overpass call every download. Browsers number the later ones."""


def import_road(
    source: str, options: ImportOptions, progress: Progress = lambda _: None
) -> Imported:
    """The track from a path or a share code, with the report and the source's own lines.

    `progress` is told the share of the terrain that has been fetched.
    """
    if options.flat and options.heights:
        raise SandboxError("A road cannot both be flat and take heights.")
    _check_range("width", options.width, MIN_WIDTH, MAX_WIDTH)
    _check_range("length", options.length, MIN_LENGTH, MAX_LENGTH)
    path = Path(source)
    suffix = path.suffix.lower()
    if code := find_code(source):
        result = Imported(track_from_code(*code), Report("the whole track in the share code"))
    elif holds_heights(path):
        raise SandboxError(f"{path}: this holds heights; import a map or a GPX file, and add them")
    elif suffix in READERS:
        result = _read(path, options, progress)
    elif suffix in SUFFIXES or is_picture(path):
        result = Imported(load_track(path), Report(f"the whole track in {path.name}"))
    elif suffix in _EXPORT_AS_GPX:
        raise SandboxError(
            f"{path}: {_EXPORT_AS_GPX[suffix]} files cannot be read; export the trip as GPX"
        )
    else:
        raise SandboxError(
            f"{source[:200]}: neither a share code nor a file ending in {', '.join(SUFFIXES)}"
        )
    if (options.via or options.via_points or options.layout) and result.streets is None:
        raise SandboxError(f"{source[:200]}: only an OpenStreetMap file has streets and layouts")
    if options.heights and result.origin is None:
        raise SandboxError(
            f"{source[:200]}: heights need a source with latitudes and longitudes, such as a map "
            "or a GPX or KML file"
        )
    track = _adjusted(result.track, options, result.report)
    with suppress(SandboxError):  # a received draft may have no road yet
        compiled = Track(track)
        result.report.length, result.report.direction = compiled.length, _direction(compiled)
    return replace(result, track=track)


def holds_heights(path: Path) -> bool:
    return ".hgt" in path.name.lower() or path.suffix.lower() in (".tif", ".tiff")


def needs_converting(path: Path) -> bool:
    """Whether it is a map, log, table or drawing, rather than a track that is ready to drive."""
    return path.suffix.lower() in READERS and not find_code(path)


def _read(path: Path, options: ImportOptions, progress: Progress) -> Imported:
    from sandbox.importers.roadbuilding import build_track

    reader = resolve_name(f"{__package__}.{READERS[path.suffix.lower()]}")
    with about(path):
        source: Source = reader(path, options)
        name = name_from_file(path)
        if _DOWNLOAD_NAME.fullmatch(name):
            name = options.default_name or (_A_TOWN if source.streets is not None else name)
        source.fields["name"] = name
        result = build_track(source, options, progress)
    track = result.track
    is_public_circuit = source.streets is not None and track.theme == "circuit"
    if track.real_place and not is_public_circuit and track.name != _A_TOWN:
        track = track.model_copy(update={"imported_as": track.name})  # it may be an address
    return replace(result, track=track)


def _adjusted(track: TrackSpec, options: ImportOptions, report: Report) -> TrackSpec:
    if options.closed is not None:
        track = track.model_copy(update={"closed": options.closed})
    if options.flat and (level := _level(track)) != track:
        track = level
        report.left_out.append("heights and banking, as asked")
    if options.width is not None:
        track = with_width(track, options.width)
        report.changed.append(f"made the road {options.width:g} m wide, as asked")
    if options.length is not None:
        track = with_length(track, options.length)
        report.changed.append(f"scaled it to {options.length:,g} m, as asked")
    return track


def _level(track: TrackSpec) -> TrackSpec:
    points = {"points": {"__all__": {"z", "bank_deg"}}}
    left_out: dict[str, Any] = points | {"side_roads": {"__all__": points}, "terrain": True}
    return TrackSpec.model_validate(track.model_dump(exclude=left_out))


def _direction(track: Track) -> str:
    if not track.closed:
        return "from one end to the other"
    x, y = (track.line.xy - track.line.xy.mean(axis=0)).T
    swept = x[:-1] * y[1:] - x[1:] * y[:-1]
    turned = track.line.heading - track.line.heading[0]
    # The two halves of an eight turn opposite ways, and their areas mostly cancel.
    if abs(turned[-1]) < pi and abs(swept.sum()) < 0.8 * abs(swept).sum():
        first = turned[(abs(turned) > pi / 4).argmax()]
        return f"a figure of eight whose first corner is to the {'left' if first > 0 else 'right'}"
    return "counterclockwise" if swept.sum() > 0 else "clockwise"


def name_from_file(path: Path) -> str:
    stem = path.stem.removesuffix(".osm").removesuffix(".overpass")
    name = " ".join(re.sub("[-_]", " ", plain_line(stem)).split())
    return (name.title() if name.islower() else name)[:80] or "Imported"


def _check_range(name: str, value: float | None, low: float, high: float) -> None:
    if value is not None and not low <= value <= high:
        raise SandboxError(f"The {name} must be from {low:,g} to {high:,g} m, not {value:g}.")
