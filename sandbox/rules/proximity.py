"""How far a point is from the nearest wall, at the same cost on a track of any length."""

from collections.abc import Sequence
from math import inf

import numpy as np

from sandbox.track.arrays import Floats, Vectors, as_vectors

NEIGHBORHOOD = 30.0
"""How far the car may move before the walls near it are picked out again."""


class WallFinder:
    """Measures exactly up to `reach`. Points are complex numbers, x + iy."""

    def __init__(self, walls: Sequence[Floats], reach: float) -> None:
        lines = [as_vectors(wall) for wall in walls] or [np.empty(0, complex)]
        starts = np.concatenate([line[:-1] for line in lines])
        spans = np.concatenate([np.diff(line) for line in lines])
        self._all = self._near = starts[spans != 0], spans[spans != 0]
        self._reach = reach
        self._center = complex(inf, 0)

    def distance(self, point: complex) -> float:
        if abs(point - self._center) > NEIGHBORHOOD:
            near = _distances(point, *self._all) < NEIGHBORHOOD + self._reach
            self._center, self._near = point, (self._all[0][near], self._all[1][near])
        if not len(self._near[0]):
            return self._reach
        return min(self._reach, float(_distances(point, *self._near).min()))


def _distances(point: complex, starts: Vectors, spans: Vectors) -> Floats:
    to_point = point - starts
    along = np.minimum(np.maximum((to_point / spans).real, 0.0), 1.0)
    return np.abs(to_point - along * spans)
