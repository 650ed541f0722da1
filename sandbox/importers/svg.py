"""Reads the road in an SVG drawing: a stroked line, or the middle of a filled outline."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sandbox.core.errors import SandboxError
from sandbox.core.maths import clamp
from sandbox.core.text import counted
from sandbox.importers.outlines import (
    center_line_of,
    lap_of_wide_road,
    lap_with_touching_stretches,
    mean_width,
)
from sandbox.importers.polylines import longest_road
from sandbox.importers.source import MAX_SOURCE_LINES, ImportOptions, Report, Source, check_count
from sandbox.importers.svg_shapes import DrawnShape, read_shapes
from sandbox.track.arrays import Vectors, as_xy, turns
from sandbox.track.trace import Trace

_METERS_PER_RADIAN = 100.0
"""The road that a compact circuit has for each radian that it turns, left or right."""
_LONGEST_ENLARGED = 6000.0
_WIDEST_CUT = 5.0
"""In road widths. Maps cut the road at the start line, between sectors and under bridges."""
_MOST_PIECES = 24
_ROOM_TO_TURN = 0.5
"""In road widths. A tighter corner has no inner edge, so its middle cannot be found."""


class _Road(NamedTuple):
    trace: Trace
    description: str
    closed: bool | None = None
    warning: str = ""


def read_svg(path: Path, _: ImportOptions) -> Source:
    skipped: Counter[str] = Counter()
    shapes = read_shapes(path, skipped)
    lines = [line for shape in shapes for line in shape.lines]
    check_count(len(lines), MAX_SOURCE_LINES, "lines")
    if not all((np.abs(line) < 1e12).all() for line in lines):
        raise SandboxError("a shape has a coordinate that is not a finite number")
    inside = [shape for shape in shapes if not _is_frame(shape, lines)] or shapes
    skipped["frame"] = len(shapes) - len(inside)
    road = _likeliest_road(inside)
    others = [shape for shape in inside if not _is_part_of(road.trace, shape)]
    skipped["other shape"] = len(others)

    report = Report(road.description, warnings=[road.warning] if road.warning else [])
    report.left_out += [counted(count, kind) for kind, count in skipped.items() if count]
    rivals = (Trace(line) for shape in others if shape.stroke_width for line in shape.lines)
    if any(line.length > 0.6 * road.trace.length for line in rivals):
        report.warnings.append("another long line could be the road; if it is, hide this one")
    scale = _enlargement(road.trace)
    if scale > 1:
        report.changed.append(
            f"enlarged the drawing {scale:.3g} times, to make room for its corners"
        )
    trace = Trace(road.trace.places * scale, {k: v * scale for k, v in road.trace.profiles.items()})
    return Source(trace, report, [line * scale for line in lines], road.closed, unscaled=True)


def _is_frame(shape: DrawnShape, lines: list[Vectors]) -> bool:
    """An upright rectangle around another line of some size."""
    outer = max(shape.lines, key=_extent)
    if len(outer) < 4:
        return False
    outline = shapely.Polygon(as_xy(outer))
    box = outline.envelope
    if outline.area <= 0.975 * box.area:
        return False
    return any(
        _extent(line) > 0.03 * _extent(outer)
        and box.contains(shapely.LineString(as_xy(line)).centroid)
        for line in lines
        if not any(line is own for own in shape.lines)
    )


def _extent(line: Vectors) -> float:
    return float(np.hypot(np.ptp(line.real), np.ptp(line.imag)))


def _likeliest_road(shapes: list[DrawnShape]) -> _Road:
    """A filled road, a stroked line or the outline of a solid shape, unless it is a mere detail."""
    stroked = [Trace(line) for shape in shapes if shape.stroke_width for line in shape.lines]
    solid = [Trace(line) for shape in shapes if not shape.stroke_width for line in shape.lines]
    roads = []
    if road := _filled_road(_road_pieces(shapes), [*stroked, *solid]):
        roads.append(road)
    if stroked:
        # A loop in a bold stroke outranks a longer hairline, such as the edge of the grounds.
        bold = max(shapes, key=lambda shape: shape.stroke_width * _extent(shape.lines[0]))
        lines = [
            Trace(line)
            for shape in shapes
            if shape.stroke_width > bold.stroke_width / 2
            for line in shape.lines
        ]
        line, count = longest_road(stroked)
        if 0 < len(lines) < len(stroked):
            found = longest_road(lines)
            if _is_ring(found[0].places) and found[0].length < 0.95 * line.length:
                roads.append(_Road(found[0], counted(found[1], "stroked line")))
        roads.append(_Road(line, counted(count, "stroked line")))
    if solid or not roads:
        line = longest_road(solid)[0]
        area = shapely.Polygon(as_xy(line.places)).area if len(line) > 3 else 0
        narrow = _is_ring(line.places) and line.length**2 > 100 * area
        hollow = any(len(shape.lines) > 1 for shape in shapes if _is_part_of(line, shape))
        warning = "the shape is no evenly wide road, so the lap runs around its edge"
        description = "the outline of a filled shape"
        roads.append(_Road(line, description, warning=warning * (narrow or hollow)))
    longest = max(road.trace.length for road in roads)
    return next((road for road in roads if road.trace.length >= 0.35 * longest), roads[0])


def _filled_road(pieces: list[shapely.Polygon], lines: list[Trace]) -> _Road | None:
    description = "the middle of a road drawn as an outline"
    if not pieces:
        return None
    if sum(piece.length for piece in pieces) < 30 * mean_width(pieces[0]):  # stubby, for a road
        lap = lap_of_wide_road(pieces[0])
        return _Road(_as_drawn(lap, True, lines), description, True) if lap else None
    found = [each for each in map(center_line_of, pieces) if each]
    if lap := lap_with_touching_stretches(pieces[0]):
        if found and found[0][1] and found[0][0].length > 0.98 * lap.length:
            lap = found[0][0]  # it loses nothing, and knows widths and crossings
        warning = "stretches of the drawn road run into each other; check the road there"
        return _Road(_as_drawn(lap, True, lines), description, True, warning)
    if not found:
        return None
    (middle, closed), width = found[0], mean_width(pieces[0])
    if closed:
        middle = lap_of_wide_road(pieces[0], middle) or middle
    else:
        middle = longest_road([line for line, _ in found], _WIDEST_CUT * width)[0]
        gap = abs(middle.places[-1] - middle.places[0])
        if closed := bool(gap < min(_WIDEST_CUT * width, 0.04 * middle.length)):
            middle = middle.looped()
    drawn = sum(piece.length / 2 for piece in pieces)
    lost, warning = 1 - (middle.length + 2 * width) / drawn, ""
    if lost > 0.04:
        warning = f"{lost:.0%} of the drawn road was left out, where it branches or lies apart"
    elif middle.length < 0.99 * drawn and _tightest_radius(middle) < _ROOM_TO_TURN * width:
        warning = "the road is drawn too wide for its corners, so they are cut and it is shorter"
    return _Road(_as_drawn(middle, closed, lines), description, closed or None, warning)


def _tightest_radius(line: Trace) -> float:
    return 1 / max(float(np.max(np.abs(turns(line.places)) / np.diff(line.distances)[1:])), 1e-12)


def _as_drawn(middle: Trace, closed: bool, lines: list[Trace]) -> Trace:
    """Starting where the first long line beside it starts, and going the same way."""
    reach = 3 * float(middle.profiles["left"].max())
    beside = [line for line in lines if np.abs(middle.places - line.places[0]).min() < reach]
    longest = max(line.length for line in beside or lines)
    outline = next(line for line in beside or lines if line.length >= 0.7 * longest)
    drawn = outline.at(np.linspace(0, outline.length / 5, 50)).places
    nearest = np.abs(middle.places - drawn[:, None]).argmin(axis=1)
    if closed:
        middle = middle[np.roll(np.arange(len(middle) - 1), -nearest[0])].looped()
    return middle[::-1] if np.median(np.diff(nearest)) < 0 else middle


def _road_pieces(shapes: list[DrawnShape]) -> list[shapely.Polygon]:
    """The areas that are long, thin and evenly wide, the longest first."""
    largest = sorted(shapes, key=lambda shape: -max(map(_extent, shape.lines)))[:30]
    areas = []
    for shape in largest:
        # A lone stroke is the road itself, unless it runs out along one edge and back the other.
        area = _inside(shape)
        if shape.filled or len(shape.lines) > 1 or area.length**2 > 400 * area.area:
            areas.append(area)
    # The two edges may also be shapes of their own, as with an infield painted over a blob.
    edges = [line for shape in shapes for line in shape.lines if len(line) > 3]
    edges = list(filter(_is_ring, edges))
    blobs = [shapely.Polygon(as_xy(line)).buffer(0) for line in sorted(edges, key=_extent)[:-5:-1]]
    areas += [a.difference(b) for a in blobs for b in blobs if a.contains_properly(b)]
    thin = [area for area in areas if _is_thin(area)]
    if not thin:
        return []
    width = mean_width(max(thin, key=lambda area: area.length))
    pieces = shapely.union_all([area for area in thin if 0.5 < mean_width(area) / width < 2])
    mended = pieces.buffer(width / 8, quad_segs=2).buffer(-width / 8, quad_segs=2)
    parts = [part for part in shapely.get_parts(mended) if part.length > 8 * width]
    return sorted(parts, key=lambda part: -part.length)[:_MOST_PIECES]


def _inside(shape: DrawnShape) -> BaseGeometry:
    """By the even-odd rule. A fill closes any outline, but an open stroke is a road itself."""
    area: BaseGeometry = shapely.Polygon()
    for line in sorted(shape.lines, key=_extent)[-20:]:
        if len(line) > 3 and (_is_ring(line) or not shape.stroke_width):
            ring = shapely.Polygon(as_xy(line))
            area ^= shapely.make_valid(ring, method="structure", keep_collapsed=False)
    return area


def _is_ring(line: Vectors) -> bool:
    return bool(abs(line[0] - line[-1]) < 0.05 * _extent(line))


def _is_thin(area: BaseGeometry) -> bool:
    """A road is nowhere much wider than on average. The land inside a circuit is."""
    if area.area <= 0 or not 12 < area.length / mean_width(area) < 20_000:
        return False
    width = mean_width(area)
    if isinstance(area, shapely.Polygon) and area.length < 100 * width and lap_of_wide_road(area):
        return True
    wide = area.simplify(width / 20).buffer(-0.7 * width, quad_segs=2)
    if any(part.interiors for part in shapely.get_parts(area)) and area.length > 60 * width:
        return bool(wide.area < 0.1 * area.area)  # around an infield, even if stretches touch
    return bool(wide.area < (0.05 if area.length > 150 * width else 0.003) * area.area)


def _is_part_of(road: Trace, shape: DrawnShape) -> bool:
    reach = 2 * float(np.max(road.profiles.get("left", 0))) + 1e-3 * road.length
    line = max(shape.lines, key=_extent)
    sample = shapely.points(as_xy(line[:: len(line) // 5 + 1]))
    route = shapely.LineString(as_xy(road.places[:: len(road) // 5000 + 1]))
    return bool((shapely.distance(sample, route) <= reach).all())


def _enlargement(trace: Trace) -> float:
    """A drawing has no scale. A unit is a meter, or more if its corners need the room."""
    wide_enough = np.median(trace.profiles.get("left", 0)) >= 3
    if wide_enough or not 1e-9 < trace.length < _LONGEST_ENLARGED:
        return 1.0
    turning = float(np.abs(turns(trace.evenly(trace.length / 500).places)).sum())
    return clamp(turning * _METERS_PER_RADIAN / trace.length, 1.0, _LONGEST_ENLARGED / trace.length)
