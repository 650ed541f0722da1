"""Takes setups through the same tests and lays the results side by side."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase

from sandbox.core.errors import SandboxError
from sandbox.core.processes import Pool
from sandbox.lab.measurement import METRICS, measure, summaries, values_of
from sandbox.lab.metric import Cell, Metric, Reading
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
        self.names = _distinct([car.name for car in cars])
        self.track = track.spec
        self.readings = tuple(readings)
        """For each setup, by the metric's key."""
        self.overlays = dict(self._overlays(track))
        """By the key of each test on the track. A setup that did not finish has no trace."""
        self.sentences = describe_setups(self.names, readings, self.overlays.get(LAP_TIME.key))

    def cells(self, metric: Metric) -> list[Cell]:
        return metric.cells(self.readings)

    def summary(self) -> dict[str, object]:
        rows = zip(self.cars, self.readings, summaries(self.readings), strict=True)
        cars = [{"name": car.name, "metrics": values_of(own), **rest} for car, own, rest in rows]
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
) -> Comparison:
    with Pool() as pool:
        return compare_in(pool, cars, Track(track), progress)


def compare_in(
    pool: Pool, cars: Sequence[CarSetup], track: Track, progress: Callable[[float], None]
) -> Comparison:
    """For a caller that has started the pool's workers early."""
    if not 1 <= len(cars) <= MAX_CARS:
        raise SandboxError(f"the lab compares 1 to {MAX_CARS} setups at a time, not {len(cars)}")
    return Comparison(cars, track, measure(METRICS.values(), cars, track.spec, pool, progress))


def _distinct(names: list[str]) -> list[str]:
    if len(set(names)) == len(names):
        return names
    return [f"{name} ({letter})" for name, letter in zip(names, ascii_uppercase, strict=False)]
