"""The values that a sweep or a search may give a field, as a scale from 0 to 1."""

import re
from dataclasses import replace
from math import floor, log, log10

from sandbox.core.maths import clamp, lerp
from sandbox.lab.fields import SetupField, Value
from sandbox.vehicle.setup import CarSetup

WIDE = 8.0
"""A range whose ends differ by this factor is stepped through by ratios, not by differences."""

_IN_ORDER = re.compile(r"\d+(?=\]$|\]\.rpm$)")


class Range:
    def __init__(self, field: SetupField, car: CarSetup) -> None:
        self.field = field
        self.low, self.high = field.low, field.high
        # A gear or a torque point may go nearly halfway to its neighbors, so that none cross.
        own = field.value(car)
        for neighbor in _neighbors(field, car):
            if isinstance(own, float) and isinstance(neighbor, float):
                limit = lerp(own, neighbor, 0.49)
                self.low, self.high = (limit, self.high) if neighbor < own else (self.low, limit)
        self._by_ratio = self.low > 0 and self.high / self.low >= WIDE

    def value_at(self, share: float) -> float | str:
        if choices := self.field.choices:
            return choices[min(int(share * len(choices)), len(choices) - 1)]
        low, high = self.low, self.high
        value = low * (high / low) ** share if self._by_ratio else lerp(low, high, share)
        return clamp(tidy(value, value if self._by_ratio else high - low), low, high)

    def share_of(self, value: Value) -> float:
        if value is None:
            return 0.5
        if isinstance(value, str):
            return (self.field.choices.index(value) + 0.5) / len(self.field.choices)
        if self._by_ratio:
            return log(value / self.low) / log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


def tidy(value: float, scale: float) -> float:
    """Rounded to what someone would type: the third digit of the scale."""
    return round(value, 2 - floor(log10(scale)))


def _neighbors(field: SetupField, car: CarSetup) -> list[Value]:
    match = _IN_ORDER.search(field.path)
    numbers = (int(match[0]) - 1, int(match[0]) + 1) if match else ()
    paths = (_IN_ORDER.sub(str(number), field.path) for number in numbers if number)
    return [replace(field, path=path).value(car) for path in paths]
