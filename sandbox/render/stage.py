"""Draws a track and all that is on it in perspective, pass by pass."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from arcade import gl
from pyglet import gl as native

from sandbox.core.maths import Pose
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.render.car_models import GHOST_OPACITY, car_glows, car_shade, draw_cars
from sandbox.render.film import Film
from sandbox.render.meshes import decals
from sandbox.render.meshes.backdrop import backdrop
from sandbox.render.meshes.mesh import Vertices
from sandbox.render.meshes.squares import SquareBuilder
from sandbox.render.outlook import Outlook
from sandbox.render.perspective import NEAREST, Perspective
from sandbox.render.programs import ADD, BLEND, Triangles, program
from sandbox.render.prop_models import PropModels
from sandbox.render.quality import Quality
from sandbox.render.shadows import LightMap, ShadowMap
from sandbox.render.square_cache import Shown, SquareCache
from sandbox.render.stance import Stance
from sandbox.render.target_models import TargetModels
from sandbox.render.targets import Scored
from sandbox.render.tiles import MOST_VIEWS
from sandbox.render.tire_effects import TireEffects
from sandbox.track.compiled import Track

REAL_HORIZON = 7000.0
"""Meters of land that are shown around a real place."""
_DEPTH_SLICES = (0.0, 0.85), (0.85, 0.93), (0.93, 0.98), (0.98, 0.999)
"""Each level of detail lies behind the finer one, and the backdrop behind them all."""
_MAPPED = 190.0
"""No square further off than this is on the light map."""
_HEADLIGHT_REACH = 45.0
_NOTHING = np.zeros(3, decals.DECAL)
"""Drawn where there is nothing yet, so that its program is compiled before the drive."""


class Cast(NamedTuple):
    """What moves, in one frame."""

    cars: Sequence[Stance]
    ghosts: Sequence[Stance]
    props: Sequence[Pose] | None
    scored: Scored
    traces: TireEffects | None
    effects_level: float


class _Station(NamedTuple):
    """What each rectangle of the screen needs for itself."""

    film: Film
    light_map: LightMap


class Stage:
    def __init__(self, context: gl.Context, track: Track, quality: Quality) -> None:
        self.quality, self._context, self._track = quality, context, track
        builder = SquareBuilder(track)
        self._style = builder.scenery.style
        self._is_night = self._style.night is not None
        self._ranges = [quality.near, quality.far, *[REAL_HORIZON] * bool(track.terrain.bounds)]
        self.squares = SquareCache(context, builder)
        self._stations: dict[Rect, _Station] = {}
        self._shadow_map = ShadowMap(context, quality.shadow_map) if quality.shadow_map else None
        self._backdrop = Triangles(
            context, backdrop(self._style, track.spec.seed, len(self._ranges) < 3)
        )
        self._props = PropModels(context, track)
        self._targets = TargetModels(context, track, builder.relief)
        self._passing = Triangles(context, decals.NO_DECALS)
        self._shader = partial(program, context, shadow_map=bool(quality.shadow_map))
        self._headlights = quality.headlights * self._is_night

    def draw(self, paint: Painter, view: Perspective, cast: Cast, waits: bool) -> None:
        station = self._station(view.rect)
        levels = self.squares.in_view(view, self._ranges, waits)
        self._props.follow(cast.props)
        self._targets.follow(cast.scored)
        outlook = Outlook(self._context, view, self._style.sky, self._ranges[-1])

        def passes() -> None:
            outlook.map_light(station.light_map.update(view, self.squares, waits))
            if self._shadow_map:
                cars = partial(draw_cars, self._context, view=view, cars=cast.cars)
                outlook.map_shadows(
                    self._shadow_map.update(view, self.squares, [self._props.draw], cars)
                )
            outlook.switch_on(cast.cars[: self._headlights])
            self._draw_solids(outlook, levels, cast)
            self._draw_translucent(outlook, levels[0], cast)

        station.film.expose(paint, view.rect, self.quality.samples, self._style.sky.haze, passes)
        self._targets.draw_tags(paint, view)

    def _station(self, rect: Rect) -> _Station:
        """A window that is resized gives a view a new rectangle, which overlaps its last."""
        if rect not in self._stations:
            outdated = [each for each in self._stations if each.overlaps(rect)]
            outdated += list(self._stations)[: len(self._stations) >= MOST_VIEWS]
            kept = [self._stations.pop(each) for each in dict.fromkeys(outdated)]
            light_map = (
                kept[0].light_map
                if kept
                else LightMap(self._context, self.quality.light_map, self._track.flat)
            )
            self._stations[rect] = _Station(Film(), light_map)
            self.squares.views = len(self._stations)
        return self._stations[rect]

    def _draw_solids(self, outlook: Outlook, levels: list[list[Shown]], cast: Cast) -> None:
        """Nearest first, so that what is hidden is never colored."""
        view, solid = outlook.view, partial(self._shader, "solid")
        plain = program(self._context, "solid")
        lit = _HEADLIGHT_REACH + np.linalg.norm(np.subtract(view.target, view.eye))
        self._slice(outlook, 0)
        draw_cars(self._context, self._shader("car"), view, cast.cars)
        self._props.draw(solid(headlights=self._headlights))
        for square, distance in levels[0]:
            if square.things:
                count = None if distance < self.quality.detail else square.coarse
                if distance < max(outlook.to_subject, lit * self._is_night):
                    shader = solid(cutaway=True, headlights=self._headlights)
                else:
                    shader = solid() if distance < ShadowMap.SIDE else plain
                square.things.draw(shader, count)
        for square, distance in levels[0]:
            if square.ground:
                is_mapped = distance < _MAPPED
                square.ground.draw(
                    solid(light_map=True, headlights=self._headlights) if is_mapped else plain
                )
        for level, shown in enumerate(levels[1:], 1):
            self._slice(outlook, level)
            for square, _ in shown:
                for triangles in filter(None, (square.things, square.ground)):
                    triangles.draw(plain)
        native.glDepthRange(*_DEPTH_SLICES[-1])
        outlook.share(0.1, 2.0)
        with self._context.enabled_only(self._context.DEPTH_TEST):
            self._backdrop.draw(program(self._context, "backdrop"))

    def _draw_translucent(self, outlook: Outlook, near: list[Shown], cast: Cast) -> None:
        context, view, traces = self._context, outlook.view, cast.traces
        paint, soft = self._shader("paint", headlights=self._headlights), program(context, "soft")
        self._slice(outlook, 0)
        with self._blending():
            paint["luminous"] = 0.0
            for square, _ in near:
                if square.paint:
                    square.paint.draw(paint)
            if traces:
                self._pass(traces.marks.decals(view, cast.effects_level, on_bridges=False), paint)
            if self._track.has_bridges:
                outlook.share(*self._planes(0), on_ground=False)
                for square, _ in near:
                    if square.deck_paint:
                        square.deck_paint.draw(paint)
                if traces:
                    self._pass(
                        traces.marks.decals(view, cast.effects_level, on_bridges=True), paint
                    )
                outlook.share(*self._planes(0))
            paint["luminous"] = 1.0
            self._targets.triangles.draw(paint)
            casts = 0.0 if self._shadow_map else 0.3 if self._is_night else 1.0
            shade = [car_shade(cast.cars, casts), _NOTHING]
            if casts and self._track.props:
                shade.append(self._props.shade(complex(*view.eye[:2]), 2 * self.quality.detail))
            self._pass(decals.all_of(shade), soft)
        self._draw_ghosts(view, cast.ghosts)
        with self._blending():
            glows = [car_glows(view, cast.cars, self._is_night), _NOTHING]
            if traces:
                cover = self.quality.smoke * cast.effects_level
                self._pass(traces.smoke.billows(view, traces.time, cover, self._style.sky), soft)
                glows.append(traces.sparks.streaks(view, traces.time))
            context.blend_func = ADD
            self._pass(decals.all_of(glows), soft)
        native.glDepthRange(0.0, 1.0)

    def _draw_ghosts(self, view: Perspective, ghosts: Sequence[Stance]) -> None:
        """Depth first, so that only the outside of each shows. One at the eye would blind it."""
        context, shader = self._context, self._shader("car")
        for ghost in ghosts:
            opacity = GHOST_OPACITY * np.interp(
                np.linalg.norm(ghost.place - view.eye), (3, 7), (0, 1)
            )
            with context.enabled_only(context.DEPTH_TEST, context.CULL_FACE, context.BLEND):
                context.blend_func = BLEND
                native.glDepthFunc(native.GL_LEQUAL)
                for each in (0.0, opacity) if opacity else ():
                    draw_cars(context, shader, view, [ghost], each)
                native.glDepthFunc(native.GL_LESS)

    def _planes(self, level: int) -> tuple[float, float]:
        near = 0.6 * self._ranges[level - 1] if level else NEAREST
        return near, 2 * self._ranges[level]

    def _slice(self, outlook: Outlook, level: int) -> None:
        native.glDepthRange(*_DEPTH_SLICES[level])
        outlook.share(*self._planes(level))

    @contextmanager
    def _blending(self) -> Iterator[None]:
        context = self._context
        with context.enabled_only(context.DEPTH_TEST, context.BLEND):
            context.blend_func, context.active_framebuffer.depth_mask = BLEND, False
            yield
            context.active_framebuffer.depth_mask = True

    def _pass(self, vertices: Vertices, shader: Any) -> None:
        self._passing.replace(vertices)
        self._passing.draw(shader)
