"""A line plot with axes, a legend and a cursor."""

from collections.abc import Callable, Sequence
from math import ceil, floor, inf, log10
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sandbox.core import palette
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Control, Pointer
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import text_width

Range = tuple[float, float]

_TEXT_ROW = 18
_CURSOR_KEY_STEPS = 100


class Series(NamedTuple):
    x: ArrayLike
    y: ArrayLike
    """NaN leaves a gap."""
    color: palette.Color
    label: str = ""
    width: float = 2.0


class Axes(NamedTuple):
    """Where a plot put its data, for drawing more on it."""

    area: Rect
    x_range: Range
    y_range: Range

    def to_screen(self, x: ArrayLike, y: ArrayLike) -> NDArray[np.float64]:
        """One point, or an (n, 2) array of them."""
        (left, right), (low, high), area = self.x_range, self.y_range, self.area
        across = area.x + np.subtract(x, left) * (area.width / (right - left))
        down = area.bottom - np.subtract(y, low) * (area.height / (high - low))
        return np.array((across, down), float).T


def line_plot(
    ui: Ui, rect: Rect, series: Sequence[Series], *, x_label: str = "", y_label: str = "",
    x_range: Range | None = None, y_range: Range | None = None, cursor: float | None = None,
    on_cursor: Callable[[float], object] | None = None, bands: Sequence[Range] = (),
    x_numbers: bool = True, on_zoom: Callable[[float, float], object] | None = None,
) -> Axes:  # fmt: skip
    """The y label is the plot's title. A range left out is taken from the data. `bands` are x
    ranges to shade. In a stack of plots, only the lowest needs `x_numbers`. `on_zoom` is given
    the steps of the mouse wheel, and the x that it points at."""
    x_range = _widened(x_range or _extent([each.x for each in series], margin=0))
    y_range = _widened(y_range or _extent([each.y for each in series], margin=0.06))
    heading, rest = rect.cut_top(_TEXT_ROW, 4)
    _, rest = rest.cut_bottom(_TEXT_ROW * x_numbers)
    axes = Axes(rest.cut_left(36)[1], x_range, y_range)
    _draw_heading(ui, heading, y_label, series)
    for band in bands:
        left, right = axes.to_screen(band, (0, 0))[:, 0]
        shade = Rect(left, rest.y, right - left, rest.height).intersection(axes.area)
        ui.paint.rect(shade, palette.fade(palette.RAISED, 0.45))
    _draw_grid(ui, axes, x_label, x_numbers)
    with ui.paint.clip(axes.area.inset(-1)):
        for each in series:
            for points in _pieces(axes.to_screen(each.x, each.y), axes.area.width):
                ui.paint.polyline(points, each.color, each.width)
        if cursor is not None:
            x = axes.to_screen(cursor, 0)[0]
            ui.paint.rect(Rect(x, axes.area.y, 1, axes.area.height), palette.TEXT)
    if on_zoom:
        about = lerp(*x_range, ramp(ui.pointer.x, axes.area.x, axes.area.right))
        ui.add(Control("zoom", rect, wheel=lambda steps: on_zoom(steps, about)))
    if on_cursor:
        _add_cursor(ui, axes, cursor or 0.0, on_cursor, y_label)
    return axes


def ticks(low: float, high: float, most: float) -> list[float]:
    """Round numbers in a range, 1, 2 or 5 times a power of ten apart."""
    rough = (high - low) / max(most, 2)
    power = 10.0 ** floor(log10(rough))
    steps = [power * factor for factor in (0.5, 1, 2, 5, 10)]
    widest = next(index for index, step in enumerate(steps) if step >= rough)
    for step in steps[widest::-1]:
        found = [n * step for n in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]
        if len(found) > 1:  # one number alone gives no scale
            break
    return found


def _extent(columns: Sequence[ArrayLike], margin: float) -> Range:
    values = np.concatenate([np.empty(0), *(np.ravel(column) for column in columns)])
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    return low - (high - low) * margin * (low != 0), high + (high - low) * margin


def _widened(span: Range) -> Range:
    return span if span[1] - span[0] > 1e-9 else (span[0] - 1, span[1] + 1)


def _pieces(points: NDArray[np.float64], width: float) -> list[NDArray[np.float64]]:
    """The stretches between gaps, thinned to about a point a layout unit."""
    stride = max(1, int(len(points) / max(width, 1)))
    points = np.concatenate((points[:-1:stride], points[-1:]))
    gaps = np.flatnonzero(~np.isfinite(points).all(axis=1))
    return [piece[1:] if n else piece for n, piece in enumerate(np.split(points, gaps))]


def _draw_heading(ui: Ui, row: Rect, title: str, series: Sequence[Series]) -> None:
    _, row = row.cut_left(ui.paint.label(title, row, theme.LABEL, palette.MUTED), theme.GAP)
    named = [each for each in series if each.label]
    for each in reversed(named):
        width = min(text_width(each.label, theme.CAPTION), row.width / len(named) * 2 - 24)
        if min(width, row.width - width - 12) <= 0:
            return
        spot, row = row.cut_right(width, 24)
        ui.paint.label(each.label, spot, theme.CAPTION, palette.MUTED)
        ui.paint.circle(spot.x - 8, spot.center_y, 3.5, each.color)


def _draw_grid(ui: Ui, axes: Axes, x_label: str, x_numbers: bool) -> None:
    paint, area, style, ink = ui.paint, axes.area, theme.CAPTION, palette.FAINT
    labeled = inf
    for value in ticks(*axes.y_range, area.height / 26):
        y = lerp(area.bottom, area.y, ramp(value, *axes.y_range))
        paint.rect(Rect(area.x, y, area.width, 1), palette.RAISED if value else palette.RULE)
        if labeled - y >= style.size + 2:
            labeled = y
            paint.text(_tick_label(value), area.x - 6, y, style, ink, "right")
    y = area.bottom + _TEXT_ROW / 2 + 3
    end = area.right - paint.text(x_label, area.right, y, style, palette.MUTED, "right")
    for value in ticks(*axes.x_range, area.width / 56):
        x, label = lerp(area.x, area.right, ramp(value, *axes.x_range)), _tick_label(value)
        paint.rect(Rect(x, area.y, 1, area.height), palette.RAISED if value else palette.RULE)
        if x_numbers and x + text_width(label, style) / 2 + 6 < end:
            paint.text(label, x, y, style, ink, "center")


def _tick_label(value: float) -> str:
    return (f"{value / 1000:g}k" if abs(value) >= 10_000 else f"{value:g}").replace("-", "−")


def _add_cursor(
    ui: Ui, axes: Axes, cursor: float, on_cursor: Callable[[float], object], name: str
) -> None:
    low, high = axes.x_range

    def follow(pointer: Pointer) -> None:
        on_cursor(lerp(low, high, ramp(pointer.x, axes.area.x, axes.area.right)))

    def nudge(direction: int) -> None:
        on_cursor(clamp(cursor + direction * (high - low) / _CURSOR_KEY_STEPS, low, high))

    if ui.add(Control(f"plot {name}", axes.area, adjust=nudge, press=follow, drag=follow)).focused:
        ui.paint.rect(axes.area.inset(-2), palette.TEXT, 3, stroke=1.5)
