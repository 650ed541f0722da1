"""Each wheel's heading, velocity and force, as arrows on the car."""

from cmath import rect as polar

from sandbox.app import theme
from sandbox.app.ui.painter import Painter
from sandbox.app.ui.rect import Rect
from sandbox.app.world.car import contact_points
from sandbox.core import palette
from sandbox.core.frame import Frame
from sandbox.core.maths import GRAVITY
from sandbox.core.palette import Color
from sandbox.vehicle.setup import CarSetup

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
