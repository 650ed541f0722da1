"""Plans a course on streets: a good loop, the through road, or one by the places asked for.

The streets are closed for the race, so one-way signs do not count.
"""

import re
from collections.abc import Collection
from difflib import get_close_matches
from itertools import accumulate, islice, pairwise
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
    is_minor,
    is_one_way,
    is_tunnel,
    surface_of,
    width_of,
)
from sandbox.importers.network import (
    Link,
    Route,
    Way,
    length_of,
    line_of,
    links_along,
    main_name,
    split_at_junctions,
)
from sandbox.importers.source import ImportOptions, Report, check_count
from sandbox.importers.through_road import through_road, winding_length
from sandbox.track.spec import MAX_LENGTH

MAX_STOPS = 50
MAX_LINKS = 100_000

_GOOD_LENGTH, _GOOD_CORNERS = 1600.0, 8
"""A lap of about a minute and a half, with more to it than one block."""
_SEARCH_RADII = 120, 200, 280, 400, 700, 1500
_FEW_JUNCTIONS = 5000
"""A larger town has loops enough, and listing its blocks is slow."""
_TOWN_RADIUS, _SHORTEST_PASS = 1500.0, 2500.0
_SHORTEST_BLOCK = 400.0
"""A shorter loop beside a long road is a roundabout, a junction or a yard."""
_REUSED = 50.0
"""How many times its length a street costs that the course has been on already."""
_COMPASS = re.compile(r"\b(north|south|east|west|(north|south)(east|west)|[ns][ew]?|[ew])\b")
"""East and West 8th Street are one street."""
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
    def __init__(self, ways: list[Way], frame: shapely.Polygon | None = None) -> None:
        """`frame` is the area that was exported. Ways that begin in it run on far past it."""
        self.links = split_at_junctions(ways)
        check_count(len(self.links), MAX_LINKS, "stretches of street")
        self._frame = frame
        self._graph: nx.Graph[complex] = nx.Graph()
        self._costs: dict[int, float] = {}

    def course(self, buildings: list[shapely.Polygon], options: ImportOptions) -> Course:
        self._build_graph(buildings)
        check_count(len(options.via) + len(options.via_points), MAX_STOPS, "places to pass")
        stops = [*map(self._named, options.via), *map(self._clicked, options.via_points)]
        whole = self._by_stops(stops, options.closed) if stops else self._suggested(options.closed)
        reached = accumulate(link.length for link in whole)
        route = whole[: sum(at < 0.99 * MAX_LENGTH for at in reached) or 1]
        names = dict.fromkeys(link.way.name for link in route if link.way.name)
        report = Report(f"a course along {', '.join(names) or 'streets with no names'}")
        closed = route[0].start == route[-1].end
        if not closed and options.closed is None:
            report.took += ", from end to end"
        if len(route) < len(whole):
            report.left_out.append(f"the road past the limit of {MAX_LENGTH / 1000:.0f} km")
        driven = {link.number for link in route}
        for stop in stops:
            if not any(link.number in driven for link in stop.links):
                report.warnings.append(f"the course could not take in {stop.label}")
        if len(driven) < len(route):
            report.warnings.append("the course uses a street twice")
        return Course(STREETS_LAYOUT, route, closed, report)

    def _suggested(self, closed: bool | None) -> Route:
        loop = [] if closed is False else self._good_loop()
        if loop and closed:
            return loop
        road = through_road(self.links)
        return loop if loop and self._is_meant(loop, road) else road

    def _is_meant(self, loop: Route, road: Route) -> bool:
        """Whether the map is of the place that has this loop, rather than of the road."""
        if _is_divided_road(loop):
            return False
        length = length_of(loop)
        on_loop, on_road = ({link.number for link in route} for route in (loop, road))
        beyond = [link for link in road if link.number not in on_loop and self._is_framed(link)]
        on_streets = length_of(e for e in loop if not (is_minor(e.way) or is_tunnel(e.way)))
        is_yard = length < _SHORTEST_BLOCK or on_streets < 0.6 * length
        if is_yard and length_of(beyond) > 1.5 * length:
            return False
        if on_streets > 0.8 * length:
            rival, least = beyond, 1.5 * length
        else:  # a tunnel or a farm track may close a loop of the pass itself
            rival, least = [link for link in road if not is_minor(link.way)], _SHORTEST_PASS
        # A town with a road out of it, or a pass with a village on it?
        streets = [
            link
            for link in self.links
            if link.number not in on_road and not (is_minor(link.way) or is_tunnel(link.way))
        ]
        town = length_of(link for link in streets if abs(link.start - loop[0].start) < _TOWN_RADIUS)
        bends = winding_length(rival) if rival else 0.0
        share = 0.3 if bends > 2 * _SHORTEST_PASS else 0.7
        return bends < max(share * town, 0.1 * length_of(streets), least)

    def _is_framed(self, link: Link) -> bool:
        return self._frame is None or self._frame.intersects(line_of([link]))

    def _by_stops(self, stops: list[_Stop], closed: bool | None) -> Route:
        """A loop, unless that would miss most of what was asked for or come back the same way."""
        if closed is not None:
            return self._through(stops, closed)
        loop, road = self._through(stops, closed=True), self._through(stops, closed=False)
        asked = {link.number for stop in stops for link in stop.links}

        def taken_in(route: Route) -> float:
            return length_of({each.number: each for each in route if each.number in asked}.values())

        once = length_of({link.number: link for link in loop}.values())
        is_loop = loop[0].start == loop[-1].end and once > 0.8 * length_of(loop)
        is_good = is_loop and not _is_divided_road(loop) and taken_in(loop) > taken_in(road) / 3
        return loop if is_good else road

    def _build_graph(self, buildings: list[shapely.Polygon]) -> None:
        """Cost each link by its length, and more where it is narrow, rough or built over."""
        lines = [line_of([link]) for link in self.links]
        reach = [width_of(link.way) / 2 for link in self.links]
        hemmed_in = set(shapely.STRtree(buildings).query(lines, "dwithin", reach)[0].tolist())
        for link in self.links:
            way = link.way
            penalty = (
                max(9 - width_of(way), 0) / 2
                + 2 * way.tags["highway"].startswith("motorway")
                + 1 * (surface_of(way) != "asphalt")
                + 10 * is_tunnel(way)
                + 3 * (link.number in hemmed_in)
            )
            self._costs[link.number] = link.length * (1 + penalty)
        for link in sorted(self.links, key=lambda link: -self._costs[link.number]):
            if link.start != link.end:
                self._graph.add_edge(link.start, link.end, link=link)  # the cheaper of two stays
        if not self._graph:
            raise SandboxError("found no street that leads anywhere in it")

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
        if len(self._graph) < _FEW_JUNCTIONS:
            candidates += [[*cycle, cycle[0]] for cycle in nx.cycle_basis(self._graph)[:200]]
        simple = [path for path in candidates if len(set(path)) == len(path) - 1 > 2]
        routes = [links_along(self._graph, path) for path in simple]
        routes = [route for route in routes if length_of(route) > 100]
        routes.sort(key=lambda route: abs(np.log(length_of(route) / _GOOD_LENGTH)))
        around_land = list(islice((route for route in routes if not _is_divided_road(route)), 40))
        return min(around_land or routes[:40], key=self._penalty, default=[])

    def _penalty(self, route: Route) -> float:
        """Zero for a loop of a good length on wide streets, with some corners and no hairpins."""
        length = length_of(route)
        turns = np.array([a.turn_into(b) for a, b in pairwise([*route, route[0]])])
        line = line_of(route)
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

    def _named(self, typed: str) -> _Stop:
        names = sorted({link.way.name for link in self.links} - {""})
        if not (found := names_matching(typed, names)):
            close = get_close_matches(typed.title(), names, n=5, cutoff=0.5) or names[:10]
            hint = f"try {', '.join(close)}" if close else "this map names none"
            raise SandboxError(f"no street is named {typed[:80]!r}; {hint}")
        links = [link for link in self.links if link.way.name in found and link.start != link.end]
        links = [link for link in links if not is_tunnel(link.way)] or links
        meant = sorted({link.way.name for link in links})
        if len({_COMPASS.sub("", name.casefold()).strip() for name in meant}) > 1:
            choices = ", ".join(meant[:12])
            raise SandboxError(f"{typed[:80]!r} fits more than one street; choose from: {choices}")
        return _Stop(typed, links)

    def _clicked(self, place: complex) -> _Stop:
        links = [edge["link"] for edge in self._graph.edges.values()]
        lines = [line_of([link]) for link in links]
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
            """By road, since a pass winds back and forth."""
            reached = nx.single_source_dijkstra_path_length(self._graph, place, weight=_length)
            return complex(max(own.tolist(), key=reached.__getitem__))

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
                return links_along(self._graph, loop)
        if len(path := _without_dead_ends(path)) < 2:
            raise SandboxError("those places are too close together to make a course of")
        return links_along(self._graph, path)


def _length(_start: complex, _end: complex, edge: dict[str, Any]) -> float:
    return float(edge["link"].length)


def _is_divided_road(loop: Route) -> bool:
    """Whether it goes up one side of a road and down the other, round an island or a lay-by."""
    line = line_of(loop)
    if len(line.coords) < 4:
        return True
    area = shapely.make_valid(shapely.Polygon(line.coords)).area
    roundness, breadth = 4 * pi * area / line.length**2, 2 * area / line.length
    one_way = [link for link in loop if is_one_way(link.way)]
    is_one_road = length_of(one_way) > 0.8 * line.length and (
        main_name(one_way)[1] > 0.7 * line.length or not main_name(one_way)[0]
    )
    return bool(roundness < 0.3 and breadth < (100 if is_one_road else 25))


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
