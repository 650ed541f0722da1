"""Takes setups through the same tests and lays the results side by side."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.core.processes import Pool
from sandbox.lab.metric import Metric, Reading
from sandbox.lab.metrics import METRICS
from sandbox.lab.overlay import Overlay
from sandbox.lab.sentences import describe_setups
from sandbox.lab.trials.lap_trials import LAP_TIME
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

MAX_CARS = 6


class Cell(NamedTuple):
    """One setup's entry in a table of results."""

    text: str
    """The number, or else the reason."""
    measured: bool
    change: str
    """From the first setup; empty where there is nothing to measure against."""
    verdict: int
    """1 if the change is for the better, -1 for the worse, and 0 if neither."""


class Comparison:
    def __init__(
        self, cars: Sequence[CarSetup], track: Track, readings: Sequence[dict[str, Reading]]
    ) -> None:
        self.cars = tuple(cars)
        self.names = _distinct([plain(car.name) for car in cars])
        self.track = track.spec
        self.readings = tuple(readings)
        """For each setup, by the metric's key."""
        self.overlays = dict(self._overlays(track))
        """By the key of each test on the track. A setup that did not finish has no trace."""
        self.sentences = describe_setups(self.names, readings, self.overlays.get(LAP_TIME.key))

    def cells(self, metric: Metric) -> list[Cell]:
        first, *others = (readings[metric.key] for readings in self.readings)
        return [_cell(metric, first, None), *(_cell(metric, each, first.value) for each in others)]

    def summary(self) -> dict[str, object]:
        cars = [
            {
                "name": car.name,
                "metrics": {key: reading.value for key, reading in readings.items()},
                "reasons": {key: each.reason for key, each in readings.items() if each.reason},
            }
            for car, readings in zip(self.cars, self.readings, strict=True)
        ]
        return {"track": self.track.name, "cars": cars, "sentences": self.sentences}

    def _overlays(self, track: Track) -> Iterator[tuple[str, Overlay]]:
        for key in METRICS:
            laps = zip(self.names, (readings[key].trace for readings in self.readings), strict=True)
            if traces := [replace(trace, name=name) for name, trace in laps if trace]:
                yield key, Overlay(track, traces)


def compare(
    cars: Sequence[CarSetup],
    track: TrackSpec,
    *,
    progress: Callable[[float], None] = lambda share: None,
    cores: int | None = None,
) -> Comparison:
    if not 1 <= len(cars) <= MAX_CARS:
        raise SandboxError(f"the lab compares 1 to {MAX_CARS} setups at a time, not {len(cars)}")
    compiled = Track(track)
    # The laps take longest, so they go first and the short tests fill in around them.
    tests = [(metric, car) for metric in reversed(METRICS.values()) for car in dict.fromkeys(cars)]
    found = {}
    with Pool(cores) as pool:
        readings = pool.map(Metric.read, [(*test, track) for test in tests])
        for (metric, car), reading in zip(tests, readings, strict=True):
            found[metric.key, car] = reading
            progress(len(found) / len(tests))
    return Comparison(cars, compiled, [{key: found[key, car] for key in METRICS} for car in cars])


def plain(name: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", name)


def _distinct(names: list[str]) -> list[str]:
    if len(set(names)) == len(names):
        return names
    return [f"{name} ({letter})" for name, letter in zip(names, ascii_uppercase, strict=False)]


def _cell(metric: Metric, reading: Reading, base: float | None) -> Cell:
    if reading.value is None or base is None:
        return Cell(metric.tell(reading), reading.value is not None, "", 0)
    change = metric.change(base, reading.value)
    verdict = metric.better * ((change > 0) - (change < 0))
    return Cell(metric.show(reading.value), True, metric.show_change(change), verdict)
