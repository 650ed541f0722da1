from itertools import pairwise
from math import degrees

import pytest

from sandbox.app.input.force_feedback import MOST_RATE
from tests.app.harness import FRAME
from tests.app.input.rig import PAUSE, THROTTLE, Rig
from tests.app.pads import StandInMotor
from tests.app.play.test_controls import drive, lot

FREE_SPEED = 3000
"""Degrees a second at which the whole motor turns a wheel that nobody holds."""


@pytest.fixture
def motor(game, monkeypatch):
    yield StandInMotor(monkeypatch)
    game.app.input.close()  # while it still answers


def run(game, motor, seconds):
    forces = []
    for _ in range(round(seconds / FRAME)):
        motor.time += FRAME
        game.run()
        forces.append(motor.leftward)
    return forces


def hands_off(rig, motor, seconds, angle=0.0, wiring=1):
    """The wheel has friction, and takes a tenth of a second to come up to speed."""
    rate = 0.0
    for _ in range(round(seconds / FRAME)):
        rate += (wiring * run(rig.game, motor, FRAME)[0] * FREE_SPEED - rate) * FRAME / 0.1
        angle = max(-450, min(angle + rate * FRAME, 450))
        rig.turn(angle)
    return angle


@pytest.fixture
def cornering(game, motor):
    """Turning left, with the wheel held."""
    rig = Rig(game).set_up()
    game.click("Skip")
    drive(game, lot())
    rig.pedals.axis(THROTTLE, 0.2)
    rig.turn(70)
    run(game, motor, 3)
    assert motor.leftward < -0.03
    return rig


@pytest.mark.parametrize("wiring", [1, -1])
def test_set_up_finds_which_way_the_motor_pushes(game, motor, wiring):
    rig = Rig(game).set_up()
    assert set(run(game, motor, 1.5)) == {0}
    assert 10 < wiring * hands_off(rig, motor, 1.5, wiring=wiring) < 45
    assert game.sees("Force feedback is ready")
    assert game.app.settings.wheel.invert_force == (wiring < 0)


def test_the_force_follows_the_steering_torque_and_minimal_does_not_steer_too(
    game, motor, cornering
):
    seat = game.app.top.run.seat
    assert (game.app.settings.assist, seat.assist) == ("minimal", "off")
    assert degrees(seat.frame.steer_angle) == pytest.approx(
        seat.setup.steering.lock_deg * 70 / 450, abs=0.05
    )
    for angle in (20, -40):
        cornering.turn(angle)
        run(game, motor, 0.6)
        assert motor.leftward == pytest.approx(0.3 * seat.frame.steer_torque / 300, rel=0.2)
        assert motor.leftward * angle < 0
    game.press("left")
    assert run(game, motor, FRAME) == [0]
    assert seat.assist == "minimal"


def test_a_wheel_that_is_let_go_in_a_slide_counter_steers(game, motor, cornering):
    seat = game.app.top.run.seat
    cornering.turn(0)
    cornering.pedals.axis(THROTTLE, -0.4)
    run(game, motor, 2)
    cornering.turn(90)
    cornering.handbrake.axis(0, 1)
    while seat.frame.drift_angle > -0.2:
        assert seat.frame.time < 9
        run(game, motor, FRAME)
    cornering.handbrake.axis(0, -1)
    assert hands_off(cornering, motor, 0.6, angle=90) < -45
    assert seat.frame.steer_angle < 0


def test_the_force_is_limited_in_size_and_rate(game, motor, cornering):
    forces = [motor.leftward]
    game.app.change_settings(wheel=game.app.settings.wheel.model_copy(update={"range_deg": 180.0}))
    for angle in (450, -450, 450):
        cornering.turn(angle)
        forces += run(game, motor, 0.5)
    assert (min(forces), max(forces)) == pytest.approx((-0.3, 0.3), abs=0.001)
    assert max(abs(b - a) for a, b in pairwise(forces)) < 0.3 * MOST_RATE * FRAME + 0.001


@pytest.mark.parametrize("cause", ["pause", "button", "focus", "stall", "unplugging", "quitting"])
def test_the_force_ends_at_once(game, motor, cornering, cause):
    {
        "pause": lambda: (game.tap("esc"), game.run()),
        "button": lambda: (cornering.base.button(PAUSE, True), game.run()),
        "focus": game.lose_focus,
        "stall": lambda: game.send("on_update", 0.2),
        "unplugging": lambda: game.unplug_pad(cornering.base),
        "quitting": game.app.close,
    }[cause]()
    assert motor.leftward == 0


def test_the_force_ends_by_itself_if_the_game_is_killed(motor, cornering):
    motor.time += 0.125
    assert motor.leftward == 0


def test_the_force_stays_off_without_the_focus_and_returns_gently(game, motor, cornering):
    held = motor.leftward
    game.lose_focus()
    game.tap("esc")
    assert set(run(game, motor, 0.3)) == {0}
    game.send("on_activate")
    forces = run(game, motor, 1.1)
    assert max(map(abs, forces[:6])) < 0.15 * abs(held)
    assert forces[-1] < 0.8 * held


def test_with_an_assist_that_steers_the_wheel_only_centers(game, motor, cornering):
    game.app.change_settings(assist="line")
    cornering.pedals.axis(THROTTLE, -1)
    assert abs(hands_off(cornering, motor, 2, angle=70)) < 5


def test_the_wheel_is_still_while_the_robot_drives(game, motor, cornering):
    game.tap("b")
    assert set(run(game, motor, 0.3)[2:]) == {0}
