"""One metric against one field, with all else held."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.core.processes import Pool
from sandbox.formats.validation import shown, suggestion
from sandbox.lab.fields import Range, SetupField, Value, find_field, tidy, with_values
from sandbox.lab.metric import Metric, Reading
from sandbox.lab.metrics import METRICS
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

STEPS = 9
REACH = 0.25
"""The share of a field's range that is swept on each side of the setup's own value."""


class Sweep(NamedTuple):
    car: CarSetup
    track: TrackSpec
    field: SetupField
    metric: Metric
    values: Sequence[Value]
    """Rising numbers with the setup's own among them if it is in range, or else every choice."""
    readings: list[Reading]

    def summary(self) -> dict[str, object]:
        points = [
            {"value": value, "result": reading.value, "reason": reading.reason or None}
            for value, reading in zip(self.values, self.readings, strict=True)
        ]
        return {"field": self.field.path, "metric": self.metric.key, "points": points}


def sweep(
    car: CarSetup,
    track: TrackSpec,
    metric_key: str,
    field_name: str,
    low: float | None = None,
    high: float | None = None,
    *,
    progress: Callable[[float], None] = lambda share: None,
    cores: int | None = None,
) -> Sweep:
    metric = METRICS.get(metric_key.lower().replace("-", "_"))
    if metric is None:
        raise SandboxError(
            f"no metric is called {shown(metric_key)}; {suggestion(metric_key, METRICS)}"
        )
    field = find_field(car, field_name)
    if field.choices and (low, high) != (None, None):
        raise SandboxError(f"{field.path} is a choice, so it has no range to give")
    values = list(field.choices) or _numbers(car, field, low, high)
    tests = [(metric, with_values(car, {field.path: value})) for value in values]
    readings = []
    with Pool(cores) as pool:
        for reading in pool.map(Metric.read, [(*test, track) for test in tests]):
            readings.append(reading._replace(trace=None))
            progress(len(readings) / len(tests))
    return Sweep(car, track, field, metric, values, readings)


def _numbers(
    car: CarSetup, field: SetupField, low: float | None, high: float | None
) -> list[float]:
    own, scale = field.value(car), Range(field, car)
    middle = scale.share_of(own)
    low = float(scale.value_at(max(middle - REACH, 0.0))) if low is None else low
    high = float(scale.value_at(min(middle + REACH, 1.0))) if high is None else high
    for end in low, high:
        with_values(car, {field.path: end})  # refuses, with the range that is allowed
    if low == high:
        raise SandboxError(f"a sweep needs two different ends, and both are {field.show(low)}")
    low, high = sorted((low, high))
    between = [tidy(value, high - low) for value in np.linspace(low, high, STEPS)[1:-1].tolist()]
    if isinstance(own, float) and low < own < high:
        between[int(np.abs(np.subtract(between, own)).argmin())] = own
    return [low, *between, high]
