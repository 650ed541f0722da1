"""Where a road passes over itself or another, and so which stretches are the decks of bridges."""

from collections.abc import Sequence
from dataclasses import fields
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


def shared_ground(line: Line, lap: float | None, places: Vectors) -> tuple[Indices, Indices]:
    """Pairs of samples, far apart along the road, that have places in one cell: lower and upper.

    `places` holds a row across the road for each sample. `lap` is the length of a loop.
    """
    flat = places.ravel()
    sample = np.arange(flat.size) // places.shape[1]
    cells = np.floor(flat.real / CELL) * 1e6 + np.floor(flat.imag / CELL)
    order = np.lexsort((line.z[sample], cells))
    shared = np.flatnonzero(np.diff(cells[order]) == 0)
    lower, upper = sample[order[shared]], sample[order[shared + 1]]
    apart = np.abs(line.distance[upper] - line.distance[lower])
    if lap:
        apart = np.minimum(apart, np.abs(lap - apart))
    elsewhere = apart > 2 * (line.left + line.right)[lower] + 2 * CELL
    return lower[elsewhere], upper[elsewhere]


def end_to_end(lines: Sequence[Line]) -> Line:
    """Several roads as one line, with distances that put each far from all the others."""
    gap = 3 * max(line.distance[-1] for line in lines) + 1000
    parts = {each.name: [getattr(line, each.name) for line in lines] for each in fields(Line)}
    parts["distance"] = [line.distance + number * gap for number, line in enumerate(lines)]
    return Line(**{name: np.concatenate(arrays) for name, arrays in parts.items()})


def find_crossings(line: Line, lap: float | None) -> list[Crossing]:
    width = line.left + line.right
    across = np.linspace(0, 1, min(ceil(width.max() / CELL) + 1, MOST_PLACES // len(width)))
    offsets = line.left[:, None] - width[:, None] * across
    places = line.places
    rows = places[:, None] + 1j * np.exp(1j * line.heading)[:, None] * offsets
    lower, upper = shared_ground(line, lap, rows)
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


def deck_levels(lines: Sequence[Line], closed: bool) -> list[Indices]:
    """For each sample, 0 on the ground, or on a deck one more than the level that it spans.

    The first line is the main road, and only that may be `closed`.
    """
    line = end_to_end(lines)
    starts = np.cumsum([0, *(len(each.z) for each in lines)])
    levels = np.zeros(len(line.z), dtype=np.intp)
    by_road = np.split(levels, starts[1:-1])  # views of `levels`
    if np.ptp(line.z) < CLEARANCE - _TOLERANCE:
        return by_road
    crossings = find_crossings(line, lines[0].distance.item(-1) if closed else None)
    for crossing in sorted(crossings, key=lambda each: line.z[each.upper]):
        if crossing.is_bridge:
            road = int(np.searchsorted(starts, crossing.upper, side="right")) - 1
            over = np.isin(np.arange(starts[road], starts[road + 1]), crossing.samples)
            deck = _widened(over, round(_ABUTMENT / lines[road].spacing), closed and not road)
            # Levels become the bits of a collision mask, so in a tall spiral they come round.
            level = levels[crossing.lower] % 15 + 1
            by_road[road][deck] = np.maximum(by_road[road][deck], level)
    return by_road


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
