"""Laps taken from replays: driving them again, naming them, and comparing them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, Self

from sandbox.core.clock import TICK
from sandbox.core.controls import AssistLevel
from sandbox.core.errors import SandboxError
from sandbox.core.readable import clock_text, score_text
from sandbox.lab.fields import differences
from sandbox.lab.lap_trace import LapTrace, Tracer, fastest
from sandbox.lab.overlay import Overlay
from sandbox.lab.splits import Measure, describe_laps, splits_of
from sandbox.race.events import Lap, TargetScored
from sandbox.race.judging import WORTH, Verdict
from sandbox.race.modes import MODE_NAMES
from sandbox.replay.model import Intervention, Replay
from sandbox.replay.playback import AlteredError, Playback, ReplayDriver
from sandbox.track.compiled import Track
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

MOST_IN_A_LABEL = 2
"""Setups that differ in more fields than this go by their names."""
MOST_TO_SUM_UP = 5
"""With more differences than this, the first of them says little about a setup."""
_LEAD_IN = 0.5
"""Seconds sampled before and after a lap, so that its ends lie between samples."""


@dataclass(frozen=True, eq=False)
class RecordedRun:
    """One lap of one car in a replay."""

    source: str
    """Where it is from: a file's name, or words such as 'Your best'."""
    replay: Replay
    car_index: int
    lap: Lap | None
    """None if the car finished none."""
    name: str = ""
    """Given by the player, on pinning it."""

    @classmethod
    def best_of(cls, source: str, replay: Replay, car_index: int = 0, name: str = "") -> Self:
        car = replay.cars[car_index]
        if len(replay.cars) > 1:
            source = f"{source}, {car.name or f'car {car_index + 1}'}"
        lap = replay.best_lap_of(car_index) or fastest(car.laps)
        return cls(source, replay, car_index, lap, name)

    @property
    def setup(self) -> CarSetup:
        """As it was at the end of the lap."""
        changed = (action.car for action in self._actions() if action.car)
        return next(changed, self.replay.cars[self.car_index].setup)

    @property
    def assist(self) -> AssistLevel:
        changed = (action.assist for action in self._actions() if action.assist)
        return next(changed, self.replay.cars[self.car_index].assist)

    @property
    def time_text(self) -> str:
        if self.lap is None:
            return "no lap"
        return clock_text(self.lap.time) + " (void)" * bool(self.lap.void)

    @property
    def score_text(self) -> str:
        if self.lap and self.lap.judged is not None:
            return score_text(self.lap.judged, judged=True)
        score = self.lap.score if self.lap else self.replay.cars[self.car_index].score
        return score_text(score, judged=False)

    def _actions(self) -> list[Intervention]:
        """Those on this car before the lap ended, the latest first."""
        end = self.lap.end if self.lap else self.replay.duration
        mine = (each for each in self.replay.actions if each.car_index == self.car_index)
        return [action for action in mine if action.tick * TICK < end][::-1]


class Driven(NamedTuple):
    trace: LapTrace
    is_exact: bool
    """False if the replay is from other physics, and the car was held to its recorded path."""
    marks: dict[str, str]
    """The judges', by category and for each target. Empty unless the run was judged."""


def road_of(track: TrackSpec) -> str:
    """Alike for tracks with one center line, whatever their heights, walls and scenery."""
    points = [(point.x, point.y, point.radius, point.straight) for point in track.points]
    return repr((points, track.closed, track.run_up, track.run_out, track.gymkhana))


def check_same_road(runs: Sequence[RecordedRun]) -> None:
    first = runs[0].replay.track
    for run in runs[1:]:
        if road_of(track := run.replay.track) != road_of(first):
            other = f"another version of {first.name}" if track.name == first.name else track.name
            raise SandboxError(
                f"{runs[0].source} and {run.source} were not driven on the same road: the first is"
                f" on {first.name}, and the second on {other}"
            )


def drive_again(
    runs: Sequence[RecordedRun], progress: Callable[[float], object] = lambda share: None
) -> list[Driven]:
    """Each replay is driven once, however many of the runs are from it."""
    driven: dict[RecordedRun, Driven] = {}
    for run in runs:
        if run not in driven:
            together = [each for each in runs if each.replay is run.replay]
            driven.update(zip(together, _drive(together), strict=True))
            progress(len(driven) / len(runs))
    return [driven[run] for run in runs]


def _drive(runs: Sequence[RecordedRun]) -> list[Driven]:
    replay = runs[0].replay
    playback, tracers = Playback(replay), [Tracer() for _ in runs]
    drivers = [ReplayDriver(car) for car in replay.cars]
    starts: dict[int, float] = {}
    marks: dict[RecordedRun, dict[str, str]] = {run: {} for run in runs}
    spans = [(r.lap.start, r.lap.end) if r.lap else (0.0, replay.duration) for r in runs]
    last = max(end for _, end in spans) + _LEAD_IN
    for frames in playback.ticks():
        now = frames[0].time
        inputs = [driver.drive(frame) for driver, frame in zip(drivers, frames, strict=True)]
        for run, tracer, (start, end) in zip(runs, tracers, spans, strict=True):
            if start - _LEAD_IN <= now <= end + _LEAD_IN:
                referee, controls = playback.world.referees[run.car_index], inputs[run.car_index]
                if referee.timer.time is not None:
                    starts[run.car_index] = now - referee.timer.time
                if referee.verdict and not marks[run]:
                    marks[run] = _marks(referee.verdict, referee.scored)
                tracer.add(
                    frames[run.car_index],
                    points=referee.combo.lap_points,
                    multiplier=referee.combo.multiplier,
                    driver_steer=controls.steer,
                    driver_throttle=controls.throttle,
                    driver_brake=controls.brake,
                    driver_handbrake=controls.handbrake,
                )
        if now > last:
            break
    if isinstance(playback.mismatch, AlteredError):
        raise SandboxError(f"{runs[0].source}: {playback.mismatch}")
    track, is_exact = playback.world.track, playback.mismatch is None
    return [
        Driven(
            tracer.trace(run.source, track, run.lap, starts.get(run.car_index)),
            is_exact,
            marks[run],
        )
        for run, tracer in zip(runs, tracers, strict=True)
    ]


def _marks(verdict: Verdict, targets: Sequence[TargetScored]) -> dict[str, str]:
    marks = {f"{name.capitalize()}, of {of:g}": verdict.marks(name) for name, of in WORTH.items()}
    marks |= {f"{target.label}, of {target.worth:.1f}": target.points for target in targets}
    return {label: f"{points:.1f}" for label, points in marks.items()}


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

    def __init__(self, runs: Sequence[RecordedRun], driven: Sequence[Driven]) -> None:
        self.runs, self.names = tuple(runs), labels_of(runs)
        self.track = Track(runs[0].replay.track)
        named = list(zip(self.names, driven, strict=True))
        self.overlay = Overlay(self.track, [replace(d.trace, name=name) for name, d in named])
        self._marks = [each.marks for each in driven]
        self.differences = differences([run.setup for run in runs])
        has_points = "points" in self.overlay.channels
        self.measures: list[Measure] = ["time", "points"] if has_points else ["time"]
        """The one that the first run was driven for comes first."""
        if runs[0].replay.mode != "time":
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
                self.notes.append(f"The lap of “{name}” does not count ({run.lap.void}).")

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
            ("Mode", [MODE_NAMES[run.replay.mode] for run in self.runs]),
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
                {"name": stretch.label, "start": stretch.start, "end": stretch.end}
                | {"results": results, "winner": winner, "why": why}
                for stretch, results, winner, why in splits_of(self.overlay, measure)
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
