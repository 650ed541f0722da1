"""A loop with a bulge in its first straight, and side roads that leave the bulge out."""

import pytest

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.maths import Pose
from sandbox.drivers.robot.chasing import ChaseRobot
from sandbox.drivers.robot.robot import Robot
from sandbox.game.robot_lap import robot_lap
from sandbox.sim.session import Session
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from tests.drivers.robot.garage import car_named, track_named

CORNERS = (50, 0), (50, -50), (130, -50), (130, 0), (190, 0), (190, 50), (-40, 50), (-40, 0)
ACROSS = (25, 0), (90, 2), (155, 0)
SQUARE_TURNS = (50, -25), (90, -25), (130, -25)
BLOCK = (90, -60), (90, -40)


def places(*points):
    return [{"x": x, "y": y} for x, y in points]


def loop(side=ACROSS, walls=(), closed=True, **fields):
    points = [{"x": 0, "y": 0}, *({"x": x, "y": y, "radius": 15} for x, y in CORNERS)]
    spec = {"name": "Bulge", "points": points, "closed": closed}
    spec["side_roads"] = [{"kind": "shortcut", "points": places(*side)} | fields]
    spec["walls"] = [{"points": places(*wall)} for wall in walls]
    return Track(TrackSpec.model_validate(spec))


def takes_side_road(track, style="grip"):
    lap = robot_lap(car_named("rookie"), track, style, keep_frames=True)
    assert lap.finished
    assert lap.off_track_time == lap.spins == 0
    assert not any(frame.hits for frame in lap.frames)
    return sum(frame.road for frame in lap.frames) > TICK_RATE


@pytest.mark.parametrize(
    ("track", "taken"),
    [
        pytest.param({}, True, id="shorter"),
        pytest.param({"side": ACROSS[::-1], "closed": False}, True, id="drawn backward"),
        pytest.param({"side": SQUARE_TURNS, "walls": [BLOCK]}, True, id="square junctions"),
        pytest.param({"counts": False}, False, id="does not count"),
        pytest.param({"walls": [[(90, -8), (90, 12)]]}, False, id="walled off"),
        pytest.param({"side": SQUARE_TURNS}, False, id="shorter but slower"),
    ],
)
def test_it_takes_a_side_road_that_counts_and_is_quicker(track, taken):
    assert takes_side_road(loop(**track)) == taken


def test_drifting_it_leaves_the_main_road_only_if_that_is_blocked():
    assert not takes_side_road(loop(), "drift")
    assert takes_side_road(loop(walls=[BLOCK]), "drift")


def drive(robot, session, until, others=lambda: ()):
    frames = [session.frame]
    while not until(frames[-1]) and frames[-1].time < 25:
        frames.append(session.step(robot.drive(frames[-1], others())))
    assert until(frames[-1])
    return frames


@pytest.mark.parametrize(
    ("style", "start"), [("drift", Pose(75, 2, 0)), ("grip", Pose(80, -50, 0))]
)
def test_it_carries_on_along_the_road_that_it_finds_itself_on(style, start):
    car, track = car_named("rookie"), loop()
    frames = drive(
        Robot(car, track, style), Session(car, track, 10, start=start), lambda f: f.y > 20
    )
    assert all(frame.on_road for frame in frames)


def test_it_follows_a_pit_lane_through_the_start_line():
    car, track = car_named("rookie"), track_named("grand-prix")
    session = Session(car, track, start=track.side_roads[0].pose_at(90))
    frames = drive(Robot(car, track, "grip"), session, lambda frame: 200 < frame.distance < 300)
    assert all(frame.on_road and not frame.hits for frame in frames)


def test_a_chase_follows_its_lead_down_a_side_road():
    car, track = car_named("rookie"), loop()
    lead = Session(car, track, 12, start=Pose(20, 0, 0))

    def lead_frame():
        return [lead.step(Controls(throttle=0.15))]

    chase = Session(car, track, 12, start=Pose(10, 0, 0))
    frames = drive(ChaseRobot(car, track, car), chase, lambda frame: frame.x > 110, lead_frame)
    assert frames[-1].road == 1
    assert all(frame.on_road for frame in frames)
