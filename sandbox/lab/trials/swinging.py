"""Steering that swings a sliding car as hard as its front tires, lock and rack allow."""

from math import atan2, cos, radians, sin

from sandbox.core.frame import Frame
from sandbox.core.maths import clamp
from sandbox.vehicle.setup import CarSetup

LEFT, RIGHT = 1.0, -1.0

MOST_SLIP = radians(15)
"""Beyond this, even a soft tire gains less force than it loses leverage."""


def hardest_steer(car: CarSetup, frame: Frame, side: float) -> float:
    """The share of the lock that puts the front tires at their peak slip, pulling to one side."""
    leftward = frame.speed * sin(frame.drift_angle) + car.body.to_front_axle * frame.yaw_rate
    travel = atan2(leftward, frame.speed * cos(frame.drift_angle))
    angle = travel + side * min(frame.wheels[0].peak_slip_angle, MOST_SLIP)
    return clamp(angle / radians(car.steering.lock_deg), -1.0, 1.0)
