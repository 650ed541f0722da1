"""The numbers behind the garage's plots, in the units that they are shown in."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, degrees, pi, radians, sin
from typing import Literal, NamedTuple

import numpy as np

from sandbox.core.maths import GRAVITY
from sandbox.vehicle.engine import RPM, crank_curve
from sandbox.vehicle.gearbox import overall_ratio
from sandbox.vehicle.setup import CarSetup, Tire
from sandbox.vehicle.suspension import steady_loads
from sandbox.vehicle.tire_heat import TireThermalModel
from sandbox.vehicle.tires import Wheel, peak_force, tire_curve

WIDEST_SLIP_DEG = 40
NEUTRAL_DEG = 0.05
"""An understeer gradient smaller than this, per g, counts as none."""
_POINTS = 48
_ROAD_SPEED = 20.0


class Curve(NamedTuple):
    x: list[float]
    y: list[float]


class Balance(NamedTuple):
    """Steady cornering with no drive or braking, up to the limit of the weaker axle."""

    curve: Curve
    """The front's slip angle less the rear's, by lateral g. Above zero is understeer."""
    gradient_deg: float
    limit_g: float
    front_margin: float
    """How much more cornering the front has in hand than the rear at the limit, in g."""

    @property
    def verdict(self) -> str:
        gradient = self.gradient_deg
        kind = "Understeers" if gradient > 0 else "Oversteers"
        gently = "Neutral" if abs(gradient) < NEUTRAL_DEG else f"{kind} by {abs(gradient):.2f}°/g"
        first = f"the {'rear' if self.front_margin > 0 else 'front'} lets go first"
        who = "both axles let go together" if abs(self.front_margin) < 0.005 else first
        return f"{gently} in gentle corners. At {self.limit_g:.2f} g, {who}."


class Curves(NamedTuple):
    front_tire: Curve
    rear_tire: Curve
    """Force per unit load, by slip angle in degrees."""
    front_ellipse: Curve
    rear_ellipse: Curve
    """The most side force per unit load, by the driving or braking force."""
    steering: Curve
    """The torque that centers the front wheels, in N m, by their slip angle in degrees."""
    torque: Curve
    power: Curve
    """At the crank, in N m and kW, by rpm."""
    gears: list[Curve]
    """The rpm in each gear, by speed in m/s."""
    balance: Balance


@lru_cache(4)
def curves_of(car: CarSetup) -> Curves:
    engine, torque_curve = car.engine, crank_curve(car.engine)
    revs = [engine.idle_rpm, engine.redline_rpm]
    corners = (point.rpm for point in engine.torque_curve if revs[0] < point.rpm < revs[1])
    rpms = sorted({*np.linspace(revs[0], revs[1], _POINTS).tolist(), *corners})
    torques = [torque_curve.at(rpm) for rpm in rpms]
    powers = [torque * rpm * RPM / 1000 for torque, rpm in zip(torques, rpms, strict=True)]
    ratios = (overall_ratio(car, gear + 1) for gear in range(len(car.drivetrain.gears)))
    gears = [
        Curve([rpm * RPM * car.tires.radius / ratio for rpm in revs], revs) for ratio in ratios
    ]
    return Curves(
        front_tire=_tire(car.tires.front),
        rear_tire=_tire(car.tires.rear),
        front_ellipse=_ellipse(car.tires.front),
        rear_ellipse=_ellipse(car.tires.rear),
        steering=_steering(car),
        torque=Curve(rpms, torques),
        power=Curve(rpms, powers),
        gears=gears,
        balance=_balance(car),
    )


def _slips_deg() -> list[float]:
    """Closer together near zero, where the curves bend."""
    return [WIDEST_SLIP_DEG * (point / _POINTS) ** 2 for point in range(_POINTS + 1)]


def _tire(tire: Tire) -> Curve:
    curve, slips = tire_curve(tire), _slips_deg()
    return Curve(slips, [curve.grip(radians(slip)) for slip in slips])


def _ellipse(tire: Tire) -> Curve:
    turn = np.linspace(0, pi / 2, _POINTS)
    along = tire.max_grip * tire.longitudinal_grip * np.sin(turn)
    return Curve(along.tolist(), (tire.max_grip * np.cos(turn)).tolist())


def _steering(car: CarSetup) -> Curve:
    """Both wheels rolling steadily, under the load that they carry at rest."""
    wheel, load = Wheel(car, car.tires.front, 0.0, 0.0), steady_loads(car, 0.0, 0.0)[0]
    wheel.relaxation_length = 0.0
    curve = Curve(_slips_deg(), [])
    for slip in map(radians, curve.x):
        wheel.steer(slip)
        wheel.spin = _ROAD_SPEED * cos(slip) / wheel.radius
        wheel.roll_freely(_ROAD_SPEED, load)
        curve.y.append(-2 * wheel.steer_torque())
    return curve


class _Axle:
    """A pair of tires as they set off, in steady cornering."""

    def __init__(self, car: CarSetup, name: Literal["front", "rear"]) -> None:
        self._car, self._tire = car, getattr(car.tires, name)
        self._first_wheel = 0 if name == "front" else 2
        self._toe = radians(getattr(car.suspension, name).toe_deg) if car.suspension else 0.0
        self._wheel = Wheel(car, self._tire, 0.0, 0.0)
        if heat := car.tires.heat:  # this sets the wheel's grip and softness
            TireThermalModel(heat, getattr(heat, f"{name}_pressure"), self._wheel)

    def limit(self, lateral_g: float) -> float:
        """The g that it could hold, on the wheel loads of this much cornering."""
        loads, forces = self._loads_and_forces(lateral_g)
        return self._wheel.grip_factor * sum(forces) / sum(loads)

    def slip(self, lateral_g: float) -> float:
        """Toe-in points the outer tire, which carries more, into the turn."""
        inner, outer = self._loads_and_forces(lateral_g)[1]
        slip = self._wheel.curve.slip_for(min(lateral_g / self.limit(lateral_g), 1.0))
        return slip * self._wheel.softness - self._toe * (outer - inner) / (outer + inner)

    def _loads_and_forces(self, lateral_g: float) -> tuple[Sequence[float], list[float]]:
        car = self._car
        loads = steady_loads(car, 0.0, lateral_g * car.body.mass * GRAVITY)[self._first_wheel :][:2]
        return loads, [peak_force(car, self._tire, load) for load in loads]


def _balance(car: CarSetup) -> Balance:
    front, rear = _Axle(car, "front"), _Axle(car, "rear")
    limit = 0.0
    for _ in range(12):  # more cornering leaves less grip, and this settles where they meet
        limit = min(front.limit(limit), rear.limit(limit))
    # Closer together toward the limit, where the curve bends.
    gs = [limit * sin(pi / 2 * point / _POINTS) for point in range(_POINTS - 2)]
    curve = Curve(gs, [degrees(front.slip(g) - rear.slip(g)) for g in gs])
    return Balance(curve, curve.y[1] / gs[1], limit, front.limit(limit) - rear.limit(limit))
