"""Decides who gets the mouse: the widget under it, or else the top screen."""

from typing import TYPE_CHECKING, NamedTuple

from pyglet.window import mouse

from sandbox.app.screen import Screen
from sandbox.app.ui.control import Pointer

if TYPE_CHECKING:
    from sandbox.app.application import App

NOWHERE = Pointer(-1, -1)


class _Grab(NamedTuple):
    """Where a button went down, which is where its drag and its release go."""

    screen: Screen
    on_widget: bool


class Mouse:
    """Handles pyglet's events, which count window points from the bottom left."""

    def __init__(self, app: "App") -> None:
        self.pointer = NOWHERE
        self.seconds_at_rest = 0.0
        self._app, self._window = app, app.window
        self._grabs: dict[int, _Grab] = {}

    def update(self, seconds: float) -> None:
        self.seconds_at_rest = 0.0 if self._grabs else self.seconds_at_rest + seconds

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._app.top.on_move(self._point(x, y, dx, dy))

    def on_mouse_leave(self, x: int, y: int) -> None:
        if not self._grabs:
            self.pointer = NOWHERE

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        pointer, screen = self._point(x, y, 0, 0, button, modifiers), self._app.top
        self._window.use_layout()
        control, entry = screen.ui.at(pointer), screen.ui.entry
        if entry and not (control and control.identity == entry.owner):
            screen.ui.finish_typing()
            self._window.use_layout()
        if control is None:
            self._grabs[button] = _Grab(screen, on_widget=False)
            screen.on_press(pointer)
        elif button == mouse.LEFT:
            self._grabs[button] = _Grab(screen, on_widget=True)
            screen.ui.press(pointer)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        pointer = self._point(x, y, dx, dy, buttons, modifiers)
        self._window.outdate_layout()
        for screen, on_widget in dict.fromkeys(self._grabs.values()):
            if screen is self._app.top:
                (screen.ui.drag if on_widget else screen.on_drag)(pointer)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._let_go(self._point(x, y, 0, 0, button, modifiers), may_click=True)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        pointer, screen = self._point(x, y), self._app.top
        self._window.outdate_layout()
        if not screen.ui.wheel(pointer, scroll_y):
            screen.on_scroll(pointer, scroll_y)

    def let_go_of_all(self) -> None:
        for button in tuple(self._grabs):
            self._let_go(self.pointer._replace(button=button), may_click=False)

    def _let_go(self, pointer: Pointer, may_click: bool) -> None:
        screen, on_widget = self._grabs.pop(pointer.button, (None, False))
        if screen is None or screen not in self._app.screens:
            return
        if on_widget:
            self._window.use_layout()
            screen.ui.release(pointer if may_click and screen is self._app.top else NOWHERE)
        else:
            self._window.outdate_layout()
            screen.on_release(pointer)

    def _point(
        self, x: float, y: float, dx: float = 0, dy: float = 0, button: int = 0, modifiers: int = 0
    ) -> Pointer:
        scale = self._window.layout_scale
        y = self._window.get_size()[1] - y
        self.pointer = Pointer(x / scale, y / scale, dx / scale, -dy / scale, button, modifiers)
        self.seconds_at_rest = 0.0
        self._app.input.last_used = "mouse"
        return self.pointer
