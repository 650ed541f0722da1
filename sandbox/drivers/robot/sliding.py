"""How the rear tires hold a drifting car on its line.

A sliding tire's force has a fixed size and points against its slip, so wheelspin tilts it from
sideways to forward. Steering keeps the front's force in balance with the rear's, so more tilt
means less cornering at both ends, and more speed. Both widen the line. This follows the idea of
Goh, Goel and Gerdes: steer for the angle, and spin the wheels for the path.
"""

from math import acos, atan2, copysign, cos, hypot, radians, sin, tan

from sandbox.core.maths import clamp, lerp, ramp
from sandbox.drivers.robot.motion import Motion
from sandbox.drivers.robot.steering import Steering
from sandbox.vehicle.setup import Body

MOST_TILT = radians(78)
KNEE = 0.92
"""Near the most cornering there is, tilt changes it little. Past this share, the gain is held."""


class RearSlide:
    def __init__(self, body: Body, steering: Steering) -> None:
        self._mass, self._to_front, self._to_rear = body.mass, body.to_front_axle, body.to_rear_axle
        self._steering = steering

    def aim(self, motion: Motion, lateral: float, moment: float) -> tuple[float, float]:
        """The rear's forward push and wheelspin, for an acceleration across the path."""
        side = copysign(1.0, motion.rear_slide)
        _, _, rl, rr = motion.frame.wheels
        sliding = ramp(min(rl.saturation, rr.saturation), 0.6, 1.0)
        size = lerp(motion.rear_grip, hypot(motion.rear_long, motion.rear_lat) + 1.0, sliding)
        tilt = self._tilt_for_path(motion, side, size, lateral, moment)

        # The angle comes before the line: the front must be able to balance what the rear does.
        least, most = self._steering.front_reach(motion, side)
        low, high = (
            acos(clamp((self._to_front * front - side * moment) / (self._to_rear * size), 0.0, 1.0))
            for front in (most, least)
        )
        tilt = clamp(clamp(tilt, low, high), 0.0, MOST_TILT)
        return size * sin(tilt), abs(motion.rear_slide) * tan(tilt)

    def _tilt_for_path(
        self, motion: Motion, side: float, size: float, lateral: float, moment: float
    ) -> float:
        """Solve force across the path = size × (a cos tilt + b sin tilt) + rest."""
        counter = -side * motion.frame.steer_angle
        along, across = motion.cos_angle, side * motion.sin_angle
        front_effect = along + tan(counter) * across
        a, b = along + front_effect * self._to_rear / self._to_front, across
        rest = front_effect * side * moment / self._to_front
        rest += motion.front_long * across / cos(counter)
        share = (side * self._mass * lateral - rest) / (size * hypot(a, b))
        past_knee = max(share - KNEE, 0.0) / sin(acos(KNEE))
        return atan2(b, a) + acos(clamp(share, 0.0, KNEE)) - past_knee
