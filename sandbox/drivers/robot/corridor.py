"""Where the middle of a car may go: a row of gates across the road, clear of what stands on it."""

from itertools import pairwise
from math import ceil
from typing import NamedTuple

import numpy as np

from sandbox.drivers.robot.obstacles import Obstacles
from sandbox.drivers.robot.path import SPACING
from sandbox.track.arrays import Floats, Indices, Vectors, as_vectors
from sandbox.track.compiled import Track

LANE = 0.4
"""How finely a gate is searched for a way past obstacles, in meters."""
STEEPEST_SWERVE = 0.5
"""Meters across the road for each meter along it."""
SLACK = 0.05
"""Even a gap narrower than the car leaves this much choice to either side."""


class Corridor(NamedTuple):
    """Offsets run along each gate, to the left of the road's middle. A loop repeats no gate."""

    middle: Vectors
    leftward: Vectors
    low: Floats
    high: Floats
    closed: bool

    def places(self, offsets: Floats) -> Vectors:
        return self.middle + self.leftward * offsets


def gate_samples(track: Track) -> Indices:
    """The samples of the track's line that have a gate, the first and the last among them."""
    last = len(track.line.distance) - 1
    gates = min(last, max(16, ceil(track.length / SPACING)))
    return np.rint(np.linspace(0, last, gates + 1)).astype(np.intp)


def find_corridor(track: Track, margin: float) -> Corridor:
    """The room left when a car's middle keeps `margin` from edges, walls and props."""
    samples = gate_samples(track)[: -1 if track.closed else None]
    left, right = (as_vectors(edge)[samples] for edge in track.edges)
    half_width = np.maximum(np.abs(left - right) / 2, SLACK)
    room = np.maximum(half_width - margin, SLACK)
    corridor = Corridor(
        (left + right) / 2, np.exp(1j * np.angle(left - right)), -room, room, track.closed
    )
    return _avoiding(corridor, Obstacles(track, edge_walls=False), margin)


def _avoiding(corridor: Corridor, obstacles: Obstacles, margin: float) -> Corridor:
    """Narrow each gate to the one opening that the easiest way through it takes."""
    lanes = np.linspace(corridor.low, corridor.high, 3 + ceil(2 * corridor.high.max() / LANE)).T
    places = corridor.middle[:, None] + corridor.leftward[:, None] * lanes
    crowding = margin - obstacles.clearance(places, margin)
    if not crowding.any():
        return corridor
    gates, columns = np.arange(len(lanes)), np.arange(lanes.shape[1])
    way = _easiest_way(lanes, crowding, corridor.closed)
    blocked = crowding > crowding[gates, way][:, None] + 2 * SLACK
    first = np.where(blocked & (columns < way[:, None]), columns + 1, 0).max(axis=1)
    last = np.where(blocked & (columns > way[:, None]), columns - 1, columns[-1]).min(axis=1)
    return corridor._replace(low=lanes[gates, first] - SLACK, high=lanes[gates, last] + SLACK)


def _easiest_way(lanes: Floats, crowding: Floats, closed: bool) -> Indices:
    """A lane for each gate, by dynamic programming: least crowded first, then least swerving."""
    count = len(lanes)
    overlap = min(count, 30) if closed else 0
    order = np.arange(-overlap, count + overlap) % count
    tolls = 1000 * crowding**2 + 0.002 * lanes**2
    cost, origins = tolls[order[0]], []
    for before, gate in pairwise(order):
        slope = (lanes[gate][:, None] - lanes[before]) / (SPACING * STEEPEST_SWERVE)
        options = cost + slope**2 + slope**8
        origins.append(options.argmin(axis=1))
        cost = options.min(axis=1) + tolls[gate]
    way = [cost.argmin()]
    for origin in reversed(origins):
        way.append(origin[way[-1]])
    return np.array(way[::-1][overlap : overlap + count])
