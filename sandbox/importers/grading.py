"""Grades a line or a network of lines: the smoothest heights that keep near measured ones."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

from sandbox.track.arrays import Floats, Indices

_PENALTIES = 1e-2, 1.0, 1e2, 1e4
_MOST_STEPS = 25


class Rises(NamedTuple):
    """Limits on how much higher the samples `to` are than the samples `start`."""

    start: Indices
    to: Indices
    least: Floats
    most: Floats


def differences(start: Indices, to: Indices, count: int) -> sparse.csr_array:
    """The matrix that takes `count` heights to the rise between each pair."""
    each = sparse.eye_array(count, format="csr")
    return sparse.csr_array(each[to] - each[start])


def graded(measured: Floats, trust: Floats, bends: sparse.csr_array, limits: list[Rises]) -> Floats:
    """Minimizes sum(trust (z - measured)²) + sum((bends z)²), within the limits.

    With second differences for `bends`, a trust of (step / L)⁴ smooths over a length L. The limits
    are a penalty that is raised in stages, so limits that contradict each other still give an
    answer. The cost is then piecewise quadratic, which Newton's method solves in a few steps.
    """
    stiffness = sparse.diags_array(trust) + bends.T @ bends
    pull = trust * measured
    heights: Floats = spsolve(sparse.csc_array(stiffness), pull)
    if not limits:
        return heights
    start, to, least, most = map(np.concatenate, zip(*limits, strict=True))
    rises = differences(start, to, len(measured))

    def excess(z: Floats) -> Floats:
        return np.asarray((rise := rises @ z) - rise.clip(least, most))

    def cost(z: Floats, penalty: float) -> float:
        misses = trust @ (z - measured) ** 2 + np.sum((bends @ z) ** 2)
        return float(misses + penalty * np.sum(excess(z) ** 2))

    for penalty in _PENALTIES:
        for _ in range(_MOST_STEPS):
            over = excess(heights)
            held = rises[np.flatnonzero(over)]
            slope = stiffness @ heights - pull + penalty * (rises.T @ over)
            change = spsolve(sparse.csc_array(stiffness + penalty * (held.T @ held)), slope)
            if np.abs(change).max() < 1e-3:
                break
            now = cost(heights, penalty)
            while cost(heights - change, penalty) > now and np.abs(change).max() > 1e-4:
                change /= 2
            heights = heights - change
    return heights
