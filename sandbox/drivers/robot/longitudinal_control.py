"""The robot's pedals and gears: how hard to drive and brake with the grip that cornering leaves.

A sliding tire's force has a fixed size and points against its slip, so wheelspin tilts it from
sideways to forward. Steering keeps the front's force in balance with the rear's, so more tilt
means less cornering at both ends, and more speed. Both widen the line. So in a drift the robot
steers for the angle, and spins the wheels for the path.
"""

from math import atan2, copysign, cos, hypot, pi, radians, sin, sqrt, tan

from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.drivers.controllers import SpeedController, sliding_rear_force, soft_acos
from sandbox.drivers.robot.envelope import PerformanceEnvelope
from sandbox.drivers.robot.lateral_control import INTERVAL, AxleState, YawController
from sandbox.drivers.robot.path import PathFollower
from sandbox.vehicle.engine import TorqueCurve
from sandbox.vehicle.gearbox import upshift_speeds
from sandbox.vehicle.setup import CarSetup

# The gains and shares below were tuned by hand, on every bundled car and track.
RELIEF = 0.15
"""The share of the rear's grip by which the throttle may offset its brakes."""
BRAKE_TIME = 0.16
"""How gently the brake comes on in a drift, where it also turns the car."""
FRONT_FLOOR, REAR_FLOOR = 0.35, 0.2
"""The shares of grip that the pedals may always use, since they cost little cornering."""

MAX_TILT = radians(75)
LOCKED = 0.85
"""How near the rear wheels may come to locking."""
HANDBRAKING = 0.37, 0.2
"""Shares of grip wanted for slowing: all on the handbrake, and all on the throttle."""
LATCH = 0.3
"""Half a pull would only grip, so the handbrake stays on until this much less is wanted."""
REAR_HELP = 0.5
"""The share of a change in yaw rate that the rear tires help with."""
TILT_TIME = 0.1

HYSTERESIS = 0.88
"""A gear is kept down to this share of the speed at which it was taken."""
HEADROOM = 1.55
"""Tread speed over road speed to leave room for, if the next gear can just spin the tires."""


class PedalController:
    """Forces are in newtons at the road. `drive` is the engine's, and negative when it drags."""

    def __init__(self, car: CarSetup) -> None:
        body, engine, radius = car.body, car.engine, car.tires.radius
        self._mass, self._front_weight = body.mass, body.front_weight
        self._handbrake = car.brakes.handbrake_torque / radius + 1e-6
        self._torque = TorqueCurve(engine)
        self._engine_inertia, self._wheel_mass = engine.inertia, car.tires.inertia / radius**2
        self._brakes, self._bias = car.brakes.torque / radius + 1e-6, car.brakes.front_bias
        self._with_wheels = 1 + 4 * self._wheel_mass / body.mass
        self._drift_braking = 0.0
        self._front_drive = car.drivetrain.front_drive
        self._traction = SpeedController(car)

    def update(self, frame: Frame) -> None:
        """Find what the engine can do at its present speed, in its present gear."""
        leverage = self._traction.leverages[frame.gear]
        self._full_thrust = self._torque.at(frame.rpm) * leverage
        self._coasting = -self._torque.drag_at(frame.rpm) * leverage
        self._engine_mass = self._engine_inertia * leverage**2
        """The flywheel's inertia, as a mass at the treads."""

    def force_for(self, state: AxleState, acceleration: float) -> float:
        """The push along the road that gives an acceleration, against drag and tire scrub."""
        frame = state.frame
        along = frame.accel_long * state.cos_angle - frame.accel_lat * state.sin_angle
        lost = state.front_long + state.rear_long - self._mass * along
        mass = self._mass * self._with_wheels + self._engine_mass
        return mass * acceleration + lost * ramp(frame.speed, 1, 3)

    def gripping(self, state: AxleState, force: float, lateral: float) -> tuple[float, float]:
        """The drive and the braking that come nearest to a force, with no tire let go."""
        front_drive, rear_drive = self._front_drive, 1 - self._front_drive
        if force > self._coasting:
            # Turning comes before speeding up, so the grip that it asks for is set aside.
            turning = self._mass * lateral
            front = _spare(state.front_grip, turning * self._front_weight, FRONT_FLOOR)
            rear = _spare(state.rear_grip, turning * (1 - self._front_weight), REAR_FLOOR)
            most = min(front / (front_drive + 1e-6), rear / (rear_drive + 1e-6))
            share = front / state.front_grip if front_drive > 0.5 else rear / state.rear_grip
            revving = (self._engine_mass + 2 * self._wheel_mass) * state.mean_accel
            correction = self._traction.traction_correction(state.frame, share)
            drive = min(force, most + revving + correction)
            return max(drive, -most, self._coasting), 0.0
        return self._slowing(state, force, lateral)

    def _slowing(self, state: AxleState, force: float, lateral: float) -> tuple[float, float]:
        """The engine drags only as far as the driven tires have grip left for it.

        With rear-wheel drive, a little throttle can also relieve rear tires of too much brake.
        """
        turning = min(self._mass * abs(lateral) * self._front_weight, 0.8 * state.front_grip)
        turning = max(turning, abs(state.front_lat))
        front = _spare(state.front_grip, turning, FRONT_FLOOR) * self._with_wheels
        rear = _spare(state.rear_grip, state.rear_lat, REAR_FLOOR) * self._with_wheels
        bias, front_drive = self._bias, self._front_drive
        relief = 0.0 if front_drive else RELIEF * state.rear_grip
        most = min(front / (bias + 1e-6), (rear + relief) / (1 - bias + 1e-6))
        most = min(most * self._anti_lock(state), self._brakes)
        braking = min(self._coasting - force, most)
        room = min(
            (front - braking * bias) / (front_drive + 1e-6),
            (0.85 * rear - braking * (1 - bias)) / (1 - front_drive + 1e-6),
        )
        room -= self._engine_mass * min(state.mean_accel, 0.0)
        drive = clamp(-room, self._coasting, relief)
        return drive, min(drive - force, most)

    def drifting(
        self, state: AxleState, force: float, push: float, wheelspin: float
    ) -> tuple[float, float]:
        """Spin or drag the rear tires to make `push`, and brake the front down to `force`."""
        spare = _spare(state.front_grip, state.front_lat, REAR_FLOOR)
        # Braking wheels that are counter-steered turn the car into the slide, so it costs nothing.
        counter = -sin(state.frame.steer_angle) * copysign(1.0, state.rear_slide)
        most = max(0.7 * spare, counter * state.front_grip) * self._anti_lock(state)
        braking = clamp(push - force, 0.0, most) / max(self._bias, 0.5)
        braking = min(braking, self._brakes)
        if push > 0:
            unused = self._full_thrust - push
            braking = min(braking, max(unused, 0.0) / (1 - self._bias + 1e-6))
        self._drift_braking = braking = lerp(self._drift_braking, braking, INTERVAL / BRAKE_TIME)
        drive = (
            push
            + braking * (1 - self._bias)
            + self._traction.wheelspin_force(state.frame, wheelspin - state.wheelspin)
        )
        if drive > 0:
            drive = min(drive / max(1 - self._front_drive, 0.3), self._full_thrust)
        return drive, braking

    def pedals(self, drive: float, braking: float) -> tuple[float, float, float]:
        """The throttle, the brake, and the handbrake for more drag than the engine has."""
        coasting = self._coasting
        throttle = (drive - coasting) / (self._full_thrust - coasting + 1e-6)
        handbrake = (coasting - drive) / self._handbrake
        return clamp(throttle, 0.0, 1.0), braking / self._brakes, clamp(handbrake, 0.0, 1.0)

    def _anti_lock(self, state: AxleState) -> float:
        fl, fr, _, _ = state.frame.wheels
        lock_up = -(fl.slip_ratio + fr.slip_ratio) / 2
        return 1 - 0.7 * ramp(lock_up / fl.peak_slip_angle, 0.8, 2.5)


def _spare(grip: float, sideways: float, floor: float) -> float:
    """What a friction circle has left."""
    return sqrt(max(grip * grip - sideways * sideways, (floor * grip) ** 2))


class WheelspinController:
    """Tilts the sliding rear tires' force, to hold a drifting car on its line."""

    def __init__(self, car: CarSetup, yaw: YawController) -> None:
        body = car.body
        # With all-wheel drive the handbrake drags the front too, and a long pull gains nothing.
        self._latch = LATCH if car.drivetrain.layout == "rwd" else 0.0
        self._mass, self._to_front, self._to_rear = body.mass, body.to_front_axle, body.to_rear_axle
        self._yaw = yaw
        self._tilt = 0.0
        self.power = 1.0
        """From 0 on the handbrake to 1 on the throttle."""

    def choose_power(self, state: AxleState, follower: PathFollower, acceleration: float) -> None:
        """Two tilts give any cornering: forward by the throttle, and backward by the handbrake.

        The handbrake is for braking into a turn. Near the limit, the throttle scrubs off enough.
        """
        coasting = ramp(
            self._latch * (1 - self.power) - acceleration / follower.cornering, *HANDBRAKING
        )
        loaded = ramp(abs(follower.lateral) / follower.cornering, 0.7, 0.85)
        loaded *= ramp(abs(state.rear_angle), radians(12), radians(24))
        loaded *= ramp(state.speed / (follower.planned_speed + 1e-6), 1.09, 1.03)
        self.power += (max(coasting, loaded) - self.power) * INTERVAL / TILT_TIME

    def aim(
        self, state: AxleState, lateral: float, moment: float, angle: float
    ) -> tuple[float, float]:
        """The rear's forward push and its wheelspin, for an acceleration across the path."""
        moment *= REAR_HELP
        side = copysign(1.0, state.rear_slide)
        size = sliding_rear_force(state.frame)
        best, spread = self._tilts_for_path(state, side, size, lateral, moment)

        # The angle comes before the line: the front must be able to balance what the rear does.
        least, most = self._yaw.front_reach(state, side)
        low = soft_acos((self._to_front * most - side * moment) / (self._to_rear * size))
        high = soft_acos((self._to_front * least - side * moment) / (self._to_rear * size))
        forward = min(clamp(best + spread, low, high), MAX_TILT)
        backward = max(min(best - spread, -low), -high, LOCKED * (abs(state.rear_angle) - pi / 2))
        self._tilt += (
            (lerp(min(backward, forward), forward, self.power) - self._tilt) * INTERVAL / TILT_TIME
        )
        slide = abs(state.rear_slide)
        slide = clamp(state.speed * sin(abs(angle)), slide, slide + 0.1 * state.speed)
        return size * sin(self._tilt), slide * tan(self._tilt)

    def _tilts_for_path(
        self, state: AxleState, side: float, size: float, lateral: float, moment: float
    ) -> tuple[float, float]:
        """The tilt that corners hardest, and how far to either side of it gives just enough.

        Solves force across the path = size × (a cos tilt + b sin tilt) + rest.
        """
        counter = -side * state.frame.steer_angle
        along, across = state.cos_angle, side * state.sin_angle
        front_effect = along + tan(counter) * across
        a, b = along + front_effect * self._to_rear / self._to_front, across
        rest = front_effect * side * moment / self._to_front
        rest += state.mean_front_long * across / cos(counter)
        return atan2(b, a), soft_acos((side * self._mass * lateral - rest) / (size * hypot(a, b)))


class DriftGearSelector:
    """Leaves revs for wheelspin. The stronger the next gear is, the earlier it is taken."""

    def __init__(self, car: CarSetup, envelope: PerformanceEnvelope) -> None:
        self._upshifts = upshift_speeds(car)
        self._next_strengths = [envelope.strength(1.0, speed + 1) for speed in self._upshifts]

    def choose(self, state: AxleState, angle: float) -> int:
        """`angle` is the deepest drift that is expected."""
        gear = max(state.frame.gear, 1)
        if gear <= len(self._upshifts) and state.speed > self._shift_speed(state, angle, gear):
            return gear + 1
        if gear > 1 and state.speed < HYSTERESIS * self._shift_speed(state, angle, gear - 1):
            return gear - 1
        return gear

    def _shift_speed(self, state: AxleState, angle: float, gear: int) -> float:
        least = 1 / cos(clamp(angle, radians(25), radians(70)))
        strength = self._next_strengths[gear - 1] / state.surface
        headroom = clamp(HEADROOM * strength**2, least, 3.0)
        return self._upshifts[gear - 1] / headroom
