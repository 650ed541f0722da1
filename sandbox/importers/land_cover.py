"""The sea, lakes, rivers, woods and parks of a map."""

from typing import NamedTuple

import numpy as np
import shapely

from sandbox.importers.courses import Relation, is_tunnel
from sandbox.importers.map_shapes import outlines, polygons_in, storable
from sandbox.importers.network import Way
from sandbox.track.arrays import Vectors, as_vectors, as_xy
from sandbox.track.spec import AreaKind
from sandbox.track.trace import Trace

_AREA_TAGS: dict[AreaKind, dict[str, str]] = {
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
_MOST_CORNERS = 1000
_OPEN_SEA = 1500.0
"""How far the sea reaches past the course."""


class Cover(NamedTuple):
    shape: shapely.Polygon
    kind: AreaKind


def land_cover(
    ways: list[Way], relations: list[Relation], course: shapely.LineString
) -> list[Cover]:
    """The largest first, so that a pond is drawn over its park. Islands are cut out of water."""
    covers = [
        Cover(shape, kind)
        for shape, tags in outlines(ways, relations, _kind_of)
        if (kind := _kind_of(tags)) and not is_tunnel(Way(np.zeros(0, complex), tags))
    ]
    for way in ways:
        if (width := _RIVER_WIDTHS.get(way.tags.get("waterway", ""))) and not is_tunnel(way):
            river = shapely.LineString(as_xy(way.places)).buffer(width / 2, quad_segs=2)
            covers.append(Cover(river, "water"))
    coast = [way for way in ways if way.tags.get("natural") == "coastline"]
    covers += [Cover(shape, "water") for shape in _sea(coast, course)]

    islands = shapely.STRtree([each.shape for each in outlines(ways, relations, _is_island)])
    pieces = []
    for shape, kind in sorted(covers, key=lambda cover: -cover.shape.area):
        dry = shapely.union_all(islands.geometries[islands.query(shape, "contains")])
        for part in polygons_in(shape.difference(dry) if kind == "water" else shape):
            pieces += [Cover(piece, kind) for piece in storable(part, _MOST_CORNERS)]
    return pieces


def _kind_of(tags: dict[str, str]) -> AreaKind | None:
    return next((_AREA_KINDS[tag] for tag in tags.items() if tag in _AREA_KINDS), None)


def _is_island(tags: dict[str, str]) -> bool:
    return tags.get("place") in ("island", "islet")


def _sea(coast: list[Way], course: shapely.LineString) -> list[shapely.Polygon]:
    """A coastline has the sea on its right. It divides a frame around the course into faces."""
    if not coast:
        return []
    frame = shapely.box(*course.buffer(_OPEN_SEA, quad_segs=1).bounds)
    drawn = shapely.MultiLineString([as_xy(way.places) for way in coast])
    merged = shapely.get_parts(shapely.line_merge(drawn, directed=True))
    lines = [as_vectors(shapely.get_coordinates(line)) for line in merged]
    shores = [shapely.LineString(as_xy(_carried_out(line, frame))) for line in lines]
    borders = shapely.union_all([frame.exterior, *shapely.intersection(shores, frame)])
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(borders)))

    starts = np.concatenate([line[:-1] for line in lines])
    steps = np.concatenate([np.diff(line) for line in lines])
    votes, index = np.zeros(len(faces)), shapely.STRtree(faces)
    for side in (1, -1):
        beside = starts + steps / 2 - side * 0.1j * steps / np.abs(steps)
        step, face = index.query(shapely.points(as_xy(beside)), "within")
        votes += side * np.bincount(face, np.abs(steps[step]), len(faces))
    return list(faces[votes > 0])


def _carried_out(line: Vectors, frame: shapely.Geometry) -> Vectors:
    """An export ends a coastline anywhere. Each end goes on outward, until past the frame."""
    if line[0] == line[-1]:
        return line
    middle, ends = complex(*shapely.get_coordinates(shapely.centroid(frame))[0]), []
    for toward_end in (Trace(line[::-1]), Trace(line)):
        before, end = toward_end.at(toward_end.length - np.array([200.0, 0.0])).places
        onward, outward = np.exp(1j * np.angle([end - before, end - middle]))
        heads_out = (onward * outward.conjugate()).real > 0.3
        ends.append(end + (onward if heads_out else outward) * shapely.length(frame))
    return np.concatenate(([ends[0]], line, [ends[1]]))
