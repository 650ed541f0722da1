"""The walls that follow a road's edges."""

import numpy as np

from sandbox.track.arrays import Vectors, runs, turns
from sandbox.track.edges import offset_line
from sandbox.track.ground import GroundMap
from sandbox.track.line import Line
from sandbox.track.spec import WALL_THICKNESS

_SAG = 0.02
"""Roughly how far a wall's straight pieces may cut inside its curve."""


def edge_walls(line: Line, closed: bool, road: GroundMap) -> list[Vectors]:
    """Walls with their faces on the edges, and with a gap wherever more road passes through."""
    walls = []
    for side, width, wanted in ((1, line.left, line.wall_left), (-1, line.right, line.wall_right)):
        path = offset_line(line, side * (width + WALL_THICKNESS / 2), closed)
        blocking = road.on_road(path)
        built = wanted[:-1] & ~blocking[:-1] & ~blocking[1:]
        pieces = [path[start : stop + 1] for start, stop in runs(built)]
        if closed and len(pieces) > 1 and built[0] and built[-1]:
            pieces[0] = np.concatenate((pieces.pop(), pieces[0]))
        walls += [_thinned(piece) for piece in pieces]
    return [wall for wall in walls if len(wall) > 1]


def _thinned(path: Vectors) -> Vectors:
    """Keep only the places that the shape needs: each piece is a body for the physics to test."""
    path = np.asarray(path[np.append(True, np.abs(np.diff(path)) > 1e-6)])
    if len(path) < 3:
        return path
    steps = np.abs(np.diff(path))
    # A chord of length c on a curve of curvature k sags by k * c**2 / 8.
    bend = np.abs(turns(path)) * np.maximum(steps[1:], steps[:-1])
    chords = np.cumsum(np.sqrt(bend / (8 * _SAG))).astype(int)
    return np.asarray(path[np.pad(np.diff(chords, prepend=0) > 0, 1, constant_values=True)])
