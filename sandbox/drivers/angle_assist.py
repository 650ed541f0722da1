"""The `minimal`, `light` and `full` assists, which look after the drift angle and not the path.

None adds throttle or brake.
"""

from math import atan, copysign, inf, radians
from typing import Final

from sandbox.core.clock import TICK
from sandbox.core.controls import AssistLevel, Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.drivers.assist import Assist
from sandbox.drivers.drift_control import PARKING_LOCK, DriftGains, DriftTarget
from sandbox.drivers.estimator import drift_toward, going_ahead
from sandbox.vehicle.setup import CarSetup

GAINS: Final = DriftGains(angle=3.0, yaw=9.5, feedforward=0.0, measured_path=1.0)

KEY_TIME: Final = 0.2
"""How long a key takes to wind the steering on, so that a tap is a nudge."""
WIDEST_PEAK: Final = radians(12)
"""A soft tire peaks later than this, but a car on it is already sliding."""
SLIDING = 0.55, 1.1
"""The shares of its peak slip angle between which the rear axle comes to count as sliding."""
GRIPPING_SLIP, SLIDING_SLIP = 0.3, 0.45
"""The shares of the front's peak slip angle that a key adds to the steering."""
SWING_DAMPING: Final = 0.08
"""Radians of counter-steer for each rad/s at which the tail swings."""
SELF_STEER_TIME: Final = 0.11
"""On `minimal`, the seconds in which the road's strongest torque turns the wheels by the tires'
peak slip angle. Much less, and they would shimmy."""
HAND_STRENGTH, HAND_SLIP = 2.6, 1.8
"""What full stick pulls with, over that torque. It fades out at this many peak slip angles."""
HAND_DAMPING: Final = 1.9
"""The pull against a swinging tail, for each rad/s."""
LIGHT_THROTTLE, LIGHT_ANGLES = 0.15, (0.25, 0.8)
"""`light` eases the throttle to this share, as the angle passes these shares of the lock."""

HELD_ANGLE, LOCK_SHARE = radians(38), 0.75
"""The drift angle that a key held into the turn asks for. The rest of the lock catches the car."""
RELEASED_ANGLE, CARRIED_ANGLES = radians(24), (radians(6), radians(11))
"""With the key released and the throttle down, a drift past the latter settles at the former."""
TARGET_RATE: Final = radians(150)
"""How fast the target moves, per second, when the key throws the car to a side."""
EASING_RATE: Final = radians(24)
"""And when a drift is let down. Faster than this, the rear tires would bite and end it."""
FADE_IN_SPEEDS = 2.0, 8.0
PRESSED = 0.3, 0.8
LIFT_TIME: Final = 1.8
"""How long a drift outlives the throttle with the key held, so that a dab only slows it."""
RELEASE_TIMES = 4.5, 3.0
"""A drift that nobody steers fades out between these times."""
HANDBRAKE_SHARE: Final = 0.75
"""Of the held angle: the handbrake is let off here."""

# Shares of the driven tires' grip that the throttle may use, outside a steady drift.
TRACTION_PUSH: Final = 0.9
BREAKAWAY_PUSH, BREAKAWAY_ANGLES = 1.35, (radians(15), radians(30))
SWINGING_PUSH, SWINGING_RATES = 0.45, (radians(30), radians(60))

# How far the rear tires' force tilts forward of square to the path, in a steady drift.
TIGHTENING_TILT, WIDENING_TILT, MOST_TILT = radians(-12), radians(42), radians(70)
TIGHTENING_SPEEDS = 1.0, 15.0
"""A held key tightens the line more the faster the car goes, and so never brings it to rest."""
TILT_GAIN: Final = 1.2
"""Tilt taken away for each radian that the drift angle is past its target."""


class AngleAssist(Assist):
    REMEMBERS = ("_key", "_requested", "_throttle_memory", "_unsteered_for", "_free_angle")

    def __init__(self, car: CarSetup, level: AssistLevel) -> None:
        super().__init__(car, GAINS)
        self._level = level
        self._mass, self._wheelbase = car.body.mass, car.body.wheelbase
        self._trail = car.caster_trail + car.tires.pneumatic_trail / 2
        self._held_angle = min(HELD_ANGLE, LOCK_SHARE * self._drift.lock)
        self._key = self._throttle_memory = self._unsteered_for = 0.0
        self._requested = 0.0
        """The drift angle that the keys ask for on `full`."""
        self._free_angle = 0.0
        """Where the road and the stick have turned the wheels on `minimal`."""

    def apply(self, player: Controls, frame: Frame) -> Controls:
        self._state.update(frame)
        self._key += clamp(player.steer - self._key, -TICK / KEY_TIME, TICK / KEY_TIME)
        # In a slow, tight turn the nose points outside the path, and that is no drift.
        tail_out = frame.drift_angle * self._state.rear_slip > 0
        angle = frame.drift_angle * going_ahead(frame) if tail_out else 0.0
        rear_peak = min(frame.wheels[2].peak_slip_angle, WIDEST_PEAK)
        sliding = ramp(abs(self._state.rear_slip) / rear_peak, *SLIDING) * going_ahead(frame)
        if self._level == "full":
            return self._hold_angle(player, frame, angle, sliding)
        throttle = player.throttle
        if self._level == "light":
            deep = ramp(abs(angle) / self._drift.lock, *LIGHT_ANGLES)
            steer, throttle = self._counter_steer(frame), throttle * lerp(1.0, LIGHT_THROTTLE, deep)
        else:
            steer = self._self_steer(frame) if sliding else frame.steer_angle
            self._free_angle = steer
        steer = self._drift.share_of_lock(lerp(self._steer_for_grip(frame), steer, sliding))
        return Controls(steer, throttle, player.brake, player.handbrake, player.clutch, player.gear)

    def _steer_for_grip(self, frame: Frame) -> float:
        """The key's share of the tightest turn that grip allows."""
        tightest = atan(self._wheelbase * frame.peak_force / self._mass / self._state.speed**2)
        slip = GRIPPING_SLIP * _front_peak(frame)
        return self._key * min(tightest + slip, self._drift.lock, PARKING_LOCK)

    def _counter_steer(self, frame: Frame) -> float:
        """Point where the front axle is going, plus the key's share of some slip."""
        steer = self._state.front_travel + SWING_DAMPING * self._state.drift_rate
        return steer + self._key * SLIDING_SLIP * _front_peak(frame)

    def _self_steer(self, frame: Frame) -> float:
        """The road's torque turns the wheels, and the stick is a hand that pulls against it."""
        state, peak = self._state, _front_peak(frame)
        road = frame.steer_torque / (state.front_grip * self._trail + 1.0)
        slip = (self._free_angle - state.front_travel) * copysign(1.0, self._key) / peak
        hand = HAND_STRENGTH * self._key * ramp(slip, HAND_SLIP, 0.0)
        turn = (road + hand + HAND_DAMPING * state.drift_rate) * peak * TICK / SELF_STEER_TIME
        return clamp(self._free_angle + turn, -self._drift.lock, self._drift.lock)

    def _hold_angle(self, player: Controls, frame: Frame, angle: float, sliding: float) -> Controls:
        """The key chooses a drift angle, and the steering and the throttle hold it."""
        self._request_angle(player, angle)
        target = self._requested * ramp(frame.speed, *FADE_IN_SPEEDS)
        steer = self._steer_for_grip(frame)
        if sliding:
            steer = lerp(steer, self._drift.steer(DriftTarget(0.0, target, 0.0, 1.0)), sliding)
        throttle = clamp(self._most_throttle(frame, angle, target, sliding), 0.0, player.throttle)
        brake = min(player.brake, self._pedals.brake_short_of_locking(frame))
        deepest = HANDBRAKE_SHARE * self._held_angle
        handbrake, clutch = self._handbrake(player.handbrake, player.clutch, deepest)
        steer = self._drift.share_of_lock(steer)
        return Controls(steer, throttle, brake, handbrake, clutch, player.gear)

    def _request_angle(self, player: Controls, angle: float) -> None:
        steering = abs(self._key)
        self._unsteered_for = 0.0 if steering > 0.1 else self._unsteered_for + TICK
        pressed = max(ramp(player.throttle, *PRESSED), player.handbrake)
        fading = lerp(2.0, 1.0, steering) * TICK / LIFT_TIME
        self._throttle_memory = max(pressed, self._throttle_memory - fading)
        powered = min(2 * self._throttle_memory, 1.0)

        carried = copysign(RELEASED_ANGLE, angle) * ramp(abs(angle), *CARRIED_ANGLES)
        carried *= ramp(self._unsteered_for, *RELEASE_TIMES)
        goal = powered * lerp(carried, drift_toward(self._key, self._held_angle), steering)
        gap = goal - self._requested
        same_side, shallower = goal * angle > 0, gap * angle < 0
        letting_down = powered == 1 and same_side and shallower
        step = (EASING_RATE if letting_down else TARGET_RATE) * TICK
        self._requested += clamp(gap, -step, step)

    def _most_throttle(self, frame: Frame, angle: float, target: float, sliding: float) -> float:
        pedals = self._pedals
        if not pedals.drives_rear:
            return pedals.throttle_for(frame, TRACTION_PUSH)
        push = lerp(TRACTION_PUSH, BREAKAWAY_PUSH, ramp(abs(self._requested), *BREAKAWAY_ANGLES))
        grip = pedals.driven_grip(frame)
        drive = push * grip
        if sliding:
            drive = lerp(drive, self._drift.slide(self._tilt(angle, target), target, inf), sliding)
        # A tail that is already swinging the right way needs no more power, only time.
        swing = self._state.drift_rate * copysign(going_ahead(frame), self._requested)
        drive = lerp(drive, min(drive, SWINGING_PUSH * grip), ramp(swing, *SWINGING_RATES))
        return pedals.throttle_for(frame, 0.0, drive)

    def _tilt(self, angle: float, target: float) -> float:
        """Tilted forward by the drift angle, the rear's force is square to the path.

        Tilting it further speeds the car up and widens the line, and also lets the tail out.
        """
        outward = copysign(1.0, angle or target)
        into_turn = max(-outward * self._key, 0.0) * ramp(self._state.speed, *TIGHTENING_SPEEDS)
        excess = abs(angle) - max(outward * target, 0.0)
        tilt = abs(angle) + lerp(WIDENING_TILT, TIGHTENING_TILT, into_turn) - TILT_GAIN * excess
        return clamp(tilt, 0.0, MOST_TILT)


def _front_peak(frame: Frame) -> float:
    return min(frame.wheels[0].peak_slip_angle, WIDEST_PEAK)
