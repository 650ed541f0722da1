"""How far a point is from the nearest wall, at nearly the same cost on a track of any length."""

from collections.abc import Sequence
from math import inf

import numpy as np

from sandbox.track.arrays import Floats, as_vectors

NEIGHBORHOOD = 15.0
"""How far the car may move before the walls near it are picked out again."""


class WallFinder:
    """Measures exactly up to `reach`. Places are complex numbers, and walls are cut into pieces.

    NumPy picks out the few pieces nearby; for those, plain Python is several times faster.
    """

    def __init__(self, walls: Sequence[Floats], reach: float) -> None:
        lines = [as_vectors(wall) for wall in walls] or [np.empty(0, complex)]
        starts = np.concatenate([line[:-1] for line in lines])
        spans = np.concatenate([np.diff(line) for line in lines])
        self._starts, self._spans = starts[spans != 0], spans[spans != 0]
        self._middles = self._starts + self._spans / 2
        self._ranges = np.abs(self._spans) / 2 + reach + NEIGHBORHOOD
        self._reach = reach
        self._center = complex(inf, 0)
        self._near: list[tuple[complex, complex]] = []

    def distance(self, place: complex) -> float:
        if abs(place - self._center) > NEIGHBORHOOD:
            near = np.abs(place - self._middles) < self._ranges
            pieces = self._starts[near].tolist(), self._spans[near].tolist()
            self._center, self._near = place, list(zip(*pieces, strict=True))
        nearest = self._reach
        for start, span in self._near:
            gap = place - start
            along = (gap / span).real
            if along > 0:
                gap -= span if along > 1 else along * span
            if abs(gap) < nearest:
                nearest = abs(gap)
        return nearest
