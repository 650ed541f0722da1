"""The drift school: its lessons, their pass marks, and the robot's demonstrations.

Marks read the run's last seconds and keep nothing, so a rewind takes back what it should.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import groupby
from math import radians
from typing import NamedTuple

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.drivers.robot.profiles import RIVALS, Rival
from sandbox.formats.folders import DEFAULT_CAR
from sandbox.formats.specs import load_car
from sandbox.game.match import Match
from sandbox.game.records import Records, records_file
from sandbox.game.rivals import rival_in
from sandbox.game.run import CarEntry, Entrant, Run
from sandbox.game.school_grounds import circle, eight, hairpin, judged_hairpin, switchback
from sandbox.modes.battle import BATTLE, BattleCard
from sandbox.modes.catalog import modes_for
from sandbox.modes.mode import Mode
from sandbox.race.combos import SPIN_ANGLE
from sandbox.race.tandem import Role
from sandbox.replay.model import Intervention, Replay
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

SLIDING = radians(10)
DEEP = radians(25)
SLOWEST = 4.0

POWER_SECONDS = 2.0
CIRCLE_SECONDS = 8.0
ENTRY_SECONDS = 2.0
ENTRY_SPEED = 30 / 3.6
SIDE_SECONDS = 1.5
SWING_SECONDS = 1.5
JUDGED_MARK = 60.0
TANDEM_MARKS: dict[Role, float] = {"lead": 50.0, "chase": 30.0}
NEARLY = 0.97
"""The most progress before the end of a run that can still be lost."""
PARTNER = RIVALS[0]


class _SlidePhase(NamedTuple):
    side: int | None
    """1 or -1 in a slide, 0 when gripping, and None when off the road, spun or stopped."""
    frames: list[Frame]

    def share_of(self, seconds: float) -> float:
        """A slide passes only if it also went deep."""
        if not self.side:
            return 0.0
        depth = max(abs(frame.drift_angle) for frame in self.frames) / DEEP
        return min(len(self.frames) / (seconds * TICK_RATE), depth, 1.0)


def power_over(run: Run) -> float:
    slide, entry = _latest_slide(run)
    pulled = any(frame.handbrake for frame in entry + slide.frames)
    return 0.0 if pulled else slide.share_of(POWER_SECONDS)


def hold_circle(run: Run) -> float:
    return next(_phases(run)).share_of(CIRCLE_SECONDS)


def handbrake_entry(run: Run) -> float:
    slide, entry = _latest_slide(run)
    pulled = any(frame.handbrake > 0.5 and frame.speed > ENTRY_SPEED for frame in entry)
    return slide.share_of(ENTRY_SECONDS) if pulled else 0.0


def transition(run: Run) -> float:
    """Half for a slide one way, and half for swinging from it into a slide the other way."""
    phases = _phases(run)
    latest, swing = next(phases), 0
    if not latest.side:
        return 0.0
    for earlier in phases:
        if earlier.side == -latest.side and earlier.share_of(SIDE_SECONDS) == 1:
            return (1 + latest.share_of(SIDE_SECONDS)) / 2
        swing += len(earlier.frames)
        if earlier.side is None or swing > SWING_SECONDS * TICK_RATE:
            break
    return latest.share_of(SIDE_SECONDS) / 2


def judged_corner(run: Run) -> float:
    lap = run.seat.laps[-1] if run.seat.laps else None
    return min(lap.judged / JUDGED_MARK, 1.0) if lap and lap.judged and not lap.void else 0.0


def tandem_run(role: Role, run: Run) -> float:
    card = run.scorecard
    assert isinstance(card, BattleCard)
    index = card.lead if role == "lead" else card.chase
    share = 0.0 if card.has_faulted(index) else card.points_so_far(index) / TANDEM_MARKS[role]
    return min(share, 1.0 if card.run_over else NEARLY)


def _phases(run: Run) -> Iterator[_SlidePhase]:
    """Backward from now, and so are each one's frames."""
    groups = groupby(reversed(run.seat.history), _side)
    return (_SlidePhase(side, list(frames)) for side, frames in groups)


def _latest_slide(run: Run) -> tuple[_SlidePhase, list[Frame]]:
    """The present phase, and the second before it."""
    slide = next(_phases(run))
    return slide, list(run.seat.history)[: -len(slide.frames)][-TICK_RATE:]


def _side(frame: Frame) -> int | None:
    if frame.speed < SLOWEST or abs(frame.drift_angle) > SPIN_ANGLE or not frame.on_road:
        return None
    return (frame.drift_angle < -SLIDING) - (frame.drift_angle > SLIDING)


@dataclass(frozen=True)
class Lesson:
    name: str
    idea: str
    steps: str
    """Names in braces stand for the player's keys."""
    pass_mark: str
    ground: Callable[[str], TrackSpec]
    progress: Callable[[Run], float]
    """1 is a pass."""
    uses_handbrake: bool = False
    role: Role | None = None
    """The pupil's, in a lesson with two cars."""

    @cached_property
    def track(self) -> Track:
        return Track(self.ground(self.name))

    @property
    def pupil(self) -> int:
        """The index of the pupil's seat."""
        return int(self.role == "chase")

    @property
    def mode(self) -> Mode:
        return BATTLE if self.role else modes_for(self.track.spec)[0]

    def match(self) -> Match:
        car = load_car(DEFAULT_CAR)
        return Match(self.track.spec, self.mode, car, rivals=self._partners(car), lesson=self.name)

    def start(self, pupil: CarEntry) -> Run:
        entrants: list[Entrant] = [*self._partners(pupil.car)]
        entrants.insert(self.pupil, pupil)
        return Run(entrants, self.track, self.mode)

    def _partners(self, car: CarSetup) -> tuple[Rival, ...]:
        return (rival_in(car, PARTNER),) if self.role else ()


LESSONS = (
    Lesson(
        "Power over",
        "A tire has only so much grip. When the throttle takes it all, the rear tires have none "
        "left to hold the tail in.",
        "Hold {throttle}, then hold {left} to turn in. Stay on the throttle as the tail comes out.",
        f"Slide for {POWER_SECONDS:g} s and reach 25°, without the handbrake.",
        lambda name: circle(name, "circuit", radius=22.0, width=32.0),
        power_over,
    ),
    Lesson(
        "Hold a circle",
        "In a steady drift the front wheels point where the car is going. Speed and angle set the "
        "size of the circle.",
        "Hold {throttle} and keep tapping {left}. Longer presses tighten the circle, and shorter "
        "ones widen it.",
        f"Keep one slide going for {CIRCLE_SECONDS:g} s, on the road.",
        lambda name: circle(name, "desert", radius=24.0, width=22.0),
        hold_circle,
    ),
    Lesson(
        "Handbrake entry",
        "Locked tires have no sideways grip, so the handbrake starts a slide at any speed. "
        "The throttle then keeps it going.",
        "Speed up along the straight. Hold {left} to turn in and tap {handbrake}. Then keep "
        "{left} and {throttle} held.",
        f"Start a slide with the handbrake above 30 km/h. Hold it for {ENTRY_SECONDS:g} s.",
        partial(hairpin, theme="forest"),
        handbrake_entry,
        uses_handbrake=True,
    ),
    Lesson(
        "Transition",
        "A car coming out of a slide is already swinging the other way. Use that swing to link "
        "one corner to the next.",
        "Drift the first loop with {left}. Just before the crossing, change to {right} and "
        "stay on {throttle}.",
        f"Slide for {SIDE_SECONDS:g} s one way, then swing over and slide as long again.",
        partial(eight, theme="harbor"),
        transition,
    ),
    Lesson(
        "A judged corner",
        "Judges mark line, angle, style and speed. The tail should sweep the outer zone, and the "
        "nose should pass the clipping point.",
        "Be sliding before the pink zone and run wide along it. Then hold {left} to bring the "
        "nose in to the pink point.",
        f"Score {JUDGED_MARK:g} of 100.",
        partial(judged_hairpin, theme="circuit"),
        judged_corner,
    ),
    Lesson(
        "Lead a tandem",
        "The lead drives a judged run with a car on its tail. A steady pace is worth more than a "
        "fast one: a spin, straightening or leaving the road scores nothing.",
        "Ignore the car behind. Come in at about 50 km/h, start each slide on the large amber "
        "mark, and keep it going past the pink point.",
        f"Lead both corners with no fault, and score {TANDEM_MARKS['lead']:g} of 100.",
        partial(switchback, theme="harbor"),
        partial(tandem_run, "lead"),
        role="lead",
    ),
    Lesson(
        "Chase a tandem",
        "The chase is marked on staying close and on sliding when the lead does. Gain ground on "
        "the straights, since there is little to be had in a slide.",
        "Leave with the lead and follow its tracks. Slide when it does, and let go of {throttle} "
        "if the gap falls under 3 m.",
        f"Chase through both corners with no fault, and score {TANDEM_MARKS['chase']:g} of 100.",
        partial(switchback, theme="forest"),
        partial(tandem_run, "chase"),
        role="chase",
    ),
)


def passed_lessons() -> set[str]:
    return set(records_file().load().lessons)


def record_pass(lesson: Lesson) -> None:
    def with_pass(records: Records) -> Records:
        return records.model_copy(
            update={"lessons": tuple(sorted({*records.lessons, lesson.name}))}
        )

    records_file().update(with_pass)


LONGEST = 40 * TICK_RATE
RUN_OUT = 2 * TICK_RATE
"""How long it drives on after passing."""
TAIL_MOVES = radians(4)
"""Here the robot would open the throttle to start its slide, and pulls the handbrake instead."""
TAP = TICK_RATE // 4


class LessonDriver:
    """The drifting robot, with a tap of the handbrake in the lesson that teaches it."""

    def __init__(self, lesson: Lesson, car: CarSetup) -> None:
        from sandbox.drivers.robot.robot import Robot  # not needed to start driving

        self._robot = Robot(car, lesson.track, "drift")
        self._ticks_to_pull = TAP * lesson.uses_handbrake

    def drive(self, frame: Frame, others: Sequence[Frame] = ()) -> Controls:
        controls = replace(self._robot.drive(frame), handbrake=0.0)
        turning_in = frame.speed > ENTRY_SPEED and -frame.drift_angle > TAIL_MOVES
        if self._ticks_to_pull and (turning_in or frame.handbrake):
            self._ticks_to_pull -= 1
            return replace(controls, throttle=0.0, handbrake=1.0, clutch=1.0)
        return controls


def demonstrate(lesson: Lesson) -> Replay:
    run, end = (
        lesson.start(CarEntry(load_car(DEFAULT_CAR), name="Robot" * bool(lesson.role))),
        LONGEST,
    )
    pupil = run.seats[lesson.pupil]
    run.apply(Intervention(tick=0, kind="robot", car_index=pupil.index))
    if lesson.role:
        pupil.hand_over()
    else:
        pupil.driver = LessonDriver(lesson, pupil.setup)
    while run.ticks < end and not run.scorecard.is_done(pupil.index):
        run.step()
        if end == LONGEST and run.ticks % 10 == 0 and lesson.progress(run) == 1:
            end = run.ticks + RUN_OUT
    return run.replay()
