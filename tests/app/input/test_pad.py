import pytest

from sandbox.app import navigation
from sandbox.app.input.joysticks import MAPPINGS_FILE
from sandbox.app.sdl import sdl2
from sandbox.core.controls import Controls
from tests.app.pads import VirtualDevice


def controls_at(game, pad, **positions):
    for name, value in positions.items():
        pad.set(name, value)
    game.run()
    return game.app.input.controls()


def test_steering_grows_smoothly_from_the_dead_zone_to_full_lock(game):
    pad = game.plug_pad()
    steers = [controls_at(game, pad, leftx=-x / 20).steer for x in range(21)]
    assert steers[:2] == [0, 0]
    assert 0 < steers[3] < 0.06
    assert steers[3:] == sorted(set(steers[3:]))
    assert (steers[-1], controls_at(game, pad, leftx=1).steer) == (1, -1)


def test_triggers_are_analog_beyond_the_chosen_dead_zone(game):
    game.app.change_settings(dead_zone=0.3)
    controls = controls_at(game, game.plug_pad(), righttrigger=0.65, lefttrigger=0.25)
    assert (controls.throttle, controls.brake) == (pytest.approx(0.5, abs=0.03), 0)


def test_unplugging_lets_go_and_pauses_and_the_pad_may_come_back(game):
    navigation.drive(game.app)
    pad = game.plug_pad()
    pad.set("righttrigger", 1)
    game.run(2)
    assert game.app.top.run.seat.frame.speed > 3
    game.unplug_pad(pad)
    assert game.app.input.controls() == Controls()
    assert game.sees("Paused")
    game.plug_pad()
    game.tap_pad("a")
    assert not game.sees("Paused")


def test_a_pad_rumbles_only_while_it_is_the_one_in_use(game):
    game.app.change_settings(rumble=0.5)
    pad = game.plug_pad()
    game.app.input.rumble(0.8)
    game.tap_pad("x")
    game.app.input.rumble(0.8)
    assert pad.rumbles == [0.4]


def test_a_pad_that_vanishes_during_a_rumble_is_no_error(game):
    first, second = game.plug_pad(), game.plug_pad()
    game.tap_pad("x")
    game.sockets.unplug(first)
    game.app.input.rumble(1)
    assert second.rumbles == [1]


def test_the_button_that_closes_a_menu_does_not_also_rewind(game):
    navigation.drive(game.app)
    pad = game.plug_pad()
    game.run(0.5)
    game.tap_pad("start")
    pad.set("b", 1)
    game.run(0.3)
    assert game.app.top.run.seat.frame.time > 0.7
    assert not game.app.top.run.unranked


def test_a_track_and_a_car_are_picked_by_pad_alone(game):
    navigation.drive(game.app)
    game.plug_pad()
    game.tap_pad("back", "up", "right", "right", "right", "up", "start")
    run = game.app.top.run
    assert (run.track.spec.name, run.seat.setup.name) == ("Gravel Stage", "Rally")
    assert game.app.input.label("reset") == "Y"


def test_pushing_a_stick_away_is_up(game):
    game.plug_pad().set("lefty", -1)
    game.run()
    assert game.app.input.pads.held == {"stick_up"}


def test_an_unknown_pad_takes_only_this_systems_line_of_a_mappings_file(game, home):
    game.run()
    pad = game.plug(VirtualDevice("Odd pad", buttons=3))
    assert game.sees("Odd pad found")
    guid = bytes(sdl2.SDL_JoystickGetGUID(pad.handle).data).hex()
    here = sdl2.SDL_GetPlatform().decode()
    home.mkdir(exist_ok=True)
    lines = f"{guid},Odd,a:b1,platform:{here},\r\n{guid},Odd,a:b2,platform:Android,\r\n"
    (home / MAPPINGS_FILE).write_text(f"# mine\r\n{lines}")
    game.restart()
    pad.button(1, True)
    game.run()
    assert game.app.input.pads.held == {"a"}


def test_saved_buttons_keep_their_names(game, home):
    home.mkdir(exist_ok=True)
    saved = 'format = 2\n[pad_buttons]\nhandbrake = "look_up"\nclutch = "down"\nbrake = "x"'
    (home / "settings.toml").write_text(saved)
    game.restart()
    controls = controls_at(game, game.plug_pad(), righty=-1, down=1, x=1)
    assert controls == Controls(brake=1, handbrake=1, clutch=1)


def test_a_stick_reaches_the_minimal_assist_at_once_and_unbent(game):
    game.app.change_settings(assist="minimal", dead_zone=0.0)
    navigation.drive(game.app)
    pad, driver = game.plug_pad(), game.app.top.drive.players[0].driver
    controls_at(game, pad, leftx=-0.485)
    assert driver.asked.steer == pytest.approx(0.5, abs=0.001)
    game.app.change_settings(steering_sensitivity=0.5)
    controls_at(game, pad, leftx=1)
    assert driver.asked.steer == -1
