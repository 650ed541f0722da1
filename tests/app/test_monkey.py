"""Seeded random input on every screen. For the long run, set MONKEY_STEPS=20000."""

import os
import shutil
from collections import Counter
from datetime import date
from functools import cache, partial
from pathlib import Path
from random import Random

import pytest

from sandbox.app import navigation
from sandbox.app.review import capture, filming
from sandbox.core.errors import SandboxError
from sandbox.formats import daily
from sandbox.formats.code_parts import in_parts
from sandbox.formats.codes import share_code
from sandbox.formats.library import CARS, TRACKS
from sandbox.formats.specs import load_track
from sandbox.gui import file_dialog
from sandbox.track.layouts import course_of
from tests.app.entrances import ENTRANCES, club_night
from tests.app.harness import SIZES
from tests.app.pads import BUTTONS, DIRECTIONS, STICKS, TRIGGERS, VirtualPad
from tests.formats.samples import venue
from tests.game.driving import ring
from tests.importers.terrains import serving_tiles

STEPS = int(os.environ.get("MONKEY_STEPS", 12 * len(ENTRANCES)))
STEPS_A_VISIT = min(max(STEPS // len(ENTRANCES), 1), 40)

KEYS = [
    *"abcdefghijklmnopqrstuvwxyz0123456789",
    *["up", "down", "left", "right", "enter", "esc", "tab", "space"] * 3,
    *["backspace", "delete", "home", "end", "equal", "minus", "bracketleft", "period"],
    *["f1", "f2", "f3", "pageup", "pagedown"],
]
TEXTS = ["0", "-1", "12,5", "1e9", "nan", " ", "Rêve", "峠", "שלום 12", "=1+1", "W" * 200]
TEXTS += ["2700 lb", "205 hp", "215/45R17", "8 kg/mm"]


@cache
def tracks():
    return ring().spec, course_of(venue(), "Club", True), load_track("cone-yard"), club_night()


class Monkey:
    def __init__(self, game, seed):
        self.game, self.random = game, Random(seed)
        self.codes = [share_code(each) for each in (load_track("figure-eight"), club_night())]
        self.codes += [share_code(venue()), *in_parts(share_code(load_track("mountain-pass")))]
        self.moves = {
            self.tap: 25, self.hold: 8, self.click: 22, self.drag: 10, self.scroll: 5,
            self.wait: 10, self.type: 5, self.use_device: 8, self.bring: 1, self.look: 1,
            self.resize: 0.5, game.lose_focus: 1, lambda: game.send("on_close"): 0.3,
        }  # fmt: skip

    def act(self):
        self.random.choices(list(self.moves), list(self.moves.values()))[0]()

    def place(self):
        """Often on a widget, which blind clicks would seldom hit."""
        self.game.window.use_layout()
        controls, random = self.game.app.top.ui.controls, self.random
        aimed = controls and random.random() < 0.7
        rect = random.choice(controls).shown if aimed else self.game.window.bounds.inset(-20)
        return random.uniform(rect.x, rect.right), random.uniform(rect.y, rect.bottom)

    def button(self):
        return self.random.choice(["left"] * 6 + ["right", "middle"])

    def tap(self):
        modifier = self.random.choice([""] * 6 + ["ctrl+", "shift+", "ctrl+shift+"])
        self.game.tap(modifier + self.random.choice(KEYS))

    def hold(self):
        key = self.random.choice(["up", "up", "left", "right", "space", "backspace", "shift"])
        self.game.press(key)
        self.wait()
        if key == "shift":
            self.drag()
        if key == "shift" or self.random.random() < 0.7:
            self.game.release(key)

    def click(self):
        self.game.click(self.place(), self.button())

    def drag(self):
        """With other things going on halfway through."""
        button = self.button()
        self.game.mouse_down(self.place(), button)
        self.game.drag_to(self.place(), button)
        if self.random.random() < 0.3:
            self.act()
        self.game.drag_to(self.place(), button)
        self.game.mouse_up(button)

    def scroll(self):
        self.game.scroll(self.place(), self.random.choice([-30, -1, -0.2, 1, 3, 30]))

    def wait(self):
        self.game.run(self.random.choice([0.02, 0.02, 0.1, 0.4]))

    def type(self):
        self.game.type(self.random.choice(TEXTS))

    def use_device(self):
        game, random = self.game, self.random
        device = random.choice(game.sockets.plugged or [None])
        if device is None:
            game.plug_pad()
        elif random.random() < 0.1:
            game.unplug_pad(device)
        elif not isinstance(device, VirtualPad):
            self.use_wheel(device)
        elif random.random() < 0.2:
            device.set(random.choice(STICKS + TRIGGERS), random.choice([0, 0, 1]))
        else:
            name = random.choice([*BUTTONS, *DIRECTIONS])
            for level in (1, 0):
                device.set(name, level)
                game.run()

    def use_wheel(self, device):
        if device.axes and self.random.random() < 0.6:
            device.axis(
                self.random.randrange(len(device.axes)), self.random.choice([-1, 0, 0.3, 1])
            )
        else:
            device.button(self.random.randrange(8), self.random.random() < 0.6)
        self.game.run()

    def bring(self):
        files = [entry.path for entry in (*CARS.entries(), *TRACKS.entries())]
        path = self.random.choice([*files, *Path().glob("*.*"), *Path().glob("runs/*")])
        if self.random.random() < 0.3:
            self.game.paste(self.random.choice(self.codes))
        elif path in files:  # a copy, so that nothing can be saved over a bundled file
            self.game.drop(shutil.copy(path, "dropped.toml"))
        else:
            self.game.drop(path.absolute())

    def look(self):
        self.game.send("on_draw")

    def resize(self):
        self.game.resize(*self.random.choice([*SIZES, (1024, 1000), (1900, 640)]))


@pytest.fixture
def fenced(tmp_path, monkeypatch):
    """Keeps the file dialogs inside the test's own folder."""
    listing = file_dialog._listing

    def list_inside(folder, suffixes):
        if not folder.resolve().is_relative_to(tmp_path):
            raise SandboxError("Out of bounds.")
        return listing(folder, suffixes)

    def start_inside(dialog, app, title, folder, *rest, **options):
        folder = folder if folder.resolve().is_relative_to(tmp_path) else tmp_path
        start(dialog, app, title, folder, *rest, **options)

    start = file_dialog._FileDialog.__init__
    monkeypatch.setattr(file_dialog, "_listing", list_inside)
    monkeypatch.setattr(file_dialog._FileDialog, "__init__", start_inside)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cheap(game, monkeypatch):
    """Small pictures and a short daily road."""
    monkeypatch.setattr(game.window, "fill_screen", lambda fill: None)  # other tests share it
    monkeypatch.setattr(filming, "SIZE", (160, 90))
    monkeypatch.setattr(capture, "Take", partial(filming.Take, size=(160, 90)))
    monkeypatch.setattr(daily, "today", lambda: date(2027, 1, 5))
    monkeypatch.setattr(daily, "LENGTH", 150.0)
    monkeypatch.setattr(daily, "daily_track", cache(daily.daily_track.__wrapped__))


@pytest.fixture
def terrain_is_down(monkeypatch):
    with serving_tiles(monkeypatch) as server:
        server.status, server.body = 503, b"Busy"
        yield


def enter(game, entrance, track):
    """From a plain drive, whatever the last visit left behind."""
    game.lose_focus()
    for device in list(game.sockets.plugged):
        game.unplug_pad(device)
    game.app.change_settings(keys={}, wheel={})
    game.app.choose_track(track, None)
    navigation.drive(game.app)
    entrance(game)


def test_random_input_raises_nothing(game, home, fenced, cheap, terrain_is_down):
    game.use_processes()
    monkey, seen = Monkey(game, seed=int(os.environ.get("MONKEY_SEED", "1"))), Counter()
    for step in range(STEPS):
        if step % STEPS_A_VISIT == 0:
            entrance = ENTRANCES[step // STEPS_A_VISIT % len(ENTRANCES)]
            enter(game, entrance, monkey.random.choice(tracks()))
        seen[type(game.app.top).__name__] += 1
        monkey.act()
    print(seen)
    assert {place.partition(":")[2] for place in navigation.SCREENS.values()} - set(seen) == set()
    assert [log.read_text() for log in home.glob("logs/*.log")] == []
