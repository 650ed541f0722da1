"""The tire's curves, its grip in each direction, its lag, and its pull on the steering."""

import math
from typing import get_args

import pytest

from sandbox import Controls, Session, load_car
from sandbox.vehicle.setup import Tire, TireModelName
from sandbox.vehicle.tires import Wheel, tire_curve
from tests.vehicle.rig import NO_LOSSES, G, both_axles, car, drive, run


@pytest.fixture(params=get_args(TireModelName))
def curve(request):
    return tire_curve(Tire(model=request.param, cornering_stiffness=12, max_grip=1.1))


def test_a_curve_starts_at_its_stiffness_and_peaks_at_its_grip(curve):
    assert curve.grip(1e-6) == pytest.approx(12e-6, rel=1e-3)
    assert curve.grip(curve.peak_slip_angle) == pytest.approx(1.1, rel=0.01)
    assert all(0 < curve.grip(step / 100) <= 1.1 for step in range(1, 250))


@pytest.mark.parametrize("share", [0, 0.3, 0.9, 0.98])
def test_slip_for_is_the_inverse_of_grip(curve, share):
    slip = curve.slip_for(share)
    assert slip <= curve.peak_slip_angle
    assert curve.grip(slip) == pytest.approx(share * 1.1)


def test_longitudinal_grip_shortens_a_stop_and_leaves_cornering_alone():
    plain, grippy = (
        car(NO_LOSSES, both_axles(model="linear", longitudinal_grip=grip), brakes={"torque": 3e4})
        for grip in (1, 1.3)
    )
    assert drive(grippy, 3, 20, brake=1, gear=0)[-1].x == pytest.approx(200 / (1.3 * G), rel=0.02)
    turns = [drive(setup, 1, 20, steer=0.2, gear=0)[-1].accel_lat for setup in (plain, grippy)]
    assert turns[1] == pytest.approx(turns[0], rel=0.01)


def test_a_sliding_tires_force_lies_on_its_ellipse():
    setup = car(both_axles(model="linear", longitudinal_grip=1.3))
    frames = drive(setup, 2, 12, steer=0.4, throttle=1, gear=1)
    sliding = [wheel for frame in frames for wheel in frame.wheels if wheel.saturation > 1]
    assert any(min(abs(w.force_long), abs(w.force_lat)) > 0.4 * w.load for w in sliding)
    for wheel in sliding:
        assert math.hypot(wheel.force_long / 1.3, wheel.force_lat) == pytest.approx(wheel.load)


@pytest.mark.parametrize(("speed", "length"), [(5, 0.5), (10, 0.3), (30, 0.6), (-20, 1.2)])
def test_side_force_builds_to_63_percent_in_one_relaxation_length(speed, length):
    setup = car(both_axles(model="linear", relaxation_length=length))
    wheel = Wheel(setup, setup.tires.front, 0, 0)
    wheel.spin = speed / wheel.radius
    wheel.steer(0.01)
    ticks = round(100 * length / abs(speed))
    forces = [wheel.roll_freely(speed, 3000).force_lat for _ in range(12 * ticks)]
    assert abs(forces[-1]) == pytest.approx(3000 * 15 * 0.01, rel=0.01)
    assert forces[ticks - 1] / forces[-1] == pytest.approx(0.632, abs=0.002)


@pytest.mark.parametrize("speed", [1, 2.5, 4, 6])
def test_a_tire_that_lags_does_not_ring_at_low_speed(speed):
    frames = drive(car(NO_LOSSES, both_axles(relaxation_length=0.7)), 2, speed, steer=0.2, gear=0)
    assert [f.yaw_rate for f in frames[150:]] == pytest.approx([frames[-1].yaw_rate] * 50, rel=0.01)


def test_steer_torque_is_the_side_force_times_both_trails_in_a_gentle_turn():
    setup = car(tires={"pneumatic_trail": 0.04}, body={"front_weight": 0.5}, suspension={})
    for steer in (0.002, -0.002):
        frame = drive(setup, 2, 15, steer=steer, gear=0)[-1]
        side_force = sum(wheel.force_lat for wheel in frame.wheels[:2])
        trail = 0.04 + 0.31 * math.tan(math.radians(5))
        assert frame.steer_torque == pytest.approx(-side_force * trail, rel=0.01)
        assert frame.steer_torque * steer < 0


@pytest.mark.parametrize("name", ["rookie", "pro", "featherweight", "gripper", "rally"])
def test_the_steering_goes_light_before_the_front_lets_go(name):
    setup = car(load_car(name).model_dump(exclude_none=True), tires={"rear": {"max_grip": 2}})
    frames = run(Session(setup, speed=25), 3, lambda frame: Controls(frame.time / 5, gear=0))
    heaviest = min(frames, key=lambda frame: frame.steer_torque)
    letting_go = next(frame for frame in frames if frame.wheels[1].saturation > 1)
    assert heaviest.wheels[1].saturation < 0.6
    assert 0.4 < letting_go.steer_torque / heaviest.steer_torque < 0.8


def test_in_a_slide_the_road_pulls_the_wheels_toward_counter_steer():
    session = Session(load_car("rookie"), speed=18)
    run(session, 0.6, Controls(steer=0.3, handbrake=1))
    frame = run(session, 0.2, Controls())[-1]
    assert frame.drift_angle < -0.3
    assert frame.steer_torque < -50
