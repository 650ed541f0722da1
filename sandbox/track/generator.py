"""Random tracks to start from."""

import random
from cmath import rect
from math import tau

import numpy as np

from sandbox.track.arrays import Vectors, runs
from sandbox.track.compiled import Track
from sandbox.track.spec import Point, TrackSpec

WIDTH = 14.0
LENGTHS = 600.0, 1300.0
TIGHTEST_RADIUS = 17.0

_CLEARANCE = WIDTH + 12.0
"""Between the center lines of two stretches, which leaves room to run wide."""
_CORNER_RADIUS = 70.0
_CHANGES_OF_DIRECTION = 4
_START_STRAIGHT = 80.0, 130.0


def random_track(seed: int) -> TrackSpec:
    """A loop with a start straight and linked corners both ways, the same for the same seed."""
    dice = random.Random(str(seed))
    while True:  # about one try in ten is good
        spec = TrackSpec(name=f"Random {seed}"[:80], width=WIDTH, points=_points(dice))
        if _is_good(Track(spec)):
            return spec


def _points(dice: random.Random) -> tuple[Point, ...]:
    """Scattered places in the order of a short tour, which has bays but no crossings."""
    half_straight = dice.uniform(*_START_STRAIGHT) / 2
    wide, deep = dice.uniform(120, 190), dice.uniform(140, 220)
    places = [complex(half_straight, 0), complex(-half_straight, 0)]
    for _ in range(dice.randint(25, 60)):
        scatter = rect(dice.random() ** 0.5, dice.uniform(0, tau))
        place = complex(scatter.real * wide, 25 + (1 + scatter.imag) * deep / 2)
        if all(abs(place - other) > 58 for other in places):
            places.insert(-1, place)
    mirror = dice.choice((1, -1))
    tour = [0j, *_shortened(places)]
    ends = (0, len(tour) - 1)
    return tuple(
        Point(x=round(place.real), y=round(place.imag) * mirror, straight=index in ends)
        for index, place in enumerate(tour)
    )


def _shortened(tour: list[complex]) -> list[complex]:
    """Reverse parts of a path for as long as that shortens it (2-opt). Its ends stay."""
    improved = True
    while improved:
        improved = False
        for first in range(1, len(tour) - 2):
            for last in range(first + 1, len(tour) - 1):
                before, start, end, after = tour[first - 1], tour[first], tour[last], tour[last + 1]
                if (
                    abs(end - before) + abs(after - start)
                    < abs(start - before) + abs(after - end) - 1e-6
                ):
                    tour[first : last + 1] = tour[first : last + 1][::-1]
                    improved = True
    return tour


def _is_good(track: Track) -> bool:
    curvature = track.line.curvature
    corners = runs(np.abs(curvature) > 1 / _CORNER_RADIUS)
    directions = np.sign([curvature[start] for start, stop in corners if stop - start > 15])
    return bool(
        LENGTHS[0] <= track.length <= LENGTHS[1]
        and np.abs(curvature).max() <= 1 / TIGHTEST_RADIUS
        and np.count_nonzero(np.diff(directions)) >= _CHANGES_OF_DIRECTION
        and _keeps_clear(track.line.places[:-1:5])
    )


def _keeps_clear(places: Vectors) -> bool:
    """Whether places that are far apart along a loop are also apart on the ground."""
    index = np.arange(len(places))
    apart = np.abs(index - index[:, None])
    far_along = np.minimum(apart, len(places) - apart) * abs(places[1] - places[0]) > 2 * _CLEARANCE
    return bool(np.abs(places - places[:, None])[far_along].min() >= _CLEARANCE)
