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

    def at(self, index: Indices, share: Floats) -> tuple[Vectors, Floats]:
        """The place and the heading at a share of the length of each indexed spiral."""
        turn, twist = self.turn[index], self.twist[index]
        placing = (self.length * np.exp(1j * self.heading))[index]
        places = self.start[index] + placing * _travel(turn, twist, share)
        return places, self.heading[index] + share * (turn + twist * (share - 1))


def join(start: Vectors, end: Vectors, leaving: Floats, arriving: Floats) -> Spirals:
    """The spirals between pairs of places, given each end's angle to the chord between them."""
    leaving, arriving = np.clip((leaving, arriving), -_STEEPEST, _STEEPEST)
    turn, whole = arriving - leaving, np.ones(len(start))
    twist = 3 * (leaving + arriving)  # exact for small angles
    for _ in range(2):  # a unit of twist swings the far end by about a sixth of a radian
        twist = twist + 6 * np.angle(np.exp(1j * leaving) * _travel(turn, twist, whole))
    reach = _travel(turn, twist, whole)
    heading = np.angle(end - start) - np.angle(reach)
    return Spirals(start, heading, turn, twist, np.abs(end - start) / np.abs(reach))


def _travel(turn: Floats, twist: Floats, share: Floats) -> Vectors:
    """Where spirals of unit length that set off along +x have got to."""
    ahead, aside = np.zeros((2, len(share)))
    for node, weight in zip(_NODES, _WEIGHTS, strict=True):
        t = node * share
        # Single precision is many times faster, and good to a tenth of a millimeter a kilometer.
        turned = (t * (turn + twist * (t - 1))).astype(np.float32)
        ahead += weight * np.cos(turned)
        aside += weight * np.sin(turned)
    return np.asarray(share * (ahead + 1j * aside))
