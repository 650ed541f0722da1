"""The live plots of a setup, over faint ones of the setup as it was saved."""

from collections.abc import Callable
from functools import partial

import numpy as np

from sandbox.app.settings import SPEED_UNITS
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.plot import Series, line_plot
from sandbox.gui.rect import Rect
from sandbox.lab.garage.curves import WIDEST_SLIP_DEG, Curve, Curves, curves_of
from sandbox.lab.garage.field_units import FieldUnits
from sandbox.lab.garage.slots import EditedSetup

_FRONT, _REAR = palette.WHEEL_COLORS[0], palette.WHEEL_COLORS[3]
_HEADROOM = 1.15


def draw_plots(ui: Ui, rect: Rect, draft: EditedSetup, units: FieldUnits) -> None:
    now, saved = curves_of(draft.car), curves_of(draft.saved)
    words, rest = rect.cut_bottom(2 * theme.CAPTION.line_height, 4)
    cells = [cell for row in rest.rows(3, theme.GAP) for cell in row.columns(2, theme.PAD)]
    plots: tuple[Callable[[Ui, Rect, Curves, Curves], None], ...] = (
        _draw_tires, _draw_ellipses, _draw_balance,
        partial(_draw_steering, units), partial(_draw_engine, units), _draw_gears,
    )  # fmt: skip
    for cell, draw in zip(cells, plots, strict=True):
        draw(ui, cell, now, saved)
    legend = " Faint lines show the saved setup." if now != saved else ""
    ui.paint.paragraph(now.balance.verdict + legend, words, theme.CAPTION, palette.MUTED)


def _pair(now: Curve, saved: Curve, color: Color, label: str = "") -> list[Series]:
    before = [] if saved == now else [_faint(saved, color)]
    return [*before, Series(*now, color, label)]


def _converted(series: list[Series], factor: float) -> list[Series]:
    return [each._replace(y=np.multiply(each.y, factor)) for each in series]


def _faint(curve: Curve, color: Color) -> Series:
    return Series(*curve, palette.mix(palette.PANEL, color, 0.4), width=1.5)


def _from_zero(series: list[Series]) -> tuple[float, float]:
    return 0, _HEADROOM * max(float(np.max(each.y)) for each in series) or 1


def _draw_tires(ui: Ui, rect: Rect, now: Curves, saved: Curves) -> None:
    series = [
        *_pair(now.front_tire, saved.front_tire, _FRONT, "Front"),
        *_pair(now.rear_tire, saved.rear_tire, _REAR, "Rear"),
    ]
    line_plot(
        ui, rect, series, y_label="Tire grip", x_label="slip °",
        x_range=(0, WIDEST_SLIP_DEG), y_range=_from_zero(series),
    )  # fmt: skip


def _draw_ellipses(ui: Ui, rect: Rect, now: Curves, saved: Curves) -> None:
    series = [
        *_pair(now.front_ellipse, saved.front_ellipse, _FRONT),
        *_pair(now.rear_ellipse, saved.rear_ellipse, _REAR),
    ]
    widest = max(float(np.max(each.x)) for each in series)
    line_plot(
        ui, rect, series, y_label="Side grip left by braking or drive", x_label="g",
        x_range=(0, _HEADROOM * widest), y_range=_from_zero(series),
    )  # fmt: skip


def _draw_steering(units: FieldUnits, ui: Ui, rect: Rect, now: Curves, saved: Curves) -> None:
    series = _converted(_pair(now.steering, saved.steering, _FRONT), units.factor("N m"))
    line_plot(
        ui, rect, series, y_label=f"Steering torque, {units.unit('N m')}", x_label="slip °",
        x_range=(0, WIDEST_SLIP_DEG), y_range=_from_zero(series),
    )  # fmt: skip


def _draw_balance(ui: Ui, rect: Rect, now: Curves, saved: Curves) -> None:
    series = _pair(now.balance.curve, saved.balance.curve, palette.ACCENT)
    reach = _HEADROOM * max(2.0, *(float(np.abs(each.y).max()) for each in series))
    most_g = _HEADROOM * max(now.balance.limit_g, saved.balance.limit_g)
    axes = line_plot(
        ui, rect, series, y_label="Balance: front less rear slip, °", x_label="g",
        x_range=(0, most_g), y_range=(-reach, reach),
    )  # fmt: skip
    inside = axes.area.inset(theme.GAP, 9)
    ui.paint.text("Understeer", inside.x, inside.y, theme.CAPTION, _FRONT)
    ui.paint.text("Oversteer", inside.x, inside.bottom, theme.CAPTION, _REAR)
    curve = now.balance.curve
    x, y = axes.to_screen(curve.x[-1], curve.y[-1])
    ui.paint.circle(x, y, 4, palette.ACCENT)


def _draw_engine(units: FieldUnits, ui: Ui, rect: Rect, now: Curves, saved: Curves) -> None:
    torque = _pair(now.torque, saved.torque, palette.ACCENT, units.unit("N m"))
    power = _pair(now.power, saved.power, palette.GOOD, units.unit("kW"))
    series = _converted(torque, units.factor("N m")) + _converted(power, units.factor("kW"))
    line_plot(ui, rect, series, y_label="Torque, power", x_label="rpm", y_range=_from_zero(series))


def _draw_gears(ui: Ui, rect: Rect, now: Curves, saved: Curves) -> None:
    unit = ui.host.speed_unit

    def shown(gears: list[Curve]) -> list[Curve]:
        return [Curve([speed * SPEED_UNITS[unit] for speed in x], y) for x, y in gears]

    gears = shown(now.gears)
    series = [_faint(gear, palette.INFO) for gear in shown(saved.gears) if gear not in gears]
    series += [Series(*gear, palette.INFO) for gear in gears]
    fastest = max(float(np.max(each.x)) for each in series)
    axes = line_plot(
        ui, rect, series, y_label="Revs by speed in each gear", x_label=unit,
        x_range=(0, 1.05 * fastest), y_range=_from_zero(series),
    )  # fmt: skip
    taken = axes.area.x
    for number, gear in enumerate(gears, 1):
        x, y = axes.to_screen(gear.x[-1], gear.y[-1])
        if x > taken + 4:  # close ratios leave no room to number them all
            width = ui.paint.text(str(number), x, y - 9, theme.CAPTION, palette.MUTED, "center")
            taken = x + width / 2 + 4
