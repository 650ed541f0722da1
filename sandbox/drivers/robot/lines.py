"""The line that each style takes. It depends on the car's size alone, so setups share it."""

from functools import lru_cache
from math import cos, radians, sin

import numpy as np

from sandbox.drivers.robot.corridor import Corridor, find_corridor
from sandbox.drivers.robot.path import Path
from sandbox.drivers.robot.smoothing import Pull, smoothest_offsets
from sandbox.track.arrays import Floats, distances_along, vectors_of
from sandbox.track.compiled import Track

GRIP_GAP, DRIFT_GAP = 0.7, 0.9
"""From the body to an edge or an obstacle, in meters."""
SIDEWAYS = radians(40)
"""The drift angle that the drift line leaves room for."""
CENTERING = 2e-8
"""Just enough of a spring to the road's middle to settle where a straight is driven."""
TARGET_PULL = 0.05


@lru_cache(maxsize=4)
def racing_line(track: Track, width: float) -> Path:
    corridor = find_corridor(track, width / 2 + GRIP_GAP)
    return _path(corridor, smoothest_offsets(corridor, _centering(corridor), rounding=0.0))


@lru_cache(maxsize=4)
def drift_line(track: Track, width: float, length: float) -> Path:
    """Long, even arcs that brush the clipping points with the nose and the zones with the tail."""
    reach = (length * sin(SIDEWAYS) + width * cos(SIDEWAYS)) / 2 + DRIFT_GAP
    corridor = find_corridor(track, reach)
    pull = _centering(corridor)
    for target in _targets(track):
        gate = np.abs(corridor.middle - target).argmin()
        offset = ((target - corridor.middle[gate]) / corridor.leftward[gate]).real
        pull.offset[gate] = offset - np.copysign(reach, offset)
        pull.stiffness[gate] = TARGET_PULL
    return _path(corridor, smoothest_offsets(corridor, pull, rounding=2.5))


def _targets(track: Track) -> list[complex]:
    """The clipping points, and a place on each zone every few meters."""
    targets: list[complex] = vectors_of(track.spec.clips).tolist()
    for zone in track.spec.zones:
        corners = vectors_of(zone.points)
        reached = distances_along(corners)
        targets += np.interp(np.linspace(0, reached[-1], 8), reached, corners).tolist()
    return targets


def _centering(corridor: Corridor) -> Pull:
    """An open road is also entered from its middle, where the car waits."""
    pull = Pull(np.zeros_like(corridor.low), np.full_like(corridor.low, CENTERING))
    if not corridor.closed:
        pull.stiffness[:4] = TARGET_PULL
    return pull


def _path(corridor: Corridor, offsets: Floats) -> Path:
    places = corridor.places(offsets)
    return Path(np.append(places, places[0]) if corridor.closed else places, corridor.closed)
