"""Drives an installed game with keys sent through the X server, and checks the run that it kept.

Takes the path of the command. Needs a display, xdotool and an empty DRIFT_SANDBOX_HOME.
"""

import csv
import os
import subprocess
import sys
import time
from pathlib import Path

PATIENCE = 60


def xdotool(words):
    subprocess.run(["xdotool", *words.split()], check=True, timeout=PATIENCE, capture_output=True)


def drive_until_a_run_is_kept(game, home):
    """Restarting keeps the run. Keys that come before the first frame are lost, so try again."""
    xdotool("search --sync --onlyvisible --name Drift.Sandbox windowfocus")
    deadline = time.monotonic() + PATIENCE
    while not (kept := list(home.glob("replays/recent/*.replay"))):
        assert game.poll() is None, "The game stopped"
        assert time.monotonic() < deadline, "The game kept no run"
        xdotool("keydown Up sleep 5 keyup Up key Return sleep 1")
    return kept[0]


def main(command):
    with subprocess.Popen([command, "play", "figure-eight"]) as game:
        try:
            run = drive_until_a_run_is_kept(game, Path(os.environ["DRIFT_SANDBOX_HOME"]))
        finally:
            game.terminate()
    subprocess.run([command, "replay", run, "--telemetry", "run.csv"], check=True)
    with Path("run.csv").open(encoding="utf-8") as file:
        assert max(float(row["speed"]) for row in csv.DictReader(file)) > 1


if __name__ == "__main__":
    main(sys.argv[1])
