"""From a place on the ground to road coordinates. The tick calls this, so it uses plain floats."""

from math import hypot

import numpy as np

from sandbox.track.line import Line

_STRAY = 5.0
"""How far off its own stretch a car must be before another can claim it. Any less, and running
wide at a crossing would count as turning onto the other road."""
_CELL = 3.0
_MOST_CELLS = 20_000


class Locator:
    def __init__(self, line: Line, closed: bool) -> None:
        self._places = line.places
        self._closed = closed
        self._spacing = line.spacing
        self._length = float(line.distance[-1])
        self._steps = len(line.distance) - 1
        self._samples: list[list[float]] = np.column_stack(
            (line.xy, np.cos(line.heading), np.sin(line.heading), line.left, line.right)
        ).tolist()
        if closed:
            self._samples[-1] = self._samples[0]
        self._nearest_to_cell: dict[tuple[float, float], int] = {}

    def locate(self, x: float, y: float, near: float | None) -> tuple[float, float]:
        if near is None:
            distance, offset, _ = self._walk(x, y, self._nearest(x, y))
            return distance, offset
        distance, offset, outside = self._walk(x, y, int(near // self._spacing))
        if outside > _STRAY:
            other_distance, other_offset, outside = self._walk(x, y, self._roughly_nearest(x, y))
            if outside <= 0.0:
                return other_distance, other_offset
        return distance, offset

    def _walk(self, x: float, y: float, index: int) -> tuple[float, float, float]:
        """Step along the road to the two samples that have the place between their normals.

        Gives the distance, the offset, and how far outside the road's edge the place is.
        """
        samples, steps, closed = self._samples, self._steps, self._closed
        index = index % steps if closed else min(max(index, 0), steps - 1)
        for _ in range(steps):
            x0, y0, cos0, sin0, left, right = samples[index]
            x1, y1, cos1, sin1, _left, _right = samples[index + 1]
            past = (x - x0) * cos0 + (y - y0) * sin0
            short = (x1 - x) * cos1 + (y1 - y) * sin1
            if past < 0.0 and (closed or index > 0):
                index = (index - 1) % steps
            elif short < 0.0 and (closed or index < steps - 1):
                index = (index + 1) % steps
            else:
                break
        share = 0.0 if past <= 0.0 else 1.0 if short <= 0.0 else past / (past + short)
        offset = (y - y0) * cos0 - (x - x0) * sin0
        offset += share * ((y - y1) * cos1 - (x - x1) * sin1 - offset)
        outside = offset - left if offset > 0.0 else -offset - right
        if past < 0.0 or short < 0.0:  # beyond an end of the road
            outside = hypot(max(outside, 0.0), min(past, short))
        distance = (index + share) * self._spacing
        if index + share >= steps:
            distance = 0.0 if closed else self._length
        return distance, offset, outside

    def _nearest(self, x: float, y: float) -> int:
        return int(np.argmin(np.abs(self._places - complex(x, y))))

    def _roughly_nearest(self, x: float, y: float) -> int:
        """Remembered cell by cell, since a car on the grass asks every tick."""
        cell = (x // _CELL, y // _CELL)
        if cell not in self._nearest_to_cell:
            if len(self._nearest_to_cell) >= _MOST_CELLS:
                self._nearest_to_cell.clear()
            middle = ((cell[0] + 0.5) * _CELL, (cell[1] + 0.5) * _CELL)
            self._nearest_to_cell[cell] = self._nearest(*middle)
        return self._nearest_to_cell[cell]
