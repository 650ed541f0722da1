"""Reads the lines in GPX, KML, KMZ and GeoJSON files, with their heights."""

import re
from collections.abc import Iterator
from math import nan
from pathlib import Path
from typing import Any

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.core.text import counted
from sandbox.formats.files import read_bytes
from sandbox.formats.validation import shown
from sandbox.importers.containers import load_json, parse_xml, read_zipped
from sandbox.importers.heights import without_wild_heights
from sandbox.importers.polylines import longest_road
from sandbox.importers.projection import on_local_map, origin_of
from sandbox.importers.source import (
    MAX_SOURCE_BYTES,
    MAX_SOURCE_LINES,
    ImportOptions,
    Report,
    Source,
    check_count,
)
from sandbox.track.trace import Trace

_Line = list[list[float]]
"""Rows of longitude, latitude and height. A missing height is NaN."""

_GEOJSON_DEPTHS = {
    "line": {"linestring": 0, "multilinestring": 1},
    "outline": {"polygon": 1, "multipolygon": 2},
}
"""How many lists each type wraps around its lines."""


def read_gpx(path: Path, _: ImportOptions) -> Source:
    """Streamed, since a library that builds every point with its time is too slow for long logs."""
    data = read_bytes(path, MAX_SOURCE_BYTES)
    check_count(data.count(b"lat="))
    lines: dict[str, list[_Line]] = {"trk": [[]], "rte": [[]]}
    point: list[float] = []
    text: list[str] = []
    times = 0

    def on_start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal point, times
        text.clear()
        times += tag == "time"
        if tag in ("trkpt", "rtept"):
            line = lines[tag[:3]][-1]
            point = _position([attributes.get("lon", ""), attributes.get("lat", "")], line)
            line.append(point)
        elif tag == "wpt":
            point = []
        elif tag in lines:  # segments are pauses in one recording, so they start no new line
            lines[tag].append([])
            check_count(len(lines[tag]), MAX_SOURCE_LINES, "lines")

    def on_end(tag: str) -> None:
        if tag == "ele" and point and (height := "".join(text).strip()):
            try:
                point[2] = float(height)
            except ValueError:
                raise SandboxError(f"a height must be a number, not {shown(height)}") from None

    parse_xml(data, on_start, on_end, text.append)
    source = _source({"track": lines["trk"], "route": lines["rte"]}, "track or route")
    source.timed = times > len(source.trace) / 2
    return source


def read_kml(path: Path, _: ImportOptions) -> Source:
    return _kml_source(read_bytes(path, MAX_SOURCE_BYTES))


def read_kmz(path: Path, _: ImportOptions) -> Source:
    return _kml_source(read_zipped(path, ".kml"))


def _kml_source(data: bytes) -> Source:
    lines: dict[str, list[_Line]] = {
        prefix + kind: [] for prefix in ("", "hidden ") for kind in ("path", "outline")
    }
    kinds = {"linestring": "path", "track": "path", "linearring": "outline"}
    line: _Line | None = None
    text: list[str] = []
    above_ground, hidden, count = False, False, 0

    def on_start(tag: str, _: dict[str, str]) -> None:
        nonlocal line, above_ground, hidden
        text.clear()
        if tag == "placemark":
            above_ground = hidden = False
        elif tag in kinds:
            line = []
            kind = "hidden " * hidden + kinds[tag]
            lines[kind].append(line)
            check_count(len(lines[kind]), MAX_SOURCE_LINES, "lines")

    def on_end(tag: str) -> None:
        nonlocal line, above_ground, hidden, count
        if tag == "altitudemode":  # a height above the ground says nothing of the ground
            above_ground = "relative" in "".join(text)
        elif tag == "visibility":  # unticked in Google Earth's list of places
            hidden = "".join(text).strip() in ("0", "false")
        elif tag in kinds:
            line = None
        elif tag in ("coordinates", "coord") and line is not None:
            written = "".join(text)
            count += written.count(",") // 2 + 1
            check_count(count)
            tuples = re.sub(r", +", ",", written).split() if tag == "coordinates" else [written]
            for each in filter(str.strip, tuples):
                line.append(_position(each.replace(",", " ").split()[: 3 - above_ground], line))

    parse_xml(data, on_start, on_end, text.append)
    return _source(lines, "path or polygon")


def read_json(path: Path, options: ImportOptions) -> Source:
    """GeoJSON, or OpenStreetMap data from Overpass or as GeoJSON with its tags."""
    document = load_json(path)
    shapes = list(_shapes(document, {}))
    from_overpass = isinstance(document, dict) and "elements" in document
    if from_overpass or any("highway" in tags for _, _, tags in shapes):
        from sandbox.importers import openstreetmap

        if from_overpass:
            return openstreetmap.from_overpass(document["elements"], options)
        return openstreetmap.from_geojson(shapes, options)
    lines: dict[str, list[_Line]] = {"line": [], "outline": []}
    for kind, line, _ in shapes:
        lines[kind].append(line)
    return _source(lines, "LineString or Polygon")


def _shapes(node: Any, tags: dict[str, Any]) -> Iterator[tuple[str, _Line, dict[str, Any]]]:
    """Each line and outline in a piece of GeoJSON, with the properties of its feature."""
    if isinstance(node, list):
        for child in node:
            yield from _shapes(child, tags)
    elif isinstance(node, dict):
        if isinstance(properties := node.get("properties"), dict):
            nested = properties.get("tags")
            tags = nested if isinstance(nested, dict) else properties
            tags = {key: value for key, value in tags.items() if value is not None}
        for kind, depths in _GEOJSON_DEPTHS.items():
            if (depth := depths.get(str(node.get("type")).lower())) is not None:
                for line in _geojson_lines(node.get("coordinates"), depth):
                    yield kind, line, tags
        for key in ("features", "geometry", "geometries"):
            if key in node:
                yield from _shapes(node[key], tags)


def _geojson_lines(coordinates: Any, depth: int) -> Iterator[_Line]:
    if not coordinates:
        return
    if not isinstance(coordinates, list) or not all(isinstance(c, list) for c in coordinates):
        raise SandboxError("coordinates must be a list of [longitude, latitude] numbers")
    if depth:
        for part in coordinates:
            yield from _geojson_lines(part, depth - 1)
    else:
        line: _Line = []
        for values in coordinates:
            line.append(_position(values, line))
        yield line


def _position(values: list[Any], line: _Line) -> list[float]:
    """The next row of `line`."""
    try:
        longitude, latitude, height, *_ = *values, None
        return [float(longitude), float(latitude), nan if height is None else float(height)]
    except (TypeError, ValueError, OverflowError):
        found = " and ".join(shown(str(value)) for value in values[:3])
        raise SandboxError(
            f"point {len(line) + 1}: its coordinates must be numbers, not {found}"
        ) from None


def _source(kinds: dict[str, list[_Line]], wanted: str) -> Source:
    """The longest road among the lines of the first kind that is more than a detail."""
    kinds = {kind: [line for line in lines if len(line) > 1] for kind, lines in kinds.items()}
    if not any(kinds.values()):
        raise SandboxError(f"found no {wanted} of two or more points in it")
    # A start line drawn as a path does not outrank the circuit drawn as a polygon.
    spans = {kind: _span(lines) for kind, lines in kinds.items() if lines}
    spans = {kind: span for kind, span in spans.items() if "hidden" not in kind} or spans
    kind = next((k for k in spans if spans[k] >= 0.3 * max(spans.values())), next(iter(spans)))
    lines = kinds.pop(kind)
    check_count(len(lines), MAX_SOURCE_LINES, "lines")
    check_count(sum(map(len, lines)))
    rows = np.concatenate(lines)
    everything = Trace(on_local_map(rows[:, :2]), {"z": rows[:, 2]})
    ends = np.cumsum([len(line) for line in lines])
    traces = [everything[end - len(line) : end] for end, line in zip(ends, lines, strict=True)]
    road, used = longest_road(traces)
    report = Report(f"{counted(used, kind)} with {counted(len(road), 'point')}")
    if used < len(lines):
        report.left_out.append(f"{counted(len(lines) - used, f'other {kind}')}, off the road")
    if rivals := [t for t in traces if used == 1 and t.length > road.length / 2][1:]:
        report.warnings.append(
            f"it has {len(rivals) + 1:,} long {kind}s and the longest was taken; "
            "for another, save that one by itself"
        )
    report.left_out += [counted(len(rest), other) for other, rest in kinds.items() if rest]
    road = without_wild_heights(road, report)
    drawn = [trace.places for trace in traces]
    return Source(road, report, drawn, from_gps=True, origin=origin_of(rows[:, :2]))


def _span(lines: list[_Line]) -> float:
    """The length of them all, in degrees."""
    rows = (np.array(line)[:, :2].clip(-360, 360) for line in lines[:MAX_SOURCE_LINES])
    return float(sum(np.hypot(*np.diff(each, axis=0).T).sum() for each in rows))
