"""The pedal travel that gives a wanted force, for the assists, the robots and the lab."""

from math import cos, inf, sin, sqrt
from typing import Final

from sandbox.core.controls import REVERSE
from sandbox.core.frame import Frame
from sandbox.core.maths import ramp
from sandbox.core.stateful import Copyable
from sandbox.vehicle.engine import TorqueCurve
from sandbox.vehicle.gearbox import overall_ratios
from sandbox.vehicle.setup import CarSetup
from sandbox.vehicle.tires import tire_curve

WHEELSPIN_GAIN: Final = 8.0
"""How quickly, per second, the driven wheels are brought to the wanted speed."""
USEFUL_GRIP: Final = 0.985
"""The last of a tire's grip takes a lot of slip and gives little."""
FRONT_BRAKING, REAR_BRAKING = 0.95, 0.8
"""The most of each axle's grip to brake with. The rear keeps more, to keep the car straight."""
LOCKING, RELEASE = (0.8, 2.5), 0.7
"""Over these multiples of the front tires' peak slip, this share of the brake is let off."""
SLOWEST_TREAD: Final = 3.0
"""Slip is reckoned against no less than this speed, or a car at rest could not pull away."""


def accel_along_path(frame: Frame) -> float:
    """How quickly the car gains speed, whichever way it points."""
    return frame.accel_long * cos(frame.drift_angle) + frame.accel_lat * sin(frame.drift_angle)


def spare_grip(grip: float, used: float, floor: float) -> float:
    """What a friction circle has left at right angles, and at least the share `floor` of it."""
    return sqrt(max(grip * grip - used * used, (floor * grip) ** 2))


def anti_lock(frame: Frame) -> float:
    """The share of the brake to keep on, which falls as the front wheels begin to lock."""
    fl, fr, _, _ = frame.wheels
    lock_up = -(fl.slip_ratio + fr.slip_ratio) / 2
    return 1 - RELEASE * ramp(lock_up / fl.peak_slip_angle, *LOCKING)


class SpeedController(Copyable):
    """Traction control and anti-lock braking. A pedal's travel may come out above 1.

    Forces are in newtons at the road.
    """

    def __init__(self, car: CarSetup) -> None:
        radius, brakes = car.tires.radius, car.brakes
        self.leverages = {gear: abs(ratio) / radius for gear, ratio in overall_ratios(car).items()}
        """In each gear, the force for each N m of the engine."""
        self.brakes, self.front_bias = brakes.torque / radius + 1e-6, brakes.front_bias
        self.front_drive = car.drivetrain.front_drive
        self.drives_rear = self.front_drive < 1
        self.wheel_mass = car.tires.inertia / radius**2
        """One wheel's inertia, as a mass at its tread."""
        self._mass, self._engine_inertia = car.body.mass, car.engine.inertia
        self._torque = TorqueCurve(car.engine)
        driven = tire_curve(car.tires.rear if self.drives_rear else car.tires.front)
        self._useful_slip = driven.slip_for(USEFUL_GRIP) / driven.peak_slip_angle

    def engine_mass(self, frame: Frame) -> float:
        """The flywheel's inertia, as a mass at the treads."""
        return self._engine_inertia * self.leverages[frame.gear] ** 2

    def full_thrust(self, frame: Frame) -> float:
        return self._torque.at(frame.rpm) * self.leverages[frame.gear]

    def coasting(self, frame: Frame) -> float:
        """The engine's push with the throttle shut, which is a drag."""
        return -self._torque.drag_at(frame.rpm) * self.leverages[frame.gear]

    def driven_grip(self, frame: Frame) -> float:
        """The most drive that the tires can take."""
        fl, fr, rl, rr = frame.wheels
        if self.drives_rear:
            return (rl.peak_force_long + rr.peak_force_long) / (1 - self.front_drive)
        return fl.peak_force_long + fr.peak_force_long

    def force_for(self, frame: Frame, acceleration: float) -> float:
        """The push that gives an acceleration along the path, against drag and tire scrub."""
        pushing = sum([wheel.force_long for wheel in frame.wheels], 0.0)
        lost = (pushing - self._mass * accel_along_path(frame)) * ramp(frame.speed, 1.0, 3.0)
        return (self._mass + 4 * self.wheel_mass + self.engine_mass(frame)) * acceleration + lost

    def traction_control(self, frame: Frame, share: float) -> float:
        """The throttle that uses a share of the driven tires' grip, corrected by their slip."""
        return self.throttle_for(frame, share, self.traction_correction(frame, share))

    def traction_correction(self, frame: Frame, share: float) -> float:
        """The drive to add while the driven tires slip too little, or to take off if too much."""
        left, right = frame.wheels[:2] if self.front_drive > 0.5 else frame.wheels[2:]
        useful = self._useful_slip * left.peak_slip_angle * left.longitudinal_grip * share
        slip = (left.slip_ratio + right.slip_ratio) / 2 * (-1 if frame.gear == REVERSE else 1)
        speed = max(abs(left.velocity_long), SLOWEST_TREAD)
        return self.wheelspin_force(frame, (useful - slip) * speed)

    def wheelspin_force(self, frame: Frame, shortfall: float) -> float:
        """The drive that speeds the driven treads, and the engine, up by some m/s."""
        return (self.engine_mass(frame) + 2 * self.wheel_mass) * WHEELSPIN_GAIN * shortfall

    def throttle_for(self, frame: Frame, share: float, extra: float = 0.0) -> float:
        """The throttle that drives with a share of the driven tires' grip, plus `extra` newtons."""
        if not self.leverages[frame.gear] or frame.clutch > 0.5:
            return inf
        revving = self.engine_mass(frame) * max(accel_along_path(frame), 0.0)
        return self.throttle_for_drive(frame, share * self.driven_grip(frame) + extra + revving)

    def throttle_for_drive(self, frame: Frame, drive: float) -> float:
        coasting = self.coasting(frame)
        return (drive - coasting) / (self.full_thrust(frame) - coasting + 1e-6)

    def brake_short_of_locking(self, frame: Frame) -> float:
        """The hardest braking that leaves both axles rolling."""
        fl, fr, rl, rr = frame.wheels
        front = FRONT_BRAKING * (fl.peak_force_long + fr.peak_force_long) / (self.front_bias + 1e-6)
        rear = (
            REAR_BRAKING * (rl.peak_force_long + rr.peak_force_long) / (1 - self.front_bias + 1e-6)
        )
        return min(front, rear) / self.brakes * anti_lock(frame)
