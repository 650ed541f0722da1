"""Lines beside the center line, and the walls that follow them."""

import numpy as np

from sandbox.track.arrays import Flags, Floats, Vectors, runs, turns
from sandbox.track.ground import GroundMap
from sandbox.track.line import Line
from sandbox.track.spec import WALL_THICKNESS

_LOOKS = np.linspace(-4, 4, 49)
"""Where to look for road that covers an edge point: along the line, in multiples of the offset."""
_SAG = 0.02
"""Roughly how far a wall's straight pieces may cut inside its curve."""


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


def edge_walls(line: Line, closed: bool, level: int, road: GroundMap) -> list[Vectors]:
    """Walls with their faces on the edges, and with a gap wherever more road passes through.

    These are the walls of one level. A deck has them on both sides, asked for or not.
    """
    walls = []
    for side, width, wanted in ((1, line.left, line.wall_left), (-1, line.right, line.wall_right)):
        path = offset_line(line, side * (width + WALL_THICKNESS / 2), closed)
        blocking = road.on_road(path)
        built = (wanted | (level > 0))[:-1] & (line.level[:-1] == level)
        built &= ~blocking[:-1] & ~blocking[1:]
        pieces = [path[start : stop + 1] for start, stop in runs(built)]
        if closed and len(pieces) > 1 and built[0] and built[-1]:
            pieces[0] = np.concatenate((pieces.pop(), pieces[0]))
        walls += [thinned(piece) for piece in pieces]
    return [wall for wall in walls if len(wall) > 1]


def thinned(path: Vectors) -> Vectors:
    """Keep only the places that the shape needs: each piece is a body for the physics to test."""
    path = np.asarray(path[np.append(True, np.abs(np.diff(path)) > 1e-6)])
    if len(path) < 3:
        return path
    steps = np.abs(np.diff(path))
    # A chord of length c on a curve of curvature k sags by k * c**2 / 8.
    bend = np.abs(turns(path)) * np.maximum(steps[1:], steps[:-1])
    chords = np.cumsum(np.sqrt(bend / (8 * _SAG))).astype(int)
    return np.asarray(path[np.pad(np.diff(chords, prepend=0) > 0, 1, constant_values=True)])
