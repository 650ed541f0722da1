"""The layers that can be hidden and locked, and their shapes as arrays, to search a town fast."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.editor.nodes import (
    GYMKHANA_LAYERS,
    LAYERS,
    OUTLINE_LAYERS,
    RING_LAYERS,
    ROAD,
    Node,
    items_of,
)
from sandbox.track.arrays import Indices, Vectors, vectors_of
from sandbox.track.road import side_road
from sandbox.track.spec import TrackSpec

GROUPS = {
    "Road": (ROAD,),
    "Side roads": ("side_roads",),
    "Walls": ("walls",),
    "Patches": ("patches",),
    "Props": ("props",),
    "Clips and zones": ("clips", "zones"),
    "Gymkhana": GYMKHANA_LAYERS,
    "Scenery": ("scenery",),
    "Buildings": ("buildings",),
    "Land cover": ("areas",),
}
"""What the user sees as one layer."""

_CURVE_STRIDE = 4
"""Every so many samples of a curved side road are enough to point at it."""


class LayerShapes(NamedTuple):
    places: Vectors
    nodes: Indices
    """The item and the corner of each place."""
    starts: Vectors
    ends: Vectors
    """Of the straight pieces of the layer's outlines."""
    piece_nodes: Indices
    """The item and the corner at which each piece begins."""


class _Outline(NamedTuple):
    item: Any
    """Held, so that no other object takes its id."""
    places: Vectors
    course: Vectors
    """Along the outline as it is drawn."""
    corners: Indices
    """The one before each piece of the course."""


class Layers:
    """What is hidden cannot be picked either. Neither switch is saved, or part of undo."""

    def __init__(self, barred: Callable[[str], str | None] = lambda _: None) -> None:
        """`barred` gives any other reason why a layer cannot be edited."""
        self._barred = barred
        self.hidden: set[str] = set()
        self.locked: set[str] = set()
        self._shapes: dict[str, tuple[tuple[Any, ...], LayerShapes]] = {}
        self._outlines: dict[str, dict[int, _Outline]] = {}

    @property
    def editable(self) -> list[str]:
        switched_off = self.hidden | self.locked
        return [layer for layer in LAYERS if layer not in switched_off and not self._barred(layer)]

    def refusal(self, layer: str) -> str | None:
        """Why a layer cannot be edited, if it cannot."""
        if layer not in self.hidden | self.locked:
            return self._barred(layer)
        name = next(name for name, layers in GROUPS.items() if layer in layers)
        state = "locked" if layer in self.locked else "hidden"
        return f"The layer “{name}” is {state}. Change that under View › Layers."

    def require(self, layer: str) -> None:
        if reason := self.refusal(layer):
            raise SandboxError(reason)

    def shown(self, spec: TrackSpec) -> TrackSpec:
        """For drawing only. The theme's scenery goes with the author's."""
        emptied: dict[str, Any] = dict.fromkeys(self.hidden - set(GYMKHANA_LAYERS), ())
        emptied |= {"gymkhana": None} if "gates" in self.hidden else {}
        emptied |= {"theme": None} if "scenery" in self.hidden else {}
        return spec.model_copy(update=emptied) if emptied else spec

    def shapes(self, spec: TrackSpec, layer: str) -> LayerShapes:
        """Built again only when that layer has changed."""
        items = items_of(spec, layer)
        known = self._shapes.get(layer)
        shapes = known[1] if known and known[0] == items else self._built(spec, layer)
        self._shapes[layer] = items, shapes  # keep the newest items: identical ones compare at once
        return shapes

    def _built(self, spec: TrackSpec, layer: str) -> LayerShapes:
        items = items_of(spec, layer)
        if layer not in OUTLINE_LAYERS or not items:
            rows = np.column_stack((np.arange(len(items)), np.zeros(len(items), dtype=np.intp)))
            places = vectors_of(items)
            return LayerShapes(places, rows, places[:0], places[:0], rows[:0])
        known = self._outlines.get(layer, {})
        outlines = [known.get(id(item)) or _outline_of(spec, layer, item) for item in items]
        self._outlines[layer] = {id(outline.item): outline for outline in outlines}
        _, places, courses, corners = zip(*outlines, strict=True)
        return LayerShapes(
            np.concatenate(places),
            _numbered([np.arange(len(each)) for each in places]),
            np.concatenate([course[:-1] for course in courses]),
            np.concatenate([course[1:] for course in courses]),
            _numbered(corners),
        )


def nodes_at(layer: str, rows: Indices) -> Iterator[Node]:
    return (Node(layer, item, corner) for item, corner in rows.tolist())


def _outline_of(spec: TrackSpec, layer: str, item: Any) -> _Outline:
    course = places = vectors_of(item.points)
    corners = np.arange(len(places))
    if layer in RING_LAYERS:
        course = np.append(places, places[0])
    elif layer == "zones" and item.edge != "none":  # it lies where the road does
        course = places[:1]
    elif layer == "side_roads" and item.kind != "street":
        with suppress(SandboxError):
            line = side_road(item, spec.surface).line
            course, corners = line.places[::_CURVE_STRIDE], line.stretch[::_CURVE_STRIDE]
    return _Outline(item, places, course, corners[: len(course) - 1])


def _numbered(corners: Sequence[Indices]) -> Indices:
    """Rows of an item's number and a corner, from the corners of each item."""
    items = np.repeat(np.arange(len(corners)), [len(each) for each in corners])
    return np.column_stack((items, np.concatenate(corners)))
