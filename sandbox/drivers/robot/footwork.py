"""The pedals by forces: how hard to drive and brake with the grip that cornering leaves."""

from math import copysign, sin, sqrt

from sandbox.core.maths import clamp, lerp, ramp
from sandbox.drivers.robot.cadence import INTERVAL
from sandbox.drivers.robot.motion import Motion
from sandbox.vehicle.engine import TorqueCurve
from sandbox.vehicle.gearbox import overall_ratio
from sandbox.vehicle.setup import CarSetup
from sandbox.vehicle.tires import tire_curve

SPIN_GAIN = 9.0
"""How quickly, per second, the driven wheels are brought to the wheelspin that is wanted."""
RELIEF = 0.15
"""The share of the rear's grip by which the throttle may offset its brakes."""
DAB_TIME = 0.16
"""How gently the brake comes on in a drift, where it also turns the car."""
FRONT_FLOOR, REAR_FLOOR = 0.35, 0.2
"""The shares of grip that the pedals may always use, since they cost little cornering."""


class Footwork:
    """Forces are in newtons at the road. `drive` is the engine's, and negative when it drags."""

    def __init__(self, car: CarSetup) -> None:
        body, engine, radius = car.body, car.engine, car.tires.radius
        self._mass, self._front_weight = body.mass, body.front_weight
        self._handbrake = car.brakes.handbrake_torque / radius + 1e-6
        self._torque, self._idle = TorqueCurve(engine), engine.idle_rpm
        self._engine_drag = engine.braking * self._torque.peak / (engine.redline_rpm - self._idle)
        gears = range(-1, len(car.drivetrain.gears) + 1)
        self._leverages = {gear: abs(overall_ratio(car, gear)) / radius for gear in gears}
        self._engine_inertia, self._wheel_mass = engine.inertia, car.tires.inertia / radius**2
        self._brakes, self._bias = car.brakes.torque / radius + 1e-6, car.brakes.front_bias
        self._with_wheels = 1 + 4 * self._wheel_mass / body.mass
        self._dab = 0.0
        self._front_drive = car.drivetrain.front_drive
        driven = tire_curve(car.tires.front if self._front_drive == 1 else car.tires.rear)
        self._useful_slip = driven.slip_for(0.97) / driven.peak_slip_angle

    def force_for(self, motion: Motion, acceleration: float) -> float:
        """The push along the road that gives an acceleration, against drag and tire scrub."""
        frame = motion.frame
        along = frame.accel_long * motion.cos_angle - frame.accel_lat * motion.sin_angle
        lost = motion.front_long + motion.rear_long - self._mass * along
        mass = self._mass * self._with_wheels + self._engine_mass(motion)
        return mass * acceleration + lost * ramp(frame.speed, 1, 3)

    def gripping(self, motion: Motion, force: float, lateral: float) -> tuple[float, float]:
        """The drive and the braking that come nearest to a force, with no tire let go."""
        front_drive, rear_drive = self._front_drive, 1 - self._front_drive
        coasting = self._coasting(motion)
        if force > coasting:
            # Turning comes before speeding up, so the grip that it asks for is set aside.
            turning = self._mass * lateral
            front = _spare(motion.front_grip, turning * self._front_weight, FRONT_FLOOR)
            rear = _spare(motion.rear_grip, turning * (1 - self._front_weight), REAR_FLOOR)
            most = min(front / (front_drive + 1e-6), rear / (rear_drive + 1e-6))
            drive = min(force, most + self._traction_control(motion, front, rear))
            return max(drive, -most, coasting), 0.0
        return self._slowing(motion, force, coasting, lateral)

    def _slowing(
        self, motion: Motion, force: float, coasting: float, lateral: float
    ) -> tuple[float, float]:
        """The engine drags only as far as the driven tires have grip left for it.

        With rear-wheel drive, a little throttle can also relieve rear tires of too much brake.
        """
        turning = min(self._mass * abs(lateral) * self._front_weight, 0.8 * motion.front_grip)
        turning = max(turning, abs(motion.front_lat))
        front = _spare(motion.front_grip, turning, FRONT_FLOOR) * self._with_wheels
        rear = _spare(motion.rear_grip, motion.rear_lat, REAR_FLOOR) * self._with_wheels
        bias, front_drive = self._bias, self._front_drive
        relief = 0.0 if front_drive else RELIEF * motion.rear_grip
        most = min(front / (bias + 1e-6), (rear + relief) / (1 - bias + 1e-6))
        most = min(most * self._anti_lock(motion), self._brakes)
        braking = min(coasting - force, most)
        room = min(
            (front - braking * bias) / (front_drive + 1e-6),
            (0.85 * rear - braking * (1 - bias)) / (1 - front_drive + 1e-6),
        )
        room -= self._engine_mass(motion) * min(motion.steady_gain, 0.0)
        drive = clamp(-room, coasting, relief)
        return drive, min(drive - force, most)

    def drifting(
        self, motion: Motion, force: float, push: float, wheelspin: float
    ) -> tuple[float, float]:
        """Spin or drag the rear tires to make `push`, and brake the front down to `force`."""
        spare = _spare(motion.front_grip, motion.front_lat, REAR_FLOOR)
        # Braking wheels that are counter-steered turn the car into the slide, so it costs nothing.
        counter = -sin(motion.frame.steer_angle) * copysign(1.0, motion.rear_slide)
        most = max(0.7 * spare, counter * motion.front_grip) * self._anti_lock(motion)
        braking = clamp(push - force, 0.0, most) / max(self._bias, 0.5)
        braking = min(braking, self._brakes)
        if push > 0:
            unused = self._full_thrust(motion) - push
            braking = min(braking, max(unused, 0.0) / (1 - self._bias + 1e-6))
        self._dab = braking = lerp(self._dab, braking, INTERVAL / DAB_TIME)
        drive = (
            push
            + braking * (1 - self._bias)
            + self._spin_force(motion, wheelspin - motion.wheelspin)
        )
        if drive > 0:
            drive = min(drive / max(1 - self._front_drive, 0.3), self._full_thrust(motion))
        return drive, braking

    def pedals(self, motion: Motion, drive: float, braking: float) -> tuple[float, float, float]:
        """The throttle, the brake, and the handbrake for more drag than the engine has."""
        coasting = self._coasting(motion)
        throttle = (drive - coasting) / (self._full_thrust(motion) - coasting + 1e-6)
        handbrake = (coasting - drive) / self._handbrake
        return clamp(throttle, 0.0, 1.0), braking / self._brakes, clamp(handbrake, 0.0, 1.0)

    def _full_thrust(self, motion: Motion) -> float:
        return self._torque.at(motion.frame.rpm) * self._leverages[motion.frame.gear]

    def _coasting(self, motion: Motion) -> float:
        frame = motion.frame
        return -self._engine_drag * (frame.rpm - self._idle) * self._leverages[frame.gear]

    def _spin_force(self, motion: Motion, shortfall: float) -> float:
        """What it takes to speed the driven treads up, and the engine with them."""
        return (self._engine_mass(motion) + 2 * self._wheel_mass) * SPIN_GAIN * shortfall

    def _engine_mass(self, motion: Motion) -> float:
        """The flywheel's inertia, as a mass at the treads."""
        return self._engine_inertia * self._leverages[motion.frame.gear] ** 2

    def _traction_control(self, motion: Motion, front: float, rear: float) -> float:
        """More drive while the driven tires slip less than is useful, and less beyond that."""
        fl, fr, rl, rr = motion.frame.wheels
        left, right, spare = (
            (fl, fr, front / motion.front_grip)
            if self._front_drive > 0.5
            else (rl, rr, rear / motion.rear_grip)
        )
        useful = self._useful_slip * left.peak_slip_angle * spare
        slip = (left.slip_ratio + right.slip_ratio) / 2
        revving = (self._engine_mass(motion) + 2 * self._wheel_mass) * motion.steady_gain
        return revving + self._spin_force(motion, (useful - slip) * max(motion.forward, 3.0))

    def _anti_lock(self, motion: Motion) -> float:
        fl, fr, _, _ = motion.frame.wheels
        lock_up = -(fl.slip_ratio + fr.slip_ratio) / 2
        return 1 - 0.7 * ramp(lock_up / fl.peak_slip_angle, 0.8, 2.5)


def _spare(grip: float, sideways: float, floor: float) -> float:
    """What a friction circle has left."""
    return sqrt(max(grip * grip - sideways * sideways, (floor * grip) ** 2))
