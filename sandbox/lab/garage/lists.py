"""Adding and removing gears and torque points, so that they stay in order."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from sandbox.core.errors import SandboxError
from sandbox.lab.fields import with_values
from sandbox.storage.fields import limit
from sandbox.vehicle.engine import TorqueCurve
from sandbox.vehicle.setup import CarSetup, Drivetrain, Engine

_GEAR_STEP = 0.82
"""A new top gear's ratio, as a share of the one before."""


@dataclass(frozen=True)
class SetupList:
    group: str
    key: str
    noun: str
    model: type[Engine | Drivetrain]
    grown: Callable[[CarSetup], list[Any]]
    """The items, with one more."""

    @property
    def path(self) -> str:
        return f"{self.group}.{self.key}"

    @property
    def meaning(self) -> str:
        return self.model.model_fields[self.key].description or ""

    def can_add(self, car: CarSetup) -> bool:
        most: int = limit(self.model.model_fields[self.key], "max_length")
        return len(self._items(car)) < most

    def can_remove(self, car: CarSetup) -> bool:
        return len(self._items(car)) > 1

    def added(self, car: CarSetup) -> CarSetup:
        return self._with(car, self.grown(car))

    def removed(self, car: CarSetup, index: int) -> CarSetup:
        items = self._items(car)
        return self._with(car, items[:index] + items[index + 1 :])

    def _items(self, car: CarSetup) -> list[Any]:
        return list(getattr(car, self.group).model_dump()[self.key])

    def _with(self, car: CarSetup, items: Any) -> CarSetup:
        return with_values(car, {self.path: items})


def _with_top_gear(car: CarSetup) -> list[float]:
    gears = car.drivetrain.gears
    ratio = max(round(gears[-1] * _GEAR_STEP, 2), limit(Drivetrain.model_fields["gears"], "ge"))
    if ratio >= gears[-1]:
        raise SandboxError("There is no room for a longer gear. Raise the top gear's ratio first.")
    return [*gears, ratio]


def _with_torque_point(car: CarSetup) -> list[dict[str, float]]:
    """On the curve, in the middle of its widest gap."""
    engine = car.engine
    points = [point.model_dump() for point in engine.torque_curve]
    rpms = sorted({engine.idle_rpm, engine.redline_rpm, *(point["rpm"] for point in points)})
    rpm = round(sum(max(pairwise(rpms), key=lambda gap: gap[1] - gap[0])) / 2)
    points.append({"rpm": rpm, "torque": round(TorqueCurve(engine).at(rpm), 1)})
    return sorted(points, key=lambda point: point["rpm"])


GEARS = SetupList("drivetrain", "gears", "gear", Drivetrain, _with_top_gear)
TORQUE_POINTS = SetupList("engine", "torque_curve", "point", Engine, _with_torque_point)
LISTS = {each.path: each for each in (GEARS, TORQUE_POINTS)}
