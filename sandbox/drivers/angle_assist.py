"""The `minimal`, `light` and `full` assists, which look after the drift angle and not the path.

None adds throttle or brake. Saved runs need `light` and `full` to stay the same to the last bit.
"""

from math import copysign, radians, sin

from sandbox.core.clock import TICK
from sandbox.core.controls import AssistLevel, Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.core.stateful import State, Stateful
from sandbox.drivers.controllers import SpeedController, SteeringController, under_way
from sandbox.vehicle.engine import TorqueCurve
from sandbox.vehicle.setup import CarSetup

MINIMAL_STEER = radians(3)
"""How far a key turns the wheels against the counter-steer on `minimal`: enough to spin the car."""

HELD_ANGLE = radians(38)
"""The drift angle that a key held into the turn asks for."""
RELEASED_ANGLE = radians(24)
"""And with the key released, still on the throttle."""

TARGET_RATE = radians(150)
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


class AngleTarget(Stateful):
    """The drift angle that the keys ask for on `full`, positive in a left-hand drift."""

    REMEMBERS = ("key", "requested", "_throttle_memory", "_unsteered_for")

    def __init__(self, lock: float) -> None:
        # The rest of the lock is kept for catching the car.
        self.held_angle = min(HELD_ANGLE, 0.75 * lock)
        self.key = self._throttle_memory = self._unsteered_for = 0.0
        self.requested = 0.0
        """The drift angle that the keys ask for."""
        self.target = 0.0
        """As much of it as the car has the speed for."""

    def read(self, player: Controls, angle: float, speed: float) -> None:
        """Follow the keys for a tick, given the car's drift angle and speed."""
        self.key += clamp(player.steer - self.key, -TICK / KEY_TIME, TICK / KEY_TIME)
        steering = abs(self.key)
        self._unsteered_for = 0.0 if steering > 0.1 else self._unsteered_for + TICK
        push = max(ramp(player.throttle, 0.3, 0.8), player.handbrake)
        self._throttle_memory = max(push, self._throttle_memory - (2 - steering) * TICK / LIFT_TIME)

        carried = copysign(RELEASED_ANGLE, angle) * ramp(abs(angle), radians(6), radians(11))
        carried *= ramp(self._unsteered_for, RELEASE_TIMES[1], RELEASE_TIMES[0])
        goal = lerp(carried, copysign(self.held_angle, self.key), steering)
        drive = ramp(self._throttle_memory, 0.0, 0.5)
        goal *= drive

        gap = goal - self.requested
        easing = drive == 1 and goal * angle > 0 > gap * angle
        step = (EASING_RATE if easing else TARGET_RATE) * TICK
        self.requested += clamp(gap, -step, step)
        self.target = self.requested * ramp(speed, *FADE_IN_SPEEDS)


class AngleAssist:
    def __init__(self, car: CarSetup, level: AssistLevel) -> None:
        self._level = level
        self._steering = SteeringController(car)
        # A little under the engine's true drag. Saved runs depend on it to the last bit.
        drag = car.engine.braking * TorqueCurve(car.engine).peak / car.engine.redline_rpm
        self._pedals = SpeedController(car, lambda rpm: drag * (rpm - car.engine.idle_rpm))
        self._angle = AngleTarget(self._steering.lock)

    def save_state(self) -> State:
        return self._angle.save_state()

    def load_state(self, state: State) -> None:
        self._angle.load_state(state)

    def apply(self, player: Controls, frame: Frame) -> Controls:
        # In a slow, tight turn the nose points outside the path, and that is no drift.
        tail_out = frame.drift_angle * frame.wheels[2].slip_angle > 0
        angle = -frame.drift_angle * under_way(frame) * tail_out
        self._angle.read(player, angle, frame.speed)
        if self._level == "full":
            return self._hold_angle(player, frame, angle)
        return self._counter_steer(player, frame, angle)

    def _counter_steer(self, player: Controls, frame: Frame, angle: float) -> Controls:
        """Counter-steer as caster would. `light` also eases the throttle as the angle grows."""
        steering, key, throttle = self._steering, self._angle.key, player.throttle
        gripping, sliding = steering.steer_for_grip(frame, key), steering.counter_steer(frame, key)
        if self._level == "light":
            throttle *= lerp(1.0, 0.15, ramp(abs(angle) / steering.lock, 0.25, 0.8))
        else:
            sliding += key * MINIMAL_STEER
        steer = steering.share_of_lock(lerp(gripping, sliding, steering.sliding(frame)))
        return Controls(steer, throttle, player.brake, player.handbrake, player.clutch, player.gear)

    def _hold_angle(self, player: Controls, frame: Frame, angle: float) -> Controls:
        """The key chooses a drift angle, and the steering and the throttle hold it."""
        steering, pedals, aim = self._steering, self._pedals, self._angle
        sliding = steering.sliding(frame)
        steer = steering.steer_for_grip(frame, aim.key)
        if sliding:
            steer = lerp(steer, steering.steer_to_angle(frame, aim.target), sliding)
        throttle = player.throttle and min(
            player.throttle, self._throttle_limit(frame, angle, sliding)
        )
        brake = player.brake and min(player.brake, pedals.brake_short_of_locking(frame))
        handbrake = player.handbrake and player.handbrake * self._handbrake_limit(frame, angle)
        clutch = max(player.clutch, handbrake if pedals.drives_rear else 0.0)
        return Controls(
            steering.share_of_lock(steer), throttle, brake, handbrake, clutch, player.gear
        )

    def _throttle_limit(self, frame: Frame, angle: float, sliding: float) -> float:
        push, requested = TRACTION_PUSH, self._angle.requested
        if self._pedals.drives_rear:
            push = lerp(push, BREAKAWAY_PUSH, ramp(abs(requested), radians(15), radians(30)))
            push = lerp(push, self._drift_push(frame, angle), sliding)
            # A tail that is already swinging the right way needs no more power, only time.
            swing = self._steering.angle_rate(frame) * copysign(under_way(frame), requested)
            push = lerp(push, min(push, SWINGING_PUSH), ramp(swing, radians(30), radians(60)))
        return self._pedals.throttle_for(frame, push)

    def _drift_push(self, frame: Frame, angle: float) -> float:
        """The share of the rear tires' grip to spend on driving forward.

        Tilted forward by the drift angle, their force is square to the path and keeps the speed.
        Tilting it further speeds the car up and widens the line, and also lets the tail out.
        """
        side = copysign(1.0, angle or self._angle.target)
        into_turn = clamp(side * self._angle.key, 0.0, 1.0) * ramp(frame.speed, *TIGHTENING_SPEEDS)
        excess = abs(angle) - max(side * self._angle.target, 0.0)
        tilt = abs(angle) + lerp(WIDENING_TILT, TIGHTENING_TILT, into_turn) - TILT_GAIN * excess
        return sin(clamp(tilt, 0.0, radians(80)))

    def _handbrake_limit(self, frame: Frame, angle: float) -> float:
        """Let go before locked wheels swing the car further than the steering can catch."""
        coming = abs(angle + 0.3 * self._steering.angle_rate(frame))
        return ramp(coming / self._angle.held_angle, 1.0, 0.6) if angle else 1.0
