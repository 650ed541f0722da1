from dataclasses import replace
from math import tau
from types import SimpleNamespace

import pytest

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import Controls
from sandbox.game.run import CarEntry
from sandbox.game.school import LESSONS, demonstrate, passed_lessons, record_pass
from sandbox.replay.playback import ReplayDriver
from sandbox.track.problems import find_problems
from tests.drivers.newcomer import Circle, Newcomer, Road, Tapper
from tests.game.driving import pursue, rookie

POWER, CIRCLE, HANDBRAKE, TRANSITION, JUDGED, LEAD, CHASE = LESSONS


def each_of(*lessons):
    return pytest.mark.parametrize("lesson", lessons, ids=lambda lesson: lesson.name)


solo_lessons = each_of(POWER, CIRCLE, HANDBRAKE, TRANSITION, JUDGED)


def is_done(lesson, run):
    return run.scorecard.is_done(lesson.pupil)


def passes(lesson, runs):
    return any(
        lesson.progress(run) == 1 for run in runs if run.ticks % 10 == 0 or is_done(lesson, run)
    )


def attempt(lesson, driver, seconds=25, assist="full"):
    run = lesson.start(CarEntry(rookie(), assist))
    while run.ticks < seconds * TICK_RATE and not is_done(lesson, run):
        run.step(driver(run))
        yield run


class IntoTheCrossing:
    """Circles the eight's first loop, and holds the other key once the crossing is near."""

    changed = False

    def keys(self, frame):
        self.changed |= frame.y > 5 and frame.x < 20
        if self.changed:
            return Controls(steer=-1, throttle=1)
        return Circle(20, 1).keys(frame._replace(x=frame.x - 25, y=frame.y + 20))


def newcomer(lesson, handbrake):
    """Does as the lesson says, on the keys; with `handbrake`, pulls it while turning in."""
    road = {CIRCLE: Circle(lesson.track.length / tau, 1), TRANSITION: IntoTheCrossing()}.get(
        lesson, Road(lesson.track)
    )

    def keys(frame):
        pressed = road.keys(frame)
        turning_in = pressed.steer > 0 and frame.speed > 9 and abs(frame.drift_angle) < 0.1
        return replace(pressed, handbrake=handbrake and turning_in)

    hands = Newcomer(keys)
    return lambda run: hands(run.seat.frame)


def rerun(lesson, replay):
    run = lesson.start(CarEntry(rookie(), driver=ReplayDriver(replay.cars[lesson.pupil])))
    for _ in range(replay.ticks):
        run.step()
        yield run


@each_of(*LESSONS)
def test_the_robots_demonstration_passes_its_own_mark(lesson):
    replay = demonstrate(lesson)
    assert passes(lesson, rerun(lesson, replay))
    assert replay.unranked == ("driven with other cars" if lesson.role else "the robot drove")
    assert lesson.track.spec.theme
    assert not find_problems(lesson.track.spec)


@solo_lessons
def test_a_newcomer_on_a_keyboard_with_full_assist_can_pass(lesson):
    assert passes(lesson, attempt(lesson, newcomer(lesson, lesson.uses_handbrake)))


@solo_lessons
def test_doing_as_the_lesson_says_passes_with_the_line_assist(lesson):
    tapper, crossing = Tapper(lesson.track, pace=0.75), IntoTheCrossing()

    def keys(run):
        frame = run.seat.frame
        if lesson is HANDBRAKE:
            turning = frame.x > -4 or frame.y > -20
            return Controls(turning, throttle=1, handbrake=-2 < frame.x < 1 and frame.y < 0)
        if lesson is TRANSITION and crossing.keys(frame).steer < 0:
            return Controls(steer=-1, throttle=1)
        return tapper(frame)

    assert passes(lesson, attempt(lesson, keys, assist="line"))


@solo_lessons
def test_driving_round_without_sliding_passes_nothing(lesson):
    assert not passes(lesson, attempt(lesson, pursue, seconds=18 if lesson is JUDGED else 8))


@each_of(LEAD, CHASE)
def test_a_cautious_newcomer_who_sees_late_passes_a_tandem_lesson(lesson):
    tapper = Tapper(lesson.track, delay=0.25)

    def keys(run):
        gap = run.scorecard.gap(lesson.pupil) or 0
        tapper.pace = 0.75 if gap > 10 else 0.6  # as the lesson says, it keeps up
        return tapper(run.seats[lesson.pupil].frame)

    assert passes(lesson, attempt(lesson, keys, assist="line"))


@each_of(LEAD, CHASE)
@pytest.mark.parametrize("speed", [0, 8])
def test_parking_or_gripping_fails_a_tandem_lesson(lesson, speed):
    def keys(run):
        return pursue(SimpleNamespace(seat=run.seats[lesson.pupil], track=run.track), speed)

    *_, run = attempt(lesson, keys, assist="off")
    assert (run.scorecard.has_faulted(lesson.pupil), lesson.progress(run)) == (True, 0)


def test_a_slide_must_start_the_way_that_the_lesson_teaches():
    assert not passes(HANDBRAKE, attempt(HANDBRAKE, newcomer(HANDBRAKE, handbrake=False)))
    assert not passes(POWER, attempt(POWER, newcomer(POWER, handbrake=True), seconds=6))


def test_a_slide_one_way_is_only_half_a_transition():
    runs = attempt(CIRCLE, lambda run: Controls(steer=run.ticks > 150, throttle=1), seconds=6)
    assert max(TRANSITION.progress(run) for run in runs if run.ticks % 10 == 0) == 0.5


def test_passes_are_remembered():
    assert passed_lessons() == set()
    for lesson in (JUDGED, POWER, JUDGED):
        record_pass(lesson)
    assert passed_lessons() == {"Power over", "A judged corner"}
