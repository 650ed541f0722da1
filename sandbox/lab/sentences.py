"""Says in plain words what the numbers say, measuring each setup against the first."""

from collections.abc import Iterator, Sequence

from sandbox.lab.measurement import METRIC_GROUPS, METRICS
from sandbox.lab.metric import Metric, Readings
from sandbox.lab.overlay import Overlay
from sandbox.lab.splits import margin_of, splits_of
from sandbox.lab.trials.lap_trials import LAP_TIME

NOTICEABLE = 0.02
"""The least change, as a share of the number, that is worth a mention."""
MOST_MENTIONS = 2
"""Of the changes in drifting, and as many of those in gripping."""

_GRIPPING = METRIC_GROUPS["Straight line"] + METRIC_GROUPS["Cornering"]
_DRIFTING = [m for m in METRIC_GROUPS["Drifting"] + METRIC_GROUPS["Laps"] if m is not LAP_TIME]
"""The lap time has a sentence of its own."""


def describe_setups(
    names: Sequence[str], readings: Sequence[Readings], laps: Overlay | None
) -> list[str]:
    sentences = []
    for name, theirs in zip(names[1:], readings[1:], strict=True):
        said = list(_describe_setup(names[0], readings[0], name, theirs, laps))
        sentences += said or [f"{name} measures about the same as {names[0]} in every test."]
    return sentences


def _describe_setup(
    base_name: str, base: Readings, name: str, theirs: Readings, laps: Overlay | None
) -> Iterator[str]:
    changes = _largest_changes(base, theirs, _DRIFTING) + _largest_changes(base, theirs, _GRIPPING)
    if changes:
        yield f"Against {base_name}, {name} {_listed(changes)}."
    first, second = base[LAP_TIME.key].value, theirs[LAP_TIME.key].value
    if laps and first is not None and second is not None and not LAP_TIME.is_tie(first, second):
        index = [trace.name for trace in laps.traces].index(name)
        if pace := margin_of(splits_of(laps), index):
            yield f"Over a lap, {name} {pace}."
    for able, can, unable, cannot in (
        (name, theirs, base_name, base),
        (base_name, base, name, theirs),
    ):
        lacking = [
            m.label.lower() for k, m in METRICS.items() if cannot[k].reason and not can[k].reason
        ]
        if lacking:
            yield f"Unlike {able}, {unable} has no result for {_listed(lacking, 'or')}."


def _largest_changes(base: Readings, theirs: Readings, metrics: Sequence[Metric]) -> list[str]:
    sizes: dict[str, float] = {}
    for metric in metrics:
        before, after = base[metric.key].value, theirs[metric.key].value
        if before is not None and after is not None and not metric.is_tie(before, after):
            # A number near zero, as a gradient can be, must not make a small change look large.
            scale = max(abs(before), abs(after), 100 * 10.0**-metric.decimals)
            sizes[_phrase(metric, metric.change(before, after))] = abs(after - before) / scale
    noticeable = [phrase for phrase, size in sizes.items() if size >= NOTICEABLE]
    return sorted(noticeable, key=sizes.__getitem__, reverse=True)[:MOST_MENTIONS]


def _phrase(metric: Metric, change: float) -> str:
    return metric.phrases[change > 0].format(metric.show(abs(change)))


def _listed(phrases: Sequence[str], joint: str = "and") -> str:
    *most, last = phrases
    return f"{', '.join(most)} {joint} {last}" if most else last
