"""The heights of side roads: level with each road that they meet, and even in between.

A profile is the least-squares balance of three wishes: to match the roads beside it, the more so
the nearer they are; to pass through the heights that its points give; and to bend little.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from sandbox.track.arrays import Flags, Floats, as_xy
from sandbox.track.bridges import end_to_end
from sandbox.track.junctions import JOINED_WITHIN
from sandbox.track.line import Line
from sandbox.track.road import Road
from sandbox.track.spec import SideRoad

_ON_ROAD, _GIVEN = 100.0, 10_000.0
"""The weights of a sample on another road, and of one with a height of its own."""
_BENDING, _SLOPING = 2000.0, 2.0
"""A change of grade is spread over about 30 m, the root of their ratio."""
_FADING = 1.2
"""Meters from another road's edge at which its pull has halved. It falls with the sixth power."""


def with_heights(main: Line, sides: Mapping[int, tuple[SideRoad, Road]]) -> dict[int, Road]:
    """Those of some flat roads that have heights, or that lead from one raised road to another."""
    raised: dict[int, Road] = {}
    waiting = dict(sides)
    while waiting:
        built = _BuiltRoads([main, *(road.line for road in raised.values())])
        ready = [
            n for n, (side, road) in waiting.items() if side.is_link and built.joins(road.line)
        ]
        ready = ready or [n for n, (side, _) in waiting.items() if side.has_heights]
        if not ready:
            break
        raised |= {index: _raised(*waiting.pop(index), built) for index in ready}
    return raised


class _BuiltRoads:
    def __init__(self, lines: Sequence[Line]) -> None:
        from scipy.spatial import KDTree  # slow to import, and flat tracks do without

        self._line = end_to_end(lines)
        self._tree = KDTree(self._line.xy)

    def beside(self, xy: Floats) -> tuple[Floats, Floats]:
        """How far each place is outside the nearest road, and the height of that road by it."""
        line, (distance, at) = self._line, self._tree.query(xy)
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
    """Whittaker's smoother: its normal equations have five diagonals."""
    from scipy.linalg import solveh_banded

    count = len(wanted)
    slopes, bends = np.full(count - 1, _SLOPING), np.full(count - 2, _BENDING)
    bands = np.zeros((3, count))
    bands[0] = weight + np.convolve(slopes, (1, 1)) + np.convolve(bends, (1, 4, 1))
    bands[1, :-1] = np.convolve(bends, (-2, -2)) - slopes
    bands[2, :-2] = bends
    return np.asarray(solveh_banded(bands, weight * wanted, lower=True))
