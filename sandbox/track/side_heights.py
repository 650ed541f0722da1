"""The heights of side roads: level with each road that they meet, and even in between.

A profile is the least-squares balance of three wishes: to match the roads beside it, the more so
the nearer they are; to pass through the heights that its points give; and to bend little.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import shapely

from sandbox.track.arrays import Flags, Floats, as_xy
from sandbox.track.bridges import end_to_end
from sandbox.track.junctions import JOINED_WITHIN
from sandbox.track.line import Line
from sandbox.track.road import Road
from sandbox.track.spec import MAX_WIDTH, SideRoad

_MOST_ROUNDS = 6
"""A link between two side roads waits for theirs, but only through a chain this long."""
_ON_ROAD, _GIVEN = 100.0, 10_000.0
"""The weights of a sample on another road, and of one with a height of its own."""
_BENDING, _SLOPING = 2000.0, 2.0
"""A change of grade is spread over about 30 m, the root of their ratio."""
_FADING = 1.2
"""Meters from another road's edge at which its pull has halved. It falls with the sixth power."""
_FARTHEST = MAX_WIDTH + 10
"""From its center line. Past this even the widest road has no pull to speak of."""


def with_heights(main: Line, sides: Mapping[int, tuple[SideRoad, Road]]) -> dict[int, Road]:
    """Those of some flat roads that have heights, or that lead from one raised road to another."""
    raised: dict[int, Road] = {}
    waiting = dict(sides)
    for rounds_left in reversed(range(_MOST_ROUNDS)):
        if not waiting:
            break
        built = _BuiltRoads([main, *(road.line for road in raised.values())])
        ready = [
            n for n, (side, road) in waiting.items() if side.is_link and built.joins(road.line)
        ]
        if not ready or not rounds_left:
            ready = sorted({*ready, *(n for n, (side, _) in waiting.items() if side.has_heights)})
        if not ready:
            break
        raised |= {index: _raised(*waiting.pop(index), built) for index in ready}
    return raised


class _BuiltRoads:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._line = end_to_end(lines)
        self._tree = shapely.STRtree(np.asarray(shapely.points(self._line.xy)))

    def beside(self, xy: Floats) -> tuple[Floats, Floats]:
        """How far each place is outside the nearest road, and the height of that road by it."""
        line, at, distance = self._line, np.zeros(len(xy), np.intp), np.full(len(xy), _FARTHEST)
        (near, nearest), gaps = self._tree.query_nearest(
            shapely.points(xy), _FARTHEST, return_distance=True, all_matches=False
        )
        at[near], distance[near] = nearest, gaps
        local = as_xy((xy @ (1, 1j) - line.places[at]) * np.exp(-1j * line.heading[at]))
        across = local[:, 1].clip(-line.right[at], line.left[at])
        z = line.z[at] + local[:, 0].clip(-1, 1) * line.grade[at] - across * np.tan(line.bank[at])
        return distance - np.where(across > 0, line.left[at], line.right[at]), z

    def joins(self, line: Line) -> bool:
        return bool((self.beside(line.xy[[0, -1]])[0] <= JOINED_WITHIN).all())


def _raised(side: SideRoad, road: Road, built: _BuiltRoads) -> Road:
    line = road.line
    outside, wanted = built.beside(line.xy)
    weight = _ON_ROAD / (1 + (outside.clip(0) / _FADING) ** 6)
    if side.has_heights:  # between its junctions it may pass over a road, or under it
        junctions = _from_either_end(outside <= JOINED_WITHIN)
        weight *= junctions
        for point, distance in zip(side.points, road.point_distances.tolist(), strict=True):
            sample = round(distance / line.spacing)
            if point.z is not None and not (junctions[sample] and outside[sample] <= 0):
                weight[sample], wanted[sample] = _GIVEN, point.z
    z = _smoothest(wanted, weight)
    grade = np.gradient(z, line.spacing)
    bend = np.gradient(grade, line.spacing)
    return Road(road.center, replace(line, z=z, grade=grade, vertical_curvature=bend))


def _from_either_end(flags: Flags) -> Flags:
    """Those that are true all the way from the first, or to the last."""
    return np.asarray(
        np.logical_and.accumulate(flags) | np.logical_and.accumulate(flags[::-1])[::-1]
    )


def _smoothest(wanted: Floats, weight: Floats) -> Floats:
    """Whittaker's smoother: its normal equations have five diagonals.

    They are eliminated here, since importing SciPy for it would add a third to the launch.
    """
    count = len(wanted)
    slopes, bends = np.full(count - 1, _SLOPING), np.full(count - 2, _BENDING)
    diagonal = weight + np.convolve(slopes, (1, 1)) + np.convolve(bends, (1, 4, 1))
    bands = diagonal, np.convolve(bends, (-2, -2)) - slopes, bends, weight * wanted
    middle, first, second, z = (np.pad(band, (0, count + 2 - len(band))).tolist() for band in bands)
    for n in range(count):
        one, two = first[n] / middle[n], second[n] / middle[n]
        middle[n + 1] -= one * first[n]
        first[n + 1] -= one * second[n]
        middle[n + 2] -= two * second[n]
        z[n + 1] -= one * z[n]
        z[n + 2] -= two * z[n]
    for n in reversed(range(count)):
        z[n] = (z[n] - first[n] * z[n + 1] - second[n] * z[n + 2]) / middle[n]
    return np.array(z[:count])
