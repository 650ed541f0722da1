import pytest

from sandbox.app import navigation
from sandbox.app.input.wheel_bindings import WheelBinding, WheelSettings
from sandbox.core.controls import NEUTRAL, REVERSE, Controls
from sandbox.core.errors import SandboxError
from tests.app.input.rig import (
    BACK,
    BRAKE,
    CHOOSE,
    CLUTCH,
    DOWN,
    PAUSE,
    RESET,
    REVERSE_SLOT,
    THROTTLE,
    UP,
    Rig,
)
from tests.app.pads import VirtualDevice
from tests.app.play.test_controls import drive, lot


def asked(game):
    game.run(0.05)
    return game.app.top.drive.players[0].driver.asked


@pytest.fixture
def rig(game):
    rig = Rig(game).set_up()
    game.app.change_settings(assist="off")
    drive(game, lot())
    return rig


@pytest.mark.parametrize("leftward", [-1, 1])
def test_four_devices_are_set_up_by_moving_them_and_drive_after_a_restart(game, leftward):
    rig = Rig(game, leftward).set_up()
    assert game.sees("Wheel and pedals")
    game.app.change_settings(assist="off")
    game.restart()
    drive(game, lot())
    assert asked(game) == Controls()
    rig.turn(225)
    rig.pedals.axis(THROTTLE, 0)
    rig.pedals.axis(BRAKE, 0.2)
    rig.pedals.axis(CLUTCH, -1)
    rig.handbrake.axis(0, -0.5)
    got = asked(game)
    pedals = got.throttle, got.brake, got.clutch, got.handbrake
    assert got.steer == pytest.approx(0.5, abs=0.001)
    assert pedals == pytest.approx((0.5, 1, 1, 0.25), abs=0.03)


def test_range_inversion_and_dead_zone_are_changed_on_the_screen(game, rig):
    navigation.go_to(game.app, "settings")
    game.click("Devices")
    game.click("Adjust the wheel")
    game.drag(game.control("Lock to lock").center, (0, 0))
    game.click(game.control("steer invert"))
    game.drag(game.control("throttle Dead zone").center, (5000, 0))
    game.restart()
    drive(game, lot())
    game.run()
    rig.turn(45)
    rig.pedals.axis(THROTTLE, 0.3)
    assert (asked(game).steer, asked(game).throttle) == (pytest.approx(-0.5, abs=0.001), 0)


def test_the_lever_and_the_paddles_take_turns(game, rig):
    for slot, gear in ((2, 3), (REVERSE_SLOT, REVERSE)):
        rig.shifter.button(slot, True)
        assert asked(game).gear == game.app.top.run.seat.frame.gear == gear
        rig.shifter.button(slot, False)
        assert asked(game).gear == NEUTRAL
    rig.tap(UP, UP, UP, DOWN)
    assert asked(game).gear == 2


def test_unplugged_pedals_let_go_and_pause_and_come_back(game, rig):
    rig.pedals.axis(THROTTLE, -1)
    game.run(1.5)
    game.unplug_pad(rig.pedals)
    assert game.sees("Paused")
    assert game.app.input.controls() == Controls()
    rig.pedals.axes = [0, 0, 0]  # they say nothing until they are touched
    game.plug(rig.pedals)
    rig.tap(CHOOSE)
    assert (asked(game).throttle, asked(game).brake) == (0, 0)
    rig.pedals.axis(THROTTLE, -1)
    assert asked(game).throttle == 1


def test_menus_are_worked_from_the_wheel(game, rig):
    rig.tap(PAUSE)
    assert game.sees("Paused")
    rig.tap(BACK)
    assert not game.sees("Paused")
    navigation.go_to(game.app, "settings")
    rig.tap(UP, UP, DOWN)
    for _ in range(8):
        if game.app.top.ui.focused.name != "Speed":
            rig.nudge_hat("down")
    rig.nudge_hat("right")
    assert game.app.settings.speed_unit == "mph"
    rig.tap(CHOOSE)
    assert (game.app.settings.speed_unit, game.app.settings.manual_gears) == ("km/h", False)


def test_a_wheel_with_no_hat_is_asked_for_directions(game):
    Rig(game, hats=0).set_up()
    assert game.sees("Press the button for “Menus: up”")


def test_a_button_that_closes_a_menu_does_not_also_do_its_job_on_the_road(game, rig):
    wheel = game.app.settings.wheel
    game.app.change_settings(wheel=wheel.bound("menu_back", wheel.controls["reset"]))
    rig.pedals.axis(THROTTLE, -1)
    game.run(1.5)
    rig.tap(PAUSE, RESET)
    assert game.app.top.run.seat.frame.speed > 3
    rig.tap(RESET)
    assert game.app.top.run.seat.frame.speed < 1


def test_keys_take_over_from_a_wheel_that_was_left_turned(game, rig):
    rig.turn(200)
    assert asked(game).steer > 0.4
    game.press("right")
    assert asked(game).steer == -1
    game.release("right")
    assert asked(game).steer == 0
    rig.turn(180)
    assert asked(game).steer == pytest.approx(0.4, abs=0.001)


def test_pedals_that_wake_late_or_share_an_axis_are_understood(game):
    rig = Rig(game)
    pedals = game.plug(VirtualDevice("Old pedals", [0, 0]))
    rig.open_set_up()
    rig.sweep(rig.base, 0, -1, 1, 0)
    rig.sweep(pedals, 0, 1, 0, 1, 0)
    assert game.sees("That is “Throttle” already")
    rig.sweep(pedals, 0, -1, 0)
    pedals.axis(1, 0.97)
    game.run()
    rig.sweep(pedals, 1, -1, 1)
    bound = game.app.settings.wheel.controls
    spans = [(bound[pedal].rest, bound[pedal].full) for pedal in ("throttle", "brake", "clutch")]
    assert spans == [(0, 1), (0, -1), (0.97, -1)]


@pytest.mark.parametrize("start", [-450, -200, 350, 450])
def test_left_is_found_wherever_the_wheel_was_left_standing(game, start):
    rig = Rig(game)
    rig.turn(start)
    rig.open_set_up()
    rig.sweep(rig.base, 0, -1, 1, 0)
    steering = game.app.settings.wheel.controls["steer"]
    assert (steering.full, steering.rest) == (-1, 1)


def test_twin_devices_are_told_apart(game):
    rig = Rig(game)
    twin = game.plug(VirtualDevice("Lever", [-1]))
    rig.open_set_up()
    game.click("Skip")
    game.run()
    rig.sweep(twin, 0, 1, -1)
    rig.handbrake.axis(0, 1)
    game.run()
    assert game.app.input.level("throttle") == 0
    twin.axis(0, 1)
    game.run()
    assert game.app.input.level("throttle") == 1


def test_a_wheel_that_passes_for_a_pad_stops_being_one(game):
    rig, pad = Rig(game), game.plug_pad()
    rig.open_set_up()
    rig.sweep(pad, 0, -1, 1, 0)
    assert game.app.input.pads.connected == []
    assert game.sees("Press the throttle")


def test_a_binding_with_no_travel_is_refused(game):
    binding = WheelBinding(device="0000:0000 Base", input="axis 0").model_dump() | {"full": 0.0}
    with pytest.raises(SandboxError, match="must differ"):
        game.app.try_settings(wheel={"controls": {"steer": binding}})
    assert game.app.settings.wheel == WheelSettings()


def test_the_screens_fit_the_smallest_window(game):
    game.resize(1024, 640)
    rig = Rig(game)
    rig.open_set_up()
    assert game.layout_faults() == []
    game.tap("esc", "esc", "esc")
    rig.set_up()
    assert game.layout_faults() == []
    game.tap("esc")
    for tab in ("Driving", "View", "Sound", "Devices"):
        game.click(tab)
        assert game.layout_faults() == []
