"""Recorded runs side by side: their labels, facts and findings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain

from sandbox.formats.privacy import text_for_sending
from sandbox.lab.fields import differences
from sandbox.lab.overlay import Overlay
from sandbox.lab.recorded_runs import RecordedRun, RedrivenLap, check_same_road, drive_again
from sandbox.lab.splits import Measure, describe_laps, splits_of
from sandbox.track.compiled import Track
from sandbox.track.fingerprint import shape_fingerprint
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


class RunComparison:
    """The first run is the one that the others are measured against."""

    def __init__(self, runs: Sequence[RecordedRun], driven: Sequence[RedrivenLap]) -> None:
        self.runs, self.names = tuple(runs), labels_of(runs)
        self.track = Track(runs[0].replay.track)
        named = list(zip(self.names, driven, strict=True))
        self.overlay = Overlay(self.track, [replace(d.trace, name=name) for name, d in named])
        self._marks = [each.marks for each in driven]
        self.differences = differences([run.setup for run in runs])
        has_points = "points" in self.overlay.channels
        self.measures: list[Measure] = ["time", "points"] if has_points else ["time"]
        """The one that the first run was driven for comes first."""
        if not runs[0].replay.mode.is_timed:
            self.measures.reverse()
        self.notes = [
            f"“{name}” was recorded under other physics: its path and times are true, and its"
            " forces approximate."
            for name, each in named
            if not each.is_exact
        ]
        if len({shape_fingerprint(run.replay.track) for run in runs}) > 1:
            self.notes.append(
                "The runs are from different versions of the track, on the same road."
            )
        if len(runs) > 1 and all(self._marks):
            given = (f"“{n}” {run.score_text}" for n, run in zip(self.names, runs, strict=True))
            self.notes.insert(0, f"The judges gave {', '.join(given)}.")
        for name, run in zip(self.names, runs, strict=True):
            if run.lap and run.lap.void:
                why = text_for_sending(run.lap.void, run.replay.track)
                self.notes.append(f"The lap of “{name}” does not count ({why}).")

    @property
    def sentences(self) -> list[str]:
        said = (describe_laps(self.overlay, measure) for measure in self.measures)
        return [*chain(*said), *self.notes]

    @property
    def facts(self) -> list[tuple[str, list[str]]]:
        """Rows of a table with a column for each run."""
        judged = dict.fromkeys(chain(*self._marks))
        return [
            ("Time", [run.time_text for run in self.runs]),
            ("Score", [run.score_text for run in self.runs]),
            *((label, [marks.get(label, "none") for marks in self._marks]) for label in judged),
            ("Setup", [run.setup.name for run in self.runs]),
            ("Assist", [run.assist for run in self.runs]),
            ("Mode", [run.replay.mode.title for run in self.runs]),
            ("From", [run.source for run in self.runs]),
        ]

    def summary(self) -> dict[str, object]:
        cars = [
            {
                "name": name,
                "source": run.source,
                "setup": run.setup.name,
                "assist": run.assist,
                "void": run.lap and run.lap.void,
                "metrics": {
                    "lap_time": run.lap and run.lap.time,
                    "drift_score": run.lap and run.lap.score,
                    "judged_mark": run.lap and run.lap.judged,
                },
            }
            for name, run in zip(self.names, self.runs, strict=True)
        ]
        corners = {
            measure: [
                {"name": section.label, "start": section.start, "end": section.end}
                | {"results": results, "winner": winner, "why": why}
                for section, results, winner, why in splits_of(self.overlay, measure)
            ]
            for measure in self.measures
        }
        return {
            "track": self.track.spec.name,
            "cars": cars,
            "differences": {row.field.path: row.values for row in self.differences},
            "corners": corners,
            "sentences": self.sentences,
        }


def compare_runs(
    runs: Sequence[RecordedRun], progress: Callable[[float], object] = lambda share: None
) -> RunComparison:
    check_same_road(runs)
    return RunComparison(runs, drive_again(runs, progress))
