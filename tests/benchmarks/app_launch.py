"""From starting the app to its title on the screen, beside the same game run by Python.

On Linux, run this with the path of the app's program:
`xvfb-run -a -s "-screen 0 1280x720x24 -noreset" python -m tests.benchmarks.app_launch`.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from PIL import ImageGrab

ROUNDS = 7


def has_picture():
    return ImageGrab.grab().reduce(8).getcolors(16) is None


def seconds_to_title(command, home):
    """By the clock, and of CPU time."""
    while has_picture():
        time.sleep(0.05)
    environment = {**os.environ, "DRIFT_SANDBOX_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
    started = time.perf_counter()
    with subprocess.Popen(command, env=environment) as game:
        while not has_picture():
            assert game.poll() is None
            time.sleep(0.03)
        seconds = time.perf_counter() - started
        ticks = Path(f"/proc/{game.pid}/stat").read_text().split()[13:15]
        game.terminate()
    return seconds, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def main(app):
    commands = {"The app": [app], "Python": [sys.executable, "-m", "sandbox"]}
    with tempfile.TemporaryDirectory() as home:
        rounds = [
            [seconds_to_title(command, home) for command in commands.values()]
            for _ in range(1 + ROUNDS)
        ][1:]  # the first round fills the caches
    for name, times in zip(commands, zip(*rounds, strict=True), strict=True):
        wall, cpu = map(median, zip(*times, strict=True))
        print(f"{name:10}{wall:6.2f} s{cpu:6.2f} s of CPU")


if __name__ == "__main__":
    main(sys.argv[1])
