"""Cars from above, to the size of their setups: bodies, ghosts, headlights and wheel arrows."""

from cmath import rect as polar
from collections.abc import Sequence
from functools import lru_cache
from math import log2
from typing import NamedTuple

from sandbox.core import palette
from sandbox.core.frame import Frame
from sandbox.core.maths import GRAVITY, Pose, clamp, ramp
from sandbox.core.palette import Color, fade, mix
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.shapes import Stamp
from sandbox.scenery.car_bodies import (
    GLASS,
    Profile,
    color_of,
    outline_of,
    trim_colors,
)
from sandbox.scenery.dressed_cars import livery_within, shape_of
from sandbox.scenery.light import SHADOW_FALL
from sandbox.track.arrays import as_xy
from sandbox.vehicle.setup import Appearance, Body, CarSetup

TIRE_WIDTH = 0.27
TIRE_SIZE = 2.5
"""A tire's drawn length in radii: larger than life, so that the steering is easy to read."""
SMALLEST = 14
"""Layout units. From far away a car is drawn this long, whatever its true size."""
BODY_LEAN, ROOF_LEAN = 2.0, 4.5
"""Meters moved for a radian of roll or pitch: about four times life, or it would not show."""
MOST_LEAN = 0.07
BEAM_LENGTH, BEAM_WIDTH = 26.0, 18.0

_HEADLIGHT = (255, 240, 190, 255)
_BEAM = (255, 235, 170, 255)


class _Parts(NamedTuple):
    """In the car's own axes."""

    body: Stamp
    cabin: Stamp
    outline: Stamp
    size: float
    """How much larger than life."""


def draw_car(
    paint: Painter, car: CarSetup, frame: Frame, color: Color | None = None, hidden: float = 0.0,
    is_rival: bool = False,
) -> None:  # fmt: skip
    """Each tire but a rival's has a stripe in the color of its graph.

    Under a bridge, `hidden` goes to 1.
    """
    body, parts = car.body, _parts_of(paint, car, color)
    origin, forward = complex(frame.x, frame.y), polar(1.0, frame.heading)
    middle = origin + _middle(body) * parts.size * forward
    length, width, opacity = body.length * parts.size, body.width * parts.size, 1 - 0.7 * hidden
    shadow = middle + SHADOW_FALL * (2.0 if frame.airborne else 0.55)
    shade = fade(palette.SHADOW, 1.7 * (1 - hidden))
    paint.box(shadow.real, shadow.imag, length, width * 1.1, frame.heading, shade, 0.5, blur=0.35)
    pitch, roll = (clamp(angle, -MOST_LEAN, MOST_LEAN) for angle in (frame.pitch, frame.roll))
    lean = -complex(pitch, roll) * forward
    paint.stamp(parts.body, middle + lean * BODY_LEAN, forward, opacity)
    paint.stamp(parts.cabin, middle + lean * ROOF_LEAN, forward, opacity)
    angles = [wheel.steer_angle for wheel in frame.wheels]
    _draw_wheels(paint, car, origin, frame.heading, angles, parts.size, opacity, not is_rival)
    if braking := ramp(max(frame.brake, frame.handbrake), 0.0, 0.3):
        for side in (-0.27, 0.27):
            x = middle + lean * BODY_LEAN + complex(-0.49 * length, side * width) * forward
            red = fade(palette.BRAKE_LIGHT, braking)
            paint.box(x.real, x.imag, 0.4, 0.62, frame.heading, red, 0.2, blur=0.3)
    if hidden:
        paint.stamp(parts.outline, middle, forward, hidden)


def draw_ghost(
    paint: Painter, car: CarSetup, pose: Pose, steer_angle: float = 0.0,
    color: Color = palette.GHOST,
) -> None:  # fmt: skip
    parts = _parts_of(paint, car, color)
    origin, forward = complex(pose.x, pose.y), polar(1.0, pose.heading)
    middle = origin + _middle(car.body) * parts.size * forward
    angles = (steer_angle, steer_angle, 0.0, 0.0)
    _draw_wheels(paint, car, origin, pose.heading, angles, parts.size, 0.4, False)
    for stamp, opacity in ((parts.body, 0.35), (parts.cabin, 0.3), (parts.outline, 0.9)):
        paint.stamp(stamp, middle, forward, opacity)


def draw_headlights(paint: Painter, car: CarSetup, frame: Frame) -> None:
    """Call inside `paint.blending("light")`."""
    forward = polar(1.0, frame.heading)
    nose = complex(frame.x, frame.y) + (car.body.outline[0][0] - 0.5) * forward
    for share in (1.0, 0.7):  # one pass can at most double the light
        paint.beam(nose, share * BEAM_LENGTH * forward, share * BEAM_WIDTH, fade(_BEAM, share**3))
    tail = nose - car.body.length * forward
    glow = fade(palette.BRAKE_LIGHT, 0.6 + 0.4 * ramp(frame.brake, 0.0, 0.3))
    paint.box(tail.real, tail.imag, 3.0, 3.0, 0.0, glow, 1.5, blur=3.0)


def _middle(body: Body) -> float:
    return (body.to_front_axle - body.to_rear_axle) / 2


def _draw_wheels(
    paint: Painter, car: CarSetup, origin: complex, heading: float, angles: Sequence[float],
    size: float, opacity: float, striped: bool,
) -> None:  # fmt: skip
    """On the body's sides, whatever the track width, so that they leave its outline clear."""
    forward, side = polar(size, heading), car.body.width / 2 + 0.04
    length, width = TIRE_SIZE * car.tires.radius * size, TIRE_WIDTH * size
    rubber = fade(palette.SKID, opacity)
    for (x, y), angle, color in zip(
        car.body.wheel_places, angles, palette.WHEEL_COLORS, strict=True
    ):
        at, turn = origin + complex(x, side if y > 0 else -side) * forward, heading + angle
        paint.box(at.real, at.imag, length, width, turn, rubber, width / 3)
        if striped:
            paint.box(at.real, at.imag, 0.7 * length, 0.3 * width, turn, fade(color, opacity), 1)


def _parts_of(paint: Painter, car: CarSetup, color: Color | None) -> _Parts:
    px, size = 2 ** (round(3 * log2(paint.px)) / 3), (car.body.length, car.body.width)
    return _record_parts(paint, car.appearance, size, color or color_of(car), px)


@lru_cache(128)
def _record_parts(
    paint: Painter, look: Appearance, true_size: tuple[float, float], color: Color, px: float
) -> _Parts:
    style, paints = shape_of(look), trim_colors(look, color)
    size = max(1.0, SMALLEST * px / true_size[0])
    length, width = (side * size for side in true_size)

    def shape(profile: Profile, fill: Color | None, rim: Color, rim_width: float) -> None:
        outline = outline_of(profile, length, width)
        left = outline[: len(profile)]
        if fill:
            paint.strip(as_xy(left), as_xy(left.conj()), fill)
        paint.polyline(as_xy(outline), rim, rim_width, closed=True)

    def box(ahead: float, left: float, long: float, wide: float, fill: Color, bend: float) -> None:
        for y in {left * width, -left * width}:
            paint.box(ahead * length, y, long * length, wide * width, 0, fill, bend * width)

    def livery(panel: Profile) -> None:
        for triangle in livery_within(look, panel, length, width):
            paint.triangles(as_xy(triangle), paints["accent"])

    def trim(high: bool) -> None:
        for part in style.trim:
            if style.is_high(part) == high and (part.low or 1) > 0.5:
                box(*part[:4], paints[part.paint], part.rounding)

    def body() -> None:
        box(style.glass[1][0] - 0.03, 0.5, 0.035, 0.14, color, 0.04)  # the mirrors
        for part in style.trim:  # what is low shows only where it sticks out
            if (part.low or 1) <= 0.5:
                box(*part[:4], paints[part.paint], part.rounding)
        shape(style.outline, color, mix(color, palette.WALL, 0.2), max(px, 0.07))
        livery(style.outline)
        trim(high=False)
        box(0.445, style.outline[1][1] / 2 - 0.12, 0.045, 0.18, _HEADLIGHT, 0.05)
        box(-0.48, style.outline[-2][1] / 2 - 0.18, 0.028, 0.24, palette.CURB, 0.03)

    def cabin() -> None:
        shape(style.glass, GLASS, GLASS, px)
        if style.roof:
            front, rear, wide = style.roof
            box((front + rear) / 2, 0, front - rear, wide, mix(color, palette.TEXT, 0.15), 0.08)
            livery(style.roof_outline)
        trim(high=True)

    outline = paint.record(lambda: shape(style.outline, None, color, 1.6 * px))
    return _Parts(paint.record(body), paint.record(cabin), outline, size)


def contact_points(body: Body, frame: Frame) -> list[complex]:
    """Where each tire touches the ground."""
    center, forward = complex(frame.x, frame.y), polar(1.0, frame.heading)
    return [center + complex(*place) * forward for place in body.wheel_places]


HEADING, VELOCITY, FORCE = palette.TEXT, palette.INFO, palette.BAD
LEGEND = {"Where it points": HEADING, "Where it is going": VELOCITY, "Tire force": FORCE}
LEGEND_SIZE = (164, 78)

HEADING_LENGTH = 3.2
SECONDS_SHOWN = 0.35
LONGEST_VELOCITY = 6.0
FORCE_LENGTH = 3.2
"""Meters of arrow for a force of a quarter of the car's weight."""


def draw_wheel_arrows(paint: Painter, car: CarSetup, frame: Frame) -> None:
    """The angle between a wheel's first two arrows is its slip angle."""
    per_newton = FORCE_LENGTH * 4 / (car.body.mass * GRAVITY)
    per_speed = min(SECONDS_SHOWN, LONGEST_VELOCITY / max(frame.speed, 1.0))
    for place, wheel in zip(contact_points(car.body, frame), frame.wheels, strict=True):
        facing = polar(1.0, frame.heading + wheel.steer_angle)
        velocity = complex(wheel.velocity_long, wheel.velocity_lat)
        force = complex(wheel.force_long, wheel.force_lat)
        _draw_arrow(paint, place, velocity * facing * per_speed, VELOCITY)
        _draw_arrow(paint, place, force * facing * per_newton, FORCE)
        _draw_arrow(paint, place, facing * HEADING_LENGTH, HEADING)


def draw_arrow_legend(paint: Painter, rect: Rect) -> None:
    paint.rect(rect, theme.GLASS, theme.PANEL_RADIUS)
    rows = rect.inset(12, 9).rows(len(LEGEND), 0)
    for row, (meaning, color) in zip(rows, LEGEND.items(), strict=True):
        _draw_arrow(paint, complex(row.x, row.center_y), 24, color)
        paint.text(meaning, row.x + 34, row.center_y, theme.CAPTION)


def _draw_arrow(paint: Painter, tail: complex, arrow: complex, color: Color) -> None:
    px = paint.px
    if abs(arrow) < 4 * px:
        return
    tip, barb = tail + arrow, arrow / abs(arrow) * 6 * px
    ends = (tail, tip - barb * (1 + 0.6j), tip - barb * (1 - 0.6j))
    for shade, width in ((palette.WALL, 3.0), (color, 1.6)):  # the rim shows on pale ground
        for end in ends:
            paint.line(tip.real, tip.imag, end.real, end.imag, shade, width * px)
