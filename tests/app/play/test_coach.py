import pytest

from tests.app.play.driving import drive, hold, lot, start_drift


def test_the_first_screen_leads_to_the_school_and_then_stops_offering_it(game):
    drive(game, lot())
    game.tap("h", "enter")
    assert game.sees("1. Power over")
    game.restart()
    drive(game, lot())
    assert not game.sees("New to drifting?")


def test_the_drift_tip_waits_for_speed_and_stays_away_once_learned(game):
    drive(game, lot())
    hold(game, 0.7, "up")
    assert not game.sees("How to drift")
    hold(game, 2, "up")
    assert game.sees("How to drift")
    start_drift(game, 6)
    game.restart()
    drive(game, lot())
    hold(game, 3, "up")
    assert not game.sees("How to drift")


def test_tips_can_be_switched_off(game):
    game.app.change_settings(tips=False)
    drive(game, lot())
    assert not game.sees("New to drifting?")


def test_an_action_with_no_key_is_named_and_left_out_of_the_hints(game):
    game.app.change_settings(keys={"school": (), "handbrake": ()})
    drive(game, lot())
    assert game.sees("has no key. Give it one in Settings.")
    assert not game.sees("Handbrake")


@pytest.mark.parametrize(("sensitivity", "steer"), [(1.0, 1.0), (0.5, 0.4)])
def test_low_sensitivity_builds_a_keys_steering_slowly(game, sensitivity, steer):
    game.app.change_settings(steering_sensitivity=sensitivity)
    driver = drive(game, lot()).drive.players[0].driver
    hold(game, 0.2, "left")
    assert driver.asked.steer == pytest.approx(steer, abs=0.03)
    game.run()
    assert driver.asked.steer == 0
