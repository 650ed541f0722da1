"""X11 for real, and macOS by the events that pyglet's source sends there."""

import ctypes
import runpy
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pyglet
import pytest
from pyglet.window import key

from sandbox.app import platforms
from sandbox.app.window import first_size, frame_interval
from sandbox.core.controls import Controls
from tests.app.harness import Blank

MAC_S, MAC_W, MAC_QUOTE = 0x01, 0x0D, 0x27


class Listener(Blank):
    navigable = False

    def __init__(self, app):
        super().__init__(app)
        self.keys, self.scrolls = [], []

    def on_key(self, symbol, modifiers):
        self.keys.append((symbol, modifiers))
        return False

    def on_scroll(self, pointer, steps):
        self.scrolls.append((pointer.x, pointer.y, steps))


@pytest.fixture
def heard(game):
    return game.show(Listener(game.app))


@pytest.fixture
def mac(game, monkeypatch):
    """Stands in for Cocoa. `code` is the key of the current event."""
    state = SimpleNamespace(code=0, methods={}, signals={})
    monkeypatch.setattr("signal.signal", state.signals.__setitem__)
    event = SimpleNamespace(keyCode=lambda: state.code)
    application = SimpleNamespace(currentEvent=lambda: event)
    delegate = SimpleNamespace(method=lambda _: lambda f: state.methods.update({f.__name__: f}))
    cocoa = SimpleNamespace(
        NSApplication=SimpleNamespace(sharedApplication=lambda: application),
        CocoaAlternateEventLoop=type("M1Loop", (), {}),
        _AppDelegate_Implementation=SimpleNamespace(_AppDelegate=delegate),
    )
    key_codes = runpy.run_path(Path(pyglet.__file__).parent / "libs/darwin/quartzkey.py")
    monkeypatch.setitem(sys.modules, "pyglet.app.cocoa", cocoa)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.quartzkey", SimpleNamespace(**key_codes))
    game.app.input.platform = platforms.MacOS()
    return state


def test_command_q_asks_about_unsaved_work(game, heard, mac, monkeypatch):
    questions = []
    heard.confirm_leave = questions.append
    monkeypatch.setattr("arcade.Window.run", lambda _: None)
    game.window.run()
    assert mac.methods["applicationShouldTerminate_"](None, None) == 0  # NSTerminateCancel
    assert not game.quit
    questions[0]()
    assert game.quit


def test_control_c_on_a_mac_asks_too_between_frames(game, heard, mac, monkeypatch):
    questions, clock = [], pyglet.clock.Clock()
    heard.confirm_leave = questions.append
    monkeypatch.setattr("arcade.Window.run", lambda _: None)
    monkeypatch.setattr("pyglet.clock.schedule_once", clock.schedule_once)
    game.window.run()
    mac.signals[signal.SIGINT]()
    assert not questions
    clock.tick()
    assert len(questions) == 1


def test_an_error_in_a_handler_gets_past_a_callback_that_swallows_it(game, heard, monkeypatch):
    heard.on_key = lambda *_: 1 / 0
    callback = ctypes.CFUNCTYPE(None)(lambda: game.send("on_key_press", key.A, 0))
    monkeypatch.setattr("arcade.Window.run", lambda _: callback())
    with pytest.raises(ZeroDivisionError):
        game.window.run()
    assert game.quit


@pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("setxkbmap"), reason="needs X11's layout tool"
)
@pytest.mark.parametrize("layout", ["ru", "fr", "us"])
def test_the_keys_in_the_place_of_wasd_drive_on_any_layout(game, heard, layout):
    def send(*words, until):
        subprocess.run(["xdotool", *words], check=True)
        deadline = time.monotonic() + 10
        while not until() and time.monotonic() < deadline:
            game.window.dispatch_events()

    w_key, a_key, devices = "25", "38", game.app.input
    send("mousemove", "200", "200", "key", "62", until=lambda: heard.keys)
    subprocess.run(["setxkbmap", layout], check=True)
    try:
        send("keydown", w_key, "keydown", a_key, until=lambda: devices.controls().steer)
        assert devices.controls() == Controls(steer=1, throttle=1)
    finally:
        send("keyup", w_key, "keyup", a_key, until=lambda: not devices.keys_down)
        subprocess.run(["setxkbmap", "us"], check=True)
    assert devices.controls() == Controls()


@pytest.mark.skipif(sys.platform != "linux", reason="has a key code of X11")
def test_a_cyrillic_letter_gives_the_shortcut_on_its_key(game, heard):
    game.send("on_key_press", key.user_key(39), key.MOD_CTRL)
    assert heard.keys == [(key.S, key.MOD_CTRL)]


def test_a_mac_key_without_a_symbol_is_known_by_its_place(game, heard, mac):
    for mac.code in (MAC_W, MAC_QUOTE):
        game.send("on_key_press", None, 0)
    assert [symbol for symbol, _ in heard.keys] == [key.W, key.user_key(MAC_QUOTE + 1)]
    assert game.app.input.controls() == Controls(throttle=1)


@pytest.mark.usefixtures("heard")
def test_no_key_sticks_though_a_mac_sends_no_release_under_command(game, mac):
    game.send("on_key_press", key.UP, 0)
    game.send("on_key_press", key.LCOMMAND, key.MOD_COMMAND)
    mac.code = MAC_S
    game.send("on_key_press", key.S, key.MOD_COMMAND)
    game.send("on_key_release", key.LCOMMAND, 0)
    assert game.app.input.controls() == Controls()


@pytest.mark.usefixtures("mac")
def test_a_mac_scrolls_the_way_that_it_is_set_to(game, heard):
    game.send("on_mouse_scroll", 200, 620, 0, -1)
    assert heard.scrolls == [(200, 100, 1)]


@pytest.mark.parametrize(("scale", "size"), [(1.0, (1280, 720)), (1.5, (1109, 624))])
def test_the_first_window_fits_a_scaled_1080p_screen(scale, size):
    screen = SimpleNamespace(width=1920, height=1080, get_scale=lambda: scale)
    assert first_size(platforms.Windows().desktop_size(screen)) == size


@pytest.mark.parametrize(("reported", "rate"), [(60, 60), (144, 144), (0, 60), (148_500, 60)])
def test_frames_are_due_just_before_the_display_wants_them(reported, rate):
    screen = SimpleNamespace(get_mode=lambda: SimpleNamespace(rate=reported))
    assert 0.85 / rate < frame_interval(screen) < 1 / rate
