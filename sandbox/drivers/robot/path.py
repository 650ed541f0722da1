"""A line to drive along, and where a car is beside it."""

from math import ceil, tau

import numpy as np

from sandbox.core.maths import Pose
from sandbox.track.arrays import Floats, Vectors, distances_along

SPACING = 2.0
"""About how far apart a path's places are, in meters."""


class Path:
    """A smooth line through places in driving order. On a loop, the last lies on the first."""

    def __init__(self, places: Vectors, closed: bool) -> None:
        self.places, self.closed = places, closed
        self.distance = distances_along(places)
        chords = np.diff(places)
        before, after = (chords[-1], chords[0]) if closed else (chords[0], chords[-1])
        arriving, leaving = np.append(before, chords), np.append(chords, after)
        turn = np.angle(leaving * arriving.conj())
        self.curvature: Floats = 2 * turn / (np.abs(arriving) + np.abs(leaving))
        self.heading: Floats = np.unwrap(np.angle(arriving) + self.curvature * np.abs(arriving) / 2)


def circle(start: Pose, radius: float) -> Path:
    """The circle that a car at `start` is on: to its left, or with a negative radius its right."""
    turn = np.linspace(0, tau, max(24, ceil(tau * abs(radius) / SPACING))) * np.sign(radius)
    to_center = 1j * radius * np.exp(1j * start.heading)
    return Path(complex(start.x, start.y) + to_center * (1 - np.exp(1j * turn)), closed=True)


class Tracker:
    """Follows a car along a path. It runs on every decision, so it uses plain floats."""

    def __init__(self, path: Path, speeds: Floats) -> None:
        chords = np.diff(path.places)
        lengths = np.abs(chords)
        starts, onward = path.places[:-1], chords / lengths
        self._pieces = np.column_stack(
            (starts.real, starts.imag, onward.real, onward.imag, lengths)
        ).tolist()
        self._lengths: list[float] = lengths.tolist()
        self._headings: list[float] = path.heading.tolist()
        self._curvatures: list[float] = path.curvature.tolist()
        self._speeds: list[float] = speeds.tolist()
        self._closed, self._count = path.closed, len(chords)
        self._index = 0
        """The place that the car has last passed."""
        self._past = 0.0

    def seek(self, share: float) -> None:
        """Look for the car from this share of the path's places, and not where it last was."""
        self._index = min(int(share * self._count), self._count - 1)

    def locate(self, x: float, y: float) -> tuple[float, float]:
        """Move up to the car. Gives its offset to the left of the path, and the path's heading."""
        index, count, closed = self._index, self._count, self._closed
        direction = 0
        for _ in range(count):
            start_x, start_y, along, across, length = self._pieces[index]
            past = (x - start_x) * along + (y - start_y) * across
            if past > length and direction >= 0 and (closed or index < count - 1):
                direction = 1
            elif past < 0.0 and direction <= 0 and (closed or index > 0):
                direction = -1
            else:
                break
            index = (index + direction) % count
        self._index = index
        self._past = past = 0.0 if past < 0.0 else length if past > length else past
        heading = self._headings[index]
        turn = self._headings[index + 1] - heading
        bulge = turn * past * (length - past) / (2 * length)
        offset = (y - start_y) * along - (x - start_x) * across + bulge
        return offset, heading + turn * past / length

    def ahead(self, distance: float) -> tuple[float, float]:
        """The curvature and the speed limit some way on."""
        index, lengths, last = self._index, self._lengths, self._count - 1
        distance += self._past
        while distance > lengths[index]:
            if index == last and not self._closed:
                return 0.0, self._speeds[-1]
            distance -= lengths[index]
            index = index + 1 if index < last else 0
        share = distance / lengths[index]
        curvature, speed = self._curvatures[index], self._speeds[index]
        return (
            curvature + (self._curvatures[index + 1] - curvature) * share,
            speed + (self._speeds[index + 1] - speed) * share,
        )
