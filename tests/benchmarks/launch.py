"""From starting the process to the first finished frame, against an empty Arcade window.

Run it on a display: `xvfb-run -a -s "-screen 0 1920x1080x24" python -m tests.benchmarks.launch`.
"""

import os
import subprocess
import sys
import tempfile
import time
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
COMMANDS = {
    "Empty Arcade window": ["-c", ONE_FRAME + EMPTY],
    "Launch to driving": ["-c", ONE_FRAME + GAME],
    "--help": ["-m", "sandbox", "--help"],
    "list": ["-m", "sandbox", "list"],
}


def seconds_to_run(arguments, home):
    """By the clock, and of CPU time."""
    environment = {**os.environ, "DRIFT_SANDBOX_HOME": home, "PYTHONPYCACHEPREFIX": home}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    started, cpu_before = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True)
    return time.perf_counter() - started, sum(os.times()[2:4]) - cpu_before


def main():
    with tempfile.TemporaryDirectory() as home:
        rounds = [
            {name: seconds_to_run(arguments, home) for name, arguments in COMMANDS.items()}
            for _ in range(1 + ROUNDS)
        ][1:]  # the first round compiles the bytecode, as installing does
    medians = {
        name: [median(each[name][part] for each in rounds) for part in (0, 1)] for name in COMMANDS
    }
    for name, (wall, cpu) in medians.items():
        print(f"{name:22}{wall:6.2f} s{cpu:6.2f} s of CPU")
    empty, game, *_ = medians.values()
    ratios = f"{game[0] / empty[0]:.2f} times the empty window, {game[1] / empty[1]:.2f} in CPU"
    print(f"Launch takes {ratios}")


if __name__ == "__main__":
    main()
