"""Takes setups through the same tests and lays the results side by side."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase

from sandbox.core.errors import SandboxError
from sandbox.core.processes import Pool
from sandbox.lab.metric import Cell, Metric, Reading, measure
from sandbox.lab.metrics import METRICS
from sandbox.lab.overlay import Overlay
from sandbox.lab.sentences import describe_setups
from sandbox.lab.trials.lap_trials import LAP_TIME
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

MAX_CARS = 6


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
        return [metric.cell(first, None), *(metric.cell(each, first.value) for each in others)]

    def summary(self) -> dict[str, object]:
        cars = [self._summary_of(index) for index in range(len(self.cars))]
        return {"track": self.track.name, "cars": cars, "sentences": self.sentences}

    def _summary_of(self, index: int) -> dict[str, object]:
        readings = self.readings[index]
        return {
            "name": self.cars[index].name,
            "metrics": {key: each.value for key, each in readings.items()},
            "noise": {
                key: None if each.value is None else METRICS[key].noise(each.value)
                for key, each in readings.items()
            },
            "ties": [key for key in readings if self.cells(METRICS[key])[index].change == "tie"],
            "reasons": {key: each.reason for key, each in readings.items() if each.reason},
            "notes": {key: each.note for key, each in readings.items() if each.note},
        }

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
    with Pool(cores) as pool:
        readings = measure(METRICS.values(), cars, track, pool, progress)
    return Comparison(cars, compiled, readings)


def plain(name: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", name)


def _distinct(names: list[str]) -> list[str]:
    if len(set(names)) == len(names):
        return names
    return [f"{name} ({letter})" for name, letter in zip(names, ascii_uppercase, strict=False)]
