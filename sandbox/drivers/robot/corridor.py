"""Where a car can drive: the room that the road's edges and its obstacles leave.

A line picks one place on each gate of a route.
"""

from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from sandbox.drivers.robot.path import SPACING
from sandbox.drivers.robot.route import SideRoads, gates_of
from sandbox.scenery.solids import solids_in, solids_of
from sandbox.track.arrays import (
    Flags,
    Floats,
    Indices,
    Vectors,
    as_vectors,
    as_xy,
    distances_along,
    evenly_along,
)
from sandbox.track.compiled import Track
from sandbox.track.spec import PROPS, WALL_THICKNESS

DISC_SPACING = 0.8
SURROUNDINGS = 150.0
"""How far from a place its trees and rocks are fetched."""
SEARCH_STEP = 0.4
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


class Obstacles:
    """Walls, props and solid scenery, as discs that a car must keep away from."""

    def __init__(self, walls: list[Floats], circles: Floats) -> None:
        """`circles` has a row of x, y and radius for each."""
        discs = [_disc_centers(as_vectors(wall)) for wall in walls]
        self.centers = np.concatenate((as_vectors(circles[:, :2]), *discs))
        # A search that finds no disc answers with the index after the last.
        self._radii = np.full(len(self.centers) + 1, WALL_THICKNESS / 2)
        self._radii[: len(circles)] = circles[:, 2]
        self._largest = float(self._radii.max())
        self._tree = KDTree(as_xy(self.centers))

    def clearance(self, places: Vectors, enough: float) -> Floats:
        """The gap from each place to the nearest obstacle, up to `enough`."""
        xy, reach = as_xy(places.ravel()), enough + self._largest
        distances, nearest = self._tree.query(xy, k=3, distance_upper_bound=reach)
        gaps: Floats = (distances - self._radii[nearest]).min(axis=1, initial=enough)
        return gaps.reshape(places.shape)


@lru_cache(maxsize=4)
def obstacles_of(
    track: Track, *, edge_walls: bool, level: int = 0, around: complex | None = None
) -> Obstacles:
    """Those that a car on one level can hit: beside the road, or else `around` a place."""
    walls = [wall for wall, at in zip(track.walls, track.wall_levels, strict=True) if at == level]
    props = [(p.x, p.y, PROPS[p.kind].radius) for p in track.props if not level]
    if around is None:
        solids = solids_of(track)
    else:
        low, high = (around + side * SURROUNDINGS * (1 + 1j) for side in (-1, 1))
        solids = solids_in(track, (low.real, low.imag, high.real, high.imag))
    walls = walls if edge_walls else walls[: len(track.spec.walls)]
    return Obstacles(walls + solids.walls, np.vstack((np.reshape(props, (-1, 3)), solids.circles)))


def _disc_centers(wall: Vectors) -> Vectors:
    return evenly_along(wall, 1 + ceil(distances_along(wall)[-1] / DISC_SPACING))


@lru_cache(maxsize=8)
def find_corridor(track: Track, margin: float, roads: SideRoads = ()) -> Corridor:
    """The room left when a car's middle keeps `margin` from edges, walls and props."""
    gates, once = gates_of(track, roads), slice(-1 if track.closed else None)
    left, right = gates.left[once], gates.right[once]
    half_width = np.maximum(np.abs(left - right) / 2, SLACK)
    room = np.maximum(half_width - margin, SLACK)
    corridor = Corridor(
        (left + right) / 2, np.exp(1j * np.angle(left - right)), -room, room, track.closed
    )
    on_ground = gates.level[once] == 0
    return _avoiding(corridor, obstacles_of(track, edge_walls=False), on_ground, margin)


def _avoiding(
    corridor: Corridor, obstacles: Obstacles, on_ground: Flags, margin: float
) -> Corridor:
    """Narrow each gate to the one opening that the easiest way through it takes."""
    lanes = np.linspace(
        corridor.low, corridor.high, 3 + ceil(2 * corridor.high.max() / SEARCH_STEP)
    ).T
    places = corridor.middle[:, None] + corridor.leftward[:, None] * lanes
    crowding = (margin - obstacles.clearance(places, margin)) * on_ground[:, None]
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
    penalties = 1000 * crowding**2 + 0.002 * lanes**2
    cost, origins = penalties[order[0]], []
    for before, gate in pairwise(order):
        slope = (lanes[gate][:, None] - lanes[before]) / (SPACING * STEEPEST_SWERVE)
        options = cost + slope**2 + slope**8
        origins.append(options.argmin(axis=1))
        cost = options.min(axis=1) + penalties[gate]
    way = [cost.argmin()]
    for origin in reversed(origins):
        way.append(origin[way[-1]])
    return np.array(way[::-1][overlap : overlap + count])
