"""Which channels are plotted, and the dialog that chooses them."""

from functools import partial

from sandbox.app.application import App
from sandbox.app.menus.menu_page import caption
from sandbox.core.errors import SandboxError
from sandbox.gui import widgets
from sandbox.gui.context import Ui
from sandbox.gui.dialogs import Dialog
from sandbox.gui.rect import Column
from sandbox.lab.channels import FIRST_SHOWN, GROUPS
from sandbox.lab.overlay import Overlay

MOST_SHOWN = 12
_COLUMNS = 5
_ROW = 26
_WIDTH = 920


class ShownChannels:
    """One choice for every lap view, kept while the game runs."""

    def __init__(self, app: App) -> None:
        self.keys = set(FIRST_SHOWN)

    def among(self, overlay: Overlay) -> list[str]:
        return [key for key in overlay.channels if key in self.keys]


class ChannelPicker(Dialog):
    def __init__(self, app: App, overlay: Overlay) -> None:
        super().__init__(app)
        self._shown, self._overlay = app.shared(ShownChannels), overlay

    def draw(self, ui: Ui) -> None:
        known = self._overlay.channels
        groups = {name: [c for c in group if c.key in known] for name, group in GROUPS.items()}
        groups = {name: group for name, group in groups.items() if group}
        columns: list[list[str]] = [[] for _ in range(_COLUMNS)]

        def height(names: list[str]) -> float:
            return sum((len(groups[name]) + 1) * (_ROW + 2) for name in names)

        for name in groups:
            min(columns, key=height).append(name)
        buttons = {"Done": self.close, "Clear": self._shown.keys.clear}
        body = self.frame("Channels to plot", _WIDTH, max(map(height, columns)), buttons)
        for names, place in zip(columns, body.columns(_COLUMNS), strict=True):
            column = Column(place, gap=2)
            for name in names:
                caption(ui, column.take(_ROW).inset(10, 0).moved(0, 3), name)
                for key, label, *_ in groups[name]:
                    is_on, switch = key in self._shown.keys, partial(self._switch, key)
                    widgets.button(ui, column.take(_ROW), label, switch, selected=is_on, flat=True)

    def _switch(self, key: str) -> None:
        if key not in self._shown.keys and len(self._shown.among(self._overlay)) >= MOST_SHOWN:
            raise SandboxError(f"There is room for {MOST_SHOWN} plots. Switch one off first.")
        self._shown.keys ^= {key}
