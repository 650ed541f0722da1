"""Every edit of a track, each a pure function from one valid track to the next."""

from cmath import rect
from collections.abc import Callable, Sequence
from math import degrees, remainder
from typing import Any

from sandbox.core.errors import SandboxError
from sandbox.core.maths import lerp
from sandbox.editor.nodes import (
    GYMKHANA_LAYERS,
    LAYERS,
    OUTLINE_LAYERS,
    ROAD,
    LayerItems,
    Node,
    Selection,
    center,
    every_node,
    items_in,
    items_of,
    placed,
    position,
    put_at,
    revised,
    rewritten,
    rewritten_items,
    whole,
    with_layers,
    with_whole_zones,
)
from sandbox.track.elevation import has_lone_hill
from sandbox.track.reversing import sides_swapped, stretch_of
from sandbox.track.spec import Layout, Marker, Place, Point, RoadPoint, TrackSpec

FEWEST_IN_A_LOOP = 3


def with_points(spec: TrackSpec, index: int, points: Sequence[Point]) -> TrackSpec:
    return revised(spec, points=(*spec.points[:index], *points, *spec.points[index:]))


def with_point(spec: TrackSpec, index: int, at: complex) -> TrackSpec:
    point = point_after(spec, index - 1, at) if index else placed(Point, at)
    return with_points(spec, index, [point])


def point_after(spec: TrackSpec, index: int, at: complex) -> Point:
    """A new point that carries on the width, banking, surface, curbs and walls around it."""
    before = spec.points[index]
    is_end = index == len(spec.points) - 1 and not spec.closed
    after = before if is_end else spec.points[(index + 1) % len(spec.points)]
    behind, ahead = abs(at - position(before)), abs(at - position(after))
    share = behind / (behind + ahead) if behind else 0.0
    fields = stretch_of(before) | _widths_between(spec, before, after, share)
    if (before.bank_deg or after.bank_deg) and not is_end and not spec.spread_profile:
        fields["bank_deg"] = round(lerp(before.bank_deg or 0.0, after.bank_deg or 0.0, share), 1)
    return placed(Point, at, **fields)


def with_closed(spec: TrackSpec, closed: bool) -> TrackSpec:
    if closed and len(spec.points) < FEWEST_IN_A_LOOP:
        raise SandboxError("A loop needs at least three points.")
    return revised(spec, closed=closed)


def started_at(spec: TrackSpec, index: int) -> TrackSpec:
    """The same loop, with its start line at another point."""
    return revised(spec, points=spec.points[index:] + spec.points[:index])


def with_gate_at(spec: TrackSpec, index: int, new_index: int) -> TrackSpec:
    gates = list(items_of(spec, "gates"))
    gates.insert(new_index, gates.pop(index))
    return with_layers(spec, {"gates": gates})


def _widths_between(spec: TrackSpec, before: Point, after: Point, share: float) -> dict[str, Any]:
    given = [{"width": p.width, "left": p.left, "right": p.right} for p in (before, after)]
    if given[0] == given[1]:
        return given[0]
    pairs = zip(before.half_widths(spec.width), after.half_widths(spec.width), strict=True)
    left, right = (lerp(start, end, share) for start, end in pairs)
    return {"width": left + right} if left == right else {"left": left, "right": right}


def moved(spec: TrackSpec, selection: Selection, step: complex) -> TrackSpec:
    return _transformed(spec, selection, lambda at: at + step)


def rotated(spec: TrackSpec, selection: Selection, angle: float) -> TrackSpec:
    pivot = center(spec, selection)
    return _transformed(
        spec,
        selection,
        lambda at: pivot + (at - pivot) * rect(1, angle),
        lambda heading: heading + degrees(angle),
    )


def scaled(spec: TrackSpec, selection: Selection, factor: float) -> TrackSpec:
    """Radii and heights scale too, so grades stay. Widths do not, as the car stays its size."""
    heights = (spec.points[index].z for index in items_in(selection, ROAD))
    lowest = 0.0 if has_lone_hill(spec) else min((z for z in heights if z is not None), default=0.0)

    def with_scaled_sizes(place: Place) -> Place:
        if isinstance(place, RoadPoint) and place.radius:
            place = revised(place, radius=float(place.radius * factor))
        if isinstance(place, RoadPoint) and place.z is not None:
            place = revised(place, z=float(lowest + (place.z - lowest) * factor))
        return place

    pivot = center(spec, selection)
    spread = _transformed(spec, selection, lambda at: pivot + (at - pivot) * factor)
    return rewritten(spread, selection, with_scaled_sizes)


def mirrored(spec: TrackSpec, selection: Selection) -> TrackSpec:
    """Flip left to right. What was on the outside of a corner stays on the outside."""
    axis = center(spec, selection).real
    flipped = _transformed(
        spec, selection, lambda at: 2 * axis - at.conjugate(), lambda heading: 180 - heading
    )
    # Mirrored without its road, a zone keeps to its edge.
    zones = items_in(selection, "zones") if items_in(selection, ROAD) else []
    flipped = rewritten(flipped, selection, sides_swapped)
    swapped = [sides_swapped(zone) if n in zones else zone for n, zone in enumerate(flipped.zones)]
    if _is_whole_road(spec, selection):
        layouts = [
            revised(one, zones=list(map(sides_swapped, one.zones))) for one in flipped.layouts
        ]
        flipped = revised(flipped, layouts=layouts)
    return revised(flipped, zones=swapped)


def _transformed(
    spec: TrackSpec,
    selection: Selection,
    move: Callable[[complex], complex],
    turn: Callable[[float], float] | None = None,
) -> TrackSpec:
    def transformed(place: Place) -> Place:
        if turn and isinstance(place, Marker):
            place = revised(place, heading_deg=remainder(turn(place.heading_deg), 360))
        return put_at(place, move(position(place)))

    result = rewritten(spec, selection, transformed)
    return _with_layouts(result, transformed) if _is_whole_road(spec, selection) else result


def _is_whole_road(spec: TrackSpec, selection: Selection) -> bool:
    return bool(spec.layouts) and len(items_in(selection, ROAD)) == len(spec.points)


def _with_layouts(spec: TrackSpec, change: Callable[[Any], Any]) -> TrackSpec:
    """With a change to every place of the layouts, which go where the whole road goes."""

    def changed(layout: Layout) -> Layout:
        zones = [revised(zone, points=list(map(change, zone.points))) for zone in layout.zones]
        via, clips = (list(map(change, places)) for places in (layout.via, layout.clips))
        return revised(layout, via=via, clips=clips, zones=zones)

    return revised(spec, layouts=list(map(changed, spec.layouts)))


def copied(spec: TrackSpec, selection: Selection) -> LayerItems:
    """The selected items, of the layers that have any."""
    others = every_node(spec) - with_whole_zones(spec, selection)
    part = {layer: items_of(spec, layer) for layer in LAYERS} | dict(
        rewritten_items(spec, others, lambda _: None)
    )
    indices = items_in(selection, ROAD)
    if spec.closed and indices and indices[-1] == len(spec.points) - 1:
        # A run of points across the start line keeps its driving order.
        past_start = sum(rank == index for rank, index in enumerate(indices))
        part[ROAD] = [*part[ROAD][past_start:], *part[ROAD][:past_start]]
    return {layer: items for layer, items in part.items() if items}


def pasted(
    spec: TrackSpec, part: LayerItems, at: complex, index: int
) -> tuple[TrackSpec, Selection]:
    """Center copied items on a place, its road points joining at `index`. Also says what is new."""
    if spec.points and part.keys() & GYMKHANA_LAYERS:
        raise SandboxError("A gymkhana has no road, so its parts cannot be pasted here.")
    layers, new = {}, []
    for layer, items in part.items():
        old = () if layer in ("start", "stop") else items_of(spec, layer)
        first = index if layer == ROAD else len(old)
        layers[layer] = (*old[:first], *items, *old[first:])
        new += [Node(layer, first + number) for number in range(len(items))]
    result = with_layers(spec, layers)
    selection = frozenset(new).union(*(whole(result, n) for n in new if n.layer in OUTLINE_LAYERS))
    return moved(result, selection, at - center(result, selection)), selection
