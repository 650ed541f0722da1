"""What is fixed in the world, as Pymunk shapes: a track's walls and its solid scenery."""

import random
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

import pymunk

from sandbox.core.stateful import Copyable
from sandbox.scenery.solids import solids_in
from sandbox.track.arrays import Floats
from sandbox.track.compiled import Track
from sandbox.track.spec import WALL_THICKNESS

FRICTION, ELASTICITY = 0.4, 0.5
"""Chosen so that a car slides along a wall, and bounces off it only a little."""

TILE, TILE_MARGIN = 50.0, 10.0
"""Scenery is added by squares of this size, in m, with more around them than a car can reach."""

Corner = tuple[float, float]
Circle = tuple[float, float, float]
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


class SolidScenery(Copyable):
    """Adds trees, rails and buildings as cars come near, so a reset need not build thousands."""

    def __init__(self, space: pymunk.Space, track: Track) -> None:
        self._space, self._track = space, track
        self._tiles: set[Corner] = set()
        self._added: set[Circle | Segment] = set()

    def add_around(self, x: float, y: float) -> None:
        tile = x // TILE, y // TILE
        if tile in self._tiles:
            return
        self._tiles.add(tile)
        circles, segments = _tiles_of(self._track)(tile)
        space, added = self._space, self._added
        shapes: list[pymunk.Shape] = [
            pymunk.Circle(space.static_body, c[2], c[:2]) for c in circles if c not in added
        ]
        shapes += [_segment_shape(space, segment) for segment in segments if segment not in added]
        added.update(circles, segments)
        _add(space, shapes)


@lru_cache(4)
def _tiles_of(track: Track) -> Callable[[Corner], tuple[list[Circle], list[Segment]]]:
    """A cache for each track, so that the tiles of one do not keep many others in memory."""
    return lru_cache(512)(partial(_scenery_around, track))


def _scenery_around(track: Track, tile: Corner) -> tuple[list[Circle], list[Segment]]:
    left, bottom = (index * TILE - TILE_MARGIN for index in tile)
    right, top = (low + TILE + 2 * TILE_MARGIN for low in (left, bottom))
    circles, walls = solids_in(track, (left, bottom, right, top))

    def reaches_in(segment: Segment) -> bool:
        _, (x0, y0), (x1, y1), _ = segment
        across = min(x0, x1) < right and max(x0, x1) > left
        return across and min(y0, y1) < top and max(y0, y1) > bottom

    segments = [segment for wall in walls for segment in _segments(wall) if reaches_in(segment)]
    return [(x, y, radius) for x, y, radius in circles.tolist()], segments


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
