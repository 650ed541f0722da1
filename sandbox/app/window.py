"""The one window: it draws the stack of screens, and hands events to the top one."""

from functools import partial
from pathlib import Path
from typing import Any

import arcade
import pyglet
from pyglet import clock

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.garage.garage_state import GarageState
from sandbox.app.icon import draw_icon
from sandbox.app.input.pad import PadSource
from sandbox.app.input.routing import KeyRouter, MouseRouter
from sandbox.app.platforms import this_platform
from sandbox.app.x11_drops import with_type_list
from sandbox.core.errors import SandboxError
from sandbox.gui import theme
from sandbox.gui.control import Pointer
from sandbox.gui.hints import tooltip
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect

_DESKTOP_MARGIN = 32, 96
"""Room for the window's frame and title, and for a task bar."""
_TOOLTIP_AFTER = 0.45
_REST_AFTER = 0.6
_RESTING_FRAME_SECONDS = 0.2
_TIMED_EVENTS = ("on_update", "on_fixed_update", "on_draw", "on_refresh")


def first_size(desktop: tuple[float, float]) -> tuple[int, int]:
    """The default size, or as much of it as fits."""
    width, height = theme.DEFAULT_SIZE
    share = min(
        1, (desktop[0] - _DESKTOP_MARGIN[0]) / width, (desktop[1] - _DESKTOP_MARGIN[1]) / height
    )
    return round(width * share), round(height * share)


def frame_interval(screen: Any) -> float:
    """A little short of the display's own, so that waiting for its refresh sets the pace."""
    mode = screen.get_mode()
    # Some displays report no rate, and X11 without RandR reports its pixel clock.
    return 0.92 / (mode.rate if mode and 24 <= mode.rate <= 500 else 60)


class _PygletOptions(pyglet.window.Window):  # type: ignore[misc]
    """Gives pyglet the arguments that Arcade's window does not take."""

    def __init__(self, *, config: pyglet.gl.Config, **options: Any) -> None:
        # With a depth buffer, software OpenGL takes twice as long over flat pictures and panels.
        # What needs depth is drawn into a `RenderTarget` that has its own.
        config.depth_size = config.stencil_size = 0
        super().__init__(config=config, file_drops=True, **options)

    def dispatch_platform_event(self, event: Any) -> None:
        """Only X11 calls this."""
        super().dispatch_platform_event(with_type_list(event))


class GameWindow(arcade.Window, _PygletOptions):
    app: App
    _failures: list[Exception] | None = None
    """A list while the event loop runs."""

    def __init__(self) -> None:
        screen = pyglet.display.get_display().get_default_screen()
        size = first_size(this_platform().desktop_size(screen))
        # Arcade skips drawing a frame that comes a little early, unless its draw rate is far
        # higher than the updates that drive it.
        super().__init__(
            *size, "Drift Sandbox", resizable=True, antialiasing=False, vsync=True,
            enable_polling=False, update_rate=1e-3, draw_rate=1e-3,
        )  # fmt: skip
        self.set_update_rate(frame_interval(screen))
        self.set_minimum_size(*map(min, theme.MINIMUM_SIZE, size))
        icon = draw_icon(this_platform().icon_side)
        self.set_icon(pyglet.image.ImageData(*icon.size, "RGBA", icon.tobytes(), -4 * icon.width))
        self.paint = Painter(self.ctx)
        self._routers: tuple[object, ...] = ()

    def start(self, pads: PadSource | None) -> App:
        """Begin a game, which needs a screen before any event comes."""
        self._laid_out = False
        self._since_input = self._since_drawn = 0.0
        self.app = App(self, pads, navigation.drive)
        self.app.shared(GarageState)
        self.remove_handlers(*self._routers)
        self._routers = self._commands, self._mouse = KeyRouter(self.app), MouseRouter(self.app)
        self.push_handlers(*self._routers)
        return self.app

    @property
    def pointer(self) -> Pointer:
        return self._mouse.pointer

    def run(self, view: arcade.View | None = None) -> None:
        """Until the game ends. An unexpected error in any handler is raised from here."""
        self.app.input.platform.prepare_loop(partial(self.dispatch_event, "on_close"))
        failures = self._failures = []
        try:
            super().run()
        finally:
            self._failures = None
        if failures:
            raise failures[0]

    def dispatch_event(self, *event: Any) -> None:
        if self._failures or self.closed:  # closing takes the focus, after the screens have gone
            return
        if event[0] not in _TIMED_EVENTS:
            self._since_input = 0.0
        try:
            super().dispatch_event(*event)
        except SandboxError as error:
            self.app.toast(str(error), "bad")
        except Exception as error:
            if self._failures is None:
                raise
            # Windows and macOS send events through a ctypes callback, which would swallow it.
            self._failures.append(error)
            self.app.leave()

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
        self.paint.spare_time.begin_frame()
        app.update(delta_time)
        self._mouse.update(delta_time)
        self._commands.update(delta_time)
        app.jobs.poll()
        app.shared(GarageState).update(delta_time)
        app.top.update(delta_time)
        app.sound.update()
        self.outdate_layout()
        is_held = app.input.keys_down or app.input.is_button_held
        self._since_input = 0.0 if is_held else self._since_input + delta_time
        self._since_drawn += delta_time

    def draw(self, dt: float) -> None:
        """A still screen rests, which spares the battery and leaves the cores to the lab."""
        is_resting = self._since_input > _REST_AFTER and not self.app.top.is_animated
        if not is_resting or self._since_drawn >= _RESTING_FRAME_SECONDS:
            self._since_drawn = 0.0
            super().draw(dt)

    def on_draw(self) -> None:
        self._draw_screens(visible=True)

    def outdate_layout(self) -> None:
        self._laid_out = False

    def use_layout(self) -> None:
        """Bring the widgets up to date for an event, after which they may be outdated again."""
        if not self._laid_out:
            self._draw_screens(visible=False)
        self.outdate_layout()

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
        if hovered and hovered.tip and self._mouse.seconds_at_rest > _TOOLTIP_AFTER:
            tooltip(app.top.ui, hovered.tip, hovered.shown)
        if visible:
            paint.spare_time.spend()
        paint.flush()
        self._laid_out = True

    # The window itself

    def on_resize(self, width: int, height: int) -> None:
        self.outdate_layout()

    def set_vsync(self, vsync: bool) -> None:
        super().set_vsync(vsync)
        this_platform().confirm_vsync(self, vsync)

    def fill_screen(self, fill: bool) -> None:
        if fill != self.fullscreen:
            self.set_fullscreen(fill)
            # The window is made anew, and misses the release of the key being handled now.
            clock.schedule_once(lambda _: self._forget_keys(), 0)

    def _forget_keys(self) -> None:
        """On X11, pyglet takes the press of a key that it believes to be down for a repeat."""
        getattr(self, "pressed_keys", set()).clear()

    def on_deactivate(self) -> None:
        """Keys and buttons let go in another window send no event here, so let go of all now."""
        self.app.input.keys_down.clear()
        self._forget_keys()
        self.app.top.on_focus_lost()
        self._mouse.let_go_of_all()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        from sandbox.app import receiving  # not needed to start driving

        for path in paths:
            try:
                receiving.drop(self.app, Path(path))
            except SandboxError as error:
                self.app.toast(str(error), "bad")

    def on_close(self) -> None:
        self.app.quit()
