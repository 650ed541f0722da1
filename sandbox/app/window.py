"""The one window: it draws the stack of screens, and hands events to the top one."""

from pathlib import Path
from typing import Any

import arcade
from pyglet.window import mouse

from sandbox.app import navigation, theme
from sandbox.app.application import App
from sandbox.app.input.commands import Commands
from sandbox.app.input.pad import PadSource
from sandbox.app.screen import Screen
from sandbox.app.ui.control import Pointer
from sandbox.app.ui.hints import tooltip
from sandbox.app.ui.painter import Painter
from sandbox.app.ui.rect import Rect
from sandbox.core.errors import SandboxError

_FRAME_SECONDS = 1 / 60
_TOOLTIP_AFTER = 0.45
_NOWHERE = Pointer(-1, -1)


class GameWindow(arcade.Window):
    app: App

    def __init__(self) -> None:
        # Arcade skips drawing a frame that comes a little early, unless its draw rate is far
        # higher than the updates that drive it.
        super().__init__(
            *theme.DEFAULT_SIZE, "Drift Sandbox", resizable=True, antialiasing=False, vsync=True,
            enable_polling=False, update_rate=1e-3, draw_rate=1e-3,
        )  # fmt: skip
        self.set_update_rate(_FRAME_SECONDS)
        self.set_minimum_size(*theme.MINIMUM_SIZE)
        self.paint = Painter(self.ctx)

    @property
    def _file_drops(self) -> bool:  # type: ignore[override]
        """Arcade does not pass pyglet's `file_drops` on."""
        return True

    @_file_drops.setter
    def _file_drops(self, _: bool) -> None: ...

    def start(self, pads: PadSource | None) -> App:
        """Begin a game, which needs a screen before any event comes."""
        self.pointer = _NOWHERE
        self._laid_out = False
        self._pointer_rest = 0.0
        self._grabs: dict[int, tuple[Screen, bool]] = {}
        """For each mouse button held: the screen it went down on, and whether on a widget."""
        self._key_began_typing = False
        self.app = App(self, pads)
        self._commands = Commands(self.app)
        return self.app

    def dispatch_event(self, *event: Any) -> None:
        try:
            super().dispatch_event(*event)
        except SandboxError as error:
            self.app.toast(str(error), "bad")

    # Frames

    @property
    def layout_scale(self) -> float:
        """Window points to a layout unit. A dense screen has several pixels to the point."""
        width, height = self.get_size()
        # Tiling window managers ignore the minimum size.
        shrink = min(width / theme.MINIMUM_SIZE[0], height / theme.MINIMUM_SIZE[1])
        return max(shrink, 0.1) if shrink < 1 else theme.layout_scale(width, height)

    @property
    def bounds(self) -> Rect:
        (width, height), scale = self.get_size(), self.layout_scale
        least_width, least_height = theme.MINIMUM_SIZE
        return Rect(0, 0, max(width / scale, least_width), max(height / scale, least_height))

    def on_update(self, delta_time: float) -> None:
        app = self.app
        self._pointer_rest += delta_time
        app.toasts.update(delta_time)
        self._poll_pads(delta_time)
        self._commands.repeat(delta_time)
        app.jobs.poll()
        app.top.update(delta_time)
        app.sound.update(delta_time)
        self.outdate_layout()

    def on_draw(self) -> None:
        self._draw_screens(visible=True)

    def outdate_layout(self) -> None:
        self._laid_out = False

    def lay_out(self) -> None:
        """Bring the widgets up to date, for an event that comes before the next frame."""
        if not self._laid_out:
            self._draw_screens(visible=False)

    def _draw_screens(self, visible: bool) -> None:
        app, paint = self.app, self.paint
        floor = max((i for i, screen in enumerate(app.screens) if not screen.overlay), default=0)
        showing = app.screens[floor:]
        pixels = self.get_framebuffer_size()
        scale = self.layout_scale * pixels[0] / max(1, self.get_size()[0])
        paint.begin(pixels, scale, showing[0].background if visible else None)
        dimmer = next((s for s in reversed(showing) if s.overlay and s.dims), None)
        for screen in showing if visible else showing[-1:]:
            if screen is dimmer:
                paint.rect(self.bounds, theme.SCRIM)
            paint.texts.clear()
            screen.ui.begin(screen is app.top, screen.navigable)
            screen.draw(screen.ui)
            screen.ui.end()
        app.toasts.draw(paint, self.bounds)
        hovered = app.top.ui.hovered
        if hovered and hovered.tip and self._pointer_rest > _TOOLTIP_AFTER and not self._grabs:
            tooltip(app.top.ui, hovered.tip, hovered.shown)
        paint.flush()
        self._laid_out = True

    # Keys and pads

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        app = self.app
        app.input.keys_down.add(symbol)
        app.input.last_used = "keys"
        self._lay_out_for_keys()
        entry, screen = app.top.ui.entry, app.top
        self.outdate_layout()
        self._commands.key(symbol, modifiers)
        self._key_began_typing = entry is None or screen is not app.top

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.app.input.keys_down.discard(symbol)
        self._key_began_typing = False
        self.app.top.on_key_release(symbol, modifiers)

    def on_text(self, text: str) -> None:
        if (entry := self.app.top.ui.entry) and text.isprintable() and not self._key_began_typing:
            entry.insert(text)

    def on_text_motion(self, motion: int, select: bool = False) -> None:
        if entry := self.app.top.ui.entry:
            entry.move(motion, select)

    def on_text_motion_select(self, motion: int) -> None:
        self.on_text_motion(motion, select=True)

    def _lay_out_for_keys(self) -> None:
        if self.app.top.navigable:
            self.lay_out()

    def _poll_pads(self, seconds: float) -> None:
        app, pads = self.app, self.app.input.pads
        before = len(pads.connected)
        pressed = pads.poll(seconds, app.settings.dead_zone)
        if len(pads.connected) > before:
            app.toast("Gamepad connected")
        elif len(pads.connected) < before:
            app.toast("Gamepad unplugged")
            if app.input.last_used == "pad":
                app.input.last_used = "keys"
                app.top.on_focus_lost()
        for name in pressed:
            app.input.last_used = "pad"
            self._lay_out_for_keys()
            self.outdate_layout()
            self._commands.button(name)

    # The mouse

    def _point(
        self, x: float, y: float, dx: float = 0, dy: float = 0, button: int = 0, modifiers: int = 0
    ) -> Pointer:
        scale = self.layout_scale
        y = self.get_size()[1] - y
        self.pointer = Pointer(x / scale, y / scale, dx / scale, -dy / scale, button, modifiers)
        self._pointer_rest = 0.0
        self.app.input.last_used = "mouse"
        return self.pointer

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.app.top.on_move(self._point(x, y, dx, dy))

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.pointer = self.pointer if self._grabs else _NOWHERE

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        pointer, screen = self._point(x, y, 0, 0, button, modifiers), self.app.top
        self.lay_out()
        self.outdate_layout()
        control, entry = screen.ui.at(pointer), screen.ui.entry
        if entry and not (control and control.identity == entry.owner):
            screen.ui.finish_typing()
            self.lay_out()
            self.outdate_layout()
        if control is None:
            self._grabs[button] = screen, False
            screen.on_press(pointer)
        elif button == mouse.LEFT:
            self._grabs[button] = screen, True
            screen.ui.press(pointer)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        pointer = self._point(x, y, dx, dy, buttons, modifiers)
        self.outdate_layout()
        for screen, on_widget in set(self._grabs.values()):
            if screen is self.app.top:
                (screen.ui.drag if on_widget else screen.on_drag)(pointer)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._let_go(self._point(x, y, 0, 0, button, modifiers))

    def _let_go(self, pointer: Pointer) -> None:
        screen, on_widget = self._grabs.pop(pointer.button, (None, False))
        if screen is None or screen not in self.app.screens:
            return
        if on_widget:
            self.lay_out()
            screen.ui.release(pointer if screen is self.app.top else _NOWHERE)
        else:
            screen.on_release(pointer)
        self.outdate_layout()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        pointer, screen = self._point(x, y), self.app.top
        if not screen.ui.wheel(pointer, scroll_y):
            screen.on_scroll(pointer, scroll_y)
        self.outdate_layout()

    # The window itself

    def on_resize(self, width: int, height: int) -> None:
        self.outdate_layout()

    def on_deactivate(self) -> None:
        """Keys and buttons let go in another window send no event here, so let go of all now."""
        self.app.input.keys_down.clear()
        getattr(self, "pressed_keys", set()).clear()  # or X11 takes the next press for a repeat
        self.app.top.on_focus_lost()
        for button, (_, on_widget) in tuple(self._grabs.items()):
            self._let_go((_NOWHERE if on_widget else self.pointer)._replace(button=button))

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self._point(x, y)
        for path in paths:
            try:
                navigation.drop(self.app, Path(path))
            except SandboxError as error:
                self.app.toast(str(error), "bad")

    def on_close(self) -> None:
        self.app.quit()
