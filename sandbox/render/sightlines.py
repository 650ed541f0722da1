"""Whether one point can be seen from another, past the land and all that stands on it."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely

from sandbox.render.meshes.barriers import Barriers
from sandbox.render.meshes.dressing import dressing
from sandbox.render.meshes.relief import Relief
from sandbox.scenery.brush import Bounds, meets, within
from sandbox.scenery.footprints import Shapes, points, polygons
from sandbox.scenery.looks import stature
from sandbox.scenery.placement import scenery_of
from sandbox.track.arrays import Floats, Vectors, as_vectors, as_xy
from sandbox.track.compiled import Track
from sandbox.track.spec import WALL_THICKNESS

_Obstacles = tuple[Shapes, Floats, Floats]
"""Outlines, with the heights of their feet and of their tops."""

_ALONG = np.linspace(0.0, 0.92, 14)
"""Where the land is tested, as shares of the way from the eye."""
_OVER_LAND = 0.35
_WALL_HEIGHT, _PIECE = 1.0, 4.0
_DECK_DEPTH, _DECK_STRIDE = 1.0, 2
_MARGIN = 0.6
"""Around scenery, since a car is wider than a line."""
_POLES = {"lamp": 0.1, "palm": 0.6}
"""The share of its width that blocks a view, where that is not all of it."""


class Sightlines:
    """Within a box. Everything is taken as an upright prism, so it errs toward hidden."""

    def __init__(self, track: Track, bounds: Bounds) -> None:
        self._track, self._bounds, self._scenery = track, bounds, scenery_of(track)
        self._relief = Relief(track, self._scenery)
        groups = *self._items(), *self._barriers(), self._buildings(), self._decks()
        shapes, self._feet, self._tops = map(np.concatenate, zip(*groups, strict=True))
        self._tree = shapely.STRtree(shapes)

    def ground_at(self, place: complex) -> float:
        return self._relief.heights(np.array([place])).item()

    def are_clear(self, eyes: Floats, subjects: Floats) -> bool:
        """Each has a row of x, y and z for each line."""
        return self._pass_obstacles(eyes, subjects) and self._pass_land(eyes, subjects)

    def _pass_land(self, eyes: Floats, subjects: Floats) -> bool:
        x, y, z = (eyes + np.multiply.outer(_ALONG, subjects - eyes)).T
        return bool((z > self._relief.heights(x + 1j * y) + _OVER_LAND).all())

    def _pass_obstacles(self, eyes: Floats, subjects: Floats) -> bool:
        lines = np.asarray(shapely.linestrings(np.stack((eyes, subjects), axis=1)[..., :2]))
        line, obstacle = self._tree.query(lines, "intersects")
        crossings = shapely.intersection(lines[line], self._tree.geometries[obstacle])
        places, pair = shapely.get_coordinates(crossings, return_index=True)
        eye, way = eyes[line[pair]], (subjects - eyes)[line[pair]]
        share = np.hypot(*(places - eye[:, :2]).T) / np.hypot(*way[:, :2].T)
        z = eye[:, 2] + share * way[:, 2]
        under_top = pair[z < self._tops[obstacle[pair]]]
        over_foot = pair[z > self._feet[obstacle[pair]]]
        return not np.isin(under_top, over_foot).any()

    def _standing(self, shapes: Shapes, places: Vectors, heights: Floats) -> _Obstacles:
        tops = self._relief.heights(places) + heights
        return shapes, np.full(len(shapes), -np.inf), tops

    def _items(self) -> Iterator[_Obstacles]:
        track, scenery, bounds = self._track, self._scenery, self._bounds
        crowds = dressing(track, scenery, bounds, _barriers_of(track).places_within(bounds))
        for items in (*scenery.items_in(bounds), *crowds):
            if items and items.model.top > _WALL_HEIGHT:
                if items.model.shape == "box":
                    wider = items.resized(items.length + 2 * _MARGIN, items.width + 2 * _MARGIN)
                    shapes = polygons(wider.corners)
                else:
                    radii = items.width / 2 * _POLES.get(items.kind, 1.0) + _MARGIN
                    shapes = shapely.buffer(points(items.place), radii, quad_segs=2)
                yield self._standing(shapes, items.place, items.model.top * stature(items))

    def _barriers(self) -> Iterator[_Obstacles]:
        walls = zip(map(as_vectors, self._track.walls), self._track.wall_levels, strict=True)
        for path, level in (*walls, *((rail, 0) for rail in self._scenery.guardrails)):
            if meets(self._bounds, path) and (line := shapely.LineString(as_xy(path))).length:
                corners = shapely.get_coordinates(line.segmentize(_PIECE))
                ends = np.stack((corners[:-1], corners[1:]), axis=1)
                middles = as_vectors(ends.mean(axis=1))
                near = within(self._bounds, middles)
                feet = self._relief.heights(middles[near], level)
                yield np.asarray(shapely.linestrings(ends[near])), feet - 1, feet + _WALL_HEIGHT

    def _buildings(self) -> _Obstacles:
        buildings, spec = self._scenery.buildings, self._track.spec
        near = buildings.touching(shapely.box(*self._bounds), 0.0)
        middles = as_vectors(shapely.get_coordinates(shapely.centroid(buildings.shapes[near])))
        heights = np.array([spec.buildings[index].height for index in near])
        return self._standing(buildings.shapes[near], middles, heights + 2 * _MARGIN)

    def _decks(self) -> _Obstacles:
        line = self._track.line
        at = np.flatnonzero((line.level > 0) & within(self._bounds, line.places))[::_DECK_STRIDE]
        along = _DECK_STRIDE * line.spacing * np.array([1, -1, -1, 1]) / 2
        left, right = line.left[at] + WALL_THICKNESS, -line.right[at] - WALL_THICKNESS
        corners = along + 1j * np.column_stack((left, left, right, right))
        corners = line.places[at, None] + corners * np.exp(1j * line.heading[at, None])
        return polygons(corners), line.z[at] - _DECK_DEPTH, line.z[at]


@lru_cache(1)
def _barriers_of(track: Track) -> Barriers:
    scenery = scenery_of(track)
    return Barriers(track, scenery, Relief(track, scenery))
