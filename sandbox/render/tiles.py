"""A picture of the ground kept as square tiles, as a web map is.

Showing it costs the same however much has been painted on it. Tiles are painted ahead of the view,
a few steps in each frame that has time to spare, so that no frame has to wait for a whole one.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import product
from math import cos, floor, inf, log2, sin
from time import perf_counter
from typing import NamedTuple

from sandbox.gui.draw_list import RenderTarget
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.render.camera import Region
from sandbox.scenery.brush import Bounds

Steps = Iterator[None]
"""Each one paints some more."""

SIZE = 768
"""Of a tile, in layout units."""
LEVELS_PER_OCTAVE = 4
SHARP = range(4)
"""The levels that will do for a view, counted from the one just below its zoom."""
STAND_INS = range(-4, 6)
"""Those that may show for the moment that it takes to paint a sharp one."""
FRAMES_AHEAD, FARTHEST_AHEAD, MARGIN = 100, 450, 120
"""Tiles are painted for where the view is heading, and a margin around it, in layout units."""
NEAR, HURRIED_BUDGET = 40, 0.005
"""A tile within so many layout units of the view gets so many seconds of every frame."""
MOST_VIEWS = 4
KEPT = 32
"""Tiles of 2.4 MB each: a lap of a short track. Views that need more get more."""


class Tile(NamedTuple):
    level: int
    column: int
    row: int

    @property
    def box(self) -> Rect:
        side = _side(self.level)
        return Rect(self.column * side, self.row * side, side, side)


class _Picture(NamedTuple):
    """Of one tile, or of a whole view's block of them, painted in one go after a cut."""

    target: RenderTarget
    box: Rect


class _Painting(NamedTuple):
    tiles: list[Tile]
    picture: _Picture
    steps: Steps


class TileCache:
    def __init__(self, paint_ground: Callable[[Painter, Bounds], Steps]) -> None:
        self._paint_ground = paint_ground
        self._done: dict[Tile, _Picture] = {}
        """The one used longest ago comes first."""
        self._painting: _Painting | None = None
        self._views: dict[Rect, tuple[View, int]] = {}
        """Each as it was in the last frame, with the level that it is working toward."""
        self._scale = 0.0
        self._room = KEPT
        """For so many tiles. It does not shrink, since that would free textures."""
        self._free: list[RenderTarget] = []
        """For one tile each. Making and freeing textures fragments a software renderer's heap."""
        self._allocated = 0

    def draw(self, paint: Painter, may_wait: bool) -> bool:
        """Whether it filled the view. If it may wait, it paints no more than a tile a frame."""
        view = paint.view
        assert view is not None
        if paint.scale != self._scale:
            self._done, self._painting, self._scale = {}, None, paint.scale
            self._room, self._free, self._allocated = round(KEPT / paint.scale**2), [], 0
        below = floor(log2(view.zoom) * LEVELS_PER_OCTAVE + 0.25)
        level, coming = self._follow(view, below, may_wait)
        sharp = _tiles_in(view, level, 0)
        shown = self._stand_in(view, below, sharp) if self._lacking(sharp) else sharp
        wanted = sharp + _tiles_in(coming, level, MARGIN)
        self._room = max(self._room, (len({*shown, *wanted}) + 1) * len(self._views))
        for tile in shown:
            if tile in self._done:
                self._done[tile] = self._done.pop(tile)
        missing = self._lacking(shown) or (self._lacking(sharp) if may_wait else [])
        if missing == shown and not may_wait:
            self._paint(paint, _block_around(missing), inf)
            paint.flush()  # so that it is filled in while the rest of the frame is put together
        elif missing:
            for tile in missing[:1] if may_wait else missing:
                self._paint(paint, [tile], inf)
        elif ahead := self._lacking(wanted):
            near = [tile for tile in _tiles_in(view, level, NEAR) if tile in ahead]
            tiles = self._painting.tiles if self._painting else (near or ahead)[:1]
            if near:
                self._paint(paint, tiles, perf_counter() + HURRIED_BUDGET)
            else:
                paint.spare_time.ask(partial(self._paint_ahead, paint, tiles))
        if self._lacking(shown):
            return False
        pictures = dict.fromkeys(self._done[tile] for tile in shown)
        with paint.clip(view.rect):
            paint.opaque_pictures([(target.texture, box) for target, box in pictures])
        return True

    def reserve(self, paint: Painter) -> None:
        """After `draw`. Makes the textures early, since one made at speed can cost a frame."""
        if paint.scale == self._scale and self._allocated < self._room:
            paint.spare_time.ask(lambda _: self._allocate(paint))

    def _allocate(self, paint: Painter) -> None:
        self._free.append(RenderTarget(paint.context, self._size(1, 1)))
        self._allocated += 1

    def _size(self, across: int, down: int) -> tuple[int, int]:
        pixels = round(SIZE * self._scale)
        return pixels * across, pixels * down

    def _lacking(self, tiles: list[Tile]) -> list[Tile]:
        return [tile for tile in tiles if tile not in self._done]

    def _follow(self, view: View, below: int, may_wait: bool) -> tuple[int, View]:
        """The level for a view, which changes only when it must, and where the view will be."""
        if view.rect not in self._views and len(self._views) >= MOST_VIEWS:
            self._views.clear()
        # A drive starts at its closest zoom and is waited for, so the coarsest level suits it.
        before, level = self._views.get(view.rect, (view, below + may_wait))
        level = level if level - below in SHARP else below + 1
        self._views[view.rect] = view, level
        way = complex(view.x - before.x, view.y - before.y) * FRAMES_AHEAD
        way /= max(1.0, abs(way) * view.zoom / FARTHEST_AHEAD)
        return level, view._replace(x=view.x + way.real, y=view.y + way.imag)

    def _stand_in(self, view: View, below: int, sharp: list[Tile]) -> list[Tile]:
        """The tiles of the level that lacks the fewest."""
        levels = {tile.level for tile in self._done if tile.level - below in STAND_INS}
        choices = [sharp, *(_tiles_in(view, level, 0) for level in levels)]
        return min(choices, key=lambda tiles: len(self._lacking(tiles)))

    def _paint_ahead(self, paint: Painter, tiles: list[Tile], deadline: float) -> None:
        """Since this was asked for, another view may have painted them or begun others."""
        if self._lacking(tiles) and (self._painting is None or self._painting.tiles == tiles):
            self._paint(paint, tiles, deadline)

    def _paint(self, paint: Painter, tiles: list[Tile], deadline: float) -> None:
        """Go on with a block of tiles, which costs little more than one."""
        if self._painting is None or self._painting.tiles != tiles:
            self._painting = self._begin(paint, tiles)
        _, picture, steps = self._painting
        width, height = picture.target.texture.size
        zoom = SIZE / _side(tiles[0].level)
        scale = width / (picture.box.width * zoom)
        view = View(Rect(0, 0, width / scale, height / scale), *picture.box.center, zoom)
        with paint.offscreen(picture.target, scale), paint.world(view):
            for _ in steps:
                if perf_counter() > deadline:
                    return
        self._done |= dict.fromkeys(tiles, picture)
        self._painting = None

    def _begin(self, paint: Painter, tiles: list[Tile]) -> _Painting:
        first, last = tiles[0], tiles[-1]
        across, down = last.column - first.column + 1, last.row - first.row + 1
        box = first.box._replace(width=first.box.width * across, height=first.box.height * down)
        dropped = [self._painting.picture] if self._painting else []
        while len(self._done) > max(self._room - len(tiles), 0):
            dropped.append(self._done.pop(next(iter(self._done))))
        self._free += [target for target, _ in dropped if target.texture.size == self._size(1, 1)]
        if len(tiles) > 1:
            target = RenderTarget(paint.context, self._size(across, down))
        else:
            if not self._free:
                self._allocate(paint)
            target = self._free.pop()
        steps = self._paint_ground(paint, (box.x, box.y, box.right, box.bottom))
        return _Painting(tiles, _Picture(target, box), steps)


def _side(level: int) -> float:
    """Of a tile, in meters."""
    return SIZE / 2 ** (level / LEVELS_PER_OCTAVE)


@lru_cache(32)
def _block(level: int, left: int, bottom: int, right: int, top: int) -> list[Tile]:
    return [Tile(level, *at) for at in product(range(left, right + 1), range(bottom, top + 1))]


def _block_around(tiles: list[Tile]) -> list[Tile]:
    """The smallest rectangle of tiles that holds them all."""
    levels, columns, rows = zip(*tiles, strict=True)
    return _block(levels[0], min(columns), min(rows), max(columns), max(rows))


def _tiles_in(view: View, level: int, margin: float) -> list[Tile]:
    side, region = _side(level), Region.shown_by(view).grown(margin / view.zoom)
    tiles = _block(level, *[floor(edge / side) for edge in region.bounds])
    if not view.angle:
        return tiles
    # A turned view leaves the corners of the box around it empty.
    reach = side / 2 * (abs(cos(view.angle)) + abs(sin(view.angle))) * view.zoom + margin
    around = view.rect.inset(-reach)
    return [tile for tile in tiles if around.contains(*view.to_screen(*tile.box.center))]
