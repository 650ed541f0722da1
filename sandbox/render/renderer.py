"""Draws a track and all that is on it in perspective, pass by pass."""

from collections.abc import Sequence
from functools import partial
from itertools import compress
from math import dist
from typing import Any, NamedTuple

import numpy as np
from arcade import gl
from pyglet import gl as native

from sandbox.core.maths import Pose, ramp
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.render import blots
from sandbox.render.car_models import car_glows, car_shade, draw_cars, draw_ghost, drawn_again
from sandbox.render.film import Film, translucent
from sandbox.render.guide_marks import GuideMarks
from sandbox.render.meshes import decals
from sandbox.render.meshes.backdrop import backdrop
from sandbox.render.meshes.mesh import Vertices
from sandbox.render.meshes.squares import SquareBuilder
from sandbox.render.outlook import Outlook
from sandbox.render.perspective import NEAREST, Perspective
from sandbox.render.programs import ADD, Triangles, prepare, program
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

REAL_HORIZON = 6000.0
"""Meters of land that are shown around a real place."""
_DEPTH_SLICES = (0.0, 0.85), (0.85, 0.93), (0.93, 0.98), (0.98, 0.999)
"""Each level of detail lies behind the finer one, and the backdrop behind them all."""
_HEADLIGHT_REACH, _CAR_REACH = 57.0, 4.0
_HALF_LIT, _SUNLIT, _LUMINOUS = (0.6, 0.0), (1.0, 0.0), (1.0, 1.0)
"""Values of `glow` in paint.glsl."""
_SMOKE, _SHADE, _GLOW = (1.3, 0.3), (1.5, 0.0), (0.8, 0.0)
"""Values of `form` in soft.glsl."""
_THROUGH_SMOKE = 0.78
_HALO_RADIUS, _HALO = 1.3, (255, 190, 100, 140)


class Cast(NamedTuple):
    """What moves, in one frame."""

    cars: Sequence[Stance]
    ghosts: Sequence[Stance]
    props: Sequence[Pose] | None
    scored: Scored
    guide: GuideMarks | None
    traces: TireEffects | None
    effects_level: float


class _Station(NamedTuple):
    """What each rectangle of the screen needs for itself."""

    film: Film
    light_map: LightMap | None


class Renderer:
    def __init__(self, context: gl.Context, track: Track, quality: Quality) -> None:
        self.quality, self._context, self._track = quality, context, track
        builder = SquareBuilder(track)
        self._style = style = builder.scenery.style
        self._is_night = style.night is not None
        is_real = track.terrain.bounds is not None
        self._ranges = [quality.near, quality.far, REAL_HORIZON][: 2 + is_real]
        self.squares = SquareCache(context, builder, self._ranges)
        self._stations: dict[Rect, _Station] = {}
        self._has_shadows = not self._is_night or bool(quality.shadow_map)
        """Those of the moon are too faint to be worth a software renderer's time."""
        self._shadow_map = ShadowMap(context, quality.shadow_map) if quality.shadow_map else None
        self._backdrop = Triangles(context, backdrop(style, track.spec.seed, not is_real))
        self._props = PropModels(context, track)
        self.targets = TargetModels(context, track, builder.relief)
        self._passing = Triangles(context, decals.NO_DECALS)

        self._headlights = quality.headlights * self._is_night
        near = partial(program, context, shadow_map=bool(quality.shadow_map))
        lit = partial(near, headlights=self._headlights)
        self._car, self._plain, self._soft = (
            near("car"),
            program(context, "solid"),
            program(context, "soft"),
        )
        things = partial(lit, "solid", by_vertex=not quality.samples)
        self._close_things, self._things = things(cutaway=True), things()
        self._ground, self._paint = (
            lit(name, light_map=self._has_shadows) for name in ("solid", "paint")
        )
        self._plain_paint, self._deck_paint = program(context, "paint"), lit("paint", cutaway=True)

    def draw(
        self, paint: Painter, view: Perspective, cast: Cast, waits: bool, is_strained: bool
    ) -> None:
        film, light_map = self._station(view.rect)
        levels = self.squares.in_view(view, waits)
        self._props.follow(cast.props)
        self.targets.follow(cast.scored)
        outlook = Outlook(self._context, view, self._style.sky, self._ranges)

        def passes() -> None:
            if light_map:
                outlook.map_light(light_map.update(view, self.squares, waits), self.quality.shadows)
            if self._shadow_map:
                cars = partial(draw_cars, self._context, view=view, cars=cast.cars)
                outlook.map_shadows(
                    self._shadow_map.update(view, self.squares, self._props.draw, cars)
                )
            outlook.cut_hole(self._context.active_framebuffer.height)
            outlook.switch_on(cast.cars[: self._headlights])
            self._slice(outlook, 0)
            self._draw_near(outlook, levels[0], cast)
            native.glFlush()  # a software renderer can begin on its other threads
            self._draw_distance(outlook, levels)
            self._slice(outlook, 0)
            self._draw_paint(view, levels[0], cast)
            self._draw_effects(view, levels[0], cast)
            native.glDepthRange(0.0, 1.0)

        pixels = view.rect.width * view.rect.height * paint.scale**2
        resolution = self.quality.resolution_for(pixels, is_strained)
        film.expose(
            paint, view.rect, self.quality.samples, self._style.sky.haze, passes, resolution
        )
        self.squares.build_ahead()  # while the picture is being filled in

    def _station(self, rect: Rect) -> _Station:
        """A window that is resized gives a view a new rectangle, which overlaps its last."""
        if rect not in self._stations:
            outdated = [each for each in self._stations if each.overlaps(rect)]
            outdated += list(self._stations)[: len(self._stations) >= MOST_VIEWS]
            kept = [self._stations.pop(each) for each in dict.fromkeys(outdated)]
            self._stations[rect] = kept[0] if kept else self._new_station()
            self.squares.views = len(self._stations)
        return self._stations[rect]

    def _new_station(self) -> _Station:
        texels, reach = self.quality.light_map, self.quality.shadows
        return _Station(
            Film(), LightMap(self._context, texels, reach) if self._has_shadows else None
        )

    def _draw_near(self, outlook: Outlook, near: list[Shown], cast: Cast) -> None:
        """Nearest first, so that what is hidden is never colored."""
        quality, lit_within = self.quality, self._lit_within
        draw_cars(
            self._context,
            self._car,
            outlook.view,
            _seen(outlook.view, cast.cars),
            self.squares.lamplight_at,
        )
        self._props.draw(self._things)
        prepare(self._context, self._close_things)
        for square, distance in near:
            if distance < quality.close:
                run = square.runs.close(has_fine_parts=distance < quality.fine)
            else:
                run = square.runs.distant(quality.stand_ins_at(distance))
            is_lit = distance < lit_within and (self._is_night or self._shadow_map)
            shader = (
                self._close_things
                if distance < outlook.to_subject
                else self._things
                if is_lit
                else self._plain
            )
            square.things.draw(shader, run)
        for square, distance in near:
            square.ground.draw(self._ground if distance < lit_within else self._plain)

    @property
    def _lit_within(self) -> float:
        """Further squares have neither shadows nor headlights on them."""
        return self.quality.shadows if self._has_shadows else _HEADLIGHT_REACH

    def _draw_distance(self, outlook: Outlook, levels: list[list[Shown]]) -> None:
        for level, shown in enumerate(levels[1:], 1):
            self._slice(outlook, level)
            for square, distance in shown:
                most = self.quality.far_scenery * ramp(distance, self._ranges[level], 0.0) ** 2
                square.things.draw(
                    program(self._context, "solid", sinks=True), square.runs.distant(most)
                )
                square.ground.draw(self._plain)
        native.glDepthRange(*_DEPTH_SLICES[-1])
        outlook.share(0.1, 2.0)
        with self._context.enabled_only(self._context.DEPTH_TEST):
            self._backdrop.draw(program(self._context, "backdrop"))

    def _draw_paint(self, view: Perspective, near: list[Shown], cast: Cast) -> None:
        plain = self._plain_paint
        with translucent(self._context):
            plain["glow"] = _HALF_LIT
            for square, distance in near:
                if distance < self.quality.close:
                    square.stains.draw(plain)
            for shader in (plain, self._paint, self._deck_paint):
                shader["glow"] = _SUNLIT
            for square, distance in near:
                square.paint.draw(self._paint if distance < self._lit_within else plain)
                square.deck_paint.draw(self._deck_paint)
            if self._track.has_bridges:
                prepare(self._context, self._deck_paint)
            if cast.traces:
                plain["glow"] = _HALF_LIT
                self._pass(cast.traces.marks.decals(view, cast.effects_level), plain)
            plain["glow"] = _LUMINOUS
            self.targets.triangles.draw(plain)
            if cast.guide and cast.cars:
                self._pass(cast.guide.decals(complex(*cast.cars[0].place[:2])), plain)
            casts = 0.0 if self._shadow_map or self._is_night else 1.0
            shade = [car_shade(cast.cars, casts)]
            if casts and self._track.props:
                shade.append(self._props.shade(complex(*view.eye[:2]), self.quality.dense))
            self._soft["form"] = _SHADE
            self._pass(decals.all_of(shade), self._soft)

    def _draw_effects(self, view: Perspective, near: list[Shown], cast: Cast) -> None:
        context, traces, soft = self._context, cast.traces, self._soft
        for ghost in sorted(cast.ghosts, key=lambda each: -dist(each.place, view.eye)):
            draw_ghost(context, self._car, view, ghost, cast.cars)
        with translucent(context):
            glows = [car_glows(view, cast.cars, self._is_night)]
            if lamps := [square.lamplight.heads for square, _ in near if square.lamplight]:
                heads = np.concatenate(lamps)
                glows.append(blots.facing(view, heads, np.array([_HALO_RADIUS]), np.array([_HALO])))
            if traces:
                self._draw_smoke(view, traces, cast)
                glows.append(traces.sparks.streaks(view, traces.time))
            context.blend_func, soft["form"] = ADD, _GLOW
            prepare(context, soft)
            self._pass(decals.all_of(glows), soft)

    def _draw_smoke(self, view: Perspective, traces: TireEffects, cast: Cast) -> None:
        """The car that is followed is drawn again over it, and so is never lost in it."""
        context, self._soft["form"] = self._context, _SMOKE
        cover = self.quality.smoke * (1 + cast.effects_level) / 2
        self._pass(
            smoke := traces.smoke.billows(view, traces.time, cover, self._style.sky), self._soft
        )
        with drawn_again(context):
            followed = cast.cars[: bool(view.subject and len(smoke))]
            draw_cars(context, self._car, view, followed, self.squares.lamplight_at, _THROUGH_SMOKE)

    def _slice(self, outlook: Outlook, level: int) -> None:
        native.glDepthRange(*_DEPTH_SLICES[level])
        outlook.share(0.6 * self._ranges[level - 1] if level else NEAREST, 2 * self._ranges[level])

    def _pass(self, vertices: Vertices, shader: Any) -> None:
        self._passing.replace(vertices)
        self._passing.draw(shader)


def _seen(view: Perspective, cars: Sequence[Stance]) -> list[Stance]:
    places = np.reshape([car.place for car in cars], (-1, 3))
    return list(compress(cars, view.sees(places, np.full(3, _CAR_REACH))))
