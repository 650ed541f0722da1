"""Tells a spin from a deep drift, from backing up, and from bouncing off a wall."""

from math import radians

from sandbox.core.frame import Frame

SPIN_ANGLE = radians(90)
RECOVERED_ANGLE = radians(45)
SUDDEN = radians(30)
"""No car turns this far in a tick: its velocity was reversed instead."""
DRIVING_SPEED = 4.0
STOPPED_SPEED = 1.0


class SpinWatch:
    def __init__(self) -> None:
        self._driving = False
        self._angle = 0.0

    def has_spun(self, frame: Frame) -> bool:
        """True on the one tick in which a car that was driving forward turns past sideways."""
        before, angle = self._angle, abs(frame.drift_angle)
        self._angle = angle
        if not self._driving:
            self._driving = frame.speed > DRIVING_SPEED and angle < RECOVERED_ANGLE
            return False
        self._driving = frame.speed > STOPPED_SPEED and angle < SPIN_ANGLE
        return frame.speed > STOPPED_SPEED and SPIN_ANGLE <= angle < before + SUDDEN
