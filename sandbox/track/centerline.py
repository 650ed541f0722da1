"""The curve through a track's points, made of Euler spirals.

Straights and circular arcs are spirals too, so a center line needs no other kind of piece.
At the share `t` of its length, a spiral heads `heading + turn * t + twist * t * (t - 1)`.

Between plain points it is a spline of Euler spirals: each point's heading is chosen so that
the curvature is the same on both sides. Points on a circle then give that circle, however they
are spaced. Straights fix the heading at their ends, and an arc rounds the tip where two meet.
"""

from typing import NamedTuple

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.track.arrays import Flags, Floats, Indices, Vectors

# Five-point Gauss-Legendre quadrature, moved to the interval from 0 to 1.
_NODES = 0.5 + np.array([-0.9061798459, -0.5384693101, 0.0, 0.5384693101, 0.9061798459]) / 2
_WEIGHTS = np.array([0.2369268851, 0.4786286705, 0.5688888888, 0.4786286705, 0.2369268851]) / 2

_BLOCK = 1024
"""Spirals are followed this many at a time: longer arrays cost more per element."""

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
    if len(share) > _BLOCK:
        blocks = (slice(first, first + _BLOCK) for first in range(0, len(share), _BLOCK))
        return np.concatenate([_travel(turn[each], twist[each], share[each]) for each in blocks])
    t = np.outer(_NODES, share)
    directions = np.exp(1j * t * (turn + twist * (t - 1)))
    return np.asarray(share * (_WEIGHTS[:, None] * directions).sum(axis=0))


_PIECES = 3
"""From one point to the next: half of a corner's arc, the stretch, half of the next arc."""


class CenterLine:
    """Where the road's middle runs, as a function of the distance from the first point.

    `straight` flags the stretch after each place. `radius` is 0 where a place is not the tip of a
    corner; a place between two straights is one anyway, rounded over `rounding` meters each
    way, or up to twice that where it is sharper than a right angle.
    """

    def __init__(
        self, places: Vectors, straight: Flags, radius: Floats, closed: bool, rounding: float
    ) -> None:
        places = places.round(3)  # as a file holds them, so saving does not move the road
        kept = _distinct(places, closed)
        polygon = _Polygon.through(places[kept], straight[kept], radius[kept], closed)
        tips = polygon.straight & np.roll(polygon.straight, 1) & (polygon.turn != 0)
        sharpness = np.maximum(np.tan(np.abs(polygon.turn) / 2), 1e-3)
        unasked = rounding * sharpness.clip(1, 2) / sharpness
        radii = _fitting_radii(polygon, np.where(radius[kept] > 0, radius[kept], unasked) * tips)
        self._spirals = _pieces(polygon, radii)
        lengths = self._spirals.length[: None if closed else -_PIECES]
        self._starts = np.concatenate(([0.0], np.cumsum(lengths)))
        self._drawn = np.flatnonzero(lengths > 1e-6)
        if not len(self._drawn):
            raise SandboxError("The road turns straight back on itself, so it has no length.")
        self.closed = closed
        self.length = float(self._starts[-1])

        standing_for = np.searchsorted(kept, np.arange(len(places)))
        self.point_distances: Floats = self._starts[_PIECES * standing_for]
        self.corner_radii: Floats = radii[standing_for % len(kept)]
        """Less than asked for where the straights are too short; 0 at plain points."""

    def at(self, distance: Floats) -> tuple[Vectors, Floats]:
        """The place and the heading."""
        after = np.searchsorted(self._starts[self._drawn], distance, side="right")
        piece = self._drawn[np.maximum(after - 1, 0)]
        share = (distance - self._starts[piece]) / self._spirals.length[piece]
        return self._spirals.at(piece, share)


class _Polygon(NamedTuple):
    """The points joined by chords. An open road's last chord is a dummy that `real` rules out."""

    places: Vectors
    chord: Vectors
    real: Flags
    straight: Flags
    turn: Floats
    """At each place, from the chord before it to the chord after it."""

    @classmethod
    def through(cls, places: Vectors, straight: Flags, radius: Floats, closed: bool) -> "_Polygon":
        real = np.ones(len(places), dtype=bool)
        real[-1] = closed
        chord = np.where(real, np.roll(places, -1) - places, 1)
        inner = real & np.roll(real, 1)
        tips = inner & (radius > 0)
        straight = real & (straight | tips | np.roll(tips, -1))
        return cls(places, chord, real, straight, np.angle(chord / np.roll(chord, 1)) * inner)


def _distinct(places: Vectors, closed: bool) -> Indices:
    """Of points on top of each other keep the last, whose stretch leads somewhere."""
    leads_on = places != np.roll(places, -1)
    if not closed:
        leads_on[-1:] = True
    needed = 3 if closed else 2
    if leads_on.sum() < needed:
        kind = "A loop" if closed else "An open road"
        raise SandboxError(f"{kind} needs at least {needed} points in different places.")
    return np.flatnonzero(leads_on)


def _fitting_radii(polygon: _Polygon, radii: Floats) -> Floats:
    """Shrink the arcs that need more of a straight than there is."""
    needed = radii * np.tan(np.abs(polygon.turn) / 2)
    room = np.abs(polygon.chord) / np.maximum(needed + np.roll(needed, -1), 1e-9)
    room = np.where(polygon.real, np.minimum(room, 1), 1)
    return np.asarray(radii * np.minimum(room, np.roll(room, 1)))


def _pieces(polygon: _Polygon, radii: Floats) -> Spirals:
    """Three spirals for each chord. At plain points the two half arcs have no length."""
    places, chord, _, _, turn = polygon
    onward = chord / np.abs(chord)
    cut = radii * np.tan(np.abs(turn) / 2)
    arc_start, arc_end = places - cut * np.roll(onward, 1), places + cut * onward
    apex = arc_end - 2 * radii * np.sin(np.abs(turn) / 4) * onward * np.exp(-0.25j * turn)
    next_start, next_apex, next_turn = (np.roll(each, -1) for each in (arc_start, apex, turn))
    leaving, arriving = _fair_angles(polygon)
    return join(
        np.column_stack((apex, arc_end, next_start)).ravel(),
        np.column_stack((arc_end, next_start, next_apex)).ravel(),
        np.column_stack((-turn / 4, leaving, -next_turn / 4)).ravel(),
        np.column_stack((turn / 4, arriving, next_turn / 4)).ravel(),
    )


def _fair_angles(polygon: _Polygon) -> tuple[Floats, Floats]:
    """The angles to each chord at which the curve leaves its start and arrives at its end.

    With those angles a and b, a spiral of length L starts with a curvature close to
    -(4a + 2b) / L and ends with (2a + 4b) / L. Equating the two at each point gives a diagonally
    dominant system, which plain iteration solves, for loops too. An open end has no curvature.
    """
    _, chord, real, straight, turn = polygon
    if (straight == real).all():  # as a town's hundreds of streets are
        return np.zeros(len(chord)), np.zeros(len(chord))
    index = np.arange(len(chord))
    before, after = np.roll(index, 1), np.roll(index, -1)
    free = ~(straight | straight[before])
    leaving = np.where(straight, 0.0, -turn)
    length = np.abs(chord)
    for _ in range(3):  # the lengths depend a little on the angles
        stiffness = real / length
        ahead = stiffness / (stiffness + stiffness[before])
        behind = 1 - ahead
        constant = np.where(free, -behind * turn - ahead * turn[after] / 2, leaving)
        from_before, from_after = free * behind / 2, free * ahead / 2
        for _ in range(8):
            leaving = constant - from_before * leaving[before] - from_after * leaving[after]
        arriving = (leaving + turn)[after]
        half_turn = np.minimum(np.abs(arriving - leaving) / 2, np.pi / 2)
        length = np.abs(chord) / np.sinc(half_turn / np.pi)
    curved = real & ~straight
    return leaving * curved, arriving * curved
