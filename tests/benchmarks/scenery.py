"""What the view costs at 1280×720, beside another version's view from above in the same run.

    DRIFT_SANDBOX_BASELINE=CHECKOUT python -m tests.benchmarks.scenery [battles | sizes | memory]

Each game runs in a process of its own, and they take turns of half a second. Needs a display.
A town is measured when DRIFT_SANDBOX_CIRCUITS names the folder that holds austin.osm.gz.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import numpy as np

from sandbox import save_track
from sandbox.track.spec import TrackSpec
from tests.benchmarks.frames import Cost, percentile, report
from tests.benchmarks.launch import GAME, ONE_FRAME
from tests.importers.sources import import_track

HERE = Path(__file__).parents[2]
BASELINE = Path(os.environ.get("DRIFT_SANDBOX_BASELINE", HERE))
ROUNDS = int(os.environ.get("FRAME_ROUNDS", "20"))
BUSY_TRACKS = "mountain-pass", "neon-district", "harbor-loop"

PLAYER = """
import json, resource, sys
from tests.benchmarks import frames
track, camera, is_battle = json.loads(sys.argv[1])
window = frames.GameWindow()
window.set_vsync(False)
kind = getattr(frames, "BATTLE", "battle") if is_battle else getattr(frames, "RACE", "race")
game = frames.Drifter(window, frames.load_track(track), kind)
window.app.settings = window.app.settings.model_copy(update={"camera": camera})
for line in sys.stdin:
    (count, unseen), costs = json.loads(line), []
    for _ in range(count):
        for _ in range(unseen):
            window.on_update(1 / 20)
        costs.append(frames.cost_of(window, game.keep_going()))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(json.dumps([costs, megabytes]), flush=True)
"""
"""It runs in either version."""


def environment(checkout, folder):
    home = tempfile.mkdtemp(dir=folder)
    own = {"DRIFT_SANDBOX_HOME": home, "PYTHONPATH": str(checkout), "PYTHONPYCACHEPREFIX": folder}
    return {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"} | own


class Player:
    """Two robots in a battle, or eight in a race, with the whole HUD."""

    def __init__(self, folder, checkout, track, camera, is_battle=True):
        command = [sys.executable, "-c", PLAYER, json.dumps([str(track), camera, is_battle])]
        self._process = subprocess.Popen(
            command, cwd=checkout, env=environment(checkout, folder), text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE,
        )  # fmt: skip
        self.play(180)  # in place of the countdown

    def play(self, count, unseen=0):
        """So many frames, each after so many twentieths of a second that are not drawn."""
        print(json.dumps([count, unseen]), file=self._process.stdin, flush=True)
        costs, self.megabytes = json.loads(self._process.stdout.readline())
        return [Cost(*cost) for cost in costs]

    def close(self):
        self._process.communicate()


def in_turns(*players):
    costs = [[] for _ in players]
    for _ in range(ROUNDS):
        for player, own in zip(players, costs, strict=True):
            own += player.play(30)
    for player in players:
        player.close()
    return costs


def compare(name, costs, baseline, target):
    for rank in (50, 95):
        own, other = percentile(costs, rank), percentile(baseline, rank)
        report(f"{name}, {rank} %: clock (ms)", own.frame, other.frame, target)
        report("  CPU of all threads", own.cpu, other.cpu, target)
    print(f"  longest Python part {max(cost.python for cost in costs):.1f} ms")


def battles(folder, *tracks):
    for track in tracks or BUSY_TRACKS:
        games = (BASELINE, "north"), (HERE, "chase"), (HERE, "north")
        before, chase, above = in_turns(*(Player(folder, at, track, view) for at, view in games))
        compare(f"{track}, chase", chase, before, 2)
        compare(f"{track}, above", above, before, 1)


def long_pass():
    """29 km of bends that climb 1,500 m."""
    along = np.arange(0, 21_300, 40.0)
    across = 70 * np.sin(along / 55) + 500 * np.sin(along / 900)
    points = [{"x": x, "y": y, "z": 0.07 * x} for x, y in zip(along, across, strict=True)]
    return TrackSpec(name="Long pass", theme="forest", closed=False, width=9, points=points)


def seconds_to_open(checkout, path, folder):
    """CPU time from starting the process to the first finished frame."""
    before = sum(os.times()[2:4])
    command = [sys.executable, "-c", ONE_FRAME + GAME, "play", str(path)]
    subprocess.run(
        command, env=environment(checkout, folder), cwd=checkout, check=True, capture_output=True
    )
    return sum(os.times()[2:4]) - before


def in_older_format(path, folder):
    """The baseline makes its own file of a town, and reads the pass once its format is gone."""
    older = Path(folder, f"older-{path.name}")
    lines = path.read_text("utf-8").splitlines(keepends=True)
    older.write_text("".join(each for each in lines if not each.startswith("format")), "utf-8")
    return older


def sizes(folder):
    save_track(long_pass(), road := Path(folder, "pass.toml"))
    large = {"29 km pass": (road, in_older_format(road, folder))}
    if circuits := os.environ.get("DRIFT_SANDBOX_CIRCUITS"):
        source, town, older = (
            Path(circuits, "austin.osm.gz"),
            Path(folder, "town.toml"),
            Path(folder, "older-town.toml"),
        )
        save_track(import_track(source), town)
        command = [sys.executable, "-m", "sandbox", "import", str(source), "--out", str(older)]
        subprocess.run(
            command,
            env=environment(BASELINE, folder),
            cwd=BASELINE,
            check=True,
            capture_output=True,
        )
        large["Austin"] = town, older
    tracks = [BUSY_TRACKS[0], *(path for path, _ in large.values())]
    small, *others = in_turns(*(Player(folder, HERE, track, "chase") for track in tracks))
    for (name, (path, older)), costs in zip(large.items(), others, strict=True):
        compare(f"{name} / loop", costs, small, 1.3)
        # The first round compiles the sources.
        rounds = [
            [seconds_to_open(*each, folder) for each in ((HERE, path), (BASELINE, older))]
            for _ in range(4)
        ]
        report("  opening / baseline (CPU s)", *map(median, zip(*rounds[1:], strict=True)), 2)


def memory(folder):
    """Half an hour up the pass, drawn once a second, so that the land is always new."""
    save_track(long_pass(), road := Path(folder, "pass.toml"))
    player, peaks = Player(folder, HERE, road, "chase", is_battle=False), []
    for minute in range(1, 31):
        player.play(60, unseen=20)
        peaks.append(player.megabytes)
        print(f"Minute {minute}: {peaks[-1]:.0f} MB", flush=True)
    player.close()
    report("memory, minute 30 / minute 5 (MB)", peaks[-1], peaks[4], 1.1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        name, *arguments = sys.argv[1:] or ["battles"]
        {"battles": battles, "sizes": sizes, "memory": memory}[name](scratch, *arguments)
