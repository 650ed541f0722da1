"""Draws cars in perspective, with their shadows and the glow of their lamps."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from math import dist, inf
from typing import Any

import numpy as np
from arcade import gl
from pyglet import gl as native

from sandbox.core import palette
from sandbox.core.maths import clamp, ramp
from sandbox.core.palette import Color, fade
from sandbox.render import blots
from sandbox.render.meshes import decals
from sandbox.render.meshes.car_mesh import car_vertices, height_of
from sandbox.render.meshes.mesh import SUN, Vertices
from sandbox.render.perspective import Perspective
from sandbox.render.programs import BLEND, Triangles, by_columns
from sandbox.render.stance import Stance
from sandbox.track.arrays import Floats
from sandbox.vehicle.setup import CarSetup

GHOST_OPACITY = 0.42
_ON_BOARD = 2.5
_SHADE = 12, 18, 40
_HEADLIGHT = 255, 240, 200, 255


@lru_cache(32)
def _model(context: gl.Context, setup: CarSetup, color: Color) -> Triangles:
    return Triangles(context, car_vertices(setup, color))


def draw_cars(
    context: gl.Context, shader: Any, view: Perspective, cars: Sequence[Stance],
    lamplight_at: Callable[[complex], Floats] | None = None, opacity: float = 1.0,
) -> None:  # fmt: skip
    for car in cars:
        shader["poses"] = by_columns(car.poses(view.eye))
        lamplight = lamplight_at(complex(*car.place[:2])) if lamplight_at else (0, 0, 0)
        shader.set_uniform_safe("lamplight", tuple(lamplight))
        shader.set_uniform_safe("state", (car.braking, opacity, car.is_shaded))
        _model(context, car.setup, car.color).draw(shader)


def draw_ghost(
    context: gl.Context, shader: Any, view: Perspective, ghost: Stance, cars: Sequence[Stance]
) -> None:
    """Its depth first, so that only its outside shows. It fades near the eye, and inside a car."""
    apart = min((dist(ghost.place, car.place) for car in cars), default=inf)
    if (
        opacity := GHOST_OPACITY
        * ramp(dist(ghost.place, view.eye), 3.0, 7.0)
        * ramp(apart, 0.2, 1.5)
    ):
        with drawn_again(context):
            for each in (0.0, opacity):
                draw_cars(context, shader, view, [ghost], opacity=each)


@contextmanager
def drawn_again(context: gl.Context) -> Iterator[None]:
    """Blends a car over itself, where its own depth is already stored."""
    with context.enabled_only(context.DEPTH_TEST, context.CULL_FACE, context.BLEND):
        context.blend_func = BLEND
        native.glDepthFunc(native.GL_LEQUAL)
        yield
        native.glDepthFunc(native.GL_LESS)


def car_shade(cars: Sequence[Stance], casts: float) -> Vertices:
    """Blots on the ground: one under each car, and with the strength `casts` its long shadow."""
    rows = []
    for car in cars:
        body, lift = car.setup.body, car.place[2] - car.ground
        forward, left, up = car.axes.T
        fall = up - SUN / max(SUN @ up, 0.3)
        middle = car.point((body.to_front_axle - body.to_rear_axle) / 2, 0, 0.02) - (0, 0, lift)
        long, wide, height = forward * body.length, left * body.width, height_of(car.setup)
        rows.append((middle + fall * lift, 0.64 * long, 0.76 * wide, 170 / (1 + 2 * lift)))
        for share, size in ((0.3, 0.62), (0.7, 0.4)) if casts else ():
            rows.append(
                (middle + fall * (lift + share * height), size * long, 0.7 * wide, 88 * casts)
            )
    if not rows:
        return decals.NO_DECALS
    middles, along, across, strength = map(np.array, zip(*rows, strict=True))
    return blots.ovals(
        middles, along, across, np.column_stack((np.tile(_SHADE, (len(rows), 1)), strength))
    )


def car_glows(view: Perspective, cars: Sequence[Stance], is_night: bool) -> Vertices:
    """Around the lamps that face the eye."""
    places, sizes, colors = [], [], []
    for car in cars:
        if dist(car.place, view.eye) < _ON_BOARD:
            continue
        (nose, side), _, (tail, _), _ = car.setup.body.outline
        facing = float(car.axes[:, 0] @ (view.eye - car.place)) / dist(car.place, view.eye)
        height = height_of(car.setup)
        red = (0.45 * is_night + 0.55 * car.braking) * clamp(0.4 - 1.5 * facing, 0, 1)
        white = is_night * clamp(0.2 + 1.5 * facing, 0, 0.8)
        for x, z, color in (
            (tail - 0.1, 0.55, fade(palette.BRAKE_LIGHT, red)),
            (nose + 0.1, 0.42, fade(_HEADLIGHT, white)),
        ):
            if color[3]:
                places += [car.point(x, y * side, z * height) for y in (-0.56, 0.56)]
                sizes += [0.3 + 0.12 * is_night] * 2
                colors += [color] * 2
    return (
        blots.facing(view, np.array(places), np.array(sizes), np.array(colors))
        if places
        else decals.NO_DECALS
    )
