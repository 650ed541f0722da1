"""Finds a way through a track's roads: the shortest that passes some places in order.

The roads are cut at every junction and at those places. A search goes from cut to cut, and knows
which way it faces, so that it never turns back on itself.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import accumulate, pairwise
from math import inf, pi, radians
from typing import NamedTuple

import numpy as np
import shapely

from sandbox.core.errors import SandboxError
from sandbox.core.maths import wrap_angle
from sandbox.track.compiled import Track
from sandbox.track.junctions import JOINED_WITHIN
from sandbox.track.road import Road
from sandbox.track.spec import SideRoad

REACH = 25.0
"""How far from a road's center line a place to pass may be."""

_SHARPEST_TURN = radians(145)
_CHANGE_COST, _TURN_COST = 5.0, 8.0
"""Meters that a change of road is worth, and each squared radian that it turns."""
_REUSE_COST = 20.0
"""A piece of road counts this many times its length once the route has been there."""
_MOST_NEIGHBORS = 40_000
"""Pairs of roads that cross or lie close together."""
_CLOSE = 5.0
_TANGLED = f"The roads meet in too many places; the limit is {_MOST_NEIGHBORS:,}."
_MOST_AT_A_JUNCTION = 40
_MOST_MOVES = 600_000
"""That the search for one route may try. Across the largest town it needs a third of these."""
_LONGEST_DETOUR = 3000.0
"""To reach a place facing the other way."""


class NoRoute(SandboxError):  # noqa: N818 (it reads as a sentence where it is raised)
    def __init__(self, reason: str, place: complex = 0j) -> None:
        super().__init__(reason)
        self.reason, self.place = reason, place


class Tangled(NoRoute):
    """The roads are past a limit, so other layouts need not be tried."""


def refuse_tangle(sides: Sequence[SideRoad]) -> None:
    """Quick, as it builds no road."""
    lines = [shapely.LineString([(point.x, point.y) for point in side.points]) for side in sides]
    tree = shapely.STRtree(lines)
    _limit_neighbors(len(tree.query(line, "dwithin", _CLOSE)) - 1 for line in lines)


def _limit_neighbors(counts: Iterable[int]) -> None:
    if any(total > 2 * _MOST_NEIGHBORS for total in accumulate(counts)):
        raise Tangled(_TANGLED)


class Cut(NamedTuple):
    road: int
    """0 is the main road, and side roads count from 1."""
    sample: int


class Leg(NamedTuple):
    """A run along one road. Its samples count on through the start line of a loop."""

    road: int
    first: int
    last: int

    @property
    def way(self) -> int:
        """1 as the road is drawn, and -1 against that."""
        return 1 if self.last >= self.first else -1


_State = tuple[Cut, int]
"""A cut, and the way that the route faces there."""


class _Route(NamedTuple):
    cost: float
    legs: tuple[Leg, ...]


class RoadMap:
    """The roads of a track, and where they meet."""

    def __init__(self, track: Track) -> None:
        self.roads: list[Road] = [track, *track.side_roads]
        self._lines = np.array([shapely.LineString(road.line.xy) for road in self.roads])
        self._tree = shapely.STRtree(self._lines)
        _limit_neighbors(len(self._tree.query(line)) - 1 for line in self._lines)
        self._meeting: dict[Cut, set[Cut]] = defaultdict(set)
        for one, other in (*self._ends_on_roads(), *self._crossings()):
            self._meeting[one].add(other)
            self._meeting[other].add(one)
            if len(self._meeting[one]) >= _MOST_AT_A_JUNCTION:
                reason = f"Too many roads meet at one spot; the limit is {_MOST_AT_A_JUNCTION}."
                raise Tangled(reason, self.place_of(one))

    @property
    def junctions(self) -> list[complex]:
        return [self.place_of(cut) for cut in self._meeting]

    def nearest(self, place: complex) -> Cut | None:
        """Where roads overlap, as at a junction, the earliest has the place."""
        point = shapely.Point(place.real, place.imag)
        near = sorted(self._tree.query(point, "dwithin", REACH).tolist())
        cuts = [self._cut_at(road, place) for road in near]
        return min(cuts, key=lambda cut: max(self._outside(cut, place), 0.0), default=None)

    def loose_ends(self, road: int) -> list[complex]:
        """Those of a side road's ends that join no other road."""
        ends = Cut(road, 0), Cut(road, len(self.roads[road].line.xy) - 1)
        return [self.place_of(end) for end in ends if end not in self._meeting]

    def place_of(self, cut: Cut) -> complex:
        return complex(self.roads[cut.road].line.places[cut.sample])

    def route(self, via: Sequence[complex], closed: bool) -> list[Leg]:
        """If both directions are as short, it sets off the way that the first road is drawn."""
        stops = [self._stop(number, place) for number, place in enumerate(via, 1)]
        if len(set(stops)) < (1 if closed else 2):
            needed = "a place on a road" if closed else "two places: its start and its end"
            raise NoRoute(f"It needs {needed}.", via[0] if via else self.place_of(Cut(0, 0)))
        search = _Search(self, self._meeting, stops)
        found, farthest = [], 0
        for way in (1, -1):
            start = stops[0], way
            routes = {start: _Route(0.0, ())}
            for number, stop in enumerate(stops[1:] + stops[:closed], 1):
                if stop != stops[number - 1] or len(set(stops)) == 1:
                    routes = search.onward(routes, stop)
                farthest = max(farthest, number if routes else 0)
            found += [route for state, route in routes.items() if state == start or not closed]
        if not found:
            last = min(farthest, len(via) - 1)
            goal = "back to the start" if last == len(via) - 1 else f"to place {last + 2}"
            raise NoRoute(f"No road leads from place {last + 1} {goal}.", via[last])
        least = min(route.cost for route in found)
        best = next(route for route in found if route.cost < least + 0.01)
        return _joined(best.legs, closed, self.roads)

    def _stop(self, number: int, place: complex) -> Cut:
        if cut := self.nearest(place):
            return cut
        raise NoRoute(f"Place {number} is not on a road.", place)

    def _cut_at(self, number: int, place: complex) -> Cut:
        road = self.roads[number]
        places = road.line.places[: -1 if road.closed else None]
        return Cut(number, int(np.abs(places - place).round(6).argmin()))

    def _outside(self, cut: Cut, place: complex) -> float:
        line = self.roads[cut.road].line
        return abs(place - self.place_of(cut)) - float(
            max(line.left[cut.sample], line.right[cut.sample])
        )

    def _ends_on_roads(self) -> Iterator[tuple[Cut, Cut]]:
        open_roads = [(n, road) for n, road in enumerate(self.roads) if not road.closed]
        ends = [Cut(n, at) for n, road in open_roads for at in (0, len(road.line.xy) - 1)]
        places = [self.place_of(end) for end in ends]
        widest = max(max(road.line.left.max(), road.line.right.max()) for road in self.roads)
        points = shapely.points(np.real(places), np.imag(places))
        for index, road in self._tree.query(points, "dwithin", widest + JOINED_WITHIN).T.tolist():
            end, cut = ends[index], self._cut_at(road, places[index])
            is_joined = self._outside(cut, places[index]) <= JOINED_WITHIN
            if road != end.road and is_joined and self._level(cut) == self._level(end):
                yield end, cut

    def _crossings(self) -> Iterator[tuple[Cut, Cut]]:
        pairs = self._tree.query(self._lines, "intersects")
        ones, others = pairs[:, pairs[0] < pairs[1]]
        shared = shapely.intersection(self._lines[ones], self._lines[others])
        if shapely.get_num_geometries(shared).sum() > _MOST_NEIGHBORS:
            raise Tangled(_TANGLED)
        for one, other, points in zip(ones.tolist(), others.tolist(), shared, strict=True):
            if shapely.get_dimensions(points) > 0:  # they run along each other
                continue
            for x, y in shapely.get_coordinates(points).tolist():
                cuts = self._cut_at(one, complex(x, y)), self._cut_at(other, complex(x, y))
                if self._level(cuts[0]) == self._level(cuts[1]):
                    yield cuts

    def _level(self, cut: Cut) -> int:
        return int(self.roads[cut.road].line.level[cut.sample])


class _Search:
    def __init__(self, roads: RoadMap, meeting: dict[Cut, set[Cut]], stops: Sequence[Cut]) -> None:
        self._map, self._meeting, self._moves_left = roads, meeting, _MOST_MOVES
        samples = defaultdict(list)
        for cut in sorted({*meeting, *stops}):
            samples[cut.road].append(cut.sample)
        self._next: dict[_State, tuple[Cut, Leg]] = {}
        for number, own in samples.items():
            road = roads.roads[number]
            steps = len(road.line.xy) - 1
            for first, last in pairwise([*own, own[0] + steps] if road.closed else own):
                start, end = Cut(number, first), Cut(number, last % steps if road.closed else last)
                self._next[start, 1] = end, Leg(number, first, last)
                self._next[end, -1] = start, Leg(number, last, first)

    def onward(self, routes: dict[_State, _Route], goal: Cut) -> dict[_State, _Route]:
        """The best way on from any of some routes, for each way that it may face at the goal."""
        best: dict[_State, _Route] = {}
        for state, route in routes.items():
            for arrival, longer in self._a_star(state, route, goal):
                if arrival not in best or longer.cost < best[arrival].cost:
                    best[arrival] = longer
        return best

    def _a_star(self, start: _State, so_far: _Route, goal: Cut) -> Iterator[tuple[_State, _Route]]:
        used = {(leg.road, *sorted(leg[1:])) for leg in so_far.legs}
        target, limit, arrivals = self._map.place_of(goal), inf, 0
        queue, settled = [(0.0, so_far.cost, start, so_far.legs)], set()
        while queue and arrivals < 2 and queue[0][0] < limit:
            _, cost, state, legs = heappop(queue)
            if legs is not so_far.legs:  # the start may be reached again, to close a loop
                if state in settled:
                    continue
                settled.add(state)
                if state[0] == goal:
                    limit, arrivals = min(limit, cost + _LONGEST_DETOUR), arrivals + 1
                    yield state, _Route(cost, legs)
                    continue
            self._moves_left -= 1 + 2 * len(self._meeting.get(state[0], ()))
            if self._moves_left < 0:
                reason = f"The roads are too tangled to find a way in {_MOST_MOVES:,} steps."
                raise Tangled(reason, target)
            for penalty, end, leg in self._moves(state):
                length = abs(leg.last - leg.first) * self._map.roads[leg.road].line.spacing
                is_used = (leg.road, *sorted(leg[1:])) in used
                total = round(cost + penalty + length * (_REUSE_COST if is_used else 1), 4)
                ahead = round(abs(target - self._map.place_of(end)), 4)
                heappush(queue, (total + ahead, total, (end, leg.way), (*legs, leg)))

    def _moves(self, state: _State) -> Iterator[tuple[float, Cut, Leg]]:
        """Along the same road to its next cut, or along one that meets it here."""
        if state in self._next:
            yield 0.0, *self._next[state]
        heading = self._heading(state)
        for cut in sorted(self._meeting.get(state[0], ())):
            for other in ((cut, 1), (cut, -1)):
                turn = abs(wrap_angle(self._heading(other) - heading))
                if other in self._next and turn < _SHARPEST_TURN:
                    yield _CHANGE_COST + _TURN_COST * turn**2, *self._next[other]

    def _heading(self, state: _State) -> float:
        (road, sample), way = state
        return self._map.roads[road].line.heading.item(sample) + (pi if way < 0 else 0.0)


def _joined(pieces: Sequence[Leg], closed: bool, roads: Sequence[Road]) -> list[Leg]:
    """Pieces that carry on along one road become one leg, through the start of a loop too."""

    def carried_on(leg: Leg, piece: Leg) -> Leg | None:
        gap = leg.last - piece.first
        steps = len(roads[leg.road].line.xy) - 1
        meets = gap % steps == 0 if roads[leg.road].closed else gap == 0
        is_same = (leg.road, leg.way) == (piece.road, piece.way)
        return leg._replace(last=piece.last + gap) if is_same and meets else None

    legs = [pieces[0]]
    for piece in pieces[1:]:
        longer = carried_on(legs[-1], piece)
        legs[-1:] = [longer] if longer else [legs[-1], piece]
    if closed and len(legs) > 1 and (longer := carried_on(legs[-1], legs[0])):
        legs = [longer, *legs[1:-1]]
    return legs
