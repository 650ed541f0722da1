"""The rows of the properties panel, for the whole track and for what is selected."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import radians
from typing import Any

from pymunk import Vec2d

from sandbox.core.surfaces import SURFACES
from sandbox.editor import commands, edits
from sandbox.editor.document import UNTITLED
from sandbox.editor.editor import Editor
from sandbox.editor.edits import with_closed
from sandbox.editor.nodes import (
    OUTLINE_LAYERS,
    ROAD,
    center,
    items_in,
    limits,
    revised,
    with_fields,
)
from sandbox.editor.rows import Choice, Heading, Note, Number, Row, Text, Toggle, named
from sandbox.editor.tools.object_tools import PROP_NAMES
from sandbox.formats.validation import limit
from sandbox.track.resizing import with_length
from sandbox.track.spec import MAX_LENGTH, MIN_LENGTH, Place, Point, TrackSpec


def track_rows(editor: Editor) -> Iterator[Row]:
    document, spec = editor.document, editor.document.spec

    def change(field: str, value: Any) -> None:
        document.apply(f"Change {field}", spec=revised(document.spec, **{field: value}))

    def text(field: str, if_empty: str = "") -> Text:
        longest = limit(TrackSpec.model_fields[field], "max_length")
        shown = getattr(spec, field)
        return Text(
            field.capitalize(), shown, longest, lambda new: change(field, new.strip() or if_empty)
        )

    def close(closed: bool) -> None:
        label = "Close the loop" if closed else "Open the loop"
        document.apply(label, spec=with_closed(document.spec, closed))

    def resize(length: float) -> None:
        document.apply("Change length", spec=with_length(document.spec, length))

    yield Heading("Track")
    yield text("name", UNTITLED)
    yield text("author")
    yield text("description")
    if track := document.track:
        yield Number("Length", round(track.length, 1), "m", (MIN_LENGTH, MAX_LENGTH), resize)
    yield Number("Width", spec.width, "m", limits(TrackSpec, "width"), partial(change, "width"))
    yield Choice("Road", spec.surface, named(SURFACES), partial(change, "surface"))
    yield Choice("Runoff", spec.runoff, named(SURFACES), partial(change, "runoff"))
    yield Toggle("Closed loop", spec.closed, close)
    if track:
        yield commands.REVERSE.row(editor)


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
        document.apply("Move", spec=edits.moved(document.spec, selection, step))

    x, y = center(document.spec, selection)
    return (
        Number("X", x, "m", limits(Place, "x"), partial(move, Vec2d(1, 0))),
        Number("Y", y, "m", limits(Place, "y"), partial(move, Vec2d(0, 1))),
    )


def _transforms(editor: Editor) -> Iterator[Row]:
    document, selection = editor.document, editor.document.selection

    def rotate(degrees: float) -> None:
        document.apply("Rotate", spec=edits.rotated(document.spec, selection, radians(degrees)))

    def scale(percent: float) -> None:
        document.apply("Scale", spec=edits.scaled(document.spec, selection, percent / 100))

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
