"""Each cause is provoked in the real simulation, with no assist, turning both ways."""

from functools import cache
from math import radians

import pytest

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import Controls
from sandbox.game.run import Run
from sandbox.race.diagnosis import ADVICE
from tests.game.driving import rookie, straight
from tests.vehicle.rig import released, with_changes

LOT = {"length": 600.0, "width": 100.0, "runoff": "asphalt"}


def rookie_with(**changes):
    return with_changes(released("rookie"), changes)


def spin(driver, side, speed, car=None, **ground):
    """`driver` gets the frame, and gives controls as for a left turn."""
    run = Run.solo(car or rookie(), straight(**LOT, **ground), speed=speed)
    while not run.seat.spin:
        assert run.ticks < 12 * TICK_RATE, "it did not spin"
        keys = driver(run.seat.frame._replace(drift_angle=side * run.seat.frame.drift_angle))
        run.step(Controls(side * keys.pop("steer", 0.0), **keys))
    return run.seat.spin


def corner_then(later, steer=0.06, throttle=0.2):
    return lambda frame: {"steer": steer} | ({"throttle": throttle} if frame.time < 2 else later)


def flick_then(hands, until_deg):
    """Start a slide with the handbrake, let go of it, and leave the rest to the steering."""
    flicked = []

    def driver(frame):
        if abs(frame.drift_angle) > radians(until_deg):
            flicked.append(frame.time)
        if flicked:
            return {"steer": hands(frame, frame.time - flicked[0]), "clutch": 1}
        return {"steer": 0.25, "handbrake": 1, "clutch": 1} if frame.time > 1 else {}

    return driver


def box(x, surface):
    corners = [(x, -300), (x + 300, -300), (x + 300, 300), (x, 300)]
    return {"surface": surface, "points": [{"x": float(x), "y": float(y)} for x, y in corners]}


TAIL_HEAVY = {"body": {"front_weight": 0.42, "cg_height": 0.6}, "engine": {"braking": 0.4}}

SPINS = {
    "throttle": lambda side: spin(corner_then({"throttle": 1}, steer=0.2), side, 9.0),
    "handbrake": lambda side: spin(corner_then({"handbrake": 1}), side, 18.0),
    "brakes": lambda side: spin(
        corner_then({"brake": 0.6}), side, 20.0, rookie_with(brakes={"front_bias": 0.4})
    ),
    "lifting off": lambda side: spin(
        corner_then({}, steer=0.045, throttle=0.4), side, 28.0, rookie_with(**TAIL_HEAVY)
    ),
    "surface": lambda side: spin(
        lambda frame: {"steer": 0.07, "throttle": 0.4}, side, 14.0, patches=[box(35, "ice")]
    ),
    "late counter-steer": lambda side: spin(
        flick_then(lambda frame, since: 0.25 if since < 0.9 else -1, until_deg=12), side, 22.0
    ),
    "out of lock": lambda side: spin(
        flick_then(lambda frame, since: -1, until_deg=18),
        side, 22.0, rookie_with(steering={"lock_deg": 20.0}),
    ),
    "wall": lambda side: spin(
        lambda frame: {}, side, 35.0,
        walls=[{"points": [{"x": 30.0, "y": side * -3.0}, {"x": 36.0, "y": side * 3.0}]}],
    ),
}  # fmt: skip


@cache
def diagnosis_of(cause, side):
    return SPINS[cause](side).diagnosis


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("cause", ADVICE)
def test_a_provoked_spin_gets_its_own_diagnosis(cause, side):
    assert diagnosis_of(cause, side).cause == cause


@pytest.mark.parametrize("cause", ["throttle", "handbrake", "brakes"])
def test_the_car_was_lost_just_after_the_mistake(cause):
    assert 2 <= diagnosis_of(cause, 1).lost_at < 2.6


@pytest.mark.parametrize(("side", "inside_rear"), [(1, 2), (-1, 3)])
def test_the_unloaded_inside_tire_locks_first_under_the_brakes(side, inside_rear):
    assert diagnosis_of("brakes", side).first_wheel == inside_rear


def test_a_slide_that_ran_out_of_lock_is_caught_with_more():
    with pytest.raises(AssertionError, match="did not spin"):
        spin(flick_then(lambda frame, since: frame.drift_angle / radians(50), 12), 1, 22.0)
