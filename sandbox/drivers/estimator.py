"""The state estimator: a frame as a single-track model sees it, with two axles for four wheels.

Everything is positive to the left, as in a frame. So in a left-hand drift, where the car moves to
the right of its nose, the drift angle and the rear's slip angle are negative.
"""

from math import atan2, copysign, cos, radians, sin
from typing import Final

from sandbox.core.controls import REVERSE
from sandbox.core.frame import Frame
from sandbox.core.maths import GRAVITY, clamp, ramp
from sandbox.core.stateful import Stateful
from sandbox.core.surfaces import SURFACES
from sandbox.vehicle.setup import Body

FILTER_TIME: Final = 0.09
"""Forces that answer at once to the steering that they decide would chatter if not filtered."""
CRAWL = 1.0, 3.0
"""The speeds between which the direction of travel begins to mean something."""
SPUN = radians(105), radians(85)
LIGHTEST_LOAD: Final = 0.3
MOST_FRONT_SPIN: Final = 0.5


def drift_toward(turn: float, size: float) -> float:
    """The drift angle of a size, in a turn to the left if `turn` is positive."""
    return copysign(size, -turn)


def going_ahead(frame: Frame) -> float:
    """1 when driving forward; 0 when parking, in reverse or spun, where nothing can be held."""
    if frame.gear == REVERSE:
        return 0.0
    return ramp(frame.speed, *CRAWL) * ramp(abs(frame.drift_angle), *SPUN)


class AxleState(Stateful):
    """Call `update` every `interval` seconds. It remembers only its filtered values."""

    REMEMBERS = (
        "mean_path_rate", "mean_accel", "load_factor", "drive_moment", "front_pull", "front_spin",
    )  # fmt: skip

    def __init__(self, body: Body, interval: float) -> None:
        self.interval = interval
        self._mass, self._half_track = body.mass, body.track_width / 2
        self._to_front, self._to_rear = body.to_front_axle, body.to_rear_axle
        self.mean_path_rate = self.mean_accel = 0.0
        self.load_factor = 1.0
        """The tires' load over the car's weight."""
        self.drive_moment = 0.0
        """The yaw moment from the wheels of one side driving harder than those of the other."""
        self.front_pull = self.front_spin = 0.0
        """The front tires' force along their wheels, and their slip ratio while driven."""

    def update(self, frame: Frame) -> None:
        self.frame = frame
        self._measure_axles(frame)
        self._measure_path(frame)
        self._filter(frame)

    def _measure_axles(self, frame: Frame) -> None:
        fl, fr, rl, rr = frame.wheels
        self.speed = max(frame.speed, 1.0)
        self.forward_speed = abs(self.speed * cos(frame.drift_angle))
        side_speed = self.speed * sin(frame.drift_angle)
        self.front_travel = atan2(side_speed + self._to_front * frame.yaw_rate, self.forward_speed)
        """Where the front axle is going: steered this way, its tires make no side force."""
        self.rear_side_speed = side_speed - self._to_rear * frame.yaw_rate
        self.rear_slip = atan2(self.rear_side_speed, self.forward_speed)
        self.wheelspin = (rl.slip_ratio + rr.slip_ratio) / 2 * self.forward_speed
        """How much faster the rear treads move than the ground."""
        # A newton more, so that a car in the air divides by something.
        self.front_grip = fl.peak_force + fr.peak_force + 1.0
        self.rear_grip = rl.peak_force + rr.peak_force + 1.0
        self.front_long = fl.force_long + fr.force_long
        self.front_lat = fl.force_lat + fr.force_lat
        self.rear_long = rl.force_long + rr.force_long
        self.rear_lat = rl.force_lat + rr.force_lat
        self.surface = sum([SURFACES[wheel.surface].grip for wheel in frame.wheels], 0.0) / 4
        """The ground's grip, as a share of asphalt's."""

    def _measure_path(self, frame: Frame) -> None:
        along, across = cos(frame.drift_angle), sin(frame.drift_angle)
        slope_long, slope_lat = frame.accel_from_slope
        self.slope_pull = slope_lat * along - slope_long * across
        """Gravity's acceleration across the path."""
        turning = frame.accel_lat * along - frame.accel_long * across
        self.drift_rate = turning / self.speed - frame.yaw_rate

        # The front is taken to balance the rear, so that steering does not feed back on itself.
        front_lat = (self._to_rear * self.rear_lat - self.drive_moment) / self._to_front
        balanced = (front_lat + self.rear_lat) / self._mass + slope_lat
        self.path_rate = (balanced * along - frame.accel_long * across) / self.speed
        """How fast the direction of travel turns."""

    def _filter(self, frame: Frame) -> None:
        fl, fr, rl, rr = frame.wheels
        load = (fl.load + fr.load + rl.load + rr.load) / (self._mass * GRAVITY)
        uneven_drive = fr.force_long + rr.force_long - fl.force_long - rl.force_long
        front_spin = clamp(min(fl.slip_ratio, fr.slip_ratio), 0.0, MOST_FRONT_SPIN)
        share = self.interval / FILTER_TIME
        self.mean_path_rate += (self.path_rate - self.mean_path_rate) * share
        self.mean_accel += (frame.accel_long - self.mean_accel) * share
        self.load_factor += (max(load, LIGHTEST_LOAD) - self.load_factor) * share
        self.drive_moment += (self._half_track * uneven_drive - self.drive_moment) * share
        self.front_pull += (self.front_long - self.front_pull) * share
        self.front_spin += (front_spin - self.front_spin) * share
