"""Recorded runs side by side: their labels, facts and findings."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain

from sandbox.formats.privacy import text_for_sending
from sandbox.lab.fields import differences
from sandbox.lab.overlay import Overlay
from sandbox.lab.recorded_runs import RecordedRun, RedrivenLap, check_same_road, drive_again
from sandbox.lab.run_labels import labels_of
from sandbox.lab.setup_study import SetupStudy, study_of
from sandbox.lab.splits import Measure, describe_laps, splits_of
from sandbox.track.compiled import Track
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.vehicle.fingerprint import setup_fingerprint


class RunComparison:
    """The first run is the one that the others are measured against."""

    def __init__(
        self, runs: Sequence[RecordedRun], driven: Sequence[RedrivenLap], study: SetupStudy
    ) -> None:
        self.study = study
        """Of every lap that counts, shown or not."""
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
        return [*self.study.sentences, *chain(*said), *self.notes]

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
            **self.study.summary(),
        }


def to_show(runs: Sequence[RecordedRun], room: int) -> list[RecordedRun]:
    """As many as there is room for, in their order: first cars first, and every setup if it can."""
    seen: Counter[str] = Counter()
    ranks = {}
    for run in runs:
        seen[setup := setup_fingerprint(run.setup)] += 1
        ranks[run] = run.car_index, seen[setup]
    chosen = sorted(runs, key=ranks.__getitem__)[:room]
    return [run for run in runs if run in chosen]


def compare_runs(
    runs: Sequence[RecordedRun],
    progress: Callable[[float], object] = lambda share: None,
    study: SetupStudy | None = None,
) -> RunComparison:
    check_same_road(runs)
    return RunComparison(runs, drive_again(runs, progress), study or study_of(runs, like=runs))
