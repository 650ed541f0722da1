"""Cornering with the tires gripping: the skidpad and the understeer gradient.

The car coasts, so the number is that of its tires and balance. Under power, a limited-slip
differential would add understeer that grows with the air's drag and not with the cornering.
"""

from collections.abc import Iterator
from math import atan, cos, degrees, radians, sin, sqrt

import numpy as np

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import GRAVITY, clamp
from sandbox.drivers.controllers import SpeedController
from sandbox.lab.metric import Metric, Reading, UnableError
from sandbox.race.combos import DRIFT_ANGLE
from sandbox.sim.session import Session
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

YAW_GAIN, YAW_LEARNING = 1.5, 5.0
SPEED_GAIN, SPEED_LEARNING = 0.3, 0.3


def weakest_grip(car: CarSetup) -> float:
    """The acceleration that the weaker tires could give if no load moved."""
    return GRAVITY * min(car.tires.front.max_grip, car.tires.rear.max_grip)


class Cornering:
    """Steering and throttle each have an integral term, so that both settle exactly."""

    def __init__(self, car: CarSetup, radius: float, speed: float) -> None:
        self._session = Session(car, speed=speed)
        self._speed_control = SpeedController(car)
        self._lock = radians(car.steering.lock_deg)
        self._wheelbase, self._radius = car.body.wheelbase, radius
        self._extra_steer = self._push = 0.0

    def coast(self) -> Frame:
        return self._session.step(Controls(self._steer(), clutch=1.0))

    def drive_at(self, speed: float) -> Frame:
        frame = self._session.frame
        lag = speed - frame.speed
        self._push = clamp(self._push + SPEED_LEARNING * lag * TICK, 0.0, 1.0)
        throttle = self._speed_control.throttle_for(frame, self._push + SPEED_GAIN * lag)
        return self._session.step(Controls(self._steer(), throttle))

    def _steer(self) -> float:
        frame, geometric = self._session.frame, self._wheelbase / self._radius
        shortfall = geometric - self._wheelbase * frame.yaw_rate / max(frame.speed, 1.0)
        self._extra_steer += YAW_LEARNING * shortfall * TICK
        return (geometric + YAW_GAIN * shortfall + self._extra_steer) / self._lock


SKIDPAD_RADIUS = 30.0
FIRST_SHARES = 0.6, 0.3, 0.1
"""Of the tires' grip, to start at. A car that is already past its limit there starts lower."""
LAST_SHARE = 1.2
RISE = 0.02
"""How much more of the grip is asked for each second."""
SETTLING_TICKS = 3 * TICK_RATE
HELD_TICKS = TICK_RATE
WIDEST = 1.1 * SKIDPAD_RADIUS
SLOWEST = 0.9
"""Of the speed that is asked for."""


def _pulls(car: CarSetup, first_share: float) -> Iterator[float]:
    """The acceleration across the path in each tick, until the car runs wide, slides or lags."""
    limit_speed = sqrt(weakest_grip(car) * SKIDPAD_RADIUS)
    cornering = Cornering(car, SKIDPAD_RADIUS, limit_speed * sqrt(first_share))
    for tick, share in enumerate(np.arange(first_share, LAST_SHARE, RISE * TICK).tolist()):
        speed = limit_speed * sqrt(share)
        frame = cornering.drive_at(speed)
        if tick < SETTLING_TICKS:
            continue
        slide, rear = frame.drift_angle, frame.wheels[2]
        pull = frame.accel_lat * cos(slide) - frame.accel_long * sin(slide)
        slides = abs(rear.slip_angle) > max(DRIFT_ANGLE, rear.peak_slip_angle)
        if frame.speed**2 > pull * WIDEST or slides or frame.speed < SLOWEST * speed:
            return
        yield pull


def _skidpad_trial(car: CarSetup, _track: TrackSpec) -> Reading:
    for share in FIRST_SHARES:
        if len(pulls := list(_pulls(car, share))) >= HELD_TICKS:
            best = np.convolve(pulls, np.full(HELD_TICKS, 1 / HELD_TICKS), "valid").max()
            return Reading(float(best) / GRAVITY)
    raise UnableError(f"cannot keep its speed on a {SKIDPAD_RADIUS:.0f} m circle")


SKIDPAD = Metric(
    key="skidpad_g",
    label="Skidpad",
    unit="g",
    decimals=2,
    better=1,
    meaning="The most lateral acceleration held on a circle of 30 m radius, without drifting.",
    phrases=("corners {} less hard", "corners {} harder"),
    trial=_skidpad_trial,
)


UNDERSTEER_RADIUS = 100.0
GRIP_SHARES = 0.05, 0.15
"""The two steady states lie well within the straight part of any tire's curve."""
SETTLING_TIME = 4
TOLERANCE = 0.05


def _steady_state(car: CarSetup, grip_share: float) -> tuple[float, float]:
    """The lateral acceleration in g, and the steering beyond what the geometry asks for."""
    speed = sqrt(grip_share * weakest_grip(car) * UNDERSTEER_RADIUS)
    speed += car.tires.rolling_resistance * GRAVITY * SETTLING_TIME
    cornering = Cornering(car, UNDERSTEER_RADIUS, speed)
    for _ in range(SETTLING_TIME * TICK_RATE):
        frame = cornering.coast()
    curvature = frame.yaw_rate / frame.speed
    if abs(curvature * UNDERSTEER_RADIUS - 1) > TOLERANCE:
        raise UnableError(f"does not settle on a {UNDERSTEER_RADIUS:.0f} m circle")
    geometric = atan(car.body.wheelbase * curvature)
    return frame.speed * frame.yaw_rate / GRAVITY, frame.steer_angle - geometric


def _understeer_trial(car: CarSetup, _track: TrackSpec) -> Reading:
    (slow_g, slow_steer), (fast_g, fast_steer) = (_steady_state(car, s) for s in GRIP_SHARES)
    return Reading(degrees((fast_steer - slow_steer) / (fast_g - slow_g)))


UNDERSTEER = Metric(
    key="understeer_gradient_deg",
    label="Understeer gradient",
    unit="°/g",
    decimals=2,
    better=0,
    meaning="The extra steering that each g takes in gentle cornering. Negative is oversteer.",
    phrases=("has {} less understeer", "has {} more understeer"),
    trial=_understeer_trial,
)
