"""Three plots that explain a slide: the tires, the angles and the pedals."""

from collections.abc import Callable, Sequence
from math import copysign
from typing import NamedTuple

import numpy as np

from sandbox.core import palette
from sandbox.core.frame import WHEEL_NAMES, Frame
from sandbox.gui.context import Ui
from sandbox.gui.plot import Range, Series, line_plot
from sandbox.gui.rect import Rect

MOST_SLIP = 400


class Chart(NamedTuple):
    title: str
    span: Range
    series: list[Series]
    limit: float | None = None
    """What lies above it is shaded."""


class Charts(NamedTuple):
    tires: Chart
    angles: Chart
    pedals: Chart


def charts_of(frames: Sequence[Frame], zero: float) -> Charts:
    """Time counts from `zero`. Angles are positive the way of the deepest slide."""
    time = np.array([frame.time - zero for frame in frames])
    slips = np.array([[wheel.saturation * 100 for wheel in frame.wheels] for frame in frames]).T
    side = copysign(1, max((frame.drift_angle for frame in frames), key=abs))
    drift, steer = side * np.degrees([(f.drift_angle, f.steer_angle) for f in frames]).T
    throttle, brake, hand = 100 * np.array([(f.throttle, f.brake, f.handbrake) for f in frames]).T
    tires = [
        Series(time, np.minimum(slip, MOST_SLIP), color, name.upper())
        for slip, color, name in zip(slips, palette.WHEEL_COLORS, WHEEL_NAMES, strict=True)
    ]
    angles = [
        Series(time, drift, palette.ACCENT, "Drift"),
        Series(time, steer, palette.INFO, "Counter-steer"),
    ]
    pedals = [
        Series(time, brake, palette.BAD, "Brake"),
        Series(time, hand, palette.ACCENT, "Handbrake"),
        Series(time, throttle, palette.GOOD, "Throttle"),
    ]
    return Charts(
        Chart("Slip (% of peak)", (0, MOST_SLIP), tires, limit=100),
        Chart("Angle (°)", (-65, 90), angles),
        Chart("Pedal (%)", (0, 105), pedals),
    )


def draw_chart(
    ui: Ui, rect: Rect, chart: Chart, cursor: float | None = None,
    on_cursor: Callable[[float], object] | None = None,
) -> None:  # fmt: skip
    axes = line_plot(
        ui, rect, chart.series, x_label="s", y_label=chart.title, y_range=chart.span,
        cursor=cursor, on_cursor=on_cursor,
    )  # fmt: skip
    if chart.limit:
        past = axes.area._replace(height=axes.to_screen(0, chart.limit)[1] - axes.area.y)
        ui.paint.rect(past, palette.fade(palette.BAD, 0.12))
