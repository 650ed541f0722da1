"""Cornering to the left on open asphalt with the tires gripping, at a chosen speed and radius."""

from math import radians

from sandbox.core.clock import TICK
from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import GRAVITY, clamp
from sandbox.drivers.feet import Feet
from sandbox.session import Session
from sandbox.vehicle.setup import CarSetup

YAW_GAIN, YAW_LEARNING = 1.5, 5.0
SPEED_GAIN, SPEED_LEARNING = 0.3, 0.3


def weakest_grip(car: CarSetup) -> float:
    """The acceleration that the weaker tires could give if no load moved."""
    return GRAVITY * min(car.tires.front.max_grip, car.tires.rear.max_grip)


class Cornering:
    """Hands and foot each correct their error and learn from it, so that both settle exactly."""

    def __init__(self, car: CarSetup, radius: float, speed: float) -> None:
        self._session = Session(car, speed=speed)
        self._feet = Feet(car)
        self._lock = radians(car.steering.lock_deg)
        self._wheelbase, self._radius = car.body.wheelbase, radius
        self._extra_steer = self._push = 0.0

    def coast(self) -> Frame:
        return self._session.step(Controls(self._steer(), clutch=1.0))

    def drive_at(self, speed: float) -> Frame:
        frame = self._session.frame
        lag = speed - frame.speed
        self._push = clamp(self._push + SPEED_LEARNING * lag * TICK, 0.0, 1.0)
        throttle = self._feet.throttle_for(frame, self._push + SPEED_GAIN * lag)
        return self._session.step(Controls(self._steer(), throttle))

    def _steer(self) -> float:
        frame, geometric = self._session.frame, self._wheelbase / self._radius
        shortfall = geometric - self._wheelbase * frame.yaw_rate / max(frame.speed, 1.0)
        self._extra_steer += YAW_LEARNING * shortfall * TICK
        return (geometric + YAW_GAIN * shortfall + self._extra_steer) / self._lock
