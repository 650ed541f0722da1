"""The mouse on the map: the left button works the tool, and the others pan."""

from math import dist
from typing import TYPE_CHECKING

from pyglet.window import key, mouse
from pymunk import Vec2d

from sandbox.app.ui.control import Pointer

if TYPE_CHECKING:
    from sandbox.app.editor.screen import EditorScreen

_DOUBLE_CLICK_SECONDS = 0.35
_SAME_SPOT = 4


class Mouse:
    def __init__(self, screen: "EditorScreen") -> None:
        self._screen, self._editor = screen, screen.editor
        self._pressed = Pointer(-1, -1)
        self._since_press = 0.0
        self._is_panning = self._has_moved = False

    def update(self, seconds: float) -> None:
        self._since_press += seconds

    def move(self, pointer: Pointer) -> None:
        view, held = self._screen.view, self._screen.app.input.keys_down
        shift = bool(pointer.modifiers & key.MOD_SHIFT or {key.LSHIFT, key.RSHIFT} & held)
        self._editor.move(Vec2d(*view.to_world(pointer.x, pointer.y)), 1 / view.zoom, shift=shift)

    def press(self, pointer: Pointer) -> None:
        is_again = pointer.button == self._pressed.button and self._is_at_press(pointer)
        is_double = is_again and self._since_press < _DOUBLE_CLICK_SECONDS
        self._pressed, self._has_moved = pointer, False
        self._since_press = _DOUBLE_CLICK_SECONDS * is_double  # a third click starts afresh
        holds_space = key.SPACE in self._screen.app.input.keys_down
        self._is_panning = pointer.button != mouse.LEFT or holds_space
        self.move(pointer)
        if not self._is_panning:
            self._editor.press(double=is_double)

    def drag(self, pointer: Pointer) -> None:
        self._has_moved |= not self._is_at_press(pointer)
        if self._is_panning:
            self._screen.viewport.pan(pointer.dx, pointer.dy)
        self.move(pointer)

    def release(self, pointer: Pointer) -> None:
        self._is_panning = False
        if pointer.button == mouse.LEFT:
            self._editor.release()
        elif pointer.button == mouse.RIGHT and not self._has_moved:
            self._editor.delete_under_pointer()

    def scroll(self, pointer: Pointer, steps: float) -> None:
        self._screen.viewport.zoom(steps, Vec2d(*self._screen.view.to_world(pointer.x, pointer.y)))
        self.move(pointer)

    def _is_at_press(self, pointer: Pointer) -> bool:
        return dist(pointer[:2], self._pressed[:2]) <= _SAME_SPOT
