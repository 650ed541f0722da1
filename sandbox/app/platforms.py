"""Everything that differs between Windows, macOS and Linux, evened out above pyglet."""

import ctypes
import signal
import sys
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

import pyglet
from pyglet.window import key

_QWERTY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_PC_SCAN_CODES = {
    first + column: ord(letter)
    for first, row in zip((0x10, 0x1E, 0x2C), _QWERTY_ROWS, strict=True)
    for column, letter in enumerate(row)
}
"""The letter that QWERTY has at each code of the PC's scan code set 1, which Linux keeps."""
_X11_KEYCODE_OFFSET = 8
_MAPVK_VK_TO_VSC = 0
_NS_TERMINATE_CANCEL = 0
_NAP_SECONDS = 0.002


class Platform:
    """Linux with X11, and whatever the other systems have in common with it."""

    command_keys: tuple[int, ...] = ()
    """While one of these is down, the system sends no release for any other key."""
    icon_side = 64

    def code_of(self, symbol: int | None, window: Any) -> int:
        """The system's number for the key of the event that is being handled."""
        if symbol and symbol >> 32:  # see key.user_key
            return symbol >> 32
        xlib = import_module("pyglet.libs.x11.xlib")
        return int(xlib.XKeysymToKeycode(window.display._display, symbol or 0))

    def letter_at(self, code: int) -> int | None:
        """The letter that a QWERTY keyboard has on that key."""
        return _PC_SCAN_CODES.get(code - _X11_KEYCODE_OFFSET)

    def latin(self, symbol: int) -> int:
        """A letter of another alphabet stands for the Latin one that shares its key."""
        return self.letter_at(symbol >> 32) or symbol

    def modifiers(self, reported: int) -> int:
        return reported

    def scroll(self, x: float, y: float, steps: float, window: Any) -> tuple[float, float, float]:
        """In window points like every other mouse event, and positive away from the user."""
        return x, y, steps

    def desktop_size(self, screen: Any) -> tuple[float, float]:
        """In window points."""
        scale = screen.get_scale()
        return screen.width / scale, screen.height / scale

    def confirm_vsync(self, window: Any, vsync: bool) -> None:
        """After pyglet has set it."""

    def prepare_loop(self, ask_to_quit: Callable[[], object]) -> None:
        """Before the event loop runs. The system's own ways of quitting then only ask."""


class Windows(Platform):
    def code_of(self, symbol: int | None, window: Any) -> int:
        user32 = ctypes.windll.user32  # type: ignore[attr-defined]
        if symbol and symbol >> 32:
            virtual_key = symbol >> 32
        elif symbol and key.A <= symbol <= key.Z:  # a letter's is its capital, in every layout
            virtual_key = ord(chr(symbol).upper())
        elif symbol and key.SPACE < symbol < 0x7F:
            virtual_key = user32.VkKeyScanW(symbol) & 0xFF
        else:
            return 0
        return int(user32.MapVirtualKeyW(virtual_key, _MAPVK_VK_TO_VSC))

    def letter_at(self, code: int) -> int | None:
        return _PC_SCAN_CODES.get(code)

    def latin(self, symbol: int) -> int:
        return symbol  # Windows reports Latin letters on every layout

    def modifiers(self, reported: int) -> int:
        alt_gr = key.MOD_CTRL | key.MOD_ALT
        return reported & ~alt_gr if reported & alt_gr == alt_gr else reported

    def scroll(self, x: float, y: float, steps: float, window: Any) -> tuple[float, float, float]:
        return x / window.scale, y / window.scale, steps

    def confirm_vsync(self, window: Any, vsync: bool) -> None:
        """pyglet turns it off in a window, to wait for the desktop instead, and then does not."""
        window.context.set_vsync(vsync)


class MacOS(Platform):
    command_keys = key.LCOMMAND, key.RCOMMAND
    icon_side = 256  # for the Dock

    def __init__(self) -> None:
        codes = vars(import_module("pyglet.libs.darwin.quartzkey"))
        self._letters = {codes[f"QZ_{letter}"]: ord(letter) for letter in "".join(_QWERTY_ROWS)}

    def code_of(self, symbol: int | None, window: Any) -> int:
        """One more than the system's, because a key of the user's own cannot have the number 0."""
        application = import_module("pyglet.app.cocoa").NSApplication.sharedApplication()
        return int(application.currentEvent().keyCode()) + 1

    def letter_at(self, code: int) -> int | None:
        return self._letters.get(code - 1)

    def scroll(self, x: float, y: float, steps: float, window: Any) -> tuple[float, float, float]:
        return x, y, -steps  # pyglet flips it as it does the mouse's motion

    def desktop_size(self, screen: Any) -> tuple[float, float]:
        return screen.width, screen.height

    def prepare_loop(self, ask_to_quit: Callable[[], object]) -> None:
        cocoa = import_module("pyglet.app.cocoa")
        if isinstance(pyglet.app.event_loop, cocoa.CocoaAlternateEventLoop):  # an M1's never waits
            pyglet.clock.schedule(lambda _: time.sleep(_NAP_SECONDS))
        # pyglet's handlers stop the frames, so a question about unsaved work would not be drawn.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: pyglet.clock.schedule_once(lambda _: ask_to_quit(), 0))
        # Cmd+Q and the Dock send `terminate:`, which asks only the application's delegate.
        delegate = cocoa._AppDelegate_Implementation._AppDelegate

        @delegate.method("Q@")  # type: ignore[untyped-decorator]
        def applicationShouldTerminate_(_delegate: object, _sender: object) -> int:  # noqa: N802
            ask_to_quit()
            return _NS_TERMINATE_CANCEL


def this_platform() -> Platform:
    return {"win32": Windows, "darwin": MacOS}.get(sys.platform, Platform)()
