"""A cell for each tire: its scrolling slip graph, or its friction circle and force curve.

The scale is fine near zero, where a gripping tire works, and coarse far out, where a drift does.
"""

from cmath import rect as polar
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from math import degrees, hypot, pi, radians, tan
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from sandbox.app.hud.readout import steady_frame
from sandbox.core import palette
from sandbox.core.clock import TICK_RATE
from sandbox.core.frame import WHEEL_NAMES, Frame, WheelFrame
from sandbox.core.maths import GRAVITY
from sandbox.core.palette import WHEEL_COLORS, Color, fade
from sandbox.core.surfaces import SURFACES
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.track.arrays import Floats
from sandbox.vehicle.setup import CarSetup, Tire
from sandbox.vehicle.tires import tire_curve

SECONDS = 4.0
STRIDE = TICK_RATE // 10
"""Ticks from one point to the next."""
KNEE = radians(12)
"""Where the scale turns from even to logarithmic."""
AXIS_WIDTH = 26
PEAK = fade(palette.BAD, 0.45)
PAST_PEAK = fade(palette.BAD, 0.13)


def draw_slip_graphs(
    paint: Painter, cells: Sequence[Rect], frames: Sequence[Frame], as_ratio: bool
) -> None:
    """Frames are one a tick, newest last. A slip ratio is drawn as the angle of equal slip."""
    shown = _thinned(frames)
    if as_ratio:
        slips = np.arctan([[wheel.slip_ratio for wheel in frame.wheels] for frame in shown])
    else:
        slips = np.array([[wheel.slip_angle for wheel in frame.wheels] for frame in shown])
    ages = np.array([shown[0].time - frame.time for frame in shown]) / SECONDS
    plots = [cell.cut_left(AXIS_WIDTH)[1] for cell in cells]
    for plot, wheel in zip(plots, shown[0].wheels, strict=True):
        _draw_scale(paint, plot, wheel.peak_slip_angle, as_ratio)

    left, top, width, height = np.array(plots).T[:, :, None]
    points = np.empty((len(plots), len(shown), 2))
    points[..., 0] = left + (width - 3) * (1 - np.minimum(ages, 1.0))
    points[..., 1] = top + height / 2 * (1 - _height_of(slips.T))
    # One line through all four costs far less than four; it has no width between them.
    widths = np.tile(np.append(np.full(len(shown) - 1, 1.8), 0.0), len(plots))
    paint.polyline(points, np.repeat(WHEEL_COLORS, len(shown), axis=0)[:-1], widths[:-1])
    for (x, y), color in zip(points[:, 0].tolist(), WHEEL_COLORS, strict=True):
        paint.circle(x, y, 3, color)


def slip_text(wheel: WheelFrame, as_ratio: bool) -> str:
    if as_ratio:
        return f"{round(100 * min(wheel.slip_ratio, 9.99))}%".replace("-", "−")
    return f"{round(degrees(wheel.slip_angle))}°".replace("-", "−")


def _thinned(frames: Sequence[Frame]) -> list[Frame]:
    """Newest first. The same ticks are picked as they scroll, so that the line does not shimmer."""
    since_pick = round(frames[-1].time * TICK_RATE) % STRIDE or STRIDE
    span = round(SECONDS * TICK_RATE) + STRIDE
    return [frames[-1], *islice(reversed(frames), since_pick, span, STRIDE)]


def _height_of(slip: ArrayLike) -> Floats:
    """From -1 at 90° to the right, to 1 at 90° to the left."""
    heights: Floats = np.arcsinh(np.divide(slip, KNEE)) / np.arcsinh(pi / 2 / KNEE)
    return heights


@lru_cache(32)
def _bands(plot: Rect, peak: float) -> tuple[tuple[Rect, Color], ...]:
    """The line of the upper peak comes first."""
    grip = plot.inset(0, plot.height / 2 * (1 - float(_height_of(min(peak, pi / 2)))))
    return (
        (Rect(plot.x, grip.y, plot.width, 1), PEAK),
        (Rect(plot.x, grip.bottom, plot.width, 1), PEAK),
        (Rect(plot.x, plot.center_y, plot.width, 1), palette.RULE),
        (Rect(plot.x, plot.y, plot.width, grip.y - plot.y), PAST_PEAK),
        (Rect(plot.x, grip.bottom, plot.width, plot.bottom - grip.bottom), PAST_PEAK),
    )


def _draw_scale(paint: Painter, plot: Rect, peak: float, as_ratio: bool) -> None:
    bands = _bands(plot, peak)
    for rect, color in bands:
        paint.rect(rect, color)
    label = f"{min(tan(peak), 0.99):.0%}" if as_ratio else f"{degrees(peak):.0f}°"
    x, peak_y = plot.x - 3, bands[0][0].y
    paint.text(label, x, max(peak_y, plot.y + 16), theme.TINY, palette.BAD, "right")
    paint.text("spin" if as_ratio else "90°", x, plot.y + 4, theme.TINY, palette.FAINT, "right")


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


TireView = Literal["angle", "grip", "ratio"]
NEXT_TIRE_VIEW: dict[TireView, TireView] = {"angle": "grip", "grip": "ratio", "ratio": "angle"}
TITLES: dict[TireView, tuple[str, str]] = {
    "angle": ("Slip angle", "red: past peak grip"),
    "grip": ("Grip and load", "friction circle, force curve"),
    "ratio": ("Slip ratio", "up: spinning, down: locking"),
}


def draw_tires(
    paint: Painter, rect: Rect, car: CarSetup, frames: Sequence[Frame], view: TireView
) -> None:
    """Frames are one a tick, newest last."""
    paint.rect(rect, theme.GLASS, theme.PANEL_RADIUS)
    heading, tops, cells = _parts(rect)
    title, key = TITLES[view]
    paint.text(title, heading.x, heading.center_y, theme.LABEL)
    paint.text(key, heading.right, heading.center_y, theme.TINY, palette.MUTED, "right")

    wheels = steady_frame(frames).wheels
    for top, name, color, wheel in zip(
        tops, WHEEL_NAMES, palette.WHEEL_COLORS, wheels, strict=True
    ):
        if view == "grip":
            indent, value = 0, f"{wheel.load / 1000:.1f} kN"
        else:
            indent, value = AXIS_WIDTH, slip_text(wheel, view == "ratio")
        paint.text(name.upper(), top.x + indent, top.center_y, theme.LABEL, color)
        paint.text(value, top.right, top.center_y, theme.LABEL, align="right")

    if view == "grip":
        _draw_grip_cells(paint, cells, car, frames[-1])
    else:
        draw_slip_graphs(paint, cells, frames, view == "ratio")


@lru_cache(4)
def _parts(rect: Rect) -> tuple[Rect, tuple[Rect, ...], tuple[Rect, ...]]:
    """The heading, then each tire's own heading, then each tire's cell."""
    heading, grid = rect.inset(12, 10).cut_top(16, 2)
    quarters = (quarter for row in grid.rows(2, 4) for quarter in row.columns(2, 12))
    tops, cells = zip(*(quarter.cut_top(18) for quarter in quarters), strict=True)
    return heading, tops, cells


def _draw_grip_cells(paint: Painter, cells: Sequence[Rect], car: CarSetup, frame: Frame) -> None:
    front, rear = car.tires.front, car.tires.rear
    surface_grip = max(SURFACES[wheel.surface].grip for wheel in frame.wheels)
    most_force = 0.4 * car.body.mass * GRAVITY * max(front.max_grip, rear.max_grip) * surface_grip
    tires = (front, front, rear, rear)
    for cell, wheel, tire, color in zip(
        cells, frame.wheels, tires, palette.WHEEL_COLORS, strict=True
    ):
        draw_grip(paint, cell, wheel, tire, most_force, color)
