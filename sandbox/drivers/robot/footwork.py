"""The pedals by forces: how hard to drive and brake with the grip that cornering leaves."""

from math import sqrt

from sandbox.core.maths import clamp, ramp
from sandbox.drivers.robot.motion import Motion
from sandbox.vehicle.engine import TorqueCurve
from sandbox.vehicle.gearbox import overall_ratio
from sandbox.vehicle.running_gear import AIR_DENSITY
from sandbox.vehicle.setup import CarSetup
from sandbox.vehicle.tires import tire_curve

SPIN_GAIN = 9.0
"""How quickly, per second, the driven wheels are brought to the wheelspin that is wanted."""
FRONT_FLOOR, REAR_FLOOR = 0.35, 0.2
"""The shares of grip that the pedals may always use, since they cost little cornering."""


class Footwork:
    """Forces are in newtons at the road. `drive` is the engine's, and negative when it drags."""

    def __init__(self, car: CarSetup) -> None:
        body, engine, radius = car.body, car.engine, car.tires.radius
        self._mass, self._front_weight = body.mass, body.front_weight
        self._drag = AIR_DENSITY * body.drag_area / 2
        self._torque, self._idle = TorqueCurve(engine), engine.idle_rpm
        self._engine_drag = engine.braking * self._torque.peak / (engine.redline_rpm - self._idle)
        gears = range(-1, len(car.drivetrain.gears) + 1)
        self._leverages = {gear: abs(overall_ratio(car, gear)) / radius for gear in gears}
        self._engine_inertia, self._wheel_mass = engine.inertia, car.tires.inertia / radius**2
        self._brakes, self._bias = car.brakes.torque / radius + 1e-6, car.brakes.front_bias
        self._front_drive = car.drivetrain.front_drive
        driven = tire_curve(car.tires.front if self._front_drive == 1 else car.tires.rear)
        self._useful_slip = driven.slip_for(0.97) / driven.peak_slip_angle

    def force_for(self, motion: Motion, acceleration: float) -> float:
        """The push along the road that gives an acceleration, against drag and tire scrub."""
        frame = motion.frame
        along = frame.accel_long * motion.cos_angle - frame.accel_lat * motion.sin_angle
        lost = motion.front_long + motion.rear_long - self._mass * along
        return (self._mass + 4 * self._wheel_mass) * acceleration + lost * ramp(frame.speed, 1, 3)

    def gripping(self, motion: Motion, force: float, lateral: float) -> tuple[float, float]:
        """The drive and the braking that come nearest to a force, with no tire let go."""
        front = _spare(motion.front_grip, self._mass * lateral * self._front_weight, FRONT_FLOOR)
        rear_need = max(self._mass * abs(lateral) * (1 - self._front_weight), abs(motion.rear_lat))
        rear = _spare(motion.rear_grip, rear_need, REAR_FLOOR)
        front_drive, rear_drive = self._front_drive, 1 - self._front_drive
        coasting = self._coasting(motion)
        if force > coasting:
            most = min(front / (front_drive + 1e-6), rear / (rear_drive + 1e-6))
            drive = min(force, most + self._traction_control(motion, front, rear))
            return max(drive, -most), 0.0
        # The engine's drag is used only as far as the driven tires have grip left for it.
        most = min(front / (self._bias + 1e-6), 0.95 * rear / (1 - self._bias + 1e-6))
        braking = min(coasting - force, most * self._anti_lock(motion), self._brakes)
        room = min(
            (front - braking * self._bias) / (front_drive + 1e-6),
            (0.8 * rear - braking * (1 - self._bias)) / (rear_drive + 1e-6),
        )
        return clamp(-room, coasting, 0.0), braking

    def drifting(
        self, motion: Motion, force: float, push: float, wheelspin: float
    ) -> tuple[float, float]:
        """Spin the rear tires to make `push`, and take any excess over `force` off at the front."""
        _, _, rl, rr = motion.frame.wheels
        excess = motion.rear_long - force + max(motion.front_long, 0.0)
        front = _spare(
            motion.front_grip, motion.rear_lat * motion.front_grip / motion.rear_grip, 0.3
        )
        braking = clamp(excess, 0.0, 0.8 * front * self._anti_lock(motion)) / max(self._bias, 0.5)
        braking = min(braking, self._brakes)
        spinning = min(rl.slip_ratio, rr.slip_ratio) * motion.forward
        drive = push + braking * (1 - self._bias) + self._spin_force(motion, wheelspin - spinning)
        return drive / (1 - self._front_drive), braking

    def pedals(self, motion: Motion, drive: float, braking: float) -> tuple[float, float]:
        """The throttle and the brake."""
        frame, coasting = motion.frame, self._coasting(motion)
        full = self._torque.at(frame.rpm) * self._leverages[frame.gear]
        throttle = (drive - coasting) / (full - coasting + 1e-6)
        return clamp(throttle, 0.0, 1.0), braking / self._brakes

    def _coasting(self, motion: Motion) -> float:
        frame = motion.frame
        return -self._engine_drag * (frame.rpm - self._idle) * self._leverages[frame.gear]

    def _spin_force(self, motion: Motion, shortfall: float) -> float:
        """What it takes to speed the driven treads up, and the engine with them."""
        engine = self._engine_inertia * self._leverages[motion.frame.gear] ** 2
        return (engine + 2 * self._wheel_mass) * SPIN_GAIN * shortfall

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
        return self._spin_force(motion, (useful - slip) * max(motion.forward, 3.0))

    def _anti_lock(self, motion: Motion) -> float:
        fl, fr, rl, rr = motion.frame.wheels
        lock_up = -min(fl.slip_ratio + fr.slip_ratio, rl.slip_ratio + rr.slip_ratio) / 2
        return 1 - 0.7 * ramp(lock_up / fl.peak_slip_angle, 0.6, 2.5)


def _spare(grip: float, sideways: float, floor: float) -> float:
    """What a friction circle has left."""
    return sqrt(max(grip * grip - sideways * sideways, (floor * grip) ** 2))
