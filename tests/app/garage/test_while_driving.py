import pytest

from sandbox.app.outside_edits import WATCH_SECONDS
from sandbox.formats.specs import load_car, save_car
from tests.app.play.driving import drive, hold


@pytest.fixture
def driving(game):
    return drive(game)


def test_the_quick_panel_and_the_swap_change_the_moving_car(game, driving):
    game.resize(1024, 640)
    hold(game, 2, "up")
    run, rookie, speed = driving.run, game.app.car, driving.run.seat.frame.speed
    assert run.unranked is None
    game.tap("o", "3", "comma", "comma")
    game.run()
    assert run.seat.setup.steering.lock_deg < rookie.steering.lock_deg
    assert game.layout_faults() == []
    edited = run.seat.setup
    for expected in (rookie, edited):
        game.tap("x")
        game.run()
        assert run.seat.setup == expected
    assert driving.run is run
    assert run.seat.frame.speed > 0.9 * speed
    assert run.unranked


def test_the_quick_panel_takes_the_mouse(game, driving):
    game.tap("o")
    game.click("limited-slip")
    game.run()
    assert driving.run.seat.setup.drivetrain.differential == "welded"


def test_a_file_edited_outside_is_driven_unless_it_is_broken(game, driving, tmp_path):
    save_car(load_car("rookie"), path := tmp_path / "mine.toml")
    game.app.choose_car(load_car(path), path)
    hold(game, 2, "up")
    run = driving.run
    save_car(pro := load_car("pro"), path)
    game.run(WATCH_SECONDS + 0.1)
    assert run.seat.setup == pro
    assert run.unranked
    path.write_text(path.read_text().replace("mass =", "mas ="))
    game.run(WATCH_SECONDS + 0.1)
    assert game.sees("Keeping the last good setup")
    assert run.seat.setup == pro
    game.app.toasts.shown.clear()
    game.tap("g")
    assert game.sees("body.mas")
