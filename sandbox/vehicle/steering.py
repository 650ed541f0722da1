"""The steering rack: its lock, its rate and its Ackermann geometry."""

from math import atan2, cos, radians, sin

from sandbox.core.clock import TICK
from sandbox.core.stateful import Stateful
from sandbox.vehicle.setup import CarSetup


class Rack(Stateful):
    REMEMBERS = ("angle",)

    def __init__(self, setup: CarSetup) -> None:
        self._lock = radians(setup.steering.lock_deg)
        self._step = radians(setup.steering.rate_deg_s) * TICK
        self._spread = setup.steering.ackermann * setup.body.track_width / 2 / setup.body.wheelbase
        self.angle = 0.0
        """Of an imagined wheel at the middle of the axle."""

    def turn(self, steer: float) -> tuple[float, float]:
        """Move toward a share of the lock for a tick. Returns the left and right wheels' angles."""
        gap, step = steer * self._lock - self.angle, self._step
        self.angle += -step if gap < -step else step if gap > step else gap
        across, along = sin(self.angle), cos(self.angle)
        # With full Ackermann, both wheels' axles meet the rear axle's line at one point.
        shift = self._spread * across
        return atan2(across, along - shift), atan2(across, along + shift)
