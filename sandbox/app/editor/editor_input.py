"""The editor's mouse and keys: what pans and zooms, and what goes to a tool or a menu item."""

from collections.abc import Callable
from math import dist, inf

from pyglet.window import key, mouse

from sandbox.app.editor.editor_menus import Menus
from sandbox.app.editor.workspace import Workspace
from sandbox.app.input.bindings import is_shortcut, label_of
from sandbox.editor import commands
from sandbox.editor.editor import TOOLS
from sandbox.editor.picking import start_under
from sandbox.gui.control import Pointer

_DOUBLE_CLICK_SECONDS = 0.35
_CLICK_PIXELS = 4
_ARROWS = {key.LEFT: -1 + 0j, key.RIGHT: 1 + 0j, key.UP: 1j, key.DOWN: -1j}
_KEY_ALIASES = {
    "Delete": "Del",
    "Backspace": "Del",
    "Num Enter": "Enter",
    "Ctrl+Shift+Z": "Ctrl+Y",
    "0": "Home",
}
_PAN_SPEED = 600
"""Pixels a second."""
_LONG_NUDGE = 10


def is_same_spot(pressed: Pointer, pointer: Pointer) -> bool:
    """Whether the pointer has moved so little that a press is still a click."""
    return dist(pressed[:2], pointer[:2]) <= _CLICK_PIXELS


class MapMouse:
    def __init__(self, screen: Workspace) -> None:
        self._screen, self._editor = screen, screen.editor
        self._pressed = Pointer(-1, -1)
        self._since_press = 0.0
        self._is_panning = self._has_moved = False

    def update(self, seconds: float) -> None:
        self._since_press += seconds

    def press(self, pointer: Pointer) -> None:
        is_again = pointer.button == self._pressed.button and is_same_spot(self._pressed, pointer)
        is_double = is_again and self._since_press < _DOUBLE_CLICK_SECONDS
        self._pressed, self._has_moved = pointer, False
        self._since_press = inf if is_double else 0.0  # a third click starts afresh
        holds_space = key.SPACE in self._screen.app.input.keys_down
        self._is_panning = pointer.button != mouse.LEFT or holds_space
        self._screen.point_at(pointer)
        if not self._is_panning:
            self._editor.press(double=is_double)

    def drag(self, pointer: Pointer) -> None:
        self._has_moved |= not is_same_spot(self._pressed, pointer)
        if self._is_panning:
            self._screen.viewport.pan(pointer.dx, pointer.dy)
        self._screen.point_at(pointer)

    def release(self, pointer: Pointer) -> None:
        self._is_panning = False
        if pointer.button == mouse.LEFT:
            self._editor.release()
        elif pointer.button == mouse.RIGHT and not self._has_moved:
            self._editor.delete_under_pointer()

    def scroll(self, pointer: Pointer, steps: float) -> None:
        about = complex(*self._screen.view.to_world(pointer.x, pointer.y))
        self._screen.viewport.zoom(steps, about)
        self._screen.point_at(pointer)


class Keyboard:
    def __init__(self, screen: Workspace, menus: Callable[[], Menus]) -> None:
        self._screen, self._menus = screen, menus
        self._panning: set[int] = set()
        """Only arrows pressed here pan: one still held from driving must not."""

    def press(self, symbol: int, modifiers: int) -> bool:
        """Returns whether the key means anything here."""
        screen, editor, chord = self._screen, self._screen.editor, _chord(symbol, modifiers)
        items = (item for menu in self._menus().values() for item in menu)
        if chord == "Esc":
            screen.on_back()
        elif symbol in _ARROWS:
            self._press_arrow(symbol, _LONG_NUDGE if modifiers & key.MOD_SHIFT else 1)
        elif item := next((item for item in items if item.key == chord), None):
            # Snapping may change in mid-drag, and undo cancels one. All else needs it finished.
            if is_shortcut(modifiers) and chord != "Ctrl+Z":
                editor.commit_pending()
            item.on_pick()
        elif chord == editor.tool.key:
            editor.next_option()
        elif tool := next((tool for tool in TOOLS if tool.key == chord), None):
            editor.use(tool)
        elif chord == "Enter":
            editor.finish()
        elif chord == "D":
            screen.drive(start_under(editor.document.drivable(), editor.pointer))
        else:
            return False
        return True

    def update(self, seconds: float) -> None:
        self._panning &= self._screen.app.input.keys_down
        for symbol in self._panning:
            step = _ARROWS[symbol] * _PAN_SPEED * seconds
            self._screen.viewport.pan(-step.real, step.imag)

    def _press_arrow(self, symbol: int, steps: int) -> None:
        editor = self._screen.editor
        if editor.document.selection:
            commands.nudge(editor, _ARROWS[symbol] * steps)
        else:
            self._panning.add(symbol)


def _chord(symbol: int, modifiers: int) -> str:
    """A key press as the menus spell it."""
    held = "Ctrl+" * is_shortcut(modifiers) + "Shift+" * bool(modifiers & key.MOD_SHIFT)
    return _KEY_ALIASES.get(held + label_of(symbol), held + label_of(symbol))
