"""What the player means by the keys: how far to steer, and what drift angle to hold."""

from math import copysign, radians

from sandbox.core.clock import TICK
from sandbox.core.controls import Controls
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.core.stateful import Stateful

HELD_ANGLE = radians(38)
"""The drift angle that a key held into the turn asks for."""
RELEASED_ANGLE = radians(24)
"""And with the key released, still on the throttle."""

SWING_RATE = radians(150)
"""How fast the target moves, per second, when the key throws the car to a side."""
EASING_RATE = radians(24)
"""And when a drift is let down. Faster than this, the rear tires would bite and end it."""

FADE_IN_SPEEDS = 2.0, 8.0

KEY_TIME = 0.2
"""How long a key takes to wind the steering on, so that a tap is a nudge."""
LIFT_TIME = 1.8
"""How long a drift outlives the throttle with the key held, so that a dab only slows it."""
RELEASE_TIMES = 3.0, 4.5
"""A drift that nobody steers fades out between these times."""


class Intent(Stateful):
    """Angles are positive in a left-hand drift here, the opposite of a frame's `drift_angle`."""

    REMEMBERS = ("key", "wish", "_eagerness", "_unsteered_for")

    def __init__(self, lock: float) -> None:
        # The rest of the lock is kept for catching the car.
        self.held_angle = min(HELD_ANGLE, 0.75 * lock)
        self.key = self._eagerness = self._unsteered_for = 0.0
        self.wish = 0.0
        """The drift angle that the keys ask for."""
        self.target = 0.0
        """As much of it as the car has the speed for."""

    def read(self, player: Controls, angle: float, speed: float) -> None:
        """Follow the keys for a tick, given the car's drift angle and speed."""
        self.key += clamp(player.steer - self.key, -TICK / KEY_TIME, TICK / KEY_TIME)
        steering = abs(self.key)
        self._unsteered_for = 0.0 if steering > 0.1 else self._unsteered_for + TICK
        push = max(ramp(player.throttle, 0.3, 0.8), player.handbrake)
        self._eagerness = max(push, self._eagerness - (2 - steering) * TICK / LIFT_TIME)

        carried = copysign(RELEASED_ANGLE, angle) * ramp(abs(angle), radians(6), radians(11))
        carried *= ramp(self._unsteered_for, RELEASE_TIMES[1], RELEASE_TIMES[0])
        goal = lerp(carried, copysign(self.held_angle, self.key), steering)
        drive = ramp(self._eagerness, 0.0, 0.5)
        goal *= drive

        gap = goal - self.wish
        easing = drive == 1 and goal * angle > 0 > gap * angle
        step = (EASING_RATE if easing else SWING_RATE) * TICK
        self.wish += clamp(gap, -step, step)
        self.target = self.wish * ramp(speed, *FADE_IN_SPEEDS)
