"""What a lab test is, and what it gives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sandbox.lab.fields import with_unit
from sandbox.lab.lap_trace import LapTrace
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup


class UnableError(Exception):
    """A setup cannot do a test. The message says why, with the car as its unspoken subject."""


class Reading(NamedTuple):
    """A number, or else the reason that there is none."""

    value: float | None
    reason: str = ""
    trace: LapTrace | None = None
    """The lap, from a test on a track."""


@dataclass(frozen=True)
class Metric:
    key: str
    label: str
    unit: str
    decimals: int
    better: Literal[-1, 0, 1]
    """1 if more is better, -1 if less is, and 0 if that is a matter of taste."""
    meaning: str
    phrases: tuple[str, str]
    """What a car does that has less, and more, with {} for how much."""
    trial: Callable[[CarSetup, TrackSpec], Reading]
    drifting: bool = False
    """Whether it is a test of sliding, rather than of gripping."""

    def read(self, car: CarSetup, track: TrackSpec) -> Reading:
        try:
            return self.trial(car, track)
        except UnableError as reason:
            return Reading(None, str(reason))

    def show(self, value: float) -> str:
        return self._spell(value, "")

    def tell(self, reading: Reading) -> str:
        return reading.reason if reading.value is None else self.show(reading.value)

    def change(self, before: float, after: float) -> float:
        """Between the numbers as they are shown, so that tables and sentences add up."""
        return round(after, self.decimals) - round(before, self.decimals)

    def show_change(self, change: float) -> str:
        return self._spell(change, "+") if round(change, self.decimals) else "same"

    def _spell(self, value: float, sign: str) -> str:
        return with_unit(f"{value:{sign}z,.{self.decimals}f}", self.unit)
