from math import degrees

import pytest

from sandbox.app.menus.pause import PauseMenu
from sandbox.core.controls import NEUTRAL, REVERSE
from sandbox.formats.specs import load_car
from tests.app.play.driving import drive, drive_until, hold, lot, start_drift, straight, track_of


def test_the_first_screen_shows_the_keys_and_offers_the_school(game):
    drive(game)
    for text in (
        "Harbor Loop",
        "Handbrake",
        "All keys",
        "drift school",
    ):
        assert game.sees(text)


def test_a_newcomer_is_told_to_slow_for_a_corner(game):
    drive(game, track_of([(0, 0), (150, 0), (170, 20), (150, 40), (0, 40)], closed=False))
    hold(game, 1, "up")
    assert not game.sees("Too fast")
    game.press("up")
    drive_until(game, lambda: game.sees("Too fast for this corner"))
    assert game.app.top.run.seat.frame.x < 120


@pytest.mark.parametrize(
    ("throttle", "turn", "side"),
    [("up", "left", 1), ("up", "right", -1), ("w", "a", 1), ("w", "d", -1)],
)
def test_two_held_keys_start_a_drift_and_hold_it(game, throttle, turn, side):
    screen = drive(game, lot())
    hold(game, 2.5, throttle)
    hold(game, 6, throttle, turn)
    assert all(
        15 < -side * degrees(frame.drift_angle) < 60
        for frame in list(screen.run.seat.history)[-400:]
    )
    assert not game.sees("How to drift")


@pytest.mark.parametrize("key", ["space", "shift"])
def test_the_handbrake_has_two_keys(game, key):
    screen = drive(game, lot())
    hold(game, 2, "up")
    hold(game, 0.5, key)
    assert screen.run.seat.frame.wheels[2].slip_ratio < -0.9


def test_holding_the_brake_at_rest_backs_up(game):
    screen = drive(game, lot())
    start = screen.run.seat.frame.x
    hold(game, 2, "down")
    assert screen.run.seat.frame.gear == REVERSE
    assert screen.run.seat.frame.x < start - 1


def test_the_frame_rate_does_not_change_the_drive(game):
    frames = []
    for rate in (32, 128):
        screen = drive(game, lot())
        game.press("up", "left")
        for _ in range(3 * rate):
            game.send("on_update", 1 / rate)
        frames.append(screen.run.seat.frame)
    assert frames[0] == frames[1]


def test_the_car_is_drawn_moving_evenly_between_ticks(game):
    screen = drive(game, lot())
    hold(game, 3, "up")
    for _ in range(12):
        before = screen.cars[0].frame.x
        game.send("on_update", 1 / 240)
        assert screen.cars[0].frame.x - before == pytest.approx(
            screen.run.seat.frame.speed / 240, rel=0.02
        )


def test_a_shift_key_takes_the_gears_by_hand_until_they_are_given_back(game):
    screen = drive(game, lot())
    game.tap("q")
    game.run(0.1)
    assert screen.run.seat.frame.gear == NEUTRAL
    game.tap("e")
    hold(game, 6, "up")
    assert screen.run.seat.frame.gear == 1
    game.tap("m")
    hold(game, 1, "up")
    assert screen.run.seat.frame.gear == 2


def test_the_lever_stops_at_the_top_gear(game):
    screen = drive(game, lot())
    game.tap(*"e" * 12, "q")
    game.run(0.1)
    assert screen.run.seat.frame.gear == len(screen.run.seat.setup.drivetrain.gears) - 1


def test_the_assist_changes_while_driving_and_is_remembered(game):
    screen = drive(game, lot())
    for level in ("full", "light", "minimal", "off", "line", "full"):
        game.tap("f")
        game.run()
        assert screen.run.simulation.cars[0].assist == level
        assert game.sees(f"Assist {level}")
    game.restart()
    assert drive(game, lot()).run.seat.assist == "full"


def test_reset_puts_a_lost_car_on_the_road_and_says_why_the_lap_is_void(game):
    screen = drive(game, straight(300))
    hold(game, 2, "up")
    hold(game, 1.2, "left")
    hold(game, 1.5, "down")
    drive_until(game, lambda: game.sees("Press R to get back"))
    game.tap("r")
    game.run()
    assert screen.run.seat.frame.on_road
    assert screen.run.seat.frame.speed < 0.1
    assert game.sees("Void: ")


def test_restart_begins_a_new_run_at_the_start(game):
    screen = drive(game, lot())
    start = screen.run.seat.frame
    start_drift(game)
    game.tap("enter")
    assert screen.run.seat.frame == start


def test_rewinding_goes_back_counts_down_and_drives_on_without_a_record(game):
    screen = drive(game, lot())
    hold(game, 4, "up")
    hold(game, 1, "backspace")
    assert screen.run.seat.frame.time == pytest.approx(2, abs=0.1)
    frame, speed = screen.run.seat.frame, screen.run.seat.frame.speed
    hold(game, 0.5, "up")
    assert (screen.run.seat.frame, "2" in game.texts(), screen.drive.count) == (frame, True, 2)
    hold(game, 1.2, "up")
    assert screen.run.seat.frame.speed > speed
    assert game.sees("No record: rewound")


def test_the_robot_takes_the_car_and_gives_it_back(game):
    screen = drive(game)
    game.tap("b")
    game.run(3)
    assert screen.run.seat.frame.speed > 5
    assert game.sees("The robot is driving")
    game.tap("b")
    game.run(0.5)
    assert screen.run.seat.frame.throttle == 0


@pytest.mark.parametrize("key", ["esc", "p"])
def test_pausing_stops_the_clock(game, key):
    screen = drive(game, lot())
    hold(game, 1, "up")
    game.tap(key)
    paused = screen.run.seat.frame
    game.run(1)
    assert screen.run.seat.frame is paused
    game.tap("esc")
    game.run(0.1)
    assert screen.run.seat.frame.time > paused.time


def test_losing_the_focus_pauses_and_leaves_no_key_stuck(game):
    screen = drive(game, lot())
    game.press("up")
    game.run(1)
    game.lose_focus()
    assert isinstance(game.app.top, PauseMenu)
    game.tap("esc")
    game.run(0.2)
    assert screen.run.seat.frame.throttle == 0


def test_a_pad_drives_by_degrees_and_rumbles_in_a_slide(game):
    screen, pad = drive(game, lot()), game.plug_pad()
    pad.set("righttrigger", 0.6)
    game.run(2)
    assert 0.3 < screen.drive.players[0].driver.asked.throttle < 0.7
    assert not any(pad.rumbles)
    pad.set("righttrigger", 1)
    pad.set("leftx", -1)
    game.run(4)
    assert max(pad.rumbles) > 0.1


def test_a_setup_chosen_before_the_start_can_still_set_a_record(game):
    screen = drive(game, lot())
    game.app.choose_car(other := load_car("pro"), None)
    game.run()
    assert screen.run.seat.setup == other
    assert not screen.run.unranked


def test_a_setup_chosen_elsewhere_takes_over_without_stopping(game):
    screen = drive(game, lot())
    hold(game, 2, "up")
    game.app.choose_car(other := load_car("pro"), None)
    game.run()
    assert screen.run.seat.setup == other
    assert screen.run.seat.frame.speed > 4
    assert game.sees("No record: the setup was changed")


def test_the_quick_panel_and_the_swap_change_the_car_under_way(game):
    screen = drive(game, lot())
    first = screen.run.seat.setup
    hold(game, 2, "up")
    game.tap("o", "period")
    game.run(0.1)
    assert screen.run.seat.setup != first
    game.tap("x")
    game.run(0.1)
    assert screen.run.seat.setup == first
    assert screen.run.seat.frame.speed > 4


@pytest.mark.parametrize("is_handbrake", [False, True])
def test_a_key_with_ctrl_does_its_own_job_only_if_ctrl_is_a_control(game, is_handbrake):
    game.app.change_settings(keys={"handbrake": ("LCTRL",)} if is_handbrake else {})
    drive(game, lot())
    game.tap("ctrl+e")
    assert game.app.settings.manual_gears == is_handbrake


def test_a_message_keeps_off_the_car_and_then_off_a_menus_buttons(game):
    screen = drive(game, lot())
    game.tap("n")
    frame, bounds = screen.run.seat.frame, game.window.bounds
    view = screen.drive.cameras[screen.drive.players[0]].view(bounds)
    _, tail = view.to_screen(frame.x - 2.3, frame.y, 0)
    assert game.find("Sound ").y > tail
    game.tap("t")
    assert game.find("Sound ").bottom < game.find("1 player").y
