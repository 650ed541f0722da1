"""A route through a map, and what OpenStreetMap's tags say about its road."""

import re
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from sandbox.core.surfaces import SurfaceName
from sandbox.importers.network import Route, Way, length_of, line_of, places_of
from sandbox.importers.source import Report
from sandbox.track.arrays import Floats, as_vectors, as_xy
from sandbox.track.fitting import SURFACE_NUMBERS
from sandbox.track.spec import MAX_SIDE_ROAD_POINTS, MIN_WIDTH, RoadPoint, SideRoad, SideRoadKind
from sandbox.track.trace import Trace

STREETS_LAYOUT = "Streets"
"""The name of the course through a town, among a map's layouts."""

STREET_WIDTHS = {
    "motorway": 11.0,
    "trunk": 11.0,
    "primary": 12.0,
    "secondary": 11.0,
    "tertiary": 10.0,
    "residential": 9.0,
    "unclassified": 8.0,
    "road": 8.0,
    "living_street": 6.0,
    "service": 5.0,
    "track": 4.0,
}
"""From curb to curb with no cars parked, for each kind of `highway` that a car can use."""

_RACEWAY_WIDTH, _PIT_WIDTH, _LANE_WIDTH, _SHOULDERS = 12.0, 8.0, 3.3, 2.0
_SURFACES: dict[SurfaceName, str] = {
    "gravel": "gravel fine_gravel compacted unpaved dirt earth ground sand mud pebblestone clay",
    "grass": "grass grass_paver",
    "ice": "ice snow",
}
_BRIDGE_HEIGHT, _BRIDGE_DECK, _BRIDGE_RAMP = 5.5, 30.0, 120.0
"""The deck and the ramps are distances each way from the crossing. The steepest grade is 7 %."""


class Relation(NamedTuple):
    members: list[tuple[Way, str]]
    """Each with its role."""
    tags: dict[str, str]


@dataclass(eq=False)
class Course:
    name: str
    route: Route
    closed: bool
    report: Report
    start: complex | None = None
    """A place near a loop's start line. By default that is on the longest straight."""
    pit_lanes: list[Route] = field(default_factory=list)

    @property
    def length(self) -> float:
        return length_of(self.route)


def meters(text: str | None) -> float | None:
    """A size as mappers write it: '7', '7,5 m', '24 ft' or 24'."""
    match = re.match(r"\s*(\d{1,4}(?:[.,]\d{1,6})?)\s*(ft|feet|')?", text or "", re.ASCII)
    return float(match[1].replace(",", ".")) * (0.3048 if match[2] else 1) if match else None


def width_of(way: Way) -> float:
    kind = way.tags.get("highway", "raceway")
    width = meters(way.tags.get("width")) or meters(way.tags.get("est_width"))
    if not width and kind != "raceway" and (lanes := meters(way.tags.get("lanes"))):
        width = lanes * _LANE_WIDTH + _SHOULDERS
    usual = 6.0 if kind.endswith("_link") else STREET_WIDTHS.get(kind, _RACEWAY_WIDTH)
    return round(min(max(width or usual, MIN_WIDTH), 30), 1)


def surface_of(way: Way) -> SurfaceName:
    tag = way.tags.get("surface", "dirt" if way.tags.get("highway") == "track" else "")
    return next((name for name, tags in _SURFACES.items() if tag in tags.split()), "asphalt")


def is_minor(way: Way) -> bool:
    """A driveway, a lay-by or a farm track."""
    return way.tags.get("highway") in ("service", "track")


def is_one_way(way: Way) -> bool:
    usual = "yes" if way.tags.get("highway") == "motorway" else "no"
    return way.tags.get("oneway", usual) in ("yes", "true", "1", "-1")


def is_bridge(way: Way) -> bool:
    return way.tags.get("bridge", "no") != "no"


def is_tunnel(way: Way) -> bool:
    """Under the ground, as a passage through a building or an avalanche gallery is not."""
    on_the_ground = "no", "building_passage", "avalanche_protector"
    is_covered_over = way.tags.get("covered") == "yes" and way.tags.get("layer", "")[:1] == "-"
    is_buried = is_covered_over or way.tags.get("location") == "underground"
    return is_buried or way.tags.get("tunnel", "no") not in on_the_ground


def level_of(way: Way) -> int:
    if re.fullmatch(r"[-+]?[1-9]", layer := way.tags.get("layer", "")):
        return int(layer)
    return is_bridge(way) - is_tunnel(way)


def side_roads(line: shapely.LineString, way: Way, kind: SideRoadKind) -> list[SideRoad]:
    """One, unless the line has more points than a side road may."""
    shape, width, surface = line.simplify(0.2), width_of(way), surface_of(way)
    if kind != "street":  # a spline needs even steps, or it swings wide of the long ones
        shape = shape.segmentize(25)
    if kind == "pit":
        width = min(width, _PIT_WIDTH)
    points = [RoadPoint(x=x, y=y) for x, y in shapely.get_coordinates(shape).round(2).tolist()]
    own_surface = None if surface == "asphalt" else surface
    most = MAX_SIDE_ROAD_POINTS
    counts = False if kind == "fork" else None  # a fork is another layout's
    own = partial(
        SideRoad, kind=kind, name=way.name, counts=counts, width=width, surface=own_surface
    )
    return [
        own(points=tuple(part))
        for part in (points[first : first + most] for first in range(0, len(points) - 1, most - 1))
    ]


def roads_along(route: Route, kind: SideRoadKind) -> list[SideRoad]:
    return side_roads(line_of(route), max(route, key=lambda link: link.length).way, kind)


def trace_of(course: Course, bridges: bool) -> Trace:
    """The course's line from its start, with what the tags say of each way."""
    line = Trace(places_of(course.route))
    ends = np.cumsum([link.length for link in course.route])
    ways = [link.way for link in course.route]
    halves = np.array([width_of(way) / 2 for way in ways])
    by_link = {
        "left": halves,
        "right": halves,
        "surface": np.array([SURFACE_NUMBERS[surface_of(way)] for way in ways], float),
        "level": np.array([level_of(way) for way in ways], float),
        "off_ground": np.array([is_bridge(way) or is_tunnel(way) for way in ways], float),
    }
    raised = _overpasses(line, ends, ways) if bridges else []
    start = start_distance(line, course.start) if course.closed else 0.0

    # Between two nodes a profile is a straight line, so it needs places where it changes.
    changes = ends[np.any([np.roll(each, -1) != each for each in by_link.values()], axis=0)]
    ramps = np.linspace(-1, 1, 21) * (_BRIDGE_DECK + _BRIDGE_RAMP)
    extra = np.concatenate(([start], changes - 4, changes + 4, *(at + ramps for at in raised)))
    extra = extra % line.length if course.closed else extra.clip(0, line.length)
    distances = np.union1d(line.distances[:-1] if course.closed else line.distances, extra)
    link = np.searchsorted(ends[:-1], distances, side="right")
    profiles = {name: values[link] for name, values in by_link.items()}
    if raised:
        away = np.abs(distances[:, None] - raised)
        away = (np.minimum(away, line.length - away) if course.closed else away).min(axis=1)
        ramp = np.clip((away - _BRIDGE_DECK) / _BRIDGE_RAMP, 0, 1)
        profiles["z"] = _BRIDGE_HEIGHT * (1 + np.cos(np.pi * ramp)) / 2
        course.report.changed.append(f"raised the road {_BRIDGE_HEIGHT} m where it crosses itself")
    trace = Trace(line.at(distances).places, profiles)
    if not course.closed:
        return trace
    return trace[np.roll(np.arange(len(trace)), -int(np.searchsorted(distances, start)))].looped()


def _overpasses(line: Trace, ends: Floats, ways: list[Way]) -> list[float]:
    """The distances at which the line passes over itself."""
    steps = [shapely.LineString(step) for step in pairwise(as_xy(line.places))]
    middles = (line.distances[:-1] + line.distances[1:]) / 2
    levels = [level_of(ways[at]) for at in np.searchsorted(ends[:-1], middles)]
    return [
        line.distances[over] + steps[over].project(steps[over].intersection(steps[under]).centroid)
        for over, under in shapely.STRtree(steps).query(steps, "crosses").T
        if levels[over] > levels[under]
    ]


def start_distance(line: Trace, near: complex | None) -> float:
    shape = shapely.LineString(as_xy(line.places))
    if near is None:
        corners = as_vectors(shapely.get_coordinates(shape.simplify(2)))
        longest = int(np.abs(np.diff(corners)).argmax())
        near = complex(corners[longest : longest + 2].mean())
    return float(shape.project(shapely.Point(near.real, near.imag))) % line.length
