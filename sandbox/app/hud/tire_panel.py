"""The panel with a cell for each tire, laid out as the wheels are on the car."""

from collections.abc import Sequence
from functools import lru_cache
from math import copysign, degrees
from typing import NamedTuple

from sandbox.app.hud import slip_graphs
from sandbox.app.hud.readout import shown_drift_angle
from sandbox.app.settings import TireView
from sandbox.core import palette
from sandbox.core.frame import WHEEL_NAMES, Frame, WheelFrame
from sandbox.core.maths import GRAVITY
from sandbox.core.palette import WHEEL_COLORS
from sandbox.core.surfaces import SURFACES
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.vehicle.setup import CarSetup

TITLES: dict[TireView, str] = {
    "angle": "Slip angle",
    "curve": "Slip angle and side force",
    "grip": "Grip and load",
    "ratio": "Slip ratio",
}
_NOTES: dict[TireView, str] = {
    "angle": "The dial shows the body's angle. Steering and the car's rotation give each wheel"
    " its own.",
    "grip": "The circle is the most force that the tire can give under its load. The line is"
    " its force now.",
    "ratio": "How much faster the tread moves than the road. Up is wheelspin, and −100% is a"
    " locked wheel.",
}
_CURVE_SHARE = 0.3
_WORN = 0.8
_EXPLAINED_FROM = 5
"""Degrees of drift angle."""


class _Cell(NamedTuple):
    heading: Rect
    plot: Rect
    condition: Rect


def draw_slim_plots(paint: Painter, rect: Rect, frames: Sequence[Frame]) -> None:
    paint.backdrop(rect, theme.GLASS, theme.PANEL_RADIUS)
    slip_graphs.draw_slip_graphs(paint, [cell.plot for cell in _slim_cells(rect)], frames)


def draw_slim_readings(paint: Painter, rect: Rect, steady: Frame) -> None:
    cells = _slim_cells(rect)
    for cell, name, color, wheel in zip(
        cells, WHEEL_NAMES, WHEEL_COLORS, steady.wheels, strict=True
    ):
        above, below = cell.heading.place(cell.heading.width, 32).rows(2, 0)
        paint.label(name.upper(), above, theme.LABEL, color)
        paint.text(_reading(wheel, "angle"), below.x, below.center_y, theme.LABEL)


@lru_cache(8)
def _slim_cells(rect: Rect) -> list[_Cell]:
    quarters = (quarter for row in rect.inset(8).rows(2, 6) for quarter in row.columns(2, 8))
    return [_Cell(*quarter.cut_left(32), quarter._replace(height=0)) for quarter in quarters]


def draw_tire_plots(
    paint: Painter, rect: Rect, car: CarSetup, frames: Sequence[Frame], view: TireView
) -> None:
    """The panel and its graphs. Frames are one a tick, newest last."""
    paint.backdrop(rect, theme.GLASS, theme.PANEL_RADIUS)
    _, cells, _ = _parts(rect, car.tires.heat is not None)
    plots = [cell.plot for cell in cells]
    front, rear, wheels = car.tires.front, car.tires.rear, frames[-1].wheels
    if view == "grip":
        grip = max(front.max_grip, rear.max_grip) * max(SURFACES[w.surface].grip for w in wheels)
        most_force = 0.4 * car.body.mass * GRAVITY * grip  # an outer tire in a hard corner
        for plot, wheel, color in zip(plots, wheels, WHEEL_COLORS, strict=True):
            slip_graphs.draw_friction_circle(paint, plot, wheel, most_force, color)
        return
    if view == "curve":
        for index, tire in enumerate((front, front, rear, rear)):
            curve, plots[index] = plots[index].cut_right(plots[index].width * _CURVE_SHARE, 3)
            slip_graphs.draw_force_curve(paint, curve, wheels[index], tire, WHEEL_COLORS[index])
    plots = [plot.cut_left(slip_graphs.AXIS_WIDTH)[1] for plot in plots]
    for plot, wheel in zip(plots, wheels, strict=True):
        slip_graphs.draw_scale(paint, plot, wheel, as_ratio=view == "ratio")
    slip_graphs.draw_slip_graphs(paint, plots, frames, as_ratio=view == "ratio")


def draw_tire_readings(
    paint: Painter, rect: Rect, car: CarSetup, steady: Frame, view: TireView, keys: str
) -> None:
    """The words and numbers around the graphs. `keys` says how to change the panel."""
    heading, cells, foot = _parts(rect, car.tires.heat is not None)
    taken = paint.text(TITLES[view], heading.x, heading.center_y, theme.LABEL)
    paint.label(keys, heading.cut_left(taken + 8)[1], theme.TINY, palette.MUTED, "right")
    for cell, name, color, wheel in zip(
        cells, WHEEL_NAMES, WHEEL_COLORS, steady.wheels, strict=True
    ):
        row = cell.heading
        paint.text(name.upper(), row.x, row.center_y, theme.STRONG, color)
        paint.text(_reading(wheel, view), row.right, row.center_y, theme.HEADING, align="right")
        _draw_condition(paint, cell.condition, car, wheel)
    if view in ("angle", "curve") and abs(degrees(shown_drift_angle(steady))) >= _EXPLAINED_FROM:
        note = "\n".join(slip_angle_sums(steady))
    else:
        note = _NOTES.get(view, _NOTES["angle"])
    paint.paragraph(note, foot, theme.TINY, palette.MUTED)


def slip_angle_sums(frame: Frame) -> list[str]:
    """Why each axle's slip angle is not the dial's drift angle, counted the way of the slide.

    A wheel's slip angle is the body's, less its steering angle, plus what the car's rotation
    adds at that axle.
    """
    side, dial, sums = copysign(1, frame.drift_angle), round(abs(degrees(frame.drift_angle))), []
    for axle, (left, right) in (("Front", frame.wheels[:2]), ("Rear", frame.wheels[2:])):
        slip = round(side * degrees(left.slip_angle + right.slip_angle) / 2)
        steering = round(-side * degrees(left.steer_angle + right.steer_angle) / 2)
        terms = {"steering": steering, "rotation": slip - dial - steering}
        parts = "".join(
            f" {'+' if size > 0 else '−'} {abs(size)}° {name}"
            for name, size in terms.items()
            if size
        )
        sums.append(f"{axle}: dial’s {dial}°{parts} = {_signed(slip)}°")
    return sums


@lru_cache(8)
def _parts(rect: Rect, has_heat: bool) -> tuple[Rect, tuple[_Cell, ...], Rect]:
    heading, rest = rect.inset(12, 8).cut_top(16, 2)
    foot, grid = rest.cut_bottom(2 * theme.TINY.line_height, 4)
    cells = []
    for quarter in (quarter for row in grid.rows(2, 2) for quarter in row.columns(2, 12)):
        top, rest = quarter.cut_top(21)
        condition, plot = rest.cut_bottom(16 * has_heat)
        cells.append(_Cell(top, plot, condition))
    return heading, tuple(cells), foot


def _reading(wheel: WheelFrame, view: TireView) -> str:
    if view == "grip":
        return f"{wheel.load / 1000:.1f} kN"
    if view == "ratio":
        return f"{_signed(round(100 * min(wheel.slip_ratio, 9.99)))}%"
    return f"{_signed(round(degrees(wheel.slip_angle)))}°"


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


def _draw_condition(paint: Painter, row: Rect, car: CarSetup, wheel: WheelFrame) -> None:
    """Temperature, in blue below its window and red above, then pressure and wear."""
    heat = car.tires.heat
    if heat is None or wheel.temperature is None or wheel.wear is None:
        return
    off_best = (wheel.temperature - heat.best_temperature) / heat.window
    warmth = palette.INFO if off_best < -0.5 else palette.BAD if off_best > 0.5 else palette.GOOD
    wear = palette.BAD if wheel.wear > _WORN else palette.MUTED
    y = row.center_y + 1
    width = paint.text(f"{wheel.temperature:.0f}°C", row.x, y, theme.TINY, warmth)
    paint.text(
        f"{wheel.pressure:.1f} bar", row.x + max(width + 5, 38), y, theme.TINY, palette.MUTED
    )
    paint.text(f"{wheel.wear:.0%} worn", row.right, y, theme.TINY, wear, "right")
