"""Seeded random input on every screen. For the long run, set MONKEY_STEPS=20000."""

import os
import shutil
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from sandbox import TICK_RATE, Controls, load_car
from sandbox.app import navigation, receiving
from sandbox.core.errors import SandboxError
from sandbox.formats.codes import share_code
from sandbox.formats.library import CARS, TRACKS
from sandbox.formats.specs import load_track
from sandbox.game.match import Match, field_of
from sandbox.game.run import Run
from sandbox.game.school import LESSONS
from sandbox.gui import file_dialog
from sandbox.modes.battle import BATTLE
from sandbox.modes.race import RACE
from sandbox.modes.solo import FREE_DRIFT
from tests.app.harness import SIZES
from tests.app.pads import BUTTONS, DIRECTIONS, STICKS, TRIGGERS
from tests.game.driving import ring

STEPS = int(os.environ.get("MONKEY_STEPS", "600"))
STEPS_A_VISIT = 30

KEYS = [
    *"abcdefghijklmnopqrstuvwxyz0123456789",
    *["up", "down", "left", "right", "enter", "esc", "tab", "space"] * 3,
    *["backspace", "delete", "home", "end", "f1", "equal", "minus", "bracketleft", "period"],
]
TEXTS = ["0", "-1", "12,5", "1e9", "nan", " ", "Rêve", "峠", "=1+1", "W" * 200]


def watch_a_run(app):
    for _ in range(60):
        app.top.update(1 / 60)
    navigation.push(app, "viewer", app.top.run.replay())


def see_results(app):
    app.top.update(1 / 60)
    app.top.drive.show_results()


def ask_why_after_a_spin(app):
    run = Run.solo(load_car("rookie"), ring(40.0, width=60.0), FREE_DRIFT, "off")
    for tick in range(6 * TICK_RATE):
        run.step(Controls(steer=tick > 2.5 * TICK_RATE, throttle=1))
    mode = app.top.drive
    mode.run, mode.players[0].car = run, run.seat
    app.top.on_action("why")


def take_a_lesson(app):
    navigation.play(app, LESSONS[-1].match())


def start_contest(app, kind, players=1):
    """Past its countdown."""
    rivals = field_of(app.car, "novice", 2 - players if kind == BATTLE else 2)
    second = app.car if players == 2 else None
    navigation.play(app, Match(ring(25.0).spec, kind, None, second, rivals, laps=1))
    for _ in range(13):
        app.top.update(0.25)


def lose_a_run(app):
    start_contest(app, BATTLE)
    while app.top is app.screens[0]:
        app.top.update(0.25)


def see_race_results(app):
    start_contest(app, RACE)
    app.top.drive.show_results()


def compare_runs(app):
    navigation.go_to(app, "analysis")


def import_a_drawing(app):
    drawing = Path("ring.svg")
    drawing.write_text('<svg xmlns="http://www.w3.org/2000/svg"><circle r="40"/></svg>')
    receiving.drop(app, drawing.absolute())


ENTRANCES = [
    lambda app: None,
    lambda app: app.top.on_back(),
    watch_a_run,
    navigation.edit,
    lambda app: navigation.go_to(app, "picker"),
    lambda app: navigation.go_to(app, "settings"),
    lambda app: navigation.go_to(app, "help"),
    lambda app: navigation.go_to(app, "school"),
    take_a_lesson,
    lambda app: navigation.go_to(app, "career"),
    lambda app: start_contest(app, BATTLE, players=2),
    lambda app: start_contest(app, RACE),
    lose_a_run,
    see_race_results,
    see_results,
    ask_why_after_a_spin,
    lambda app: navigation.go_to(app, "garage"),
    lambda app: navigation.go_to(app, "compare"),
    compare_runs,
    import_a_drawing,
]


class Monkey:
    def __init__(self, game, seed):
        self.game, self.random = game, Random(seed)
        self.code = share_code(load_track("figure-eight"))
        self.moves = {
            self.tap: 25, self.hold: 8, self.click: 22, self.drag: 10, self.scroll: 5,
            self.wait: 10, self.type: 5, self.use_pad: 8, self.bring: 1, self.look: 1,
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

    def use_pad(self):
        game, random = self.game, self.random
        if not game.sockets.plugged:
            game.plug_pad()
        elif random.random() < 0.1:
            game.unplug_pad(game.sockets.plugged[0])
        elif random.random() < 0.2:
            game.sockets.plugged[0].set(random.choice(STICKS + TRIGGERS), random.choice([0, 0, 1]))
        else:
            game.tap_pad(random.choice([*BUTTONS, *DIRECTIONS]))

    def bring(self):
        entry = self.random.choice([None, *CARS.entries(), *TRACKS.entries()])
        if entry is None:
            self.game.paste(self.code)
        else:  # a copy, so that nothing can be saved over a bundled file
            self.game.drop(shutil.copy(entry.path, "dropped.toml"))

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


def test_random_input_raises_nothing(game, home, fenced, monkeypatch):
    monkeypatch.setattr(game.window, "fill_screen", lambda fill: None)  # other tests share it
    game.use_processes()
    monkey, seen = Monkey(game, seed=int(os.environ.get("MONKEY_SEED", "1"))), Counter()
    for step in range(STEPS):
        if step % STEPS_A_VISIT == 0:
            game.app.change_settings(keys={})
            navigation.drive(game.app)
            ENTRANCES[step // STEPS_A_VISIT % len(ENTRANCES)](game.app)
        seen[type(game.app.top).__name__] += 1
        monkey.act()
    print(seen)
    assert len(seen) >= 17
    assert [log.read_text() for log in home.glob("logs/*.log")] == []
