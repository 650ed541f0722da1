import re
from math import degrees

import numpy as np
import pytest

from sandbox import load_car
from sandbox.app.hud.dash import ASSIST
from sandbox.app.hud.layout import full_layout
from sandbox.app.hud.readout import steady_frame
from sandbox.core.palette import WHEEL_COLORS
from sandbox.core.text import clock_text
from sandbox.gui import theme
from sandbox.modes.solo import FREE_DRIFT, JUDGED_RUN, TIME_ATTACK
from sandbox.vehicle.setup import TireHeat
from tests.app.harness import SIZES
from tests.app.play.driving import drive, hold, lot, start_drift, track_of
from tests.render.looking import pixels_of


@pytest.fixture(autouse=True)
def _full_telemetry(game):
    game.app.change_settings(hud="full", camera="north")


def layout_of(game):
    return full_layout(game.window.bounds, 5, False)


@pytest.mark.parametrize("mode", [FREE_DRIFT, TIME_ATTACK, JUDGED_RUN])
def test_no_text_is_clipped_or_overlaps(game, mode):
    drive(game, lot(name="W" * 80, clips=[{"x": 90, "y": 5}]), mode)
    for size in SIZES:
        game.resize(*size)
        assert game.layout_faults() == []
    start_drift(game, 2)
    game.tap("v", "f", "m")
    for size in SIZES:
        game.resize(*size)
        for key in "iiiill":
            game.tap(key)
            assert game.layout_faults() == []


def test_the_middle_of_the_smallest_window_stays_clear(game):
    game.resize(*SIZES[0])
    middle = game.window.bounds.place(340, 300)
    covering = [
        name for name, rect in [*layout_of(game)._asdict().items()][1:] if rect.overlaps(middle)
    ]
    assert covering == ["countdown"]


def test_the_graphs_are_laid_out_as_the_wheels_and_read_in_degrees(game):
    screen = drive(game, lot())
    start_drift(game)
    fl, fr, rl, rr = map(game.find, ("FL", "FR", "RL", "RR"))
    assert fl.x == rl.x < fr.x == rr.x
    assert fl.y == fr.y < rl.y == rr.y
    rear = steady_frame(screen.run.seat.history).wheels[2]
    assert game.sees(f"RL −{-degrees(rear.slip_angle):.0f}°")
    assert f"{degrees(rear.peak_slip_angle):.0f}°" in game.texts()


@pytest.mark.parametrize(("key", "way_down"), [("left", 1), ("right", -1)])
def test_a_rear_graph_leaves_zero_and_passes_the_peak_in_a_drift(game, key, way_down):
    screen = drive(game, lot())
    hold(game, 2.5, "up")
    hold(game, 2, "up", key)
    peak_mark = game.find(f"{degrees(screen.run.seat.frame.wheels[3].peak_slip_angle):.0f}°", -1)
    below_name = layout_of(game).tires.cut_top(
        game.find("RR").bottom + 3 - layout_of(game).tires.y
    )[1]
    x, y = pixels_of(game, WHEEL_COLORS[3], below_name)
    zero, now = y[x < x.min() + 9].mean(), y[x > x.max() - 3].mean()
    assert way_down * (now - zero) > zero - peak_mark.center_y > 0


def test_one_key_turns_to_the_grip_view_and_the_slip_ratio(game):
    screen = drive(game, lot())
    game.run(0.2)
    game.tap("i", "i")
    assert game.sees(f"FL {screen.run.seat.frame.wheels[0].load / 1000:.1f} kN")
    game.tap("i")
    hold(game, 2, "up")
    hold(game, 0.6, "space")
    assert game.sees("RL −100%")
    game.tap("i")
    assert game.sees("Slip angle")


def test_the_dash_shows_the_assists_counter_steer_only_when_it_steers(game):
    def assist_pixels():
        steering = game.find("Steering")
        bar = layout_of(game).dash._replace(y=steering.bottom + 4, height=6)
        return pixels_of(game, ASSIST, bar)[0] - bar.center_x

    drive(game, lot())
    start_drift(game)
    assert np.max(assist_pixels()) > 20
    game.app.change_settings(assist="off")
    hold(game, 0.5, "right")
    assert len(assist_pixels()) == 0


@pytest.mark.parametrize(("unit", "per_meter_a_second"), [("km/h", 3.6), ("mph", 2.23694)])
def test_the_speed_is_in_the_players_unit(game, unit, per_meter_a_second):
    game.app.change_settings(speed_unit=unit)
    screen = drive(game, lot())
    hold(game, 3, "up")
    speed = steady_frame(screen.run.seat.history).speed
    assert game.sees(f"{speed * per_meter_a_second:.0f} {unit}")


@pytest.mark.parametrize(
    ("seconds", "text"), [(0, "0:00.00"), (59.996, "1:00.00"), (754.2, "12:34.20")]
)
def test_the_clock_carries_into_minutes(seconds, text):
    assert clock_text(seconds) == text


def test_one_key_makes_the_graphs_large_and_the_hud_size_scales_them(game):
    def spacing():
        return game.find("FR").x - game.find("FL").x

    drive(game, lot())
    usual = spacing()
    game.tap("l")
    assert spacing() > 1.4 * usual > 1.4 * 180
    game.app.change_settings(large_graphs=False, hud_size="large")
    assert game.find("FL").height == pytest.approx(1.25 * 0.8 * theme.STRONG.size)
    game.resize(*SIZES[0])
    assert game.layout_faults() == []


def test_the_panel_adds_up_each_axles_angle_from_the_dials(game):
    screen = drive(game, lot())
    start_drift(game)
    frame = steady_frame(screen.run.seat.history)
    front = next(text for text in game.texts() if text.startswith("Front: "))
    dial, steering, rotation, total = map(
        int, re.findall(r"-?\d+", front.replace("− ", "-").replace("−", "-"))
    )
    assert dial == round(-degrees(frame.drift_angle))
    assert steering == pytest.approx(degrees(frame.steer_angle), abs=2)
    assert -10 < rotation < 0
    assert dial + steering + rotation == total


def test_tire_heat_shows_beside_the_graphs_until_it_is_switched_off(game):
    car = load_car("rookie")
    heated = car.model_copy(update={"tires": car.tires.model_copy(update={"heat": TireHeat()})})
    game.app.choose_car(heated, None)
    game.resize(*SIZES[0])
    screen = drive(game, lot())
    start_drift(game)
    rear = steady_frame(screen.run.seat.history).wheels[2]
    assert game.sees(f"{rear.temperature:.0f}°C {rear.pressure:.1f} bar {rear.wear:.0%} worn")
    assert game.layout_faults() == []
    game.app.change_settings(tire_heat=False)
    game.run(0.2)
    assert (game.sees("°C"), screen.run.seat.setup.tires.heat) == (False, None)


def test_a_hill_shows_its_profile_and_grade(game):
    drive(game, track_of([{"x": 0, "y": 0, "z": 0}, {"x": 200, "y": 0, "z": 20}], closed=False))
    hold(game, 3, "up")
    assert game.sees("20 m of height 10% up")


def test_the_turning_camera_puts_the_cars_course_up_the_screen(game):
    game.app.change_settings(camera="turning")
    screen = drive(game, lot())
    (camera,) = screen.drive.cameras.values()
    view, car = camera.view(game.window.bounds), screen.run.seat.frame
    (x, y), (ahead_x, ahead_y) = view.to_screen(car.x, car.y), view.to_screen(car.x + 5, car.y)
    assert (ahead_x, ahead_y < y) == (pytest.approx(x, abs=1), True)


@pytest.mark.parametrize("key", "vj")
def test_wheel_arrows_only_borrow_the_view_from_above(game, key):
    game.app.change_settings(camera="chase")
    [camera] = drive(game, lot()).drive.cameras.values()
    game.tap("v")
    game.run()
    assert camera.mode == "turning"
    game.tap(key)
    game.run()
    assert camera.mode == game.app.settings.camera == "chase"
