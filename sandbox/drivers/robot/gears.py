"""Gears for drifting, where the rear wheels must be able to outrun the road."""

from math import cos, radians

from sandbox.core.maths import ramp
from sandbox.drivers.robot.motion import Motion
from sandbox.vehicle.engine import TorqueCurve
from sandbox.vehicle.gearbox import overall_ratio, upshift_speeds
from sandbox.vehicle.setup import CarSetup

HYSTERESIS = 0.85
"""A gear is kept down to this share of the speed at which it was taken."""


class DriftGears:
    """Shifts early to leave revs for wheelspin, if the next gear is strong enough to make it."""

    def __init__(self, car: CarSetup) -> None:
        self._upshifts = upshift_speeds(car)
        peak = TorqueCurve(car.engine).peak
        gears = range(2, len(car.drivetrain.gears) + 1)
        self._next_thrusts = [peak * overall_ratio(car, g) / car.tires.radius for g in gears]

    def choose(self, motion: Motion, angle: float) -> int:
        gear = max(motion.frame.gear, 1)
        if gear <= len(self._upshifts) and motion.speed > self._shift_speed(motion, angle, gear):
            return gear + 1
        if gear > 1 and motion.speed < HYSTERESIS * self._shift_speed(motion, angle, gear - 1):
            return gear - 1
        return gear

    def _shift_speed(self, motion: Motion, angle: float, gear: int) -> float:
        strength = self._next_thrusts[gear - 1] / motion.rear_grip
        headroom = cos(max(abs(angle), radians(42)) + radians(10))
        return self._upshifts[gear - 1] * (0.85 - (0.85 - headroom) * ramp(strength, 0.6, 1.0))
