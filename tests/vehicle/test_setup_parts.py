"""The optional parts of a setup: nominal loads, suspension, tire heat, downforce and the turbo."""

import math

import pytest

from sandbox import Controls, Session, load_car, load_track
from sandbox.core.maths import Pose
from sandbox.game.robot_lap import robot_lap
from sandbox.track.compiled import Track
from sandbox.vehicle.suspension import steady_loads
from tests.vehicle import commonroad
from tests.vehicle.rig import (
    EVERYTHING,
    NO_LOSSES,
    RELEASED_CARS,
    G,
    both_axles,
    car,
    drive,
    run,
    steer_for,
    with_changes,
)  # fmt: skip


def cornering_limit(setup):
    """In g, while the steering is wound on slowly."""
    frames = run(Session(setup, speed=22), 4, lambda f: Controls(0.05 * f.time, gear=0))
    return max(frame.accel_lat for frame in frames) / G


def grip(wheel):
    return wheel.peak_force / wheel.load


def sprung(front=(), rear=(), **more):
    return car(NO_LOSSES, suspension={"front": dict(front), "rear": dict(rear)} | more)


def test_stating_the_nominal_loads_changes_nothing_until_ballast_is_added():
    stated = car().with_nominal_loads()
    assert drive(stated, 1, 20, steer=0.2) == drive(car(), 1, 20, steer=0.2)
    heavy = with_changes(stated, {"body": {"mass": 2400}})
    assert cornering_limit(heavy) / cornering_limit(stated) == pytest.approx(2**-0.1, rel=0.01)


@pytest.mark.parametrize("maneuver", ["hard turn", "slalom", "braking in a turn"])
def test_roll_and_wheel_loads_follow_commonroads_multi_body_model(maneuver):
    ours, reference = commonroad.roll_and_loads(maneuver)
    assert max(map(commonroad.mismatch, ours.T, reference.T)) < 0.1


def test_braking_dips_the_nose_and_the_springs_hold_the_moment():
    end = drive(sprung(), 1.5, 30, brake=0.3, gear=0)[-1]
    spring = 1 / (1 / 35000 + 1 / 200e3)
    moved = end.wheels[0].load - 1200 * G * 0.53 / 2
    assert end.pitch == pytest.approx(-2 * moved / spring / 2.5, rel=0.02)
    assert [wheel.load for wheel in end.wheels] == pytest.approx(
        steady_loads(sprung(), 1200 * end.accel_long, 0), rel=0.01
    )


@pytest.mark.parametrize(
    "change",
    [
        {"suspension": {"front": {"anti_roll_bar": 60000}}},
        {"suspension": {"front": {"spring_rate": 80000}}},
        {"suspension": {"front": {"camber_deg": 1}}},
        {"suspension": {"rear": {"toe_deg": 0.5}}},
        {"suspension": {"front": {"camber_gain": 0}}},
        {"suspension": {"caster_deg": 0}},
        {"body": {"roll_balance": 0.8}},
        {"body": {"rear_downforce": 1}},
    ],
)
def test_what_a_textbook_says_adds_understeer_does(change):
    def curvature(setup):
        end = drive(setup, 2, 20, steer=steer_for(setup, 0.05), gear=0)[-1]
        return end.yaw_rate / end.speed

    assert curvature(with_changes(sprung(), change)) < 0.999 * curvature(sprung())


def test_soft_dampers_let_the_body_overshoot():
    def overshoot(damping):
        setup = sprung({"damping": damping}, {"damping": damping})
        session = Session(setup, speed=9)
        leaning = run(session, 1.5, Controls(steer=0.15, gear=0))[-1].roll
        return -min(frame.roll for frame in run(session, 1, Controls(gear=0))) / leaning

    assert overshoot(500) > 0.1 > 0.03 > overshoot(6000)


def test_camber_trades_grip_in_a_straight_line_for_grip_in_a_turn():
    upright, cambered = (sprung({"camber_deg": c}, {"camber_deg": c}) for c in (0, -4))
    assert cornering_limit(cambered) > 1.01 * cornering_limit(upright)
    straight = [grip(drive(setup, 0.1, 20)[-1].wheels[0]) for setup in (upright, cambered)]
    assert straight[1] < 0.98 * straight[0]


def test_downforce_loads_each_axle_with_the_square_of_speed():
    end = drive(car(NO_LOSSES, body=EVERYTHING["body"]), 0.5, 50, gear=0)[-1]
    fl, fr, rl, rr = (wheel.load for wheel in end.wheels)
    assert fl + fr == pytest.approx(1200 * G * 0.53 + 0.6 * 0.3 * 50**2)
    assert rl + rr == pytest.approx(1200 * G * 0.47 + 0.6 * 0.5 * 50**2)


def test_a_turbo_delays_its_share_of_the_torque_by_its_lag():
    def pull(engine):
        setup = car(NO_LOSSES, body={"mass": 4000}, engine=engine)
        return [frame.accel_long for frame in drive(setup, 4, 21.3, throttle=1, gear=3)]

    plain, boosted = pull({}), pull({"turbo": {"share": 0.5, "lag": 0.6}})  # at half the redline
    assert boosted[63] / plain[63] == pytest.approx(1 - 0.5 / math.e, abs=0.02)
    assert boosted[-1] == pytest.approx(plain[-1], rel=0.015)


def heated(**heat):
    return car(both_axles(load_sensitivity=0), tires={"heat": heat})


def test_grip_peaks_at_the_best_temperature():
    def at(temperature):
        return grip(Session(heated(start_temperature=temperature, window=30)).frame.wheels[0])

    assert at(75) == pytest.approx(1, abs=0.002)
    assert [at(45), at(105)] == pytest.approx([0.95, 0.95], abs=0.005)


def test_sliding_heats_and_wears_the_driven_tires_and_rolling_cools_them():
    session = Session(heated(), speed=11, assist="full")
    frames = run(session, 10, Controls(steer=1, throttle=1))
    front, _, _, rear = frames[-1].wheels
    rears = [frame.wheels[3] for frame in frames]
    work = sum(math.hypot(w.force_long, w.force_lat) * w.slip_speed / 100 for w in rears)
    assert rear.wear == pytest.approx(work / 30e6, rel=0.02)
    assert rear.temperature > front.temperature + 10
    assert rear.pressure > front.pressure > 2.1
    rested = run(session, 10, Controls(throttle=0.2))[-1].wheels[3]
    assert rested.temperature < rear.temperature - 4


def test_worn_out_tires_lose_grip_and_starting_afresh_renews_them():
    session = Session(heated(life=1, window=150), speed=11, assist="full")
    new = grip(session.frame.wheels[3])
    worn = run(session, 70, Controls(steer=1, throttle=1))[-1].wheels[3]
    assert worn.wear == 1
    assert grip(worn) == pytest.approx(0.7 * new, rel=0.03)
    session.place(Pose(0, 0, 0))
    assert grip(session.frame.wheels[3]) == new


def test_the_competition_cars_rear_tires_last_four_or_five_drifted_laps():
    track = Track(load_track(RELEASED_CARS.parent / "tracks/harbor-loop.toml"))
    end = robot_lap(load_car("pro"), track, "drift", keep_frames=True).frames[-1]
    assert 3.5 < 1 / max(wheel.wear for wheel in end.wheels[2:]) < 5.5


def test_more_pressure_makes_a_tire_respond_at_less_slip():
    front, _, rear, _ = Session(heated(front_pressure=2.8, rear_pressure=1.6)).frame.wheels
    assert front.peak_slip_angle < 0.9 * rear.peak_slip_angle


def test_heat_can_be_switched_off():
    assert drive(heated().without_heat(), 1, 9, throttle=1) == drive(
        car(both_axles(load_sensitivity=0)), 1, 9, throttle=1
    )


def test_a_restored_car_with_every_part_repeats_what_followed():
    session = Session(car(EVERYTHING), speed=11, assist="full")
    run(session, 1.03, Controls(steer=1, throttle=1))
    snapshot = session.snapshot()
    original = run(session, 1, Controls(steer=-1, throttle=1))
    session.restore(snapshot)
    assert run(session, 1, Controls(steer=-1, throttle=1)) == original
