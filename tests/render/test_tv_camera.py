from itertools import pairwise

import numpy as np
import pytest
import shapely

from sandbox.core.controls import Controls
from sandbox.game.run import CarEntry, Run
from sandbox.gui.rect import Rect
from sandbox.render.sightlines import Sightlines
from sandbox.render.tv_camera import TvCamera
from sandbox.replay.playback import all_frames
from sandbox.track.compiled import Track
from tests.game.driving import drive, lapped, ring, rookie, straight

SCREEN = Rect(0, 0, 1600, 900)


def broadcast(replay, order=1):
    camera = TvCamera(Track(replay.track), replay, 0)
    moments = list(all_frames(replay))[::5][::order]
    shown = [(frames, camera.view(SCREEN, frames[0].time, frames)) for frames in moments]
    return camera, shown[::order]


def block(x, y, half, height):
    corners = (-1, -1), (1, -1), (1, 1), (-1, 1)
    return {
        "height": height,
        "points": [{"x": x + a * half, "y": y + b * half} for a, b in corners],
    }


@pytest.fixture(scope="module")
def around_a_tower():
    return lapped(ring(28.0, buildings=[block(0, 0, 14, 30.0)])).replay()


def test_it_cuts_between_fixed_and_following_shots_that_keep_the_car_large(around_a_tower):
    camera, shown = broadcast(around_a_tower)
    cuts = camera.shots.cuts
    assert all(2.5 < b - a <= 6 for a, b in pairwise([*cuts, around_a_tower.duration]))
    assert {camera.is_trackside(cut) for cut in cuts} == {True, False}
    for (car,), view in shown:
        foot, above = (view.to_screen(car.x, car.y, z) for z in (0, 1))
        assert SCREEN.inset(300).contains(foot[0], foot[1] - 100)
        assert foot[1] - above[1] > 900 / 12


def test_it_moves_smoothly_between_cuts_and_is_the_same_in_any_order(around_a_tower):
    camera, shown = broadcast(around_a_tower)
    assert shown == broadcast(around_a_tower, order=-1)[1]
    jumps = [
        frames[0].time
        for (_, before), (frames, after) in pairwise(shown)
        if np.linalg.norm(np.subtract(after.eye, before.eye)) > 1.5
        or abs(after.fov / before.fov - 1) > 0.1
    ]
    assert jumps == pytest.approx(camera.shots.cuts[1:], abs=0.051)


def test_a_building_never_comes_between_it_and_the_car(around_a_tower):
    tower = shapely.box(-14, -14, 14, 14)
    for (car,), view in broadcast(around_a_tower)[1]:
        assert not tower.intersects(shapely.LineString([view.eye[:2], (car.x, car.y)]))


def test_both_cars_of_a_tandem_are_in_the_picture():
    track = ring(30.0)
    entries = [CarEntry(rookie(), start=track.pose_at(distance)) for distance in (0.0, 22.0)]
    for frames, view in broadcast(drive(Run(entries, track), 0.2).replay())[1]:
        for car in frames:
            assert SCREEN.inset(100).contains(*view.to_screen(car.x, car.y, 0.5))


def test_it_cuts_at_each_reset_however_soon_it_comes():
    run = Run.solo(rookie(), ring())
    for seconds in (0.0, 3.0, 0.01, 0.05, 0.5):
        drive(run, seconds, Controls(throttle=1.0)).seat.reset()
    camera, shown = broadcast(run.replay())
    assert camera.shots.cuts[:5] == pytest.approx([0, 0.01, 3.01, 3.02, 3.07])
    for (car,), view in shown:
        assert SCREEN.inset(200).contains(*view.to_screen(car.x, car.y, 0.5))


def sees(track, eye, subject):
    sight = Sightlines(track, (-60, -60, 160, 60))
    return sight.are_clear(np.array([eye], float), np.array([subject], float))


def test_a_wall_hides_a_car_from_a_low_camera_but_not_from_a_high_one():
    track = straight(walls=[{"points": [{"x": 50.0, "y": -9.0}, {"x": 50.0, "y": 9.0}]}])
    assert not sees(track, (30, 0, 2), (52, 0, 0.75))
    assert sees(track, (30, 0, 6), (52, 0, 0.75))


def test_a_crest_hides_a_car_from_a_low_camera_but_not_from_a_high_one():
    spec = straight().spec.model_dump()
    spec["points"] = [
        {"x": x, "y": 0.0, "z": z} for x, z in ((0.0, 0.0), (50.0, 5.0), (100.0, 0.0))
    ]
    track = Track(type(straight().spec).model_validate(spec))
    assert not sees(track, (5, 0, 3), (95, 0, 1.2))
    assert sees(track, (5, 0, 14), (95, 0, 1.2))
