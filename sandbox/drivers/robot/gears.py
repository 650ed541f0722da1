"""Gears for drifting, where the rear wheels must be able to outrun the road."""

from math import cos, radians

from sandbox.core.maths import clamp
from sandbox.drivers.robot.envelope import Envelope
from sandbox.drivers.robot.motion import Motion
from sandbox.vehicle.gearbox import upshift_speeds
from sandbox.vehicle.setup import CarSetup

HYSTERESIS = 0.88
"""A gear is kept down to this share of the speed at which it was taken."""
HEADROOM = 1.55
"""Tread speed over road speed to leave room for, if the next gear can just spin the tires."""


class DriftGears:
    """The stronger the next gear is against the rear's grip, the earlier it is taken."""

    def __init__(self, car: CarSetup, envelope: Envelope) -> None:
        self._upshifts = upshift_speeds(car)
        self._next_strengths = [envelope.strength(1.0, speed + 1) for speed in self._upshifts]

    def choose(self, motion: Motion, angle: float) -> int:
        """`angle` is the deepest drift that is expected."""
        gear = max(motion.frame.gear, 1)
        if gear <= len(self._upshifts) and motion.speed > self._shift_speed(motion, angle, gear):
            return gear + 1
        if gear > 1 and motion.speed < HYSTERESIS * self._shift_speed(motion, angle, gear - 1):
            return gear - 1
        return gear

    def _shift_speed(self, motion: Motion, angle: float, gear: int) -> float:
        least = 1 / cos(clamp(angle, radians(25), radians(70)))
        strength = self._next_strengths[gear - 1] / motion.surface
        headroom = clamp(HEADROOM * strength**2, least, 3.0)
        return self._upshifts[gear - 1] / headroom
