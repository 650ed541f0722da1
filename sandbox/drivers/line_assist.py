"""The `line` assist: the keys steer the car's path, whether it grips or slides.

It turns the keys into a target for the drift controller: an acceleration across the path, a drift
angle and a limit on gaining speed. It never sees the track. The constants were tuned with the
keyboard drivers of tests/benchmarks/assists.py. A pair of them is the two ends of a `ramp`.
"""

from math import copysign, radians, tan
from typing import Final

from sandbox.core.clock import TICK
from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.drivers.assist import Assist
from sandbox.drivers.drift_control import MAX_ANGLE_RATE, PARKING_LOCK, DriftGains, DriftTarget
from sandbox.drivers.estimator import drift_toward, going_ahead
from sandbox.drivers.speed_control import spare_grip
from sandbox.vehicle.engine import RPM, TorqueCurve
from sandbox.vehicle.setup import CarSetup

GAINS: Final = DriftGains(angle=5.0, yaw=11.5, feedforward=0.6, measured_path=0.2)

# The keys
KEY_TIME, THROTTLE_TIME = 0.18, 0.6
"""Seconds of averaging, so that tapping asks for a share of a turn, or for a shallower drift."""
OPPOSITE_KEY: Final = 0.3
"""The other key, against this much of a turn, changes sides at once."""
PRESSED, FLOORED = (0.3, 0.6), (0.6, 0.95)
LIFT_TIME, DRIVEN_FRONT_LIFT_TIME, LIFT_FADE = 3.0, 0.8, 0.3
"""How long a drift outlives the throttle, and the share of that time in which it fades."""
FLICK_MEMORY, FLICK_RATE = 1.8, 8.0
"""A flick fades by 1 a second from this level, which the handbrake builds up at this rate."""

# The path
TIGHTEST_RADIUS, PARKING_SPEEDS = 7.0, (3.0, 7.0)
"""In meters, above parking speed. Any tighter, and a tap at low speed would be a swerve."""
MOST_SLOPE_PULL: Final = 0.7
"""The share of the grip that may go to holding a side slope. Past it, the path gives way."""

# The car's own angle, by its watts for each kilogram and unit of grip
FULL_ANGLES, POWERFUL = (radians(30), radians(48)), (100.0, 260.0)
ABLE_TO_SLIDE, VIGOROUS = (30.0, 80.0), (110.0, 170.0)
REAR_DRIVEN = 0.25, 0.7
LOCK_SHARE: Final = 0.68
"""The rest of the lock is kept for catching the car."""
THROTTLE_ANGLE, SHALLOW_SHARES, TIGHT_TURN = radians(16), (0.47, 0.6), (0.55, 0.95)
"""What flooring it in a tight turn adds, to an angle that is within these shares of the full."""
FLICK_ANGLE, LEAST_FLICKED_ANGLE = radians(22), radians(35)
"""What the handbrake or a clutch kick adds to the angle."""
LEAST_HANDBRAKE_ANGLE: Final = radians(17)

# When the tail comes out, and how fast
SLIDE_STARTS = 0.21, 0.41
"""In shares of the tightest turn."""
WEAK_START, WEAK_THRUST = 0.6, (1.76, 0.43)
"""Added to those as thrust over grip falls. A tire that slides without spinning corners with all
its grip, so it suits only the tightest turns."""
FLOORED_SLIDE_SPEEDS, SLIDE_SPEEDS = (2.0, 6.0), (6.0, 9.0)
TARGET_TIME: Final = 0.12
SWING_TIMES, LEAST_SWING = (0.85, 0.24), radians(6)
"""Swinging the tail out costs cornering force, so a weak car off the throttle takes longer."""
EASING_RATE, KEY_HELD = radians(20), (0.4, 0.8)
"""How fast the angle shrinks while the key is held. Any faster takes cornering away."""
SLIDING_ANGLES = radians(1), radians(8)
"""The targets over which the steering and the pedals turn from gripping to sliding."""

# The pedals
TRACTION, THROTTLE_FLOOR, BRAKE_FLOOR = 0.92, 0.32, 0.55
"""Gripping, they get what cornering leaves of the grip, but no less than a floor."""
ON_THROTTLE, LIFTED, ON_BRAKE, FLICKED = 0.6, -0.2, -0.6, -0.2
"""Limits on gaining speed in a drift, as shares of the car's grip."""
LIFTED_BRAKING, FULL_BRAKING = 0.45, 0.58
"""The share of the front's grip that may go to slowing down, whatever that costs the slide."""
SLOW_TILT, FAST_TILT, LIFTED_TILT, FLICKED_TILT = 0.38, 0.06, -0.2, -0.3
GATHERING_SPEEDS, LIGHT_THROTTLE = (8.0, 16.0), 0.4
"""The least tilt past the drift angle: a slow drift gathers speed, and a fast one keeps it."""
OVERSHOOT = radians(30), radians(6)
"""The wheelspin is eased as the tail heads this far past its target."""
CHANGING_TILT: Final = 0.6
"""And cut to this share while the car changes sides."""
KEEPS_GEAR, TAKES_GEAR, HIGHEST_REVS = 0.7, 0.95, 0.95
"""Thrust over the rear's grip, and a share of the redline."""


class LineAssist(Assist):
    REMEMBERS = ("_key", "_turn", "_throttle", "_throttle_memory", "_flick", "_clutch", "_angle")

    def __init__(self, car: CarSetup) -> None:
        super().__init__(car, GAINS)
        self._mass, self._rear_drive = car.body.mass, 1 - car.drivetrain.front_drive
        self._torque, self._redline = TorqueCurve(car.engine), car.engine.redline_rpm
        lock, self._long_grip = self._drift.lock, car.tires.rear.longitudinal_grip
        self._parking_curvature = tan(min(lock, PARKING_LOCK)) / car.body.wheelbase

        upper_revs = [self._redline * tenths / 10 for tenths in range(5, 10)]
        self._power = max(self._torque.at(rpm) * rpm * RPM for rpm in upper_revs)
        power = self._power / car.body.mass / car.tires.rear.max_grip
        full = min(lerp(*FULL_ANGLES, ramp(power, *POWERFUL)), LOCK_SHARE * lock)
        full *= ramp(power, *ABLE_TO_SLIDE) * ramp(self._rear_drive, *REAR_DRIVEN)
        self._full_angle, self._vigor = full, ramp(power, *VIGOROUS)
        self._shallow_angle = full * clamp(1 - THROTTLE_ANGLE / (full + 1e-9), *SHALLOW_SHARES)
        self._flicked_angle = min(max(full + FLICK_ANGLE, LEAST_FLICKED_ANGLE), 0.98 * lock)
        # Driven front wheels would pull the car on against the brake.
        self._lift_time = LIFT_TIME if self._rear_drive == 1 else DRIVEN_FRONT_LIFT_TIME

        self._key = self._throttle = self._clutch = self._flick = self._angle = 0.0
        self._turn = 0.0
        """The key, averaged once more, so that single taps do not rock the drift angle."""
        self._throttle_memory = 0.0
        """1 on the throttle, running down to 0 after a lift."""

    def apply(self, player: Controls, frame: Frame) -> Controls:
        self._state.update(frame)
        self._read_keys(player)
        grip = frame.peak_force / self._mass + 1e-3
        most_pull = MOST_SLOPE_PULL * grip
        slope_pull = clamp(self._state.slope_pull * going_ahead(frame), -most_pull, most_pull)
        lateral = self._lateral(grip, slope_pull)

        deepest = lerp(self._throttle_angle(), self._flicked_angle, self._flicking())
        goal = drift_toward(self._turn, deepest * self._slide_share(slope_pull / grip))
        rate = self._angle_rate(goal, deepest)
        self._angle += rate * TICK
        sliding = ramp(max(abs(self._angle), abs(goal)), *SLIDING_ANGLES)
        steer = self._drift.steer(DriftTarget(lateral, self._angle, rate, sliding))

        throttle, brake = self._gripping_pedals(player, abs(lateral - slope_pull) / grip)
        gear = player.gear
        if sliding and self._full_angle and frame.gear > 0 and player.clutch < 0.5:
            slide_throttle, slide_brake = self._sliding_pedals(player, lateral, grip)
            throttle = lerp(throttle, slide_throttle, sliding)
            brake = lerp(brake, slide_brake, sliding)
            gear = self._gear_for_slide() if gear is None else gear
        else:
            self._drift.braking = 0.0
        deepest = max(deepest, LEAST_HANDBRAKE_ANGLE)
        handbrake, clutch = self._handbrake(player.handbrake, player.clutch, deepest)
        return Controls(self._drift.share_of_lock(steer), throttle, brake, handbrake, clutch, gear)

    def _read_keys(self, player: Controls) -> None:
        self._key += (player.steer - self._key) * TICK / KEY_TIME
        changing_sides = self._key * self._turn < 0 or player.steer * self._turn < -OPPOSITE_KEY
        self._turn += (self._key - self._turn) * TICK / KEY_TIME * (2 if changing_sides else 1)
        self._throttle += (player.throttle - self._throttle) * TICK / THROTTLE_TIME
        memory, fading = self._throttle_memory, (1 + player.brake) * TICK / self._lift_time
        pressed = max(ramp(player.throttle, *PRESSED), player.handbrake)
        self._throttle_memory = clamp(pressed, memory - fading, memory + TICK / KEY_TIME)

        clutch_kick = max(self._clutch - player.clutch, 0.0) * player.throttle * self._rear_drive
        self._clutch = player.clutch
        flick = self._flick + FLICK_MEMORY * clutch_kick
        self._flick = clamp(flick + lerp(-1, FLICK_RATE, player.handbrake) * TICK, 0, FLICK_MEMORY)

    def _flicking(self) -> float:
        return min(self._flick, 1.0)

    def _lateral(self, grip: float, slope_pull: float) -> float:
        """The key's share of the tightest turn, which banking can make tighter."""
        speed, parking = self._state.speed, self._parking_curvature
        tightest = min(parking, lerp(parking, 1 / TIGHTEST_RADIUS, ramp(speed, *PARKING_SPEEDS)))
        hardest = grip + copysign(1.0, self._key) * slope_pull
        return self._key * min(hardest, speed * speed * tightest)

    def _throttle_angle(self) -> float:
        """The size of drift that the throttle asks for. At parking speed, only flooring slides."""
        floored = ramp(self._throttle, *FLOORED)
        depth = floored * ramp(abs(self._turn), *TIGHT_TURN)
        fast_enough = max(floored, ramp(self._state.speed, *SLIDE_SPEEDS))
        lasting = ramp(self._throttle_memory, 0.0, LIFT_FADE)
        return lerp(self._shallow_angle, self._full_angle, depth) * fast_enough * lasting

    def _slide_share(self, slope_share: float) -> float:
        """From 0 in a turn too gentle to slide through to 1. Banking makes a turn gentler."""
        state, turn = self._state, abs(self._turn)
        thrust = self._power / state.speed / (state.rear_grip * self._long_grip)
        if self._rear_drive < 1:
            thrust *= self._throttle * state.rear_grip / (state.front_grip + state.rear_grip)
        weakness = WEAK_START * ramp(thrust, *WEAK_THRUST) * (1 - self._flicking())
        banking = max(copysign(1.0, self._turn) * slope_share, 0.0) * (1 - turn)
        under_way = ramp(state.speed, *FLOORED_SLIDE_SPEEDS) * going_ahead(state.frame)
        return ramp(turn - weakness - banking, *SLIDE_STARTS) * under_way

    def _angle_rate(self, goal: float, deepest: float) -> float:
        rate = (goal - self._angle) / TARGET_TIME
        deepening = rate * self._angle > 0
        if deepening:
            vigor = max(self._vigor, ramp(self._throttle, *FLOORED), self._flicking())
            fastest = min(max(deepest, LEAST_SWING) / lerp(*SWING_TIMES, vigor), MAX_ANGLE_RATE)
        else:
            into_turn = -self._key * copysign(1.0, self._angle) if goal else 0.0
            fastest = lerp(MAX_ANGLE_RATE, EASING_RATE, ramp(into_turn, *KEY_HELD))
        return clamp(rate, -fastest, fastest)

    def _gripping_pedals(self, player: Controls, cornering: float) -> tuple[float, float]:
        frame, pedals = self._state.frame, self._pedals
        traction = TRACTION * spare_grip(1.0, cornering, THROTTLE_FLOOR)
        throttle = clamp(pedals.traction_control(frame, traction), 0.0, player.throttle)
        brake = pedals.brake_short_of_locking(frame) * spare_grip(1.0, cornering, BRAKE_FLOOR)
        return throttle, min(player.brake, brake)

    def _sliding_pedals(self, player: Controls, lateral: float, grip: float) -> tuple[float, float]:
        state, flick = self._state, self._flicking()
        lifted = ramp(player.throttle, LIGHT_THROTTLE, 0.0)
        on_throttle = lerp(SLOW_TILT, FAST_TILT, ramp(state.speed, *GATHERING_SPEEDS))
        least = lerp(on_throttle, LIFTED_TILT, lifted)
        least += abs(state.frame.drift_angle) + FLICKED_TILT * flick
        _, tilt = self._drift.tilts(lateral, least)
        overshoot = (self._coming_angle() - self._angle) * copysign(1.0, self._angle)
        changing_sides = self._angle * state.rear_slip < 0
        tilt *= CHANGING_TILT if changing_sides else ramp(overshoot, *OVERSHOOT)

        most_gain = lerp(LIFTED, lerp(ON_THROTTLE, FLICKED, flick), player.throttle)
        most_gain = lerp(most_gain, ON_BRAKE, player.brake) * grip
        sure_braking = lerp(LIFTED_BRAKING * max(lifted, flick), FULL_BRAKING, player.brake)
        drive = self._drift.slide(tilt, self._angle, most_gain, sure_braking)
        most_throttle = 1.0 if self._rear_drive == 1 else player.throttle
        throttle = clamp(self._pedals.throttle_for(state.frame, 0.0, drive), 0.0, most_throttle)
        return throttle * (1 - player.brake), self._drift.braking / self._pedals.brakes

    def _gear_for_slide(self) -> int | None:
        """Keep a gear that can spin the tires, since a shift lets them grip. None is automatic."""
        gear = self._state.frame.gear
        strength = self._strength_in(gear)
        if strength > KEEPS_GEAR:
            return gear
        out_of_revs = not strength
        return gear + 1 if out_of_revs and self._strength_in(gear + 1) > TAKES_GEAR else None

    def _strength_in(self, gear: int) -> float:
        """Full thrust over the rear's grip; 0 at the rev limiter, or past the top gear."""
        state, leverage = self._state, self._pedals.leverages.get(gear, 0.0)
        rpm = (state.forward_speed + state.wheelspin) * leverage / RPM
        if rpm > HIGHEST_REVS * self._redline:
            return 0.0
        return self._torque.at(rpm) * leverage * self._rear_drive / state.rear_grip
