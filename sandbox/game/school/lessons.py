"""What each lesson teaches, where, and what passes it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from sandbox.core.controls import AssistLevel
from sandbox.game.records import Records, records_file
from sandbox.game.run import Run
from sandbox.game.school import grounds, marks
from sandbox.rules.modes import modes_for
from sandbox.storage.defaults import DEFAULT_CAR
from sandbox.storage.specs import load_car
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec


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

    @cached_property
    def track(self) -> Track:
        return Track(self.ground(self.name))

    def start(self, assist: AssistLevel) -> Run:
        return Run(load_car(DEFAULT_CAR), self.track, modes_for(self.track.spec)[0], assist)


LESSONS = (
    Lesson(
        "Power over",
        "A tire has only so much grip. When the throttle takes it all, the rear tires have none "
        "left to hold the tail in.",
        "Hold {throttle}, then hold {left} to turn in. Stay on the throttle as the tail comes out.",
        f"Slide for {marks.POWER_SECONDS:g} s and reach 25°, without the handbrake.",
        lambda name: grounds.circle(name, radius=22.0, width=32.0),
        marks.power_over,
    ),
    Lesson(
        "Hold a circle",
        "In a steady drift the front wheels point where the car is going. Speed and angle set the "
        "size of the circle.",
        "Drift with {throttle}. Hold {left} to tighten the circle and let go to widen it. "
        "If you run very wide, lift off for a moment.",
        f"Keep one slide going for {marks.CIRCLE_SECONDS:g} s, on the road.",
        lambda name: grounds.circle(name, radius=24.0, width=22.0),
        marks.hold_circle,
    ),
    Lesson(
        "Handbrake entry",
        "Locked tires have no sideways grip, so the handbrake starts a slide at any speed. "
        "The throttle then keeps it going.",
        "Speed up along the straight. Turn in with {left}, tap {handbrake}, then drive through "
        "with {throttle}.",
        f"Start a slide with the handbrake above 30 km/h. Hold it for {marks.ENTRY_SECONDS:g} s.",
        grounds.hairpin,
        marks.handbrake_entry,
        uses_handbrake=True,
    ),
    Lesson(
        "Transition",
        "A car coming out of a slide is already swinging the other way. Use that swing to link "
        "one corner to the next.",
        "Drift the first loop with {left}. Just before the crossing, change to {right} and "
        "stay on {throttle}.",
        f"Slide for {marks.SIDE_SECONDS:g} s one way, then swing over and slide as long again.",
        grounds.eight,
        marks.transition,
    ),
    Lesson(
        "A judged corner",
        "Judges mark line, angle, style and speed. The tail should sweep the outer zone, and the "
        "nose should pass the clipping point.",
        "Be sliding before the pink zone and run wide along it. Then hold {left} to bring the "
        "nose in to the pink point.",
        f"Score {marks.JUDGED_MARK:g} of 100.",
        grounds.judged_hairpin,
        marks.judged_corner,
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
