"""A drag along the road."""

from math import remainder

import numpy as np
from pymunk import Vec2d

from sandbox.editor.picking import RoadSpot, road_position, road_spot
from sandbox.track.arrays import Indices
from sandbox.track.compiled import Track


class Sweep:
    """The road between the press and the pointer, the way that the pointer went."""

    def __init__(self, track: Track, start: RoadSpot) -> None:
        self.track = track
        self.start = self._last = start
        self.travel = 0.0
        """Meters from the start; negative against the driving direction."""

    def follow(self, at: Vec2d) -> None:
        spot = road_spot(self.track, at, self._last.distance)
        step = spot.distance - self._last.distance
        self.travel += remainder(step, self.track.length) if self.track.closed else step
        self._last = spot

    def samples(self) -> Indices:
        """Into the track's line, in driving order."""
        line = self.track.line
        steps = len(line.distance) - 1
        ends = sorted((self.start.distance, self.start.distance + self.travel))
        first, last = (round(end / line.spacing) for end in ends)
        samples = np.arange(first, min(last, first + steps) + 1)
        return samples % steps if self.track.closed else samples.clip(0, steps)

    def stretches(self) -> set[int]:
        return {self.start.stretch, *self.track.line.stretch[self.samples()[1:-1]].tolist()}


def edge(track: Track, side: str, samples: Indices) -> list[Vec2d]:
    return [Vec2d(x, y) for x, y in track.edges[side == "right"][samples].tolist()]


def stretch_samples(track: Track, stretch: int) -> Indices:
    return np.flatnonzero(track.line.stretch == stretch)


def stretch_outline(track: Track, stretch: int) -> list[Vec2d]:
    samples = stretch_samples(track, stretch)
    return edge(track, "left", samples) + edge(track, "right", samples[::-1])


def edge_beside(track: Track, spot: RoadSpot) -> Vec2d:
    left, right = track.widths_at(spot.distance)
    return road_position(track, spot.distance, left if spot.side == "left" else -right)
