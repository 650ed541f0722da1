import random
from math import pi

import pytest

from sandbox.core.clock import TICK_RATE
from sandbox.core.maths import Pose
from sandbox.drivers.robot.robot import Robot
from sandbox.sim.session import Session
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from tests.drivers.robot.garage import car_named, track_named


def straight_road(length=400.0, walls="none", **fields):
    points = [{"x": 0.0, "y": 0.0, "walls": walls}, {"x": length, "y": 0.0}]
    spec = {"name": "Road", "closed": False, "width": 9.0, "points": points} | fields
    return Track(TrackSpec.model_validate(spec))


def wall(*places):
    return {"points": [{"x": float(x), "y": float(y)} for x, y in places]}


def drive(track, seconds, style="grip", start=None, speed=0.0, until=lambda frame: False):
    car = car_named("rookie")
    session, robot = Session(car, track, speed, start=start), Robot(car, track, style)
    frames = [session.frame]
    while len(frames) < seconds * TICK_RATE and not until(frames[-1]):
        frames.append(session.step(robot.drive(frames[-1])))
    return frames


def under_way(frame):
    return frame.on_road and frame.speed > 12 and frame.x > 150 and abs(frame.drift_angle) < 0.3


@pytest.mark.parametrize(
    ("road", "offset", "heading", "speed"),
    [
        pytest.param({}, 40.0, 1.0, 0.0, id="far off the road"),
        pytest.param({}, 0.0, pi, 20.0, id="speeding the wrong way"),
        pytest.param({}, 0.0, 0.0, -10.0, id="rolling backward"),
        pytest.param({"walls": "both"}, 2.3, pi / 2, 0.0, id="nose against a wall"),
        pytest.param({"walls": "both"}, 3.4, pi, 0.0, id="backward along a wall"),
        pytest.param({"surface": "ice", "walls": "both"}, 0.0, pi, 0.0, id="backward on ice"),
    ],
)
def test_it_takes_over_a_lost_car(road, offset, heading, speed):
    track = straight_road(**road)
    start = track.pose_at(100.0, offset)._replace(heading=heading)
    assert under_way(drive(track, 50, "drift", start, speed, under_way)[-1])


def test_it_finds_the_way_around_a_wall():
    track = straight_road()
    pen = wall((70, 8), (130, 8), (130, 25))
    track = Track(TrackSpec.model_validate(track.spec.model_dump() | {"walls": [pen]}))
    frames = drive(track, 50, start=track.pose_at(110.0, 15.0), until=under_way)
    assert under_way(frames[-1])


def test_it_finds_the_way_around_rocks():
    rocks = [{"x": float(x), "y": 14.0, "kind": "rock", "size": 2.0} for x in range(94, 116, 3)]
    track = straight_road(scenery=rocks)
    frames = drive(track, 50, start=track.pose_at(100.0, 24.0), until=under_way)
    assert under_way(frames[-1])
    assert not any(frame.hits for frame in frames)


def test_it_steers_around_what_stands_on_the_road():
    track = straight_road(250.0, props=[{"x": 170.0, "y": 0.0, "kind": "tires"}])
    chicane = [wall((60, -6), (60, 0.5)), wall((100, 6), (100, -0.5))]
    track = Track(TrackSpec.model_validate(track.spec.model_dump() | {"walls": chicane}))
    frames = drive(track, 25, until=lambda frame: frame.x > 200)
    assert frames[-1].x > 200
    assert not any(frame.hits or not frame.on_road for frame in frames)


def test_it_steers_around_a_building():
    track = straight_road(160.0, buildings=[wall((70, -1), (85, -1), (85, 12), (70, 12))])
    frames = drive(track, 15, until=lambda frame: frame.x > 110)
    assert frames[-1].x > 110
    assert not any(frame.hits for frame in frames)


@pytest.mark.parametrize("style", ["grip", "drift"])
def test_it_stops_short_of_a_wall_at_the_end_of_an_open_road(style):
    track = straight_road(120.0)
    track = Track(
        TrackSpec.model_validate(track.spec.model_dump() | {"walls": [wall((123, -9), (123, 9))]})
    )
    frames = drive(track, 16, style)
    assert frames[-1].speed < 0.01
    assert track.finish_line < frames[-1].x < 120.0
    assert not any(frame.hits for frame in frames)


@pytest.mark.parametrize("run_out", [0.0, 60.0])
def test_it_crosses_an_open_finish_flat_out_and_then_stops(run_out):
    track = straight_road(120.0, run_out=run_out)
    frames = drive(track, 22)
    assert next(f for f in frames if f.distance > track.finish_line - 0.5).throttle > 0.7
    assert frames[-1].speed < 0.01


def driving_on(frame):
    return frame.on_road and frame.speed > 9


def test_it_gets_out_of_a_dense_forest_without_touching_a_tree():
    dice = random.Random(1)
    spots = [
        (x + dice.uniform(-1, 1), y + dice.uniform(-1, 1))
        for x in range(70, 131, 6)
        for y in range(10, 47, 6)
    ]
    trees = [{"x": x, "y": y, "kind": "rock", "size": 0.8} for x, y in spots]
    frames = drive(straight_road(scenery=trees), 50, start=Pose(103, 37, 1.4), until=driving_on)
    assert driving_on(frames[-1])
    assert not any(frame.hits for frame in frames)


def test_it_goes_around_a_slope_that_it_cannot_climb():
    frames = drive(track_named("mountain-pass"), 50, start=Pose(130, -14, -1.4), until=driving_on)
    assert driving_on(frames[-1])
