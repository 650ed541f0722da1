"""Plans the line: the least bent way through the gates of a corridor.

The line minimizes the sum of curvature² × length over the gates' offsets. Each round linearizes
the bends and takes one step of a primal-dual interior-point method, which stays inside the gates.
It depends on the car's size alone, so setups are compared on the same line.
"""

from functools import lru_cache
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np
from scipy.linalg import solveh_banded

from sandbox.drivers.robot.corridor import SLACK, Corridor, find_corridor
from sandbox.drivers.robot.path import Path
from sandbox.drivers.robot.route import SideRoads
from sandbox.track.arrays import Floats, as_vectors, evenly_along, vectors_of
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import Body

GRIP_GAP, DRIFT_GAP = 0.7, 0.9
"""From the body to an edge or an obstacle, in meters."""
SIDEWAYS = radians(40)
"""The drift angle that the drift line leaves room for."""
CENTERING = 2e-8
"""Just enough of a spring to the road's middle to settle where a straight is driven."""
TARGET_STIFFNESS = 0.05
LANE_SPACING = 3.4
"""The least between the middles of two cars side by side, where the road has room."""

ROUNDS = 24
FIRST_BARRIER, LAST_BARRIER = 1e-3, 1e-8
"""How hard the ends of each gate push the line away, in the first round and the last."""
SHORTEST_CHORD = 0.2
GENTLE_BEND = 1 / 150
"""Rounding leaves curvatures below this alone."""
OVERLAP = 120
"""A loop is solved as an open line that runs this many gates into the laps before and after."""


class Springs(NamedTuple):
    """They draw the line toward an offset at each gate."""

    offset: Floats
    stiffness: Floats


@lru_cache(maxsize=24)
def racing_line(track: Track, width: float, lane: int = 0, roads: SideRoads = ()) -> Path:
    """Lane 1 keeps to the left half of the road and lane -1 to the right, so that two cars fit."""
    corridor = find_corridor(track, width / 2 + GRIP_GAP, roads)
    low, high = corridor.low, corridor.high
    divide = (low + high) / 2 + lane * np.minimum(LANE_SPACING / 2, (high - low - SLACK) / 2)
    if lane:
        corridor = corridor._replace(**{"low" if lane > 0 else "high": divide})
    return _path(corridor, smoothest_offsets(corridor, _centering(corridor), rounding=0.0))


@lru_cache(maxsize=4)
def drift_line(
    track: Track, width: float, length: float, margin: float = 0.0, roads: SideRoads = ()
) -> Path:
    """Long, even arcs that brush the clipping points with the nose and the zones with the tail."""
    reach = _sideways_reach(width, length) + DRIFT_GAP + margin
    corridor = find_corridor(track, reach, roads)
    springs = _centering(corridor)
    for target in _targets(track):
        gate = np.abs(corridor.middle - target).argmin()
        if roads and abs(corridor.middle[gate] - target) > corridor.high[gate] + 2 * reach:
            continue  # it lies on a stretch that a side road bypasses
        offset = ((target - corridor.middle[gate]) / corridor.leftward[gate]).real
        springs.offset[gate] = offset - np.copysign(reach, offset)
        springs.stiffness[gate] = TARGET_STIFFNESS
    return _path(corridor, smoothest_offsets(corridor, springs, rounding=2.5))


def side_room(
    track: Track, path: Path, body: Body, roads: SideRoads
) -> tuple[list[float], list[float]]:
    """How far a drifting car may stray to the right and the left of each place of a line."""
    corridor = find_corridor(track, _sideways_reach(body.width, body.length) + DRIFT_GAP, roads)
    gates = np.arange(len(path.places)) % len(corridor.middle)
    offsets = ((path.places - corridor.middle[gates]) / corridor.leftward[gates]).real
    right, left = offsets - corridor.low[gates], corridor.high[gates] - offsets
    return np.maximum(right, 0.0).tolist(), np.maximum(left, 0.0).tolist()


def _sideways_reach(width: float, length: float) -> float:
    return (length * sin(SIDEWAYS) + width * cos(SIDEWAYS)) / 2


def _targets(track: Track) -> list[complex]:
    """The clipping points, and eight places along each zone."""
    targets: list[complex] = vectors_of(track.spec.clips).tolist()
    for zone in track.zones:
        targets += evenly_along(as_vectors(zone.line), 8).tolist()
    return targets


def _centering(corridor: Corridor) -> Springs:
    """An open road is also entered from its middle, where the car waits."""
    springs = Springs(np.zeros_like(corridor.low), np.full_like(corridor.low, CENTERING))
    if not corridor.closed:
        springs.stiffness[:4] = TARGET_STIFFNESS
    return springs


def _path(corridor: Corridor, offsets: Floats) -> Path:
    places = corridor.places(offsets)
    return Path(np.append(places, places[0]) if corridor.closed else places, corridor.closed)


def smoothest_offsets(corridor: Corridor, springs: Springs, rounding: float) -> Floats:
    """With `rounding` the exponent rises above 2, which gives even arcs and quick changes."""
    offsets = (corridor.low + corridor.high) / 2
    sides = np.array([[1.0], [-1.0]])
    ends = np.array([corridor.low, corridor.high])
    push = FIRST_BARRIER / (sides * (offsets - ends))
    for barrier in np.geomspace(FIRST_BARRIER, LAST_BARRIER, ROUNDS):
        gaps = sides * (offsets - ends)
        slope, bands = _bending(corridor, offsets, rounding)
        slope += springs.stiffness * (offsets - springs.offset) - (sides * barrier / gaps).sum(
            axis=0
        )
        bands[0] += springs.stiffness + (push / gaps).sum(axis=0)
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
    """A bend involves three gates, so the equations are symmetric with five diagonals."""
    count, overlap = len(right), OVERLAP if closed else 0
    rows = np.arange(-overlap, count + overlap) % count
    solution: Floats = solveh_banded(bands[:, rows], right[rows], lower=True)
    return solution[overlap : overlap + count]
