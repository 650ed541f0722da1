"""Finds a circuit's layouts and pit lanes among the `raceway` ways of a map.

Every lap that follows the ways' directions is a candidate. A lap that a relation lists ranks
first. The others rank by their length, less what the tags mark as not the main course.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import networkx as nx
import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.core.text import counted, plain_line
from sandbox.importers.courses import STREETS_LAYOUT, Course, Relation, surface_of
from sandbox.importers.network import (
    Link,
    Route,
    Way,
    length_of,
    longest_route,
    loops,
    main_name,
    places_of,
    split_at_junctions,
    turning_at_crossings,
)
from sandbox.importers.source import ImportOptions, Report, check_count
from sandbox.importers.streets import names_matching
from sandbox.track.arrays import Vectors
from sandbox.track.trace import Trace

MAX_RACEWAYS = 1000

# Not every "pit": Pit Straight and Pit Bend are parts of a lap.
_PIT = re.compile(
    r"pit[ _-]?(lane|road|entr|exit|in\b|out\b|stra[ae]t\b)|^(the )?(pits?|box(es)?)$|boxengasse"
    r"|boxen(ein|aus)fahrt|(corsia|ingresso|uscita) (dei )?box|(voie|entrée|sortie) des stands"
    r"|(calle|entrada|salida|sa[ií]da) d\w+ boxes|ピット|维修|пит-?лейн|depå"
)
_VARIANT = re.compile(
    r"\bmoto(gp|rcycles?|rbikes?|rrad\w*)?\b|\bbikes?\b|二輪|long[ -]?lap|joker|penalty|escape"
    r"|run-?off|short ?cut|bypass|\b(short|club|junior|national) (course|circuit|track|layout)"
    r"|\b(link|access|service|connect\w*)\b|kurzanbindung|raccordo|\b(old|former|ex)\b"
)
_NOT_FOR_CARS = re.compile(r"kart|motocross|\bmx\b|rc_car|bmx|cycling|speedway_bike")
_WORTH = {"main": 1.0, "unpaved": 0.4, "kart": 0.2, "variant": -0.2, "disused": -1.0, "pit": -3.0}
"""What a meter of each kind of raceway adds to a lap's rank."""
_DETOUR = 100.0
"""Mappers draw the main course as whole ways, so leaving a way halfway costs this many meters.
So does each radian of turning where the lap crosses itself."""
_SHORTEST_LAYOUT, _MOST_LAYOUTS = 200.0, 12
_WIDEST_GAP = 25.0


def find_layouts(ways: list[Way], relations: list[Relation], start_lines: Vectors) -> list[Course]:
    """The likeliest first."""
    circuits = [relation for relation in relations if is_circuit(relation.tags)]
    roles = {way: role for relation in circuits for way, role in relation.members}
    raceways = [
        way
        for way in ways
        if (way.tags.get("highway") == "raceway" or way in roles) and way.tags.get("area") != "yes"
    ]
    check_count(len(raceways), MAX_RACEWAYS, "raceways")
    drawn = split_at_junctions(raceways)
    check_count(len(drawn), 3 * MAX_RACEWAYS, "stretches of raceway")
    kinds = {way: _kind(way, roles.get(way, "")) for way in raceways}
    links = [each for link in drawn for each in _directions(link, roles.get(link.way))]
    links += _links_over_gaps(links, kinds)
    ranking = _Ranking(drawn, kinds)
    racing = [link for link in links if kinds[link.way] != "pit"] or links
    main = [link for link in racing if kinds[link.way] == "main"]

    listed = []
    for relation in circuits:
        members = {way for way, _ in relation.members}
        own = [link for link in racing if link.way in members or not link.way.tags]
        lap = max(loops(own), key=ranking.score, default=[])
        if length_of(lap) > 0.5 * length_of({link.number: link for link in own}.values()):
            listed.append((relation.tags.get("name", ""), lap))
    listed.sort(key=lambda named: -ranking.score(named[1]))
    laps = sorted([*loops(main), *loops(racing)], key=ranking.score, reverse=True)
    # A relation for a kart track or a short layout does not outrank the circuit around it.
    if listed and laps and ranking.score(listed[0][1]) < 0.6 * ranking.score(laps[0]):
        listed.insert(0, ("", laps[0]))
    routes = listed + [("", lap) for lap in laps]

    # A hill climb has no lap, and a circuit that the export cut through has only a small one.
    road = longest_route(main or racing)
    if road and road[0].start != road[-1].end:
        on_laps = {link.number for _, lap in routes[:1] for link in lap}
        apart = length_of(link for link in road if link.number not in on_laps)
        best = max((ranking.score(lap) for _, lap in routes), default=-np.inf)
        if apart > 2 * best:
            routes.insert(0, ("", road))
    courses = list(_distinct_courses(routes, kinds))
    for course in courses:
        _complete(course, links, kinds, start_lines)
    return courses


def layout_through(
    layouts: list[Course], options: ImportOptions, has_streets: bool
) -> Course | None:
    """The likeliest layout through every name and place asked for."""
    for course in layouts:
        names = {link.way.name for link in course.route}
        line = Trace(places_of(course.route)).evenly(5).places
        if all(names_matching(name, names) for name in options.via) and all(
            np.abs(line - place).min() < 20 for place in options.via_points
        ):
            return course
    if has_streets:
        return None
    names_listed = ", ".join(course.name for course in layouts)
    raise SandboxError(f"no layout passes all those places; the layouts are: {names_listed}")


def is_circuit(tags: dict[str, str]) -> bool:
    """Whether a relation lists the ways of a lap."""
    if tags.get("type") == "multipolygon":
        return False
    return tags.get("type") == "circuit" or "raceway" in (tags.get("route"), tags.get("highway"))


def _kind(way: Way, role: str) -> str:
    tags = way.tags
    names = [
        value.lower() for key, value in tags.items() if key.split(":")[0] in ("name", "alt_name")
    ]
    labels = [role, tags.get("raceway", ""), tags.get("service", ""), *names]
    sport = tags.get("sport", "")
    if any(map(_PIT.search, [*labels, tags.get("description", "")[:20]])):
        return "pit"
    if tags.get("historic") == "ruins" or "yes" in (tags.get("disused"), tags.get("abandoned")):
        return "disused"
    if any(map(_NOT_FOR_CARS.search, names if "motor" in sport.split(";") else [sport, *names])):
        return "kart"
    if any(map(_VARIANT.search, [*labels, sport, tags.get("note", "")[:60]])):
        return "variant"
    return "main" if surface_of(way) == "asphalt" else "unpaved"


def _directions(link: Link, role: str | None) -> list[Link]:
    """A street's one-way sign does not hold on race day, but its role in the relation does."""
    tags = link.way.tags
    oneway = tags.get("oneway", "") if tags.get("highway") == "raceway" else ""
    oneway = oneway or {"forward": "yes", "backward": "-1"}.get(role or "", "")
    if oneway in ("-1", "reverse"):
        return [link.reverse]
    return [link] if oneway in ("yes", "true", "1") else [link, link.reverse]


def _is_drawn_backward(way: Way) -> bool:
    return way.tags.get("oneway") in ("-1", "reverse")


def _links_over_gaps(links: list[Link], kinds: dict[Way, str]) -> list[Link]:
    """New links between loose ends that face each other, where a mapper missed the node."""
    meeting = Counter(
        end for link in {e.number: e for e in links}.values() for end in (link.start, link.end)
    )
    starts = [link for link in links if meeting[link.start] == 1]
    gaps: list[Link] = []
    for link in links:
        if meeting[link.end] == 1 and (others := [s for s in starts if s.start != link.end]):
            after = min(others, key=lambda other: abs(other.start - link.end))
            if abs(after.start - link.end) < _WIDEST_GAP and link.turn_into(after) < 1:
                way = Way(np.array([link.end, after.start]))
                kinds[way] = kinds[link.way]
                gaps.append(Link(way.places, way, -1 - len(gaps)))
    return gaps


class _Ranking:
    def __init__(self, drawn: list[Link], kinds: dict[Way, str]) -> None:
        self._kinds = kinds
        self._links_in = Counter(link.way for link in drawn)

    def score(self, lap: Route) -> float:
        worth = sum(link.length * _WORTH[self._kinds[link.way]] for link in lap)
        used = Counter(link.way for link in lap)
        partly = sum(count < self._links_in[way] for way, count in used.items())
        # With no one-way tags, the direction in which most of it was drawn wins.
        against = length_of(link for link in lap if link.backward != _is_drawn_backward(link.way))
        detours = partly + turning_at_crossings(lap)
        return round(worth - _DETOUR * detours - 0.001 * against, 3)


def _distinct_courses(
    routes: Sequence[tuple[str, Route]], kinds: dict[Way, str]
) -> Iterator[Course]:
    """The best route, then each one that a relation names or that adds a stretch of its own."""
    seen: set[int] = set()
    names: set[str] = set()
    for listed_name, route in routes:
        new = [link for link in route if link.number not in seen]
        too_small = length_of(route) < _SHORTEST_LAYOUT or not (new or listed_name)
        if names and (too_small or listed_name in names):
            continue
        label, named_length = main_name(new)
        if not names and named_length < 0.5 * length_of(route):
            label = "Main course"
        elif label and len(new) < len(route):
            label = f"Via {label}"
        name = plain_line(listed_name or label)[:80]
        if not name and length_of(route) < length_of(routes[0][1]) / 4:
            continue  # a skid pad or the like
        if not name or name in names or name == STREETS_LAYOUT:
            name = f"Layout {len(names) + 1}"
        closed = route[0].start == route[-1].end
        yield Course(name, route, closed, Report(f'the raceway layout "{name}"'))
        names.add(name)
        seen.update(link.number for link in route)
        if len(names) == _MOST_LAYOUTS:
            return


def _complete(
    course: Course, links: list[Link], kinds: dict[Way, str], start_lines: Vectors
) -> None:
    """Add the pit lanes, the start line, and what the report has to say."""
    report, line = course.report, Trace(places_of(course.route)).evenly(5).places
    course.pit_lanes = list(_pit_lanes(course.route, links, kinds))
    marked = [complex(place) for place in start_lines if np.abs(line - place).min() < 20]
    if marked:
        course.start = marked[0]
    elif course.pit_lanes:
        lane = Trace(places_of(course.pit_lanes[0]))
        course.start = complex(lane.at(np.array([lane.length / 2])).places[0])
    used = {link.way for route in (course.route, *course.pit_lanes) for link in route}
    unused = Counter(kind for way, kind in kinds.items() if way.tags and way not in used)
    if unused:
        parts = (f"{count} {'other' if kind == 'main' else kind}" for kind, count in unused.items())
        report.left_out.append(f"{counted(unused.total(), 'raceway')} ({', '.join(parts)})")
    if gaps := [link for link in course.route if link.number < 0]:
        report.changed.append(f"bridged {counted(len(gaps), 'gap')} between ways")
    if not course.closed:
        report.warnings.append("these raceways make no lap; if they should, export a larger area")
    ways_along = Counter(link.number for link in links)
    if all(ways_along[link.number] > 1 or link.number < 0 for link in course.route):
        report.warnings.append("the map gives no direction, so it runs the way that it was drawn")


def _pit_lanes(lap: Route, links: list[Link], kinds: dict[Way, str]) -> Iterator[Route]:
    """Each way off the lap, along a pit lane and back on. The main one comes first."""
    on_lap = {link.start for link in lap} | {lap[-1].end}
    taken = {link.number for link in lap}
    graph: nx.DiGraph[complex] = nx.DiGraph()
    for link in links:
        if link.number not in taken:
            cost = link.length * (0.1 if kinds[link.way] == "pit" else 1)
            graph.add_edge(link.start, link.end, link=link, weight=cost)
    joins = [place for place in sorted(on_lap, key=abs) if place in graph]
    if not joins:
        return
    inward = nx.multi_source_dijkstra_path(graph, joins, cutoff=400)
    outward = nx.multi_source_dijkstra_path(graph.reverse(), joins, cutoff=400)
    pits = [link for link in links if kinds[link.way] == "pit" and link.start in inward]
    for pit in sorted(
        pits, key=lambda link: (len(link.way.name) > 10, -link.length, link.backward)
    ):
        if pit.number not in taken and pit.end in outward:
            before, after = inward[pit.start], outward[pit.end][::-1]
            lane = [graph.edges[step]["link"] for step in pairwise(before)]
            lane += [pit, *(graph.edges[step]["link"] for step in pairwise(after))]
            if len({link.number for link in lane}) == len(lane):
                entered = next((link for link in lap if link.end == lane[0].start), None)
                wrong_way = entered and entered.turn_into(lane[0]) > np.pi / 2
                yield [link.reverse for link in lane[::-1]] if wrong_way else lane
                taken.update(link.number for link in lane)
