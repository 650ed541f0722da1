"""The window on Windows itself, or under Wine, with input sent through the system.

`scripts/wine scaled` runs these again at 150 % and on a French keyboard.
"""

import ctypes
import subprocess
import sys
import time
from threading import Timer

import numpy as np
import pytest
from pyglet import gl
from pyglet.window import key

from sandbox import SandboxError, load_track, save_track
from sandbox.core.controls import Controls
from tests.app.harness import Blank
from tests.app.test_platforms import Listener
from tests.formats.samples import loop

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows or Wine")

W_PLACE, A_PLACE, S_PLACE, CTRL, ALT = 0x11, 0x1E, 0x1F, 0x1D, 0x38  # scan codes
KEY_UP, SCAN_CODE_TO_KEY = 2, 1
WM_MOUSEMOVE, WM_MOUSEWHEEL, WHEEL_STEP = 0x200, 0x20A, 120

QUIT_WHILE_FOCUSED = """
import ctypes, pyglet
from sandbox.cli.main import main

def close(_):
    (window,) = pyglet.app.windows
    window.activate()
    assert ctypes.windll.user32.GetFocus()
    ctypes.windll.user32.PostMessageW(window._hwnd, 0x10, 0, 0)  # WM_CLOSE

pyglet.clock.schedule_once(close, 0)
main()
"""


@pytest.fixture
def heard(game):
    game.window.activate()
    return game.show(Listener(game.app))


def send_keys(game, *codes, flags=0, until):
    user32 = ctypes.windll.user32
    for code in codes:
        user32.keybd_event(user32.MapVirtualKeyW(code, SCAN_CODE_TO_KEY), code, flags, 0)
    deadline = time.monotonic() + 10
    while not until() and time.monotonic() < deadline:
        game.window.dispatch_events()


def test_a_window_waits_for_the_display(game):
    from pyglet.gl import wgl_info, wglext_arb

    if not wgl_info.have_extension("WGL_EXT_swap_control"):
        pytest.skip("this driver cannot wait")
    assert wglext_arb.wglGetSwapIntervalEXT() == 1
    for fill in (True, False):
        game.window.fill_screen(fill)
        assert wglext_arb.wglGetSwapIntervalEXT() == 1


def test_closing_a_window_that_has_the_focus_is_no_error():
    done = subprocess.run(
        [sys.executable, "-c", QUIT_WHILE_FOCUSED], capture_output=True, timeout=300
    )
    assert (done.stderr, done.returncode) == (b"", 0)


@pytest.mark.usefixtures("heard")
def test_the_keys_in_the_place_of_wasd_drive(game):
    devices = game.app.input
    send_keys(game, W_PLACE, A_PLACE, until=lambda: devices.controls().steer)
    held = devices.controls()
    send_keys(game, W_PLACE, A_PLACE, flags=KEY_UP, until=lambda: not devices.keys_down)
    assert (held, devices.controls()) == (Controls(steer=1, throttle=1), Controls())
    is_azerty = ctypes.windll.user32.MapVirtualKeyW(A_PLACE, SCAN_CODE_TO_KEY) == ord("Q")
    assert devices.label("shift_down") == ("A" if is_azerty else "Q")


@pytest.mark.parametrize(("chord", "modifiers"), [((CTRL,), key.MOD_CTRL), ((CTRL, ALT), 0)])
def test_control_makes_a_shortcut_but_alt_gr_does_not(game, heard, chord, modifiers):
    send_keys(game, *chord, S_PLACE, until=lambda: key.S in dict(heard.keys))
    send_keys(game, S_PLACE, *chord[::-1], flags=KEY_UP, until=lambda: not game.app.input.keys_down)
    assert dict(heard.keys)[key.S] & (key.MOD_CTRL | key.MOD_ALT) == modifiers


def test_the_wheel_turns_at_the_pointer(game, heard):
    send, window = ctypes.windll.user32.SendMessageW, game.window
    send(window._view_hwnd, WM_MOUSEMOVE, 0, 300 << 16 | 450)
    x, y, *_ = window.pointer
    send(window._hwnd, WM_MOUSEWHEEL, WHEEL_STEP << 16, 0)
    assert x == pytest.approx(450 / window.scale / window.layout_scale, abs=1)
    assert heard.scrolls == [pytest.approx((x, y, 1), abs=1)]


def test_drawing_reaches_the_last_pixel_of_a_window_of_odd_size(game):
    class White(Blank):
        def draw(self, ui):
            ui.paint.rect(self.app.window.bounds.inset(-9), (255, 255, 255, 255))

    game.show(White(game.app))
    game.window.set_size(1067, 667)
    game.window.dispatch_events()
    game.window.on_draw()
    width, height = game.window.get_framebuffer_size()
    pixels = np.zeros((height, width, 4), np.uint8)
    gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
    assert pixels[..., :3].min() == 255


def test_a_save_waits_for_a_program_that_has_the_file_open(tmp_path):
    save_track(loop(), path := tmp_path / "a.toml")
    with path.open() as reader:
        with pytest.raises(SandboxError, match="has the file open"):
            save_track(loop("Refused"), path)
        assert load_track(path) == loop()
        Timer(0.2, reader.close).start()
        save_track(loop("Later"), path)
    assert load_track(path).name == "Later"
