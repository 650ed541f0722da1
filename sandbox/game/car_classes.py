"""The classes in which a player's own setup may enter, and what the scrutineers do to it.

A setup file can claim any grip, so a class hands out its own tires and aerodynamics. It limits
power for weight, and whatever else would make a car that nobody could build.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from sandbox.formats.specs import load_car
from sandbox.vehicle.engine import RPM, TorqueCurve
from sandbox.vehicle.setup import CarSetup, Tire


class _Limit(NamedTuple):
    what: str
    value: float
    least: float
    most: float
    unit: str


class CarClass(NamedTuple):
    name: str
    most_power: float
    """In kW for each tonne, which is W/kg."""
    pace_car: str
    """It lends its tires, sets the medal targets, and is what the rivals drive."""

    @property
    def title(self) -> str:
        return f"{self.name} class, up to {self.most_power:g} kW/t"

    def why_refused(self, car: CarSetup) -> str | None:
        for what, value, least, most, unit in self._limits(car):
            if not least <= value <= most:
                rule = f"allows at most {most:g}" if value > most else f"needs at least {least:g}"
                return f"Its {what} is {value:g} {unit}, and the {self.name} class {rule}."
        return None

    def fitted(self, car: CarSetup) -> CarSetup:
        """With the pace car's tires, drag and downforce, sized to its own weight."""
        pace = load_car(self.pace_car)
        size = car.body.mass / pace.body.mass

        def sized(tire: Tire) -> Tire:
            return tire.model_copy(
                update={"nominal_load": tire.nominal_load and tire.nominal_load * size}
            )

        tires = {"front": sized(pace.tires.front), "rear": sized(pace.tires.rear)}
        air = ("drag_area", "front_downforce", "rear_downforce")
        return car.model_copy(
            update={
                "tires": pace.tires.model_copy(update={**tires, "radius": car.tires.radius}),
                "body": car.body.model_copy(
                    update={key: getattr(pace.body, key) * size for key in air}
                ),
            }
        )

    def _limits(self, car: CarSetup) -> Iterator[_Limit]:
        body, engine = car.body, car.engine
        usual_inertia = body.mass * body.to_front_axle * body.to_rear_axle
        yield _Limit("power to weight", power_to_weight(car), 0, self.most_power, "kW/t")
        yield _Limit("mass", body.mass, 700, 2000, "kg")
        yield _Limit("center of mass height", body.cg_height, 0.38, inf, "m")
        yield _Limit("length", body.length, 3.4, 5.2, "m")
        yield _Limit("width", body.width, 1.45, 2.05, "m")
        yield _Limit("track width", body.track_width, 0, min(body.width, 1.7), "m")
        yield _Limit("yaw inertia", body.inertia, round(0.7 * usual_inertia), inf, "kg m²")
        # A heavy flywheel at high revs would start the lap with energy that no engine paid for.
        yield _Limit("redline", engine.redline_rpm, 0, 9500, "rpm")
        yield _Limit("engine inertia", engine.inertia, 0, 0.4, "kg m²")


LIGHT = CarClass("Light", 110, "featherweight")
STREET = CarClass("Street", 185, "rookie")
PRO = CarClass("Pro", 390, "pro")


def power_to_weight(car: CarSetup) -> int:
    """The most at the wheels, in whole kW for each tonne."""
    curve, redline = TorqueCurve(car.engine), car.engine.redline_rpm
    corners = (point.rpm for point in car.engine.torque_curve)  # also a spike between samples
    rpms = (min(rpm, redline) for rpm in (*np.linspace(0, redline, 200).tolist(), *corners))
    return round(max(curve.at(rpm) * rpm * RPM for rpm in rpms) / car.body.mass)
