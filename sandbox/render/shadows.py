"""Two maps of the sun's rays. A place on either is where its ray meets the level of the origin."""

from collections.abc import Callable, Iterable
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
_LONGEST_SHADOW = 40.0
_KEEP_COLOR, _KEEP_ALPHA = (gl.ZERO, gl.ONE, gl.ONE, gl.ZERO), (gl.ONE, gl.ONE, gl.ZERO, gl.ONE)


class _SunMap:
    """A square of ground ahead of a camera."""

    def __init__(self, view: Perspective, side: float, lead: float, texels: int) -> None:
        ahead = view.axes[2] * (1, 1, 0)
        middle = view.eye + ahead * lead * side
        middle[2] = view.target[2]
        # On whole texels, so that the edges of shadows do not crawl as it moves.
        self.origin = np.round(middle / (side / texels)) * (side / texels)
        self.origin[:2] += (
            np.round(self.origin[2] * _FALL * texels / side) * side / texels
            - self.origin[2] * _FALL
        )
        self.side = side
        self.matrix = np.array([
            [1 / side, 0, _FALL[0] / side, 0.5], [0, 1 / side, _FALL[1] / side, 0.5],
            [0, 0, -1 / _DEPTH, 0.5], [0, 0, 0, 1],
        ])  # fmt: skip

    def from_eye(self, view: Perspective) -> Floats:
        matrix = self.matrix.copy()
        matrix[:, 3] = self.matrix @ (*(view.eye - self.origin), 1)
        return matrix

    def squares(self, cache: SquareCache) -> list[Uploaded]:
        middle = complex(*self.origin[:2]) - complex(*_FALL) * _LONGEST_SHADOW / 5
        return cache.near(middle, self.side / 2 + _LONGEST_SHADOW / 3)

    def aim(self, shader: Any, sunlight: float = 0.0) -> Any:
        shader["to_map"], shader["origin"] = by_columns(self.matrix), (*self.origin, sunlight)
        return shader


class LightMap:
    """The scenery's shadows and lamplight on the ground.

    None of it moves, so the next map is drawn a square a frame while the last one is in use.
    """

    SIDE, LEAD = 250.0, 0.27
    MOVED = 14.0
    """Meters that the map must be out of place before another is begun."""
    LOST = 75.0

    def __init__(self, context: gl.Context, texels: int, is_flat: bool) -> None:
        self._context, self._texels, self._is_flat = context, texels, is_flat
        size, edge = (texels, texels), gl.CLAMP_TO_EDGE
        depth = None if is_flat else context.depth_texture(size)
        self._front, self._back = (
            context.framebuffer(
                color_attachments=[context.texture(size, wrap_x=edge, wrap_y=edge)],
                depth_attachment=depth,
            )
            for _ in range(2)
        )
        self._shown: _SunMap | None = None
        self._coming: _SunMap | None = None
        self._queue: list[Uploaded] = []
        self._squares = 0

    def update(self, view: Perspective, cache: SquareCache, waits: bool) -> Floats:
        """Binds it, and returns the matrix from a place, taken from the eye, to the map."""
        wanted = _SunMap(view, self.SIDE, self.LEAD, self._texels)
        off = np.abs(wanted.origin - self._shown.origin).max() if self._shown else np.inf
        is_due = off > self.MOVED or (
            self._shown and len(self._shown.squares(cache)) > self._squares
        )
        is_urgent = is_due and (waits or off > self.LOST)
        if is_urgent or (is_due and not self._coming):
            self._coming, self._queue = wanted, wanted.squares(cache)
            self._squares = len(self._queue)
            self._back.clear(color=(0, 0, 0, 255))
        if self._coming:
            count = len(self._queue) if is_urgent else 1 + (off > self.LOST / 2) * 2
            self._draw(self._coming, self._queue[:count])
            del self._queue[:count]
            if not self._queue:
                self._shown, self._coming = self._coming, None
                self._front, self._back = self._back, self._front
        assert self._shown
        self._front.color_attachments[0].use(LIGHT_MAP_UNIT)
        return self._shown.from_eye(view)

    def _draw(self, onto: _SunMap, squares: list[Uploaded]) -> None:
        context, caster = self._context, program(self._context, "caster")
        with self._back.activate(), context.enabled_only(context.BLEND, context.DEPTH_TEST):
            context.blend_func = _KEEP_COLOR
            for square in squares:
                if square.ground and not self._is_flat:  # or a tree would shade the hill above it
                    square.ground.draw(onto.aim(caster, sunlight=1.0))
                if square.things:
                    square.things.draw(onto.aim(caster))
            context.disable(context.DEPTH_TEST)
            context.blend_func = _KEEP_ALPHA
            for square in squares:
                if square.pools:
                    square.pools.draw(onto.aim(program(context, "caster", pools=True)))


class ShadowMap:
    """The height of the first thing that each ray meets, near the camera. Drawn on every frame."""

    SIDE, LEAD = 110.0, 0.36

    def __init__(self, context: gl.Context, texels: int) -> None:
        self._context, self._texels = context, texels
        self._depth = context.depth_texture((texels, texels))
        self._depth.compare_func, self._depth.filter = None, (gl.NEAREST, gl.NEAREST)
        unused = context.texture((texels, texels), components=1)  # Arcade insists on a color
        self._framebuffer = context.framebuffer(
            color_attachments=[unused], depth_attachment=self._depth
        )

    def update(
        self, view: Perspective, cache: SquareCache | None, movers: Iterable[Callable[[Any], None]],
        cars: Callable[[Any], None],
    ) -> Floats:  # fmt: skip
        """As `LightMap.update`. Each of the others draws its triangles with the given program."""
        context, onto = self._context, _SunMap(view, self.SIDE, self.LEAD, self._texels)
        from_eye, caster = onto.from_eye(view), onto.aim(program(context, "caster"))
        self._framebuffer.clear()
        with self._framebuffer.activate(), context.enabled_only(context.DEPTH_TEST):
            context.enable(native.GL_POLYGON_OFFSET_FILL)
            native.glPolygonOffset(3.0, 600.0)  # or a face would shade itself in stripes
            for square in onto.squares(cache) if cache else ():
                if square.things:
                    square.things.draw(caster)
            for draw in movers:
                draw(caster)
            posed = program(context, "caster", posed=True)
            posed["to_map"] = by_columns(from_eye)
            cars(posed)
            context.disable(native.GL_POLYGON_OFFSET_FILL)
        self._depth.use(SHADOW_MAP_UNIT)
        return from_eye
