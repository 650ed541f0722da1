"""A robot's choices in a drift: how soon to take an angle, handbrake or throttle, and the gear."""

from math import acos, atan2, copysign, cos, pi, radians, sin
from typing import Final

from sandbox.core.maths import clamp, lerp, ramp
from sandbox.core.stateful import Copyable
from sandbox.drivers.drift_control import DriftTarget
from sandbox.drivers.estimator import AxleState
from sandbox.drivers.robot.envelope import PerformanceEnvelope
from sandbox.drivers.robot.path import INTERVAL, PathFollower
from sandbox.vehicle.gearbox import upshift_speeds
from sandbox.vehicle.setup import CarSetup

FASTEST_CHANGE: Final = radians(85)
SETTLING_TIME: Final = 0.28
"""The goal answers to the steering that it decides, so a much shorter time makes it chatter."""
STEERED_ANGLES = radians(3), radians(10)
DRIFT_PREVIEW: Final = 0.25
SPIN_MEMORY, FULL_SPIN = 0.5, 3.0
"""Seconds, and m/s. The wheels pass through plain rolling between handbrake and throttle."""
SPARE_LOAD, SPARE_ANGLE = 0.2, 1.3
"""A drift may corner a little harder than the line does, and be corrected afterward."""
GRIPPING_ANGLE: Final = radians(6)

HANDBRAKING = 0.37, 0.2
"""Shares of grip wanted for slowing: all on the handbrake, and all on the throttle."""
LATCH: Final = 0.3
"""Half a pull would only grip, so the handbrake stays on until this much less is wanted."""
NEAR_LIMIT, SIDEWAYS, ON_PACE = (0.7, 0.85), (radians(12), radians(24)), (1.09, 1.03)
"""With this load, rear slip and speed over the plan's, the throttle scrubs off enough."""
TILT_TIME: Final = 0.1

HYSTERESIS: Final = 0.88
"""A gear is kept down to this share of the speed at which it was taken."""
HEADROOM, MOST_HEADROOM = 1.55, 3.0
"""Tread speed over road speed to leave room for, if the next gear can just spin the tires."""
GEARED_ANGLES = radians(25), radians(70)


class DriftTechnique(Copyable):
    def __init__(
        self, car: CarSetup, envelope: PerformanceEnvelope, state: AxleState, follower: PathFollower
    ) -> None:
        self._state, self._follower = state, follower
        # With all-wheel drive the handbrake drags the front too, and a long pull gains nothing.
        self._latch = LATCH if car.drivetrain.layout == "rwd" else 0.0
        self._upshifts = upshift_speeds(car)
        self._next_strengths = [envelope.strength(1.0, speed + 1) for speed in self._upshifts]
        self._wheelspin = self._tilt = 0.0
        self.angle = 0.0
        """The drift angle that is being steered for."""
        self.power = 1.0
        """From 0 on the handbrake to 1 on the throttle."""

    def target(self, wanted: float, lateral: float) -> DriftTarget:
        """Ease the angle toward the one that is wanted, as soon as the path allows it."""
        goal = copysign(min(abs(wanted), self._deepest(wanted)), wanted) if wanted else 0.0
        rate = clamp((goal - self.angle) / SETTLING_TIME, -FASTEST_CHANGE, FASTEST_CHANGE)
        rate *= self._follower.rate_scale
        self.angle += rate * INTERVAL
        sliding = ramp(max(abs(self.angle), abs(goal)), *STEERED_ANGLES)
        return DriftTarget(lateral, self.angle, rate, sliding)

    def _deepest(self, wanted: float) -> float:
        """Rolling tires at an angle would corner at full force, and cut inside a gentler line.

        The path needs their force tilted, so the angle can grow only as the wheelspin does.
        """
        state, outward = self._state, copysign(1.0, wanted)
        self._wheelspin = max(abs(state.wheelspin), self._wheelspin * (1 - INTERVAL / SPIN_MEMORY))
        load = clamp(-outward * self._follower.load(DRIFT_PREVIEW), 0.0, 1.0)
        spinning = clamp(state.wheelspin / FULL_SPIN, -1.0, 1.0)
        hardest = max(outward * state.rear_slip, 0.0) / 2 * spinning
        tilt = clamp(hardest + acos(min(load + SPARE_LOAD, 1.0)), 0.0, pi / 2)
        sliding = atan2(self._wheelspin * cos(tilt) + 1e-9, state.speed * sin(tilt))
        return SPARE_ANGLE * sliding + GRIPPING_ANGLE * load

    def tilt(self, backward: float, forward: float, acceleration: float) -> float:
        """Choose between the handbrake's tilt, for braking into a turn, and the throttle's."""
        state, follower = self._state, self._follower
        slowing = self._latch * (1 - self.power) - acceleration / follower.cornering
        scrubbing = ramp(abs(follower.lateral) / follower.cornering, *NEAR_LIMIT)
        scrubbing *= ramp(abs(state.rear_slip), *SIDEWAYS)
        scrubbing *= ramp(state.speed / (follower.planned_speed + 1e-6), *ON_PACE)
        share = INTERVAL / TILT_TIME
        self.power += (max(ramp(slowing, *HANDBRAKING), scrubbing) - self.power) * share
        self._tilt += (lerp(backward, forward, self.power) - self._tilt) * share
        return self._tilt

    def gear(self, deepest: float) -> int:
        """Leave revs for wheelspin. The stronger the next gear is, the earlier it is taken."""
        gear, speed = max(self._state.frame.gear, 1), self._state.speed
        if gear <= len(self._upshifts) and speed > self._shift_speed(gear, deepest):
            return gear + 1
        if gear > 1 and speed < HYSTERESIS * self._shift_speed(gear - 1, deepest):
            return gear - 1
        return gear

    def _shift_speed(self, gear: int, deepest: float) -> float:
        least = 1 / cos(clamp(deepest, *GEARED_ANGLES))
        strength = self._next_strengths[gear - 1] / self._state.surface
        return self._upshifts[gear - 1] / clamp(HEADROOM * strength**2, least, MOST_HEADROOM)
