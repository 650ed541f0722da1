import cmath
import math

import pytest

from sandbox import TICK_RATE, Controls, Session, Simulation
from sandbox.core.maths import Pose
from sandbox.track.compiled import Track
from tests.vehicle.rig import NO_LOSSES, G, car, drive, plain, run

WALL_X = 30
WALLED = Track(plain(walls=[{"points": [{"x": WALL_X, "y": y} for y in range(-400, 401, 4)]}]))
SMALLEST = {"body": {"length": 2, "width": 1, "wheelbase": 1.5, "mass": 300}}


@pytest.mark.parametrize("size", [{}, SMALLEST])
@pytest.mark.parametrize("approach_deg", [0, 30, 60, 80])
@pytest.mark.parametrize("head_start", [0, 0.3, 0.6])
@pytest.mark.parametrize("spinning", [0, 1])
def test_no_wall_is_passed_at_300_km_h(size, approach_deg, head_start, spinning):
    start = Pose(WALL_X - 12 + head_start, 0, math.radians(approach_deg))
    session = Session(car(size), WALLED, speed=300 / 3.6, start=start)
    frames = run(session, 1.5, Controls(steer=-spinning, throttle=1, handbrake=spinning))
    assert any(hit.is_wall for frame in frames for hit in frame.hits)
    assert max(frame.x for frame in frames) < WALL_X - 0.3


@pytest.mark.parametrize("speed", [20, 80])
@pytest.mark.parametrize(
    "solid",
    [
        {"scenery": [{"kind": "rock", "x": 200, "y": 30}]},
        {
            "buildings": [
                {"points": [{"x": x, "y": y} for x, y in [(199, 20), (199, 900), (260, 20)]]}
            ]
        },
    ],
)
def test_what_stands_beside_the_road_is_solid(solid, speed):
    session = Session(car(), plain(**solid), speed, start=Pose(200 - 1.5 * speed, 30, 0))
    frames = run(session, 2.2, Controls(gear=0))
    assert any(hit.is_wall for frame in frames for hit in frame.hits)
    assert max(frame.x for frame in frames) < 199


def test_a_pile_of_props_on_one_spot_acts_as_a_few():
    session = Session(car(), plain(props=[{"x": 15, "y": 0}] * 1000), speed=15)
    assert run(session, 1.5, Controls(gear=0))[-1].speed > 13
    assert 0 < sum(pose != (15, 0, 0) for pose in session.props()) < 10


def test_a_car_backs_out_of_the_wall_that_it_crashed_into():
    session = Session(car(), WALLED, speed=60)
    run(session, 3, Controls(throttle=1))
    assert run(session, 3, Controls(throttle=0.5, gear=-1))[-1].x < WALL_X - 8


def test_a_car_scrapes_along_a_wall_without_catching_on_its_seams():
    seamless = plain(walls=[{"points": [{"x": WALL_X, "y": y} for y in (-400, 400)]}])
    start, controls = Pose(WALL_X - 2, -100, math.radians(86)), Controls(steer=-0.01, gear=0)
    frames, smooth = (
        run(Session(car(), track, speed=25, start=start), 3, controls)
        for track in (WALLED, seamless)
    )
    assert sum(bool(frame.hits) for frame in frames) > 100
    assert frames[-1].speed == pytest.approx(smooth[-1].speed, rel=0.01)


def test_a_crash_moves_no_load():
    frames = drive(car(), 1.5, 25, WALLED, gear=0)
    crash = next(index for index, frame in enumerate(frames) if frame.hits)
    assert frames[crash].accel_long < -100 * G
    # A tick's forces set the next tick's loads. Had the impact counted, the rear would lift.
    before, after = (frames[crash + step].wheels[2].load for step in (0, 1))
    assert after == pytest.approx(before, rel=0.01)


def test_acceleration_adds_up_to_the_speed_lost_in_a_crash():
    frames = drive(car(), 1.5, 25, WALLED, gear=0)
    gained = sum(frame.accel_long for frame in frames) / TICK_RATE
    assert gained == pytest.approx(velocity(frames[-1]).real - 25, abs=0.05)
    assert min(frame.without_impacts().accel_long for frame in frames) > -G


def velocity(frame):
    return cmath.rect(frame.speed, frame.heading + frame.drift_angle)


@pytest.mark.parametrize(("y", "heading"), [(0, math.pi), (1.2, math.pi), (-1, 1.5), (0.5, 0)])
def test_two_cars_that_collide_keep_their_momentum_and_name_each_other(y, heading):
    setups = car(NO_LOSSES, body={"mass": 900}), car(NO_LOSSES, body={"mass": 2000})
    simulation = Simulation()
    simulation.add_car(setups[0], speed=20)
    simulation.add_car(setups[1], x=7, y=y, heading=heading, speed=5)
    while not simulation.frames[0].hits and simulation.ticks < 100:
        before, after = simulation.frames, simulation.step([Controls(gear=0)] * 2)
    light, heavy = (
        setup.body.mass * (velocity(new) - velocity(old))
        for setup, old, new in zip(setups, before, after, strict=True)
    )
    assert abs(light) > 5000
    assert abs(light + heavy) < 1
    assert [[hit.car for hit in frame.hits] for frame in after] == [[1], [0]]
    assert after[0].hits[0].impulse == pytest.approx(abs(light), rel=1e-3)


@pytest.mark.parametrize("size", [{}, SMALLEST])
@pytest.mark.parametrize("speed", [80, 200])
@pytest.mark.parametrize("gap", [20, 20.7, 21.4, 22.9])
def test_cars_that_meet_head_on_at_top_speed_do_not_pass_through(size, speed, gap):
    simulation = Simulation()
    simulation.add_car(car(size), speed=speed)
    simulation.add_car(car(size), x=gap, heading=math.pi, speed=speed)
    for _ in range(30):
        left, right = simulation.step([Controls(gear=0)] * 2)
        assert left.x < right.x
    assert max(left.speed, right.speed) < 0.15 * speed


def test_a_cone_scatters_and_comes_to_rest_while_a_tire_stack_slows_the_car():
    speeds = {}
    for kind in ("cone", "tires"):
        props = [{"kind": kind, "x": 15, "y": 0.5}, {"x": 15, "y": 9}]
        session = Session(car(), plain(props=props), speed=15)
        speeds[kind] = run(session, 1.2, Controls(gear=0))[-1].speed
        run(session, 5, Controls(brake=1))
        hit, missed = session.props()
        run(session, 0.5, Controls(brake=1))
        assert hit.x > 20
        assert missed == (15, 9, 0)
        assert session.props()[0] == pytest.approx(hit)
    assert speeds["tires"] < speeds["cone"] - 1
