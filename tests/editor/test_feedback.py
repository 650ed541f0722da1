import numpy as np
import pytest

from sandbox.editor.feedback import ghost_lap, survey
from sandbox.formats.specs import load_car
from sandbox.track.compiled import Track
from sandbox.track.problems import find_problems
from sandbox.track.resizing import with_length
from sandbox.track.spec import Place, Point, TrackSpec, Wall
from tests.editor.user import road

ELBOW = TrackSpec(
    name="A left turn between two straights",
    closed=False,
    points=[Point(x=0, y=0), Point(x=150, y=0, radius=25), Point(x=150, y=150)],
)


def test_the_corner_is_slower_than_the_straight_and_marked_on_its_outside():
    found, track = survey(ELBOW, load_car("rookie")), Track(ELBOW)
    speeds = found.speeds_on(track)
    assert speeds[len(speeds) // 2] < 0.8 * speeds[len(speeds) // 4]
    (corner,) = found.drift_corners
    assert 0.4 < corner.start < 0.5 < corner.end < 0.6
    assert corner.outside == -1


def test_a_car_with_more_grip_carries_more_speed():
    rookie, gripper = (survey(road(), load_car(name)).speeds for name in ("rookie", "gripper"))
    assert gripper.min() > rookie.min()


def test_the_ghost_keeps_to_the_road_while_it_is_reshaped():
    lap = ghost_lap(road(), load_car("rookie"))
    reshaped = Track(with_length(road(), 700))
    times = np.linspace(0, lap.time, 40)
    distances, offsets = np.array([reshaped.locate(*lap.pose_on(reshaped, t)[:2]) for t in times]).T
    assert np.abs(offsets).max() < 6
    assert np.ptp(np.unwrap(distances, period=700)) == pytest.approx(700, rel=0.1)


def test_a_blocked_road_has_the_problems_of_check_and_no_lap():
    blocked = road(walls=[Wall(points=[Place(x=60, y=-40), Place(x=60, y=20)])])
    assert survey(blocked, load_car("rookie")).problems == find_problems(blocked) != []
    assert ghost_lap(blocked, load_car("rookie")) is None
