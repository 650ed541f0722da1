"""What full-window menus share: the title, the way back and the key hints."""

from collections.abc import Sequence
from typing import NamedTuple

from sandbox.app.application import App, Screen
from sandbox.app.input.bindings import Action
from sandbox.core import palette
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback
from sandbox.gui.hints import Hint, hint_bar, menu_hints
from sandbox.gui.rect import Column, Rect


class ToggledScreen(Screen):
    """A screen that closes on the same key that opens it."""

    toggled_by: Action

    def on_action(self, action: Action) -> bool:
        if action == self.toggled_by:
            self.close()
        return action == self.toggled_by


class MenuScreen(Screen):
    """A screen of `MenuEntry`s, each of which also answers to its action's key."""

    def on_key(self, symbol: int, modifiers: int) -> bool:
        """The editor's key is Tab by default, which would otherwise only move the focus."""
        return self.app.input.action_of_key(symbol) == "edit" and self.on_action("edit")


def page(
    ui: Ui, title: str, on_back: Callback, hints: Sequence[Hint] = (), back: str = "Back"
) -> tuple[Rect, Rect]:
    """Returns the free end of the title's row, and the body."""
    foot, rest = ui.bounds.cut_bottom(theme.HINT_BAR + theme.GAP)
    hint_bar(ui, [*menu_hints(ui, back), *hints], foot.inset(theme.MARGIN, 0))
    _, rest = rest.inset(theme.MARGIN, 0).cut_top(theme.PAD)
    head, body = rest.cut_top(theme.ROW, theme.PAD)
    corner, head = head.cut_right(80, theme.GAP)
    widgets.button(ui, corner, back, on_back, name="Back")
    _, head = head.cut_left(ui.paint.label(title, head, theme.TITLE), theme.PAD)
    return head, body


class MenuEntry(NamedTuple):
    label: str
    go: Callback
    action: Action | None = None
    """Its key does the same."""


def draw_entries(app: App, ui: Ui, column: Column, entries: Sequence[MenuEntry]) -> None:
    """The first is the one that Enter gives."""
    for entry in entries:
        key = app.input.label(entry.action) if entry.action and app.device != "pad" else ""
        is_first = entry is entries[0]
        row = column.take(44, 10) if is_first else column.take(38, 2)
        widgets.button(
            ui, row.inset(-10, 0), entry.label, entry.go, key=key, flat=True, primary=is_first
        )


def obey(entries: Sequence[MenuEntry], action: Action) -> bool:
    entry = next((entry for entry in entries if entry.action == action), None)
    if entry:
        entry.go()
    return entry is not None


def caption(ui: Ui, rect: Rect, text: str) -> None:
    """The name of a group of rows."""
    ui.paint.label(text.upper(), rect, theme.LABEL, palette.MUTED)
