import pytest
from pyglet.window import key

from sandbox.app import navigation
from sandbox.app.input.bindings import ACTIONS
from sandbox.core.controls import Controls


@pytest.mark.parametrize(
    ("keys", "controls"),
    [
        (["up", "left", "space"], Controls(steer=1, throttle=1, handbrake=1)),
        (["w", "a", "shift"], Controls(steer=1, throttle=1, handbrake=1)),
        (["s", "d", "c"], Controls(steer=-1, brake=1, clutch=1)),
        (["left", "right"], Controls()),
    ],
)
def test_held_keys_are_the_controls(game, keys, controls):
    game.press(*keys)
    assert game.app.input.controls() == controls
    game.release(*keys)
    assert game.app.input.controls() == Controls()


def test_no_two_actions_share_a_default_key_or_button():
    keys = [name for about in ACTIONS.values() for name in about.keys]
    buttons = [about.pad for about in ACTIONS.values() if about.pad]
    assert (len(set(keys)), len(set(buttons))) == (len(keys), len(buttons))


def test_letting_go_of_one_of_two_keys_keeps_the_action(game):
    game.press("up", "w")
    game.release("w")
    assert game.app.input.controls().throttle == 1


def test_no_key_sticks_when_the_window_loses_focus(game):
    game.press("up", "left")
    game.lose_focus()
    assert game.app.input.controls() == Controls()


def test_a_key_released_in_a_menu_does_not_stick(game):
    game.press("up")
    game.tap("f1")
    game.release("up")
    game.tap("esc")
    assert game.app.input.controls() == Controls()


def test_the_keys_that_were_saved_for_azerty_still_work(game):
    game.app.change_settings(keys={"throttle": ("Z",), "left": ("Q",), "shift_down": ("A",)})
    game.restart()
    game.press("z", "q")
    assert game.app.input.controls() == Controls(steer=1, throttle=1)
    assert game.app.input.label("shift_down") == "A"


def test_a_key_is_taken_from_its_old_action_and_saved(game):
    navigation.go_to(game.app, "settings")
    game.click(game.control("handbrake key 2"))
    game.tap("c")
    assert game.sees("C was taken from “Clutch”")
    game.restart()
    game.press("c")
    assert game.app.input.controls() == Controls(handbrake=1)
    assert game.app.input.label("clutch") == ""


def test_a_key_that_pyglet_cannot_name_can_be_bound(game):
    navigation.go_to(game.app, "settings")
    game.click(game.control("clutch key 1"))
    game.tap(f"#{key.user_key(48)}")  # ù on a French keyboard
    game.restart()
    assert game.app.input.label("clutch") == "Key 48"


def test_escape_cancels_rebinding_and_delete_unbinds(game):
    navigation.go_to(game.app, "settings")
    game.click(game.control("clutch key 1"))
    game.tap("esc")
    assert game.app.settings.keys == {}
    game.tap("enter", "delete")
    assert game.app.settings.keys == {"clutch": ()}
