import numpy as np
import pytest

from sandbox.core.controls import Controls
from sandbox.game.advice import Habits, from_marks
from sandbox.game.guides import BRAKE, SLIDE, SLIDE_START, guide_for
from sandbox.game.run import Run
from sandbox.modes.solo import FREE_DRIFT, JUDGED_RUN, TIME_ATTACK
from tests.game.driving import lapped, pursue, ring, rookie, straight, track_through

HAIRPIN = track_through([(0, 0), (80, 0), (160, 0), (180, 20), (160, 40), (100, 40)], closed=False)


def advice_after(track, mode, driver):
    run, habits = Run.solo(rookie(), track, mode), Habits(track, mode)
    while not run.seat.laps:
        run.step(driver(run))
        habits.watch(run.seat)
        for event in run.seat.take_events():
            habits.note(event)
    return habits.advice(is_lapping=track.closed), run.seat.laps[0]


def test_a_timid_lap_is_told_about_its_corners_and_roughly_what_they_cost():
    track = ring(25.0)
    text, slow = advice_after(track, TIME_ATTACK, lambda run: pursue(run, 8.0))
    assert text.startswith("Carry more speed through the corners")
    quick = lapped(track, speed=14.0).seat.laps[0]
    assert float(text.split()[-2]) == pytest.approx(slow.time - quick.time, rel=0.5)


@pytest.mark.parametrize(
    ("track", "mode", "driver", "start"),
    [
        (straight(120.0), TIME_ATTACK, lambda run: Controls(throttle=0.3), "Get on the throttle"),
        (ring(25.0), FREE_DRIFT, pursue, "Slide through every corner"),
    ],
)
def test_each_habit_gets_its_own_sentence(track, mode, driver, start):
    assert advice_after(track, mode, driver)[0].startswith(start)


def test_a_judged_run_is_told_its_largest_loss():
    verdict = lapped(ring(14.0, clips=[{"x": 9.0, "y": 0.0}]), JUDGED_RUN).seat.verdict
    assert from_marks(verdict.deductions).startswith("Start each slide")
    assert from_marks(()) is None


def test_the_guide_brakes_and_starts_its_slide_before_the_corner():
    grip, drift = (guide_for(HAIRPIN.spec, rookie(), mode) for mode in (TIME_ATTACK, FREE_DRIFT))
    assert 80 < grip.places[grip.kinds == BRAKE][0].real < 165
    assert not np.isin(grip.kinds, (SLIDE, SLIDE_START)).any()
    start = np.flatnonzero(drift.kinds == SLIDE_START)[0]
    assert 110 < drift.places[start].real < 175
    assert (drift.kinds[start + 1 : start + 8] == SLIDE).all()
