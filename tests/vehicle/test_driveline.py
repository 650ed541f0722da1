"""Engine, gears, differentials and brakes, by what they make the car do."""

import itertools
import math

import pytest

from sandbox import Controls, Session, load_car
from tests.vehicle.rig import NO_LOSSES, G, both_axles, car, drive, plain, run, widest_drift


def flat_engine(torque):
    return {"engine": {"torque_curve": [{"rpm": 1000, "torque": torque}]}}


@pytest.mark.parametrize("layout", ["rwd", "fwd", "awd"])
def test_acceleration_is_torque_through_the_gears_over_all_the_inertia(layout):
    curve = [{"rpm": 1000, "torque": 100}, {"rpm": 7000, "torque": 220}]
    setup = car(NO_LOSSES, engine={"torque_curve": curve}, drivetrain={"layout": layout})
    end = drive(setup, 1.5, 20, throttle=1, gear=3)[-1]
    leverage = 1.3 * 4.1 / 0.31
    mass = 1200 + 4 * 1.3 / 0.31**2 + 0.15 * leverage**2
    torque = 100 + 120 * (end.rpm - 1000) / 6000
    assert end.accel_long == pytest.approx(torque * leverage / mass, rel=0.01)


@pytest.mark.parametrize(("layout", "front_share"), [("rwd", 0), ("fwd", 1), ("awd", 0.4)])
def test_the_layout_decides_which_wheels_push(layout, front_share):
    setup = car(NO_LOSSES, drivetrain={"layout": layout, "differential": "open"})
    fl, fr, rl, rr = (w.force_long for w in drive(setup, 1, 20, throttle=0.8, gear=3)[-1].wheels)
    assert (fl + fr) / (fl + fr + rl + rr) == pytest.approx(front_share, abs=0.03)


def test_coasting_loses_speed_to_drag_and_rolling_resistance():
    end = drive(car(), 1, 40, gear=0)[-1]
    resistance = 0.6 * 0.65 * end.speed**2 + 0.012 * 1200 * G
    assert -end.accel_long == pytest.approx(resistance / (1200 + 4 * 1.3 / 0.31**2), rel=0.01)


def test_the_automatic_goes_up_the_gears_and_back_down_without_hunting():
    session = Session(load_car("rookie"))
    frames = run(session, 35, Controls(throttle=1)) + run(session, 15, Controls(brake=0.5))
    assert [gear for gear, _ in itertools.groupby(f.gear for f in frames)] == [
        1,
        2,
        3,
        4,
        5,
        4,
        3,
        2,
        1,
    ]
    assert frames[-1].speed < 1e-6


@pytest.mark.parametrize("gear", [-1, 0, 1])
def test_a_manual_gear_stays_in_and_the_limiter_holds_the_revs(gear):
    frames = drive(car(), 6, throttle=1, gear=gear)
    assert {frame.gear for frame in frames} == {gear}
    assert 6800 < max(frame.rpm for frame in frames) <= 7001
    top_speed = 7000 * math.tau / 60 * 0.31 / (3.3 * 4.1)
    assert frames[-1].speed == pytest.approx(abs(gear) * top_speed, rel=0.02)
    assert frames[-1].x * gear >= 0


def tread_speed(wheel):
    return wheel.velocity_long + math.sqrt(wheel.slip_speed**2 - wheel.velocity_lat**2)


def test_differentials_range_from_equal_torque_to_equal_speed():
    right_half = [{"x": x, "y": y} for x, y in [(-50, 0), (99, 0), (99, -50), (-50, -50)]]
    track = plain(patches=[{"surface": "ice", "points": right_half}])
    pull, spin_gap = {}, {}
    for kind in ("open", "limited-slip", "welded"):
        end = drive(car(drivetrain={"differential": kind}), 0.8, 0, track, throttle=1)[-1]
        left, right = end.wheels[2:]
        pull[kind] = end.speed
        spin_gap[kind] = tread_speed(right) - tread_speed(left)
    assert pull["open"] < 0.8 * min(pull["limited-slip"], pull["welded"])
    assert spin_gap["open"] > 3
    assert abs(spin_gap["welded"]) < 0.1


def test_a_welded_differential_resists_turning():
    def yaw_rate(kind):
        end = drive(car(drivetrain={"differential": kind}), 1.5, 8, steer=0.2, gear=0)[-1]
        return end.yaw_rate / end.speed

    assert yaw_rate("welded") < 0.95 * yaw_rate("open")


def cornering(setup, **controls):
    """Two seconds of the given controls, after settling into a brisk turn."""
    session = Session(setup, speed=15)
    settling = run(session, 1.5, Controls(steer=0.09, throttle=0.1, gear=2))
    assert widest_drift(settling) < 5
    return run(session, 2, Controls(**{"steer": 0.09, "gear": 2} | controls))


def test_throttle_spins_the_rear_wheels_and_their_side_grip_goes():
    frames = cornering(car(flat_engine(450)), throttle=1)
    assert frames[60].wheels[3].slip_ratio > 0.3
    assert widest_drift(frames) > 30


def test_the_same_throttle_makes_a_front_drive_car_run_wide():
    frames = cornering(car(flat_engine(450), drivetrain={"layout": "fwd"}), throttle=1)
    assert frames[60].yaw_rate < 0.6 * frames[0].yaw_rate
    assert widest_drift(frames) < 5


def test_the_handbrake_locks_the_rear_wheels_and_swings_the_tail():
    frames = cornering(car(), handbrake=1)
    assert [wheel.slip_ratio < -0.95 for wheel in frames[40].wheels] == [False, False, True, True]
    assert widest_drift(frames) > 30


def test_locked_front_wheels_do_not_steer():
    frames = cornering(car(brakes={"torque": 8000, "front_bias": 0.9}), brake=1)
    assert frames[80].wheels[0].slip_ratio < -0.95
    assert abs(frames[80].yaw_rate) < 0.2 * frames[0].yaw_rate


def test_a_clutch_kick_starts_a_drift_that_the_throttle_alone_cannot():
    def widest(kick):
        session = Session(load_car("featherweight"), speed=13)
        run(session, 1, Controls(steer=0.07, throttle=0.2, gear=3))
        run(session, 0.4, Controls(steer=0.07, throttle=1, clutch=kick, gear=3))
        return widest_drift(run(session, 1, Controls(steer=0.07, throttle=1, gear=3)))

    assert widest(kick=0) < 6
    assert widest(kick=1) > 15


def test_no_tire_ever_pushes_beyond_its_friction_circle():
    frames = cornering(car(flat_engine(900), both_axles(load_sensitivity=0)), throttle=1, brake=0.4)
    for wheel in (wheel for frame in frames for wheel in frame.wheels):
        assert math.hypot(wheel.force_long, wheel.force_lat) <= wheel.load * (1 + 1e-9)
