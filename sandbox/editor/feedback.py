"""How a track will drive. This is slow work, for a background process.

Places are shares of the road's length, so that an answer still fits while the road is reshaped.
"""

from typing import NamedTuple

import numpy as np

from sandbox.core.clock import TICK
from sandbox.core.errors import SandboxError
from sandbox.core.maths import Pose, wrap_angle
from sandbox.editor.crossings import unbridged
from sandbox.track.arrays import Floats, runs
from sandbox.track.compiled import Track
from sandbox.track.problems import Problem, find_problems
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

_SHORTEST_DRIFT = 10.0
_POSE_TICKS = 5


class DriftCorner(NamedTuple):
    start: float
    end: float
    outside: int
    """1 for the left of the road and -1 for the right."""


class Survey(NamedTuple):
    problems: list[Problem]
    speeds: Floats
    """Evenly spaced from the start line; empty if there is no road."""
    drift_corners: list[DriftCorner]
    could_bridge: bool = False

    def speeds_on(self, track: Track) -> Floats:
        known = np.linspace(0, track.length, len(self.speeds))
        return np.asarray(np.interp(track.line.distance, known, self.speeds))


class GhostLap(NamedTuple):
    time: float
    poses: Floats
    """Rows of time, share of the road, offset, and heading against the road's."""

    def pose_on(self, track: Track, clock: float) -> Pose:
        times, *columns = self.poses.T
        share, offset, yaw = (float(np.interp(clock % times[-1], times, c)) for c in columns)
        x, y, heading = track.pose_at(share * track.length, offset)
        return Pose(x, y, heading + yaw)


def survey(spec: TrackSpec, car: CarSetup) -> Survey:
    from sandbox.drivers.robot.speed_plan import road_speeds

    problems = find_problems(spec)
    try:
        track = Track(spec)
    except SandboxError:  # it is among the problems
        return Survey(problems, np.empty(0), [])
    speeds, driftable = road_speeds(car, track)
    line, corners = track.line, []
    for outside in (1, -1):
        for start, stop in runs(driftable & (line.curvature * outside < 0)):
            if (stop - start) * line.spacing >= _SHORTEST_DRIFT:
                first, last = line.distance[[start, stop - 1]] / track.length
                corners.append(DriftCorner(first, last, outside))
    return Survey(problems, speeds, corners, track.has_road and bool(unbridged(track)))


def ghost_lap(spec: TrackSpec, car: CarSetup) -> GhostLap | None:
    """The robot's fastest lap from a standing start, or None if it cannot get around."""
    from sandbox.game.robot_lap import robot_lap

    if any(problem.severity == "error" for problem in find_problems(spec)):
        return None
    track = Track(spec)
    lap = robot_lap(car, track, "grip", keep_frames=True)
    if lap.time is None:
        return None
    frames = lap.frames[::_POSE_TICKS]
    shares = np.array([frame.distance for frame in frames]) / track.length
    columns = (
        np.arange(len(frames)) * _POSE_TICKS * TICK,
        np.unwrap(shares, period=1),
        [frame.offset for frame in frames],
        [wrap_angle(frame.heading - track.pose_at(frame.distance).heading) for frame in frames],
    )
    return GhostLap(lap.time, np.column_stack(columns))
