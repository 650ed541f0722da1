"""One drive on a track: the session, the rules, the recording, and the way back in time."""

from collections import deque
from functools import partial
from typing import TYPE_CHECKING

from sandbox.core.controls import AssistLevel, Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.game.rewind import MOMENT_TICKS, Moment, Spin, Timeline
from sandbox.race.combos import Combo
from sandbox.race.events import Event, Lap, Spun
from sandbox.race.judging import Verdict
from sandbox.race.laps import LapTimer
from sandbox.race.modes import Mode
from sandbox.race.referee import Referee
from sandbox.replay.model import UNRANKED, Intervention, Replay, Start
from sandbox.replay.quantize import controls_from, quantize
from sandbox.replay.recorder import Recorder, this_build
from sandbox.session import Session
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

if TYPE_CHECKING:
    from sandbox.drivers.robot.robot import Robot, Style

HANDS_OFF = Controls()


class Run:
    """To restart, make a new one. Without `record` there is no replay and no rewinding."""

    def __init__(
        self,
        car: CarSetup,
        track: Track,
        mode: Mode = "free",
        assist: AssistLevel = "off",
        *,
        start: Pose | None = None,
        speed: float = 0.0,
        record: bool = True,
    ) -> None:
        self.track, self.mode, self.assist = track, mode, assist
        self.session = Session(car, track, speed, assist, start=start)
        self.frame = self.previous = self.session.frame
        self.ticks = 0
        self.unranked = UNRANKED["start"] if start or speed else None
        """Why this run sets no record."""
        self.spin: Spin | None = None
        self.robot_style: Style | None = None
        self._robot: Robot | None = None
        place = Start(**start._asdict()) if start else None
        self._replay_with = partial(
            Replay, car=car, mode=mode, assist=assist, start=place, speed=speed
        )
        self._referee = Referee(track, mode, self.frame)
        self._events: deque[Event] = deque(maxlen=100)
        self._recorder = Recorder(self.frame)
        self._timeline = Timeline(self._moment())
        self._recording = record
        self._whole_replay: Replay | None = None
        self._is_rewound = False
        self._asked, self._row, self._rounded = HANDS_OFF, quantize(HANDS_OFF), HANDS_OFF

    @property
    def car(self) -> CarSetup:
        return self.session.car

    @property
    def history(self) -> deque[Frame]:
        """The frames of the last ten seconds, fewer after a rewind."""
        return self._timeline.frames

    @property
    def timer(self) -> LapTimer:
        return self._referee.timer

    @property
    def combo(self) -> Combo:
        return self._referee.combo

    @property
    def laps(self) -> tuple[Lap, ...]:
        return self._referee.laps

    @property
    def verdict(self) -> Verdict | None:
        return self._referee.verdict

    @property
    def finished(self) -> bool:
        """A judged run or an open course is over. The car drives on, but nothing more counts."""
        return self._referee.finished

    def step(self, controls: Controls = HANDS_OFF) -> Frame:
        self._resume()
        asked = self._robot.drive(self.frame) if self._robot else controls
        if asked is not self._asked:
            self._asked, self._row = asked, quantize(asked)
            self._rounded = controls_from(self._row)
        self.previous, self.frame = self.frame, self.session.step(self._rounded)
        self.ticks += 1
        events = self._referee.update(self.frame, self.session.car.body)
        self._events += events
        if self._recording:
            self._record(events)
        elif self._whole_replay:
            self.history.append(self.frame)
        return self.frame

    def take_events(self) -> list[Event]:
        events = list(self._events)
        self._events.clear()
        return events

    def set_assist(self, level: AssistLevel) -> None:
        self._resume()
        self.assist = level
        self._settle_assist()

    def set_car(self, car: CarSetup) -> None:
        self._resume()
        if car != self.car:
            self.apply(Intervention(tick=self.ticks, kind="setup", car=car))
            self.set_robot(self.robot_style)

    def reset(self) -> None:
        """Put the car back on the road where it is, at rest."""
        self._resume()
        self.apply(Intervention(tick=self.ticks, kind="reset"))
        self.set_robot(self.robot_style)

    def set_robot(self, style: "Style | None") -> None:
        """Hand the car to the robot, or with None take it back."""
        self._resume()
        self.robot_style, self._robot = style, None
        if style:
            from sandbox.drivers.robot.robot import Robot

            self._robot = Robot(self.car, self.track, style)
            self.apply(Intervention(tick=self.ticks, kind="robot"))
        self._settle_assist()

    def apply(self, action: Intervention) -> None:
        """The one way to change a run between ticks, for the player and for a replay alike."""
        self.unranked = self.unranked or UNRANKED.get(action.kind)
        if action.assist:
            self.session.assist = action.assist
        elif action.car:
            self.session.set_car(action.car)
        elif action.kind == "rewind":
            self.session.restore(self.session.snapshot())
        elif action.kind == "reset":
            left, right = self.track.widths_at(self.frame.distance)
            self.session.place(self.track.pose_at(self.frame.distance, (left - right) / 2))
            self.frame = self.previous = self.session.frame
            self._events += self._referee.car_was_reset()
        if self._recording:
            self._recorder.actions.append(action)
            self._stop_recording_if_full()

    def rewind(self, ticks: int) -> bool:
        """Go back in time, as far as ten seconds. False once it can go no further."""
        moved = self._recording and sum(self._timeline.step_back() for _ in range(ticks)) > 0
        if moved:
            self._show_timeline()
        return moved

    def retry_spin(self) -> None:
        """Go back to just before the car was lost in the latest spin."""
        if self.spin and self._recording:
            self._timeline.go_back_to(self.spin.retry_from)
            self._show_timeline()
            self._resume()

    def replay(self) -> Replay:
        self._resume()
        if self._whole_replay:
            return self._whole_replay
        controls, poses, hashes = self._recorder.tables(self.frame, self.timer.odometer)
        return self._replay_with(
            made_by=this_build(),
            track=self.track.spec.model_copy(update={"challenge": None}),
            ticks=self._recorder.ticks,
            actions=tuple(self._recorder.actions),
            laps=self.laps,
            score=self.combo.banked + self.combo.points,
            controls=controls,
            poses=poses,
            hashes=hashes,
        )

    def _record(self, events: list[Event]) -> None:
        self._recorder.add(self._row, self.frame, self._referee.timer.odometer)
        self._timeline.frames.append(self.frame)
        if events and Spun() in events:
            self.spin = self._timeline.explain_spin(self.car)
        if self.ticks % MOMENT_TICKS == 0:
            self._timeline.moments.append(self._moment())
            self._stop_recording_if_full()

    def _stop_recording_if_full(self) -> None:
        if self._recorder.is_full:
            self._whole_replay, self._recording = self.replay(), False
            self.unranked = "too long to record"

    def _moment(self) -> Moment:
        return Moment(self.session.snapshot(), self._referee.saved())

    def _settle_assist(self) -> None:
        level = "off" if self._robot else self.assist
        if level != self.session.assist:
            self.apply(Intervention(tick=self.ticks, kind="assist", assist=level))

    def _show_timeline(self) -> None:
        """Restoring the session is slow, so it waits until the rewinding is over."""
        self.frame = self.previous = self._timeline.frames[-1]
        self._referee = self._timeline.moments[-1].referee
        self.unranked = self.unranked or UNRANKED["rewind"]
        self._is_rewound = True

    def _resume(self) -> None:
        """Take up the run at the timeline's end, with the driver's present setup and assist."""
        if not self._is_rewound:
            return
        self._is_rewound = False
        moment, car = self._timeline.moments[-1], self.car
        self._timeline.go_back_to(moment)
        self.session.restore(moment.snapshot)
        self.frame = self.previous = self.session.frame
        self.ticks, self._referee = moment.snapshot.ticks, moment.referee.saved()
        if self.spin and self.spin.frames[-1].time > self.frame.time:
            self.spin = None
        self._recorder.cut_back_to(self.ticks)
        self._recorder.actions.append(Intervention(tick=self.ticks, kind="rewind"))
        self.set_car(car)
        self.set_robot(self.robot_style)
