"""Walls and props, as discs that a car must keep away from."""

from math import ceil

import numpy as np

from sandbox.track.arrays import Floats, Vectors, as_vectors, distances_along, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.spec import PROPS, WALL_THICKNESS

DISC_SPACING = 0.8
ROWS_AT_ONCE = 8
"""Neighboring rows of places share one search for the discs near them."""


class Obstacles:
    def __init__(self, track: Track, *, edge_walls: bool) -> None:
        spec = track.spec
        walls = track.walls if edge_walls else track.walls[: len(spec.walls)]
        beads = [_beads(as_vectors(wall)) for wall in walls]
        self.centers = np.concatenate((vectors_of(spec.props), *beads))
        self._radii = np.full(len(self.centers), WALL_THICKNESS / 2)
        self._radii[: len(spec.props)] = [PROPS[prop.kind].radius for prop in spec.props]

    def clearance(self, places: Vectors, enough: float) -> Floats:
        """For rows of places, the gap from each to the nearest obstacle, up to `enough`."""
        gaps = np.full(places.shape, enough)
        for first in range(0, len(places) if len(self.centers) else 0, ROWS_AT_ONCE):
            rows = places[first : first + ROWS_AT_ONCE]
            middle = rows.mean()
            reach = np.abs(rows - middle).max() + enough
            near = np.abs(self.centers - middle) - self._radii < reach
            if near.any():
                each = np.abs(rows[..., None] - self.centers[near]) - self._radii[near]
                gaps[first : first + ROWS_AT_ONCE] = each.min(axis=-1, initial=enough)
        return gaps


def _beads(wall: Vectors) -> Vectors:
    reached = distances_along(wall)
    count = 1 + ceil(reached[-1] / DISC_SPACING)
    return np.interp(np.linspace(0, reached[-1], count), reached, wall)
