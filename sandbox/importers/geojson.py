"""Reads the lines of a GeoJSON file, or the outlines of its polygons if it has none."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.formats.files import read_text
from sandbox.importers.geography import on_local_map
from sandbox.importers.joining import MAX_LINES, longest_road
from sandbox.importers.limits import MAX_SOURCE_BYTES, MAX_SOURCE_POINTS, check_count
from sandbox.track.arrays import Floats
from sandbox.track.trace import Trace

_DEPTHS = ({"linestring": 0, "multilinestring": 1}, {"polygon": 1, "multipolygon": 2})
"""How many lists each type wraps around its lines; the first group that a file has is used."""


def read(path: Path) -> Trace:
    text = read_text(path, MAX_SOURCE_BYTES // 2)
    check_count(text.count("[") + text.count("{"))
    check_count(text.count(","), 8 * MAX_SOURCE_POINTS, "values")
    try:
        geometries = list(_geometries(json.loads(text)))
    except ValueError as error:
        raise SandboxError(f"not well-formed JSON: {error}") from None
    except RecursionError:
        raise SandboxError("it is nested too deeply to be GeoJSON") from None
    for depths in _DEPTHS:
        lines = [
            line
            for kind, coordinates in geometries
            if kind in depths
            for line in _unwrapped(coordinates, depths[kind])
        ]
        check_count(len(lines), MAX_LINES, "lines")
        if lines:
            return longest_road(on_local_map([_degrees(line) for line in lines]))
    raise SandboxError("found no LineString or Polygon in it")


def _geometries(node: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(node, list):
        for child in node:
            yield from _geometries(child)
    elif isinstance(node, dict):
        if "coordinates" in node:
            yield str(node.get("type")).lower(), node["coordinates"]
        for key in ("features", "geometry", "geometries"):
            yield from _geometries(node.get(key))


def _unwrapped(coordinates: Any, depth: int) -> Iterator[Any]:
    if depth and isinstance(coordinates, list):
        for part in coordinates:
            yield from _unwrapped(part, depth - 1)
    elif coordinates:
        yield coordinates


def _degrees(line: Any) -> Floats:
    try:
        return np.array([(float(longitude), float(latitude)) for longitude, latitude, *_ in line])
    except (TypeError, ValueError, OverflowError):
        raise SandboxError("coordinates must be a list of [longitude, latitude] numbers") from None
