"""A track's corners, numbered from the start line, so that a sentence can point at one."""

from math import radians
from typing import NamedTuple

import numpy as np

from sandbox.track.arrays import runs
from sandbox.track.compiled import Track

SMOOTHING = 15.0
"""Meters over which the curvature is averaged, so that a wobble does not split a corner."""
WIDEST_RADIUS = 300.0
LEAST_TURN = radians(20)


class Corner(NamedTuple):
    number: int
    start: float
    apex: float
    """The distance at which half of the turning is done."""
    end: float
    x: float
    y: float
    """Of the apex, on the center line."""


def find_corners(track: Track) -> list[Corner]:
    line = track.line
    reach = round(SMOOTHING / 2 / line.spacing)
    padded = np.pad(line.curvature, reach, mode="wrap" if track.closed else "edge")
    curvature = np.convolve(padded, np.full(2 * reach + 1, 1 / (2 * reach + 1)), mode="valid")
    # On a track that bends all the way round, only the tighter parts are corners.
    least = max(1 / WIDEST_RADIUS, 0.5 * np.abs(curvature).mean())
    corners: list[Corner] = []
    for start, stop in sorted(runs(curvature > least) + runs(curvature < -least)):
        turned = np.cumsum(np.abs(curvature[start:stop])) * line.spacing
        if turned[-1] >= LEAST_TURN:
            apex = start + int(np.searchsorted(turned, turned[-1] / 2))
            distances = line.distance[[start, apex, stop - 1]].tolist()
            corners.append(Corner(len(corners) + 1, *distances, *line.xy[apex].tolist()))
    return corners
