"""What the robot feels of the car: a frame, summed up by axle."""

from math import atan2, cos, sin

from sandbox.core.frame import Frame
from sandbox.core.surfaces import SURFACES
from sandbox.drivers.robot.cadence import INTERVAL
from sandbox.vehicle.setup import Body

STEADYING_TIME = 0.08


class Motion:
    """Angles are positive in a left-hand drift, the opposite of a frame's `drift_angle`."""

    def __init__(self, body: Body) -> None:
        self._to_front, self._to_rear = body.to_front_axle, body.to_rear_axle
        self._rear_mass = body.mass * (1 - body.front_weight)
        self.steady_path_rate = self.steady_gain = self.front_pull = self.front_rub = (
            self.uneven
        ) = 0.0

    def feel(self, frame: Frame) -> None:
        fl, fr, rl, rr = frame.wheels
        self.frame = frame
        self.speed = speed = max(frame.speed, 1.0)
        self.cos_angle, self.sin_angle = cos(frame.drift_angle), -sin(frame.drift_angle)
        self.forward = forward = abs(speed * self.cos_angle)
        rightward = speed * self.sin_angle
        self.front_travel = atan2(self._to_front * frame.yaw_rate - rightward, forward)
        """Where the front axle is going: steered this way, its tires would push nowhere."""
        self.rear_slide = rightward + self._to_rear * frame.yaw_rate
        """How fast the rear axle moves to its right."""
        self.rear_angle = atan2(self.rear_slide, forward)
        self.front_grip = fl.peak_force + fr.peak_force + 1.0
        self.rear_grip = rl.peak_force + rr.peak_force + 1.0
        self.front_long = fl.force_long + fr.force_long
        self.rear_long = rl.force_long + rr.force_long
        self.front_lat = fl.force_lat + fr.force_lat
        self.rear_lat = rl.force_lat + rr.force_lat
        self.wheelspin = (rl.slip_ratio + rr.slip_ratio) / 2 * forward
        """How much faster the rear treads move than the ground."""
        self.surface = sum([SURFACES[wheel.surface].grip for wheel in frame.wheels]) / 4

        # Judged by the rear tires alone, so that the steering does not feed back on itself.
        lateral = self.rear_lat / self._rear_mass
        self.path_rate = (lateral * self.cos_angle + frame.accel_long * self.sin_angle) / speed
        """How fast the direction of travel turns."""
        # These answer at once to the steering that they decide, and would chatter if not steadied.
        share = INTERVAL / STEADYING_TIME
        uneven = rr.force_long - rl.force_long + fr.force_long - fl.force_long
        self.steady_gain += (frame.accel_long - self.steady_gain) * share
        self.uneven += (uneven - self.uneven) * share
        self.front_pull += (self.front_long - self.front_pull) * share
        self.front_rub += (max(min(fl.slip_ratio, fr.slip_ratio), 0.0) - self.front_rub) * share
        self.steady_path_rate += (self.path_rate - self.steady_path_rate) * share
