"""The editor's keys on one page. Those of each tool show under the map instead."""

from collections.abc import Mapping, Sequence

from sandbox.app import theme
from sandbox.app.application import App
from sandbox.app.input.actions import Action
from sandbox.app.menus.page import caption, page
from sandbox.app.screen import Screen
from sandbox.app.ui.context import Ui
from sandbox.app.ui.hints import keycap, keycap_width
from sandbox.app.ui.popup import MenuItem
from sandbox.app.ui.rect import Column

_COLUMNS = (("Map",), ("Edit", "View"), ("File", "Share"))
_ROW = 24


class KeySheet(Screen):
    def __init__(self, app: App, menus: Mapping[str, Sequence[MenuItem]]) -> None:
        super().__init__(app)
        self._groups = {
            title: {item.label.rstrip("…"): item.key for item in items if item.key}
            for title, items in menus.items()
        }
        self._groups["Map"] = {
            "Drive, and come back": app.input.label("edit"),
            "Drive from the pointer": "D",
            "Pan": "Right-drag",
            "Pan with one button": "Space+drag",
            "Zoom": "Wheel",
            "Delete what is pointed at": "Right-click",
            "Snap angles for a moment": "Shift",
            "Nudge the selection, or pan": "Arrows",
            "Nudge ten times as far": "Shift+Arrows",
            "Finish a wall or a loop": "Enter",
            "Cancel, or deselect": "Esc",
        }

    def draw(self, ui: Ui) -> None:
        _, body = page(ui, "Editor keys", self.close)
        for panel, titles in zip(body.columns(len(_COLUMNS), theme.PAD), _COLUMNS, strict=True):
            ui.panel(panel)
            column = Column(panel.inset(theme.PAD), gap=0)
            for title in titles:
                caption(ui, column.take(20, 4), title)
                for meaning, key in self._groups[title].items():
                    cap, words = column.take(_ROW).cut_right(keycap_width(key), theme.GAP)
                    ui.paint.label(meaning, words)
                    keycap(ui.paint, key, cap.x, cap.center_y)
                column.take(theme.PAD)

    def on_action(self, action: Action) -> bool:
        if action == "help":
            self.close()
        return action == "help"
