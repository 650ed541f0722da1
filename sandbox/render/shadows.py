"""Two maps of the sun's rays. A place on either is where its ray meets the level of the origin."""

from collections.abc import Callable
from typing import Any

import numpy as np
from arcade import gl
from pyglet import gl as native

from sandbox.render.meshes.mesh import SUN
from sandbox.render.perspective import Perspective
from sandbox.render.programs import LIGHT_MAP_UNIT, SHADOW_MAP_UNIT, by_columns, program
from sandbox.render.square_cache import SquareCache, Uploaded
from sandbox.track.arrays import Floats

_FALL = -SUN[:2] / SUN[2]
"""Where the shadow of a point one meter up falls."""
_DEPTH = 600.0
"""Meters of height that a map tells apart."""
_USUAL_SHADOW = 16.0


class _SunMap:
    """A square of ground around a place."""

    def __init__(self, middle: Floats, side: float, texels: int) -> None:
        self.side, self.origin = side, middle.copy()
        # On whole texels, so that the edges of shadows do not crawl as it moves.
        self.origin[:2] -= (middle[:2] + middle[2] * _FALL) % (side / texels)
        self._matrix = np.array([
            [1 / side, 0, _FALL[0] / side, 0.5], [0, 1 / side, _FALL[1] / side, 0.5],
            [0, 0, -1 / _DEPTH, 0.5], [0, 0, 0, 1],
        ])  # fmt: skip

    def from_eye(self, view: Perspective) -> Floats:
        matrix = self._matrix.copy()
        matrix[:, 3] = self._matrix @ (*(view.eye - self.origin), 1)
        return matrix

    def squares(self, cache: SquareCache) -> list[Uploaded]:
        middle = complex(*self.origin[:2]) - complex(*_FALL) * _USUAL_SHADOW / 4
        return cache.near(middle, self.side / 2 + _USUAL_SHADOW / 2)

    def aim(self, shader: Any, sunlight: float = 0.0) -> Any:
        shader["to_map"], shader["origin"] = by_columns(self._matrix), (*self.origin, sunlight)
        return shader


def _ahead_of(view: Perspective, distance: float) -> Floats:
    x, y, _ = view.eye + view.axes[2] * distance
    return np.array([x, y, (view.subject or view.target)[2]])


class LightMap:
    """The scenery's shadows on the ground, as how much sun is left.

    None of it moves, so the next map is drawn a square a frame while the last one is in use.
    """

    MOVED, LOST = 0.1, 0.35
    """How far out of place, as a share of its side, before another is begun, and is hurried."""

    def __init__(self, context: gl.Context, texels: int, reach: float) -> None:
        self._context, self._texels, self._reach = context, texels, reach
        size, edge = (texels, texels), gl.CLAMP_TO_EDGE
        depth = context.depth_texture(size)
        self._front, self._back = (
            context.framebuffer(
                color_attachments=[context.texture(size, components=1, wrap_x=edge, wrap_y=edge)],
                depth_attachment=depth,
            )
            for _ in range(2)
        )
        self._shown: _SunMap | None = None
        self._coming: _SunMap | None = None
        self._queue: list[Uploaded] = []
        self._squares, self._is_steep = 0, False

    def update(self, view: Perspective, cache: SquareCache, waits: bool) -> Floats:
        """Binds it, and returns the matrix from a place, taken from the eye, to the map."""
        middle, side, shown = _ahead_of(view, 0.45 * self._reach), 1.6 * self._reach, self._shown
        off = np.abs(middle - shown.origin).max() / side if shown else np.inf
        is_due = off > self.MOVED or (shown and len(shown.squares(cache)) > self._squares)
        is_urgent = is_due and (waits or off > self.LOST)
        if is_urgent or (is_due and not self._coming):
            self._begin(_SunMap(middle, side, self._texels), cache)
        if self._coming:
            count = len(self._queue) if is_urgent else 1 + (off > 2 * self.MOVED)
            self._draw(self._coming, self._queue[:count])
            del self._queue[:count]
            if not self._queue:
                self._shown, self._coming = self._coming, None
                self._front, self._back = self._back, self._front
        assert self._shown
        self._front.color_attachments[0].use(LIGHT_MAP_UNIT)
        return self._shown.from_eye(view)

    def _begin(self, coming: _SunMap, cache: SquareCache) -> None:
        self._coming, self._queue = coming, coming.squares(cache)
        self._squares = len(self._queue)
        self._is_steep = any(square.is_steep for square in self._queue)
        with self._back.activate():
            native.glClearColor(1, 1, 1, 1)
            native.glClear(native.GL_COLOR_BUFFER_BIT | native.GL_DEPTH_BUFFER_BIT * self._is_steep)

    def _draw(self, onto: _SunMap, squares: list[Uploaded]) -> None:
        """Where the land is steep it is drawn too, or a tree would shade the hill above it."""
        context, caster = self._context, program(self._context, "caster")
        with self._back.activate(), context.enabled_only(*[context.DEPTH_TEST] * self._is_steep):
            # The rim stays sunny, since all that lies off the map takes its light from there.
            native.glScissor(1, 1, self._texels - 2, self._texels - 2)
            for square in squares:
                if square.is_steep:
                    square.ground.draw(onto.aim(caster, sunlight=1.0))
                square.things.draw(onto.aim(caster), square.runs.distant())


class ShadowMap:
    """The height of the first thing that each ray meets, near the camera. Drawn on every frame."""

    SIDE, AHEAD = 110.0, 40.0

    def __init__(self, context: gl.Context, texels: int) -> None:
        self._context, self._texels = context, texels
        self._depth = context.depth_texture((texels, texels))
        self._depth.compare_func, self._depth.filter = None, (gl.NEAREST, gl.NEAREST)
        unused = context.texture((texels, texels), components=1)  # Arcade insists on a color
        self._framebuffer = context.framebuffer(
            color_attachments=[unused], depth_attachment=self._depth
        )

    def update(
        self, view: Perspective, cache: SquareCache, draw_props: Callable[[Any], None],
        draw_cars: Callable[[Any], None],
    ) -> Floats:  # fmt: skip
        """As `LightMap.update`. The last two are given the program to draw with."""
        context, onto = self._context, _SunMap(_ahead_of(view, self.AHEAD), self.SIDE, self._texels)
        from_eye, caster = onto.from_eye(view), onto.aim(program(context, "caster"))
        posed = program(context, "caster", posed=True)
        posed["to_map"] = by_columns(from_eye)
        self._framebuffer.clear()
        with self._framebuffer.activate(), context.enabled_only(context.DEPTH_TEST):
            native.glEnable(native.GL_POLYGON_OFFSET_FILL)
            native.glPolygonOffset(3.0, 600.0)  # or a face would shade itself in stripes
            for square in onto.squares(cache):
                square.things.draw(caster, square.runs.close(has_fine_parts=True))
            draw_props(caster)
            draw_cars(posed)
            native.glDisable(native.GL_POLYGON_OFFSET_FILL)
        self._depth.use(SHADOW_MAP_UNIT)
        return from_eye
