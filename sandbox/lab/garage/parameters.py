"""How a setup's fields are offered for editing: their groups, steps and lists."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import floor, log10
from typing import Any, NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.core.maths import clamp
from sandbox.formats.validation import limit
from sandbox.lab.fields import OPTIONAL_TABLES, SetupField, Value, fields_of, with_values
from sandbox.lab.garage.curves import curves_of
from sandbox.vehicle.engine import crank_curve
from sandbox.vehicle.setup import CarSetup, Drivetrain, Engine

_GEAR_STEP = 0.82
"""A new top gear's ratio, as a share of the one before."""


@dataclass(frozen=True)
class SetupList:
    """A list in a setup that can be made longer or shorter."""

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
        return with_values(car, {self.path: self.grown(car)})

    def removed(self, car: CarSetup, index: int) -> CarSetup:
        items = self._items(car)
        return with_values(car, {self.path: items[:index] + items[index + 1 :]})

    def _items(self, car: CarSetup) -> list[Any]:
        return list(getattr(car, self.group).model_dump()[self.key])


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
    points.append({"rpm": rpm, "torque": round(crank_curve(engine).at(rpm), 1)})
    return sorted(points, key=lambda point: point["rpm"])


def peak_power(car: CarSetup) -> float:
    """At the crank, in kW."""
    return max(curves_of(car).power.y)


def with_power(car: CarSetup, power: float) -> CarSetup:
    """With its torque curve scaled to a peak power."""
    if not peak_power(car):
        raise SandboxError("This engine has no torque to scale. Raise a torque point first.")
    factor = power / peak_power(car)
    points = [
        {"rpm": p.rpm, "torque": round(p.torque * factor, 1)} for p in car.engine.torque_curve
    ]
    return with_values(car, {TORQUE_POINTS.path: points})


GEARS = SetupList("drivetrain", "gears", "gear", Drivetrain, _with_top_gear)
TORQUE_POINTS = SetupList("engine", "torque_curve", "point", Engine, _with_torque_point)
LISTS = {each.path: each for each in (GEARS, TORQUE_POINTS)}


MAIN = "main"
MAIN_PATHS = (
    "tires.front.max_grip",
    "tires.rear.max_grip",
    "steering.lock_deg",
    "drivetrain.differential",
    "drivetrain.final_drive",
    "body.front_weight",
    "body.roll_balance",
)
"""The fields that change a drift the most."""

_NUDGES = 50
"""Key presses in the quick panel from one end of a range to the other."""
_ITEM = re.compile(r"(?P<list>.+)\[(?P<number>\d+)\]")


class Parameter(NamedTuple):
    """A field as its slider offers it."""

    field: SetupField
    listed_in: SetupList | None
    place: int
    """Of its item in that list, from zero."""
    low: float
    high: float
    """As far as it can go without passing the gear or the torque point next to it."""

    @property
    def step(self) -> float:
        return _step(self.field)

    def within_reach(self, value: float) -> float:
        return round(clamp(value, self.low, self.high), 6)

    def nudged(self, value: Value, direction: int) -> Value:
        field = self.field
        if isinstance(value, str):
            return field.choices[(field.choices.index(value) + direction) % len(field.choices)]
        stride = round((field.high - field.low) / _NUDGES / self.step) * self.step
        return None if value is None else self.within_reach(value + direction * stride)


@lru_cache(4)
def parameter_groups(car: CarSetup) -> dict[str, list[Parameter]]:
    """The main few, then every field by its table. Lists come last in theirs."""
    parameters = {field.path: _parameter(field, car) for field in fields_of(car)}
    groups = {MAIN: [parameters[path] for path in MAIN_PATHS]}
    groups |= {path.partition(".")[0]: [] for path in OPTIONAL_TABLES}
    for parameter in parameters.values():
        groups.setdefault(parameter.field.group, []).append(parameter)
    for group in groups.values():
        group.sort(key=lambda parameter: parameter.listed_in is not None)
    return groups


def table_meaning(path: str) -> str:
    group, _, key = path.rpartition(".")
    model: Any = CarSetup.model_fields[group].annotation if group else CarSetup
    return str(model.model_fields[key].description)


@lru_cache(4)
def all_fields(car: CarSetup, first: tuple[str, ...] = ()) -> list[SetupField]:
    """With those at some paths brought to the top."""
    return sorted(
        fields_of(car),
        key=lambda field: first.index(field.path) if field.path in first else len(first),
    )


def _step(field: SetupField) -> float:
    return float(10 ** floor(log10((field.high - field.low) / 100)))


def _parameter(field: SetupField, car: CarSetup) -> Parameter:
    item = _ITEM.match(field.path)
    if item is None:
        return Parameter(field, None, 0, field.low, field.high)
    own, neighbors, gap = field.number(car), field.neighbors(car), _step(field)
    low = max([field.low, *(min(other + gap, own) for other in neighbors if other < own)])
    high = min([field.high, *(max(other - gap, own) for other in neighbors if other > own)])
    return Parameter(field, LISTS[item["list"]], int(item["number"]) - 1, low, high)
