"""The barriers that close side roads. They follow the course's edge, and so guide a car past."""

from collections.abc import Iterable, Sequence

import numpy as np

from sandbox.track.arrays import Vectors, as_vectors, runs
from sandbox.track.edges import offset_line, thinned
from sandbox.track.ground import GroundMap
from sandbox.track.road import Road
from sandbox.track.spec import WALL_THICKNESS

_SETBACK = 1.8
"""From the course's edge, which leaves room for a tail. Where it has a wall, there is none."""
_DEPTH = 3.0
"""Less road than this behind it, as inside a junction's curve, needs no barrier."""
_OVERLAP = 2
"""Samples by which a barrier reaches past each side of the road that it closes."""


def barriers_of(course: Road, open_roads: Sequence[Road], closed: Sequence[Road]) -> list[Vectors]:
    shut, kept_open = _ground(closed, round_ends=True), _ground([course, *open_roads])
    line, barriers = course.line, []
    for side, width, walled in ((1, line.left, line.wall_left), (-1, line.right, line.wall_right)):
        offset = width + WALL_THICKNESS / 2 + np.where(walled, 0.0, _SETBACK)
        path = offset_line(line, side * offset, course.closed)
        across = np.convolve(shut.on_road(path), np.ones(2 * _OVERLAP + 1), "same") > 0
        across &= (line.level == 0) & ~kept_open.on_road(path)
        leads_away = shut.on_road(offset_line(line, side * (offset + _DEPTH), course.closed))
        barriers += [thinned(path[a:b]) for a, b in runs(across) if leads_away[a:b].any()]
    for end, outward in () if course.closed else ((0, -1), (-1, 1)):
        onward = outward * np.exp(1j * line.heading[end])
        left, right = (as_vectors(edge)[end] for edge in course.edges)
        beyond = np.array([(left + right) / 2 + onward * _SETBACK])
        if shut.on_road(beyond).all() and not kept_open.on_road(beyond).any():
            past = (left - right) / abs(left - right) * _SETBACK
            barriers.append(np.array([left + past, right - past]) + onward * _SETBACK)
    return [barrier for barrier in barriers if len(barrier) > 1]


def _ground(roads: Iterable[Road], round_ends: bool = False) -> GroundMap:
    return GroundMap([each for road in roads for each in road.polygons_on(0, round_ends)], "grass")
