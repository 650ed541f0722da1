from math import inf, pi

import numpy as np
import pytest

from sandbox import Controls, Session, load_car
from sandbox.core.maths import Pose
from sandbox.core.palette import WHEEL_COLORS
from sandbox.gui.rect import Rect
from sandbox.render.camera import OverheadCamera
from sandbox.render.cars import FORCE, VELOCITY, draw_car, draw_wheel_arrows
from tests.app.play.driving import drive, lot
from tests.render.looking import Map, pixels_of

CAR = load_car("rookie")
WINDOW = Rect(0, 0, 1280, 720)


def moving(speed, heading=0.0):
    return Session(CAR, speed=speed, start=Pose(0, 0, heading)).frame


@pytest.mark.parametrize("heading", [0, pi / 2, pi, -2])
def test_the_camera_looks_ahead_and_keeps_the_car_near_the_middle(heading):
    camera = OverheadCamera()
    camera.follow(moving(80, heading), inf)
    view = camera.view(WINDOW)
    assert np.angle(complex(view.x, view.y) / np.exp(1j * heading)) == pytest.approx(0, abs=1e-6)
    assert WINDOW.place(300, 300).contains(*view.to_screen(0, 0))


def test_the_camera_eases_the_same_at_any_frame_rate():
    views = []
    for rate in (1, 30, 240):
        camera = OverheadCamera()
        for _ in range(rate):
            camera.follow(moving(30), 1 / rate)
        views.append(camera.view(WINDOW)[1:])
    camera.follow(moving(30), inf)
    assert views[0] == pytest.approx(views[1])
    assert views[0] == pytest.approx(views[2])
    assert 0 < views[0][0] < 0.9 * camera.view(WINDOW).x


def test_keys_and_the_wheel_zoom_within_limits(game):
    game.app.change_settings(camera="north")
    (camera,) = drive(game, lot()).drive.cameras.values()

    def zoom():
        game.run(1)
        return camera.view(WINDOW).zoom

    first = zoom()
    game.tap("equal")
    assert zoom() > 1.1 * first
    game.scroll(WINDOW.center, -2)
    assert zoom() < 0.9 * first
    game.tap(*["-"] * 50)
    assert zoom() == pytest.approx(first / 4, rel=0.01)


def test_the_front_wheels_are_drawn_at_their_steering_angle(game):
    session = Session(CAR)
    for _ in range(50):
        frame = session.step(Controls(steer=0.6))
    Map(game, lambda paint: draw_car(paint, CAR, frame), zoom=100)
    x, y = pixels_of(game, WHEEL_COLORS[0])
    assert np.arctan(np.polyfit(x, -y, 1)[0]) == pytest.approx(
        frame.wheels[0].steer_angle, abs=0.06
    )


def test_arrows_show_where_a_braking_wheel_goes_and_how_it_is_pushed(game):
    session = Session(CAR, speed=20, start=Pose(0, 0, pi / 2))
    for _ in range(40):
        frame = session.step(Controls(brake=0.6))
    Map(game, lambda paint: draw_wheel_arrows(paint, CAR, frame), frame.x, frame.y, 30)
    assert pixels_of(game, VELOCITY)[1].mean() < WINDOW.center_y - 30
    assert pixels_of(game, FORCE)[1].mean() > WINDOW.center_y


def test_one_key_shows_the_arrows_with_their_legend(game):
    drive(game, lot())
    assert not game.sees("Tire force")
    game.tap("v")
    assert game.sees("Tire force")
