"""The CPU time of whole commands on one core, start-up included, in two versions side by side.

    python -m tests.benchmarks.commands OLD_PYTHON NEW_PYTHON LOG CAR

Each Python has its version installed. LOG and CAR are for `fit`.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ON_ONE_CORE = "import os; os.cpu_count = lambda: 1; from sandbox.cli.main import main; main()"
"""The time of a pool's workers would go uncounted, since nothing waits for them."""
ROBOT_LAPS = """
import sandbox
from sandbox.game.robot_lap import robot_lap
from sandbox.track.compiled import Track
track, car = Track(sandbox.load_track("harbor-loop")), sandbox.load_car("rookie")
assert all(robot_lap(car, track, style).finished for style in ("grip", "drift") * 10)
"""


def cpu_seconds(python, folder, code, *arguments):
    before = sum(os.times()[2:4])
    environment = os.environ | {"DRIFT_SANDBOX_HOME": str(folder / "home")}
    command = [python, "-c", code, *arguments]
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return sum(os.times()[2:4]) - before


def hand_in_replays(python, folder):
    """Twenty of the version's own, so that it drives each again."""
    (folder / "club").mkdir()
    for car in ("rookie", "pro"):
        lap = "lap", "harbor-loop", "--car", car, "--out", f"{car}.replay"
        cpu_seconds(python, folder, ON_ONE_CORE, *lap)
        for number in range(10):
            shutil.copy(folder / f"{car}.replay", folder / f"club/{car}-{number}.replay")


def main(old, new, log, car):
    jobs = {
        "20 robot laps": (ROBOT_LAPS,),
        "lap": (ON_ONE_CORE, "lap", "harbor-loop"),
        "compare": (ON_ONE_CORE, "compare", "rookie", "pro"),
        "tune": (ON_ONE_CORE, "tune", "rookie", "--for", "lap-time", "--out", "tuned.toml"),
        "fit": (ON_ONE_CORE, "fit", log, "--car", car, "--out", "fitted.toml"),
        "standings": (ON_ONE_CORE, "standings", "club"),
    }
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        versions = (old, Path(first)), (new, Path(second))
        for version in versions:
            hand_in_replays(*version)
        for name, job in jobs.items():
            before, after = (cpu_seconds(*version, *job) for version in versions)
            print(f"{name:14} {before:6.2f} s, then {after:6.2f} s: {before / after:.1f} times")


if __name__ == "__main__":
    main(*(Path(argument).absolute() for argument in sys.argv[1:]))
