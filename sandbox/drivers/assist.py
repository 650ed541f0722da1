"""The assist: it turns on/off keys into what a practiced driver's hands and feet would do.

It reads the last frame and the setup, and moves only the controls. It never adds throttle or brake.
"""

from math import copysign, radians, sin
from typing import get_args

from sandbox.core.controls import AssistLevel, Controls
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.drivers.feet import Feet
from sandbox.drivers.hands import Hands, under_way
from sandbox.drivers.intent import Intent
from sandbox.vehicle.setup import CarSetup

# Shares of the driven tires' grip that the throttle may use, outside a steady drift.
TRACTION_PUSH = 0.9
BREAKAWAY_PUSH = 1.35
SWINGING_PUSH = 0.45

# How far the rear tires' force tilts forward of square to the path, in a steady drift.
TIGHTENING_TILT = radians(-16)
WIDENING_TILT = radians(42)
TIGHTENING_SPEEDS = 1.0, 15.0
"""A held key tightens the line more the faster the car goes, and so never brings it to rest."""
TILT_GAIN = 2.0
"""Tilt taken away for each radian that the drift angle is past its target."""


class Assist:
    def __init__(self, car: CarSetup, level: AssistLevel) -> None:
        if level not in get_args(AssistLevel):
            levels = ", ".join(get_args(AssistLevel))
            raise SandboxError(f"assist is {level!r}; it must be one of {levels}")
        self.level = level
        self._hands = Hands(car)
        self._feet = Feet(car)
        self.intent = Intent(self._hands.lock)

    def apply(self, player: Controls, frame: Frame) -> Controls:
        if self.level == "off":
            return player
        # In a slow, tight turn the nose points outside the path, and that is no drift.
        tail_out = frame.drift_angle * frame.wheels[2].slip_angle > 0
        angle = -frame.drift_angle * under_way(frame) * tail_out
        self.intent.read(player, angle, frame.speed)
        if self.level == "light":
            return self._light(player, frame, angle)
        return self._full(player, frame, angle)

    def _light(self, player: Controls, frame: Frame, angle: float) -> Controls:
        """Counter-steers as caster would. The angle, and so the spin, stays the player's."""
        hands, key = self._hands, self.intent.key
        gripping, sliding = hands.steer_for_grip(frame, key), hands.follow_slide(frame, key)
        steer = hands.share_of_lock(lerp(gripping, sliding, hands.sliding(frame)))
        throttle = player.throttle * lerp(1.0, 0.15, ramp(abs(angle) / hands.lock, 0.25, 0.8))
        return Controls(steer, throttle, player.brake, player.handbrake, player.clutch, player.gear)

    def _full(self, player: Controls, frame: Frame, angle: float) -> Controls:
        """The key chooses a drift angle, and the hands and feet hold it."""
        hands, feet, intent = self._hands, self._feet, self.intent
        sliding = hands.sliding(frame)
        steer = hands.steer_for_grip(frame, intent.key)
        if sliding:
            steer = lerp(steer, hands.steer_to_angle(frame, intent.target), sliding)
        throttle = player.throttle and min(
            player.throttle, self._most_throttle(frame, angle, sliding)
        )
        brake = player.brake and min(player.brake, feet.brake_short_of_locking(frame))
        handbrake = player.handbrake and player.handbrake * self._handbrake_room(frame, angle)
        clutch = max(player.clutch, handbrake if feet.drives_rear else 0.0)
        return Controls(hands.share_of_lock(steer), throttle, brake, handbrake, clutch, player.gear)

    def _most_throttle(self, frame: Frame, angle: float, sliding: float) -> float:
        push, wish = TRACTION_PUSH, self.intent.wish
        if self._feet.drives_rear:
            push = lerp(push, BREAKAWAY_PUSH, ramp(abs(wish), radians(15), radians(30)))
            push = lerp(push, self._drift_push(frame, angle), sliding)
            # A tail that is already swinging the right way needs no more power, only time.
            swing = self._hands.swing_rate(frame) * copysign(under_way(frame), wish)
            push = lerp(push, min(push, SWINGING_PUSH), ramp(swing, radians(30), radians(60)))
        return self._feet.throttle_for(frame, push)

    def _drift_push(self, frame: Frame, angle: float) -> float:
        """The share of the rear tires' grip to spend on driving forward.

        Tilted forward by the drift angle, their force is square to the path and keeps the speed.
        Tilting it further speeds the car up and widens the line, and also lets the tail out.
        """
        side = copysign(1.0, angle or self.intent.target)
        into_turn = clamp(side * self.intent.key, 0.0, 1.0) * ramp(frame.speed, *TIGHTENING_SPEEDS)
        excess = abs(angle) - max(side * self.intent.target, 0.0)
        tilt = abs(angle) + lerp(WIDENING_TILT, TIGHTENING_TILT, into_turn) - TILT_GAIN * excess
        return sin(clamp(tilt, 0.0, radians(80)))

    def _handbrake_room(self, frame: Frame, angle: float) -> float:
        """Let go before locked wheels swing the car further than the steering can catch."""
        coming = abs(angle + 0.3 * self._hands.swing_rate(frame))
        return ramp(coming / self.intent.held_angle, 1.0, 0.6) if angle else 1.0
