"""One drive on a track, for any number of cars: drivers, rules, recording and the way back."""

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from sandbox.core.controls import AssistLevel, Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.drivers.driver import Driver
from sandbox.game.rewind import CHECKPOINT_TICKS, Checkpoint, Spin, Timeline
from sandbox.race.combos import Combo
from sandbox.race.events import Event, Lap, Spun
from sandbox.race.judging import Verdict
from sandbox.race.laps import LapTimer
from sandbox.race.modes import Mode
from sandbox.race.referee import Referee
from sandbox.replay.encoding import encode
from sandbox.replay.model import (
    UNRANKED,
    Contest,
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
    speed: float = 0.0
    name: str = ""


class Competitor:
    """One car in a run: who drives it, where it is, and how it is doing."""

    def __init__(self, run: "Run", index: int, entry: CarEntry) -> None:
        self._run, self.index = run, index
        self.name, self.driver, self.assist = entry.name, entry.driver, entry.assist
        self.frame = self.previous = run.world.frames[index]
        self.spin: Spin | None = None
        self.robot_style: Style | None = None
        self.events: deque[Event] = deque(maxlen=100)
        self._robot: Driver | None = None
        self._asked, self._rounded = HANDS_OFF, HANDS_OFF
        self.row = quantize(HANDS_OFF)
        """The latest controls, as recorded."""

    @property
    def setup(self) -> CarSetup:
        return self._run.world.simulation.cars[self.index].setup

    @property
    def history(self) -> deque[Frame]:
        """The frames of the last ten seconds, fewer after a rewind."""
        return self._run.timeline.histories[self.index]

    @property
    def referee(self) -> Referee:
        return self._run.world.referees[self.index]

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
            self.set_robot(self.robot_style)

    def reset(self) -> None:
        """Put the car back on the road where it is, at rest."""
        self._run.resume()
        self._act(kind="reset")
        self.set_robot(self.robot_style)

    def set_robot(self, style: "Style | None") -> None:
        """Hand the car to the robot, or with None take it back."""
        self._run.resume()
        self.robot_style, self._robot = style, None
        if style:
            from sandbox.drivers.robot.robot import Robot  # not needed to start driving

            self._robot = Robot(self.setup, self._run.track, style)
            self._act(kind="robot")
        self._settle_assist()

    def _settle_assist(self) -> None:
        level = "off" if self._robot else self.assist
        if level != self._run.world.simulation.cars[self.index].assist:
            self._act(kind="assist", assist=level)

    def _act(self, **fields: Any) -> None:
        self._run.apply(Intervention(tick=self._run.ticks, car_index=self.index, **fields))


class Run:
    """To restart, make a new one. Without `record` there is no replay and no rewinding."""

    def __init__(
        self, entries: Sequence[CarEntry], track: Track, mode: Mode = "free", *,
        contest: Contest | None = None, race_laps: int | None = None, record: bool = True,
    ) -> None:  # fmt: skip
        self.track, self.mode, self.contest = track, mode, contest
        self.ticks = 0
        recorded = [_as_recorded(entry) for entry in entries]
        self.world = RefereedSimulation(track, mode, recorded)
        self.cars = [Competitor(self, index, entry) for index, entry in enumerate(entries)]
        self.car = self.cars[0]
        """The first, which in most runs is the only one."""
        self._recorder = Recorder(self.world, recorded, contest, race_laps)
        self._recording = record
        self._whole_replay: Replay | None = None
        self._rewound_to: list[int] = []
        self._is_rewinding = False
        self.timeline = Timeline(self._checkpoint())
        self.unranked = UNRANKED.get(unranked_start(recorded, contest))
        """Why this run sets no personal best."""

    @classmethod
    def solo(
        cls, car: CarSetup, track: Track, mode: Mode = "free", assist: AssistLevel = "off", *,
        start: Pose | None = None, speed: float = 0.0, record: bool = True,
    ) -> Self:  # fmt: skip
        return cls([CarEntry(car, assist, None, start, speed)], track, mode, record=record)

    @property
    def frames(self) -> tuple[Frame, ...]:
        return tuple(car.frame for car in self.cars)

    def props(self) -> list[Pose]:
        return self.world.simulation.props()

    def step(self, *controls: Controls) -> Frame:
        """Takes the controls of the cars that have no driver, and gives the first car's frame."""
        self.resume()
        given, before = iter(controls), self.world.frames
        chosen = [
            car.choose_controls(HANDS_OFF if car.driver else next(given, HANDS_OFF), before)
            for car in self.cars
        ]
        events = self.world.step(chosen)
        self.ticks += 1
        frames = self.world.frames
        for car, frame, its_events in zip(self.cars, frames, events, strict=True):
            car.previous, car.frame = car.frame, frame
            car.events += its_events
        if self._recording or self._whole_replay:
            self.timeline.add(frames)
        if self._recording:
            self._record(events)
        return frames[0]

    def line_up(self, poses: Sequence[Pose], speed: float = 0.0) -> None:
        """Start every car afresh within the same recording. No rewind goes back past this."""
        self.resume()
        starts = tuple(map(StartPose.of, poses))
        self.apply(Intervention(tick=self.ticks, kind="line-up", starts=starts, speed=speed))
        self._rewound_to.append(-1)  # earlier than every checkpoint, so none can be gone back to
        self.timeline.start_at(self._checkpoint())
        for car in self.cars:
            car.spin = None
            car.events.clear()
            car.set_robot(car.robot_style)

    def apply(self, action: Intervention) -> None:
        """The one way to change a run between ticks, so that its replay does the same."""
        self.unranked = self.unranked or UNRANKED.get(action.kind)
        self.cars[action.car_index].events += self.world.apply(action)
        for car in self.cars:
            if action.starts or (
                action.kind in ("reset", "setup") and car.index == action.car_index
            ):
                car.frame = car.previous = self.world.frames[car.index]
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
        return self.timeline.checkpoint_before(self.car.frame.time - seconds_ago)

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
        if self.car.spin:
            self.go_back_to(self.car.spin.retry_from)

    def resume(self) -> None:
        """After rewinding, take up the run there, with each driver's present setup and assist."""
        if not self._is_rewinding:
            return
        self._is_rewinding = False
        checkpoint, setups = self.timeline.checkpoints[-1], [car.setup for car in self.cars]
        self.timeline.go_back_to(checkpoint)
        self.world.simulation.restore(checkpoint.snapshot)
        self.world.referees = [referee.saved() for referee in checkpoint.referees]
        self.ticks = checkpoint.ticks
        self._rewound_to.append(checkpoint.ticks)
        self._recorder.cut_back_to(checkpoint.bookmark)
        self._recorder.actions.append(Intervention(tick=self.ticks, kind="rewind"))
        for car, frame, setup in zip(self.cars, checkpoint.frames, setups, strict=True):
            car.frame = car.previous = frame
            if car.spin and car.spin.frames[-1].time > frame.time:
                car.spin = None
            car.set_setup(setup)
            car.set_robot(car.robot_style)

    def _show_timeline(self) -> None:
        """Restoring the simulation is slow, so it waits until the rewinding is over."""
        for car in self.cars:
            car.frame = car.previous = car.history[-1]
        self.world.referees = list(self.timeline.checkpoints[-1].referees)
        self.unranked = self.unranked or UNRANKED["rewind"]
        self._is_rewinding = True

    def _record(self, events: list[list[Event]]) -> None:
        self._recorder.add([car.row for car in self.cars])
        for car, its_events in zip(self.cars, events, strict=True):
            if its_events and Spun() in its_events:
                car.spin = self.timeline.explain_spin(car.index, car.setup)
        if self.ticks % CHECKPOINT_TICKS == 0:
            self.timeline.checkpoints.append(self._checkpoint())
            self._stop_recording_if_full()

    def _stop_recording_if_full(self) -> None:
        if self._recorder.is_full:
            self._whole_replay, self._recording = self.replay(), False
            self.unranked = "too long to record"

    def _checkpoint(self) -> Checkpoint:
        return Checkpoint(
            self.world.simulation.snapshot(),
            self.frames,
            tuple(referee.saved() for referee in self.world.referees),
            self._recorder.bookmark(),
            len(self._rewound_to),
        )


def _as_recorded(entry: CarEntry) -> RecordedCar:
    start = StartPose.of(entry.start) if entry.start else None
    return RecordedCar(
        name=entry.name, setup=entry.car, assist=entry.assist, start=start, speed=entry.speed
    )
