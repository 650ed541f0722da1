"""Reads the shapes that an SVG drawing shows, after its styles, transforms and copies."""

import io
import re
from collections import Counter
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import svgelements

from sandbox.core.errors import SandboxError
from sandbox.formats.files import MEGABYTE, read_bytes
from sandbox.importers.containers import parse_xml
from sandbox.importers.source import check_count
from sandbox.track.arrays import Vectors, as_vectors

MAX_BYTES = 20 * MEGABYTE
MAX_ELEMENTS = 5000
MAX_SHAPE_TEXT = 500_000

_MILLIMETERS_PER_PIXEL = 25.4 / 96
_CURVE_STEPS = 32
_MOST_CURVE_PLACES = 100_000
_MOST_NESTED_RULES = 50
_SHAPES = {"path", "polyline", "polygon", "line", "rect", "circle", "ellipse"}
_HOLDERS = {"svg", "g", "a", "switch", "use"}
"""Anything else is not drawn, or is no line."""
_PAPER_SIZE = re.compile(r"[\d.]\s*(mm|cm|in)\s*$")
_CLEAR = re.compile(r"(^|[;\s])opacity\s*:\s*0*\.?0+%?\s*(;|$)")


class DrawnShape(NamedTuple):
    lines: list[Vectors]
    stroke_width: float
    """0 if it has no stroke."""
    filled: bool


def read_shapes(path: Path, skipped: Counter[str]) -> list[DrawnShape]:
    """Counts each kind of thing that it passes over in `skipped`."""
    return _visible_shapes(_plain_drawing(read_bytes(path, MAX_BYTES), skipped), skipped)


def _plain_drawing(data: bytes, skipped: Counter[str]) -> ElementTree.Element:
    """Only the shapes and their groups, with every style sheet ahead of them."""
    check_count(data.count(b"<") - data.count(b"</"), MAX_ELEMENTS, "elements")
    top = ElementTree.Element("svg")
    parents, styles = [top], []
    named: dict[str, ElementTree.Element] = {}
    copies: list[tuple[ElementTree.Element, str]] = []

    def on_start(tag: str, attributes: dict[str, str]) -> None:
        plain = {key: value for key, value in attributes.items() if ":" not in key}
        plain.pop("xmlns", None)
        plain.pop("href", None)
        if _CLEAR.search(style := f"opacity:{plain.get('opacity')};{plain.get('style', '')}"):
            plain["style"] = f"{style};display:none"  # or the library lets a child undo it
        element = named[f"#{plain.get('id')}"] = ElementTree.Element(tag, plain)
        if tag == "use":
            copies.append((element, attributes.get("xlink:href") or attributes.get("href", "")))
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
    _draw_copies([(use, named[name]) for use, name in copies if name in named])
    # Rule by rule, without the fonts and pictures that a sheet may embed. Each ends in a
    # semicolon, or the library runs the rules for two classes together.
    sheet = re.sub(r"(?s)/\*.*?(\*/|$)|!important", "", "".join(styles))
    rules = [rule for rule in sheet.split("}") if "{" in rule and len(rule) < 2000]
    _apply_nested_rules(drawing, rules)
    drawing.insert(0, ElementTree.Element("style"))
    drawing[0].text = "".join(f"{rule};}}" for rule in rules)
    return drawing


def _draw_copies(copies: list[tuple[ElementTree.Element, ElementTree.Element]]) -> None:
    """Each <use> becomes a group. A copy of a copy stays empty, so they cannot multiply."""
    originals, size = [], 0
    for use, original in copies:
        size += sum(50 + sum(map(len, part.attrib.values())) for part in original.iter())
        check_count(size, MAX_SHAPE_TEXT, "characters of shapes")
        shift = f"translate({use.attrib.pop('x', 0)} {use.attrib.pop('y', 0)})"
        use.set("transform", f"{use.get('transform', '')} {shift}")
        originals.append(deepcopy(original))
    for (use, _), original in zip(copies, originals, strict=True):
        use.tag = "g"
        if original.tag in _SHAPES | _HOLDERS | {"symbol"}:
            original.tag = original.tag.replace("symbol", "g")
            use.append(original)


def _apply_nested_rules(drawing: ElementTree.Element, rules: list[str]) -> None:
    """The library passes over a selector with several steps, such as '#guides path'."""
    nested = [
        (steps, rule.partition("{")[2])
        for rule in rules
        for selector in rule.partition("{")[0].split(",")
        if 1 < len(steps := selector.replace(">", " ").split()) < 6
    ]

    def matches(element: ElementTree.Element, step: str) -> bool:
        classes = (f".{name}" for name in element.get("class", "").split())
        own = {"*", element.tag, f"#{element.get('id')}", *classes}
        return own.issuperset(re.findall(r"[.#]?[^.#]+", step))

    def apply(parent: ElementTree.Element, steps: list[str], style: str) -> None:
        for child in parent:
            if (matched := matches(child, steps[0])) and len(steps) == 1:
                child.set("style", f"{style};{child.get('style', '')}")
            apply(child, steps[1:] if matched and len(steps) > 1 else steps, style)

    for steps, style in reversed(nested[:_MOST_NESTED_RULES]):  # the last rule wins
        apply(drawing, steps[matches(drawing, steps[0]) :], style)


def _visible_shapes(drawing: ElementTree.Element, skipped: Counter[str]) -> list[DrawnShape]:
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
            DrawnShape(
                [line.conj() * unit for line in _lines(path, steps)],  # SVG's y points down
                _stroke_width(shape),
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
    return not hidden and not clear and (_stroke_width(shape) > 0 or _paints(shape.fill))


def _stroke_width(shape: svgelements.Shape) -> float:
    return abs(float(shape.implicit_stroke_width or 0)) if _paints(shape.stroke) else 0.0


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
