"""How the rear tires hold a drifting car on its line.

A sliding tire's force has a fixed size and points against its slip, so wheelspin tilts it from
sideways to forward. Steering keeps the front's force in balance with the rear's, so more tilt
means less cornering at both ends, and more speed. Both widen the line. So the robot steers
for the angle, and spins the wheels for the path.
"""

from math import acos, atan2, copysign, cos, hypot, pi, radians, sin, tan

from sandbox.core.maths import clamp, lerp, ramp
from sandbox.drivers.robot.cadence import INTERVAL
from sandbox.drivers.robot.guide import Guide
from sandbox.drivers.robot.motion import Motion
from sandbox.drivers.robot.steering import Steering
from sandbox.vehicle.setup import CarSetup

MOST_TILT = radians(75)
LOCKED = 0.85
"""How near the rear wheels may come to locking."""
HANDBRAKING = 0.37, 0.2
"""Shares of grip wanted for slowing: all on the handbrake, and all on the throttle."""
LATCH = 0.3
"""Half a pull would only grip, so the handbrake stays on until this much less is wanted."""
REAR_HELP = 0.5
"""The share of a change in yaw rate that the rear tires help with."""
TILT_TIME = 0.1
KNEE = 0.85
"""Near the most cornering there is, tilt changes it little. Past this share, the gain is held."""


class RearSlide:
    def __init__(self, car: CarSetup, steering: Steering) -> None:
        body = car.body
        # With all-wheel drive the handbrake drags the front too, and a long pull gains nothing.
        self._latch = LATCH if car.drivetrain.layout == "rwd" else 0.0
        self._mass, self._to_front, self._to_rear = body.mass, body.to_front_axle, body.to_rear_axle
        self._steering = steering
        self._tilt = 0.0
        self.power = 1.0
        """From 0 on the handbrake to 1 on the throttle."""

    def choose_power(self, motion: Motion, guide: Guide, acceleration: float) -> None:
        """Two tilts give any cornering: forward by the throttle, and backward by the handbrake.

        The handbrake is for braking into a turn. Near the limit, the throttle scrubs off enough.
        """
        coasting = ramp(
            self._latch * (1 - self.power) - acceleration / guide.cornering, *HANDBRAKING
        )
        loaded = ramp(abs(guide.lateral) / guide.cornering, 0.7, 0.85)
        loaded *= ramp(abs(motion.rear_angle), radians(12), radians(24))
        loaded *= ramp(motion.speed / (guide.planned_speed + 1e-6), 1.09, 1.03)
        self.power += (max(coasting, loaded) - self.power) * INTERVAL / TILT_TIME

    def aim(
        self, motion: Motion, lateral: float, moment: float, angle: float
    ) -> tuple[float, float]:
        """The rear's forward push and its wheelspin, for an acceleration across the path."""
        moment *= REAR_HELP
        side = copysign(1.0, motion.rear_slide)
        _, _, rl, rr = motion.frame.wheels
        sliding = ramp(min(rl.saturation, rr.saturation), 0.6, 1.0)
        size = lerp(motion.rear_grip, hypot(motion.rear_long, motion.rear_lat) + 1.0, sliding)
        best, spread = self._tilts_for_path(motion, side, size, lateral, moment)

        # The angle comes before the line: the front must be able to balance what the rear does.
        least, most = self._steering.front_reach(motion, side)
        low, high = (
            _soft_acos((self._to_front * front - side * moment) / (self._to_rear * size))
            for front in (most, least)
        )
        forward = min(clamp(best + spread, low, high), MOST_TILT)
        backward = max(min(best - spread, -low), -high, LOCKED * (abs(motion.rear_angle) - pi / 2))
        self._tilt += (
            (lerp(min(backward, forward), forward, self.power) - self._tilt) * INTERVAL / TILT_TIME
        )
        slide = abs(motion.rear_slide)
        slide = clamp(motion.speed * sin(abs(angle)), slide, slide + 0.1 * motion.speed)
        return size * sin(self._tilt), slide * tan(self._tilt)

    def _tilts_for_path(
        self, motion: Motion, side: float, size: float, lateral: float, moment: float
    ) -> tuple[float, float]:
        """The tilt that corners hardest, and how far to either side of it gives just enough.

        Solves force across the path = size × (a cos tilt + b sin tilt) + rest.
        """
        counter = -side * motion.frame.steer_angle
        along, across = motion.cos_angle, side * motion.sin_angle
        front_effect = along + tan(counter) * across
        a, b = along + front_effect * self._to_rear / self._to_front, across
        rest = front_effect * side * moment / self._to_front
        rest += motion.front_pull * across / cos(counter)
        return atan2(b, a), _soft_acos((side * self._mass * lateral - rest) / (size * hypot(a, b)))


def _soft_acos(share: float) -> float:
    past_knee = max(share - KNEE, 0.0) / sin(acos(KNEE))
    return max(acos(clamp(share, 0.0, KNEE)) - past_knee, 0.0)
