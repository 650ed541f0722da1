"""What a metric is, and how its results are shown and compared."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sandbox.lab.fields import with_unit
from sandbox.lab.lap_trace import LapTrace
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

Group = Literal["Straight line", "Cornering", "Drifting", "Laps"]


class UnableError(Exception):
    """A setup cannot do a trial. The message says why, with the car as its unspoken subject."""


class Reading(NamedTuple):
    """A number, or else the reason that there is none."""

    value: float | None
    reason: str = ""
    trace: LapTrace | None = None
    """The lap, from a trial on a track."""
    note: str = ""
    """What set the limit."""


Readings = Mapping[str, Reading]
"""By the metric's key."""
Trial = Callable[[CarSetup, TrackSpec], Readings]
"""One drive, which may give several metrics."""


class Cell(NamedTuple):
    """One setup's entry in a table of results."""

    text: str
    """The number, or else the reason."""
    measured: bool
    change: str
    """From the baseline, or "tie". Empty where there is nothing to measure against."""
    verdict: int
    """1 if the change is for the better, -1 for the worse, and 0 if neither."""
    noise: str = ""
    note: str = ""

    @property
    def remark(self) -> str:
        """What set the limit, or why there is no number."""
        return self.note if self.measured else self.text


def baseline_noise(cells: Iterable[Cell]) -> str:
    """The noise to show for a row of cells: the baseline's, or without one, the first there is."""
    return next((cell.noise for cell in cells if cell.measured and not cell.change), "")


@dataclass(frozen=True)
class Metric:
    key: str
    label: str
    group: Group
    unit: str
    decimals: int
    better: Literal[-1, 0, 1]
    """1 if more is better, -1 if less is, and 0 if that is a matter of taste."""
    meaning: str
    phrases: tuple[str, str]
    """What a car does that has less, and more, with {} for how much."""
    trial: Trial
    noise_share: float = 0.005
    least_noise: float = 0.0
    """Both are set above what 0.1 % of any field moves the metric by: tests/benchmarks/noise.py."""

    def noise(self, value: float) -> float:
        """How far a change too small to matter can move the value. At least its last digit."""
        noise = max(self.noise_share * abs(value), self.least_noise, 10.0**-self.decimals)
        return round(noise, self.decimals)

    def is_tie(self, first: float, second: float) -> bool:
        noise = max(self.noise(first), self.noise(second))
        return round(abs(self.change(first, second)), self.decimals) <= noise

    def change(self, before: float, after: float) -> float:
        """Between the numbers as they are shown, so that tables and sentences add up."""
        return round(after, self.decimals) - round(before, self.decimals)

    def show(self, value: float, sign: str = "") -> str:
        return with_unit(f"{value:{sign}z,.{self.decimals}f}", self.unit)

    def describe(self, reading: Reading) -> str:
        return reading.reason if reading.value is None else self.show(reading.value)

    def cells(self, readings: Sequence[Readings], baseline: int = 0) -> list[Cell]:
        """One for each setup, measured against the one at an index."""
        base = readings[baseline][self.key].value
        return [
            self._cell(each[self.key], None if index == baseline else base)
            for index, each in enumerate(readings)
        ]

    def _cell(self, reading: Reading, baseline: float | None) -> Cell:
        if (value := reading.value) is None:
            return Cell(reading.reason, False, "", 0)
        change, verdict = "", 0
        if baseline is not None and self.is_tie(baseline, value):
            change = "tie"
        elif baseline is not None:
            change = self.show(self.change(baseline, value), "+")
            verdict = self.better if value > baseline else -self.better
        noise = f"±{self.show(self.noise(value))}"
        return Cell(self.show(value), True, change, verdict, noise, reading.note)
