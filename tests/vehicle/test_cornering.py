"""Cornering, against an independent model and against theory."""

import math

import pytest

from sandbox import Controls, Session
from tests.vehicle import commonroad, marty
from tests.vehicle.rig import NO_LOSSES, G, both_axles, car, drive, plain, run, steer_for


@pytest.mark.parametrize(
    ("maneuver", "allowed"),
    [("gentle turn", 0.03), ("hard turn", 0.03), ("slalom", 0.03), ("braking in a turn", 0.08)],
)
def test_yaw_rate_follows_commonroad(maneuver, allowed):
    assert commonroad.mismatch(*commonroad.yaw_rates(maneuver)) < allowed


def test_hard_braking_in_a_turn_locks_the_inner_wheels_as_in_commonroads_multi_body_model():
    frames, states = commonroad.multi_body("hard braking in a turn")
    assert commonroad.mismatch([frame.yaw_rate for frame in frames], states[:, 5]) < 0.2
    assert [wheel.slip_ratio < -0.9 for wheel in frames[250].wheels] == [True, False, True, False]
    assert max(abs(frame.drift_angle) for frame in frames) < 0.1


def test_a_steady_drift_takes_the_steering_and_drive_that_a_real_car_took():
    assert marty.steady_drift() == pytest.approx(marty.PUBLISHED, rel=0.1)


@pytest.mark.parametrize(("front", "rear"), [(10, 16), (15, 15), (18, 15)])
@pytest.mark.parametrize(("speed", "angle"), [(6, 0.08), (15, 0.025), (22, -0.008)])
def test_steady_steering_angle_is_ackermann_plus_understeer(front, rear, speed, angle):
    setup = car(
        NO_LOSSES,
        both_axles(model="linear"),
        tires={"front": {"cornering_stiffness": front}, "rear": {"cornering_stiffness": rear}},
        drivetrain={"differential": "open"},
    )
    end = drive(setup, 3, speed, steer=steer_for(setup, angle), gear=0)[-1]
    geometric = setup.body.wheelbase * end.yaw_rate / end.speed
    understeer = (1 / front - 1 / rear) * end.speed * end.yaw_rate / G
    assert angle == pytest.approx(geometric + understeer, rel=0.03)


@pytest.mark.parametrize(
    ("model", "law"),
    [
        ("linear", lambda slip: max(-1, min(1, -15 * slip))),
        ("magic", lambda slip: -math.sin(1.35 * math.atan(15 / 1.35 * slip))),
    ],
)
@pytest.mark.parametrize("speed", [20, -20])
def test_a_rolling_tire_follows_its_law_through_the_peak(model, law, speed):
    setup = car(NO_LOSSES, both_axles(model=model, load_sensitivity=0), tires={"inertia": 0.2})
    frames = run(Session(setup, speed=speed), 1, lambda f: Controls(0.4 * f.time, gear=0))
    wheels = [wheel for frame in frames for wheel in frame.wheels]
    assert max(wheel.saturation for wheel in wheels) > 1.2
    for wheel in wheels:
        assert wheel.force_lat == pytest.approx(wheel.load * law(wheel.slip_angle), rel=0.01, abs=1)


@pytest.mark.parametrize("speed", [3, -3])
def test_slow_turns_follow_the_geometry_in_both_directions(speed):
    setup = car(NO_LOSSES, drivetrain={"differential": "open"}, steering={"ackermann": 1})
    end = drive(setup, 2, speed, steer=steer_for(setup, 0.3), gear=0)[-1]
    forward = end.speed * math.cos(end.drift_angle)
    assert forward * speed > 0
    assert end.yaw_rate == pytest.approx(forward * math.tan(0.3) / setup.body.wheelbase, rel=0.03)


def test_reverse_gear_at_full_lock_circles_calmly():
    frames = drive(car(), 8, steer=1, throttle=0.3, gear=-1)
    assert all(frame.yaw_rate <= 0 for frame in frames)
    assert 1 < frames[-1].speed < 8
    assert abs(frames[-1].drift_angle) > math.pi / 2


def test_full_ackermann_points_both_wheels_at_one_center():
    setup = car(steering={"ackermann": 1})
    fl, fr, *_ = drive(setup, 0.5, steer=0.6)[-1].wheels
    spread = 1 / math.tan(fr.steer_angle) - 1 / math.tan(fl.steer_angle)
    assert spread == pytest.approx(setup.body.track_width / setup.body.wheelbase)


def test_steering_keeps_to_its_rate_and_lock():
    frames = drive(car(steering={"lock_deg": 40, "rate_deg_s": 100}), 1, steer=7)
    assert math.degrees(frames[19].steer_angle) == pytest.approx(100 * frames[19].time)
    assert math.degrees(frames[-1].steer_angle) == pytest.approx(40)


def test_load_moves_outward_and_forward_by_the_lever_rule():
    setup = car(NO_LOSSES, body={"roll_balance": 0.7})
    body = setup.body
    end = drive(setup, 2, 20, steer=0.04, brake=0.1, gear=0)[-1]
    fl, fr, rl, rr = (wheel.load for wheel in end.wheels)
    sideways = body.mass * end.accel_lat * body.cg_height / body.track_width
    forward = -body.mass * end.accel_long * body.cg_height / body.wheelbase
    assert (fr - fl) / 2 == pytest.approx(0.7 * sideways, rel=0.03)
    assert (rr - rl) / 2 == pytest.approx(0.3 * sideways, rel=0.03)
    assert fl + fr - body.mass * G * body.front_weight == pytest.approx(forward, rel=0.03)


def test_a_lifted_wheel_carries_nothing_and_the_rest_carry_the_car():
    setup = car(both_axles(max_grip=1.5), body={"cg_height": 0.7, "roll_balance": 0.9})
    frames = drive(setup, 2, 20, steer=0.2)
    assert min(wheel.load for frame in frames for wheel in frame.wheels) == 0
    for frame in frames:
        assert sum(wheel.load for wheel in frame.wheels) == pytest.approx(setup.body.mass * G)


def test_load_sensitive_tires_lose_grip_to_load_transfer():
    def limit(sensitivity):
        frames = drive(car(both_axles(load_sensitivity=sensitivity)), 2, 20, steer=0.2, gear=0)
        return max(frame.accel_lat for frame in frames)

    assert limit(0.4) < 0.97 * limit(0)


@pytest.mark.parametrize(
    ("surface", "grip"),
    [("asphalt", 1), ("wet", 0.7), ("gravel", 0.62), ("grass", 0.45), ("ice", 0.25)],
)
def test_locked_wheels_stop_in_the_distance_that_the_surface_allows(surface, grip):
    setup = car(NO_LOSSES, both_axles(model="linear"), brakes={"torque": 30000})
    frames = drive(setup, 9, 20, plain(surface), brake=1, gear=0)
    assert frames[-1].x == pytest.approx(20**2 / (2 * grip * G), rel=0.02)


def test_braking_with_one_side_on_ice_pulls_toward_the_grip():
    left_half = [{"x": x, "y": y} for x, y in [(-50, 0), (99, 0), (99, 50), (-50, 50)]]
    track = plain(patches=[{"surface": "ice", "points": left_half}])
    end = drive(car(), 0.3, 20, track, brake=0.6)[-1]
    assert [wheel.surface for wheel in end.wheels] == ["ice", "asphalt", "ice", "asphalt"]
    assert end.yaw_rate < -0.1
