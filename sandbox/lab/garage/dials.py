"""How a setup's fields are offered for editing: in what groups, order and steps."""

import re
from functools import lru_cache
from math import floor, log10
from typing import NamedTuple

from sandbox.core.maths import clamp
from sandbox.lab.fields import SetupField, Value, fields_of
from sandbox.lab.garage.lists import LISTS, SetupList
from sandbox.vehicle.setup import CarSetup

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
_ITEM = re.compile(r"(.+)\[(\d+)\](.*)")


class Dial(NamedTuple):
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
def dial_groups(car: CarSetup) -> dict[str, list[Dial]]:
    """The main few, then every field by its table. Lists come last in theirs."""
    dials = {field.path: _dial(field, car) for field in fields_of(car)}
    groups = {MAIN: [dials[path] for path in MAIN_PATHS]}
    for dial in dials.values():
        groups.setdefault(dial.field.group, []).append(dial)
    for group in groups.values():
        group.sort(key=lambda dial: dial.listed_in is not None)
    return groups


@lru_cache(4)
def all_fields(car: CarSetup, first: tuple[str, ...] = ()) -> list[SetupField]:
    """With those at some paths brought to the top."""
    return sorted(fields_of(car), key=lambda field: field.path not in first)


def why_idle(field: SetupField, car: CarSetup) -> str | None:
    """Why changing a field would do nothing to this car."""
    drivetrain, (*_, table, key) = car.drivetrain, field.path.split(".")
    if key in ("locking", "preload") and drivetrain.differential != "limited-slip":
        return "This car has none."
    if key == "front_share" and drivetrain.layout != "awd":
        return "This car drives one axle."
    if key in ("shape", "load_sensitivity") and getattr(car.tires, table).model != "magic":
        return "A linear tire ignores it."
    return None


def _step(field: SetupField) -> float:
    return float(10 ** floor(log10((field.high - field.low) / 100)))


def _dial(field: SetupField, car: CarSetup) -> Dial:
    item = _ITEM.fullmatch(field.path)
    if item is None:
        return Dial(field, None, 0, field.low, field.high)
    path, number, part = item.groups()
    rpms = tuple(point.rpm for point in car.engine.torque_curve)
    in_order = {"": car.drivetrain.gears, ".rpm": rpms}.get(part, ())
    index, gap = int(number) - 1, _step(field)
    low, high = field.low, field.high
    if in_order:
        own = in_order[index]
        low = max([low, *(min(other + gap, own) for other in in_order if other < own)])
        high = min([high, *(max(other - gap, own) for other in in_order if other > own)])
    return Dial(field, LISTS[path], index, low, high)
