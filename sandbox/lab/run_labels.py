"""Short names that tell runs and setups apart."""

from collections.abc import Sequence

from sandbox.core.controls import AssistLevel
from sandbox.formats.privacy import for_sending
from sandbox.lab.fields import differences
from sandbox.lab.recorded_runs import RecordedRun
from sandbox.vehicle.setup import CarSetup

MOST_IN_A_LABEL = 2
"""Setups that differ in more fields than this go by their names."""
MOST_TO_SUM_UP = 5
"""With more differences than this, the first of them says little about a setup."""


def setup_labels(setups: Sequence[CarSetup]) -> list[str]:
    """What tells each setup from the others, in a few words. Empty if no few words do."""
    changes, names = differences(setups), [setup.name for setup in setups]
    if len(changes) <= MOST_IN_A_LABEL:
        told, more = changes, ""
    elif len(set(names)) > 1:
        return names
    elif len(changes) <= MOST_TO_SUM_UP:
        told, more = changes[:1], f" and {len(changes) - 1} more"
    else:
        told, more = [], ""
    return [
        ", ".join(f"{row.field.label} {row.texts[index]}" for row in told) + more
        for index in range(len(setups))
    ]


def labels_of(runs: Sequence[RecordedRun]) -> list[str]:
    """A run's name and what differs in its setup; where that is not enough, its source or time."""
    labels = setup_labels([run.setup for run in runs])
    if not any(labels) and len({run.assist for run in runs}) > 1:
        labels = [f"Assist {run.assist}" for run in runs]
    labels = [
        f"{run.name} ({label})" if run.name and label else run.name or label or run.source
        for run, label in zip(runs, labels, strict=True)
    ]
    for extras in [run.time_text for run in runs], [f"no. {n + 1}" for n in range(len(runs))]:
        labels = [
            f"{label}, {extra}" if labels.count(label) > 1 else label
            for label, extra in zip(labels, extras, strict=True)
        ]
    return labels


def names_of(setups: Sequence[CarSetup], assists: Sequence[AssistLevel]) -> list[str]:
    """Each setup's own name, and for namesakes what differs between them."""
    own = [for_sending(setup).name for setup in setups]
    names = list(own)
    for name in dict.fromkeys(own):
        alike = [index for index, each in enumerate(own) if each == name]
        labels = setup_labels([setups[index] for index in alike])
        for index, label in zip(alike, labels, strict=True):
            assist = f"assist {assists[index]}" * (len(set(assists)) > 1)
            if told := ", ".join(filter(None, (label, assist))):
                names[index] = f"{name} ({told})"
    return [
        f"{name}, no. {n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)
    ]
