"""A keyboard on the screen, for typing with a pad or a wheel."""

from functools import partial

from pyglet.window import key

from sandbox.core import palette
from sandbox.gui import theme, widgets
from sandbox.gui.caret import draw_entry
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback, Control
from sandbox.gui.hints import hint_bar
from sandbox.gui.rect import Column
from sandbox.gui.screen import BaseScreen

_ROWS = "1234567890-+", "qwertyuiop()", "asdfghjkl'/:", "zxcvbnm,.!?_"
_SIZE = 420, 304
_KEY = 34
_HINTS = ("A", "Type"), ("X", "Erase"), ("Y", "Space"), ("Start", "Done"), ("B", "Cancel")


class PadKeyboard(BaseScreen):
    """It types into the field that has the caret on the screen below."""

    overlay = True

    def __init__(self, below: Ui, title: str = "") -> None:
        super().__init__(below.host)
        assert below.entry
        self._below, self._entry, self._title = below, below.entry, title
        self._is_shifted = False
        self.dims = not self._entry.is_live

    def draw(self, ui: Ui) -> None:
        panel = ui.bounds.place(*_SIZE, down=0.6)
        ui.panel(panel)
        ui.paint.rect(panel, palette.RULE, theme.PANEL_RADIUS, stroke=1)
        column = Column(panel.inset(12), gap=4)
        ui.paint.label(self._title or "Type", column.take(22), theme.STRONG)
        line = column.take(theme.ROW, theme.GAP)
        ui.paint.rect(line, palette.BACKDROP, theme.RADIUS)
        draw_entry(ui, ui.add(Control("typed", line)), line.inset(theme.GAP, 0), self._entry)
        for row in _ROWS:
            for letter, spot in zip(row, column.take(_KEY).columns(len(row), 4), strict=True):
                shown = letter.upper() if self._is_shifted else letter
                control = ui.add(Control(f"key {letter}", spot, partial(self._type, shown)))
                control.preferred = letter == "g"
                widgets.plate(ui, control)
                ui.paint.label(shown, spot, align="center")
        shift, space, erase, done = column.take(_KEY).columns(4, 4)
        widgets.button(ui, shift, "Shift", self._shift, selected=self._is_shifted)
        widgets.button(ui, space, "Space", partial(self._type, " "))
        widgets.button(ui, erase, "Erase", self._erase)
        widgets.button(ui, done, "Done", self._done, selected=True)
        hint_bar(ui, _HINTS, column.rest)

    def on_pad_button(self, name: str) -> bool:
        shortcuts: dict[str, Callback] = {
            "x": self._erase,
            "y": partial(self._type, " "),
            "start": self._done,
            "lefttrigger": self._shift,
            "leftshoulder": partial(self._entry.move, key.MOTION_LEFT, False),
            "rightshoulder": partial(self._entry.move, key.MOTION_RIGHT, False),
        }
        if name in shortcuts:
            shortcuts[name]()
        return name in shortcuts

    def on_key(self, symbol: int, modifiers: int) -> bool:
        """Someone has reached for the real keyboard, which takes over in the field."""
        if symbol != key.ESCAPE:
            self.close()
        return symbol != key.ESCAPE

    def on_back(self) -> None:
        if self._entry.is_live:
            self._entry.commit(self._entry.original)
        self._below.entry = None
        self.close()

    def _type(self, letter: str) -> None:
        self._entry.insert(letter)
        self._is_shifted = False

    def _shift(self) -> None:
        self._is_shifted = not self._is_shifted

    def _erase(self) -> None:
        self._entry.move(key.MOTION_BACKSPACE, select=False)

    def _done(self) -> None:
        self.close()
        self._below.finish_typing()
        if self._entry.on_enter:
            self._entry.on_enter()
