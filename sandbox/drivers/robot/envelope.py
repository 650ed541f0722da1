"""What a setup can do: how hard it can corner, brake and accelerate, and how well it drifts."""

from collections.abc import Sequence
from math import atan2, inf, radians, sqrt
from typing import Final, NamedTuple

import numpy as np

from sandbox.core.frame import Frame, WheelFrame
from sandbox.core.maths import GRAVITY, clamp, lerp, ramp
from sandbox.core.stateful import Copyable
from sandbox.core.surfaces import SURFACES
from sandbox.vehicle.engine import RPM, TorqueCurve
from sandbox.vehicle.gearbox import overall_ratio, upshift_speeds
from sandbox.vehicle.setup import AIR_DENSITY, CarSetup, Tire
from sandbox.vehicle.suspension import steady_loads
from sandbox.vehicle.tires import TireCurve, tire_curve

TOP_SPEED: Final = 150
"""No plan goes faster, in m/s."""

STEADY_FRONT, STEADY_REAR = 1 / 1.027, 1.027
"""Even a steady turn takes some drive, which moves load to the rear."""
CONDITIONS = 0.4, 1.05
SQUAT: Final = 1.1
"""A drift moves load to the rear axle."""
DEEPEST_DRIFT: Final = radians(40)
LOCK_SHARE: Final = 0.87
"""Of the steering lock, for the drift angle. The rest is kept for catching the car."""


class AxleGrip(NamedTuple):
    weight: float
    """Its share of the car's, at rest."""
    grip: float
    """Force per unit load on asphalt, with the load moved to the outer wheel."""
    longitudinal_grip: float
    curve: TireCurve
    nominal_load: float

    def condition(self, wheels: Sequence[WheelFrame]) -> float:
        """The share of its best grip that it has, after heat, wear and camber."""
        now = best = 1.0
        for wheel in wheels:
            surface = SURFACES[wheel.surface].grip
            now += wheel.peak_force
            best += self.curve.peak_force(wheel.load, self.nominal_load) * surface
        return clamp(now / best, *CONDITIONS)

    def spare(self, surface: float, lateral: float, share: float, gain: float) -> float:
        """The most g along the road, if it does a share of that work and gains load with it.

        Solves (share × x)² + (weight × lateral)² = grip² × (weight + gain × x)² for x.
        """
        grip, share = self.grip * surface, share / self.longitudinal_grip
        left = self.weight**2 * (grip * grip - lateral * lateral)
        if left <= 0.0:
            return 0.0
        gained = grip * grip * self.weight * gain
        square = gained * gained + (share * share - (grip * gain) ** 2) * left
        divisor = sqrt(square) - gained if square > 0.0 else 0.0
        return left / divisor if divisor > 0.0 else inf


class PerformanceEnvelope(Copyable):
    """Accelerations are in m/s², and `surface` is the ground's grip as a share of asphalt's."""

    def __init__(self, car: CarSetup) -> None:
        body, tires = car.body, car.tires
        limit = min(tires.front.max_grip, tires.rear.max_grip) * body.mass * GRAVITY
        loads = steady_loads(car, 0.0, limit)
        self._front = _axle(car, tires.front, body.front_weight, loads[:2])
        self._rear = _axle(car, tires.rear, 1 - body.front_weight, loads[2:])
        self._pitch = body.cg_height / body.wheelbase
        self._front_bias, self._front_drive = car.brakes.front_bias, car.drivetrain.front_drive
        self._brakes = car.brakes.torque / tires.radius / (body.mass * GRAVITY)
        self._drag = AIR_DENSITY * body.drag_area / 2 / body.mass
        front, rear = body.front_downforce, body.rear_downforce
        lesser = min(front / body.front_weight, rear / (1 - body.front_weight))
        self.downforce = AIR_DENSITY * lesser / 2 / body.mass
        """Per speed squared, at the axle that gains less."""
        self._rolling = tires.rolling_resistance * GRAVITY
        self._thrusts = _thrusts(car)
        self.deepest_drift = min(DEEPEST_DRIFT, LOCK_SHARE * radians(car.steering.lock_deg))
        self.cornering = self._cornering_with(1.0, 1.0)
        """On asphalt."""

    def condition(self, frame: Frame) -> float:
        """The share of that cornering which the tires give as they now are."""
        front, rear = (
            self._front.condition(frame.wheels[:2]),
            self._rear.condition(frame.wheels[2:]),
        )
        return self._cornering_with(front, rear) / self.cornering

    def _cornering_with(self, front: float, rear: float) -> float:
        return GRAVITY * min(
            STEADY_FRONT * self._front.grip * front, STEADY_REAR * self._rear.grip * rear
        )

    def resistance(self, speed: float) -> float:
        return self._rolling + self._drag * speed * speed

    def thrust(self, speed: float) -> float:
        """What the engine gives in its best gear."""
        speed = min(speed, TOP_SPEED - 1)
        whole = int(speed)
        return lerp(self._thrusts[whole], self._thrusts[whole + 1], speed - whole)

    def braking(self, surface: float, lateral: float) -> float:
        lateral /= GRAVITY
        front = self._front.spare(surface, lateral, self._front_bias, self._pitch)
        rear = self._rear.spare(surface, lateral, 1 - self._front_bias, -self._pitch)
        return GRAVITY * min(front, rear, self._brakes)

    def acceleration(self, surface: float, lateral: float, speed: float) -> float:
        """What the tires and the engine allow, less the resistance."""
        lateral /= GRAVITY
        front = self._front.spare(surface, lateral, self._front_drive, -self._pitch)
        rear = self._rear.spare(surface, lateral, 1 - self._front_drive, self._pitch)
        return min(GRAVITY * front, GRAVITY * rear, self.thrust(speed)) - self.resistance(speed)

    def scrubbing(self) -> float:
        """From 0 to 1, how well the deepest drift slows the car while it corners flat out.

        The rear's force is tilted forward until the front can balance it. That moves load off the
        front, which needs more tilt still, so a car that understeers speeds up instead.
        """
        front, rear = self._front, self._rear
        forward = lateral = 0.0
        for _ in range(20):
            moved = forward * self._pitch
            lateral = max(front.grip * (1 - moved / front.weight), 0.0)
            most = rear.grip * (1 + moved / rear.weight)
            forward = rear.weight * sqrt(max(most**2 - (0.9 * lateral) ** 2, 0.0))
        return ramp(self.deepest_drift - atan2(forward, lateral), 0.0, radians(15))

    def strength(self, surface: float, tread_speed: float) -> float:
        """The engine's push over the rear tires' grip in a drift. From 1, it can spin them."""
        rear = SQUAT * GRAVITY * self._rear.weight * self._rear.grip * surface
        rear *= self._rear.longitudinal_grip
        return (1 - self._front_drive) ** 2 * self.thrust(tread_speed) / rear


def _axle(car: CarSetup, tire: Tire, weight: float, loads: Sequence[float]) -> AxleGrip:
    curve, nominal = tire_curve(tire), car.nominal_load(tire)
    grip = sum([curve.peak_force(load, nominal) for load in loads], 0.0) / sum(loads, 0.0)
    return AxleGrip(weight, grip, tire.longitudinal_grip, curve, nominal)


def _thrusts(car: CarSetup) -> list[float]:
    """At each whole speed, in the gear that the gearbox would choose."""
    curve, upshifts = TorqueCurve(car.engine), upshift_speeds(car)
    thrusts = []
    for speed, gear in enumerate(np.searchsorted(upshifts, np.arange(TOP_SPEED + 1)).tolist()):
        leverage = overall_ratio(car, gear + 1) / car.tires.radius
        rpm = max(speed * leverage / RPM, car.engine.redline_rpm / 3)
        torque = curve.at(rpm) if rpm < car.engine.redline_rpm else 0.0
        thrusts.append(torque * leverage / car.body.mass)
    return thrusts
