"""Every metric, and the driving of their trials.

A metric added to a module of `trials` appears in the tables, the report, the sweep and the JSON.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from sandbox.core.errors import SandboxError
from sandbox.core.processes import Pool
from sandbox.formats.validation import shown, suggestion
from sandbox.lab.metric import Group, Metric, Reading, Readings, Trial, UnableError
from sandbox.lab.trials import cornering, drift_trials, lap_trials, straight_line
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

METRICS: dict[str, Metric] = {
    metric.key: metric
    for trials in (straight_line, cornering, drift_trials, lap_trials)
    for metric in trials.METRICS
}
METRIC_GROUPS: dict[Group, list[Metric]] = {
    group: list(metrics) for group, metrics in groupby(METRICS.values(), attrgetter("group"))
}


def find_metric(name: str) -> Metric:
    key = name.strip().lower().replace("-", "_")
    if key not in METRICS:
        raise SandboxError(f"no metric is called {shown(name)}; {suggestion(key, METRICS)}")
    return METRICS[key]


def measure(
    metrics: Iterable[Metric],
    cars: Sequence[CarSetup],
    track: TrackSpec,
    pool: Pool,
    progress: Callable[[float], None] = lambda share: None,
) -> list[dict[str, Reading]]:
    """The readings of each setup. Each trial is driven once, however many metrics it gives."""
    keys_by_trial: dict[Trial, list[str]] = {}
    for metric in metrics:
        keys_by_trial.setdefault(metric.trial, []).append(metric.key)
    found: dict[CarSetup, dict[str, Reading]] = {car: {} for car in cars}
    # The laps are listed last and take longest. Started first, the short trials fill in around.
    calls = [
        (trial, keys, car, track)
        for trial, keys in reversed(keys_by_trial.items())
        for car in found
    ]
    results = zip(calls, pool.map(_run_trial, calls), strict=True)
    for done, ((_, _, car, _), readings) in enumerate(results, 1):
        found[car] |= readings
        progress(done / len(calls))
    in_order = [key for keys in keys_by_trial.values() for key in keys]
    return [{key: found[car][key] for key in in_order} for car in cars]


def summaries(readings: Sequence[Readings], baseline: int = 0) -> list[dict[str, object]]:
    """For JSON: what goes with each setup's values."""
    cells = {key: METRICS[key].cells(readings, baseline) for key in readings[baseline]}
    return [
        {
            "noise": {
                key: None if each.value is None else METRICS[key].noise(each.value)
                for key, each in own.items()
            },
            "ties": [key for key in own if cells[key][index].change == "tie"],
            "reasons": {key: each.reason for key, each in own.items() if each.reason},
            "notes": {key: each.note for key, each in own.items() if each.note},
        }
        for index, own in enumerate(readings)
    ]


def values_of(readings: Readings) -> dict[str, float | None]:
    return {key: reading.value for key, reading in readings.items()}


def _run_trial(trial: Trial, keys: Sequence[str], car: CarSetup, track: TrackSpec) -> Readings:
    try:
        readings = trial(car, track)
    except UnableError as reason:
        return dict.fromkeys(keys, Reading(None, str(reason)))
    return {key: readings[key] for key in keys}
