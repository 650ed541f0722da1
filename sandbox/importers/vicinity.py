"""Cuts a map that is too large for one track down to what lies near the course."""

from collections.abc import Sequence
from typing import NamedTuple

import shapely

from sandbox.importers.land_cover import Cover
from sandbox.importers.map_shapes import Outline, polygons_in
from sandbox.importers.side_streets import Street, parts_of
from sandbox.importers.source import Report
from sandbox.track import spec

_REACHES = 1500, 1000, 700, 500, 350, 250, 150, 100, 60, 30
_SHARE_OF_LIMITS = 0.9
"""The rest is room for pit lanes, for buildings that a road cuts in two, and for editing."""


class Vicinity(NamedTuple):
    streets: list[Street]
    buildings: list[Outline]
    covers: list[Cover]

    @property
    def fits_a_track(self) -> bool:
        lines = [street.line for street in self.streets]
        amounts = (
            len(lines) / spec.MAX_SIDE_ROADS,
            _corners(lines) / spec.MAX_ALL_SIDE_ROAD_POINTS,
            sum(line.length for line in lines) / spec.MAX_ALL_SIDE_ROAD_LENGTH,
            len(self.buildings) / spec.MAX_BUILDINGS,
            _corners([building.shape for building in self.buildings]) / spec.MAX_CORNERS,
            len(self.covers) / spec.MAX_AREAS,
            _corners([cover.shape for cover in self.covers]) / spec.MAX_CORNERS,
        )
        return max(amounts) <= _SHARE_OF_LIMITS

    def within(self, reach: shapely.Polygon) -> "Vicinity":
        shapely.prepare(reach)
        streets = []
        for street in self.streets:
            if reach.contains(street.line):
                streets.append(street)
            elif reach.intersects(street.line):
                streets += parts_of(street, street.line.intersection(reach))
        covers = [
            Cover(shapely.Polygon(part.exterior), kind)
            for shape, kind in self.covers
            if reach.intersects(shape)
            for part in polygons_in(shape.intersection(reach.convex_hull))
        ]
        buildings = [each for each in self.buildings if reach.intersects(each.shape)]
        return Vicinity(streets, buildings, covers)


def within_limits(whole: Vicinity, course: shapely.LineString, report: Report) -> Vicinity:
    if whole.fits_a_track:
        return whole
    near, line = whole, course.simplify(5)
    for reach in _REACHES:
        near = near.within(line.buffer(reach, quad_segs=4))
        if near.fits_a_track:
            report.left_out.append(
                f"everything more than {reach:,} m from the course, since the map is too much "
                "for one track"
            )
            return near
    report.left_out.append("everything beside the course, which is too much for one track")
    return Vicinity([], [], [])


def _corners(shapes: Sequence[shapely.Geometry]) -> int:
    return int(shapely.get_num_coordinates(shapes).sum())
