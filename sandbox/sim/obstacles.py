"""What is fixed in the world, as Pymunk shapes: a track's walls and its solid scenery."""

import random
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pymunk

from sandbox.scenery.layout import solids_of
from sandbox.track.arrays import Floats
from sandbox.track.compiled import Track
from sandbox.track.spec import WALL_THICKNESS

FRICTION, ELASTICITY = 0.4, 0.5
"""Chosen so that a car slides along a wall, and bounces off it only a little."""

TILE, TILE_MARGIN = 50.0, 10.0
"""Scenery is added by squares of this size, in m, with more around them than a car can reach."""

Corner = tuple[float, float]
Segment = tuple[Corner, Corner, Corner, Corner]
"""The corner before, the two ends, and the corner after."""


def add_walls(space: pymunk.Space, track: Track) -> None:
    shapes = []
    for wall, level in zip(track.walls, track.wall_levels, strict=True):
        for segment in _segments(wall):
            shapes.append(shape := _segment_shape(space, segment))
            if track.has_bridges:
                shape.filter = pymunk.ShapeFilter(categories=1 << level)
    _add(space, shapes)


class SolidScenery:
    """Adds trees, rails and buildings as cars come near, so a reset need not build thousands."""

    def __init__(self, space: pymunk.Space, track: Track) -> None:
        self._space = space
        self._circles, self._segments, self._bounds = _index_of(track)
        self._missing = np.ones(len(self._bounds), dtype=bool)
        self._tiles: set[Corner] = set()

    def add_around(self, x: float, y: float) -> None:
        tile = x // TILE, y // TILE
        if tile in self._tiles:
            return
        self._tiles.add(tile)
        low = np.multiply(tile, TILE) - TILE_MARGIN
        high = low + TILE + 2 * TILE_MARGIN
        overlaps = (self._bounds[:, :2] < high) & (self._bounds[:, 2:] > low)
        found = np.flatnonzero(overlaps.all(axis=1) & self._missing)
        self._missing[found] = False
        _add(self._space, [self._shape(index) for index in found.tolist()])

    def _shape(self, index: int) -> pymunk.Shape:
        if index >= len(self._circles):
            return _segment_shape(self._space, self._segments[index - len(self._circles)])
        x, y, radius = self._circles[index].tolist()
        return pymunk.Circle(self._space.static_body, radius, (x, y))


@lru_cache(4)
def _index_of(track: Track) -> tuple[Floats, list[Segment], Floats]:
    """The scenery's circles and segments, and the lowest and highest x and y of each in turn."""
    circles, walls = solids_of(track)
    segments = [segment for wall in walls for segment in _segments(wall)]
    centers, radii = circles[:, :2], circles[:, 2:]
    ends = np.reshape(segments, (-1, 4, 2))[:, 1:3]
    bounds = np.block([[centers - radii, centers + radii], [ends.min(axis=1), ends.max(axis=1)]])
    return circles, segments, bounds


def _segments(wall: Floats) -> Iterator[Segment]:
    corners = [(x, y) for x, y in wall.tolist()]
    padded = [corners[0], *corners, corners[-1]]
    for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        if start != end:
            yield before, start, end, after


def _segment_shape(space: pymunk.Space, segment: Segment) -> pymunk.Shape:
    before, start, end, after = segment
    shape = pymunk.Segment(space.static_body, start, end, WALL_THICKNESS / 2)
    shape.set_neighbors(before, after)  # or the car would catch on the seams
    return shape


def _add(space: pymunk.Space, shapes: list[pymunk.Shape]) -> None:
    for shape in shapes:
        shape.friction, shape.elasticity = FRICTION, ELASTICITY
    # Pymunk's tree of static shapes never rebalances: added in order, they would form one chain.
    random.Random(0).shuffle(shapes)
    space.add(*shapes)
