"""One drive on a track: its seats, its mode, its recording and the way back. It keeps no clock."""

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from sandbox.core.controls import AssistLevel, Controls
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.drivers.driver import Driver
from sandbox.drivers.robot.profiles import EXPERT, Rival
from sandbox.game.rewind import CHECKPOINT_TICKS, Checkpoint, Spin, Timeline
from sandbox.modes.mode import Mode, Scorecard
from sandbox.modes.solo import FREE_DRIFT
from sandbox.race.combos import Combo
from sandbox.race.events import Event, Finished, Lap, Spun
from sandbox.race.judging import Verdict
from sandbox.race.laps import LapTimer
from sandbox.race.referee import Referee
from sandbox.replay.encoding import encode
from sandbox.replay.model import (
    UNRANKED,
    Intervention,
    RecordedCar,
    Replay,
    StartPose,
    controls_from,
    quantize,
    unranked_start,
)
from sandbox.replay.recorder import Recorder
from sandbox.replay.refereed import RefereedSimulation
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

if TYPE_CHECKING:
    from sandbox.drivers.robot.robot import Style

HANDS_OFF = Controls()


class CarEntry(NamedTuple):
    car: CarSetup
    assist: AssistLevel = "off"
    driver: Driver | None = None
    """Without one, the car takes the controls given to `Run.step`."""
    start: Pose | None = None
    """In place of the one that the mode gives it."""
    speed: float = 0.0
    name: str = ""


Entrant = CarEntry | Rival


class Seat:
    """One car in a run, whoever drives it, and how it is doing."""

    def __init__(self, run: "Run", index: int, entrant: Entrant) -> None:
        self._run, self.index, self.name = run, index, entrant.name
        entry = _entry_of(entrant)
        self.driver, self.assist = entry.driver, entry.assist
        self.rival = entrant.profile if isinstance(entrant, Rival) else None
        self.frame = self.previous = run.simulation.frames[index]
        self.spin: Spin | None = None
        self.robot_style: Style | None = None
        """Set while the robot drives in the place of a person."""
        self.events: deque[Event] = deque(maxlen=100)
        self._robot: Driver | None = None
        self._asked, self._rounded = HANDS_OFF, HANDS_OFF
        self.row = quantize(HANDS_OFF)
        """The latest controls, as recorded."""

    @property
    def setup(self) -> CarSetup:
        return self._run.simulation.cars[self.index].setup

    @property
    def history(self) -> deque[Frame]:
        """The frames of the last ten seconds, fewer after a rewind."""
        return self._run.timeline.histories[self.index]

    @property
    def referee(self) -> Referee:
        return self._run.scorecard.referees[self.index]

    @property
    def timer(self) -> LapTimer:
        return self.referee.timer

    @property
    def combo(self) -> Combo:
        return self.referee.combo

    @property
    def laps(self) -> tuple[Lap, ...]:
        return self.referee.laps

    @property
    def verdict(self) -> Verdict | None:
        return self.referee.verdict

    @property
    def finished(self) -> bool:
        """A judged run or an open course is over. The car drives on, but nothing more counts."""
        return self.referee.finished

    def take_events(self) -> list[Event]:
        events = list(self.events)
        self.events.clear()
        return events

    def choose_controls(self, given: Controls, frames: Sequence[Frame]) -> Controls:
        """The robot's if it has taken over, else the driver's, else those given; rounded."""
        if driver := self._robot or self.driver:
            given = driver.drive(self.frame, (*frames[: self.index], *frames[self.index + 1 :]))
        if given is not self._asked:
            self._asked, self.row = given, quantize(given)
            self._rounded = controls_from(self.row)
        return self._rounded

    def set_assist(self, level: AssistLevel) -> None:
        self._run.resume()
        self.assist = level
        self._settle_assist()

    def set_setup(self, setup: CarSetup) -> None:
        self._run.resume()
        if setup != self.setup:
            self._act(kind="setup", car=setup)
            self.renew_robot()

    def reset(self) -> None:
        """Put the car back on the road where it is, at rest."""
        self._run.resume()
        self._act(kind="reset")
        self.renew_robot()

    def set_robot(self, style: "Style | None") -> None:
        """Hand the car to the robot, or with None take it back."""
        self._run.resume()
        self.robot_style, self._robot = style, None
        if style:
            from sandbox.drivers.robot.robot import Robot  # not needed to start driving

            self._robot = Robot(self.setup, self._run.track, style)
            self._act(kind="robot")
        self._settle_assist()

    def renew_robot(self) -> None:
        """A robot remembers where it was going, so the car's being moved needs a fresh one."""
        if self.rival:
            self.driver = self._run.mode.robot(self._run.scorecard, self.index, self.rival)
        self.set_robot(self.robot_style)

    def hand_over(self) -> None:
        """Give a person's car to the mode's robot, as after the finish, which spoils no result."""
        if not self.rival:
            self.set_assist("off")
            self.driver = self._run.mode.robot(self._run.scorecard, self.index, EXPERT)

    def _settle_assist(self) -> None:
        level = "off" if self._robot else self.assist
        if level != self._run.simulation.cars[self.index].assist:
            self._act(kind="assist", assist=level)

    def _act(self, **fields: Any) -> None:
        self._run.apply(Intervention(tick=self._run.ticks, car_index=self.index, **fields))


class Run:
    """To restart, make a new one. Without `record` there is no replay and no rewinding."""

    def __init__(
        self, entrants: Sequence[Entrant], track: Track, mode: Mode = FREE_DRIFT, laps: int = 1,
        *, record: bool = True,
    ) -> None:  # fmt: skip
        self.track, self.mode = mode.course(track), mode
        self.laps = laps if track.closed else 1
        self.ticks = 0
        self._is_rewinding = False
        recorded = _on_their_marks(entrants, self.track, mode)
        self._refereed = RefereedSimulation(self.track, mode, recorded, laps)
        self.simulation = self._refereed.simulation
        self.seats = [Seat(self, index, entrant) for index, entrant in enumerate(entrants)]
        self.seat = self.seats[0]
        """The first, which in most runs is the only one."""
        self._recorder = Recorder(self._refereed, recorded, self.laps if mode.has_laps else None)
        self._recording = record
        self._whole_replay: Replay | None = None
        self._rewound_to: list[int] = []
        self.timeline = Timeline(self._checkpoint())
        self.unranked = UNRANKED.get(unranked_start(recorded, mode))
        """Why this run sets no personal best."""
        for seat in self.seats:
            seat.renew_robot()

    @classmethod
    def solo(
        cls, car: CarSetup, track: Track, mode: Mode = FREE_DRIFT, assist: AssistLevel = "off", *,
        start: Pose | None = None, speed: float = 0.0, record: bool = True,
    ) -> Self:  # fmt: skip
        return cls([CarEntry(car, assist, None, start, speed)], track, mode, record=record)

    @property
    def scorecard(self) -> Scorecard:
        return self._refereed.scorecard

    @property
    def frames(self) -> tuple[Frame, ...]:
        return tuple(seat.frame for seat in self.seats)

    def step(self, *controls: Controls) -> Frame:
        """Takes the controls of the cars that have no driver, and gives the first car's frame."""
        self.resume()
        given, before = iter(controls), (*self.simulation.frames, *self.scorecard.recorded_frames())
        chosen = [
            seat.choose_controls(HANDS_OFF if seat.driver else next(given, HANDS_OFF), before)
            for seat in self.seats
        ]
        events = self._refereed.step(chosen)
        self.ticks += 1
        frames = self.simulation.frames
        for seat in self.seats:
            seat.previous, seat.frame = seat.frame, frames[seat.index]
            seat.events += events[seat.index]
        if self._recording or self._whole_replay:
            self.timeline.add(frames)
        if self._recording:
            self._record(events)
        for seat in self.seats:
            if events[seat.index] and Finished() in events[seat.index]:
                seat.hand_over()
        return frames[0]

    def finish(self) -> None:
        """Drive a contest to its end, with nobody watching."""
        while not self.scorecard.is_over:
            if self.scorecard.needs_line_up:
                self.line_up()
            self.step()

    def line_up(self) -> None:
        """Start the next round within the same recording. No rewind goes back past this."""
        self.resume()
        setups = [seat.setup for seat in self.seats]
        poses = self.mode.starts(self.track, setups, self.scorecard.rounds + 1)
        starts = tuple(map(StartPose.of, poses))
        self.apply(Intervention(tick=self.ticks, kind="line-up", starts=starts))
        self._rewound_to.append(-1)  # earlier than every checkpoint, so none can be gone back to
        self.timeline.start_at(self._checkpoint())
        for seat in self.seats:
            seat.spin = None
            seat.events.clear()
            seat.renew_robot()

    def apply(self, action: Intervention) -> None:
        """The one way to change a run between ticks, so that its replay does the same."""
        self.unranked = self.unranked or UNRANKED.get(action.kind)
        self.seats[action.car_index].events += self._refereed.apply(action)
        if action.kind in ("line-up", "reset", "setup"):
            for seat in self.seats if action.starts else [self.seats[action.car_index]]:
                seat.frame = seat.previous = self.simulation.frames[seat.index]
        if self._recording:
            self._recorder.actions.append(action)
            self._stop_recording_if_full()

    def replay(self) -> Replay:
        self.resume()
        return self._whole_replay or self._recorder.replay()

    def encoded_replay(self) -> bytes:
        """As a file. For a long race this takes far less memory than encoding `replay`."""
        self.resume()
        return encode(self._whole_replay) if self._whole_replay else self._recorder.encoded()

    def rewind(self, ticks: int) -> bool:
        """Take all cars back in time, as far as ten seconds. False once it can go no further."""
        moved = self._recording and sum(self.timeline.step_back() for _ in range(ticks)) > 0
        if moved:
            self._show_timeline()
        return moved

    def checkpoint(self, seconds_ago: float = 0.0) -> Checkpoint:
        """One of the last ten seconds, which `go_back_to` can return to at any later time."""
        return self.timeline.checkpoint_before(self.seat.frame.time - seconds_ago)

    def go_back_to(self, checkpoint: Checkpoint) -> bool:
        """False if that checkpoint is no longer part of the run, which was rewound past it."""
        self.resume()
        if not self._recording or any(
            t < checkpoint.ticks for t in self._rewound_to[checkpoint.rewinds :]
        ):
            return False
        self.timeline.go_back_to(checkpoint)
        self._show_timeline()
        self.resume()
        return True

    def retry_spin(self) -> None:
        """Go back to just before the first car was lost in its latest spin."""
        if self.seat.spin:
            self.go_back_to(self.seat.spin.retry_from)

    def resume(self) -> None:
        """After rewinding, take up the run there, with each driver's present setup and assist."""
        if not self._is_rewinding:
            return
        self._is_rewinding = False
        checkpoint, setups = self.timeline.checkpoints[-1], [seat.setup for seat in self.seats]
        self.timeline.go_back_to(checkpoint)
        self.simulation.restore(checkpoint.snapshot)
        self._refereed.scorecard = checkpoint.scorecard.saved()
        self.ticks = checkpoint.ticks
        self._rewound_to.append(checkpoint.ticks)
        self._recorder.cut_back_to(checkpoint.bookmark)
        self._recorder.actions.append(Intervention(tick=self.ticks, kind="rewind"))
        for seat, frame, setup in zip(self.seats, checkpoint.frames, setups, strict=True):
            seat.frame = seat.previous = frame
            if seat.spin and seat.spin.frames[-1].time > frame.time:
                seat.spin = None
            seat.set_setup(setup)
            seat.renew_robot()

    def _show_timeline(self) -> None:
        """Restoring the simulation is slow, so it waits until the rewinding is over."""
        for seat in self.seats:
            seat.frame = seat.previous = seat.history[-1]
        self._refereed.scorecard = self.timeline.checkpoints[-1].scorecard
        self.unranked = self.unranked or UNRANKED["rewind"]
        self._is_rewinding = True

    def _record(self, events: list[list[Event]]) -> None:
        self._recorder.add([seat.row for seat in self.seats])
        for seat, its_events in zip(self.seats, events, strict=True):
            if its_events and Spun() in its_events:
                seat.spin = self.timeline.explain_spin(seat.index, seat.setup)
        if self.ticks % CHECKPOINT_TICKS == 0:
            self.timeline.checkpoints.append(self._checkpoint())
            self._stop_recording_if_full()

    def _stop_recording_if_full(self) -> None:
        if self._recorder.is_full:
            self._whole_replay, self._recording = self.replay(), False
            self.unranked = "too long to record"

    def _checkpoint(self) -> Checkpoint:
        return Checkpoint(
            self.simulation.snapshot(),
            self.frames,
            self.scorecard.saved(),
            self._recorder.bookmark(),
            len(self._rewound_to),
        )


def _entry_of(entrant: Entrant) -> CarEntry:
    return CarEntry(entrant.car, name=entrant.name) if isinstance(entrant, Rival) else entrant


def _on_their_marks(entrants: Sequence[Entrant], track: Track, mode: Mode) -> list[RecordedCar]:
    """A car that drives alone starts where the track says, which its replay need not store."""
    count, (least, most) = len(entrants), (mode.cars[0], mode.cars[-1])
    if count not in mode.cars:
        allowed = f"{least} to {most}" if least < most else least
        raise SandboxError(f"{mode.title} takes {allowed} cars, and this one has {count}.")
    entries = [_entry_of(entrant) for entrant in entrants]
    starts = [entry.start for entry in entries]
    if None in starts and (count > 1 or mode.is_contest):
        marks = mode.starts(track, [entry.car for entry in entries])
        starts = [start or mark for start, mark in zip(starts, marks, strict=True)]
    return [
        RecordedCar(
            name=entry.name,
            is_rival=isinstance(entrant, Rival),
            setup=entry.car,
            assist=entry.assist,
            start=StartPose.of(start) if start else None,
            speed=entry.speed or mode.start_speed,
        )
        for entrant, entry, start in zip(entrants, entries, starts, strict=True)
    ]
