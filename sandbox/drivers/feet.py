"""Pedal skills: the pedal travel that uses a wanted share of grip, from the setup's numbers."""

from math import cos, inf, sin

from sandbox.core.frame import Frame
from sandbox.core.maths import ramp
from sandbox.vehicle.engine import TorqueCurve
from sandbox.vehicle.gearbox import overall_ratio
from sandbox.vehicle.setup import CarSetup

FRONT_BRAKING, REAR_BRAKING = 0.95, 0.8
"""The most of each axle's grip to brake with. The rear keeps more, to keep the car straight."""


class Feet:
    def __init__(self, car: CarSetup) -> None:
        self._car = car
        self._torque = TorqueCurve(car.engine)
        self._front_drive = car.drivetrain.front_drive
        self.drives_rear = self._front_drive < 1
        self._drag = car.engine.braking * self._torque.peak / car.engine.redline_rpm
        braking = car.brakes.torque / car.tires.radius
        self._front_braking = braking * car.brakes.front_bias
        self._rear_braking = braking - self._front_braking

    def throttle_for(self, frame: Frame, share: float) -> float:
        """The throttle that drives with a share of the driven tires' grip. It may exceed 1."""
        fl, fr, rl, rr = frame.wheels
        leverage = abs(overall_ratio(self._car, frame.gear)) / self._car.tires.radius
        if not leverage or frame.clutch > 0.5:
            return inf
        front, rear = fl.peak_force + fr.peak_force, rl.peak_force + rr.peak_force
        grip = front if not self.drives_rear else rear / (1 - self._front_drive)
        drag = self._drag * (frame.rpm - self._car.engine.idle_rpm)
        gaining = frame.accel_long * cos(frame.drift_angle) + frame.accel_lat * sin(
            frame.drift_angle
        )
        revving = self._car.engine.inertia * leverage * max(gaining, 0.0)
        return (share * grip / leverage + revving + drag) / (
            self._torque.at(frame.rpm) + drag + 1e-6
        )

    def brake_short_of_locking(self, frame: Frame) -> float:
        """The hardest braking that leaves both axles rolling. It may exceed 1."""
        fl, fr, rl, rr = frame.wheels
        front = FRONT_BRAKING * (fl.peak_force + fr.peak_force) / (self._front_braking + 1e-6)
        rear = REAR_BRAKING * (rl.peak_force + rr.peak_force) / (self._rear_braking + 1e-6)
        lock_up = -(fl.slip_ratio + fr.slip_ratio) / 2
        return min(front, rear) * (1 - 0.6 * ramp(lock_up, 0.15, 0.5))
