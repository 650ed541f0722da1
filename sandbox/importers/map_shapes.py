"""The areas that a map draws, and their outlines as a track stores them: with no holes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from sandbox.importers.courses import Relation
from sandbox.importers.network import Way
from sandbox.track.arrays import as_xy
from sandbox.track.spec import Place

_SMALLEST = 1.0
_TOLERANCE = 0.15


class Outline(NamedTuple):
    shape: shapely.Polygon
    tags: dict[str, str]


def outlines(
    ways: list[Way], relations: list[Relation], wanted: Callable[[dict[str, str]], object]
) -> Iterator[Outline]:
    """Each area is one closed way, or a relation of outer rings and the holes in them."""
    drawn: set[Way] = set()
    for members, own_tags in relations:
        outer = [way for way, role in members if role != "inner"]
        if own_tags.get("type") != "multipolygon" or not outer:
            continue
        tags = own_tags if len(own_tags) > 1 else outer[0].tags  # as older maps have it
        if wanted(tags):
            drawn.update(way for way in outer if wanted(way.tags) == wanted(tags))
            holes = _rings([way for way, role in members if role == "inner"])
            for ring in _rings(outer):
                inside = shapely.union_all([hole for hole in holes if hole.area < ring.area])
                yield from (Outline(part, tags) for part in polygons_in(ring.difference(inside)))
    for way in ways:
        if wanted(way.tags) and way not in drawn:
            yield from (Outline(ring, way.tags) for ring in _rings([way]))


def _rings(ways: list[Way]) -> list[shapely.Polygon]:
    """A ring that the export cut through is left out, since either side may be the inside."""
    lines = [as_xy(way.places) for way in ways]
    if len(lines) > 1:
        merged = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines)))
        lines = [shapely.get_coordinates(line) for line in merged]
    shapes = [shapely.Polygon(xy) for xy in lines if len(xy) > 3 and (xy[0] == xy[-1]).all()]
    return [
        part
        for shape in shapes
        for part in polygons_in(shape if shape.is_valid else shape.buffer(0))
    ]


def polygons_in(shape: BaseGeometry) -> list[shapely.Polygon]:
    """The largest first, without crumbs."""
    parts = [part for part in getattr(shape, "geoms", [shape]) if part.area > _SMALLEST]
    return sorted(parts, key=lambda part: -part.area)


def storable(shape: shapely.Polygon, most_corners: int) -> list[shapely.Polygon]:
    """Pieces that together cover the shape, cut apart through its holes and where too detailed."""
    waiting, pieces = polygons_in(shape.simplify(_TOLERANCE)), []
    while waiting:
        piece = waiting.pop()
        if not piece.interiors and len(piece.exterior.coords) <= most_corners:
            pieces.append(piece)
            continue
        left, bottom, right, top = piece.bounds
        if holes := piece.interiors:
            x = sorted(hole.centroid.x for hole in holes)[len(holes) // 2]
        else:
            x = (left + right) / 2
        for half in (shapely.box(left, bottom, x, top), shapely.box(x, bottom, right, top)):
            waiting += polygons_in(piece.intersection(half))
    return pieces


def corners_of(piece: shapely.Polygon) -> tuple[Place, ...]:
    corners = shapely.get_coordinates(piece.exterior)[:-1].round(2)
    return tuple(Place(x=x, y=y) for x, y in corners.tolist())
