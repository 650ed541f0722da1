"""Every edit of a track, each a pure function from one valid track to the next."""

from collections.abc import Callable, Sequence
from typing import Any

from pymunk import Vec2d

from sandbox.core.errors import SandboxError
from sandbox.core.maths import lerp
from sandbox.editor.nodes import (
    OUTLINE_LAYERS,
    PLACE_LAYERS,
    ROAD,
    Node,
    Selection,
    center,
    every_node,
    items_in,
    made,
    position,
    revised,
    rewritten,
    with_added,
    without,
)
from sandbox.track.spec import Place, Point, TrackSpec

FEWEST_IN_A_LOOP = 3

_STRETCH_FIELDS = ("straight", "surface", "curbs", "walls")
"""What a point says about the road up to the next point, rather than about itself."""
_OTHER_SIDE = {"left": "right", "right": "left"}


def with_points(spec: TrackSpec, index: int, points: Sequence[Point]) -> TrackSpec:
    return revised(spec, points=(*spec.points[:index], *points, *spec.points[index:]))


def with_point(spec: TrackSpec, index: int, at: Vec2d) -> TrackSpec:
    """Insert a point that carries on the width, surface, curbs and walls around it."""
    point = made(Point, x=at.x, y=at.y)
    if index > 0:
        before = spec.points[index - 1]
        is_end = index == len(spec.points) and not spec.closed
        after = before if is_end else spec.points[index % len(spec.points)]
        point = revised(point, **_stretch_of(before), **_widths_between(spec, before, at, after))
    return with_points(spec, index, [point])


def with_closed(spec: TrackSpec, closed: bool) -> TrackSpec:
    if closed and len(spec.points) < FEWEST_IN_A_LOOP:
        raise SandboxError("A loop needs at least three points.")
    return revised(spec, closed=closed)


def started_at(spec: TrackSpec, index: int) -> TrackSpec:
    if not spec.closed:
        raise SandboxError("An open road starts at its first point. Reverse it, or close the loop.")
    return revised(spec, points=spec.points[index:] + spec.points[:index])


def reversed_road(spec: TrackSpec) -> TrackSpec:
    """The same road, driven the other way. A loop keeps its start line."""
    points = [
        sides_swapped(revised(point, **_stretch_of(spec.points[index - 1])))
        for index, point in enumerate(spec.points)
    ]
    kept = 1 if spec.closed else 0
    return revised(spec, points=points[:kept] + points[kept:][::-1])


def sides_swapped(point: Point) -> Point:
    return revised(
        point,
        left=point.right,
        right=point.left,
        curbs=_OTHER_SIDE.get(point.curbs, point.curbs),
        walls=_OTHER_SIDE.get(point.walls, point.walls),
    )


def _stretch_of(point: Point) -> dict[str, Any]:
    return {name: getattr(point, name) for name in _STRETCH_FIELDS}


def _widths_between(spec: TrackSpec, before: Point, at: Vec2d, after: Point) -> dict[str, Any]:
    given = [{"width": p.width, "left": p.left, "right": p.right} for p in (before, after)]
    if given[0] == given[1]:
        return given[0]
    behind, ahead = at.get_distance(position(before)), at.get_distance(position(after))
    share = behind / (behind + ahead) if behind else 0.0
    pairs = zip(before.half_widths(spec.width), after.half_widths(spec.width), strict=True)
    left, right = (lerp(start, end, share) for start, end in pairs)
    return {"width": left + right} if left == right else {"left": left, "right": right}


def moved(spec: TrackSpec, selection: Selection, step: Vec2d) -> TrackSpec:
    return _carried(spec, selection, lambda at: at + step)


def rotated(spec: TrackSpec, selection: Selection, angle: float) -> TrackSpec:
    pivot = center(spec, selection)
    return _carried(spec, selection, lambda at: pivot + (at - pivot).rotated(angle))


def scaled(spec: TrackSpec, selection: Selection, factor: float) -> TrackSpec:
    """Corner radii scale too. Widths do not, as the car stays the same size."""

    def with_scaled_radius(place: Place) -> Place:
        if isinstance(place, Point) and place.radius:
            return revised(place, radius=float(place.radius * factor))
        return place

    pivot = center(spec, selection)
    spread = _carried(spec, selection, lambda at: pivot + (at - pivot) * factor)
    return rewritten(spread, selection, with_scaled_radius)


def mirrored(spec: TrackSpec, selection: Selection) -> TrackSpec:
    """Flip left to right. What was on the outside of a corner stays on the outside."""
    axis = center(spec, selection).x
    flipped = _carried(spec, selection, lambda at: Vec2d(2 * axis - at.x, at.y))
    return rewritten(flipped, selection, lambda p: sides_swapped(p) if isinstance(p, Point) else p)


def _carried(spec: TrackSpec, selection: Selection, carry: Callable[[Vec2d], Vec2d]) -> TrackSpec:
    def carried(place: Place) -> Place:
        x, y = carry(position(place))
        return revised(place, x=float(x), y=float(y))

    return rewritten(spec, selection, carried)


def fragment(spec: TrackSpec, selection: Selection) -> TrackSpec:
    part = without(spec, every_node(spec) - selection)
    indices = items_in(selection, ROAD)
    if spec.closed and len(indices) < len(spec.points):
        # A run of points across the start line keeps its driving order.
        past_start = sum(rank == index for rank, index in enumerate(indices))
        if indices and indices[-1] == len(spec.points) - 1:
            part = revised(part, points=part.points[past_start:] + part.points[:past_start])
    return part


def pasted(spec: TrackSpec, part: TrackSpec, at: Vec2d, index: int) -> tuple[TrackSpec, Selection]:
    """Center a fragment on a place, its road points joining at `index`. Also says what is new."""
    parts = every_node(part)
    part = moved(part, parts, at - center(part, parts))
    result = with_points(spec, index, part.points)
    first_new = {ROAD: index}
    for layer in {*PLACE_LAYERS, *OUTLINE_LAYERS} - {ROAD}:
        first_new[layer] = len(getattr(spec, layer))
        result = with_added(result, layer, *getattr(part, layer))
    return result, frozenset(
        Node(layer, first_new[layer] + item, corner) for layer, item, corner in parts
    )
