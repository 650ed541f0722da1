"""The line assist, driven with keys and with a stick."""

import itertools
import math
import random
from functools import cache
from statistics import fmean, median

import pytest

from sandbox import TICK_RATE, Controls, Session
from tests.drivers.home_made import setup_named
from tests.drivers.newcomer import tap_round, winding_road
from tests.vehicle.rig import G, plain, run, widest_drift

LEFT = Controls(steer=1, throttle=1)
DRIFT_CARS = "rookie", "pro", "featherweight"


def on_line(name="rookie", speed=15, track=None, level="line"):
    return Session(setup_named(name), track, speed, level)


@cache
def _in_a_drift(name):
    session = on_line(name)
    run(session, 3, LEFT)
    return session.snapshot()


def drifting(name="rookie"):
    session = on_line(name)
    session.restore(_in_a_drift(name))
    return session


def degrees_left(frame):
    return -math.degrees(frame.drift_angle)


def course(frame):
    return frame.heading + frame.drift_angle


def cornering(frames):
    """The mean acceleration across the path, from the path alone."""
    turned = course(frames[-1]) - course(frames[0])
    return fmean(f.speed for f in frames) * turned / (frames[-1].time - frames[0].time)


def test_a_keyboard_driver_drifts_close_to_the_middle_of_the_road():
    laps = [tap_round(on_line(speed=0, track=winding_road(seed))) for seed in (10, 11)]
    assert all(lap.clean for lap in laps)
    assert median(lap.error for lap in laps) < 1.5
    assert median(lap.sliding for lap in laps) > 0.5


@pytest.mark.parametrize("name", ["pro", "little power", "front drive", "rally"])
def test_a_keyboard_driver_keeps_any_car_on_the_road(name):
    lap = tap_round(on_line(name, 10, winding_road(13, bends=3)))
    assert lap.clean
    assert lap.error < 2.5


@pytest.mark.parametrize("surface", ["asphalt", "gravel", "ice"])
def test_holding_a_key_and_the_throttle_from_low_speed_gives_a_lasting_drift(surface):
    frames = run(on_line(speed=6, track=plain(surface)), 7, LEFT)[5 * TICK_RATE :]
    assert all(30 < degrees_left(frame) < 45 and 7 < frame.speed < 20 for frame in frames)


@pytest.mark.parametrize(("name", "speed"), [("rookie", 15), ("rookie", 35), ("front drive", 20)])
def test_more_stick_bends_the_path_more_up_to_the_tires_grip(name, speed):
    turns = [
        cornering(run(on_line(name, speed), 2.5, Controls(stick, 0.5))[150:])
        for stick in (0.2, 0.4, 0.7, 1)
    ]
    assert turns == sorted(turns)
    assert turns[1] == pytest.approx(2 * turns[0], rel=0.25)
    assert turns[-1] > 0.8 * G


def test_tapping_for_a_share_of_the_time_turns_as_that_share_of_the_stick_does():
    def tapping(frame):
        return Controls(round(frame.time * TICK_RATE) % 20 < 14, 0.6)

    taps, stick = (run(on_line(), 4, keys)[199:] for keys in (tapping, Controls(0.7, 0.6)))
    assert cornering(taps) == pytest.approx(cornering(stick), rel=0.1)
    assert degrees_left(taps[-1]) == pytest.approx(degrees_left(stick[-1]), abs=3)
    assert degrees_left(stick[-1]) > 15


def test_a_slightly_longer_tap_does_slightly_more():
    def tap(seconds):
        session = on_line()
        frames = run(session, seconds, LEFT) + run(session, 1.2, Controls(throttle=1))
        return widest_drift(frames), math.degrees(course(frames[-1]))

    for shorter, longer in itertools.pairwise(tap(n * 0.05) for n in range(1, 9)):
        assert abs(longer[0] - shorter[0]) < 6
        assert 0 < longer[1] - shorter[1] < 4


@pytest.mark.parametrize("name", DRIFT_CARS)
def test_a_held_drift_has_steady_steering_and_changes_sides_in_about_a_second(name):
    session = drifting(name)
    held = run(session, 1, LEFT)
    steering = [math.degrees(frame.steer_angle) for frame in held]
    travel = sum(abs(after - before) for before, after in itertools.pairwise(steering))
    assert travel - abs(steering[-1] - steering[0]) < 2
    across = run(session, 1.2, Controls(steer=-1, throttle=1))
    assert degrees_left(across[-1]) < -0.7 * degrees_left(held[-1])


def test_each_car_has_its_own_angle():
    rookie, pro, featherweight = (degrees_left(drifting(name).frame) for name in DRIFT_CARS)
    assert featherweight + 4 < rookie < pro - 4


@pytest.mark.parametrize("name", DRIFT_CARS)
@pytest.mark.parametrize(
    "flick", [Controls(1, 1, handbrake=1), Controls(1, 1, clutch=1)], ids=["handbrake", "clutch"]
)
def test_a_flick_deepens_the_drift_and_costs_speed_and_line(name, flick):
    session = drifting(name)
    moment = session.snapshot()
    held = run(session, 1.8, LEFT)
    session.restore(moment)
    flicked = run(session, 0.3, flick) + run(session, 1.5, LEFT)
    assert 15 < widest_drift(flicked) - widest_drift(held) < 30
    assert flicked[-1].speed < held[-1].speed - 1
    assert cornering(flicked) < cornering(held)


@pytest.mark.parametrize("name", DRIFT_CARS)
def test_flooring_the_throttle_deepens_the_drift_and_widens_the_line(name):
    half, floored = (run(on_line(name), 4, Controls(1, pedal))[300:] for pedal in (0.5, 1))
    assert degrees_left(floored[-1]) - degrees_left(half[-1]) > 15
    assert cornering(floored) < cornering(half)


@pytest.mark.parametrize("name", ["rookie", "all-wheel drive"])
def test_lifting_slows_the_car_and_ends_the_drift(name):
    session = drifting(name)
    frames = run(session, 4.5, Controls(steer=0.7))
    speeds = [frame.speed for frame in frames[::100]]
    assert speeds == sorted(speeds, reverse=True)
    assert degrees_left(frames[-1]) < 5
    assert frames[-1].throttle == frames[-1].brake == 0


def test_a_drift_carries_on_through_a_short_lift():
    assert min(map(degrees_left, run(drifting(), 1.5, Controls(steer=1)))) > 15


def test_letting_go_of_the_key_straightens_the_car():
    frames = run(drifting(), 2, Controls(throttle=1))[150:]
    assert widest_drift(frames) < 2
    assert abs(cornering(frames)) < 0.3


def test_the_brake_stops_a_drifting_car():
    frames = run(drifting(), 3.5, Controls(steer=1, brake=1))
    assert frames[-1].speed < 0.1
    assert not any(frame.throttle for frame in frames)


@pytest.mark.parametrize("gear", [None, -1], ids=["forward", "reverse"])
def test_parking_turns_tightly_with_no_slide_and_no_added_throttle(gear):
    session = on_line(speed=0)
    run(session, 0.6, Controls(1, 1, gear=gear))
    frames = run(session, 2, Controls(1, gear=gear))
    assert not any(frame.throttle or frame.brake for frame in frames)
    assert max(wheel.saturation for frame in frames[30:] for wheel in frame.wheels[2:]) < 1
    assert 3 < frames[-1].speed / frames[-1].yaw_rate * (gear or 1) < 5


def test_full_throttle_in_reverse_does_not_spin_the_wheels():
    frames = run(on_line(speed=0), 2, Controls(throttle=1, gear=-1))[100:]
    assert min(frame.wheels[2].slip_ratio for frame in frames) > -0.4
    assert frames[-1].speed > 4


def test_after_a_spin_the_throttle_drives_the_car_away():
    session = on_line(speed=20, level="off")
    frames = (session.step(Controls(0.3, 1, handbrake=1)) for _ in range(4 * TICK_RATE))
    assert any(abs(degrees_left(frame)) > 120 for frame in frames)
    session.assist = "line"
    frame = run(session, 6, Controls(throttle=1))[-1]
    assert abs(degrees_left(frame)) < 2
    assert frame.speed > 8


@pytest.mark.parametrize(
    ("name", "surface"), [("rookie", "ice"), ("pro", "asphalt"), ("tail-heavy", "wet")]
)
def test_mashing_keys_does_not_spin_it(name, surface):
    dice, session = random.Random(5), on_line(name, track=plain(surface))
    while session.frame.time < 20:
        pedals = (dice.random() < chance for chance in (0.7, 0.15, 0.2, 0.1))
        keys = Controls(dice.choice([-1, 0, 1]), *pedals)
        frames = run(session, dice.choice([0.05, 0.12, 0.3, 0.6, 1.2]), keys)
        assert all(abs(degrees_left(frame)) < 80 for frame in frames if frame.speed > 2)


def test_a_snapshot_holds_all_that_it_remembers():
    session = on_line()
    run(session, 3, LEFT)
    run(session, 0.3, Controls(1, 0, handbrake=1))
    run(session, 0.2, Controls(1, 1, clutch=1))
    moment = session.snapshot()
    first = run(session, 1, Controls(0.5, 0.7))
    session.restore(moment)
    assert run(session, 1, Controls(0.5, 0.7)) == first


@pytest.mark.parametrize("stick", [0, -0.25])
def test_banking_bends_the_path_only_by_changing_the_tightest_turn(stick):
    """Gravity pulls across this road at 3 m/s², which a turn to the right has to overcome."""
    points = [{"x": x, "y": 0, "z": 0, "bank_deg": 18} for x in (-5, 300)]
    level, banked = (
        cornering(run(on_line(speed=20, track=track), 1.6, Controls(stick, 0.3))[80:])
        for track in (plain(), plain(points=points, width=40))
    )
    assert banked == pytest.approx(level - 3 * stick, abs=0.3)
