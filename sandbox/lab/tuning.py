"""Searches a setup's fields for a goal.

A minute allows only some dozens of laps, for about twenty fields. That is too few for a method that
moves every field at once, such as CMA-ES, so this is a compass search (Kolda, Lewis and Torczon,
"Optimization by direct search", 2003): step one field each way, keep what helps, halve what fails.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from math import inf
from random import Random

from sandbox.core.errors import SandboxError
from sandbox.core.maths import clamp
from sandbox.core.processes import Pool
from sandbox.formats.validation import shown, suggestion
from sandbox.lab.fields import (
    Difference,
    FieldRange,
    SetupField,
    Value,
    differences,
    fields_of,
    find_fields,
    why_no_effect,
    with_values,
)
from sandbox.lab.measurement import METRICS, measure
from sandbox.lab.metric import Metric, Reading
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

GOALS = {
    "lap-time": METRICS["lap_time"],
    "drift-score": METRICS["drift_score"],
    "forgiving": METRICS["spin_margin_deg"],
}

MECHANIC_FIELDS = (
    "drivetrain.final_drive",
    "brakes.front_bias",
    "drivetrain.differential",
    "body.roll_balance",
    "steering.lock_deg",
    "drivetrain.front_share",
    *(
        path.format(axle)
        for path in (
            "tires.heat.{}_pressure",
            "suspension.{}.camber_deg",
            "suspension.{}.anti_roll_bar",
            "suspension.{}.toe_deg",
        )
        for axle in ("rear", "front")
    ),
    "suspension.caster_deg",
    "drivetrain.locking",
    "steering.ackermann",
    "steering.rate_deg_s",
    "suspension.rear.spring_rate",
    "suspension.front.spring_rate",
    "suspension.rear.damping",
    "suspension.front.damping",
    "drivetrain.preload",
)
"""What can be changed without buying power, lightness or tires, with what matters most first."""

FIRST_STEPS = 0.15, 0.25
"""Of a field's range. The seed picks between the two."""
SMALLEST_STEP = 0.02
WORTH_KEEPING = 0.5
"""A change must gain this share of the goal's noise, or the search would collect luck."""

LARGE_GAIN = 0.01
"""As a share of the result."""

MOST_TRIES = 144
FEWEST_TRIES = 12
DRIVING_TIME = 2000.0
"""Seconds of laps in a search, which take under a minute on two cores."""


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
    def is_tie(self) -> bool:
        before, after = self.before.value, self.after.value
        return before is not None and after is not None and self.metric.is_tie(before, after)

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
        results = {"before": self.before.value, "after": self.after.value, "tie": self.is_tie}
        return {"metric": self.metric.key, **results, "changes": changes, "stopped": self.stopped}


def mechanic_fields(car: CarSetup) -> list[str]:
    """Those that this car has."""
    paths = {field.path for field in fields_of(car)}
    if car.drivetrain.layout != "awd":
        paths.remove("drivetrain.front_share")
    return [path for path in MECHANIC_FIELDS if path in paths]


def tune(
    car: CarSetup,
    track: TrackSpec,
    goal: str,
    paths: Sequence[str] | None = None,
    seed: int = 0,
    *,
    tries: int | None = None,
    progress: Callable[[Tuning], None] = lambda tuning: None,
    cores: int | None = None,
) -> Tuning:
    """`progress` gets the best so far after each try. Ctrl-C ends the search and returns it."""
    if goal not in GOALS:
        raise SandboxError(f"no goal is called {shown(goal)}; {suggestion(goal, GOALS)}")
    fields = [field for path in paths or mechanic_fields(car) for field in find_fields(car, path)]
    metric = GOALS[goal]
    with Pool(cores) as pool:

        def read(cars: Sequence[CarSetup]) -> list[Reading]:
            return [each[metric.key] for each in measure([metric], cars, track, pool)]

        (before,) = read([car])
        tries = tries or _affordable_tries(before)
        before = before._replace(trace=None)
        best = start = Tuning(metric, car, before, car, before)
        with suppress(KeyboardInterrupt):
            progress(best)
            for best in _improve(start, list(dict.fromkeys(fields)), read, tries, Random(seed)):
                progress(best)
    return best


def _affordable_tries(first: Reading) -> int:
    """From the length of a lap, and not from the clock, so that every machine gives one answer."""
    if first.trace is None:
        return MOST_TRIES if first.value is not None else 4 * FEWEST_TRIES
    return int(clamp(DRIVING_TIME / first.trace.duration, FEWEST_TRIES, MOST_TRIES))


def _improve(
    best: Tuning,
    fields: Sequence[SetupField],
    read: Callable[[Sequence[CarSetup]], list[Reading]],
    tries: int,
    random: Random,
) -> Iterator[Tuning]:
    queue = deque((field, random.uniform(*FIRST_STEPS)) for field in fields)
    tried = {best.car}
    while queue and len(tried) <= tries:
        field, step = queue.popleft()
        values = [] if why_no_effect(field, best.car) else _values_near(best.car, field, step)
        setups = dict.fromkeys(with_values(best.car, {field.path: value}) for value in values)
        cars = list(islice((car for car in setups if car not in tried), 2))
        tried.update(cars)
        before = best
        for car, reading in zip(cars, read(cars), strict=True):
            noise = 0.0 if reading.value is None else best.metric.noise(reading.value)
            to_beat = min(best.cost(best.after), best.cost(before.after) - WORTH_KEEPING * noise)
            if best.cost(reading) < to_beat:
                best = replace(best, car=car, after=reading._replace(trace=None))
        if best is not before:
            # A large gain is followed up at once, and a small one once the others had their turn.
            gain = best.cost(before.after) - best.cost(best.after)
            is_large = gain > LARGE_GAIN * abs(best.cost(best.after))
            queue.insert(0 if is_large else len(queue), (field, step))
        elif step > SMALLEST_STEP:
            queue.append((field, step / 2))
        if cars:
            yield (best := replace(best, done=(len(tried) - 1) / (tries + 2)))
    yield replace(best, done=1.0)


def _values_near(car: CarSetup, field: SetupField, step: float) -> list[Value]:
    """In the order in which they are worth trying."""
    if field.choices:
        return list(field.choices)
    allowed = FieldRange(field, car)
    own = allowed.share_of(field.number(car))
    shares = (own + step, own - step, own + step / 2, own - step / 2)
    return [allowed.value_at(clamp(share, 0.0, 1.0)) for share in shares]
