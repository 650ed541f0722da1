"""The page that shows an event before it is driven: the road, the cars and what is at stake."""

from collections.abc import Sequence
from typing import NamedTuple

from sandbox.app.application import App
from sandbox.app.turntable import Turntable
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Control
from sandbox.gui.rect import Column, Rect
from sandbox.vehicle.setup import CarSetup

LIST_WIDTH = 250
_MOST_CARS = 2


class ShownCar(NamedTuple):
    car: CarSetup
    role: str
    """Why it is shown, such as "Prize"."""
    name: str
    note: str = ""
    color: Color = palette.TEXT


class BriefingRoom(NamedTuple):
    """What is left for the screen to fill."""

    map: Rect
    goals: Rect
    buttons: Rect


class Briefing:
    def __init__(self, app: App) -> None:
        self._turntables = [Turntable(app) for _ in range(_MOST_CARS)]

    def draw(
        self,
        ui: Ui,
        rect: Rect,
        title: str,
        facts: Sequence[str],
        text: str,
        cars: Sequence[ShownCar],
    ) -> BriefingRoom:
        paint = ui.paint
        ui.panel(rect)
        buttons, rest = rect.inset(theme.PAD, 12).cut_bottom(40, theme.GAP)
        goals, rest = rest.cut_bottom(20, theme.GAP)
        words, side = rest.cut_left(round(rest.width * 0.57), theme.PAD)
        rows = Column(words, gap=2)
        paint.label(title, rows.take(32), theme.TITLE, palette.ACCENT)
        paint.label(" · ".join(facts), rows.take(18, 6), theme.CAPTION, palette.MUTED)
        rows.take(paint.paragraph(text, rows.rest), gap=12)
        for cell, turntable, shown in zip(
            side.rows(len(cars)), self._turntables, cars, strict=False
        ):
            _draw_car(
                ui,
                cell.place(cell.width, min(cell.height, 1.1 * cell.width), down=0),
                turntable,
                shown,
            )
        return BriefingRoom(rows.rest, goals, buttons)


def draw_row(
    ui: Ui, control: Control, name: str, kind: str, ink: Color = palette.TEXT
) -> tuple[Rect, Rect]:
    """Of the list beside a briefing. Returns the place for a medal, and the second line."""
    widgets.plate(ui, ui.add(control), theme.SELECTED if control.preferred else None)
    spot, words = control.rect.inset(10, 0).cut_left(24, 10)
    first, second = words.place(words.width, 38).rows(2, 0)
    ui.paint.label(name, first, theme.STRONG, ink)
    ui.paint.label(kind, second, theme.CAPTION, palette.MUTED)
    return spot, second


def _draw_car(ui: Ui, rect: Rect, turntable: Turntable, shown: ShownCar) -> None:
    paint = ui.paint
    note, rest = rect.cut_bottom(18)
    name, picture = rest.cut_bottom(24)
    turntable.draw(ui, picture, shown.car)
    paint.label(shown.role.upper(), picture.cut_top(16)[0], theme.LABEL, palette.MUTED)
    paint.label(shown.name, name, theme.HEADING, shown.color, "center")
    paint.label(shown.note, note, theme.CAPTION, palette.MUTED, "center")
