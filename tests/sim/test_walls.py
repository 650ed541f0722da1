"""Leaning on the walls is slow, and a brush of the tail is not the end of a drift."""

import cmath
import math

import pytest

from sandbox import TICK_RATE, Controls, Session, TrackSpec, load_car, load_track
from sandbox.core.maths import Pose
from sandbox.game.robot_lap import robot_lap
from sandbox.track.compiled import Track
from sandbox.track.generator import generate_track
from tests.vehicle.rig import plain, run

STUCK = 2 * TICK_RATE
TURNS = [step * math.tau / 10 for step in range(10)]
OVAL = TrackSpec(name="O", points=[{"x": 70 * math.sin(t), "y": -40 * math.cos(t)} for t in TURNS])
"""With all-wheel drive, the best case for the walls that we found."""


def walled(spec):
    points = [point.model_copy(update={"walls": "both"}) for point in spec.points]
    return spec.model_copy(update={"points": tuple(points)})


def share_of_a_lap_on_the_throttle(setup, track, assist, seconds):
    session, covered, crawling = Session(setup, track, assist=assist), 0.0, 0
    while session.frame.time < seconds and crawling < STUCK:
        before, frame = session.frame, session.step(Controls(throttle=1))
        covered += math.remainder(frame.distance - before.distance, track.length)
        crawling = crawling + 1 if frame.speed < 1 else 0
    return covered / track.length


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        pytest.param(lambda: load_track("the-wall"), "rookie", id="the-wall"),
        pytest.param(lambda: walled(OVAL), "rally", id="oval"),
        pytest.param(lambda: load_track("thunder-bowl"), "pro", id="thunder-bowl"),
        pytest.param(lambda: walled(generate_track("circuit", 1, 600)), "gripper", id="generated"),
    ],
)
def test_holding_only_the_throttle_is_15_percent_slower_than_the_robot(spec, name):
    setup, track = load_car(name), Track(spec())
    seconds = 1.15 * robot_lap(setup, track, "grip").time
    for assist in ("off", "full", "line"):
        assert share_of_a_lap_on_the_throttle(setup, track, assist, seconds) < 1


def test_a_driver_who_glances_off_a_wall_drives_on():
    wall = {"points": [{"x": -20, "y": 5}, {"x": 300, "y": 5}]}
    start = Pose(0, 2.5, math.radians(15))
    session = Session(load_car("rookie"), plain(walls=[wall]), 22, "line", start=start)
    frames = run(session, 0.4, Controls(throttle=1)) + run(session, 1, Controls(-0.5, 1))
    assert any(frame.hits for frame in frames)
    assert 15 < min(frame.speed for frame in frames) < 20


@pytest.mark.parametrize("name", ["rookie", "pro", "featherweight"])
@pytest.mark.parametrize("assist", ["full", "line"])
def test_a_drift_survives_a_brush_of_the_tail(name, assist):
    """The wall lies across the path that the tail would take, at 5° to it."""
    setup, keys = load_car(name), Controls(steer=1, throttle=1)

    def drift(track):
        session = Session(setup, track, speed=15, assist=assist)
        return run(session, 0.4, Controls(1, 1, handbrake=1)) + run(session, 5, keys)

    def tail(frame):
        corner = complex(*setup.body.outline[3])
        return complex(frame.x, frame.y) + corner * cmath.rect(1, frame.heading)

    free = drift(plain())
    here, ahead = tail(free[380]), tail(free[381])
    along = cmath.rect(1, cmath.phase(ahead - here) + math.radians(5))
    ends = (here + along * (reach - 0.25j) for reach in (-4, 4))
    brushed = drift(plain(walls=[{"points": [{"x": end.real, "y": end.imag} for end in ends]}]))
    first = next(tick for tick, frame in enumerate(brushed) if frame.hits)
    assert first > 340
    assert min(frame.speed for frame in brushed[first:]) > 0.8 * free[first].speed
    assert all(10 < -math.degrees(frame.drift_angle) < 60 for frame in brushed[first:])
