"""Menus that open beside a button, and the dropdown made of one."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from sandbox.core import palette
from sandbox.core.maths import clamp
from sandbox.gui import theme
from sandbox.gui.context import Host, Ui
from sandbox.gui.control import Callback, Control, Pointer
from sandbox.gui.rect import Rect
from sandbox.gui.screen import BaseScreen
from sandbox.gui.scrolling import scroll_list
from sandbox.gui.text_layout import text_width
from sandbox.gui.widgets import Value, plate

_RIM = 6
_WIDEST = 440
_MOST_ROWS = 14


class MenuItem(NamedTuple):
    label: str
    on_pick: Callback
    key: str = ""
    """Shown, not bound."""
    selected: bool = False


def open_menu(host: Host, anchor: Rect, items: Sequence[MenuItem]) -> None:
    host.push(_Menu(host, anchor, items))


def dropdown(
    ui: Ui, rect: Rect, options: Mapping[Value, str], value: Value,
    on_change: Callable[[Value], object], *, name: str = "", tip: str = "",
) -> None:  # fmt: skip
    def items() -> list[MenuItem]:
        return [
            MenuItem(label, partial(on_change, option), selected=option == value)
            for option, label in options.items()
        ]

    menu_button(ui, rect, options.get(value, ""), items, name=name or "dropdown", tip=tip)


def menu_button(
    ui: Ui, rect: Rect, label: str, items: Callable[[], Sequence[MenuItem]], *, name: str = "",
    tip: str = "",
) -> None:  # fmt: skip
    """The items are asked for when the menu opens."""
    control = Control(name or label, rect, lambda: open_menu(ui.host, rect, items()), tip=tip)
    plate(ui, ui.add(control))
    arrow, words = rect.inset(10, 0).cut_right(10, theme.GAP)
    ui.paint.label(label, words)
    x, y = arrow.center
    ui.paint.polyline([(x - 4, y - 2), (x, y + 2), (x + 4, y - 2)], palette.MUTED, 1.6)


class _Menu(BaseScreen):
    overlay = True
    dims = False

    def __init__(self, host: Host, anchor: Rect, items: Sequence[MenuItem]) -> None:
        super().__init__(host)
        self._anchor, self._items = anchor, items
        widths = (text_width(item.label + item.key, theme.BODY) + 64 for item in items)
        self._width = max(anchor.width, min(_WIDEST, max(widths, default=0)))

    def draw(self, ui: Ui) -> None:
        room, anchor = ui.bounds.inset(theme.GAP), self._anchor
        height = min(len(self._items), _MOST_ROWS) * theme.ROW + 2 * _RIM
        y = anchor.bottom + 4 if anchor.bottom + height < room.bottom else anchor.y - 4 - height
        x = clamp(anchor.x, room.x, room.right - self._width)
        panel = Rect(x, clamp(y, room.y, room.bottom - height), self._width, height)
        ui.panel(panel)
        ui.paint.rect(panel, palette.RULE, theme.PANEL_RADIUS, stroke=1)
        selected = next((item for item in self._items if item.selected), None)
        scroll_list(
            ui, panel.inset(_RIM), self._items, theme.ROW, self._draw_item, self._pick,
            name="menu", selected=selected,
        )  # fmt: skip

    def on_press(self, pointer: Pointer) -> None:
        self.close()

    def _draw_item(self, row: Rect, item: MenuItem) -> None:
        paint = self.ui.paint
        _, row = row.cut_right(paint.label(item.key, row, theme.CAPTION, palette.MUTED, "right"))
        paint.label(item.label, row, color=palette.ACCENT if item.selected else palette.TEXT)

    def _pick(self, item: MenuItem) -> None:
        self.close()
        item.on_pick()
