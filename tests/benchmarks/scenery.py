"""What scenery costs: a frame in each theme beside the same track bare, and opening a long track.

Needs a display. The long track is a 6.7 km loop. To compare its opening with another version of the
game, set DRIFT_SANDBOX_BASELINE to a checkout of that version.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import get_args

import numpy as np

from sandbox import load_track, save_track
from sandbox.track.spec import Theme, TrackSpec
from tests.benchmarks.frames import RATE, Drifter, GameWindow, cost_of, percentile, report
from tests.benchmarks.launch import GAME, ONE_FRAME

THEMES = sys.argv[1:] or get_args(Theme)
ROUNDS = 3


def frames(window, theme, turning=False):
    """Every frame of eight seconds, so that the painting of new tiles counts too."""
    spec = load_track("harbor-loop")
    drifters = [Drifter(window, spec.model_copy(update={"theme": each})) for each in (theme, None)]
    costs = [], []
    for drifter in drifters:
        drifter.skip(4)
        if turning:
            window.app.settings = window.app.settings.model_copy(update={"camera": "turning"})
        drifter()
    for _ in range(16):
        for drifter, own in zip(drifters, costs, strict=True):
            own += [cost_of(window, drifter) for _ in range(RATE // 2)]
    name = f"{theme}{', turning camera' * turning}"
    themed, bare = (percentile(each, 50) for each in costs)
    report(f"{name}: median CPU (ms)", themed.cpu, bare.cpu, 1.4)
    report("  median on the clock", themed.frame, bare.frame, 1.4)
    report("  mean CPU", *(np.mean([cost.cpu for cost in each]) for each in costs), 1.4)
    print("  95th percentile Python", *(f"{percentile(each, 95).python:.1f}" for each in costs))


def long_track(theme):
    turns = np.linspace(0, 2 * np.pi, 90, endpoint=False)
    places = (845 + 150 * np.sin(5 * turns) + 45 * np.sin(13 * turns)) * np.exp(1j * turns)
    return TrackSpec(name="Long", theme=theme, points=[{"x": p.real, "y": p.imag} for p in places])


def seconds_to_open(checkout, path, home):
    """CPU time from starting the process to the first finished frame."""
    environment = {**os.environ, "DRIFT_SANDBOX_HOME": home, "PYTHONPATH": str(checkout)}
    environment["PYTHONPYCACHEPREFIX"] = str(path.parent)
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    before = sum(os.times()[2:4])
    command = [sys.executable, "-c", ONE_FRAME + GAME, "play", str(path)]
    subprocess.run(command, env=environment, cwd=checkout, check=True, capture_output=True)
    return sum(os.times()[2:4]) - before


def opening(folder):
    here = Path(__file__).parents[2]
    cases = {
        "baseline": (os.environ.get("DRIFT_SANDBOX_BASELINE", here), None),
        "bare": (here, None),
    }
    cases |= {theme: (here, theme) for theme in THEMES}
    seconds = {name: [] for name in cases}
    for _ in range(ROUNDS + 1):  # the first round compiles the sources
        for name, (checkout, theme) in cases.items():
            save_track(long_track(theme), path := Path(folder, f"{name}.toml"))
            seconds[name].append(seconds_to_open(checkout, path, str(Path(folder, name))))
    baseline = median(seconds.pop("baseline")[1:])
    for name, each in seconds.items():
        report(f"opening 6.7 km, {name} / baseline (CPU s)", median(each[1:]), baseline, 1.5)


def main(folder):
    window = GameWindow()
    window.set_vsync(False)
    for theme in THEMES:
        frames(window, theme)
    frames(window, THEMES[0], turning=True)
    window.close()
    opening(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["DRIFT_SANDBOX_HOME"] = home
        main(home)
