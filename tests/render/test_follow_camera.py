from cmath import phase
from math import inf, pi, radians

import numpy as np
import pytest

from sandbox import Controls, Session, load_car, load_track
from sandbox.core.maths import wrap_angle
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.render.follow_camera import CAMERA_NAMES, FollowCamera, next_mode
from sandbox.render.perspective import Perspective
from sandbox.render.quality import QUALITIES, quality_for
from sandbox.render.scene import EffectsLevel
from sandbox.track.compiled import Track
from tests.track.shapes import circle, overpass, straight_road

WINDOW = Rect(0, 0, 1280, 720)
AT_REST = Session(load_car("rookie")).step(Controls())
STRAIGHT = Track(straight_road())


def frame_at(track, distance, offset=0.0, turn=0.0, **fields):
    x, y, heading = track.pose_at(distance, offset)
    position = track.position_at(distance, offset)
    z = track.slope_at(x, y, position).z
    return AT_REST._replace(
        x=x, y=y, z=z, heading=heading + turn, distance=distance, offset=offset,
        level=position.level, **fields,
    )  # fmt: skip


def view_of(track, frame, mode="chase", rect=WINDOW):
    camera = FollowCamera(track)
    camera.mode = mode
    camera.follow(frame, inf)
    return camera.view(rect)


def bearing_of(view):
    return phase(complex(*view.axes[2, :2]))


def test_a_point_shows_where_similar_triangles_put_it():
    view = Perspective(Rect(100, 50, 400, 200), (5, 5, 2), (5, 15, 2), radians(90))
    assert view.to_screen(5, 15, 2) == pytest.approx((300, 150))
    assert view.to_screen(10, 15, 12) == pytest.approx((350, 50))
    assert view.to_screen(5, 0, 2) is None


def test_one_key_steps_through_three_views_in_perspective_and_two_from_above():
    modes = [FollowCamera(STRAIGHT).mode]
    while (following := next_mode(modes[-1])) != modes[0]:
        modes.append(following)
    assert modes == list(CAMERA_NAMES)
    kinds = [type(view_of(STRAIGHT, frame_at(STRAIGHT, 50), mode)) for mode in modes]
    assert kinds == [Perspective] * 3 + [View] * 2


@pytest.mark.parametrize("mode", ["chase", "low"])
def test_a_drift_shows_the_flank_of_the_car(mode):
    sliding = frame_at(STRAIGHT, 50, turn=0.7, drift_angle=-0.7, speed=20)
    assert bearing_of(view_of(STRAIGHT, sliding, mode)) == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize("rect", [WINDOW, Rect(640, 0, 638, 720)])
def test_the_car_and_the_corner_ahead_are_both_in_view(rect):
    track = Track(circle(30))
    frame = frame_at(track, 20, speed=18)
    view, ahead = view_of(track, frame, rect=rect), track.pose_at(50)
    assert wrap_angle(bearing_of(view) - frame.heading) > 0.15
    assert rect.inset(40).contains(*view.to_screen(frame.x, frame.y, 0))
    assert rect.inset(40).contains(*view.to_screen(ahead.x, ahead.y, 0))


def test_the_view_widens_with_speed():
    slow, fast = (view_of(STRAIGHT, frame_at(STRAIGHT, 50, speed=speed)) for speed in (5, 45))
    assert fast.fov > 1.15 * slow.fov


@pytest.mark.parametrize("mode", ["chase", "low"])
def test_the_land_is_never_over_the_eye_or_between_it_and_the_car(mode):
    track, shares = Track(load_track("switchback-descent")), np.linspace(0, 0.9, 19)[:, None]
    for distance in np.linspace(20, track.length - 20, 24):
        for turn in (-pi / 2, 0, pi / 2):  # with its tail to each bank
            frame = frame_at(track, distance, 4 * np.sign(-turn), turn)
            view = view_of(track, frame, mode)
            x, y, z = (view.eye + shares * np.subtract(view.subject, view.eye)).T
            assert (z > track.terrain.heights(x, y)).all()


def test_it_follows_the_car_under_a_bridge_and_not_over_it():
    track = Track(overpass(6.0))
    at_crossing = np.abs(track.line.places) < 1
    under, over = (track.line.distance[at_crossing & (track.line.level == n)][0] for n in (0, 1))
    assert view_of(track, frame_at(track, under + 10, speed=20)).eye[2] < 4
    assert view_of(track, frame_at(track, over + 10, speed=20)).eye[2] > 11


@pytest.mark.parametrize(
    ("loss", "shakes", "is_shaken"), [(8, True, True), (8, False, False), (0.2, True, False)]
)
def test_a_hit_shakes_it_and_braking_does_not(loss, shakes, is_shaken):
    camera, rolls = FollowCamera(STRAIGHT), []
    camera.shakes = shakes
    for step in range(120):
        speed = 20 - loss * (step >= 5)
        camera.follow(frame_at(STRAIGHT, 50, speed=speed, time=step / 60), 1 / 60)
        rolls.append(abs(camera.view(WINDOW).roll))
    assert (max(rolls) > 0.005) == is_shaken
    assert rolls[-1] < 1e-4


@pytest.mark.parametrize(
    ("renderer", "name"),
    [
        ("llvmpipe (LLVM 15.0.6, 256 bits)", "fast"),
        ("D3D12 (Microsoft Basic Render Driver)", "fast"),
        ("Apple Software Renderer", "fast"),
        ("Apple M2", "best"),
        ("Mesa Intel(R) UHD Graphics 620", "best"),
    ],
)
def test_a_software_renderer_gets_the_cheap_quality(renderer, name):
    assert quality_for("auto", renderer) == QUALITIES[name]


def test_only_frames_that_keep_running_late_coarsen_the_picture_and_it_recovers():
    effects = EffectsLevel()

    def resolution_after(frames, seconds):
        for _ in range(frames):
            effects.pace(seconds)
        return QUALITIES["fast"].resolution_for(1280 * 720, effects.is_strained)

    assert resolution_after(3, 0.4) == 1
    assert resolution_after(60, 1 / 30) < 0.8
    assert resolution_after(600, 1 / 60) < 0.8
    assert resolution_after(1500, 1 / 60) == 1
