"""Plays every mode without skill, on the bundled tracks and some generated ones.

    python -m tests.benchmarks.cheating [TRACK...]

The exit status is 1 if any cheat wins a medal.
"""

import sys

from sandbox import load_car, load_track
from sandbox.formats.library import TRACKS
from sandbox.modes.catalog import modes_for
from sandbox.track.compiled import Track
from sandbox.track.generator import generate_track
from tests.game.cheats import prizes

GENERATED = {f"{kind}-{seed}": (kind, seed) for kind in ("circuit", "pass") for seed in (1, 2)}


def main():
    bundled = [entry.name for entry in TRACKS.entries() if entry.bundled]
    wins = 0
    for name in sys.argv[1:] or [*bundled, *GENERATED]:
        spec = generate_track(*GENERATED[name], 700) if name in GENERATED else load_track(name)
        won = prizes(Track(spec), load_car("rookie"), modes := modes_for(spec))
        wins += len(won)
        print(f"{'!' if won else ' '} {name:20} {modes} {won or ''}", flush=True)
    sys.exit(bool(wins))


if __name__ == "__main__":
    main()
