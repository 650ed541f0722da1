"""The properties of what is selected."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import radians
from typing import Any

from pymunk import Vec2d

from sandbox.core.surfaces import SURFACES
from sandbox.editor import commands
from sandbox.editor.editor import Editor
from sandbox.editor.edits import transforms
from sandbox.editor.edits.values import limits, with_fields
from sandbox.editor.nodes import OUTLINE_LAYERS, ROAD, center, items_in
from sandbox.editor.rows import Choice, Heading, Note, Number, Row, Toggle, named
from sandbox.editor.tools.props import PROP_NAMES
from sandbox.track.spec import Place, Point

_NOUNS = {
    ROAD: "road point",
    "props": "prop",
    "clips": "clipping point",
    "walls": "wall point",
    "patches": "patch point",
    "zones": "zone point",
}
_SIDES = named(("none", "left", "right", "both"))
MIXED = "mixed"


class _Items:
    """The selected items of one layer, whose fields are read and set together."""

    def __init__(self, editor: Editor, layer: str) -> None:
        self._document, self._layer = editor.document, layer
        self.indices = items_in(editor.document.selection, layer)

    def value(self, field: str) -> Any:
        items = getattr(self._document.spec, self._layer)
        values = {getattr(items[index], field) for index in self.indices}
        return values.pop() if len(values) == 1 else MIXED

    def set(self, field: str, value: Any, **others: Any) -> None:
        spec = with_fields(
            self._document.spec, self._layer, self.indices, **{field: value}, **others
        )
        self._document.apply(f"Change {field}", spec=spec)

    def choice(self, label: str, field: str, options: dict[Any, str]) -> Choice:
        value = self.value(field)
        shown = options | ({MIXED: "Mixed"} if value == MIXED else {})
        return Choice(
            label, value, shown, lambda new: None if new == MIXED else self.set(field, new)
        )

    def toggle(self, label: str, field: str) -> Toggle:
        return Toggle(label, self.value(field) is True, partial(self.set, field))

    def length(self, label: str, field: str, unset: str, **others: Any) -> Number:
        value, change = self.value(field), partial(self.set, field, **others)
        shown, placeholder = (None, MIXED) if value == MIXED else (value, unset)
        return Number(
            label, shown, "m", limits(Point, field), change, partial(change, None), placeholder
        )


def selection_rows(editor: Editor) -> Iterator[Row]:
    selection = editor.document.selection
    yield Heading(_title(editor))
    yield from _coordinates(editor)
    if len(selection) > 1:
        yield from _transforms(editor)
    if (points := _Items(editor, ROAD)).indices:
        yield from _road_rows(editor, points)
    if (props := _Items(editor, "props")).indices:
        yield props.choice("Kind", "kind", PROP_NAMES)
    if (patches := _Items(editor, "patches")).indices:
        yield patches.choice("Patch", "surface", named(SURFACES))
        yield patches.toggle("Counts as road", "road")
    yield commands.DELETE.row(editor)


def _title(editor: Editor) -> str:
    first, *others = editor.document.selection
    if not others:
        number = first.corner if first.layer in OUTLINE_LAYERS else first.item
        return f"{_NOUNS[first.layer].capitalize()} {number + 1}"
    is_uniform = all(node.layer == first.layer for node in others)
    return f"{len(others) + 1} {_NOUNS[first.layer] if is_uniform else 'point'}s"


def _coordinates(editor: Editor) -> Sequence[Row]:
    """Of the middle of the selection, so that typing one moves it all."""
    document, selection = editor.document, editor.document.selection

    def move(axis: Vec2d, value: float) -> None:
        step = axis * (value - center(document.spec, selection).dot(axis))
        document.apply("Move", spec=transforms.moved(document.spec, selection, step))

    x, y = center(document.spec, selection)
    return (
        Number("X", x, "m", limits(Place, "x"), partial(move, Vec2d(1, 0))),
        Number("Y", y, "m", limits(Place, "y"), partial(move, Vec2d(0, 1))),
    )


def _transforms(editor: Editor) -> Iterator[Row]:
    document, selection = editor.document, editor.document.selection

    def rotate(degrees: float) -> None:
        document.apply(
            "Rotate", spec=transforms.rotated(document.spec, selection, radians(degrees))
        )

    def scale(percent: float) -> None:
        document.apply("Scale", spec=transforms.scaled(document.spec, selection, percent / 100))

    yield Number("Rotate by", 0, "°", (-360, 360), rotate)
    yield Number("Scale to", 100, "%", (1, 10_000), scale)
    yield commands.MIRROR.row(editor)


def _road_rows(editor: Editor, points: _Items) -> Iterator[Row]:
    spec, track, first = editor.document.spec, editor.document.track, points.indices[0]
    point = spec.points[first]
    left, right = point.half_widths(spec.width)
    yield points.length("Width", "width", f"{left + right:g}", left=None, right=None)
    yield points.length("Left of center", "left", f"{left:g}")
    yield points.length("Right of center", "right", f"{right:g}")
    yield points.length("Corner radius", "radius", "smooth")
    if track and point.radius and 0 < track.corner_radii[first] < point.radius - 0.05:
        yield Note(f"Only {track.corner_radii[first]:.1f} m fits here.", is_warning=True)
    yield Heading("Road to the next point")
    yield points.toggle("Straight", "straight")
    yield points.choice("Surface", "surface", {None: "As the track"} | named(SURFACES))
    yield points.choice("Curbs", "curbs", {"auto": "In corners"} | _SIDES)
    yield points.choice("Walls", "walls", _SIDES)
