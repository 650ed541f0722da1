"""From a place on the ground to road coordinates. The tick calls this, so it uses plain floats."""

from typing import Final, NamedTuple

import numpy as np

from sandbox.core.maths import magnitude
from sandbox.core.stateful import Copyable
from sandbox.track.line import Line

STRAY: Final = 5.0
"""How far off its own stretch a car must be before another can claim it. Any less, and running
wide at a crossing would count as turning onto the other road."""
_CELL: Final = 3.0
_MOST_CELLS: Final = 20_000


class RoadPosition(NamedTuple):
    distance: float
    """Along the main road. A side road shares out the stretch that it bypasses."""
    offset: float
    """To the left of the center line of the road that it is on."""
    level: int = 0
    """0 on the ground, and 1 or more on a bridge."""
    road: int = 0
    """0 on the main road, or the number of a side road, counted from 1."""


def project(
    samples: list[list[float]], closed: bool, x: float, y: float, index: int
) -> tuple[int, float, float, float]:
    """Step along a polyline, from an index to the two samples with a place between their normals.

    Each sample is x, y and the cosine and sine of its heading; a loop's last is its first.
    Gives the first sample's index, the share of the way to the next, the offset to the left, and
    how far the place is beyond an end of the line.
    """
    steps = len(samples) - 1
    if not 0 <= index < steps:
        index = index % steps if closed else min(max(index, 0), steps - 1)
    for _ in range(steps):
        x0, y0, cos0, sin0 = samples[index]
        x1, y1, cos1, sin1 = samples[index + 1]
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
    return index, share, offset, -min(past, short) if past < 0.0 or short < 0.0 else 0.0


class Locator(Copyable):
    """Each answer is the distance, the offset, and how far outside the road's edge the place is."""

    def __init__(self, line: Line, closed: bool) -> None:
        self._places = line.places
        self._levels: list[int] = line.level.tolist()
        self._grounded = np.flatnonzero(line.level == 0)
        self._grounded_places = self._places[self._grounded]
        self._closed = closed
        self._spacing = line.spacing
        self._length = float(line.distance[-1])
        self._steps = len(line.distance) - 1
        self._samples: list[list[float]] = np.column_stack(
            (line.xy, np.cos(line.heading), np.sin(line.heading))
        ).tolist()
        self._left: list[float] = line.left.tolist()
        self._right: list[float] = line.right.tolist()
        if closed:
            self._samples[-1] = self._samples[0]
        self._nearest_to_cell: dict[tuple[float, float], int] = {}

    def locate(self, x: float, y: float, near: float | None) -> tuple[float, float, float]:
        if near is None:
            return self._walk(x, y, int(np.argmin(np.abs(self._places - complex(x, y)))))
        found = self._walk(x, y, int(near // self._spacing))
        return (self.on_ground(x, y) or found) if found[2] > STRAY else found

    def walk(self, x: float, y: float, near: float) -> tuple[float, float, float]:
        """Like `locate`, but never leaves the stretch of road at `near`."""
        return self._walk(x, y, int(near // self._spacing))

    def on_ground(self, x: float, y: float) -> tuple[float, float, float] | None:
        """The stretch that covers a place, if there is one that is not a bridge."""
        found = self._walk(x, y, self._roughly_nearest(x, y))
        return found if found[2] <= 0.0 and not self.level_at(found[0]) else None

    def level_at(self, distance: float) -> int:
        index = int(distance / self._spacing)
        return self._levels[index if index < self._steps else -1]

    def _walk(self, x: float, y: float, index: int) -> tuple[float, float, float]:
        index, share, offset, beyond = project(self._samples, self._closed, x, y, index)
        outside = offset - self._left[index] if offset > 0.0 else -offset - self._right[index]
        if beyond:
            outside = magnitude(max(outside, 0.0), beyond)
        distance = (index + share) * self._spacing
        if index + share >= self._steps:
            distance = 0.0 if self._closed else self._length
        return distance, offset, outside

    def _roughly_nearest(self, x: float, y: float) -> int:
        """Remembered cell by cell, since a car on the grass asks every tick."""
        cell = (x // _CELL, y // _CELL)
        if cell not in self._nearest_to_cell:
            if len(self._nearest_to_cell) >= _MOST_CELLS:
                self._nearest_to_cell.clear()
            middle = complex((cell[0] + 0.5) * _CELL, (cell[1] + 0.5) * _CELL)
            nearest = np.argmin(np.abs(self._grounded_places - middle))
            self._nearest_to_cell[cell] = int(self._grounded[nearest])
        return self._nearest_to_cell[cell]
