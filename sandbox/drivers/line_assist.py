"""The `line` assist: the keys steer the car's path, whether it grips or slides.

This file turns the keys into a target: an acceleration across the path, a drift angle and a limit
on gaining speed. `PathController` finds the controls that meet it. Neither sees the track.

The constants were tuned with the keyboard drivers of tests/benchmarks/assists.py.
"""

from math import copysign, cos, radians, sin, tan

from sandbox.core.clock import TICK
from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.core.stateful import State, Stateful
from sandbox.drivers.controllers import PARKING_LOCK
from sandbox.drivers.path_controller import MAX_ANGLE_RATE, PathController, PathTarget, going_ahead
from sandbox.vehicle.engine import RPM, TorqueCurve
from sandbox.vehicle.setup import CarSetup

KEY_TIME = 0.17
"""Seconds over which the key is averaged, so that tapping asks for a share of a turn."""
THROTTLE_TIME = 0.6
"""And the throttle, so that tapping it asks for a shallower drift."""
TARGET_TIME = 0.1
TIGHTEST_RADIUS = 7.0
"""In meters, above parking speed. Any tighter, and a tap at low speed would be a swerve."""
MOST_SLOPE_PULL = 0.7
"""The share of the grip that may go to holding a side slope. Past it, the path gives way."""

SLIDE_STARTS = 0.2, 0.47
"""The shares of the tightest turn between which the tail comes out."""
WEAK_START = 0.45
"""Added to those when the engine cannot spin the tires. A tire that slides without spinning
corners with all its grip, so it suits only the tightest turns."""
EASING_RATE = radians(20)
"""How fast the angle shrinks while the key is held. Any faster takes cornering away."""
THROTTLE_ANGLE = radians(16)
"""What flooring the throttle in a tight turn adds to the angle."""
LIFT_TIME = 3.0
"""How long a drift outlives the throttle, so that lifting slows the car without ending it."""
FLICK_ANGLE = radians(22)
"""What the handbrake or a clutch kick adds to the angle."""
FLICK_MEMORY = 1.8
"""A flick fades by 1 a second from this level, and has its whole effect down to 1."""

# Limits on gaining speed in a drift, as shares of the car's grip.
ON_THROTTLE, LIFTED, ON_BRAKE, FLICKED = 0.6, -0.2, -0.6, -0.15


class LineAssist(Stateful):
    """Angles are positive in a left-hand drift, the opposite of a frame's `drift_angle`."""

    REMEMBERS = ("_key", "_turn", "_throttle", "_throttle_memory", "_flick", "_clutch", "_angle")

    def __init__(self, car: CarSetup) -> None:
        self._controller = PathController(car)
        self._mass = car.body.mass
        self._rear_drive = 1 - car.drivetrain.front_drive
        lock = radians(car.steering.lock_deg)
        self._parking_curvature = tan(min(lock, PARKING_LOCK)) / car.body.wheelbase

        # More power holds more angle, and a third of the lock is kept for catching the car.
        self._power = _peak_power(car)
        power = self._power / car.body.mass / car.tires.rear.max_grip
        self._full_angle = min(radians(lerp(30, 48, ramp(power, 100, 260))), 0.68 * lock)
        self._full_angle *= ramp(power, 30, 80) * ramp(self._rear_drive, 0.25, 0.7)
        full = self._full_angle
        self._shallow_angle = clamp(full - THROTTLE_ANGLE, 0.45 * full, 0.6 * full)
        self._flicked_angle = min(max(full + FLICK_ANGLE, radians(35)), 0.98 * lock)
        # Driven front wheels would pull the car on against the brake.
        self._lift_time = LIFT_TIME if self._rear_drive == 1 else 0.8
        self._strength = ramp(power, 110, 170)

        self._key = self._throttle = self._clutch = self._angle = 0.0
        self._turn = 0.0
        """The key, averaged once more, so that single taps do not rock the drift angle."""
        self._throttle_memory = 0.0
        """1 on the throttle, running down to 0 after a lift."""
        self._flick = 0.0

    def save_state(self) -> State:
        return super().save_state() + self._controller.save_state()

    def load_state(self, state: State) -> None:
        super().load_state(state[: len(self.REMEMBERS)])
        self._controller.load_state(state[len(self.REMEMBERS) :])

    def apply(self, player: Controls, frame: Frame) -> Controls:
        self._read_keys(player)
        speed, flick = max(frame.speed, 1.0), min(self._flick, 1.0)
        grip = frame.peak_force / self._mass + 1e-3
        parking = self._parking_curvature
        tightest = min(parking, lerp(parking, 1 / TIGHTEST_RADIUS, ramp(speed, 3, 7)))
        # The tires hold the path against a side slope, and a banked turn can be tighter.
        slope_pull = clamp(_slope_pull(frame), -MOST_SLOPE_PULL * grip, MOST_SLOPE_PULL * grip)
        hardest = grip + copysign(1.0, self._key) * slope_pull
        lateral = self._key * min(hardest, speed * speed * tightest)

        deepest = lerp(self._drift_angle(frame), self._flicked_angle, flick)
        goal = copysign(deepest, self._turn) * self._slide_share(frame, speed, slope_pull / grip)
        goal *= ramp(frame.speed, 2, 6) * going_ahead(frame)
        rate = self._angle_rate(goal, deepest)
        self._angle += rate * TICK

        # With the key held, a slow drift gathers speed and a fast one keeps it.
        least = lerp(-0.3, lerp(0.35, -0.02, ramp(speed, 8, 16)), ramp(player.throttle, 0, 0.4))
        most = lerp(LIFTED, lerp(ON_THROTTLE, FLICKED, flick), player.throttle)
        target = PathTarget(
            lateral=lateral,
            from_tires=lateral - slope_pull,
            cornering=abs(lateral - slope_pull) / grip,
            angle=self._angle,
            angle_rate=rate,
            deepest_angle=deepest,
            power_slide=ramp(max(abs(self._angle), abs(goal)), radians(1), radians(10))
            if self._full_angle
            else 0.0,
            least_push=least - 0.25 * flick,
            most_acceleration=lerp(most, ON_BRAKE, player.brake) * grip,
        )
        return self._controller.controls_for(target, player, frame)

    def _read_keys(self, player: Controls) -> None:
        self._key += (player.steer - self._key) * TICK / KEY_TIME
        changing_sides = self._key * self._turn < 0 or player.steer * self._turn < -0.3
        self._turn += (self._key - self._turn) * TICK / KEY_TIME * (2 if changing_sides else 1)
        self._throttle += (player.throttle - self._throttle) * TICK / THROTTLE_TIME
        memory, fading = self._throttle_memory, (1 + player.brake) * TICK / self._lift_time
        pressed = max(ramp(player.throttle, 0.3, 0.6), player.handbrake)
        self._throttle_memory = clamp(pressed, memory - fading, memory + TICK / KEY_TIME)

        kick = max(self._clutch - player.clutch, 0.0) * player.throttle * self._rear_drive
        self._clutch = player.clutch
        flick = self._flick + FLICK_MEMORY * kick + (9 * player.handbrake - 1) * TICK
        self._flick = clamp(flick, 0.0, FLICK_MEMORY)

    def _drift_angle(self, frame: Frame) -> float:
        """The angle that the throttle asks for. At parking speed, only flooring it slides."""
        floored = ramp(self._throttle, 0.6, 0.95)
        depth = floored * ramp(abs(self._turn), 0.55, 0.95)
        wanted = ramp(self._throttle_memory, 0, 0.3) * max(floored, ramp(frame.speed, 6, 9))
        return lerp(self._shallow_angle, self._full_angle, depth) * wanted

    def _slide_share(self, frame: Frame, speed: float, slope_share: float) -> float:
        """From 0 in a turn too gentle to slide through to 1. Banking makes a turn gentler."""
        _, _, rl, rr = frame.wheels
        driven_grip, power = rl.peak_force + rr.peak_force, self._power
        if self._rear_drive < 1:
            driven_grip, power = frame.peak_force, power * self._throttle
        thrust = power / speed / (driven_grip + 1.0)
        later = WEAK_START * ramp(thrust, 1.7, 0.55) * (1 - min(self._flick, 1.0))
        later += max(copysign(1.0, self._turn) * slope_share, 0.0) * (1 - abs(self._turn))
        return ramp(abs(self._turn) - later, *SLIDE_STARTS)

    def _angle_rate(self, goal: float, deepest: float) -> float:
        """Swinging the tail out costs cornering force, so a weak car off the throttle eases out."""
        rate = clamp((goal - self._angle) / TARGET_TIME, -MAX_ANGLE_RATE, MAX_ANGLE_RATE)
        if rate * self._angle <= 0:
            held = ramp(self._key * copysign(1.0, self._angle), 0.4, 0.8) * bool(goal)
            fastest = lerp(MAX_ANGLE_RATE, EASING_RATE, held)
        else:
            vigor = max(self._strength, ramp(self._throttle, 0.6, 0.95), min(self._flick, 1.0))
            fastest = max(deepest, radians(6)) / lerp(0.9, 0.25, vigor)
        return clamp(rate, -fastest, fastest)


def _slope_pull(frame: Frame) -> float:
    """Gravity's pull to the left of the path, in m/s²."""
    forward, leftward = frame.accel_from_slope
    slide = frame.drift_angle
    return (leftward * cos(slide) - forward * sin(slide)) * going_ahead(frame)


def _peak_power(car: CarSetup) -> float:
    """In watts, over the upper half of the rev range."""
    curve, redline = TorqueCurve(car.engine), car.engine.redline_rpm
    rpms = (redline * tenths / 10 for tenths in range(5, 10))
    return max(curve.at(rpm) * rpm * RPM for rpm in rpms)
