"""The robot of a race. Less than an expert, it fits its pace to the field, by its own pedals."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf, remainder, sqrt
from typing import Final

from sandbox.core.frame import Frame
from sandbox.core.maths import lerp, ramp
from sandbox.drivers.robot.path import INTERVAL, Reference
from sandbox.drivers.robot.profiles import EXPERT, RobotProfile
from sandbox.drivers.robot.robot import Robot
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

EASING: Final = 0.2
"""The most of its speed that it gives up, so that a car which only potters is still beaten."""
LEFT_BEHIND = 14.0, 36.0
HOPELESS = 140.0, 100.0
"""Meters of empty road in the field behind it: where it begins to wait, and gives up waiting."""
HURRIED_GRIP: Final = 0.82
OUTRUN = 10.0, 32.0
"""Over these meters of empty road in the field ahead, it comes to use that share of its grip."""
MOOD_TIME: Final = 1.5


class RaceRobot(Robot):
    def __init__(self, car: CarSetup, track: Track, profile: RobotProfile = EXPERT) -> None:
        super().__init__(car, track, "grip", profile)
        self._ability = profile.ability
        self._pace = 1.0
        """Its speed in corners, over what it planned."""

    def _reference(self, frame: Frame, others: Sequence[Frame]) -> Reference:
        ability = self._ability
        if ability.bunching:
            wanted = lerp(1.0, self._pace_among(frame, others), ability.bunching)
            self._pace += (wanted - self._pace) * INTERVAL / MOOD_TIME
            self.lane_planner.pace = self._pace
            best = max(self._envelope.acceleration(self._state.surface, 0.0, frame.speed), 1.0)
            self._follower.most_acceleration = best * ability.acceleration * self._pace**3
        return super()._reference(frame, others)

    def _pace_among(self, frame: Frame, others: Sequence[Frame]) -> float:
        lap = self._track.length if self._track.closed else inf
        field = sorted([0.0, *(remainder(each.distance - frame.distance, lap) for each in others)])
        waiting = hurrying = 0.0
        for behind, ahead in pairwise(field):
            if behind < 0:
                gap = ahead - behind
                waiting = max(waiting, ramp(gap, *LEFT_BEHIND) * ramp(gap, *HOPELESS))
            else:
                hurrying = max(hurrying, ramp(ahead - behind, *OUTRUN))
        fastest = sqrt(HURRIED_GRIP / self._ability.grip)
        return lerp(1.0, fastest, hurrying) - EASING * waiting
