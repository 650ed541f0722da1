"""Plans a course through a town: a good loop, or one along the streets and places asked for.

The streets are closed for the race, so one-way signs do not count.
"""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from itertools import groupby, islice, pairwise
from math import pi, radians
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
import shapely

from sandbox.core.errors import SandboxError
from sandbox.importers.courses import (
    STREET_WIDTHS,
    STREETS_LAYOUT,
    Course,
    level_of,
    surface_of,
    width_of,
)
from sandbox.importers.network import Link, Route, Way, length_of, places_of, split_at_junctions
from sandbox.importers.source import ImportOptions, Report, check_count
from sandbox.track.arrays import as_xy
from sandbox.track.spec import MAX_SIDE_ROADS

MAX_STOPS = 50

_GOOD_LENGTH, _GOOD_CORNERS = 1600.0, 8
"""A lap of about a minute and a half, with more to it than one block."""
_SEARCH_RADII = 120, 200, 280, 400, 700, 1500
_REUSED = 50.0
"""How many times its length a street costs that the course has been on already."""
_ABBREVIATIONS = {"rd": "road", "blvd": "boulevard", "ln": "lane", "hwy": "highway", "ct": "court"}


def is_street(way: Way) -> bool:
    kind = way.tags.get("highway", "").removesuffix("_link")
    return kind in STREET_WIDTHS and way.tags.get("area") != "yes"


def names_matching(typed: str, names: Collection[str]) -> set[str]:
    """'8th st' matches East 8th Street and West 8th Street, but not 18th Street."""

    def words(name: str) -> list[str]:
        return [_ABBREVIATIONS.get(word, word) for word in re.findall(r"\w+", name.casefold())]

    wanted = words(typed)
    exact = {name for name in names if words(name) == wanted}
    whole = {name for name in names if set(wanted) <= set(words(name))}
    begun = {
        name for name in names if all(any(w.startswith(t) for w in words(name)) for t in wanted)
    }
    return (exact or whole or begun) if wanted else set()


class _Stop(NamedTuple):
    """Something for the course to run along: a named street, or the stretch nearest a click."""

    label: str
    links: list[Link]

    @property
    def junctions(self) -> list[complex]:
        return list(dict.fromkeys(end for link in self.links for end in (link.start, link.end)))


class Town:
    def __init__(self, ways: list[Way]) -> None:
        check_count(len(ways), MAX_SIDE_ROADS, "streets")
        self.links = split_at_junctions(ways)
        check_count(len(self.links), 10 * MAX_SIDE_ROADS, "stretches of street")
        self._graph: nx.Graph[complex] = nx.Graph()
        self._costs: dict[int, float] = {}

    def course(self, buildings: list[shapely.Polygon], options: ImportOptions) -> Course:
        self._build_graph(buildings)
        check_count(len(options.via) + len(options.via_points), MAX_STOPS, "places to pass")
        stops = [*map(self._named, options.via), *map(self._clicked, options.via_points)]
        if stops:
            route = self._through(stops, closed=options.closed is not False)
        else:
            route = [] if options.closed is False else self._good_loop()
            route = route or self._longest_road()
        names = dict.fromkeys(link.way.name for link in route if link.way.name)
        report = Report(f"a course along {', '.join(names) or 'streets with no names'}")
        closed = route[0].start == route[-1].end
        if not closed and options.closed is None:
            report.warnings.append("the streets make no loop there, so the course is open")
        driven = {link.number for link in route}
        for stop in stops:
            if not any(link.number in driven for link in stop.links):
                report.warnings.append(f"the course could not take in {stop.label}")
        if len(driven) < len(route):
            report.warnings.append("the course uses a street twice")
        return Course(STREETS_LAYOUT, route, closed, report)

    def streets_beside(self, route: Route) -> Iterator[Route]:
        """What is left of each way."""
        driven = {link.number for link in route}
        for way, group in groupby(self.links, lambda link: link.number not in driven and link.way):
            links = list(group)
            if way and length_of(links) > 1:
                yield links

    def _build_graph(self, buildings: list[shapely.Polygon]) -> None:
        """Cost each link by its length, and more where it is narrow, rough or built over."""
        lines = [shapely.LineString(as_xy(link.places)) for link in self.links]
        reach = [width_of(link.way) / 2 for link in self.links]
        hemmed_in = set(shapely.STRtree(buildings).query(lines, "dwithin", reach)[0].tolist())
        for link in self.links:
            way = link.way
            penalty = (
                max(9 - width_of(way), 0) / 2
                + 2 * way.tags["highway"].startswith("motorway")
                + 1 * (surface_of(way) != "asphalt")
                + 3 * (level_of(way) < 0)
                + 3 * (link.number in hemmed_in)
            )
            self._costs[link.number] = link.length * (1 + penalty)
        for link in sorted(self.links, key=lambda link: -self._costs[link.number]):
            if link.start != link.end:
                self._graph.add_edge(link.start, link.end, link=link)  # the cheaper of two stays
        if not self._graph:
            raise SandboxError("found no street that leads anywhere in it")

    def _links_along(self, junctions: list[complex]) -> list[Link]:
        links = (self._graph.edges[step]["link"] for step in pairwise(junctions))
        return [
            each if each.start == at else each.reverse
            for each, at in zip(links, junctions, strict=False)
        ]

    def _leg(
        self,
        start: complex,
        end: complex,
        visited: Collection[complex],
        favored: Collection[int] = (),
    ) -> list[complex]:
        """The junctions after `start` on the cheapest way to `end`."""
        passed = set(visited) - {start, end}
        straight_back = start in visited and end in visited and not favored
        ends = (start, end) if straight_back else ()

        def cost(a: complex, b: complex, edge: dict[str, Any]) -> float:
            link = edge["link"]
            base: float = link.length / 10 if link.number in favored else self._costs[link.number]
            again = (a in passed) + (b in passed) + (a in ends and b in ends)
            return base + _REUSED * (base + 50) * again

        return list(nx.bidirectional_dijkstra(self._graph, start, end, cost)[1][1:])

    def _good_loop(self) -> Route:
        """The best of the loops through points on circles, and of the single blocks."""
        parts = sorted(nx.biconnected_components(self._graph), key=len, reverse=True)[:3]
        candidates = []
        for part in filter(lambda part: len(part) > 2, parts):
            junctions = np.sort(np.array(list(part)))
            middle = complex(np.median(junctions.real), np.median(junctions.imag))
            for radius in _SEARCH_RADII:
                for turn in range(6):
                    center = middle + radius / 2 * np.exp(1j * turn * pi / 3) * (turn % 2)
                    circle = center + radius * np.exp(1j * (np.arange(5) * 2 * pi / 5 + turn))
                    nearest = np.abs(junctions[:, None] - circle).argmin(axis=0)
                    stops = list(dict.fromkeys(junctions[nearest].tolist()))
                    path = stops[:1]
                    for stop in [*stops[1:], stops[0]]:
                        path += self._leg(path[-1], stop, set(path))
                    candidates.append(_without_dead_ends(path))
        candidates += [[*cycle, cycle[0]] for cycle in islice(nx.cycle_basis(self._graph), 200)]
        simple = [path for path in candidates if len(set(path)) == len(path) - 1 > 2]
        routes = [route for route in map(self._links_along, simple) if length_of(route) > 100]
        routes.sort(key=lambda route: abs(np.log(length_of(route) / _GOOD_LENGTH)))
        return min(routes[:40], key=self._penalty, default=[])

    def _penalty(self, route: Route) -> float:
        """Zero for a loop of a good length on wide streets, with some corners and no hairpins."""
        length = length_of(route)
        turns = np.array([a.turn_into(b) for a, b in pairwise([*route, route[0]])])
        line = shapely.LineString(as_xy(places_of(route)))
        # Where two stretches run side by side, their strips overlap and cover less.
        crowding = 1 - line.buffer(10, quad_segs=2).area / (20 * length)
        return float(
            abs(np.log(length / _GOOD_LENGTH))
            + 2 * (sum(self._costs[link.number] for link in route) / length - 1)
            + 0.08 * abs((turns > radians(45)).sum() - _GOOD_CORNERS)
            + 0.7 * (turns > radians(115)).sum()
            + 20 * max(crowding, 0)
            + 2 * (not line.is_simple)
        )

    def _longest_road(self) -> Route:
        """Between the two junctions that are farthest apart, as on a mountain pass."""

        def length(_a: complex, _b: complex, edge: dict[str, Any]) -> float:
            return float(edge["link"].length)

        roads = []
        for part in nx.connected_components(self._graph):
            ends = [min(part, key=abs)]
            for _ in range(2):
                distances = nx.single_source_dijkstra_path_length(
                    self._graph, ends[-1], weight=length
                )
                ends.append(list(distances)[-1])  # they come nearest first
            roads.append(self._links_along(nx.dijkstra_path(self._graph, ends[1], ends[2], length)))
        return max(roads, key=length_of)

    def _named(self, typed: str) -> _Stop:
        names = sorted({link.way.name for link in self.links} - {""})
        if not (found := names_matching(typed, names)):
            close = get_close_matches(typed.title(), names, n=5, cutoff=0.5) or names[:10]
            hint = f"try {', '.join(close)}" if close else "this map names none"
            raise SandboxError(f"no street is named {typed[:80]!r}; {hint}")
        links = [link for link in self.links if link.way.name in found and link.start != link.end]
        return _Stop(typed, links)

    def _clicked(self, place: complex) -> _Stop:
        links = [edge["link"] for edge in self._graph.edges.values()]
        lines = [shapely.LineString(as_xy(link.places)) for link in links]
        nearest = int(shapely.distance(lines, shapely.Point(place.real, place.imag)).argmin())
        return _Stop(f"the place at x = {place.real:.0f}, y = {place.imag:.0f}", [links[nearest]])

    def _through(self, stops: list[_Stop], closed: bool) -> Route:
        """Along each stop in turn, joining it nearest the last and leaving nearest the next."""
        connected = max(
            nx.connected_components(self._graph),
            key=lambda part: (
                sum(not part.isdisjoint(stop.junctions) for stop in stops),
                len(part),
            ),
        )
        on_loops = set(nx.k_core(self._graph, 2)) & connected
        options = []
        for stop in stops:
            if not (reachable := [at for at in stop.junctions if at in connected]):
                raise SandboxError(f"no street leads from the other places to {stop.label}")
            looped = [at for at in reachable if at in on_loops]
            options.append(np.array(looped if closed and len(looped) > 1 else reachable))

        def nearest(own: np.ndarray, other: np.ndarray) -> complex:
            return complex(own[np.abs(own[:, None] - other).min(axis=1).argmin()])

        def farthest(own: np.ndarray, place: complex) -> complex:
            return complex(own[np.abs(own - place).argmax()])

        path: list[complex] = []
        for index, (stop, own) in enumerate(zip(stops, options, strict=True)):
            leave = nearest(own, options[(index + 1) % len(stops)])
            join = nearest(own, np.array(path[-1:]) if path else options[-1])
            if join == leave or (not closed and index in (0, len(stops) - 1)):
                join, leave = (join, farthest(own, join)) if path else (farthest(own, leave), leave)
            if len(stops) == 1:
                leave = farthest(own, join)
            path += self._leg(path[-1], join, set(path)) if path else [join]
            path += self._leg(join, leave, set(path), {link.number for link in stop.links})
        if closed:
            loop = _without_dead_ends(path + self._leg(path[-1], path[0], set(path)))
            if len(loop) > 3:
                return self._links_along(loop)
        if len(path := _without_dead_ends(path)) < 2:
            raise SandboxError("those places are too close together to make a course of")
        return self._links_along(path)


def _without_dead_ends(path: list[complex]) -> list[complex]:
    """Without the parts that go up a street and come straight back."""
    kept: list[complex] = []
    for junction in path:
        if kept[-2:-1] == [junction]:
            kept.pop()
        else:
            kept.append(junction)
    while len(kept) > 3 and kept[0] == kept[-1] and kept[1] == kept[-2]:
        kept = kept[1:-1]
    return kept
