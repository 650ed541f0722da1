"""The buildings, water, woods and parks of an OpenStreetMap map."""

from collections.abc import Callable, Iterator, Sequence

import shapely

from sandbox.core.text import counted
from sandbox.importers.courses import Relation, meters, width_of
from sandbox.importers.network import Route, Way, places_of
from sandbox.importers.source import Report, check_count
from sandbox.track import spec
from sandbox.track.arrays import as_xy

Outline = tuple[shapely.Polygon, dict[str, str]]

_AREA_TAGS = {
    "water": {"natural": "water bay", "waterway": "riverbank dock", "landuse": "reservoir basin"},
    "woods": {"natural": "wood scrub", "landuse": "forest orchard"},
    "park": {
        "leisure": "park garden pitch playground golf_course common",
        "landuse": "grass meadow recreation_ground village_green cemetery",
        "natural": "grassland",
    },
}
_AREA_KINDS = {
    (key, value): kind
    for kind, keys in _AREA_TAGS.items()
    for key, values in keys.items()
    for value in values.split()
}
_RIVER_WIDTHS = {"river": 15.0, "canal": 10.0, "stream": 3.0}
_STORY_HEIGHT, _USUAL_HEIGHT = 3.0, 8.0
_CLEARANCE = 1.5
"""From a building to the edge of the course, or to the middle of another street."""
_CORNER_CUT = 12.0
"""How far from a junction the course may begin to turn."""


def building_outlines(ways: list[Way], relations: list[Relation]) -> list[Outline]:
    def is_solid(tags: dict[str, str]) -> bool:
        return tags.get("building", "no") != "no" and tags.get("location") != "underground"

    check_count(sum(is_solid(way.tags) for way in ways), spec.MAX_BUILDINGS, "buildings")
    return list(_outlines(ways, relations, is_solid))


def buildings_beside(
    outlines: list[Outline],
    route: Route,
    side_roads: Sequence[spec.SideRoad],
    width: float | None,
    report: Report,
) -> list[spec.Building]:
    """A building may stand over a road, or overlap one whose width was only estimated."""
    line = shapely.LineString(as_xy(places_of(route)))
    roads = [line.buffer(_CLEARANCE)]
    for link, after in zip(route, [*route[1:], route[0]], strict=True):
        shape = shapely.LineString(as_xy(link.places))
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
        roads.append(shape.buffer(_CLEARANCE + road.width / 2 * (road.kind == "pit"), quad_segs=1))

    index, buildings, cut = shapely.STRtree(roads), [], 0
    for outline, tags in outlines:
        rest: shapely.Polygon | None = outline
        if len(touching := index.query(outline, "intersects")):
            rest = _largest_part(outline.difference(shapely.union_all(index.geometries[touching])))
            cut += rest is not None
        if rest:
            stories = meters(tags.get("building:levels")) or 0
            height = meters(tags.get("height")) or _STORY_HEIGHT * stories or _USUAL_HEIGHT
            corners = _corners(rest, spec.MAX_BUILDING_CORNERS)
            buildings.append(spec.Building(points=corners, height=min(max(height, 2), 300)))
    if cut:
        report.changed.append(f"cut {counted(cut, 'building')} back from the roads")
    if gone := len(outlines) - len(buildings):
        report.left_out.append(f"{counted(gone, 'building')} standing on a road")
    return buildings


def natural_areas(ways: list[Way], relations: list[Relation]) -> list[spec.Area]:
    """The largest first, so that a pond is drawn over its park."""

    def kind_of(tags: dict[str, str]) -> str | None:
        return next((_AREA_KINDS[tag] for tag in tags.items() if tag in _AREA_KINDS), None)

    shapes = [(shape, kind_of(tags)) for shape, tags in _outlines(ways, relations, kind_of)]
    for way in ways:
        if (width := _RIVER_WIDTHS.get(way.tags.get("waterway", ""))) and "tunnel" not in way.tags:
            river = shapely.LineString(as_xy(way.places)).buffer(width / 2, quad_segs=2)
            if not river.interiors:
                shapes.append((river, "water"))
    shapes.sort(key=lambda found: -found[0].area)
    return [
        spec.Area.model_validate({"kind": kind, "points": _corners(shape, 1000)})
        for shape, kind in shapes[: spec.MAX_AREAS]
    ]


def _outlines(
    ways: list[Way], relations: list[Relation], wanted: Callable[[dict[str, str]], object]
) -> Iterator[Outline]:
    """Each area is one closed way, or a relation of several. Its holes are filled."""
    rings = [(as_xy(way.places), way.tags) for way in ways if wanted(way.tags)]
    for members, tags in relations:
        if tags.get("type") == "multipolygon" and wanted(tags):
            outer = shapely.MultiLineString(
                [as_xy(w.places) for w, role in members if role != "inner"]
            )
            merged = shapely.get_parts(shapely.line_merge(outer))
            rings += [(shapely.get_coordinates(ring), tags) for ring in merged]
    for ring, tags in rings:
        if len(ring) > 3 and (ring[0] == ring[-1]).all():
            shape = shapely.Polygon(ring)
            if largest := _largest_part(shape if shape.is_valid else shape.buffer(0)):
                yield largest, tags


def _largest_part(shape: shapely.Geometry) -> shapely.Polygon | None:
    parts = [part for part in getattr(shape, "geoms", [shape]) if part.area > 1]
    return max(parts, key=lambda part: part.area, default=None)


def _corners(shape: shapely.Polygon, most: int) -> tuple[spec.Place, ...]:
    outline, tolerance = shapely.Polygon(shape.exterior), 0.15
    while len(corners := shapely.get_coordinates(outline.simplify(tolerance))[:-1]) > most:
        tolerance *= 2
    return tuple(spec.Place(x=x, y=y) for x, y in corners.round(2).tolist())
