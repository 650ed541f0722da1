"""Where the road passes over itself, and which stretches are therefore the decks of bridges."""

from math import ceil
from typing import NamedTuple

import numpy as np

from sandbox.track.arrays import Flags, Indices, Vectors, distinct
from sandbox.track.line import Line

CLEARANCE = 4.0
"""The least height between two levels."""
CELL = 1.5
"""Places in one square of this size share their ground."""
MOST_PLACES = 2_000_000

_TOLERANCE = 0.1
"""Samples miss the exact crossing by up to half a meter, on grades of up to 20 %."""
_ABUTMENT = 14.0
"""How far a deck reaches past the road below, which leaves room for the slope up to it."""
_JOINT = 6.0
"""A car this near the end of a deck may have a bumper on the other level."""
_NEARBY = np.arange(-4, 5)


class Crossing(NamedTuple):
    """One stretch of road over another, or through it."""

    samples: Indices
    """Of the upper stretch, some of them more than once."""
    upper: int
    """The samples where the two center lines come closest."""
    lower: int
    clearance: float

    @property
    def is_bridge(self) -> bool:
        return self.clearance >= CLEARANCE - _TOLERANCE


def shared_ground(line: Line, closed: bool, places: Vectors) -> tuple[Indices, Indices]:
    """Pairs of samples, far apart along the road, that have places in one cell: lower and upper.

    `places` holds a row across the road for each sample.
    """
    flat = places.ravel()
    sample = np.arange(flat.size) // places.shape[1]
    cells = np.floor(flat.real / CELL) * 1e6 + np.floor(flat.imag / CELL)
    order = np.lexsort((line.z[sample], cells))
    shared = np.flatnonzero(np.diff(cells[order]) == 0)
    lower, upper = sample[order[shared]], sample[order[shared + 1]]
    apart = np.abs(line.distance[upper] - line.distance[lower])
    if closed:
        apart = np.minimum(apart, line.distance[-1] - apart)
    elsewhere = apart > 2 * (line.left + line.right)[lower] + 2 * CELL
    return lower[elsewhere], upper[elsewhere]


def find_crossings(line: Line, closed: bool) -> list[Crossing]:
    width = line.left + line.right
    across = np.linspace(0, 1, min(ceil(width.max() / CELL) + 1, MOST_PLACES // len(width)))
    offsets = line.left[:, None] - width[:, None] * across
    places = line.places
    rows = places[:, None] + 1j * np.exp(1j * line.heading)[:, None] * offsets
    lower, upper = shared_ground(line, closed, rows)
    order = np.argsort(upper, kind="stable")
    breaks = np.flatnonzero(np.diff(upper[order]) > len(_NEARBY)) + 1
    crossings = []
    for pairs in np.split(order, breaks) if len(order) else ():
        closest = pairs[np.abs(places[upper[pairs]] - places[lower[pairs]]).argmin()]
        above, below = (
            (each[closest] + _NEARBY).clip(0, len(width) - 1) for each in (upper, lower)
        )
        row, column = divmod(int(np.abs(places[above, None] - places[below]).argmin()), len(below))
        top, bottom = int(above[row]), int(below[column])
        clearance = float(line.z[top] - line.z[bottom])
        crossings.append(Crossing(upper[pairs], top, bottom, clearance))
    return crossings


def deck_levels(line: Line, closed: bool) -> Indices:
    """For each sample, 0 on the ground, or on a deck one more than the level that it spans."""
    levels = np.zeros(len(line.z), dtype=np.intp)
    if np.ptp(line.z) < CLEARANCE - _TOLERANCE:
        return levels
    for crossing in sorted(find_crossings(line, closed), key=lambda each: line.z[each.upper]):
        if crossing.is_bridge:
            over = np.zeros(len(levels), dtype=bool)
            over[crossing.samples] = True
            deck = _widened(over, round(_ABUTMENT / line.spacing), closed)
            # Levels become the bits of a collision mask, so in a tall spiral they come round.
            levels[deck] = np.maximum(levels[deck], levels[crossing.lower] % 15 + 1)
    return levels


def level_masks(line: Line, closed: bool) -> Indices:
    """For each sample, a bit for each level that a car there can touch."""
    masks = np.zeros_like(line.level)
    for level in distinct(line.level):
        masks[_widened(line.level == level, round(_JOINT / line.spacing), closed)] |= 1 << level
    return masks


def _widened(flags: Flags, reach: int, closed: bool) -> Flags:
    """Also true within `reach` samples of a true flag. A loop's last sample is its first."""
    if closed:
        padded = np.pad(np.append(flags[0] | flags[-1], flags[1:-1]), (reach, reach + 1), "wrap")
    else:
        padded = np.pad(flags, reach)
    return np.asarray(np.convolve(padded, np.ones(2 * reach + 1), mode="valid") > 0)
