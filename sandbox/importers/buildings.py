"""The buildings of a map, as far as a car can hit them."""

from collections.abc import Sequence

import shapely

from sandbox.core.text import counted
from sandbox.importers.courses import Relation, meters, width_of
from sandbox.importers.map_shapes import Outline, corners_of, outlines, polygons_in, storable
from sandbox.importers.network import Route, Way, line_of
from sandbox.importers.source import Report
from sandbox.track import spec

_WITHOUT_WALLS = "roof", "canopy", "carport", "bridge"
_HEADROOM = 2.0
_SMALLEST_WING = 0.3
"""Where a road runs through a building, a lesser part stays if it is this share of the main one."""
_STORY_HEIGHT, _USUAL_HEIGHT = 3.0, 8.0
_CLEARANCE = 1.5
"""From a building to the edge of the course, or to the middle of another street."""
_CORNER_CUT = 12.0
"""How far from a junction the course may begin to turn."""


def building_outlines(ways: list[Way], relations: list[Relation]) -> list[Outline]:
    return list(outlines(ways, relations, lambda tags: tags.get("building", "no") != "no"))


def stands_on_the_ground(tags: dict[str, str]) -> bool:
    """Not a roof on posts, an upper floor or a cellar."""
    is_open = tags["building"] in _WITHOUT_WALLS or tags.get("wall") == "no"
    floor = meters(tags.get("min_height")) or _stories(tags, "building:min_level")
    is_raised = floor >= _HEADROOM or tags.get("location") in ("roof", "rooftop", "overhead")
    is_below = (
        tags.get("parking") == "underground"
        or tags.get("layer", "").startswith("-")
        or meters(tags.get("building:levels")) == 0
    )
    is_buried = tags.get("location") == "underground" or (is_below and not _height(tags))
    return not (is_open or is_raised or is_buried)


def _stories(tags: dict[str, str], key: str) -> float:
    return _STORY_HEIGHT * (meters(tags.get(key)) or 0)


def _height(tags: dict[str, str]) -> float:
    return meters(tags.get("height")) or _stories(tags, "building:levels")


def buildings_beside(
    standing: list[Outline],
    route: Route,
    side_roads: Sequence[spec.SideRoad],
    width: float | None,
    report: Report,
) -> list[spec.Building]:
    """A building may stand over a road, or overlap one whose width was only estimated."""
    line = line_of(route)
    roads = [line.buffer(_CLEARANCE)]
    for link, after in zip(route, [*route[1:], route[0]], strict=True):
        shape = line_of([link])
        half = (width or max(width_of(link.way), width_of(after.way))) / 2
        roads.append(shape.buffer(half + _CLEARANCE, quad_segs=3))
        if link.end == after.start:
            at = line.project(shapely.Point(link.end.real, link.end.imag))
            ends = [
                line.interpolate((at + way) % line.length) for way in (-_CORNER_CUT, _CORNER_CUT)
            ]
            if ends[0].distance(ends[1]) <= 2 * _CORNER_CUT:
                roads.append(shapely.LineString(ends).buffer(half + _CLEARANCE, quad_segs=3))
    for road in side_roads:
        shape = shapely.LineString([(point.x, point.y) for point in road.points])
        roads.append(
            shape.buffer(_CLEARANCE + road.width / 2 * (road.kind != "street"), quad_segs=1)
        )

    index, cut, gone = shapely.STRtree(roads), 0, 0
    buildings: list[spec.Building] = []
    for outline, tags in standing:
        parts = [outline]
        if len(touching := index.query(outline, "intersects")):
            parts = polygons_in(outline.difference(shapely.union_all(index.geometries[touching])))
            parts[1:] = [part for part in parts[1:] if part.area > _SMALLEST_WING * parts[0].area]
            cut, gone = cut + bool(parts), gone + (not parts)
        height = min(max(_height(tags) or _USUAL_HEIGHT, 2), 300)
        for part in parts:
            yards = [
                yard
                for yard in part.interiors
                if index.query(shapely.Polygon(yard).buffer(-0.1), "intersects").size
            ]
            pieces = storable(shapely.Polygon(part.exterior, yards), spec.MAX_BUILDING_CORNERS)
            buildings += [spec.Building(points=corners_of(p), height=height) for p in pieces]
    if cut:
        report.changed.append(f"cut {counted(cut, 'building')} back from the roads")
    if gone:
        report.left_out.append(f"{counted(gone, 'building')} standing on a road")
    return buildings
