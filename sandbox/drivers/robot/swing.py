"""The drift angle to steer for: the one that is wanted, as soon as the path allows it."""

from math import acos, atan2, copysign, cos, pi, radians, sin

from sandbox.core.maths import clamp, ramp
from sandbox.drivers.robot.cadence import INTERVAL
from sandbox.drivers.robot.guide import Guide
from sandbox.drivers.robot.motion import Motion

FASTEST_SWING = radians(85)
SETTLING_TIME = 0.28
"""The goal answers to the steering that it decides, so a much shorter time makes it chatter."""
PREVIEW = 0.25
SPIN_MEMORY = 0.5
"""Seconds. The wheels pass through plain rolling between the handbrake and the throttle."""
SPARE_LOAD, SPARE_ANGLE = 0.2, 1.3
"""A drift may corner a little harder than the line does, and be corrected afterward."""
GRIPPING_ANGLE = radians(6)


class Swing:
    """Angles are positive in a left-hand drift."""

    def __init__(self) -> None:
        self._wheelspin = 0.0
        self.target = self.rate = 0.0

    def move(self, wanted: float, motion: Motion, guide: Guide) -> float:
        """Ease the target on. Returns how far, from 0 to 1, the steering is to serve it."""
        side = copysign(1.0, wanted)
        goal = side * min(abs(wanted), self._deepest(side, motion, guide)) if wanted else 0.0
        self.rate = guide.tempo * clamp(
            (goal - self.target) / SETTLING_TIME, -FASTEST_SWING, FASTEST_SWING
        )
        self.target += self.rate * INTERVAL
        return ramp(max(abs(self.target), abs(goal)), radians(3), radians(10))

    def _deepest(self, side: float, motion: Motion, guide: Guide) -> float:
        """Rolling tires at an angle would corner at full force, and cut inside a gentler line.

        The path needs their force tilted, so the angle can grow only as the wheelspin does.
        """
        fading = self._wheelspin * (1 - INTERVAL / SPIN_MEMORY)
        self._wheelspin = max(abs(motion.wheelspin), fading)
        load = clamp(side * guide.load(PREVIEW), 0.0, 1.0)
        hardest = max(side * motion.rear_angle, 0.0) / 2 * clamp(motion.wheelspin / 3, -1.0, 1.0)
        tilt = clamp(hardest + acos(min(load + SPARE_LOAD, 1.0)), 0.0, pi / 2)
        sliding = atan2(self._wheelspin * cos(tilt) + 1e-9, motion.speed * sin(tilt))
        return SPARE_ANGLE * sliding + GRIPPING_ANGLE * load
