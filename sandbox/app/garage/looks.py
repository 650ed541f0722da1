"""The garage's Looks tab: the body style and colors, and a picture of the car."""

from functools import partial
from typing import get_args

from sandbox.app.garage.car_pane import Turntable
from sandbox.app.menus.menu_page import caption
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.gui import text_fields, theme, widgets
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


def draw_looks(ui: Ui, rect: Rect, draft: EditedSetup, turntable: Turntable) -> None:
    form, picture = rect.cut_bottom(_FORM_HEIGHT, theme.GAP)
    turntable.draw(ui, picture, draft.car)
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
