"""What is fixed in the world, as Pymunk shapes: a track's walls and its solid scenery."""

import random
from collections import Counter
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
TILES_BEHIND = 128
"""So many stay after the cars have left: about 5 km of road, so most laps build each once."""

Corner = tuple[float, float]
Circle = tuple[float, float, float]
Segment = tuple[Corner, Corner, Corner, Corner]
"""The corner before, the two ends, and the corner after."""
Solid = Circle | Segment


def add_walls(space: pymunk.Space, track: Track) -> None:
    shapes = []
    for wall, level in zip(track.walls, track.wall_levels, strict=True):
        for segment in _segments(wall):
            shapes.append(shape := _segment_shape(space, segment))
            if track.has_bridges:
                shape.filter = pymunk.ShapeFilter(categories=1 << level)
    _add(space, shapes)


class SolidScenery(Copyable):
    """Adds trees, rails and buildings as cars come near, so a reset need not build thousands.

    Those that the cars left longest ago are taken out again.
    """

    def __init__(self, space: pymunk.Space, track: Track, cars: int) -> None:
        self._space, self._track = space, track
        self._most_tiles = cars + TILES_BEHIND
        self._tiles: dict[Corner, list[Solid]] = {}
        """The one that a car was in longest ago comes first."""
        self._shapes: dict[Solid, pymunk.Shape] = {}
        self._tile_counts: Counter[Solid] = Counter()
        """Tiles overlap, and a shape stays for as long as any of them has it."""

    def add_around(self, x: float, y: float) -> None:
        tile, tiles = (x // TILE, y // TILE), self._tiles
        if tile in tiles:
            tiles[tile] = tiles.pop(tile)
            return
        solids = tiles[tile] = _tiles_of(self._track)(tile)
        new = {each: _shape(self._space, each) for each in solids if each not in self._shapes}
        _add(self._space, list(new.values()))
        self._shapes.update(new)
        self._tile_counts.update(solids)
        if len(tiles) > self._most_tiles:
            self._remove(tiles.pop(next(iter(tiles))))

    def _remove(self, solids: list[Solid]) -> None:
        for solid in solids:
            self._tile_counts[solid] -= 1
            if not self._tile_counts[solid]:
                del self._tile_counts[solid]
                self._space.remove(self._shapes.pop(solid))


@lru_cache(4)
def _tiles_of(track: Track) -> Callable[[Corner], list[Solid]]:
    """A cache for each track, so that the tiles of one do not keep many others in memory."""
    return lru_cache(2 * TILES_BEHIND)(partial(_scenery_around, track))


def _scenery_around(track: Track, tile: Corner) -> list[Solid]:
    left, bottom = (index * TILE - TILE_MARGIN for index in tile)
    right, top = (low + TILE + 2 * TILE_MARGIN for low in (left, bottom))
    circles, walls = solids_in(track, (left, bottom, right, top))

    def reaches_in(segment: Segment) -> bool:
        _, (x0, y0), (x1, y1), _ = segment
        across = min(x0, x1) < right and max(x0, x1) > left
        return across and min(y0, y1) < top and max(y0, y1) > bottom

    segments = [segment for wall in walls for segment in _segments(wall) if reaches_in(segment)]
    return [*((x, y, radius) for x, y, radius in circles.tolist()), *segments]


def _segments(wall: Floats) -> Iterator[Segment]:
    corners = [(x, y) for x, y in wall.tolist()]
    padded = [corners[0], *corners, corners[-1]]
    for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        if start != end:
            yield before, start, end, after


def _shape(space: pymunk.Space, solid: Solid) -> pymunk.Shape:
    if len(solid) == 3:
        return pymunk.Circle(space.static_body, solid[2], solid[:2])
    return _segment_shape(space, solid)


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
