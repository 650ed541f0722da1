"""From starting the process to the first finished frame, against an empty Arcade window.

DRIFT_SANDBOX_BASELINE may name another version's checkout, which then takes turns with this one.

Run it on a display: `xvfb-run -a -s "-screen 0 1920x1080x24" python -m tests.benchmarks.launch`.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROUNDS = 21

ONE_FRAME = """
import os, pyglet.app

def one_frame(*_):
    (window,) = pyglet.app.windows
    window._enable_event_queue = False
    window.dispatch_event("on_update", 1 / 60)
    window.draw(1 / 60)
    window.ctx.finish()
    os._exit(0)

pyglet.app.run = one_frame
"""
EMPTY = """
import arcade
window = arcade.Window(1280, 720, antialiasing=False)
window.on_draw = window.clear
window.run()
"""
GAME = "from sandbox.cli.main import main; main()"
DRIVING = ["-c", ONE_FRAME + GAME, "play", "harbor-loop"]
COMMANDS = {
    "Empty Arcade window": (["-c", ONE_FRAME + EMPTY], None),
    "To driving": (DRIVING, None),
    "To the title": (["-c", ONE_FRAME + GAME], None),
    "--help": (["-m", "sandbox", "--help"], None),
    "list": (["-m", "sandbox", "list"], None),
}
if baseline := os.environ.get("DRIFT_SANDBOX_BASELINE"):
    COMMANDS["Baseline, to driving"] = DRIVING, baseline


def seconds_to_run(arguments, checkout, home):
    """By the clock, and of CPU time."""
    environment = {**os.environ, "DRIFT_SANDBOX_HOME": str(home)}
    environment["PYTHONPYCACHEPREFIX"] = str(home.parent)
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    started, cpu_before = time.perf_counter(), sum(os.times()[2:4])
    command = [sys.executable, *arguments]
    subprocess.run(command, cwd=checkout, env=environment, check=True, capture_output=True)
    return time.perf_counter() - started, sum(os.times()[2:4]) - cpu_before


def main():
    with tempfile.TemporaryDirectory() as home:
        rounds = [
            {name: seconds_to_run(*how, Path(home, name)) for name, how in COMMANDS.items()}
            for _ in range(1 + ROUNDS)
        ][1:]  # the first round compiles the bytecode, as installing does
    medians = {
        name: [median(each[name][part] for each in rounds) for part in (0, 1)] for name in COMMANDS
    }
    for name, (wall, cpu) in medians.items():
        print(f"{name:22}{wall:6.2f} s{cpu:6.2f} s of CPU")


if __name__ == "__main__":
    main()
