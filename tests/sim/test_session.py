import math
import subprocess
import sys

import pytest

from sandbox import Controls, SandboxError, Session, load_car
from tests.vehicle.rig import car, plain, released, run

CLUTTERED = plain(
    walls=[{"points": [{"x": -50, "y": 9}, {"x": 300, "y": 9}]}],
    props=[{"x": 8 + step, "y": step / 4} for step in range(12)],
)


def weaving(frame):
    return Controls(math.sin(frame.time), throttle=1, handbrake=frame.time % 2 > 1.7)


def test_the_same_inputs_give_the_same_bits():
    first, second = (
        run(Session(load_car("rookie"), CLUTTERED, 10, "full"), 6, weaving) for _ in range(2)
    )
    assert {hit.is_wall for frame in first for hit in frame.hits} == {True, False}
    assert first == second


@pytest.mark.parametrize("name", ["rookie", "rally"])
def test_a_restored_session_repeats_what_followed(name):
    session = Session(load_car(name), plain(), 10, "full")
    run(session, 1.9, weaving)
    snapshot = session.snapshot()
    original = run(session, 3, weaving)
    session.set_car(load_car("pro"))
    session.assist = "off"
    session.restore(snapshot)
    assert run(session, 3, weaving) == original


def test_restoring_puts_scattered_props_back_where_they_were():
    session = Session(load_car("rookie"), CLUTTERED, 10)
    run(session, 1, Controls())
    snapshot, props = session.snapshot(), session.props()
    run(session, 1, Controls())
    assert session.props() != props
    session.restore(snapshot)
    assert session.props() == props


@pytest.mark.parametrize("other", ["pro", "featherweight", "rally"])
def test_the_setup_changes_in_mid_drift_without_a_jolt(other):
    session = Session(load_car("rookie"), speed=11, assist="full")
    before = run(session, 3, Controls(steer=1, throttle=1))[-1]
    session.set_car(load_car(other))
    after = session.step(Controls(steer=1, throttle=1))
    assert after.speed == pytest.approx(before.speed, abs=0.15)
    assert after.drift_angle == pytest.approx(before.drift_angle, abs=0.02)


def test_a_session_starts_at_the_origin_rolling_along_x():
    end = run(Session(released("rookie"), speed=-5), 1, Controls(gear=0))[-1]
    assert (end.time, end.y, end.heading) == (1, 0, 0)
    assert end.x == pytest.approx(-4.93, abs=0.03)


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        (lambda car: Session(car, assist="high"), "off, minimal, light, full, line"),
        (lambda car: Session(car, speed=math.inf), "speed"),
        (lambda car: Session(car).step(Controls(throttle=math.nan)), "throttle=nan"),
    ],
)
def test_mistakes_are_named(mistake, named):
    with pytest.raises(SandboxError, match=named):
        mistake(load_car("rookie"))


def test_the_library_loads_neither_arcade_nor_pyglet():
    script = "from sandbox import *; import sys; print({'arcade', 'pyglet'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("assist", ["full", "line"])
def test_a_setup_with_fewer_gears_can_be_fitted_in_top_gear(assist):
    session = Session(car(), speed=60.0, assist=assist)
    assert session.frame.gear == 5
    session.set_car(car(drivetrain={"gears": [3.0, 2.0]}))
    assert session.step(Controls(throttle=1.0)).gear == 2
