"""The same course, driven the other way."""

from cmath import phase
from collections.abc import Sequence
from math import degrees, remainder
from typing import Any, TypeVar

from sandbox.core.schema import Spec
from sandbox.track.arrays import vectors_of
from sandbox.track.gymkhana import route_points
from sandbox.track.spec import Gate, Gymkhana, Marker, Point, RoadPoint, TrackSpec, Zone

S = TypeVar("S", bound=Spec)
R = TypeVar("R", bound=RoadPoint)
M = TypeVar("M", bound=Marker)

_STRETCH_FIELDS = ("straight", "surface", "curbs", "walls")
_OTHER_SIDE = {
    "left": "right", "right": "left", "circle-left": "circle-right", "circle-right": "circle-left",
}  # fmt: skip


def reversed_road(spec: TrackSpec) -> TrackSpec:
    """A loop keeps its start line."""
    if spec.gymkhana:
        return _with(spec, gymkhana=_reversed_gymkhana(spec.gymkhana))
    side_roads = (
        _with(side, points=_reversed_points(side.points)) if side.counts_for_lap else side
        for side in spec.side_roads
    )
    points = _reversed_points(spec.points)
    return _with(
        spec,
        points=points[-1:] + points[:-1] if spec.closed else points,
        side_roads=tuple(side_roads),
        zones=tuple(map(sides_swapped, spec.zones)),
        run_up=spec.run_out,
        run_out=spec.run_up,
    )


def stretch_of(point: RoadPoint) -> dict[str, Any]:
    """What a point says about the road up to the next point, rather than about itself."""
    return {name: getattr(point, name) for name in _STRETCH_FIELDS}


def sides_swapped(part: S) -> S:
    """With left for right, as it is from the other direction or in a mirror."""
    changes: dict[str, Any] = {}
    if isinstance(part, RoadPoint):
        changes = {"left": part.right, "right": part.left}
        changes |= {"curbs": other_side(part.curbs), "walls": other_side(part.walls)}
    if isinstance(part, Point) and part.bank_deg:
        changes["bank_deg"] = -part.bank_deg
    if isinstance(part, Gate):
        changes["kind"] = other_side(part.kind)
    if isinstance(part, Zone):
        changes["edge"] = other_side(part.edge)
    return _with(part, **changes)


def other_side(side: str) -> str:
    return _OTHER_SIDE.get(side, side)


def _reversed_points(points: Sequence[R]) -> tuple[R, ...]:
    shifted = (_with(point, **stretch_of(points[i - 1])) for i, point in enumerate(points))
    return tuple(map(sides_swapped, shifted))[::-1]


def _reversed_gymkhana(course: Gymkhana) -> Gymkhana:
    """The start and the stop box change places. With no box, it starts where the route ends."""
    return _with(
        course,
        start=_facing_back(course.start, course.stop or _end_of_route(course)),
        gates=tuple(sides_swapped(_facing_back(gate, gate)) for gate in course.gates[::-1]),
        stop=course.stop and _facing_back(course.stop, course.start),
    )


def _end_of_route(course: Gymkhana) -> Marker:
    before, last = vectors_of(route_points(course, 0.0)[-2:]).tolist()
    return Marker(x=last.real, y=last.imag, heading_deg=degrees(phase(last - before)))


def _facing_back(marker: M, at: Marker) -> M:
    return _with(marker, x=at.x, y=at.y, heading_deg=round(remainder(at.heading_deg + 180, 360), 3))


def _with(part: S, **changes: Any) -> S:
    return part.model_copy(update=changes)
