"""Reads the tracks of a GPX file, or its routes if it has none."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.formats.files import read_bytes
from sandbox.formats.validation import shown
from sandbox.importers.geography import on_local_map
from sandbox.importers.joining import MAX_LINES, longest_road
from sandbox.importers.limits import MAX_SOURCE_BYTES, MAX_SOURCE_POINTS, check_count
from sandbox.importers.markup import local_name, parse_xml
from sandbox.track.trace import Trace

_Positions = list[tuple[float, float]]


def read(path: Path) -> Trace:
    """Streamed, since a library that builds every point with its time is too slow for long logs."""
    data = read_bytes(path, MAX_SOURCE_BYTES)
    check_count(data.count(b"lat="))
    check_count(data.count(b"<"), 16 * MAX_SOURCE_POINTS, "tags")
    lines: dict[str, list[_Positions]] = {"trk": [[]], "rte": [[]]}
    name_of = lru_cache(local_name)

    def on_start(tag: str, attributes: dict[str, str]) -> None:
        name = name_of(tag)
        if name in ("trkpt", "rtept"):
            line = lines[name[:3]][-1]
            line.append(_position(attributes, len(line) + 1))
        elif name in lines:  # segments are pauses in one recording, so they start no new line
            lines[name].append([])
            check_count(len(lines[name]), MAX_LINES, "lines")

    parse_xml(data, on_start)
    for kind in lines.values():
        check_count(sum(map(len, kind)))
        if found := [np.array(line) for line in kind if len(line) > 1]:
            return longest_road(on_local_map(found))
    raise SandboxError("found no track or route of two or more points in it")


def _position(attributes: dict[str, str], number: int) -> tuple[float, float]:
    try:
        return float(attributes["lon"]), float(attributes["lat"])
    except (KeyError, ValueError):
        found = " and ".join(shown(attributes.get(name, "")) for name in ("lat", "lon"))
        raise SandboxError(f"point {number}: lat and lon must be numbers, not {found}") from None
