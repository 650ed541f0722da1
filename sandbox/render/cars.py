"""A car from above, its ghost, and the arrows of each wheel's heading, velocity and force."""

from cmath import rect as polar
from collections.abc import Sequence

from sandbox.core import palette
from sandbox.core.frame import Frame
from sandbox.core.maths import GRAVITY, Pose, ramp
from sandbox.core.palette import Color, fade, mix
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.render.trackside import SUN
from sandbox.vehicle.setup import Body, CarSetup

TIRE_WIDTH = 0.34
TIRE_SIZE = 2.7
"""A tire's drawn length in radii: larger than life, so that the steering is easy to read."""
SMALLEST = 14
"""Layout units. From far away a car is drawn this long, whatever its true size."""


class _Shell:
    """Paints parts in the body's own axes, as shares of its length and width."""

    def __init__(self, paint: Painter, body: Body, pose: Pose) -> None:
        self._paint, self._body, self._heading = paint, body, pose.heading
        self._size = max(1.0, SMALLEST * paint.px / body.length)
        self._forward = polar(self._size, pose.heading)
        self._origin = complex(pose.x, pose.y)
        (nose, _), *_, (tail, _) = body.outline
        self._middle = (nose + tail) / 2

    def part(
        self, ahead: float, left: float, length: float, width: float, rounding: float,
        color: Color, stroke: float = 0.0,
    ) -> None:  # fmt: skip
        body, size = self._body, self._size
        place = complex(self._middle + ahead * body.length, left * body.width)
        center = self._origin + place * self._forward
        length, width = length * body.length * size, width * body.width * size
        radius = rounding * body.width * size
        self._paint.box(
            center.real, center.imag, length, width, self._heading, color, radius, stroke
        )

    def wheels(
        self, radius: float, angles: Sequence[float], width: float, colors: Sequence[Color]
    ) -> None:
        """Each is `width` of a tire across, and as much shorter as it is narrower."""
        across = TIRE_WIDTH * width * self._size
        length = (TIRE_SIZE * radius - TIRE_WIDTH * (1 - width)) * self._size
        for place, angle, color in zip(self._body.wheel_places, angles, colors, strict=True):
            center = self._origin + complex(*place) * self._forward
            turned = self._heading + angle
            self._paint.box(center.real, center.imag, length, across, turned, color, across / 3)


def draw_car(paint: Painter, car: CarSetup, frame: Frame, color: Color = palette.CAR) -> None:
    """Each tire has a stripe in the color of its graph."""
    shadow = _Shell(paint, car.body, Pose(frame.x + SUN.real, frame.y + SUN.imag, frame.heading))
    shadow.part(0, 0, 1.02, 1.04, 0.34, palette.SHADOW)
    shell = _Shell(paint, car.body, Pose(frame.x, frame.y, frame.heading))
    trim = mix(color, palette.WALL, 0.55)
    shell.part(0, 0, 1.0, 0.96, 0.3, trim)
    shell.part(0, 0, 0.975, 0.9, 0.28, color)
    shell.part(0.31, 0, 0.35, 0.16, 0, mix(color, palette.ROAD_LINE, 0.7))
    shell.part(-0.07, 0, 0.5, 0.72, 0.22, palette.WALL)
    shell.part(-0.1, 0, 0.25, 0.64, 0.08, mix(color, palette.ROAD_LINE, 0.25))
    shell.part(-0.43, 0, 0.06, 1.0, 0.04, palette.WALL)
    braking = ramp(max(frame.brake, frame.handbrake), 0.0, 0.3)
    for side in (-0.27, 0.27):
        shell.part(0.455, side, 0.04, 0.2, 0.05, palette.TEXT)
        shell.part(
            -0.485, side, 0.035, 0.26, 0.04, mix(trim, palette.BRAKE_LIGHT, 0.4 + 0.6 * braking)
        )
    angles = [wheel.steer_angle for wheel in frame.wheels]
    shell.wheels(car.tires.radius, angles, 1.0, [palette.SKID] * 4)
    shell.wheels(car.tires.radius, angles, 0.3, palette.WHEEL_COLORS)


def draw_ghost(
    paint: Painter, car: CarSetup, pose: Pose, steer_angle: float = 0.0,
    color: Color = palette.GHOST,
) -> None:  # fmt: skip
    shell = _Shell(paint, car.body, pose)
    shell.part(0, 0, 1.0, 0.96, 0.3, fade(color, 0.35))
    shell.part(0, 0, 1.0, 0.96, 0.3, fade(color, 0.9), stroke=1.5 * paint.px)
    shell.part(-0.07, 0, 0.5, 0.72, 0.22, fade(palette.WALL, 0.3))
    shell.part(-0.1, 0, 0.25, 0.64, 0.08, fade(color, 0.5))
    angles = (steer_angle, steer_angle, 0.0, 0.0)
    shell.wheels(car.tires.radius, angles, 0.8, [fade(palette.WALL, 0.55)] * 4)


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
