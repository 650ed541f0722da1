"""What a drifting frame costs at 1280×720, beside an empty Arcade frame from the same run.

The robot drifts, against the ghost of its own lap, with the whole HUD, marks, smoke and sound.

    python -m tests.benchmarks.frames [drift | contests [TRACK] | racing-memory]

`contests` measures a battle, split screen and an eight-car race, all with full effects.
Needs a display. Spa is measured when DRIFT_SANDBOX_CIRCUITS names the folder that holds it.
"""

import os
import resource
import sys
import tempfile
import time
from functools import partial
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


def against_empty(window, small, slow_limit=6):
    """Every frame of half a minute. The two take turns, so both meet the same disturbances."""
    import arcade  # only now that the game has set pyglet up

    # A window of its own, since the game's has no depth buffer and is quicker to clear.
    plain = arcade.Window(*window.size, antialiasing=False, vsync=False)
    empty, own_empty, drifting = [], [], []
    for _ in range(ROUNDS):
        plain.set_visible(True)
        plain.switch_to()
        empty += [cost_of(plain, plain.clear) for _ in range(10)]
        plain.set_visible(False)  # or it would cover the game, whose hidden pixels cost less
        window.switch_to()
        own_empty += [cost_of(window, window.clear) for _ in range(10)]
        drifting += [cost_of(window, small.keep_going()) for _ in range(RATE)]
    plain.close()
    window.switch_to()
    jitter = percentile(empty, 95).frame
    empty, usual, slow = percentile(empty, 50), percentile(drifting, 50), percentile(drifting, 95)
    print(f"The machine's jitter: the empty frame's own 95th percentile is {jitter:.1f} ms")
    print(f"An empty frame in the game's own window takes {percentile(own_empty, 50).frame:.1f} ms")
    report("median frame / empty (ms)", usual.frame, empty.frame, 8)
    report("95th percentile frame / empty (ms)", slow.frame, empty.frame, slow_limit)
    report("  the same in CPU time", slow.cpu, empty.cpu, slow_limit)
    report("median Python / limit (ms)", usual.python, 5, 1)
    report("95th percentile Python / limit (ms)", slow.python, 5, 1)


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
    print(f"A battle on {spec.name}")
    against_empty(window, battle, slow_limit=8)
    split, race = Drifter(window, spec, BATTLE, players=2), Drifter(window, spec, RACE)
    compare(window, "frame, split screen / one view", split, battle, 1.7)
    compare(window, "frame, eight-car race / battle", race, battle, 2)


def racing_memory(window):
    """Eight cars for half an hour, drawn 15 times a second so that tiles come and go as in play."""
    race, peaks = Drifter(window, load_track("harbor-loop"), RACE), []
    for minute in range(1, 31):
        for _ in range(60 * 15):
            cost_of(window, partial(race.keep_going(), 1 / 15))
        peaks.append(peak_megabytes())
        print(f"Minute {minute}: {peaks[-1]:.0f} MB, {race.seconds:.0f} s into the race")
    report("memory, 30 minutes of racing / first (MB)", peaks[-1], peaks[0], 1.1)


def drift(window):
    harbor = load_track("harbor-loop")
    small = Drifter(window, harbor)
    small.skip(30)
    against_empty(window, small)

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
        {"drift": drift, "contests": contests, "racing-memory": racing_memory}[name](
            window, *arguments
        )
