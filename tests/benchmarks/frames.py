"""What more cars, more views and more time add to a frame at 1280×720.

The robot drifts, against the ghost of its own lap, with the whole HUD, marks, smoke and sound.

    python -m tests.benchmarks.frames [drift | contests [TRACK]]

`contests` measures a battle, split screen and an eight-car race, all with full effects.
Needs a display. Spa is measured when DRIFT_SANDBOX_CIRCUITS names the folder that holds it.
"""

import os
import resource
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

import sandbox.app.library_options  # noqa: F401
from sandbox import TICK_RATE
from sandbox.app import garbage, navigation
from sandbox.app.window import GameWindow
from sandbox.formats.specs import load_track
from sandbox.game.match import Match, field_of
from sandbox.game.robot_lap import robot_lap
from sandbox.modes.battle import BATTLE
from sandbox.modes.race import RACE
from sandbox.track.compiled import Track
from tests.importers.sources import import_track

RATE = 60
ROUNDS = int(os.environ.get("FRAME_ROUNDS", "30"))
"""Each measure takes this many turns with its baseline."""


class Cost(NamedTuple):
    """Of one frame, in milliseconds."""

    frame: float
    """On the clock, until the picture is finished."""
    python: float
    """This thread's CPU time to update and to issue the drawing, software vertex work included."""
    cpu: float
    """All threads' CPU time, which other programs disturb less than the clock."""


def cost_of(window, subject, flip=True):
    wall, cpu, own = time.perf_counter(), time.process_time(), time.thread_time()
    subject()
    own = time.thread_time() - own
    if flip:
        window.flip()
    window.ctx.finish()
    return Cost(*(1000 * s for s in (time.perf_counter() - wall, own, time.process_time() - cpu)))


def percentile(costs, rank):
    return Cost(*np.percentile(costs, rank, axis=0))


class Drifter:
    """A game of its own in the shared window. Calling it makes one frame."""

    def __init__(self, window, spec, kind=None, players=1):
        """Alone against its own ghost, or in a battle or an eight-car race against experts."""
        self._window, self._app = window, window.start(None)
        app, self._style = self._app, "grip" if kind == RACE else "drift"
        app.choose_track(spec, None)
        if kind:
            rivals = field_of(app.car, "expert", (8 if kind == RACE else 2) - players)
            second = app.car if players == 2 else None
            navigation.play(app, Match(spec, kind, None, second, rivals, laps=50))
        else:
            app.ghost = robot_lap(app.car, Track(spec), "drift", record=True).replay
            navigation.drive(app)
        self._mode = app.top.drive
        self._hand_over()

    def _hand_over(self):
        """In a battle, the players' cars get the robots that lead and chase."""
        mode = self._mode
        mode.start_countdown = 0.0
        mode.line_up()
        for player in mode.players:
            if mode.match.mode == BATTLE:
                player.seat.hand_over()
            else:
                player.seat.set_robot(self._style)
        garbage.collect_and_freeze()  # as the game's event loop does after each start

    @property
    def seconds(self):
        return self._mode.run.ticks / TICK_RATE

    def _update(self, seconds=1 / RATE):
        self._window.app = self._app
        self._window.on_update(seconds)

    def keep_going(self):
        """A battle's run that is over starts again. Call it between measured frames."""
        assert len(self._app.screens) == 1, "a menu has opened over the game"
        if self._mode.is_over:
            self._mode.restart()
            self._hand_over()
        return self

    def __call__(self, seconds=1 / RATE):
        self._update(seconds)
        self._window.on_draw()

    def skip(self, seconds):
        """Play on, drawing only one frame in every five seconds."""
        for frame in range(seconds * RATE):
            self.keep_going()._update()
            if frame % (5 * RATE) == 0:
                self._window.on_draw()
                self._window.flip()


def report(name, value, baseline, target):
    verdict = "holds" if value <= target * baseline else "MISSED"
    print(
        f"{name:42}{value:7.1f} /{baseline:6.1f} ={value / baseline:5.2f}  <= {target:<4}{verdict}"
    )


def compare(window, name, subject, baseline, target):
    """Median frames, from short turns spread over a minute of each."""
    costs = [], []
    for _ in range(ROUNDS):
        for drifter, own in zip((subject, baseline), costs, strict=True):
            drifter.skip(2)
            own += [cost_of(window, drifter.keep_going()) for _ in range(9)]
    ours, theirs = (percentile(each, 50) for each in costs)
    report(f"{name} (ms)", ours.frame, theirs.frame, target)
    report("  the same in CPU time", ours.cpu, theirs.cpu, target)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def contests(window, track="neon-district"):
    spec = load_track(track)
    battle = Drifter(window, spec, BATTLE)
    for _ in range(5 * RATE):  # in place of the countdown, in which shaders and textures are made
        cost_of(window, battle)
    split, race = Drifter(window, spec, BATTLE, players=2), Drifter(window, spec, RACE)
    compare(window, "frame, split screen / one view", split, battle, 1.7)
    compare(window, "frame, eight-car race / battle", race, battle, 2)


def drift(window):
    harbor = load_track("harbor-loop")
    small = Drifter(window, harbor)
    small.skip(30)
    first_minute = peak_megabytes()
    small.skip(29 * 60)
    report("memory, after 30 minutes / first (MB)", peak_megabytes(), first_minute, 1.1)
    fresh = Drifter(window, harbor)
    compare(window, "frame, after 30 minutes / first", small, fresh, 1.1)

    if folder := os.environ.get("DRIFT_SANDBOX_CIRCUITS"):
        spa = Drifter(window, import_track(str(Path(folder, "Spa.csv"))))
        compare(window, "frame, Spa / Harbor Loop", spa, fresh, 1.2)


if __name__ == "__main__":
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")  # so that the sound's work is done
    with tempfile.TemporaryDirectory() as home:
        os.environ["DRIFT_SANDBOX_HOME"] = home
        window, (name, *arguments) = GameWindow(), sys.argv[1:] or ["drift"]
        window.set_vsync(False)
        {"drift": drift, "contests": contests}[name](window, *arguments)
