import math

import pytest

from sandbox import Controls, Session
from sandbox.core.maths import Pose
from tests.physics.rig import car, drive, plain, run

WALL_X = 30
WALLED = plain(walls=[{"points": [{"x": WALL_X, "y": y} for y in range(-400, 401, 4)]}])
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


def test_a_car_backs_out_of_the_wall_that_it_crashed_into():
    session = Session(car(), WALLED, speed=60)
    run(session, 3, Controls(throttle=1))
    assert run(session, 3, Controls(throttle=0.5, gear=-1))[-1].x < WALL_X - 8


def test_a_car_scrapes_along_a_wall_without_catching_on_its_seams():
    session = Session(car(), WALLED, speed=25, start=Pose(WALL_X - 2, -100, math.radians(86)))
    frames = run(session, 3, Controls(steer=-0.01, gear=0))
    assert sum(bool(frame.hits) for frame in frames) > 100
    assert frames[-1].speed > 21


def test_a_crash_moves_no_load():
    frames = drive(car(), 1.5, 25, WALLED, brake=0, gear=0)
    crash = next(index for index, frame in enumerate(frames) if frame.hits)
    assert frames[crash].speed < 10
    assert frames[crash].wheels[0].load == pytest.approx(frames[0].wheels[0].load, rel=0.02)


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
