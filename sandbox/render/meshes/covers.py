"""What covers the land in one square: water, lawns, verges, roads and patches, as areas."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sandbox.core.palette import SURFACE_COLORS, Color, mix, rgb
from sandbox.core.surfaces import SurfaceName
from sandbox.render.meshes.solids import outlines
from sandbox.scenery.brush import Bounds, grown, within
from sandbox.scenery.course import patch_color, patch_outline
from sandbox.scenery.items import Items
from sandbox.scenery.land import greens
from sandbox.scenery.placement import Scenery
from sandbox.scenery.roads import PALER, decked_side_roads
from sandbox.track.arrays import Vectors, as_vectors, as_xy, runs
from sandbox.track.compiled import Track
from sandbox.track.road import Road
from sandbox.track.spec import Patch

_MARGIN = 10.0
"""More than a verge or an apron is wide, so that roads just outside the square count."""
_TOLERANCE = 0.04
_ROAD_COLORS = SURFACE_COLORS | {"ice": rgb("9cc3dc"), "gravel": rgb("c2a67c")}
"""Swept or worn, so that a road shows on a lake or a lot of its own surface."""
_VERGE_PAST_END = 4.0
_SHORE, _SHALLOWS = 1.3, 2.5


class GroundCover(NamedTuple):
    area: BaseGeometry
    color: Color
    kind: Literal["land", "water", "verge", "road", "patch"]
    surface: SurfaceName = "grass"


class Covers:
    def __init__(self, track: Track, scenery: Scenery) -> None:
        self._scenery, self._track = scenery, track

    def within(self, bounds: Bounds, groups: list[Items]) -> list[GroundCover]:
        """Lowest first. They reach a little past the square."""
        scenery, style, around = self._scenery, self._scenery.style, grown(bounds, _MARGIN)
        covers = [
            GroundCover(_clipped(area, around), color, "land") for area, color in greens(scenery)
        ]
        if not (water := _clipped(scenery.water, around)).is_empty:
            shore, shallows, deep = style.water_colors
            covers += [
                GroundCover(water.buffer(_SHORE, quad_segs=2), shore, "land"),
                GroundCover(water, shallows, "water"),
                GroundCover(water.buffer(-_SHALLOWS, quad_segs=2), deep, "water"),
            ]
        for items in groups:
            if (part := items.model.parts[0]).form == "ground":
                area = shapely.union_all([_filled(each) for each in outlines(items, part)])
                covers.append(GroundCover(area, items.model.colors[0], "land"))
        roads = [*self._side_roads(around), *self._main_road(around)]
        patches = [self._patch(index, around) for index in self._near(self._patches, around)]
        if scenery.apron:
            driven = [each.area for each in (*roads, *patches)]
            apron = shapely.union_all(driven).buffer(scenery.apron - 0.5, quad_segs=4)
            covers.append(
                GroundCover(_simple(apron), SURFACE_COLORS[self._track.spec.runoff], "land")
            )
        if style.verge and roads:
            verge = shapely.union_all([road.area for road in roads]).buffer(
                style.verge[0], quad_segs=3
            )
            covers.append(GroundCover(_simple(verge), style.verge[1], "verge"))
        # A lot of the road's own surface goes under it, so that the course stays marked.
        lots = list(takewhile(lambda patch: patch.surface == self._track.spec.surface, patches))
        covers += [*lots, *roads, *patches[len(lots) :]]
        return [cover for cover in covers if not cover.area.is_empty]

    @cached_property
    def bridge_ends(self) -> BaseGeometry:
        """Where a road goes on as a deck, and so has no rim across it."""
        across = []
        for road in (self._track, *decked_side_roads(self._track)):
            line, (left, right) = road.line, road.edges
            changes = np.flatnonzero(np.diff(line.level > 0))
            samples = changes + (line.level[changes + 1] > 0)
            inward = 0.4 * (right - left)[samples] / (line.left + line.right)[samples, None]
            across += list(np.stack((left[samples] + inward, right[samples] - inward), axis=1))
        return shapely.MultiLineString(across).buffer(_VERGE_PAST_END, cap_style="flat")

    def _main_road(self, bounds: Bounds) -> Iterator[GroundCover]:
        if self._track.has_road:
            yield from _road_covers(self._track, bounds, 0.0)

    def _side_roads(self, bounds: Bounds) -> list[GroundCover]:
        """Joined by color, which leaves a town's junctions with no seams."""
        track, by_look = self._track, dict[tuple[Color, SurfaceName], list[BaseGeometry]]()
        for index in self._near(self._sides, bounds):
            paler = 0.0 if track.spec.side_roads[index].counts_for_lap else PALER
            for cover in _road_covers(track.side_roads[index], bounds, paler, round_ends=True):
                by_look.setdefault((cover.color, cover.surface), []).append(cover.area)
        return [
            GroundCover(shapely.union_all(areas), color, "road", surface)
            for (color, surface), areas in by_look.items()
        ]

    def _patch(self, index: int, bounds: Bounds) -> GroundCover:
        patch: Patch = self._track.patches[index]
        area = _clipped(self._patches.geometries[index], bounds)
        return GroundCover(area, patch_color(patch, self._scenery.style), "patch", patch.surface)

    @staticmethod
    def _near(tree: shapely.STRtree, bounds: Bounds) -> list[int]:
        return sorted(tree.query(shapely.box(*bounds)).tolist())

    @cached_property
    def _patches(self) -> shapely.STRtree:
        return shapely.STRtree([_filled(patch_outline(patch)) for patch in self._track.patches])

    @cached_property
    def _sides(self) -> shapely.STRtree:
        lines = (road.line for road in self._track.side_roads)
        reach = ((line.xy, (line.left + line.right).max()) for line in lines)
        return shapely.STRtree([shapely.box(*xy.min(0) - r, *xy.max(0) + r) for xy, r in reach])


def _road_covers(
    road: Road, bounds: Bounds, paler: float, round_ends: bool = False
) -> Iterator[GroundCover]:
    line = road.line
    near = within(bounds, line.places, line.left + line.right) & (line.level == 0)
    if not near.any():
        return
    left, right = map(as_vectors, road.edges)
    for start, stop in runs(near):
        surfaces = line.surface[start:stop]
        changes = start + 1 + np.flatnonzero(surfaces[1:] != surfaces[:-1])
        for first, last in pairwise((max(start - 1, 0), *changes, min(stop, len(near) - 1))):
            if last == first:
                continue
            part, surface = slice(first, last + 1), line.surface[first].item()
            outline = shapely.LineString(as_xy(np.append(right[part], left[part][::-1])))
            area = _filled(as_vectors(shapely.get_coordinates(outline.simplify(_TOLERANCE))))
            for end in {first, last} & {0, len(near) - 1} if round_ends else ():
                middle, radius = (left[end] + right[end]) / 2, abs(left[end] - right[end]) / 2
                area |= shapely.Point(middle.real, middle.imag).buffer(radius, quad_segs=4)
            color = mix(_ROAD_COLORS[surface], (255, 252, 228, 255), paler)
            yield GroundCover(area, color, "road", surface)


def _filled(outline: Vectors) -> BaseGeometry:
    """It may cross itself, or have no area."""
    if len(outline) < 3:
        return shapely.Polygon()
    polygon = shapely.Polygon(as_xy(outline))
    return shapely.make_valid(polygon, method="structure", keep_collapsed=False)


def _simple(area: BaseGeometry) -> BaseGeometry:
    return area.simplify(2 * _TOLERANCE)


def _clipped(area: BaseGeometry, bounds: Bounds) -> BaseGeometry:
    clipped = shapely.clip_by_rect(area, *bounds)
    return shapely.make_valid(clipped, method="structure", keep_collapsed=False)
