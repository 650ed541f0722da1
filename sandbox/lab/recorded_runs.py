"""Laps taken from replays, and driven again to get their telemetry."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, Self
from zlib import crc32

from sandbox.core.clock import TICK
from sandbox.core.controls import AssistLevel, Controls
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.text import clock_text, score_text
from sandbox.formats.privacy import file_name_for_sending
from sandbox.lab.lap_trace import LapTrace, Tracer, fastest
from sandbox.race.combos import SpinDetector
from sandbox.race.events import Lap, TargetScored
from sandbox.race.judging import WORTH, Verdict
from sandbox.race.referee import Referee
from sandbox.replay.model import Intervention, Replay
from sandbox.replay.playback import AlteredError, Playback, ReplayDriver
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

_LEAD_IN = 0.5
"""Seconds sampled before and after a lap, so that its ends lie between samples."""


class DrivenBy(NamedTuple):
    name: str = ""
    """Empty for a player who had not yet given one."""
    is_robot: bool = False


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

    def every_lap(self) -> list[Self]:
        """Of this car in this replay."""
        return [replace(self, lap=lap) for lap in self.replay.cars[self.car_index].laps]

    @property
    def identity(self) -> Hashable:
        """Alike for the copies of one lap, as among the bests and the recent runs."""
        if self.lap:
            return self.car_index, self.lap.start, self.lap.sectors, self.lap.time
        return self.car_index, self.replay.ticks, crc32(self.replay.cars[self.car_index].poses)

    @property
    def driver(self) -> DrivenBy:
        car = self.replay.cars[self.car_index]
        is_robot = car.is_rival or any(action.kind == "robot" for action in self._actions())
        return DrivenBy("" if car.name == "You" else car.name, is_robot)

    @property
    def is_standing_start(self) -> bool:
        car, start = self.replay.cars[self.car_index], self.lap.start if self.lap else 0.0
        return not any(abs(lap.end - start) < TICK for lap in car.laps)

    @property
    def was_interrupted(self) -> bool:
        """By a rewind, or by a change of setup or assist, after the lap began."""
        start = self.lap.start if self.lap else 0.0
        during = (action for action in self._actions() if action.tick * TICK > start + TICK)
        return any(action.kind in ("rewind", "setup", "assist") for action in during)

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
    targets: tuple[tuple[float, float], ...]
    """Of a judged run: each target's distance along the road, and its marks."""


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
    driven = dict(each_driven_again(runs, progress))
    return [driven[run] for run in runs]


def each_driven_again(
    runs: Sequence[RecordedRun], progress: Callable[[float], object]
) -> Iterator[tuple[RecordedRun, RedrivenLap]]:
    """Each replay is driven once, however many of the runs are from it."""
    replays = {id(run.replay): run.replay for run in runs}.values()
    together = ([run for run in runs if run.replay is replay] for replay in replays)
    for done, lap in enumerate(chain.from_iterable(map(_drive, together)), 1):
        progress(done / len(runs))
        yield lap


class _LapWatcher:
    """Samples one lap while its replay is driven."""

    def __init__(self, run: RecordedRun) -> None:
        lap, replay = run.lap, run.replay
        start, end = (lap.start, lap.end) if lap else (0.0, replay.duration)
        moves = [tick * TICK + TICK / 2 for tick in replay.line_ups]
        self.first = max([start - _LEAD_IN, *(time for time in moves if time < start + TICK)])
        self.last = min([end + _LEAD_IN, *(time for time in moves if time > end)])
        self.run, self._tracer, self._spin_detector = run, Tracer(), SpinDetector()
        self._spins = 0
        self._start: float | None = None
        self._marks: dict[str, str] = {}
        self._targets: tuple[tuple[float, float], ...] = ()

    def watch(self, frame: Frame, referee: Referee, controls: Controls) -> None:
        if referee.timer.time is not None:
            self._start = frame.time - referee.timer.time
        if referee.verdict and not self._marks:
            self._marks = _marks(referee.verdict, referee.scored)
            scored = zip(referee.targets, referee.scored, strict=False)
            self._targets = tuple((target.distances.mean(), got.points) for target, got in scored)
        self._spins += self._spin_detector.has_spun(frame)
        self._tracer.add(
            frame,
            points=referee.combo.lap_points,
            multiplier=referee.combo.multiplier,
            spins=self._spins,
            driver_steer=controls.steer,
            driver_throttle=controls.throttle,
            driver_brake=controls.brake,
            driver_handbrake=controls.handbrake,
        )

    def finish(self, playback: Playback) -> tuple[RecordedRun, RedrivenLap]:
        run = self.run
        if isinstance(playback.mismatch, AlteredError):
            raise SandboxError(f"{run.source}: {playback.mismatch}")
        trace = self._tracer.trace(run.source, playback.refereed.track, run.lap, self._start)
        return run, RedrivenLap(trace, playback.mismatch is None, self._marks, self._targets)


def _drive(runs: Sequence[RecordedRun]) -> Iterator[tuple[RecordedRun, RedrivenLap]]:
    """Each lap is given up as it ends, since an hour of frames would fill the memory."""
    replay = runs[0].replay
    playback, drivers = Playback(replay), [ReplayDriver(car) for car in replay.cars]
    waiting = deque(sorted(map(_LapWatcher, runs), key=lambda watcher: watcher.first))
    watching: list[_LapWatcher] = []
    for frames in playback.ticks():
        now, referees = frames[0].time, playback.refereed.scorecard.referees
        inputs = [driver.drive(frame) for driver, frame in zip(drivers, frames, strict=True)]
        while waiting and waiting[0].first <= now:
            watching.append(waiting.popleft())
        for watcher in tuple(watching):
            if now > watcher.last:
                watching.remove(watcher)
                yield watcher.finish(playback)
            else:
                index = watcher.run.car_index
                watcher.watch(frames[index], referees[index], inputs[index])
        if not (waiting or watching):
            return
    for watcher in watching:
        yield watcher.finish(playback)


def _marks(verdict: Verdict, targets: Sequence[TargetScored]) -> dict[str, str]:
    marks = {f"{name.capitalize()}, of {of:g}": verdict.marks(name) for name, of in WORTH.items()}
    marks |= {f"{target.label}, of {target.worth:.1f}": target.points for target in targets}
    return {label: f"{points:.1f}" for label, points in marks.items()}
