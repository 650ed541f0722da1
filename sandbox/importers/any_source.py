"""Makes a track from a file of any supported kind, or from a share code."""

import os
from importlib import import_module
from pathlib import Path

from sandbox.core.errors import SandboxError
from sandbox.formats.codes import is_share_code, track_from_code
from sandbox.formats.specs import load_track
from sandbox.track.resizing import with_length, with_width
from sandbox.track.spec import MAX_LENGTH, MAX_WIDTH, MIN_LENGTH, MIN_WIDTH, TrackSpec

READERS = {
    ".csv": "csv",
    ".tsv": "csv",
    ".txt": "csv",
    ".geojson": "geojson",
    ".json": "geojson",
    ".gpx": "gpx",
    ".svg": "svg",
}
"""The module of this package whose `read(path)` gives a Trace, imported when first needed."""

SUFFIXES = (*READERS, ".toml", ".png")


def import_track(
    source: str,
    *,
    width: float | None = None,
    length: float | None = None,
    closed: bool | None = None,
) -> TrackSpec:
    """`width`, `length` and `closed` overrule what the source says or suggests."""
    _check_range("width", width, MIN_WIDTH, MAX_WIDTH)
    _check_range("length", length, MIN_LENGTH, MAX_LENGTH)
    path = Path(source)
    if is_share_code(source) and not os.path.exists(source):  # noqa: PTH110 (Path's fails on a long name)
        track = track_from_code(source)
    elif path.suffix.lower() in READERS:
        track = _traced(path, length, closed)
    elif path.suffix.lower() in SUFFIXES:
        track = load_track(path)
    else:
        raise SandboxError(
            f"{source[:200]}: neither a share code nor a file ending in {', '.join(SUFFIXES)}"
        )
    if closed is not None:
        track = track.model_copy(update={"closed": closed})
    if width is not None:
        track = with_width(track, width)
    return track if length is None else with_length(track, length)


def _traced(path: Path, length: float | None, closed: bool | None) -> TrackSpec:
    from sandbox.importers.road import road_from

    reader = import_module(f"{__package__}.{READERS[path.suffix.lower()]}")
    try:
        points, closed = road_from(reader.read(path), length, closed)
    except SandboxError as error:
        raise SandboxError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from error
    return TrackSpec(name=_name_for(path), closed=closed, points=points)


def _name_for(path: Path) -> str:
    words = "".join(c if c.isprintable() and c not in "-_" else " " for c in path.stem).split()
    name = " ".join(words)
    return (name.title() if name.islower() else name)[:80] or "Imported"


def _check_range(name: str, value: float | None, low: float, high: float) -> None:
    if value is not None and not low <= value <= high:
        raise SandboxError(f"The {name} must be from {low:,g} to {high:,g} m, not {value:g}.")
