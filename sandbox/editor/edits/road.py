"""Edits of the center line."""

from collections.abc import Sequence
from typing import Any

from pymunk import Vec2d

from sandbox.core.errors import SandboxError
from sandbox.core.maths import lerp
from sandbox.editor.edits.values import made, position, revised
from sandbox.track.spec import Point, TrackSpec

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
