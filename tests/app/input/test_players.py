from pyglet.window import key

from sandbox.app.input.bindings import buttons_by_action, rebind_pad
from sandbox.core.controls import Controls
from sandbox.formats.specs import load_car
from sandbox.modes.solo import FREE_DRIFT
from tests.app.play.test_contests import start


def both(game):
    return [game.app.input.player(index).controls() for index in (0, 1)]


def test_two_players_share_the_keyboard(game):
    game.press("w", "space", "left", "rshift")
    assert both(game) == [Controls(throttle=1, handbrake=1), Controls(steer=1, handbrake=1)]
    assert [game.app.input.player(index).name for index in (0, 1)] == ["WASD", "↑←↓→"]


def test_one_pad_goes_to_the_second_player_and_two_go_to_one_each(game):
    game.plug_pad().set("righttrigger", 1)
    game.run()
    assert both(game) == [Controls(), Controls(throttle=1)]
    game.plug_pad().set("lefttrigger", 1)
    game.run()
    assert both(game) == [Controls(throttle=1), Controls(brake=1)]


def test_an_action_says_whose_key_it_was(game):
    devices = game.app.input
    devices.players = 2
    presses = [(devices.action_of_key(k), devices.last_player) for k in (key.DELETE, key.R)]
    assert presses == [("reset", 1), ("reset", 0)]


def test_a_rebound_button_leaves_the_action_that_had_it():
    buttons = buttons_by_action(rebind_pad({}, "handbrake", "x"))
    assert buttons["handbrake"] == "x"
    assert "clutch" not in buttons
    assert "a" not in buttons.values()


def test_each_player_has_an_assist_and_a_key_for_it(game):
    game.app.change_settings(assist="light")
    seats = start(game, FREE_DRIFT, second_car=load_car("rookie")).run.seats
    assert [seat.assist for seat in seats] == ["light", "line"]
    game.tap("end")
    game.run()
    assert [seat.assist for seat in seats] == ["light", "full"]
    game.tap("f")
    game.run()
    assert [seat.assist for seat in seats] == ["minimal", "full"]
    game.restart()
    assert (game.app.settings.assist, game.app.settings.second_assist) == ("minimal", "full")
