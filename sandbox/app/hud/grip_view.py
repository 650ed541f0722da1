"""One tire's friction circle, and its live point on its force curve."""

from cmath import rect as polar
from functools import lru_cache
from math import hypot, pi

import numpy as np

from sandbox.app.hud.slip_graphs import PAST_PEAK
from sandbox.app.ui.painter import Painter
from sandbox.app.ui.rect import Rect
from sandbox.core import palette
from sandbox.core.frame import WheelFrame
from sandbox.core.palette import Color, fade
from sandbox.track.arrays import Floats
from sandbox.vehicle.setup import Tire
from sandbox.vehicle.tires import tire_curve

CURVE_SPAN = 5.0
"""The curve is drawn up to this many times the slip of its peak."""
_SATURATIONS = np.array([0, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1, 1.4, 2, 3, 4, CURVE_SPAN])


def draw_grip(
    paint: Painter, cell: Rect, wheel: WheelFrame, tire: Tire, most_force: float, color: Color
) -> None:
    """`most_force` fills the cell, so the circle grows and shrinks with the load."""
    circle, curve = cell.cut_left(cell.height, 8)
    _draw_circle(paint, circle, wheel, cell.height / 2 / max(most_force, wheel.peak_force), color)
    _draw_curve(paint, curve.inset(3, 8), wheel, tire, color)


def _draw_circle(paint: Painter, rect: Rect, wheel: WheelFrame, scale: float, color: Color) -> None:
    """The car points up."""
    x, y = rect.center
    radius = max(wheel.peak_force * scale, 1.0)
    force = complex(wheel.force_long, wheel.force_lat) * polar(scale, wheel.steer_angle + pi / 2)
    sliding = wheel.saturation > 1
    paint.circle(x, y, radius, fade(palette.BAD, 0.2) if sliding else palette.RAISED)
    paint.circle(x, y, radius, palette.BAD if sliding else palette.FAINT, stroke=1)
    paint.line(x, y, x + force.real, y - force.imag, color, 2)
    paint.circle(x + force.real, y - force.imag, 3, color)


@lru_cache(8)
def _curve_shape(tire: Tire) -> Floats:
    """Both axes from 0 to 1."""
    curve = tire_curve(tire)
    grips = [curve.grip(share * curve.peak_slip_angle) / tire.max_grip for share in _SATURATIONS]
    return np.column_stack((_SATURATIONS / CURVE_SPAN, grips))


def _draw_curve(paint: Painter, plot: Rect, wheel: WheelFrame, tire: Tire, color: Color) -> None:
    paint.rect(plot.cut_left(plot.width / CURVE_SPAN)[1], PAST_PEAK)
    paint.rect(Rect(plot.x, plot.bottom, plot.width, 1), palette.RULE)
    points = _curve_shape(tire) * (plot.width, -plot.height) + (plot.x, plot.bottom)
    paint.polyline(points, palette.MUTED, 1.2)
    used = hypot(wheel.force_long, wheel.force_lat) / max(wheel.peak_force, 1.0)
    x = plot.x + plot.width * min(wheel.saturation / CURVE_SPAN, 1.0)
    paint.circle(x, plot.bottom - plot.height * used, 3.5, color)
