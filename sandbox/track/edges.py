"""Lines beside the center line, which stay sane inside corners tighter than their offset."""

import numpy as np

from sandbox.track.arrays import Flags, Floats, Vectors
from sandbox.track.line import Line

_LOOKS = np.linspace(-4, 4, 49)
"""Where to look for road that covers an edge point: along the line, in multiples of the offset."""


def offset_line(line: Line, offset: Floats, closed: bool) -> Vectors:
    """One place for each sample, `offset` to its left.

    Inside a corner that is too tight, a plain offset runs backward and ties a knot over the road.
    The places in the knot are gathered where its two ends meet, which leaves a sharp corner.
    """
    onward = np.exp(1j * line.heading)
    edge: Vectors = line.places + 1j * onward * offset
    folds = (np.diff(edge) * onward[1:].conj()).real <= 0
    if not folds.any():
        return edge
    clear = ~_buried(line, edge, np.abs(offset), folds, closed)
    if not clear.any():
        return np.full_like(edge, line.places.mean())
    period = line.distance[-1] if closed else None
    return np.interp(line.distance, line.distance[clear], edge[clear], period=period)


def _buried(line: Line, edge: Vectors, reach: Floats, folds: Flags, closed: bool) -> Flags:
    """Which edge points near a fold lie closer to the center line than an edge should."""
    steps = len(folds)
    period = steps if closed else None
    fold_at, index = np.flatnonzero(folds), np.arange(steps + 1)
    if period:
        fold_at = np.concatenate((fold_at - period, fold_at, fold_at + period))
    window = _LOOKS[-1] * reach / line.spacing
    near = np.searchsorted(fold_at, index - window) < np.searchsorted(fold_at, index + window)
    suspects = np.flatnonzero(near)

    others = suspects + np.rint(_LOOKS[:, None] * reach[suspects] / line.spacing).astype(int)
    others = others % period if period else others.clip(0, steps)
    room = np.abs(edge[suspects] - line.places[others]) - np.minimum(reach[others], reach[suspects])
    buried = np.append(folds, closed and folds[0])
    buried[suspects] |= room.min(axis=0) < -0.005
    return buried
