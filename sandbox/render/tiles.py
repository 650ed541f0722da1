"""A picture of the ground kept as square tiles, as a web map is.

Showing it costs the same however much has been painted on it. Tiles are painted ahead of the view,
a step each frame, so that no frame has to wait for a whole one.
"""

from collections.abc import Callable, Iterator
from itertools import product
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
AHEAD = 90
"""Layout units around the view that are painted before they show."""
KEPT = 40
"""Tiles, unless the views need more."""


class Tile(NamedTuple):
    level: int
    column: int
    row: int

    @property
    def box(self) -> Rect:
        side = _side(self.level)
        return Rect(self.column * side, self.row * side, side, side)


class TileCache:
    def __init__(self, paint_region: Callable[[Painter, Bounds], Steps]) -> None:
        self._paint_region = paint_region
        self._done: dict[Tile, RenderTarget] = {}
        """The one used longest ago comes first."""
        self._begun: tuple[Tile, RenderTarget, Steps] | None = None
        self._level_of: dict[Rect, int] = {}
        """For each view: the level that it is working toward."""
        self._scale = 0.0

    def draw(self, paint: Painter, may_wait: bool) -> bool:
        """Whether it filled the view. If it may wait, it paints no more than a tile a frame."""
        view = paint.view
        assert view is not None
        if paint.scale != self._scale:
            self._done, self._begun, self._scale = {}, None, paint.scale
        below = floor(log2(view.zoom) * LEVELS_PER_OCTAVE + 0.25)
        level = self._level_of.get(view.rect)
        if level is None or level - below not in SHARP:
            if len(self._level_of) > 4:
                self._level_of.clear()
            level = self._level_of[view.rect] = below + 1
        shown = _tiles_in(view, level, 0)
        wanted = [tile for tile in shown if tile not in self._done]
        if wanted:
            shown = self._stand_in(view, below, shown, len(wanted))
        missing = [tile for tile in shown if tile not in self._done]
        self._keep([tile for tile in shown if tile in self._done])
        room = max(KEPT, 2 * len(shown) * len(self._level_of))
        for tile in missing[:1] if may_wait else missing:
            while tile not in self._done:
                self._paint_step(paint, tile, room)
        if not missing:
            ahead = wanted or [t for t in _tiles_in(view, level, AHEAD) if t not in self._done]
            if ahead:
                tile = self._begun[0] if self._begun and not may_wait else ahead[0]
                self._paint_step(paint, tile, room)
                while may_wait and wanted and self._begun:
                    self._paint_step(paint, tile, room)
        if may_wait and len(missing) > 1:
            return False
        paint.backdrop([(self._done[tile].texture, tile.box) for tile in shown])
        return True

    def _stand_in(self, view: View, below: int, sharp: list[Tile], lacking: int) -> list[Tile]:
        """The tiles of the level that lacks the fewest."""
        for level in {tile.level for tile in self._done}:
            if level - below in STAND_INS:
                tiles = _tiles_in(view, level, 0)
                if (count := sum(tile not in self._done for tile in tiles)) < lacking:
                    sharp, lacking = tiles, count
        return sharp

    def _keep(self, tiles: list[Tile]) -> None:
        for tile in tiles:
            self._done[tile] = self._done.pop(tile)

    def _paint_step(self, paint: Painter, tile: Tile, room: int) -> None:
        box, pixels = tile.box, round(SIZE * self._scale)
        if self._begun is None or self._begun[0] != tile:
            if self._begun:
                target = self._begun[1]
            elif len(self._done) >= room:
                target = self._done.pop(next(iter(self._done)))
            else:
                target = RenderTarget(paint.context, (pixels, pixels))
            bounds = box.x, box.y, box.right, box.bottom
            self._begun = tile, target, self._paint_region(paint, bounds)
        _, target, steps = self._begun
        view = View(Rect(0, 0, SIZE, SIZE), *box.center, SIZE / box.width)
        with paint.offscreen(target, pixels / SIZE), paint.world(view):
            if next(steps, True):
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
