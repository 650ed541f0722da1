"""Reads the road in an SVG drawing: a stroked line, or the middle of a filled outline."""

import io
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import shapely
import svgelements
from shapely.geometry.base import BaseGeometry

from sandbox.core.errors import SandboxError
from sandbox.core.maths import clamp
from sandbox.formats.files import MEGABYTE, read_bytes
from sandbox.importers.containers import parse_xml
from sandbox.importers.outlines import center_line_of, mean_width
from sandbox.importers.polylines import longest_road
from sandbox.importers.source import (
    MAX_SOURCE_LINES,
    ImportOptions,
    Report,
    Source,
    check_count,
    counted,
)
from sandbox.track.arrays import Vectors, as_vectors, as_xy, turns
from sandbox.track.trace import Trace

MAX_BYTES = 20 * MEGABYTE
MAX_ELEMENTS = 5000
MAX_SHAPE_TEXT = 500_000

_METERS_PER_RADIAN = 100.0
"""The road that a compact circuit has for each radian that it turns, left or right."""
_LONGEST_ENLARGED = 6000.0
_MILLIMETERS_PER_PIXEL = 25.4 / 96
_CURVE_STEPS = 32
_MOST_CURVE_PLACES = 100_000
_SHAPES = {"path", "polyline", "polygon", "line", "rect", "circle", "ellipse"}
_HOLDERS = {"svg", "g", "a", "switch"}
"""Anything else is not drawn, is no line, or is a <use>, whose copies can multiply without end."""
_PAPER_SIZE = re.compile(r"[\d.]\s*(mm|cm|in)\s*$")


class _Shape(NamedTuple):
    lines: list[Vectors]
    stroked: bool
    filled: bool


class _Road(NamedTuple):
    trace: Trace
    description: str
    closed: bool | None = None
    drawn_length: float = 0.0
    """Of all the road in an outline, branches included."""


def read_svg(path: Path, _: ImportOptions) -> Source:
    skipped: Counter[str] = Counter()
    shapes = _visible_shapes(_plain_drawing(read_bytes(path, MAX_BYTES), skipped), skipped)
    lines = [line for shape in shapes for line in shape.lines]
    check_count(len(lines), MAX_SOURCE_LINES, "lines")
    if not all((np.abs(line) < 1e12).all() for line in lines):
        raise SandboxError("a shape has a coordinate that is not a finite number")
    inside = [shape for shape in shapes if not _is_frame(shape, lines)] or shapes
    skipped["frame"] = len(shapes) - len(inside)
    road = _likeliest_road(inside)
    skipped["other shape"] = sum(not _is_part_of(road.trace, shape) for shape in inside)

    report = Report(road.description)
    report.left_out += [counted(count, kind) for kind, count in skipped.items() if count]
    if road.drawn_length > 1.04 * road.trace.length + 4 * np.max(
        road.trace.profiles.get("left", 0)
    ):
        report.warnings.append(
            f"{1 - road.trace.length / road.drawn_length:.0%} of the drawn road was left out, "
            "where it branches or two stretches touch"
        )
    scale = _enlargement(road.trace)
    if scale > 1:
        report.changed.append(
            f"enlarged the drawing {scale:.3g} times, to make room for its corners"
        )
    trace = Trace(road.trace.places * scale, {k: v * scale for k, v in road.trace.profiles.items()})
    return Source(trace, report, [line * scale for line in lines], road.closed, unscaled=True)


def _plain_drawing(data: bytes, skipped: Counter[str]) -> ElementTree.Element:
    """Only the shapes and their groups, with every style sheet ahead of them."""
    check_count(data.count(b"<") - data.count(b"</"), MAX_ELEMENTS, "elements")
    top = ElementTree.Element("svg")
    parents, styles = [top], []

    def on_start(tag: str, attributes: dict[str, str]) -> None:
        plain = {key: value for key, value in attributes.items() if ":" not in key}
        plain.pop("xmlns", None)
        element = ElementTree.Element(tag, plain)
        if tag in _SHAPES | _HOLDERS and len(parents) < 100:
            parents[-1].append(element)
        skipped["label"] += tag == "text"
        parents.append(element)

    def on_text(text: str) -> None:
        if parents[-1].tag == "style":
            styles.append(text)

    parse_xml(data, on_start, lambda _: parents.pop(), on_text)
    drawing = top.find("svg")
    if drawing is None:
        raise SandboxError("it is not an SVG drawing")
    # Rule by rule, without the fonts and pictures that a sheet may embed. Each ends in a
    # semicolon, or the library runs the rules for two classes together.
    rules = "".join(styles).replace("!important", "").split("}")
    drawing.insert(0, sheet := ElementTree.Element("style"))
    sheet.text = "".join(f"{rule};}}" for rule in rules if "{" in rule and len(rule) < 2000)
    return drawing


def _visible_shapes(drawing: ElementTree.Element, skipped: Counter[str]) -> list[_Shape]:
    """A pixel is a meter, and so is a millimeter in a drawing that is sized for paper."""
    sizes = [drawing.get(name, "") for name in ("width", "height")]
    unit = _MILLIMETERS_PER_PIXEL if any(map(_PAPER_SIZE.search, sizes)) else 1.0
    if unit != 1 and not all(sizes):  # the library would take the missing size for pixels
        drawing.set("height" if sizes[0] else "width", "1e9")
        drawing.set("preserveAspectRatio", "xMinYMin")
    text = ElementTree.tostring(drawing)
    check_count(len(text), MAX_SHAPE_TEXT, "characters of shapes")
    try:
        parsed = svgelements.SVG.parse(io.BytesIO(text), on_error="raise")
        drawn = [e for e in parsed.elements() if isinstance(e, svgelements.Shape) and _shows(e)]
        paths = [abs(svgelements.Path(shape)) for shape in drawn]
        steps = min(_CURVE_STEPS, _MOST_CURVE_PLACES // max(sum(map(len, paths)), 1) + 1)
        shapes = [
            _Shape(
                [line.conj() * unit for line in _lines(path, steps)],  # SVG's y points down
                _paints(shape.stroke),
                _paints(shape.fill),
            )
            for shape, path in zip(drawn, paths, strict=True)
        ]
    except Exception as error:  # the library meets bad data with errors of every kind
        raise SandboxError("a shape's data, size or transform is not valid SVG") from error
    skipped["hidden shape"] = sum(element.tag in _SHAPES for element in drawing.iter()) - len(drawn)
    return [shape for shape in shapes if shape.lines]


def _shows(shape: svgelements.Shape) -> bool:
    hidden = shape.values.get("visibility") in ("hidden", "collapse")
    clear = re.fullmatch(r"0*\.?0+%?", str(shape.values.get("opacity", 1)))
    return not hidden and not clear and (_paints(shape.stroke) or _paints(shape.fill))


def _paints(color: svgelements.Color | None) -> bool:
    return color is not None and color.value is not None and color.alpha > 0


def _lines(path: svgelements.Path, steps: int) -> list[Vectors]:
    along_curve = np.linspace(0, 1, steps + 1)[1:]
    lines: list[list[complex]] = [[]]
    for segment in path:
        if isinstance(segment, svgelements.Move):
            lines.append([])
        if isinstance(segment, svgelements.Curve):
            lines[-1] += as_vectors(np.array(segment.npoint(along_curve), dtype=float)).tolist()
        else:
            lines[-1].append(complex(segment.end.x, segment.end.y))
    return [np.array(line) for line in lines if len(line) > 1]


def _is_frame(shape: _Shape, lines: list[Vectors]) -> bool:
    """An upright rectangle around another line of some size."""
    outer = max(shape.lines, key=_extent)
    if len(outer) < 4:
        return False
    outline = shapely.Polygon(as_xy(outer))
    box = outline.envelope
    if outline.area <= 0.985 * box.area:
        return False
    return any(
        _extent(line) > 0.03 * _extent(outer)
        and box.contains(shapely.LineString(as_xy(line)).centroid)
        for line in lines
        if not any(line is own for own in shape.lines)
    )


def _extent(line: Vectors) -> float:
    return float(np.hypot(np.ptp(line.real), np.ptp(line.imag)))


def _likeliest_road(shapes: list[_Shape]) -> _Road:
    """A filled road, a stroked line or the outline of a solid shape, unless it is a mere detail."""
    stroked = [Trace(line) for shape in shapes if shape.stroked for line in shape.lines]
    solid = [Trace(line) for shape in shapes if not shape.stroked for line in shape.lines]
    roads = []
    if (area := _road_area(shapes)) and (found := center_line_of(area)):
        middle, closed = _as_drawn(*found, [*stroked, *solid]), found[1]
        roads.append(
            _Road(
                middle, "the middle of a road drawn as an outline", closed or None, area.length / 2
            )
        )
    if stroked:
        line, count = longest_road(stroked)
        roads.append(_Road(line, counted(count, "stroked line")))
    if solid or not roads:
        roads.append(_Road(longest_road(solid)[0], "the outline of a filled shape"))
    longest = max(road.trace.length for road in roads)
    return next((road for road in roads if road.trace.length >= 0.35 * longest), roads[0])


def _as_drawn(middle: Trace, closed: bool, lines: list[Trace]) -> Trace:
    """Starting where the longest line beside it starts, and going the same way."""
    reach = 3 * float(middle.profiles["left"].max())
    beside = [line for line in lines if np.abs(middle.places - line.places[0]).min() < reach]
    outline = max(beside or lines, key=lambda line: line.length)
    drawn = outline.at(np.linspace(0, outline.length / 5, 50)).places
    nearest = np.abs(middle.places - drawn[:, None]).argmin(axis=1)
    if closed:
        middle = middle[np.roll(np.arange(len(middle) - 1), -nearest[0])].looped()
    return middle[::-1] if np.median(np.diff(nearest)) < 0 else middle


def _road_area(shapes: list[_Shape]) -> shapely.Polygon | None:
    """The largest area that is long, thin and evenly wide, with the pieces that touch it."""
    largest = sorted(shapes, key=lambda shape: -max(map(_extent, shape.lines)))[:30]
    areas = [_inside(shape) for shape in largest if shape.filled or len(shape.lines) > 1]
    # The two edges may also be shapes of their own, as with an infield painted over a blob.
    edges = [line for shape in shapes for line in shape.lines if len(line) > 3]
    edges = list(filter(_is_ring, edges))
    blobs = [shapely.Polygon(as_xy(line)).buffer(0) for line in sorted(edges, key=_extent)[:-5:-1]]
    areas += [a.difference(b) for a in blobs for b in blobs if a.contains_properly(b)]
    thin = [area for area in areas if _is_thin(area)]
    if not thin:
        return None
    width = mean_width(max(thin, key=lambda area: area.length))
    pieces = shapely.union_all([area for area in thin if 0.5 < mean_width(area) / width < 2])
    mended = pieces.buffer(width / 8, quad_segs=2).buffer(-width / 8, quad_segs=2)
    road = max(shapely.get_parts(mended), key=lambda part: part.length)
    return road if road.length > 30 * width else None


def _inside(shape: _Shape) -> BaseGeometry:
    """By the even-odd rule. A fill closes any outline, but an open stroke is a road itself."""
    area: BaseGeometry = shapely.Polygon()
    for line in sorted(shape.lines, key=_extent)[-20:]:
        if len(line) > 3 and (_is_ring(line) or not shape.stroked):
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
    wide = area.simplify(width / 20).buffer(-0.7 * width, quad_segs=2)
    long = area.length > 150 * width
    return bool(wide.area < (0.05 if long else 0.003) * area.area)


def _is_part_of(road: Trace, shape: _Shape) -> bool:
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
