"""Reads the longest line of an SVG drawing."""

import io
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import svgelements

from sandbox.core.errors import SandboxError
from sandbox.core.maths import clamp
from sandbox.formats.files import MEGABYTE, read_bytes
from sandbox.importers.joining import MAX_LINES, longest_road
from sandbox.importers.limits import check_count
from sandbox.importers.markup import local_name, parse_xml
from sandbox.track.arrays import Vectors, as_vectors, turns
from sandbox.track.trace import Trace

MAX_BYTES = 20 * MEGABYTE
MAX_ELEMENTS = 5000
MAX_SHAPE_TEXT = 500_000

_METERS_PER_RADIAN = 100.0
"""The road that a compact circuit has for each radian that it turns, left or right."""
_LONGEST_ENLARGED = 6000.0
_CURVE_STEPS = 32
_MOST_CURVE_PLACES = 100_000
_SHAPES = {"path", "polyline", "polygon", "line", "rect", "circle", "ellipse"}
_HOLDERS = {"svg", "g", "a", "switch"}
"""Anything else is not drawn, is no line, or is a <use>, whose copies can multiply without end."""


def read(path: Path) -> Trace:
    drawing = _shapes_only(read_bytes(path, MAX_BYTES))
    check_count(len(drawing), MAX_SHAPE_TEXT, "characters of shapes")
    try:
        lines = list(
            _lines(_likeliest(svgelements.SVG.parse(io.BytesIO(drawing), on_error="raise")))
        )
    except Exception as error:  # the library meets bad data with errors of every kind
        raise SandboxError("a shape's data, size or transform is not valid SVG") from error
    check_count(len(lines), MAX_LINES, "lines")
    if not all(np.isfinite(line).all() for line in lines):
        raise SandboxError("a shape has a coordinate that is not a finite number")
    return _enlarged(longest_road([line.conj() for line in lines]))  # SVG's y points down


def _enlarged(trace: Trace) -> Trace:
    """A drawing has no scale. A unit is a meter, or more if its corners need the room."""
    if not 1e-9 < trace.length < _LONGEST_ENLARGED:
        return trace
    turning = float(np.abs(turns(trace.evenly(trace.length / 500).places)).sum())
    wanted = turning * _METERS_PER_RADIAN / trace.length
    return trace.moved(trace.places * clamp(wanted, 1.0, _LONGEST_ENLARGED / trace.length))


def _shapes_only(data: bytes) -> bytes:
    check_count(data.count(b"<") - data.count(b"</"), MAX_ELEMENTS, "elements")
    top = ElementTree.Element("svg")
    parents = [top]

    def on_start(tag: str, attributes: dict[str, str]) -> None:
        plain = {key: value for key, value in attributes.items() if ":" not in key}
        plain.pop("xmlns", None)
        element = ElementTree.Element(local_name(tag), plain)
        if element.tag in _SHAPES | _HOLDERS and len(parents) < 100:
            parents[-1].append(element)
        parents.append(element)

    parse_xml(data, on_start, lambda _: parents.pop())
    if top.find("svg") is None:
        raise SandboxError("it is not an SVG drawing")
    return ElementTree.tostring(top[0])


def _likeliest(drawing: svgelements.SVG) -> list[svgelements.Path]:
    """A road is a stroke rather than a filled area, and a rectangle is mostly a frame."""
    shapes = [each for each in drawing.elements() if isinstance(each, svgelements.Shape)]
    shapes = [each for each in shapes if not isinstance(each, svgelements.Rect)] or shapes
    shapes = [each for each in shapes if each.stroke.value is not None] or shapes
    return [abs(svgelements.Path(shape)) for shape in shapes]


def _lines(paths: list[svgelements.Path]) -> Iterator[Vectors]:
    segments = [segment for path in paths for segment in path]
    steps = min(_CURVE_STEPS, _MOST_CURVE_PLACES // max(len(segments), 1) + 1)
    along_curve = np.linspace(0, 1, steps + 1)[1:]
    line: list[complex] = []
    for segment in segments:
        if isinstance(segment, svgelements.Move) and line:
            yield np.array(line)
            line = []
        if isinstance(segment, svgelements.Curve):
            line += as_vectors(np.array(segment.npoint(along_curve), dtype=float)).tolist()
        else:
            line.append(complex(segment.end.x, segment.end.y))
    yield np.array(line, dtype=complex)
