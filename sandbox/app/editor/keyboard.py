"""The editor's keys. Most come from the menus and the tool bar, which show them."""

from typing import TYPE_CHECKING

from pyglet.window import key
from pymunk import Vec2d

from sandbox.app.editor.menus import menus
from sandbox.app.input.keys import is_shortcut, label_of
from sandbox.editor import commands
from sandbox.editor.picking import start_under
from sandbox.editor.tools.toolbox import TOOLS

if TYPE_CHECKING:
    from sandbox.app.editor.screen import EditorScreen

_ARROWS = {
    key.LEFT: Vec2d(-1, 0),
    key.RIGHT: Vec2d(1, 0),
    key.UP: Vec2d(0, 1),
    key.DOWN: Vec2d(0, -1),
}
_SAME_AS = {
    "Delete": "Del",
    "Backspace": "Del",
    "Num Enter": "Enter",
    "Ctrl+Shift+Z": "Ctrl+Y",
    "0": "Home",
}
_PAN_SPEED = 600
_LONG_NUDGE = 10


class Keyboard:
    def __init__(self, screen: "EditorScreen") -> None:
        self._screen = screen
        self._panning: set[int] = set()
        """Only arrows pressed here pan: one still held from driving must not."""

    def press(self, symbol: int, modifiers: int) -> bool:
        """Returns whether the key means anything here."""
        screen, editor, chord = self._screen, self._screen.editor, _chord(symbol, modifiers)
        items = (item for menu in menus(screen).values() for item in menu)
        if chord == "Esc":
            screen.on_back()
        elif symbol in _ARROWS:
            self._press_arrow(symbol, _LONG_NUDGE if modifiers & key.MOD_SHIFT else 1)
        elif item := next((item for item in items if item.key == chord), None):
            # Snapping may change in mid-drag, and undo cancels one. All else needs it finished.
            if is_shortcut(modifiers) and chord != "Ctrl+Z":
                editor.settle()
            item.on_pick()
        elif chord == editor.tool.key:
            editor.next_option()
        elif tool := next((tool for tool in TOOLS if tool.key == chord), None):
            editor.use(tool)
        elif chord == "Enter":
            editor.release()
            editor.tool.finish()
        elif chord == "D":
            screen.drive(start_under(editor.document.drivable(), editor.pointer))
        else:
            return False
        return True

    def update(self, seconds: float) -> None:
        self._panning &= self._screen.app.input.keys_down
        for symbol in self._panning:
            step = _ARROWS[symbol] * _PAN_SPEED * seconds
            self._screen.viewport.pan(-step.x, step.y)

    def _press_arrow(self, symbol: int, steps: int) -> None:
        editor = self._screen.editor
        if editor.document.selection:
            commands.nudge(editor, _ARROWS[symbol] * steps)
        else:
            self._panning.add(symbol)


def _chord(symbol: int, modifiers: int) -> str:
    """A key press as the menus spell it."""
    held = "Ctrl+" * is_shortcut(modifiers) + "Shift+" * bool(modifiers & key.MOD_SHIFT)
    return _SAME_AS.get(held + label_of(symbol), held + label_of(symbol))
