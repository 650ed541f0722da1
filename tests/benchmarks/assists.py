"""How well a model of a person on a keyboard places the car, with `line` and with `full`.

Arguments, if any, are the cars to drive. The exit status is 1 if fewer than 90 % of a car's runs
on `line` are clean.
"""

import sys
from itertools import product
from statistics import fmean, median

from sandbox import Session
from sandbox.core.surfaces import SURFACES
from tests.drivers.home_made import HOME_MADE, setup_named
from tests.drivers.newcomer import tap_round, winding_road

BUNDLED = "rookie", "pro", "featherweight", "rally", "gripper", "textbook"
SEEDS = range(3)
HABITS = (
    {"pace": 0.5, "patience": 1.6, "beat": 0.25},
    {"pace": 0.6, "patience": 2.0, "beat": 0.35},
    {"pace": 0.6, "patience": 1.8, "beat": 0.25, "delay": 0.3},
    {"pace": 0.7, "patience": 1.6, "beat": 0.2},
)


def row(name, level, surface="asphalt"):
    car = setup_named(name)
    # A player soon learns how much a car and a surface grip.
    grip = 9.81 * car.tires.rear.max_grip * SURFACES[surface].grip
    laps = [
        tap_round(Session(car, winding_road(seed, surface=surface), 0, level), grip=grip, **habit)
        for seed, habit in product(SEEDS, HABITS)
    ]
    clean, errors, sliding = zip(*laps, strict=True)
    print(
        f"{name:20}{level:6}{surface:9}{fmean(clean):6.0%}{median(errors):8.1f} m"
        f"{median(sliding):9.0%}",
        flush=True,
    )
    return fmean(clean)


def main(names):
    print(f"{'':35}{'clean':>6}{'off line':>10}{'sliding':>9}")
    clean = [row(name, "line") for name in names or (*BUNDLED, *HOME_MADE)]
    if not names:
        clean += [row("rookie", "line", surface) for surface in ("wet", "gravel", "ice")]
        row("rookie", "full")
    return int(min(clean) < 0.9)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
