"""The panel with a cell for each tire."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from sandbox.app import theme
from sandbox.app.hud.grip_view import draw_grip
from sandbox.app.hud.readout import steady_frame
from sandbox.app.hud.slip_graphs import AXIS_WIDTH, draw_slip_graphs, slip_text
from sandbox.app.ui.painter import Painter
from sandbox.app.ui.rect import Rect
from sandbox.core import palette
from sandbox.core.frame import WHEEL_NAMES, Frame
from sandbox.core.maths import GRAVITY
from sandbox.core.surfaces import SURFACES
from sandbox.vehicle.setup import CarSetup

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
