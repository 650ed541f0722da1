"""The minimal, light and full assists, driven with keys or a pad as a person would."""

import itertools
import math
import random
from statistics import fmean

import pytest

from sandbox import TICK_RATE, Controls, Session, load_track
from tests.drivers.home_made import setup_named
from tests.drivers.newcomer import Circle, Newcomer, PadPlayer, Road
from tests.vehicle.rig import car, plain, run, widest_drift

LEFT_AND_THROTTLE = Controls(steer=1, throttle=1)
SPUN = 80
UNDER_WAY = 4


def assisted(name="rookie", speed=11, level="full", track=None):
    return Session(setup_named(name), track, speed, level)


def degrees_left(frame):
    return -math.degrees(frame.drift_angle)


def share_drifting(frames):
    return sum(15 <= abs(degrees_left(frame)) <= 60 for frame in frames) / len(frames)


@pytest.mark.parametrize(("radius", "side"), [(15, 1), (35, -1)])
def test_a_newcomer_holds_a_circle_for_half_a_minute(radius, side):
    circle = Circle(radius, side)
    frames = run(assisted(), 30, Newcomer(circle.keys))
    assert widest_drift(frames) < 60
    assert max(abs(circle.outside_by(frame)) for frame in frames) < 4
    assert share_drifting([frame for frame in frames if frame.time > UNDER_WAY]) >= 0.9


def test_a_newcomer_links_drifts_around_a_track_in_the_first_minute():
    session = assisted(speed=0, track=load_track("figure-eight"))
    frames = run(session, 60, Newcomer(Road(session.track).keys))
    drifts = [degrees_left(frame) > 0 for frame in frames if abs(degrees_left(frame)) > 30]
    assert sum(frame.speed for frame in frames) / TICK_RATE > session.track.length
    assert len(list(itertools.groupby(drifts))) >= 3
    assert all(frame.on_road for frame in frames)
    assert widest_drift(frames) < 60
    assert share_drifting(frames) > 0.3


@pytest.mark.parametrize("name", ["rookie", "pro", "a heavy truck", "a kart"])
def test_the_key_chooses_the_angle_in_any_rear_drive_car(name):
    session = assisted(name)
    assert 30 < degrees_left(run(session, 4, LEFT_AND_THROTTLE)[-1]) < 42
    assert 18 < degrees_left(run(session, 2, Controls(throttle=1))[-1]) < 28
    assert -42 < degrees_left(run(session, 3.5, Controls(steer=-1, throttle=1))[-1]) < -28
    assert abs(degrees_left(run(session, 2.5, Controls())[-1])) < 2


def test_a_drift_starts_from_rest_within_three_seconds():
    assert degrees_left(run(assisted(speed=0), 3, LEFT_AND_THROTTLE)[-1]) > 15


@pytest.mark.parametrize("steer", [0, 1])
def test_lifting_off_ends_the_drift(steer):
    session = assisted(speed=18)
    assert degrees_left(run(session, 3, LEFT_AND_THROTTLE)[-1]) > 30
    assert abs(degrees_left(run(session, 2.5, Controls(steer))[-1])) < 8


@pytest.mark.parametrize(
    ("name", "surface", "seed"), [("rookie", "ice", 3), ("pro", "asphalt", 4), ("rally", "wet", 0)]
)
def test_mashing_keys_does_not_spin_it(name, surface, seed):
    dice = random.Random(seed)
    session = assisted(name, track=plain(surface))
    while session.frame.time < 20:
        pedals = (dice.random() < chance for chance in (0.7, 0.15, 0.2, 0.1))
        keys = Controls(dice.choice([-1, 0, 1]), *pedals)
        frames = run(session, dice.choice([0.05, 0.12, 0.3, 0.6, 1.2]), keys)
        assert all(abs(degrees_left(frame)) < SPUN for frame in frames if frame.speed > 2)


@pytest.mark.parametrize(
    "gentle",
    [
        lambda frame: Controls(steer=0.4, throttle=0.15),
        lambda frame: Controls(steer=frame.time % 0.6 < 0.12, throttle=frame.time % 1 < 0.3),
        lambda frame: Controls(throttle=1),
    ],
    ids=["half a stick", "taps", "flat out in a line"],
)
def test_gentle_driving_grips(gentle):
    frames = run(assisted(speed=15), 6, gentle)
    assert widest_drift(frames) < 5
    assert max(abs(w.slip_angle) / w.peak_slip_angle for f in frames for w in f.wheels) < 1


def test_each_level_holds_on_longer_than_the_one_below():
    def seconds_until_spun(level):
        frames = run(assisted(level=level), 6, LEFT_AND_THROTTLE)
        return (
            len(list(itertools.takewhile(lambda frame: degrees_left(frame) < SPUN, frames)))
            / TICK_RATE
        )

    assert seconds_until_spun("off") < 3
    assert (
        seconds_until_spun("off") < seconds_until_spun("light") <= seconds_until_spun("full") == 6
    )


def test_full_only_ever_takes_throttle_and_brake_away():
    session = assisted()
    for frame in run(session, 3, Controls(steer=1, throttle=0.6)):
        assert frame.throttle <= 0.6
        assert frame.brake == frame.handbrake == 0


def test_full_braking_leaves_the_wheels_rolling():
    frames = run(assisted(speed=30, track=plain("wet")), 3, Controls(brake=1))
    assert min(wheel.slip_ratio for frame in frames for wheel in frame.wheels) > -0.3
    assert frames[-1].accel_long < -0.55 * 9.81


@pytest.mark.parametrize("name", ["pro", "featherweight"])
def test_minimal_catches_a_slide_if_you_let_go_and_spins_if_you_do_not(name):
    def let_go_at_30_degrees(frame):
        return LEFT_AND_THROTTLE if degrees_left(frame) < 30 else Controls()

    def spins(level, keys, speed=11):
        return widest_drift(run(assisted(name, speed, level), 5, keys)) > SPUN

    assert spins("off", Newcomer(let_go_at_30_degrees))
    assert not spins("minimal", Newcomer(let_go_at_30_degrees))
    assert spins("minimal", LEFT_AND_THROTTLE, speed=20)
    assert not spins("light", LEFT_AND_THROTTLE, speed=20)


@pytest.mark.parametrize(
    ("name", "throttle", "delay"),
    [("rookie", 0.7, 0.3), ("pro", 0.5, 0.25), ("featherweight", 0.9, 0.2)],
)
def test_on_minimal_a_pad_player_catches_a_flick_and_holds_the_drift(name, throttle, delay):
    def holds(level):
        session = assisted(name, 15, level)
        while degrees_left(session.frame) < 15:
            session.step(Controls(0.5, handbrake=1, clutch=1))
        frames = run(session, 9, PadPlayer(30, throttle, delay))[3 * TICK_RATE :]
        return all(20 < degrees_left(frame) < 40 and frame.speed > 10 for frame in frames)

    assert holds("minimal")
    assert not holds("off")


def test_on_minimal_the_road_counter_steers_and_the_stick_holds_against_its_torque():
    def torque_held(stick):
        session = Session(car(), None, 20, "off")
        while degrees_left(session.frame) < 25:
            session.step(Controls(0.1, handbrake=1, clutch=1))
        session.assist = "minimal"
        frames = run(session, 0.8, Controls(stick, handbrake=1, clutch=1))[50:]
        assert all(frame.steer_angle < 0 for frame in frames)
        return -fmean(frame.steer_torque for frame in frames)

    assert torque_held(0) < torque_held(0.08) < torque_held(0.2)


def test_on_minimal_less_caster_counter_steers_later():
    def counter_steer(caster):
        session = Session(car(suspension={"caster_deg": caster}), None, 20, "off")
        while degrees_left(session.frame) < 20:
            session.step(Controls(0.2, handbrake=1, clutch=1))
        session.assist = "minimal"
        return -run(session, 0.15, Controls())[-1].steer_angle

    assert counter_steer(0) < counter_steer(8) - math.radians(2)
