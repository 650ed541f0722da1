"""A picture of the ground kept as square tiles, as a web map is.

Showing it costs the same however much has been painted on it. Tiles are painted ahead of the view,
a step each frame, so that no frame has to wait for a whole one.
"""

from collections.abc import Callable, Iterator
from itertools import islice, product
from math import cos, floor, log2, sin
from typing import NamedTuple

from sandbox.gui.canvas import RenderTarget
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.render.camera import Region
from sandbox.scenery.brush import Bounds

Steps = Iterator[None]
"""Each one paints some more."""

SIZE = 512
"""Of a tile, in layout units."""
LEVELS_PER_OCTAVE = 4
SHARP = range(4)
"""The levels that will do for a view, counted from the one just below its zoom."""
STAND_INS = range(-4, 6)
"""Those that may show for the moment that it takes to paint a sharp one."""
FRAMES_AHEAD, FARTHEST_AHEAD, MARGIN = 70, 380, 20
"""Tiles are painted for where the view is heading, and a margin around it, in layout units."""
NEAR, HURRIED_STEPS = 40, 2
"""A tile within so many layout units of the view is painted that many steps a frame."""
MOST_VIEWS = 4
KEPT = 72
"""Tiles of a megabyte each: a lap of a short track. Views that need more get more."""


class Tile(NamedTuple):
    level: int
    column: int
    row: int

    @property
    def box(self) -> Rect:
        side = _side(self.level)
        return Rect(self.column * side, self.row * side, side, side)


class TileCache:
    def __init__(self, paint_tile: Callable[[Painter, Bounds], Steps]) -> None:
        self._paint_tile = paint_tile
        self._done: dict[Tile, RenderTarget] = {}
        """The one used longest ago comes first."""
        self._begun: tuple[Tile, RenderTarget, Steps] | None = None
        self._views: dict[Rect, tuple[View, int]] = {}
        """Each as it was in the last frame, with the level that it is working toward."""
        self._scale = 0.0
        self._room = KEPT

    def draw(self, paint: Painter, may_wait: bool) -> bool:
        """Whether it filled the view. If it may wait, it paints no more than a tile a frame."""
        view = paint.view
        assert view is not None
        if paint.scale != self._scale:
            self._done, self._begun, self._scale = {}, None, paint.scale
        below = floor(log2(view.zoom) * LEVELS_PER_OCTAVE + 0.25)
        level, coming = self._follow(view, below, may_wait)
        sharp = _tiles_in(view, level, 0)
        shown = self._stand_in(view, below, sharp) if self._lacking(sharp) else sharp
        self._room = max(round(KEPT / self._scale**2), 3 * len(shown) * len(self._views))
        for tile in shown:
            if tile in self._done:
                self._done[tile] = self._done.pop(tile)
        if missing := self._lacking(shown) or (may_wait and self._lacking(sharp)):
            for tile in missing[:1] if may_wait else missing:
                self._paint(paint, tile, None)
        elif ahead := self._lacking(sharp + _tiles_in(coming, level, MARGIN)):
            near = [tile for tile in _tiles_in(view, level, NEAR) if tile in ahead]
            tile = self._begun[0] if self._begun else (near or ahead)[0]
            self._paint(paint, tile, HURRIED_STEPS if near else 1)
        if self._lacking(shown):
            return False
        with paint.clip(view.rect):
            paint.opaque_pictures([(self._done[tile].texture, tile.box) for tile in shown])
        return True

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

    def _paint(self, paint: Painter, tile: Tile, count: int | None) -> None:
        """So many steps more of it, or with None all the rest."""
        box, pixels = tile.box, round(SIZE * self._scale)
        if self._begun is None or self._begun[0] != tile:
            if self._begun:
                target = self._begun[1]
            elif len(self._done) >= self._room:
                target = self._done.pop(next(iter(self._done)))
            else:
                target = RenderTarget(paint.context, (pixels, pixels))
            bounds = box.x, box.y, box.right, box.bottom
            self._begun = tile, target, self._paint_tile(paint, bounds)
        _, target, steps = self._begun
        view = View(Rect(0, 0, SIZE, SIZE), *box.center, SIZE / box.width)
        with paint.offscreen(target, pixels / SIZE), paint.world(view):
            if len(list(islice(steps, count))) != count:
                self._done[tile], self._begun = target, None


def _side(level: int) -> float:
    """Of a tile, in meters."""
    return SIZE / 2 ** (level / LEVELS_PER_OCTAVE)


def _tiles_in(view: View, level: int, margin: float) -> list[Tile]:
    side = _side(level)
    left, bottom, right, top = (
        floor(edge / side) for edge in Region.shown_by(view).grown(margin / view.zoom).bounds
    )
    tiles = [Tile(level, *at) for at in product(range(left, right + 1), range(bottom, top + 1))]
    if not view.angle:
        return tiles
    # A turned view leaves the corners of the box around it empty.
    reach = side / 2 * (abs(cos(view.angle)) + abs(sin(view.angle))) * view.zoom + margin
    around = view.rect.inset(-reach)
    return [tile for tile in tiles if around.contains(*view.to_screen(*tile.box.center))]
