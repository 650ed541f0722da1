"""Laps taken from replays, and driven again to get their telemetry."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from sandbox.core.clock import TICK
from sandbox.core.controls import AssistLevel
from sandbox.core.errors import SandboxError
from sandbox.core.text import clock_text, score_text
from sandbox.formats.privacy import file_name_for_sending
from sandbox.lab.lap_trace import LapTrace, Tracer, fastest
from sandbox.race.events import Lap, TargetScored
from sandbox.race.judging import WORTH, Verdict
from sandbox.replay.model import Intervention, Replay
from sandbox.replay.playback import AlteredError, Playback, ReplayDriver
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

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
        car, source = replay.cars[car_index], file_name_for_sending(source, replay.track)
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
        return clock_text(self.lap.time) + (" (void)" if self.lap.void else "")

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


class RedrivenLap(NamedTuple):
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
) -> list[RedrivenLap]:
    """Each replay is driven once, however many of the runs are from it."""
    driven: dict[RecordedRun, RedrivenLap] = {}
    for run in runs:
        if run not in driven:
            together = [each for each in runs if each.replay is run.replay]
            driven.update(zip(together, _drive(together), strict=True))
            progress(len(driven) / len(runs))
    return [driven[run] for run in runs]


def _drive(runs: Sequence[RecordedRun]) -> list[RedrivenLap]:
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
                referee, controls = (
                    playback.refereed.scorecard.referees[run.car_index],
                    inputs[run.car_index],
                )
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
    track, is_exact = playback.refereed.track, playback.mismatch is None
    return [
        RedrivenLap(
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
