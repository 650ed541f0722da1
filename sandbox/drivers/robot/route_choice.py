"""Chooses which side roads to take: those that count for a lap and are quicker."""

from functools import lru_cache

import numpy as np

from sandbox.drivers.robot.corridor import obstacles_of
from sandbox.drivers.robot.envelope import PerformanceEnvelope
from sandbox.drivers.robot.racing_line import racing_line
from sandbox.drivers.robot.route import SideRoads, gates_of, is_beside, with_road
from sandbox.drivers.robot.speed_plan import GRIP_SHARES, carried_speeds, profile_along
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

LONGEST = 1.25
"""A side road this much longer than what it bypasses is tried only if that is blocked."""
MOST_TRIED = 6
"""Each takes a line of its own to judge, so only those that save the most meters are tried."""
NEAR_TIE = 0.4
"""Planned times are no surer than this many seconds, and within them the side road is taken."""
BLOCKED = 60.0
"""Seconds for each place at which the car does not fit."""


@lru_cache(maxsize=16)
def best_roads(car: CarSetup, track: Track, *, for_time: bool) -> SideRoads:
    """Unless it is `for_time`, a robot leaves the main road only where that is blocked."""
    counting = [road for road in track.branches if track.spec.side_roads[road - 1].counts_for_lap]
    if not counting:
        return ()
    blocked = _blocked(car, track, ())
    needed = [road for road in counting if any(is_beside(track, road, at) for at in blocked)]
    saved = {road: _meters_saved(track, road) for road in counting if for_time}
    shorter = sorted((road for road in saved if saved[road] > 0), key=lambda road: -saved[road])
    roads: SideRoads = ()
    for road in list(dict.fromkeys(needed + shorter))[:MOST_TRIED]:
        tried = with_road(track, roads, road)
        if _time(car, track, tried) < _time(car, track, roads) + NEAR_TIE:
            roads = tried
    return roads


def _meters_saved(track: Track, road: int) -> float:
    branch = track.branches[road]
    return LONGEST * abs(branch.progress[-1] - branch.progress[0]) - branch.road.length


def _blocked(car: CarSetup, track: Track, roads: SideRoads) -> list[float]:
    """The distances at which even the best line runs into something."""
    gates, half_width = gates_of(track, roads), car.body.width / 2
    places = racing_line(track, car.body.width, roads=roads).places
    gaps = obstacles_of(track, edge_walls=False).clearance(places, half_width)
    distances: list[float] = gates.distance[(gaps < half_width) & (gates.level == 0)].tolist()
    return distances


def _time(car: CarSetup, track: Track, roads: SideRoads) -> float:
    path = racing_line(track, car.body.width, roads=roads)
    ground = profile_along(path, track, roads)
    speeds = carried_speeds(PerformanceEnvelope(car), path, ground, GRIP_SHARES)
    driving = 2 * np.diff(path.distance) / (speeds[1:] + speeds[:-1] + 1e-6)
    return float(driving.sum()) + BLOCKED * len(_blocked(car, track, roads))
