"""The least bent line through a corridor.

It minimizes the sum of curvature² × length over the gates' offsets. Each round linearizes the
bends and takes one step of a primal-dual interior-point method, which stays inside the gates.
A bend involves three gates, so the equations have five diagonals and take linear time.
"""

from typing import NamedTuple

import numpy as np

from sandbox.drivers.robot.corridor import Corridor
from sandbox.track.arrays import Floats

ROUNDS = 24
FIRST_BARRIER, LAST_BARRIER = 1e-3, 1e-8
"""How hard the gate posts push the line away, in the first round and the last."""
SHORTEST_CHORD = 0.2
GENTLE_BEND = 1 / 150
"""Rounding leaves curvatures below this alone."""
OVERLAP = 120
"""A loop is solved as an open line that runs this many gates into the laps before and after."""


class Pull(NamedTuple):
    """Springs that draw the line toward an offset at each gate."""

    offset: Floats
    stiffness: Floats


def smoothest_offsets(corridor: Corridor, pull: Pull, rounding: float) -> Floats:
    """With `rounding` the exponent rises above 2, which gives even arcs and quick changes."""
    offsets = (corridor.low + corridor.high) / 2
    sides = np.array([[1.0], [-1.0]])
    posts = np.array([corridor.low, corridor.high])
    push = FIRST_BARRIER / (sides * (offsets - posts))
    for barrier in np.geomspace(FIRST_BARRIER, LAST_BARRIER, ROUNDS):
        gaps = sides * (offsets - posts)
        slope, bands = _bending(corridor, offsets, rounding)
        slope += pull.stiffness * (offsets - pull.offset) - (sides * barrier / gaps).sum(axis=0)
        bands[0] += pull.stiffness + (push / gaps).sum(axis=0)
        step = _solve(bands, -slope, corridor.closed)
        push_step = (barrier - push * sides * step) / gaps - push
        offsets = offsets + step * _safe_share(gaps, sides * step)
        push = push + push_step * _safe_share(push, push_step)
    return offsets


def _safe_share(values: Floats, step: Floats) -> float:
    """How much of a step keeps every value above zero."""
    return 0.95 / max(0.95, float((-step / values).max()))


def _bending(corridor: Corridor, offsets: Floats, rounding: float) -> tuple[Floats, Floats]:
    """The cost's gradient, and its Hessian's main diagonal with the two above it."""
    places, leftward = corridor.places(offsets), corridor.leftward
    leaving = np.roll(places, -1) - places
    length = np.maximum(np.abs(leaving), SHORTEST_CHORD)
    # How a chord turns as the gate at its start, or at its end, slides to the left.
    by_start = -(leftward * leaving.conj()).imag / length**2
    by_end = (np.roll(leftward, -1) * leaving.conj()).imag / length**2
    turn = np.angle(leaving * np.roll(leaving, 1).conj())
    by_last, by_own, by_next = -np.roll(by_start, 1), by_start - np.roll(by_end, 1), by_end

    span = (length + np.roll(length, 1)) / 2
    weight = (1 + (turn / span / GENTLE_BEND) ** 2) ** (rounding / 2) / span
    if not corridor.closed:
        weight[[0, -1]] = 0.0

    def gathered(last: Floats, own: Floats, next_: Floats) -> Floats:
        total: Floats = np.roll(weight * last, -1) + weight * own + np.roll(weight * next_, 1)
        return total

    none = np.zeros_like(turn)
    bands = [
        gathered(by_last**2, by_own**2, by_next**2),
        gathered(by_last * by_own, by_own * by_next, none),
        gathered(by_last * by_next, none, none),
    ]
    return gathered(by_last * turn, by_own * turn, by_next * turn), (1 + rounding) * np.array(bands)


def _solve(bands: Floats, right: Floats, closed: bool) -> Floats:
    """Solve symmetric five-diagonal equations by LDLᵀ. SciPy would, but is slow to import."""
    count, overlap = len(right), OVERLAP if closed else 0
    rows = np.vstack((bands, right))[:, np.arange(-overlap, count + overlap) % count]
    factors = []
    owed = owed_next = owed_beside = carried = carried_next = 0.0
    for diagonal, beside, beyond, value in zip(*rows.tolist(), strict=True):
        diagonal, beside, value = diagonal - owed, beside - owed_beside, value - carried
        near, far = beside / diagonal, beyond / diagonal
        owed, owed_next, owed_beside = owed_next + near * beside, far * beyond, near * beyond
        carried, carried_next = carried_next + near * value, far * value
        factors.append((value / diagonal, near, far))
    solution = []
    next_ = after_next = 0.0
    for value, near, far in reversed(factors):
        next_, after_next = value - near * next_ - far * after_next, next_
        solution.append(next_)
    return np.array(solution[::-1][overlap : overlap + count])
