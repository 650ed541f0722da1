"""What a tire's cell can show: its scrolling slip graph, its force curve and its friction circle.

The slip scale is fine near zero, where a gripping tire works, and coarse out where a drift does.
"""

from cmath import rect as polar
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from math import degrees, hypot, pi, radians, tan

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core import palette
from sandbox.core.clock import TICK_RATE
from sandbox.core.frame import Frame, WheelFrame
from sandbox.core.palette import WHEEL_COLORS, Color, fade
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.track.arrays import Floats
from sandbox.vehicle.setup import Tire
from sandbox.vehicle.tires import tire_curve

SECONDS = 4.0
POINT_TICKS = TICK_RATE // 10
"""Ticks from one point of a graph to the next."""
KNEE = radians(15)
"""Where the scale turns from even to logarithmic."""
AXIS_WIDTH = 26
GRID_ANGLE = radians(45)
PEAK = fade(palette.BAD, 0.7)
PAST_PEAK = fade(palette.BAD, 0.1)
GRIPPING = fade(palette.GOOD, 0.09)
_CURVE_SLIPS = np.sinh(np.linspace(-1, 1, 41) * np.arcsinh(pi / 2 / KNEE)) * KNEE
"""Evenly spaced on the slip scale."""


def draw_slip_graphs(
    paint: Painter, plots: Sequence[Rect], frames: Sequence[Frame], as_ratio: bool = False
) -> None:
    """Frames are one a tick, newest last. A slip ratio is drawn as the angle of equal slip."""
    shown = _thinned(frames)
    if as_ratio:
        slips = np.arctan([[wheel.slip_ratio for wheel in frame.wheels] for frame in shown])
    else:
        slips = np.array([[wheel.slip_angle for wheel in frame.wheels] for frame in shown])
    ages = np.array([shown[0].time - frame.time for frame in shown]) / SECONDS
    for plot, wheel in zip(plots, shown[0].wheels, strict=True):
        _draw_bands(paint, plot, round(wheel.peak_slip_angle, 3))

    left, top, width, height = np.array(plots).T[:, :, None]
    points = np.empty((len(plots), len(shown), 2))
    points[..., 0] = left + (width - 4) * (1 - np.minimum(ages, 1.0))
    points[..., 1] = top + height / 2 * (1 - _height_of(slips.T))
    # One line through all four costs far less than four; it has no width between them.
    widths = np.tile(np.append(np.full(len(shown) - 1, 2.4), 0.0), len(plots))
    paint.polyline(points, np.repeat(WHEEL_COLORS, len(shown), axis=0)[:-1], widths[:-1])
    for (x, y), color in zip(points[:, 0].tolist(), WHEEL_COLORS, strict=True):
        paint.circle(x, y, 4, color)


def draw_force_curve(
    paint: Painter, plot: Rect, wheel: WheelFrame, tire: Tire, color: Color
) -> None:
    """Side force to the right, against the graph's own slip scale, and the tire's point on it.

    The point falls inside the curve when driving or braking takes some of the grip.
    """
    peak = round(wheel.peak_slip_angle, 3)
    _draw_bands(paint, plot, peak)
    size, origin = (plot.width - 6, -plot.height / 2), (plot.x, plot.center_y)
    paint.polyline(_curve_shape(tire, peak) * size + origin, palette.MUTED, 1.5)
    share = min(abs(wheel.force_lat) / max(wheel.peak_force, 1.0), 1.0)
    y = origin[1] + size[1] * float(_height_of(wheel.slip_angle))
    paint.line(plot.x, y, plot.x + size[0] * share, y, fade(color, 0.5), 1.5)
    paint.circle(plot.x + size[0] * share, y, 4.5, color)


def draw_friction_circle(
    paint: Painter, cell: Rect, wheel: WheelFrame, most_force: float, color: Color
) -> None:
    """The car points up. `most_force` fills the cell, so the circle grows with the load."""
    words, square = cell.cut_right(max(cell.width - cell.height - 6, 58), 6)
    scale = min(square.width, square.height) / 2 / max(most_force, wheel.peak_force)
    x, y = square.center
    radius = max(wheel.peak_force * scale, 1.0)
    force = complex(wheel.force_long, wheel.force_lat) * polar(scale, wheel.steer_angle + pi / 2)
    sliding = wheel.saturation > 1
    paint.circle(x, y, radius, fade(palette.BAD, 0.2) if sliding else palette.RAISED)
    paint.circle(x, y, radius, palette.BAD if sliding else palette.FAINT, stroke=1)
    paint.line(x, y, x + force.real, y - force.imag, color, 2.4)
    paint.circle(x + force.real, y - force.imag, 4, color)
    used = hypot(wheel.force_long, wheel.force_lat) / max(wheel.peak_force, 1.0)
    state, ink = ("sliding", palette.BAD) if sliding else ("of its grip", palette.MUTED)
    paint.text(f"{min(round(used, 1), 1):.0%}", words.right, y - 8, theme.STRONG, align="right")
    paint.text(state, words.right, y + 9, theme.TINY, ink, "right")


def _thinned(frames: Sequence[Frame]) -> list[Frame]:
    """Newest first. The same ticks are picked as they scroll, so that the line does not shimmer."""
    since_pick = round(frames[-1].time * TICK_RATE) % POINT_TICKS or POINT_TICKS
    span = round(SECONDS * TICK_RATE) + POINT_TICKS
    return [frames[-1], *islice(reversed(frames), since_pick, span, POINT_TICKS)]


def _height_of(slip: ArrayLike) -> Floats:
    """From -1 at 90° to the right, to 1 at 90° to the left."""
    heights: Floats = np.arcsinh(np.divide(slip, KNEE)) / np.arcsinh(pi / 2 / KNEE)
    return heights


@lru_cache(32)
def _curve_shape(tire: Tire, peak: float) -> Floats:
    """Force from 0 to 1, and height on the slip scale. A surface moves the peak to `peak`."""
    curve = tire_curve(tire)
    slips = np.abs(_CURVE_SLIPS) * curve.peak_slip_angle / max(peak, 1e-3)
    forces = [curve.grip(slip) / tire.max_grip for slip in slips.tolist()]
    return np.column_stack((forces, _height_of(_CURVE_SLIPS)))


def _within(plot: Rect, slip: float) -> Rect:
    return plot.inset(0, plot.height / 2 * (1 - float(_height_of(min(slip, pi / 2)))))


@lru_cache(64)
def _bands(plot: Rect, peak: float) -> tuple[tuple[Rect, Color], ...]:
    """The band in which the tire grips comes first, then the one within GRID_ANGLE."""
    grip, grid = _within(plot, peak), _within(plot, GRID_ANGLE)
    return (
        (grip, GRIPPING),
        (grid._replace(height=1), palette.RAISED),
        (Rect(plot.x, grid.bottom, plot.width, 1), palette.RAISED),
        (Rect(plot.x, plot.y, plot.width, grip.y - plot.y), PAST_PEAK),
        (Rect(plot.x, grip.bottom, plot.width, plot.bottom - grip.bottom), PAST_PEAK),
        (Rect(plot.x, plot.center_y, plot.width, 1), palette.RULE),
        (grip._replace(height=1), PEAK),
        (Rect(plot.x, grip.bottom, plot.width, 1), PEAK),
    )


def _draw_bands(paint: Painter, plot: Rect, peak: float) -> None:
    for rect, color in _bands(plot, peak):
        paint.backdrop(rect, color)


def draw_scale(paint: Painter, plot: Rect, wheel: WheelFrame, as_ratio: bool) -> None:
    """To the left of the plot."""
    peak = round(wheel.peak_slip_angle, 3)
    bands = _bands(plot, peak)
    x, grip, grid_y = plot.x - 3, bands[0][0], bands[1][0].y
    label = f"{min(tan(peak), 0.99):.0%}" if as_ratio else f"{degrees(peak):.0f}°"
    paint.text(label, x, grip.y, theme.TINY, palette.BAD, "right")
    paint.text("peak", x, max(grip.bottom, grip.y + 11), theme.TINY, palette.BAD, "right")
    if grip.y - grid_y > 10:
        paint.text("spin" if as_ratio else "45°", x, grid_y, theme.TINY, palette.FAINT, "right")
