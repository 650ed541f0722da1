"""Euler spirals, whose curvature changes evenly with distance, as on a surveyed road.

Straights and circular arcs are spirals too, so a center line needs no other kind of piece.
At the share `t` of its length, a spiral heads `heading + turn * t + twist * t * (t - 1)`.
"""

from typing import NamedTuple

import numpy as np

from sandbox.track.arrays import Floats, Indices, Vectors

# Five-point Gauss-Legendre quadrature, moved to the interval from 0 to 1.
_NODES = 0.5 + np.array([-0.9061798459, -0.5384693101, 0.0, 0.5384693101, 0.9061798459]) / 2
_WEIGHTS = np.array([0.2369268851, 0.4786286705, 0.5688888888, 0.4786286705, 0.2369268851]) / 2

_STEEPEST = 2.4
"""A spiral that left its chord more steeply would swell into a huge loop; a kink is kinder."""


class Spirals(NamedTuple):
    """Many spirals, one to an index."""

    start: Vectors
    heading: Floats
    turn: Floats
    twist: Floats
    length: Floats

    def at(self, index: Indices, share: Floats) -> tuple[Vectors, Floats, Floats]:
        """Place, heading and curvature, at a share of the length of each indexed spiral."""
        start, heading, turn, twist, length = (values[index] for values in self)
        return (
            start + length * _travel(heading, turn, twist, share),
            heading + share * (turn + twist * (share - 1)),
            (turn + twist * (2 * share - 1)) / np.maximum(length, 1e-9),
        )


def join(start: Vectors, end: Vectors, leaving: Floats, arriving: Floats) -> Spirals:
    """The spirals between pairs of places, given each end's angle to the chord between them."""
    leaving, arriving = np.clip((leaving, arriving), -_STEEPEST, _STEEPEST)
    turn, whole = arriving - leaving, np.ones(len(start))
    twist = 3 * (leaving + arriving)  # exact for small angles
    for _ in range(2):  # a unit of twist swings the far end by about a sixth of a radian
        twist = twist + 6 * np.angle(_travel(leaving, turn, twist, whole))
    reach = _travel(leaving, turn, twist, whole)
    heading = np.angle(end - start) + leaving - np.angle(reach)
    return Spirals(start, heading, turn, twist, np.abs(end - start) / np.abs(reach))


def _travel(heading: Floats, turn: Floats, twist: Floats, share: Floats) -> Vectors:
    """Where spirals of unit length have got to: the integral of their direction."""
    t = _NODES[:, None] * share
    angles = heading + t * (turn + twist * (t - 1))
    weights = _WEIGHTS[:, None]
    mean = (weights * np.cos(angles)).sum(axis=0) + 1j * (weights * np.sin(angles)).sum(axis=0)
    return np.asarray(share * mean)
