"""Follows a car through the junctions of a track: onto side roads, and over or under bridges."""

from collections import defaultdict
from collections.abc import Mapping
from math import cos, inf
from typing import Final, NamedTuple

import numpy as np

from sandbox.core.stateful import Copyable
from sandbox.track.locator import STRAY, RoadPosition
from sandbox.track.road import Road

JOINED_WITHIN: Final = 2.0
"""How far beyond the main road's edge a side road may end and still join it."""
_CELL: Final = 16.0


class Branch(NamedTuple):
    """A side road that leaves the main road and joins it again."""

    road: Road
    knots: tuple[float, ...]
    """Distances along it: its start, where it leaves the main road, where it returns, its end."""
    progress: tuple[float, ...]
    """Along the main road at each of those, running on through a loop's start line."""

    def progress_at(self, distance: float) -> float:
        return float(np.interp(distance, self.knots, self.progress))

    def distance_at(self, progress: float, main: Road) -> float:
        if main.closed:
            middle = (self.progress[0] + self.progress[-1]) / 2
            progress += round((middle - progress) / main.length) * main.length
        order = 1 if self.progress[-1] >= self.progress[0] else -1
        return float(np.interp(progress, self.progress[::order], self.knots[::order]))


def branch_of(main: Road, side: Road) -> Branch | None:
    """None unless both ends of the side road are on the main road."""
    places = side.line.xy.tolist()
    ends = [_last_on_road(main, each) for each in (places, places[::-1])]
    if ends[0] is None or ends[1] is None:
        return None
    (first, leaves, shared_start), (last, returns, shared_end) = ends[0], ends[1]
    if shared_start + shared_end >= len(places) - 1:  # it never leaves the main road
        return None
    span = last - first
    if main.closed:
        span %= main.length
        agreement = cos(side.pose_at(0).heading - main.pose_at(first).heading)
        if span > main.length / 2 and agreement < 0.5:  # it was drawn against the traffic
            span -= main.length
    spacing = side.line.spacing
    knots = 0.0, shared_start * spacing, side.length - shared_end * spacing, side.length
    progress = np.array((0.0, leaves, span + returns, span))
    progress = np.sort(progress.clip(min(span, 0), max(span, 0)))[:: 1 if span >= 0 else -1]
    return Branch(side, knots, tuple((first + progress).tolist()))


def is_on(road: Road, place: complex) -> bool:
    """Near enough for a side road that ends there to join it."""
    return road.locator.locate(place.real, place.imag, None)[2] <= JOINED_WITHIN


def _last_on_road(main: Road, places: list[list[float]]) -> tuple[float, float, int] | None:
    """Where a path starts on the main road, and the meters and steps for which it stays on it."""
    first, _, outside = main.locator.locate(places[0][0], places[0][1], None)
    if outside > JOINED_WITHIN:
        return None
    reached, steps = first, 0
    for x, y in places[1:]:
        distance, _, outside = main.locator.walk(x, y, reached)
        if outside > 0:
            break
        reached, steps = distance, steps + 1
    gained = reached - first
    if main.closed:
        gained -= round(gained / main.length) * main.length
    return first, gained, steps


class RoadNetwork(Copyable):
    """The main road and its branches, by their numbers in a `RoadPosition`."""

    def __init__(self, main: Road, branches: Mapping[int, Branch]) -> None:
        self._main, self._locator, self._branches = main, main.locator, branches
        self._has_bridges = bool(main.line.level.any())
        self._branches_in_cell: dict[tuple[float, float], set[int]] = defaultdict(set)
        for number, branch in branches.items():
            for x, y in (np.vstack((branch.road.line.xy, *branch.road.edges)) // _CELL).tolist():
                self._branches_in_cell[x, y].add(number)

    def position(self, x: float, y: float, previous: RoadPosition | None) -> RoadPosition:
        if previous and previous.road and (on_branch := self._along_branch(x, y, previous)):
            return on_branch
        near = previous.distance if previous else None
        distance, offset, outside = self._locator.locate(x, y, near)
        level = self._locator.level_at(distance) if self._has_bridges else 0
        if level and not self._is_on_deck(previous, level, outside):
            below = self._locator.on_ground(x, y)
            if below:
                distance, offset, outside = below
                level = 0
            elif previous or outside > 0:
                level, outside = 0, inf
        if outside > 0 and not level and self._branches:
            return self._onto_branch(x, y) or RoadPosition(distance, offset)
        return RoadPosition(distance, offset, level)

    def _is_on_deck(self, previous: RoadPosition | None, level: int, outside: float) -> bool:
        """A deck is reached along the road, and never from the ground beneath it."""
        if previous is None or outside > STRAY:
            return False
        was_on_road_level = previous.level == self._locator.level_at(previous.distance)
        return previous.level == level or (was_on_road_level and outside <= 0)

    def _along_branch(self, x: float, y: float, previous: RoadPosition) -> RoadPosition | None:
        """None once the car has left it for the main road, or for open country."""
        branch = self._branches.get(previous.road)
        if branch is None:
            return None
        near = branch.distance_at(previous.distance, self._main)
        distance, offset, outside = branch.road.locator.walk(x, y, near)
        if outside > STRAY:
            return None
        at_a_junction = outside > 0 or not branch.knots[1] < distance < branch.knots[2]
        if at_a_junction and self._locator.walk(x, y, previous.distance)[2] <= 0:
            return None
        return self._on_branch(previous.road, distance, offset)

    def _onto_branch(self, x: float, y: float) -> RoadPosition | None:
        for number in sorted(self._branches_in_cell.get((x // _CELL, y // _CELL), ())):
            locator = self._branches[number].road.locator
            distance, offset, outside = locator.locate(x, y, None)
            if outside <= 0 and not locator.level_at(distance):
                return self._on_branch(number, distance, offset)
        return None

    def _on_branch(self, number: int, distance: float, offset: float) -> RoadPosition:
        branch, main = self._branches[number], self._main
        progress, level = branch.progress_at(distance), branch.road.locator.level_at(distance)
        return RoadPosition(
            progress % main.length if main.closed else progress, offset, level, number
        )
