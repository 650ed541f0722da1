"""Four scrolling graphs of slip, laid out as the wheels are.

The scale is fine near zero, where a gripping tire works, and coarse far out, where a drift does.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from math import degrees, pi, radians, tan

import numpy as np
from numpy.typing import ArrayLike

from sandbox.app import theme
from sandbox.app.ui.painter import Painter
from sandbox.app.ui.rect import Rect
from sandbox.core import palette
from sandbox.core.clock import TICK_RATE
from sandbox.core.frame import Frame, WheelFrame
from sandbox.core.palette import WHEEL_COLORS, Color, fade
from sandbox.track.arrays import Floats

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
