"""Measures how far a change too small to matter moves each metric, beside its stated noise.

Each trial multiplies every number in a bundled setup by its own random factor within 0.1 % of one.
Arguments: TRACK, then any cars.
"""

import sys
from random import Random

from sandbox.core.processes import Pool
from sandbox.formats.folders import DEFAULT_TRACK
from sandbox.formats.specs import load_car, load_track
from sandbox.lab.measurement import METRICS, measure
from tests.lab.setups import BUNDLED, nudged

NUDGES = 3


def main(track=DEFAULT_TRACK, *names):
    moves = {key: [] for key in METRICS}
    for name in names or BUNDLED:
        car = load_car(name)
        cars = [car, *(nudged(car, Random(seed)) for seed in range(NUDGES))]
        with Pool(1) as pool:
            first, *others = measure(METRICS.values(), cars, load_track(track), pool)
        for key, metric in METRICS.items():
            if (value := first[key].value) is not None:
                sizes = (abs((other[key].value or 0.0) - value) for other in others)
                moves[key] += [(size / metric.noise(value), size, value, name) for size in sizes]
    for key, found in moves.items():
        if found:
            share, size, value, name = max(found)
            beyond = sum(each[0] > 1 for each in found)
            print(
                f"{key:24} most {size:.4f} of {value:.3f} ({name}) = {share:.2f} of the noise;"
                f" beyond it in {beyond} of {len(found)}"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
