"""What dragging a point costs on large tracks beside a small loop, and how soon the editor answers.

Needs a display, and DRIFT_SANDBOX_CIRCUITS naming the folder that holds Spa.csv and austin.osm.gz.
Any track files given as arguments, such as an imported pass, are dragged too.
"""

import os
import sys
import tempfile
import time
from cmath import rect as polar
from itertools import product
from pathlib import Path

from pyglet.window import mouse

from sandbox.app import navigation
from sandbox.app.window import GameWindow
from sandbox.formats.specs import load_track, save_track
from sandbox.gui.control import Pointer
from sandbox.track.spec import Point, TrackSpec
from tests.benchmarks.frames import RATE, cost_of, percentile, report
from tests.editor.user import venue
from tests.importers.sources import import_track

FRAMES = 120
PLACES = ((0, 0), (60, -10), (120, 0), (130, 60), (60, 80), (-10, 60))
SMALL_LOOP = TrackSpec(name="Small", points=[Point(x=x, y=y) for x, y in PLACES])


class Dragger:
    """An editor of its own in the shared window. Calling it drags for one frame."""

    def __init__(self, window, spec, home, *, close_up):
        # In a shared folder, the editor would stop to offer an earlier one's draft.
        os.environ["DRIFT_SANDBOX_HOME"] = tempfile.mkdtemp(dir=home)
        self._window, self.app, self._turn = window, window.start(None), 0.0
        self.app.choose_track(spec, None)
        navigation.edit(self.app)
        screen, point = navigation.editor(self.app), spec.points[len(spec.points) // 2]
        screen.live.shows_speed, screen.live.shows_robot = True, False  # a pass takes long to lap
        while screen.live.survey is None:
            window.on_update(1 / RATE)
            time.sleep(1 / RATE)
        if close_up:
            screen.go_to(point)
        self._x, self._y = screen.view.to_screen(point.x, point.y)
        screen.on_press(Pointer(self._x, self._y, button=mouse.LEFT))

    def __call__(self):
        window, before = self._window, navigation.editor(self.app).editor.document.spec
        window.app = self.app
        self._turn += 0.1
        step = polar(10, self._turn)
        self.app.top.on_drag(Pointer(self._x + step.real, self._y + step.imag, button=mouse.LEFT))
        window.on_update(1 / RATE)
        window.on_draw()
        assert navigation.editor(self.app).editor.document.spec != before


def time_to_show(window, name, act, limit):
    """Until the next picture is finished."""
    wall, cpu = time.perf_counter(), time.process_time()
    act()
    window.on_update(1 / RATE)
    window.on_draw()
    window.flip()
    window.ctx.finish()
    report(f"{name} / limit (ms)", 1000 * (time.perf_counter() - wall), limit, 1)
    report("  the same in CPU time", 1000 * (time.process_time() - cpu), limit, 1)


def main(home):
    window, path = GameWindow(), Path(home, "spa.toml")
    window.set_vsync(False)
    app = window.start(None)
    navigation.drive(app)
    window.on_draw()
    time_to_show(window, "first Tab to the editor", lambda: navigation.edit(app), 500)
    time_to_show(window, "Tab to driving", navigation.editor(app).drive, 500)

    spa = import_track(str(Path(os.environ["DRIFT_SANDBOX_CIRCUITS"], "Spa.csv")))
    save_track(spa, path)
    navigation.edit(app)
    time_to_show(window, "opening Spa", lambda: navigation.editor(app).files.open(path), 1000)
    time_to_show(window, "Tab to driving on Spa", navigation.editor(app).drive, 500)
    time_to_show(window, "Tab to the editor on Spa", lambda: navigation.edit(app), 500)
    app.close()

    town = import_track(str(Path(os.environ["DRIFT_SANDBOX_CIRCUITS"], "austin.osm.gz")))
    for track, close_up in product(
        (spa, town, venue(), *map(load_track, sys.argv[1:])), (False, True)
    ):
        large, small = (
            Dragger(window, spec, home, close_up=close_up) for spec in (track, SMALL_LOOP)
        )
        view = "close up" if close_up else "whole"
        turns = [(cost_of(window, large), cost_of(window, small)) for _ in range(FRAMES)]
        large_cost, small_cost = (percentile(costs, 50) for costs in zip(*turns, strict=True))
        report(
            f"drag, {track.name} / small loop, {view} (ms)", large_cost.frame, small_cost.frame, 2
        )
        report("  the same in CPU time", large_cost.cpu, small_cost.cpu, 2)
        large.app.close()
        small.app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DRIFT_SANDBOX_HOME"] = folder
        main(folder)
