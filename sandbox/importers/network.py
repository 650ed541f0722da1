"""Roads as a directed graph of links between junctions, and the routes that a car can take."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, pairwise
from math import radians

import networkx as nx
import numpy as np
import shapely

from sandbox.core.text import plain_line
from sandbox.track.arrays import Vectors, as_xy, distances_along

_SHARPEST_TURN = radians(100)
"""At a junction of race tracks. Anything sharper is the wrong way into a slip road."""
_MOST_LOOPS, _MOST_STARTS, _MOST_STEPS, _MOST_EXITS = 2000, 50, 1000, 8
"""Bounds on the searches, which a maze of roads would keep busy for ever."""


@dataclass(frozen=True, eq=False)
class Way:
    """A line of a map, with its tags."""

    places: Vectors
    tags: dict[str, str] = field(default_factory=dict)

    @cached_property
    def name(self) -> str:
        return plain_line(self.tags.get("name", ""))[:80]


@dataclass(frozen=True, eq=False)
class Link:
    """A part of a way between two junctions, in one direction."""

    places: Vectors
    way: Way
    number: int
    """The same in both directions."""
    backward: bool = False

    @cached_property
    def start(self) -> complex:
        return complex(self.places[0])

    @cached_property
    def end(self) -> complex:
        return complex(self.places[-1])

    @cached_property
    def length(self) -> float:
        return float(distances_along(self.places)[-1])

    @cached_property
    def reverse(self) -> "Link":
        return replace(self, places=self.places[::-1], backward=not self.backward)

    @cached_property
    def _end_directions(self) -> list[complex]:
        """Taken over a few meters, since the last step of a line is often tiny."""
        reach = min(8, self.length)
        at = [0, reach, self.length - reach, self.length]
        return list(np.diff(np.interp(at, distances_along(self.places), self.places))[::2])

    def turn_into(self, other: "Link") -> float:
        return abs(float(np.angle(other._end_directions[0] * np.conj(self._end_directions[1]))))


Route = Sequence[Link]


def split_at_junctions(ways: Sequence[Way]) -> list[Link]:
    """Ways meet only where they share a place, so a bridge does not join the road below."""
    uses = Counter(place for way in ways for place in way.places.tolist())
    stretches = []
    for way in ways:
        places = way.places.tolist()
        cuts = {0, len(places) - 1} | {at for at, place in enumerate(places) if uses[place] > 1}
        stretches += [
            (way, start, stop, frozenset((places[start], places[stop])))
            for start, stop in pairwise(sorted(cuts))
        ]
    between = Counter(ends for *_, ends in stretches)
    links: list[Link] = []
    for way, start, stop, ends in stretches:
        # A plain graph has room for one link between two junctions, and none back to the same.
        parts = 3 if between[ends] > 1 or len(ends) == 1 else 1
        for first, last in pairwise(
            sorted({start + (stop - start) * k // parts for k in range(parts + 1)})
        ):
            links.append(Link(way.places[first : last + 1], way, len(links)))
    return links


def places_of(route: Route) -> Vectors:
    places = np.concatenate([link.places for link in route])
    return np.asarray(places[np.append(True, np.diff(places) != 0)])


def line_of(route: Route) -> shapely.LineString:
    return shapely.LineString(as_xy(places_of(route)))


def links_along(graph: "nx.Graph[complex]", junctions: list[complex]) -> list[Link]:
    """In a graph whose edges each hold a `link`."""
    links = (graph.edges[step]["link"] for step in pairwise(junctions))
    return [
        each if each.start == at else each.reverse
        for each, at in zip(links, junctions, strict=False)
    ]


def length_of(route: Iterable[Link]) -> float:
    return sum(link.length for link in route)


def main_name(links: Iterable[Link]) -> tuple[str, int]:
    """The name that covers the most meters of these links, and those meters."""
    meters: Counter[str] = Counter()
    for link in links:
        meters[link.way.name] += round(link.length) * bool(link.way.name)
    return next(iter((+meters).most_common(1)), ("", 0))


def turning_at_crossings(lap: Route) -> float:
    """Where a lap meets itself, a car goes straight across. This is how far it turns instead."""
    visits = Counter(link.end for link in lap)
    return sum(a.turn_into(b) for a, b in pairwise([*lap, *lap[:1]]) if visits[a.end] > 1)


def loops(links: Sequence[Link]) -> Iterator[Route]:
    """The laps that use no link twice. A maze has too many, so each part gives only so many."""
    graph = _turns(links)
    for part in sorted(nx.strongly_connected_components(graph), key=min):
        # A fresh graph in a fixed order, so that the same map always gives the same laps.
        turns = nx.DiGraph([(a, b) for a in sorted(part) for b in graph[a] if b in part])
        for cycle in islice(nx.simple_cycles(turns), _MOST_LOOPS):
            if len({links[index].number for index in cycle}) == len(cycle):
                yield [links[index] for index in cycle]


def longest_route(links: Sequence[Link]) -> Route:
    """The longest drive that uses no link twice, as far as a bounded search finds."""
    graph = _turns(links)
    starts = sorted(graph, key=lambda index: (graph.in_degree(index) > 0, -links[index].length))
    best: tuple[float, tuple[int, ...]] = (0.0, ())
    for start in starts[:_MOST_STARTS]:
        stack: list[tuple[float, tuple[int, ...]]] = [(links[start].length, (start,))]
        for _ in range(_MOST_STEPS):
            if not stack:
                break
            length, path = stack.pop()
            best = max(best, (length, path), key=lambda found: round(found[0], 3))
            used = {links[index].number for index in path}
            onward = (index for index in graph[path[-1]] if links[index].number not in used)
            stack += [(length + links[index].length, (*path, index)) for index in onward]
    return [links[index] for index in best[1]]


def _turns(links: Sequence[Link]) -> "nx.DiGraph[int]":
    """Which link may follow which, by their indices."""
    leaving, meeting = defaultdict(list), defaultdict(set)
    for index, link in enumerate(links):
        leaving[link.start].append(index)
        meeting[link.start].add(link.number)
        meeting[link.end].add(link.number)
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(range(len(links)))
    for index, link in enumerate(links):
        for after in leaving[link.end][:_MOST_EXITS]:
            gentle = len(meeting[link.end]) <= 2 or link.turn_into(links[after]) < _SHARPEST_TURN
            if gentle and links[after] is not link.reverse and links[after].reverse is not link:
                graph.add_edge(index, after)
    return graph
