"""The parts of a track that can be edited, and how one is changed within its limits.

Everything that has a position is a node, so that one set of edits serves them all.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from sandbox.core.errors import SandboxError
from sandbox.core.maths import clamp
from sandbox.core.schema import Spec
from sandbox.formats.validation import limit
from sandbox.track.spec import Gymkhana, Place, TrackSpec

S = TypeVar("S", bound=Spec)


def new_spec(model: type[S], **fields: Any) -> S:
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
            reason = first["msg"].removeprefix("Value error, ")
            reason = reason[0].lower() + reason[1:]
        subject = str((*first["loc"], "track")[0]).replace("_", " ").capitalize()
        raise SandboxError(f"{subject}: {reason}.") from None


def revised(spec: S, **changes: Any) -> S:
    return new_spec(type(spec), **(dict(spec) | changes))


def with_added(spec: TrackSpec, layer: str, *things: Spec) -> TrackSpec:
    return with_layers(spec, {layer: (*items_of(spec, layer), *things)})


def with_fields(spec: TrackSpec, layer: str, indices: Iterable[int], **fields: Any) -> TrackSpec:
    """Change the same fields in some items of a layer."""
    items = list(items_of(spec, layer))
    for index in indices:
        items[index] = revised(items[index], **fields)
    return with_layers(spec, {layer: items})


@cache
def limits(model: type[Spec], name: str) -> tuple[float, float]:
    """The lowest and highest value of a numeric field."""
    field = model.model_fields[name]
    return limit(field, "ge"), limit(field, "le")


def position(place: Place) -> complex:
    return complex(place.x, place.y)


def placed(model: type[S], at: complex, **fields: Any) -> S:
    return new_spec(model, x=at.real, y=at.imag, **fields)


def put_at(place: S, at: complex, **changes: Any) -> S:
    return revised(place, x=at.real, y=at.imag, **changes)


def _limited(model: type[Spec], name: str, value: Any) -> Any:
    return float(clamp(value, *limits(model, name))) if isinstance(value, float) else value


ROAD = "points"
ROAD_LAYERS = (ROAD, "side_roads")
GYMKHANA_LAYERS = ("start", "gates", "stop")
PLACE_LAYERS = (ROAD, "props", "clips", "scenery", *GYMKHANA_LAYERS)
OUTLINE_LAYERS = {"walls": 2, "patches": 3, "zones": 2, "side_roads": 2, "buildings": 3, "areas": 3}
"""The layers whose items are lines of places, with the fewest places that each needs."""
RING_LAYERS = ("patches", "buildings", "areas")
"""Their outlines end where they began."""
SCENERY_LAYERS = ("scenery", "buildings", "areas")
LAYERS = (*PLACE_LAYERS, *OUTLINE_LAYERS)

LayerItems = Mapping[str, Sequence[Any]]
"""The items of some layers."""


class Node(NamedTuple):
    """The address of a place, such as a road point or a prop, or of one corner of an outline."""

    layer: str
    """The name of the field, in the track or in its gymkhana."""
    item: int
    corner: int = 0


Selection = frozenset[Node]
NOTHING: Selection = frozenset()


def items_of(spec: TrackSpec, layer: str) -> tuple[Any, ...]:
    """A gymkhana's start and its stop box are layers of at most one item."""
    held = getattr(spec.gymkhana, layer, None) if layer in GYMKHANA_LAYERS else getattr(spec, layer)
    return held if isinstance(held, tuple) else (held,) if held else ()


def with_layers(spec: TrackSpec, layers: LayerItems) -> TrackSpec:
    """A gymkhana comes with its start, and goes with the last of its parts."""
    fields: dict[str, Any] = {name: layers[name] for name in layers.keys() - GYMKHANA_LAYERS}
    if len(fields) < len(layers):
        start, gates, stop = (layers.get(name, items_of(spec, name)) for name in GYMKHANA_LAYERS)
        if not start and (gates or stop):
            raise SandboxError("A gymkhana needs its start.")
        fields["gymkhana"] = None
        if start:
            parts = {"start": start[-1], "gates": gates, "stop": stop[-1] if stop else None}
            fields["gymkhana"] = new_spec(Gymkhana, **(dict(spec.gymkhana or {}) | parts))
    return revised(spec, **fields)


def nodes(spec: TrackSpec, layers: Iterable[str] = LAYERS) -> Iterator[tuple[Node, Place]]:
    for layer in layers:
        for index, item in enumerate(items_of(spec, layer)):
            for corner, place in enumerate(item.points if layer in OUTLINE_LAYERS else (item,)):
                yield Node(layer, index, corner), place


def every_node(spec: TrackSpec, layers: Iterable[str] = LAYERS) -> Selection:
    return frozenset(node for node, _ in nodes(spec, layers))


def place_of(spec: TrackSpec, node: Node) -> Place:
    item = items_of(spec, node.layer)[node.item]
    place: Place = item.points[node.corner] if node.layer in OUTLINE_LAYERS else item
    return place


def whole(spec: TrackSpec, node: Node) -> Selection:
    """The road or the outline that a node is part of."""
    if node.layer not in OUTLINE_LAYERS:
        return every_node(spec, [ROAD]) if node.layer == ROAD else frozenset({node})
    corners = range(len(items_of(spec, node.layer)[node.item].points))
    return frozenset(node._replace(corner=corner) for corner in corners)


def with_whole_zones(spec: TrackSpec, selection: Selection) -> Selection:
    """A zone is deleted and copied as one thing, whichever of its points is selected."""
    zones = items_in(selection, "zones")
    return selection.union(*(whole(spec, Node("zones", item)) for item in zones))


def items_in(selection: Iterable[Node], layer: str) -> list[int]:
    return sorted({node.item for node in selection if node.layer == layer})


def center(spec: TrackSpec, selection: Iterable[Node]) -> complex:
    """Of the box around some nodes."""
    places = [place_of(spec, node) for node in selection]
    xs, ys = [place.x for place in places], [place.y for place in places]
    return complex(min(xs) + max(xs), min(ys) + max(ys)) / 2


Change = Callable[[Place], Place | None]


def rewritten(spec: TrackSpec, selection: Selection, change: Change) -> TrackSpec:
    return with_layers(spec, rewritten_items(spec, selection, change))


def rewritten_items(spec: TrackSpec, selection: Selection, change: Change) -> LayerItems:
    """Replace each selected place, or drop it for None. An outline left too short goes too."""

    def changed(node: Node, place: Place) -> Place | None:
        return change(place) if node in selection else place

    layers = {}
    for layer in {node.layer for node in selection}:
        items = list(items_of(spec, layer))
        for item in items_in(selection, layer):
            if layer in PLACE_LAYERS:
                items[item] = change(items[item])
                continue
            corners = enumerate(items[item].points)
            kept = [new for n, old in corners if (new := changed(Node(layer, item, n), old))]
            is_enough = len(kept) >= OUTLINE_LAYERS[layer]
            items[item] = revised(items[item], points=kept) if is_enough else None
        layers[layer] = [item for item in items if item]
    return layers


def without(spec: TrackSpec, selection: Selection) -> TrackSpec:
    return rewritten(spec, with_whole_zones(spec, selection), lambda _: None)
