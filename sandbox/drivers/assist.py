"""The assist: it turns on/off keys into what a practiced driver's hands and feet would do.

It reads the last frame and the setup, and moves only the controls.
"""

from math import copysign, radians, sin
from typing import get_args

from sandbox.core.clock import TICK
from sandbox.core.controls import AssistLevel, Controls
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.core.stateful import Stateful
from sandbox.drivers.feet import Feet
from sandbox.drivers.hands import Hands
from sandbox.vehicle.setup import CarSetup

HELD_ANGLE = radians(38)
"""The drift angle that a key held into the turn asks for."""
RELEASED_ANGLE = radians(22)
"""And with the key released, still on the throttle."""
SWING_RATE = radians(90)
"""How fast the target angle moves, per second."""
KEY_TIME = 0.2
"""How long a key takes to wind the steering on, so that a tap is a nudge."""
LIFT_TIME = 1.2
"""How long lifting off takes to straighten the car, so that a dab only slows it."""
RELEASE_TIMES = 2.5, 4.0
"""A drift that nobody steers fades out between these times."""


class Assist(Stateful):
    """Angles are positive in a left-hand drift here, the opposite of a frame's `drift_angle`."""

    REMEMBERS = ("level", "_key", "_eagerness", "_target", "_unsteered_for")

    def __init__(self, car: CarSetup, level: AssistLevel) -> None:
        if level not in get_args(AssistLevel):
            levels = ", ".join(get_args(AssistLevel))
            raise SandboxError(f"assist is {level!r}; it must be one of {levels}")
        self.level = level
        self._hands = Hands(car)
        self._feet = Feet(car)
        self._held_angle = min(HELD_ANGLE, 0.75 * self._hands.lock)
        self._key = self._eagerness = self._target = self._unsteered_for = 0.0

    def apply(self, player: Controls, frame: Frame) -> Controls:
        if self.level == "off":
            return player
        self._key += clamp(player.steer - self._key, -TICK / KEY_TIME, TICK / KEY_TIME)
        if self.level == "light":
            return self._light(player, frame)
        return self._full(player, frame)

    def _light(self, player: Controls, frame: Frame) -> Controls:
        """Counter-steers as caster would. The angle, and so the spin, stays the player's."""
        hands = self._hands
        gripping = hands.steer_for_grip(frame, self._key)
        steer = lerp(gripping, hands.follow_slide(frame, self._key), hands.sliding(frame))
        ease_off = ramp(abs(frame.drift_angle), 0.95 * hands.lock, 0.5 * hands.lock)
        throttle = player.throttle * lerp(1.0, ease_off, _under_way(frame))
        steer = clamp(steer / hands.lock, -1.0, 1.0)
        return Controls(steer, throttle, player.brake, player.handbrake, player.clutch, player.gear)

    def _full(self, player: Controls, frame: Frame) -> Controls:
        """The key chooses a drift angle, and the hands and feet hold it."""
        hands, feet = self._hands, self._feet
        self._aim(player, frame)
        sliding = hands.sliding(frame)
        gripping = hands.steer_for_grip(frame, self._key)
        steer = lerp(gripping, hands.steer_to_angle(frame, self._target), sliding)

        side = copysign(1.0, -frame.drift_angle if sliding else self._target)
        angle = abs(frame.drift_angle) * _under_way(frame)
        excess = angle - max(side * self._target, 0.0)
        into_turn = clamp(side * self._key, 0.0, 1.0)
        drift_push = self._drift_push(frame, angle, excess, into_turn)
        grip_push = lerp(0.85, 1.15, ramp(abs(self._target), radians(10), radians(25)))
        throttle = min(
            player.throttle, feet.throttle_for(frame, lerp(grip_push, drift_push, sliding))
        )
        brake = min(player.brake, feet.brake_short_of_locking(frame)) if player.brake else 0.0
        # Locked rear wheels would swing the car faster than any steering could stop it.
        swing = side * hands.swing_rate(frame) * _under_way(frame)
        handbrake = player.handbrake * ramp(
            angle + 0.3 * swing, self._held_angle, 0.6 * self._held_angle
        )
        clutch = max(player.clutch, handbrake if feet.drives_rear else 0.0)
        steer = clamp(steer / hands.lock, -1.0, 1.0)
        return Controls(steer, throttle, brake, handbrake, clutch, player.gear)

    def _aim(self, player: Controls, frame: Frame) -> None:
        """Move the target angle toward what the keys ask for."""
        push = max(ramp(player.throttle, 0.3, 0.8), player.handbrake)
        self._eagerness = max(push, self._eagerness - TICK / LIFT_TIME)
        self._unsteered_for = 0.0 if abs(self._key) > 0.1 else self._unsteered_for + TICK
        angle = -frame.drift_angle * _under_way(frame)
        carried = copysign(RELEASED_ANGLE, angle) * ramp(abs(angle), radians(7), radians(13))
        carried *= ramp(self._unsteered_for, RELEASE_TIMES[1], RELEASE_TIMES[0])
        goal = self._eagerness * lerp(
            carried, copysign(self._held_angle, self._key), abs(self._key)
        )
        self._target += clamp(goal - self._target, -SWING_RATE * TICK, SWING_RATE * TICK)

    def _drift_push(self, frame: Frame, angle: float, excess: float, into_turn: float) -> float:
        """The share of the rear tires' grip to spend on driving forward.

        Tilted forward by the drift angle, their force is square to the path and keeps the speed.
        Tilting it further speeds the car up and widens the line, which releasing the key asks for.
        """
        lead = lerp(radians(32), radians(4) + radians(25) * ramp(frame.speed, 11.0, 6.0), into_turn)
        tilt = angle + lead - 2.0 * excess
        return sin(clamp(tilt, 0.0, radians(68)))


def _under_way(frame: Frame) -> float:
    """0 when parking or backing up, where the drift angle means nothing; 1 when driving."""
    return ramp(frame.speed, 2.0, 6.0) if frame.gear >= 0 else 0.0
