"""Searches a setup's fields for a goal, with CMA-ES."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, inf

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.core.processes import Pool
from sandbox.formats.validation import shown, suggestion
from sandbox.lab.defaults import DEFAULT_TRIES, GOAL_METRICS
from sandbox.lab.fields import Difference, Range, SetupField, differences, find_fields, with_values
from sandbox.lab.metric import Metric, Reading
from sandbox.lab.metrics import METRICS
from sandbox.track.arrays import Floats
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

POPULATION = 12
"""Setups in a generation. It is fixed so that the answer does not depend on the machine."""
FIRST_SPREAD = 0.25
"""Of each field's range: wide enough to leave a badly spoiled setup in one generation."""


class Search:
    def __init__(self, car: CarSetup, fields: Sequence[SetupField], seed: int) -> None:
        import cma  # slow to import, and the garage needs only the names of the goals

        self._car = car
        self.ranges = [Range(field, car) for field in fields]
        start = [each.share_of(each.field.value(car)) for each in self.ranges]
        random = np.random.default_rng(seed)
        options = {
            "bounds": [0, 1],
            "popsize": POPULATION,
            "randn": lambda *shape: random.standard_normal(shape),
            "seed": np.nan,  # leaves NumPy's global generator alone
            "verbose": -9,
        }
        # CMA-ES needs two dimensions, so a single field gets an idle partner.
        self._strategy = cma.CMAEvolutionStrategy(
            start + [0.5] * (len(start) == 1), FIRST_SPREAD, options
        )
        self._points: list[Floats] = []

    def suggest(self) -> list[CarSetup]:
        self._points = self._strategy.ask()
        return [self._setup_at(point.tolist()) for point in self._points]

    def learn(self, costs: Sequence[float]) -> None:
        """Only their order matters, so a setup that failed may cost infinitely much."""
        self._strategy.tell(self._points, np.argsort(np.argsort(costs, kind="stable")).tolist())

    def _setup_at(self, point: list[float]) -> CarSetup:
        shares = zip(self.ranges, point, strict=False)
        return with_values(self._car, {each.field.path: each.value_at(at) for each, at in shares})


GOALS = {goal: METRICS[key] for goal, key in GOAL_METRICS.items()}

NEGLIGIBLE = 0.02
"""The share of the gain that may be given up for a shorter list of changes."""


@dataclass(frozen=True)
class Tuning:
    """The best setup so far, which is the original until something beats it."""

    metric: Metric
    original: CarSetup
    before: Reading
    car: CarSetup
    after: Reading
    done: float = 0.0
    """The share of the search that has been made."""

    @property
    def stopped(self) -> bool:
        return self.done < 1

    @property
    def changes(self) -> list[Difference]:
        return differences([self.original, self.car])

    def cost(self, reading: Reading) -> float:
        return inf if reading.value is None else -self.metric.better * reading.value

    def summary(self) -> dict[str, object]:
        changes = [
            {"field": field.path, "before": before, "after": after}
            for field, (before, after) in self.changes
        ]
        results = {"before": self.before.value, "after": self.after.value}
        return {"metric": self.metric.key, **results, "changes": changes, "stopped": self.stopped}


def mechanic_fields(car: CarSetup) -> list[str]:
    """What can be changed without buying power, lightness or grip."""
    split = ["drivetrain.front_share"] if car.drivetrain.layout == "awd" else []
    return [
        "body.roll_balance",
        "drivetrain.final_drive",
        "drivetrain.differential",
        "drivetrain.locking",
        "drivetrain.preload",
        *split,
        "brakes.front_bias",
        "steering.lock_deg",
        "steering.rate_deg_s",
        "steering.ackermann",
    ]


def tune(
    car: CarSetup,
    track: TrackSpec,
    goal: str,
    paths: Sequence[str] | None = None,
    seed: int = 0,
    *,
    tries: int = DEFAULT_TRIES,
    progress: Callable[[Tuning], None] = lambda tuning: None,
    cores: int | None = None,
) -> Tuning:
    """`progress` gets the best so far after each try. Ctrl-C ends the search and returns it."""
    if goal not in GOALS:
        raise SandboxError(f"no goal is called {shown(goal)}; {suggestion(goal, GOALS)}")
    fields = [field for path in paths or mechanic_fields(car) for field in find_fields(car, path)]
    search = Search(car, list(dict.fromkeys(fields)), seed)
    with Pool(cores) as pool:
        read = partial(_read, pool, GOALS[goal], track)
        (before,) = read([car])
        best = start = Tuning(GOALS[goal], car, before, car, before)
        with suppress(KeyboardInterrupt):
            progress(best)
            for best in _improve(start, search, read, tries):
                progress(best)
    return best


def _improve(
    best: Tuning, search: Search, read: Callable[[list[CarSetup]], Iterator[Reading]], tries: int
) -> Iterator[Tuning]:
    generations = ceil(tries / POPULATION)
    step = 1 / (generations * POPULATION + len(search.ranges) + 1)
    for _ in range(generations):
        cars, costs = search.suggest(), []
        for car, reading in zip(cars, read(cars), strict=True):
            costs.append(best.cost(reading))
            if costs[-1] < best.cost(best.after):
                best = replace(best, car=car, after=reading)
            yield (best := replace(best, done=best.done + step))
        search.learn(costs)

    # The search moves every field at once. Put back those that made no difference.
    gain = best.cost(best.before) - best.cost(best.after)
    good_enough = best.cost(best.after) + (NEGLIGIBLE * gain if gain < inf else 0.0)
    for field, (original, _) in best.changes:
        car = with_values(best.car, {field.path: original})
        (reading,) = read([car])
        if best.cost(reading) <= good_enough:
            best = replace(best, car=car, after=reading)
        yield (best := replace(best, done=best.done + step))
    yield replace(best, done=1.0)


def _read(
    pool: Pool, metric: Metric, track: TrackSpec, cars: Sequence[CarSetup]
) -> Iterator[Reading]:
    readings = pool.map(Metric.read, [(metric, car, track) for car in cars])
    return (each._replace(trace=None) for each in readings)
