"""Chooses the course in a map, and gathers what lies around it.

`raceways` finds the laps of a circuit, and `streets` a course through a town or over a pass.
"""

from typing import Any, NamedTuple

import numpy as np
import shapely

from sandbox.core.errors import SandboxError
from sandbox.core.text import counted
from sandbox.importers import raceways, streets
from sandbox.importers.buildings import (
    building_outlines,
    buildings_beside,
    stands_on_the_ground,
)
from sandbox.importers.circuit_layouts import OtherLayouts, other_layouts, short_name
from sandbox.importers.courses import (
    STREETS_LAYOUT,
    Course,
    Relation,
    is_minor,
    roads_along,
    side_roads,
    trace_of,
)
from sandbox.importers.land_cover import land_cover
from sandbox.importers.map_shapes import Outline, corners_of
from sandbox.importers.network import Way, length_of, line_of, places_of
from sandbox.importers.side_streets import side_streets
from sandbox.importers.source import ImportOptions, Source, TrackLayout
from sandbox.importers.vicinity import Vicinity, within_limits
from sandbox.track.arrays import Vectors, as_xy
from sandbox.track.spec import Area

CREDIT = "© OpenStreetMap contributors, openstreetmap.org/copyright"

_SHORTEST_CIRCUIT, _FULL_SIZE_CIRCUIT = 700.0, 2000.0


class FlatMap(NamedTuple):
    """A map in meters."""

    ways: list[Way]
    relations: list[Relation]
    start_lines: Vectors
    origin: tuple[float, float]
    frame: shapely.Polygon | None
    """The area that was exported, if the file says."""
    left_out: list[str]


def source_from(flat: FlatMap, options: ImportOptions) -> Source:
    town = streets.Town([way for way in flat.ways if streets.is_street(way)], flat.frame)
    circuits = raceways.find_layouts(flat.ways, flat.relations, flat.start_lines)
    buildings = building_outlines(flat.ways, flat.relations)
    solid = [each for each in buildings if stands_on_the_ground(each.tags)]
    shapes = [each.shape for each in solid]
    course, layouts = _chosen_course(circuits, town, shapes, flat.frame, options)
    others = other_layouts(course, circuits) if course in circuits else OtherLayouts([], [])
    fields = _surroundings(flat, course, others, town, solid, options)
    if others.layouts:
        name = short_name(course.name)
        fields |= {"layout_name": name, "layouts": others.layouts, "barriers": True}

    report = course.report
    report.left_out += flat.left_out
    if overhead := len(buildings) - len(solid):
        report.left_out.append(f"{counted(overhead, 'building')} above or below the ground")
    highways = [way for way in flat.ways if "highway" in way.tags]
    roads = [way for way in highways if streets.is_street(way) or way.tags["highway"] == "raceway"]
    if paths := len(highways) - len(roads):
        report.left_out.append(f"{counted(paths, 'way')} not meant for cars")
    theme = "circuit" if course in circuits else "city"
    if not course.closed and len(fields["buildings"]) < course.length / 50:
        theme = "forest"
    return Source(
        trace_of(course, bridges=not (options.flat or options.heights)),
        report,
        [way.places for way in roads],
        course.closed,
        origin=flat.origin,
        layouts=layouts,
        streets=sorted({way.name for way in roads if way.name}),
        fields=fields | {"credit": CREDIT, "theme": theme},
    )


def _surroundings(
    flat: FlatMap,
    course: Course,
    others: OtherLayouts,
    town: streets.Town,
    solid: list[Outline],
    options: ImportOptions,
) -> dict[str, Any]:
    """The track's side roads, buildings and areas."""
    report, line = course.report, line_of(course.route)
    everything = Vicinity(
        side_streets(town.links, course.route, [each.shape for each in solid], report),
        solid,
        land_cover(flat.ways, flat.relations, line),
    )
    near = within_limits(everything, line, report)
    pit_lanes = [road for lane in course.pit_lanes for road in roads_along(lane, "pit")]
    side = [road for each in near.streets for road in side_roads(*each, "street")]
    roads = [*pit_lanes, *others.roads, *side]
    buildings = buildings_beside(near.buildings, course.route, roads, options.width, report)
    kept = {
        "pit lane": len(pit_lanes),
        "side street": len(side),
        "building": len(buildings),
    }
    if counts := [counted(count, what) for what, count in kept.items() if count]:
        report.took += f"; also {', '.join(counts)}"
    if near.covers:
        report.took += f"; {counted(len(near.covers), 'area')} of water, woods or park"
    areas = [Area(kind=kind, points=corners_of(shape)) for shape, kind in near.covers]
    return {"side_roads": roads, "buildings": buildings, "areas": areas}


def _chosen_course(
    circuits: list[Course],
    town: streets.Town,
    buildings: list[shapely.Polygon],
    frame: shapely.Polygon | None,
    options: ImportOptions,
) -> tuple[Course, list[TrackLayout]]:
    """The course, and every layout with that one first."""
    layouts = [TrackLayout(circuit.name, circuit.length) for circuit in circuits]
    if town.links:
        at = len(layouts) if circuits and _is_of_circuit(circuits[0], town, frame) else 0
        layouts.insert(at, TrackLayout(STREETS_LAYOUT, 0.0))
    if not layouts:
        raise SandboxError("found no street or raceway in it")
    has_stops = bool(options.via or options.via_points)
    if options.layout:
        name = _named_layout(layouts, options.layout)
    elif has_stops and (circuit := raceways.layout_through(circuits, options, bool(town.links))):
        name = circuit.name
    else:
        name = STREETS_LAYOUT if has_stops else layouts[0].name
    course = next((circuit for circuit in circuits if circuit.name == name), None)
    course = course or town.course(buildings, options)
    if len(layouts) == 1 and not options.layout:
        return course, []
    return course, [
        TrackLayout(name, course.length),
        *(each for each in layouts if each.name != name),
    ]


def _is_of_circuit(circuit: Course, town: streets.Town, frame: shapely.Polygon | None) -> bool:
    """Whether the map was made for it, and does not merely have a kart track in a corner."""
    public = [link for link in town.links if not is_minor(link.way)]
    if circuit.length > _FULL_SIZE_CIRCUIT or length_of(public) < 5 * circuit.length:
        return True
    low, high = np.quantile(as_xy(places_of(public)), (0.05, 0.95), axis=0)
    around = frame or shapely.box(*low, *high)
    share = line_of(circuit.route).envelope.length / max(around.length, 1)
    return circuit.length > _SHORTEST_CIRCUIT and share > 0.15


def _named_layout(layouts: list[TrackLayout], wanted: str) -> str:
    names, typed = [layout.name for layout in layouts], wanted.strip().casefold()
    found = [name for name in names if name.casefold() == typed]
    found = found or [name for name in names if typed in name.casefold()]
    if len(found) != 1:
        raise SandboxError(
            f"{'more than one' if found else 'no'} layout is named {wanted[:80]!r}; "
            f"choose from: {', '.join(found or names)}"
        )
    return found[0]
