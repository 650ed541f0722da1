"""Metrics against one field, with all else held."""

from collections.abc import Callable, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.core.maths import lerp
from sandbox.core.processes import Pool
from sandbox.lab.fields import FieldRange, SetupField, Value, find_field, tidy, with_values
from sandbox.lab.measurement import find_metric, measure, summaries, values_of
from sandbox.lab.metric import Cell, Metric, Readings
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

STEPS = 9
REACH = 0.25
"""The most of a field's whole range that is swept on each side of the setup's own value."""
RELATIVE_REACH = 0.4
"""The same, as a share of that value, for a size that cannot be zero, such as mass."""


class Sweep(NamedTuple):
    car: CarSetup
    track: TrackSpec
    field: SetupField
    metrics: Sequence[Metric]
    values: Sequence[Value]
    """Rising numbers with the setup's own among them if it is in range, or else every choice."""
    readings: Sequence[Readings]
    """For each value."""

    @property
    def own_value(self) -> Value:
        return self.field.value_in_effect(self.car)

    @property
    def baseline(self) -> int:
        """The index of the setup's own value, or else of the first."""
        return self.values.index(self.own_value) if self.own_value in self.values else 0

    def results(self, metric: Metric) -> list[float | None]:
        return [readings[metric.key].value for readings in self.readings]

    def cells(self, metric: Metric) -> list[Cell]:
        return metric.cells(self.readings, self.baseline)

    def is_flat(self, metric: Metric) -> bool:
        """Whether the field makes no difference beyond the noise."""
        results = [result for result in self.results(metric) if result is not None]
        return len(results) == len(self.values) and metric.is_tie(min(results), max(results))

    def summary(self) -> dict[str, object]:
        keys = [metric.key for metric in self.metrics]
        rows = zip(self.values, self.readings, summaries(self.readings, self.baseline), strict=True)
        points = [
            {
                "value": value,
                "result": own[keys[0]].value,
                "reason": own[keys[0]].reason or None,
                "results": values_of(own),
                **rest,
            }
            for value, own, rest in rows
        ]
        return {"field": self.field.path, "metric": keys[0], "metrics": keys, "points": points}


def sweep(
    car: CarSetup,
    track: TrackSpec,
    metric_keys: Sequence[str],
    field_name: str,
    low: float | None = None,
    high: float | None = None,
    *,
    progress: Callable[[float], None] = lambda share: None,
    cores: int | None = None,
) -> Sweep:
    metrics = list(dict.fromkeys(map(find_metric, metric_keys)))
    field = find_field(car, field_name)
    if field.choices and (low, high) != (None, None):
        raise SandboxError(f"{field.path} is a choice, so it has no range to give")
    values = list(field.choices) or numbers_to_sweep(car, field, low, high)
    cars = [with_values(car, {field.path: value}) for value in values]
    with Pool(cores) as pool:
        found = measure(metrics, cars, track, pool, progress)
    readings = [{m.key: each[m.key]._replace(trace=None) for m in metrics} for each in found]
    return Sweep(car, track, field, metrics, values, readings)


def numbers_to_sweep(
    car: CarSetup, field: SetupField, low: float | None = None, high: float | None = None
) -> list[float]:
    own = field.number(car)
    numbers = _round_numbers_near(own, FieldRange(field, car))
    if (low, high) != (None, None):
        low = numbers[0] if low is None else field.from_typed(low)
        high = numbers[-1] if high is None else field.from_typed(high)
        for end in low, high:
            with_values(car, {field.path: end})  # refuses, with the range that is allowed
        if low == high:
            raise SandboxError(f"a sweep needs two different ends, and both are {field.show(low)}")
        low, high = sorted((low, high))
        between = (lerp(low, high, step / (STEPS - 1)) for step in range(1, STEPS - 1))
        numbers = [low, *(tidy(value, high - low) for value in between), high]
    if numbers[0] < own < numbers[-1]:
        numbers[min(range(1, len(numbers) - 1), key=lambda at: abs(numbers[at] - own))] = own
    elif low is None and own not in numbers:
        numbers = sorted([*numbers, own])
    return numbers


def _round_numbers_near(own: float, allowed: FieldRange) -> list[float]:
    field, span = allowed.field, allowed.field.high - allowed.field.low
    if field.low > 0:
        reach = min(REACH * span, RELATIVE_REACH * own)
    else:  # as far as zero, which shows the car without the part
        is_signed = field.low < 0 or field.unit == "%"
        reach = REACH * span if is_signed else min(REACH * span, max(own, span / 20))
    low, high = max(own - reach, allowed.low), min(own + reach, allowed.high)
    rough = (high - low) / (STEPS - 1)
    steps = (digits * 10.0 ** floor(log10(rough)) for digits in (1, 2, 2.5, 5, 10))
    step = min(steps, key=lambda each: abs(log10(each / rough)))
    multiples = range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)
    return [round(multiple * step, 9) for multiple in multiples]
