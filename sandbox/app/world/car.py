"""A car from above, to the size of its setup, and the ghost of one."""

from cmath import rect as polar
from collections.abc import Sequence

from sandbox.app.ui.painter import Painter
from sandbox.app.world.furniture import SUN
from sandbox.core import palette
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose, ramp
from sandbox.core.palette import Color, fade, mix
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
