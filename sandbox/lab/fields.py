"""A setup's numbers and choices by path, such as `tires.rear.max_grip`, and their ranges."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from math import floor, log, log10
from operator import attrgetter
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from sandbox.core.errors import SandboxError
from sandbox.core.maths import clamp, lerp
from sandbox.formats.validation import choices, limit, shown, suggestion, validate
from sandbox.vehicle.setup import CarSetup

Value = float | str | None

_LABELS = {
    "body.cg_height": "Center of mass height",
    "tires.radius": "Wheel radius",
    "tires.inertia": "Wheel inertia",
    "tires.pneumatic_trail": "Pneumatic trail",
    "tires.front.longitudinal_grip": "Front longitudinal grip",
    "tires.rear.longitudinal_grip": "Rear longitudinal grip",
    "tires.front.relaxation_length": "Front relaxation length",
    "tires.rear.relaxation_length": "Rear relaxation length",
    "engine.inertia": "Engine inertia",
    "engine.braking": "Engine braking",
    "drivetrain.locking": "Differential locking",
    "drivetrain.preload": "Differential preload",
    "drivetrain.front_share": "Front drive share",
    "brakes.torque": "Brake torque",
    "brakes.front_bias": "Front brake bias",
    "steering.lock_deg": "Steering lock",
    "steering.rate_deg_s": "Steering rate",
    "tires.heat.window": "Temperature window",
    "tires.heat.life": "Tread life",
    "suspension.front.spring_rate": "Front spring, at the wheel",
    "suspension.rear.spring_rate": "Rear spring, at the wheel",
    "suspension.front.anti_roll_bar": "Front anti-roll bar",
    "suspension.rear.anti_roll_bar": "Rear anti-roll bar",
}
"""For the fields whose key says too little away from its table's heading."""

_SHARES = (
    "front_weight", "roll_balance", "front_bias", "front_share", "locking", "ackermann",
    "camber_gain", "share", "braking", "driveline_loss",
)  # fmt: skip
"""Stored from 0 to 1, and shown as percentages."""

OPTIONAL_TABLES = {"suspension": "Suspension", "tires.heat": "Tire heat", "engine.turbo": "Turbo"}
"""By path. A setup without one has none of its fields."""

WIDE = 8.0
"""A range whose ends differ by this factor is stepped through by ratios, not by differences."""

_PLACE_IN_ORDER = re.compile(r"\d+(?=\]$|\]\.rpm$)")


@dataclass(frozen=True)
class SetupField:
    path: str
    """As messages about a file spell it, counting list items from one: `drivetrain.gears[2]`."""
    meaning: str
    unit: str
    low: float
    high: float
    choices: tuple[str, ...]
    """Empty for a number."""

    @property
    def group(self) -> str:
        return self.path.partition(".")[0]

    @property
    def scale(self) -> float:
        """What is shown, over what is stored."""
        return 100.0 if self.unit == "%" else 1.0

    @property
    def label(self) -> str:
        words = re.sub(r"^tires\.(front|rear)\.", r"\1 tire ", self.path)
        words = re.sub(r"^\w+\.(heat\.)?|_rpm$|_deg$|\]", "", words)
        words = words.replace("gears", "gear").replace("_curve", " point")
        return _LABELS.get(self.path) or re.sub(r"[._\[]", " ", words).capitalize()

    def value(self, car: CarSetup) -> Value:
        """None where the setup leaves the field out, or has no such list item."""
        found: Any = car
        for step in _steps(self.path):
            if found is None or (isinstance(step, int) and step >= len(found)):
                return None
            found = found[step] if isinstance(step, int) else getattr(found, step)
        return found if isinstance(found, str | None) else float(found)

    def value_in_effect(self, car: CarSetup) -> Value:
        """For a number that is left out, what the car derives in its place."""
        if self.path == "body.yaw_inertia":
            return car.body.inertia
        return self.value(car.with_nominal_loads() if self.path.endswith("nominal_load") else car)

    def number(self, car: CarSetup) -> float:
        """The value in effect, of a field that is not a choice."""
        return float(self.value_in_effect(car) or 0.0)

    def neighbors(self, car: CarSetup) -> list[float]:
        """The gears, or the torque points' revs, on either side. This one may not pass them."""
        match = _PLACE_IN_ORDER.search(self.path)
        places = (int(match[0]) - 1, int(match[0]) + 1) if match else ()
        paths = (_PLACE_IN_ORDER.sub(str(place), self.path) for place in places if place)
        values = (replace(self, path=path).value(car) for path in paths)
        return [value for value in values if isinstance(value, float)]

    def from_typed(self, number: float) -> float:
        """A share may be given as 58 or as 0.58."""
        return round(number / self.scale, 12) if number > 1 else number

    def show(self, value: Value) -> str:
        if isinstance(value, str | None):
            return value or "not set"
        return with_unit(f"{value * self.scale:z,.6g}", self.unit)


class Difference(NamedTuple):
    field: SetupField
    values: tuple[Value, ...]
    """One for each setup."""

    @property
    def texts(self) -> list[str]:
        return [self.field.show(value) for value in self.values]


def with_unit(number: str, unit: str) -> str:
    unit = unit.replace("1/", "per ")  # beside a number, "17 1/rad" reads as a fraction
    return number + unit if unit.startswith("°") else f"{number} {unit}".rstrip()


def fields_of(car: CarSetup) -> list[SetupField]:
    """All that affects how the car drives, in the order of its file."""
    return [
        field
        for name, group in car
        if isinstance(group, BaseModel) and name != "appearance"
        for field in _fields_in(group, name)
    ]


def find_fields(car: CarSetup, name: str) -> list[SetupField]:
    """The field with a path or a last part of one, or all the fields of a table or a list."""
    fields, typed = fields_of(car), name.strip().lower().replace("-", "_")
    pattern = re.compile(rf"(?:^|\.){re.escape(typed)}(?:$|[.\[])")
    meanings: dict[str, list[SetupField]] = {}
    for field in fields:
        if match := pattern.search(field.path):
            meanings.setdefault(field.path[: match.end()].rstrip(".["), []).append(field)
    if len(meanings) > 1:
        raise SandboxError(f"the field {shown(name)} could be {' or '.join(meanings)}")
    if not meanings:
        for table in OPTIONAL_TABLES:
            if not has_table(car, table):
                lacking = fields_of(with_values(car, {table: {}}))
                if any(pattern.search(field.path) for field in lacking):
                    raise SandboxError(
                        f"{car.name} has no [{table}], which {shown(name)} belongs to; "
                        "add it in the garage or in the file"
                    )
        known = (f.path if "." in typed else f.path.rpartition(".")[2] for f in fields)
        hint = suggestion(typed, dict.fromkeys(known))
        raise SandboxError(f"a setup has no field {shown(name)}; {hint}")
    return meanings.popitem()[1]


def find_field(car: CarSetup, name: str) -> SetupField:
    first, *others = find_fields(car, name)
    if others:
        raise SandboxError(f"{shown(name)} holds several fields; name one, such as {first.path}")
    return first


def why_no_effect(field: SetupField, car: CarSetup) -> str | None:
    """Why changing a field would do nothing to this car."""
    drivetrain, (*_, table, key) = car.drivetrain, field.path.split(".")
    if key in ("locking", "preload") and drivetrain.differential != "limited-slip":
        return "This car has none."
    if key == "front_share" and drivetrain.layout != "awd":
        return "This car drives one axle."
    if (
        key in ("shape", "load_sensitivity", "nominal_load")
        and getattr(car.tires, table).model != "magic"
    ):
        return "Only a magic tire uses it."
    return None


def has_table(car: CarSetup, path: str) -> bool:
    return attrgetter(path)(car) is not None


def with_values(car: CarSetup, values: Mapping[str, object]) -> CarSetup:
    """A validated copy with what is at some paths changed.

    A change of mass keeps the tires, so that ballast costs grip. A value that is changed is no
    longer marked as an estimate.
    """
    before = car
    if values.get("body.mass", car.body.mass) != car.body.mass:
        car = car.with_nominal_loads()
    table = car.model_dump(mode="json")
    for path, value in values.items():
        *parents, last = _steps(path)
        holder: Any = table
        for step in parents:
            holder = holder[step]
        holder[last] = value
    car = validate(table, CarSetup, car.name)
    if not before.estimated:
        return car
    estimates = estimates_in(before)
    kept = (f for f in fields_of(car) if f.path in estimates and f.value(car) == f.value(before))
    return with_estimates(car, {field.path for field in kept})


def estimates_in(car: CarSetup) -> set[str]:
    """The paths of the fields that are marked as estimates, alone or with their table."""
    marked = set(car.estimated)
    return {f.path for f in fields_of(car) if marked and not marked.isdisjoint(_holders(f.path))}


def with_estimates(car: CarSetup, paths: set[str]) -> CarSetup:
    """With just these fields marked. A table or a list that holds nothing else is named whole."""
    every = [field.path for field in fields_of(car)]
    known = {holder for path in every if path not in paths for holder in _holders(path)}
    names = (next(h for h in _holders(path) if h not in known) for path in every if path in paths)
    return car.model_copy(update={"estimated": tuple(dict.fromkeys(names))})


def differences(cars: Sequence[CarSetup]) -> list[Difference]:
    """The fields in which the setups are not all alike."""
    fields = fields_of(cars[0]) if cars else []
    for car in cars[1:]:
        known = set(fields)
        for before, field in pairwise(fields_of(car)):
            if field not in known:  # a gear that only one car has goes after the gear before it
                fields.insert(fields.index(before) + 1, field)
    rows = (Difference(field, tuple(field.value(car) for car in cars)) for field in fields)
    return [row for row in rows if len(set(row.values)) > 1]


def _fields_in(model: BaseModel, path: str) -> Iterator[SetupField]:
    for name, info in type(model).model_fields.items():
        value = getattr(model, name)
        if value is not None or info.json_schema_extra:  # else a table that is left out
            yield from _fields_at(value, info, f"{path}.{name}")


def _fields_at(value: object, info: FieldInfo, path: str) -> Iterator[SetupField]:
    if isinstance(value, BaseModel):
        yield from _fields_in(value, path)
    elif isinstance(value, tuple):
        for number, item in enumerate(value, 1):
            yield from _fields_at(item, info, f"{path}[{number}]")
    else:
        yield _field(path, info)


@cache  # reading the limits out of pydantic's annotations is slow
def _field(path: str, info: FieldInfo) -> SetupField:
    extra = info.json_schema_extra
    unit = str(extra["unit"]) if isinstance(extra, dict) else ""
    unit = "%" if path.rpartition(".")[2] in _SHARES else unit
    low, high = (float(limit(info, end) or 0) for end in ("ge", "le"))
    return SetupField(path, info.description or "", unit, low, high, choices(info))


@cache
def _holders(path: str) -> tuple[str, ...]:
    """From the outermost table to the field itself."""
    return tuple(path[: end.start()] for end in re.finditer(r"[.\[]|$", path))


@cache
def _steps(path: str) -> tuple[str | int, ...]:
    return tuple(int(step) - 1 if step.isdigit() else step for step in re.findall(r"\w+", path))


class FieldRange:
    """The values that a search may give a field, by their share of the way from 0 to 1."""

    def __init__(self, field: SetupField, car: CarSetup) -> None:
        self.field = field
        self.low, self.high = field.low, field.high
        # A gear or a torque point may go nearly halfway to its neighbors, so that none cross.
        own = field.number(car)
        for neighbor in field.neighbors(car):
            end = lerp(own, neighbor, 0.49)
            self.low, self.high = (end, self.high) if neighbor < own else (self.low, end)
        self._by_ratio = self.low > 0 and self.high / self.low >= WIDE

    def value_at(self, share: float) -> float:
        low, high = self.low, self.high
        value = low * (high / low) ** share if self._by_ratio else lerp(low, high, share)
        return clamp(tidy(value, value if self._by_ratio else high - low), low, high)

    def share_of(self, value: float) -> float:
        if self._by_ratio:
            return log(value / self.low) / log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


def tidy(value: float, scale: float) -> float:
    """Rounded to what someone would type: the third digit of the scale."""
    return round(value, 2 - floor(log10(scale)))
