"""What a steering wheel's motor is asked for, and the limits that keep it safe to hold."""

from math import copysign, tanh
from typing import TYPE_CHECKING

from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, ramp

if TYPE_CHECKING:
    from sandbox.app.input.motor import Motor

PULSE = 0.12
"""Seconds for which a push lasts. The wheel's driver ends it, even if the game hangs or dies."""
FULL_TORQUE = 300.0
"""N m at the front wheels. Lighter torques are felt in proportion, and heavier ones level off."""
ROLLING = 0.5, 3.0
"""The speeds over which the road comes to be felt, so that a parked car's wheel lies still."""
FADE_IN = 1.0
"""Seconds from nothing to the whole force, after every stop."""
MOST_RATE = 6.0
"""Whole forces a second."""
LONGEST_STEP = 1 / 30
DAMPING = 0.0006
"""For each degree a second, in place of a steering rack's friction. A free wheel would swing."""
STOP_TRAVEL = 25.0
"""Degrees past full lock at which the end stop has its whole force."""


def road_force(frame: Frame) -> float:
    """From -1 to 1, positive to the left."""
    return tanh(frame.steer_torque / FULL_TORQUE) * ramp(frame.speed, *ROLLING)


def rack_force(angle: float, rate: float, lock: float) -> float:
    """Friction and the end stops, from degrees and degrees a second."""
    return -DAMPING * rate - copysign(ramp(abs(angle), lock, lock + STOP_TRAVEL), angle)


class ForceLimiter:
    """All force goes through this. It rises gently, and ends at once."""

    def __init__(self, motor: "Motor") -> None:
        self.motor = motor
        self._force = self._seconds_on = 0.0
        self._was_pushed = False

    def push(self, force: float, strength: float, seconds: float) -> None:
        """Call it every frame. A negative strength is for a motor that turns the other way."""
        if seconds > PULSE:  # the last push ran out during a stall
            self.stop()
            return
        seconds = min(seconds, LONGEST_STEP)
        self._seconds_on += seconds
        wanted = clamp(force, -1.0, 1.0) * ramp(self._seconds_on, 0.0, FADE_IN)
        self._force += clamp(wanted - self._force, -MOST_RATE * seconds, MOST_RATE * seconds)
        self.motor.push(self._force * strength, PULSE)
        self._was_pushed = True

    def begin_frame(self) -> None:
        """Whatever held up the pushing for a frame, be it a countdown or a rewind, stops it."""
        if not self._was_pushed:
            self.stop()
        self._was_pushed = False

    def stop(self) -> None:
        self._force = self._seconds_on = 0.0
        self.motor.stop()
