"""The layers that can be hidden and locked, and their shapes as arrays, to search a town fast."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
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
from sandbox.track.spec import SideRoad, TrackSpec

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


class Layers:
    """What is hidden cannot be picked either. Neither switch is saved, or part of undo."""

    def __init__(self) -> None:
        self.hidden: set[str] = set()
        self.locked: set[str] = set()
        self._shapes: dict[str, tuple[tuple[Any, ...], LayerShapes]] = {}

    @property
    def editable(self) -> list[str]:
        return [layer for layer in LAYERS if layer not in self.hidden | self.locked]

    def refusal(self, layer: str) -> str | None:
        """Why a layer cannot be edited, if it cannot."""
        if layer in self.editable:
            return None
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
        if layer not in self._shapes or self._shapes[layer][0] != items:
            self._shapes[layer] = items, _shapes_of(spec, layer)
        self._shapes[layer] = items, self._shapes[layer][1]  # the same objects compare at once
        return self._shapes[layer][1]


def nodes_at(layer: str, rows: Indices) -> Iterator[Node]:
    return (Node(layer, item, corner) for item, corner in rows.tolist())


def _shapes_of(spec: TrackSpec, layer: str) -> LayerShapes:
    items = items_of(spec, layer)
    is_outline = layer in OUTLINE_LAYERS
    lines = [item.points if is_outline else (item,) for item in items]
    places = vectors_of(place for line in lines for place in line)
    nodes = _rows([(item, n) for item, line in enumerate(lines) for n in range(len(line))])
    pieces: list[tuple[complex, complex]] = []
    piece_nodes: list[tuple[int, int]] = []
    for index, item in enumerate(items if is_outline else ()):
        course, corners = _course(spec, item)
        course += course[:1] if layer in RING_LAYERS else []
        pieces += pairwise(course)
        piece_nodes += [(index, corner) for corner in corners[: len(course) - 1]]
    starts, ends = np.array(pieces, dtype=complex).reshape(-1, 2).T
    return LayerShapes(places, nodes, starts, ends, _rows(piece_nodes))


def _course(spec: TrackSpec, outline: Any) -> tuple[list[complex], list[int]]:
    """Places along an outline as it is drawn, each with the corner before it."""
    if getattr(outline, "edge", "none") != "none":  # it lies where the road does
        return [], []
    if isinstance(outline, SideRoad) and outline.kind != "street":
        with suppress(SandboxError):
            line = side_road(outline, spec.surface).line
            return line.places[::_CURVE_STRIDE].tolist(), line.stretch[::_CURVE_STRIDE].tolist()
    return [complex(p.x, p.y) for p in outline.points], list(range(len(outline.points)))


def _rows(pairs: list[tuple[int, int]]) -> Indices:
    return np.array(pairs, dtype=np.intp).reshape(-1, 2)
