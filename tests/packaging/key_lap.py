"""Drives a timed lap with keys sent through the X server, and verifies the replay here.

Takes the command that starts the game. Under Wine, that shows replays to cross between systems.
"""

import os
import sys
import tempfile
from pathlib import Path

from sandbox.replay.playback import verify
from sandbox.replay.replay_files import load_replay
from tests.packaging.program import Program, xdotool

# No key can see the road, so it is a ring whose wall turns the car where the steering does not.
RING = """
format = 1
name = "Ring"
width = 18.0
points = [
    { x = 0.0, y = -24.0, walls = "both" }, { x = 17.0, y = -17.0, walls = "both" },
    { x = 24.0, y = 0.0, walls = "both" }, { x = 17.0, y = 17.0, walls = "both" },
    { x = 0.0, y = 24.0, walls = "both" }, { x = -17.0, y = 17.0, walls = "both" },
    { x = -24.0, y = 0.0, walls = "both" }, { x = -17.0, y = -17.0, walls = "both" },
]
"""


def drive_a_lap(program):
    (program.folder / "ring.toml").write_text(RING)
    with program.window("play", "ring.toml"):
        program.wait_for(program.has_made_sound, "made no sound")
        xdotool("keydown Up keydown Left")
        try:
            best, *_ = program.wait_for(
                lambda: program.saved("replays/bests/*.replay"), "kept no lap"
            )
        finally:
            xdotool("keyup Up keyup Left")
    replay = load_replay(best)
    verify(replay)
    return replay.cars[0].laps[0].time


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        program = Program(sys.argv[1:], Path(folder))
        program.environment |= {name: os.environ.get(name, "") for name in ("PATH", "WINEPATH")}
        print(f"The keys drove a lap of {drive_a_lap(program):.2f} s, and its replay verifies.")
