"""The garage's Looks tab: the body style, colors, livery and kit, and a picture of the car."""

from functools import partial
from typing import get_args

from sandbox.app.menus.menu_page import caption
from sandbox.app.turntable import Turntable
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.game.career import load_career
from sandbox.game.prizes import PRIZES, SLOT_TITLES, Prize, Slot
from sandbox.gui import popup, text_fields, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Control
from sandbox.gui.rect import Column, Rect
from sandbox.lab.fields import with_values
from sandbox.lab.garage.slots import EditedSetup
from sandbox.vehicle.setup import BodyStyle

SWATCHES = {
    "white": "#f0f0e8", "silver": "#aab2bd", "charcoal": "#2b2f3a", "red": "#e5383b",
    "orange": "#ff7b29", "yellow": "#ffd93d", "lime": "#9be15d", "green": "#1f9d6b",
    "cyan": "#35c4e8", "blue": "#3a6ff0", "purple": "#9b5de5", "pink": "#ff4fa3",
}  # fmt: skip
_COLORS = {"color": "Paint", "accent": "Stripes"}
_STYLES_IN_A_ROW = 4
_LINE = 28
_FORM_HEIGHT = 6 * (_LINE + 6) + 6


class LooksPane:
    """A prize that has yet to be won can be tried on, and says where to win it."""

    def __init__(self, turntable: Turntable) -> None:
        progress, self._turntable = load_career(), turntable
        self._to_win = {
            prize: event for event, prize in PRIZES.items() if not progress.has_prize_of(event)
        }
        self._tried: Prize | None = None

    def choose(self, draft: EditedSetup, slot: Slot, prize: Prize | None) -> None:
        is_fitted = prize is not None and prize.name == getattr(draft.car.appearance, slot)
        self._tried = prize if prize in self._to_win and not is_fitted else None
        if not self._tried:
            _change(draft, slot, SLOT_TITLES[slot], prize and prize.name)

    def draw(self, ui: Ui, rect: Rect, draft: EditedSetup) -> None:
        form, rest = rect.cut_bottom(_FORM_HEIGHT, 6)
        row, picture = rest.cut_bottom(_LINE, theme.GAP)
        self._turntable.draw(ui, picture, self._tried.on(draft.car) if self._tried else draft.car)
        if prize := self._tried:
            medal = "a medal" if prize.medal == "bronze" else prize.medal
            note = f"To keep {prize.title}, win {medal} in the career’s “{self._to_win[prize]}”."
            ui.paint.label(note, picture.cut_top(20)[0], theme.LABEL, palette.ACCENT, "center")
        for cell, slot in zip(row.columns(len(SLOT_TITLES), 6), SLOT_TITLES, strict=True):
            self._draw_slot(ui, cell, draft, slot)
        _draw_paintwork(ui, form, draft)

    def _draw_slot(self, ui: Ui, rect: Rect, draft: EditedSetup, slot: Slot) -> None:
        prizes = [prize for prize in PRIZES.values() if prize.slot == slot]
        name = getattr(draft.car.appearance, slot)
        fitted = next((prize for prize in prizes if prize.name == name), None)
        options: dict[Prize | None, str] = {None: f"No {SLOT_TITLES[slot].lower()}"}
        for prize in sorted(prizes, key=self._to_win.__contains__):
            options[prize] = prize.title + " (to win)" * (prize in self._to_win and prize != fitted)
        shown = self._tried if self._tried in prizes else fitted
        popup.dropdown(ui, rect, options, shown, partial(self.choose, draft, slot), name=slot)


def _draw_paintwork(ui: Ui, form: Rect, draft: EditedSetup) -> None:
    column, styles = Column(form, gap=6), get_args(BodyStyle)
    for first in range(0, len(styles), _STYLES_IN_A_ROW):
        cells = column.take(_LINE).columns(_STYLES_IN_A_ROW, 6)
        for cell, style in zip(cells, styles[first:], strict=False):
            pick = partial(_change, draft, "style", "Body style", style)
            is_chosen = style == draft.car.appearance.style
            widgets.button(ui, cell, style.capitalize(), pick, selected=is_chosen)
    for key, label in _COLORS.items():
        column.take(0)
        box, title = column.take(_LINE).cut_right(100)
        current = getattr(draft.car.appearance, key)
        caption(ui, title, label)
        text_fields.text_field(
            ui, box, current or "", partial(_type_color, draft, key), name=f"appearance.{key}",
            placeholder="standard", limit=12, tip="Any color, as #rrggbb.",
        )  # fmt: skip
        cells = column.take(_LINE).columns(len(SWATCHES), 6)
        for cell, (name, color) in zip(cells, SWATCHES.items(), strict=True):
            pick = partial(_change, draft, key, label, color)
            control = ui.add(Control(f"{name} {label.lower()}", cell, pick, tip=name.capitalize()))
            widgets.plate(ui, control, palette.rgb(color))
            if color == current:
                ui.paint.rect(cell.inset(-2), palette.ACCENT, theme.RADIUS + 2, stroke=2)


def _type_color(draft: EditedSetup, key: str, text: str) -> None:
    digits = text.strip().lower().removeprefix("#")
    try:
        _change(draft, key, _COLORS[key], f"#{digits}" if digits else None)
    except SandboxError:
        raise SandboxError(f'"{text}" is not a color. Type one such as #35c4e8.') from None


def _change(draft: EditedSetup, key: str, label: str, value: str | None) -> None:
    draft.apply(label, with_values(draft.committed, {f"appearance.{key}": value}))
