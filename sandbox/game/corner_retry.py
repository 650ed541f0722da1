"""Driving one corner again and again, each time against the try before."""

from bisect import bisect

import numpy as np

from sandbox.core.frame import Frame
from sandbox.core.maths import Pose, lerp_pose, ramp
from sandbox.game.run import Run
from sandbox.race.combos import DRIFT_ANGLE
from sandbox.vehicle.setup import CarSetup

CORNER = 1 / 80
"""The curvature from which the road counts as a corner."""
APPROACH = 2.0
"""Seconds before the corner at which a try starts."""
LONGEST_TRY = 20.0
"""After this many seconds the driver has moved on to other corners."""


class CornerRetry:
    """It is of the latest corner or slide in the run's last ten seconds."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._checkpoint = run.checkpoint(run.seat.frame.time - _turn_in_time(run) + APPROACH)
        self._start = self._checkpoint.frames[0].time
        self._this_try = [frame for frame in run.seat.history if frame.time >= self._start]
        self._last_try: list[Frame] = []
        self._this_car = self._last_car = run.seat.setup

    @property
    def is_current(self) -> bool:
        return 0 <= self._run.seat.frame.time - self._start < LONGEST_TRY

    def follow(self) -> None:
        """Call it as the run goes on, some 20 times a second or more."""
        frame, frames = self._run.seat.frame, self._this_try
        while frames and frames[-1].time >= frame.time:
            frames.pop()
        if self.is_current:
            frames.append(frame)
            self._this_car = self._run.seat.setup

    def go_back(self) -> bool:
        """False if the run can no longer return there."""
        if not self._run.go_back_to(self._checkpoint):
            return False
        if len(self._this_try) > 1:
            self._last_try, self._last_car = self._this_try, self._this_car
        self._this_try = [self._run.seat.frame]
        return True

    def ghost_at(self, time: float) -> tuple[CarSetup, Pose, float] | None:
        """The last try's setup, pose and steering angle, for as long as it lasted."""
        later = bisect(self._last_try, time, key=lambda frame: frame.time)
        if later >= len(self._last_try):
            return None
        before, after = self._last_try[max(later, 1) - 1], self._last_try[max(later, 1)]
        pose = lerp_pose(before, after, ramp(time, before.time, after.time))
        return self._last_car, pose, before.steer_angle


def _turn_in_time(run: Run) -> float:
    line, frames = run.track.line, list(run.seat.history)
    bends = np.interp([frame.distance for frame in frames], line.distance, line.curvature)
    angles = np.array([frame.drift_angle for frame in frames])
    sides = np.where(np.abs(bends) > CORNER, np.sign(bends), 0)
    if not sides.any():  # open ground, where the driver makes the corners
        sides = np.where(np.abs(angles) > DRIFT_ANGLE, np.sign(angles), 0)
    turn_ins = np.flatnonzero((sides[1:] != 0) & (sides[1:] != sides[:-1]))
    return frames[turn_ins[-1] if len(turn_ins) else 0].time
