"""The parts of a track that can be edited, and how one is changed within its limits.

Everything that has a position is a node, so that one set of edits serves them all.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError
from pymunk import Vec2d

from sandbox.core.errors import SandboxError
from sandbox.core.maths import clamp
from sandbox.core.spec import Spec
from sandbox.formats.validation import limit
from sandbox.track.spec import Place, TrackSpec

S = TypeVar("S", bound=Spec)


def made(model: type[S], **fields: Any) -> S:
    """A new spec. Numbers stop at their field's limits, as a dragged handle should."""
    try:
        return model.model_validate(
            {name: _limited(model, name, value) for name, value in fields.items()}
        )
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "too_long":
            reason = f"at most {first['ctx']['max_length']} are allowed"
        else:
            reason = first["msg"].lower()
        raise SandboxError(f"{str(first['loc'][0]).capitalize()}: {reason}.") from None


def revised(spec: S, **changes: Any) -> S:
    return made(type(spec), **(dict(spec) | changes))


def with_added(spec: TrackSpec, layer: str, *things: Spec) -> TrackSpec:
    return revised(spec, **{layer: (*getattr(spec, layer), *things)})


def with_fields(spec: TrackSpec, layer: str, indices: Iterable[int], **fields: Any) -> TrackSpec:
    """Change the same fields in some items of a layer."""
    items = list(getattr(spec, layer))
    for index in indices:
        items[index] = revised(items[index], **fields)
    return revised(spec, **{layer: items})


@cache
def limits(model: type[Spec], name: str) -> tuple[float, float]:
    """The lowest and highest value of a numeric field."""
    field = model.model_fields[name]
    return limit(field, "ge"), limit(field, "le")


def position(place: Place) -> Vec2d:
    return Vec2d(place.x, place.y)


def place_at(at: Vec2d) -> Place:
    return made(Place, x=at.x, y=at.y)


def _limited(model: type[Spec], name: str, value: Any) -> Any:
    return float(clamp(value, *limits(model, name))) if isinstance(value, float) else value


ROAD = "points"
PLACE_LAYERS = (ROAD, "props", "clips")
OUTLINE_LAYERS = {"walls": 2, "patches": 3, "zones": 2}
"""The layers whose items are lines of places, with the fewest places that each needs."""


class Node(NamedTuple):
    """The address of a road point, a prop, a clipping point or one corner of an outline."""

    layer: str
    """The name of the track's field."""
    item: int
    corner: int = 0


Selection = frozenset[Node]
NOTHING: Selection = frozenset()


def nodes(spec: TrackSpec) -> Iterator[tuple[Node, Place]]:
    for layer in PLACE_LAYERS:
        for item, place in enumerate(getattr(spec, layer)):
            yield Node(layer, item), place
    for layer in OUTLINE_LAYERS:
        for item, outline in enumerate(getattr(spec, layer)):
            for corner, place in enumerate(outline.points):
                yield Node(layer, item, corner), place


def every_node(spec: TrackSpec) -> Selection:
    return frozenset(node for node, _ in nodes(spec))


def place_of(spec: TrackSpec, node: Node) -> Place:
    item = getattr(spec, node.layer)[node.item]
    place: Place = item.points[node.corner] if node.layer in OUTLINE_LAYERS else item
    return place


def whole(spec: TrackSpec, node: Node) -> Selection:
    """The road or the outline that a node is part of."""
    return frozenset(
        other
        for other, _ in nodes(spec)
        if other.layer == node.layer and (node.layer == ROAD or other.item == node.item)
    )


def items_in(selection: Iterable[Node], layer: str) -> list[int]:
    return sorted({node.item for node in selection if node.layer == layer})


def extent(spec: TrackSpec, selection: Iterable[Node]) -> tuple[Vec2d, Vec2d]:
    """The lower left and upper right corners of the box around some nodes."""
    xs, ys = zip(*(position(place_of(spec, node)) for node in selection), strict=True)
    return Vec2d(min(xs), min(ys)), Vec2d(max(xs), max(ys))


def center(spec: TrackSpec, selection: Iterable[Node]) -> Vec2d:
    low, high = extent(spec, selection)
    return (low + high) / 2


def rewritten(
    spec: TrackSpec, selection: Selection, change: Callable[[Place], Place | None]
) -> TrackSpec:
    """Replace each selected place, or drop it for None. An outline left too short goes too."""

    def changed(node: Node, place: Place) -> Place | None:
        return change(place) if node in selection else place

    layers = {}
    for layer in {node.layer for node in selection}:
        items = list(getattr(spec, layer))
        for item in items_in(selection, layer):
            if layer in PLACE_LAYERS:
                items[item] = change(items[item])
                continue
            corners = enumerate(items[item].points)
            kept = [new for n, old in corners if (new := changed(Node(layer, item, n), old))]
            is_enough = len(kept) >= OUTLINE_LAYERS[layer]
            items[item] = revised(items[item], points=kept) if is_enough else None
        layers[layer] = [item for item in items if item]
    return revised(spec, **layers)


def without(spec: TrackSpec, selection: Selection) -> TrackSpec:
    return rewritten(spec, selection, lambda _: None)
