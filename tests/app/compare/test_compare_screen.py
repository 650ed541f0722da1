import csv

import pytest

from sandbox.app import navigation
from sandbox.formats.library import CARS
from sandbox.formats.specs import load_car
from sandbox.game.robot_lap import robot_lap
from sandbox.replay.replay_files import save_replay
from sandbox.track.compiled import Track
from tests.app.garage.editing import enter, press
from tests.app.harness import SIZES
from tests.app.play.driving import OVAL, drive, hold, straight, track_of


def export(game, item):
    game.click("Export")
    game.click(item)
    game.tap("enter")
    game.until(lambda: not game.app.jobs.busy, patience=180)


def replay_file(folder, car, spec):
    path = folder / f"{car}.replay"
    save_replay(robot_lap(load_car(car), Track(spec), "grip", record=True).replay, path)
    return path


def test_one_action_compares_an_edit_with_the_saved_setup(game, home):
    drive(game, track_of(OVAL))
    game.tap("g")
    enter(game, "tires.rear.max_grip", 0.7)
    press(game, "Compare")
    screen = game.app.top
    assert game.sees("Rear tire max grip")
    game.until(lambda: game.sees("Against Rookie, Rookie (edited)"), patience=180)
    for readings in screen.setups.comparison.readings:
        assert game.sees(f"{readings['lap_time'].value:.2f} s")

    for size in SIZES:
        game.resize(*size)
        for tab in ("Results", "Drift lap", "Grip lap"):
            game.click(tab)
            assert game.layout_faults() == []
    game.run(2)
    assert screen.lap.cursor > 5
    game.click(game.control("plot Speed, km/h"))
    game.run(1)
    assert screen.lap.cursor == pytest.approx(Track(game.app.track).length / 2, rel=0.02)
    top = game.control("map")
    game.click((top.x, top.center_y))
    assert screen.lap.cursor == pytest.approx(Track(game.app.track).length * 7 / 8, rel=0.05)

    export(game, "Report…")
    assert "Rookie (edited)" in next((home / "reports").glob("*.html")).read_text()
    export(game, "grip lap: Rookie (edited)")
    with next((home / "reports").glob("*.csv")).open() as file:
        assert "rl_slip_angle" in next(csv.DictReader(file))


def test_up_to_six_setups_fit_and_closing_stops_the_tests(game):
    game.resize(1024, 640)
    navigation.go_to(game.app, "compare")
    for name in ("pro", "rally", "gripper", "textbook", "featherweight", "rookie"):
        game.drop(CARS.find(name))
    assert game.sees("At most 6")
    assert game.layout_faults() == []
    press(game, "entrant 2")
    game.click("Measure the others against it")
    assert game.app.top.setups.entrants[0] == load_car("pro")
    game.tap("esc")
    assert not game.app.jobs.busy


def test_the_players_run_is_laid_over_a_dropped_one(game, tmp_path):
    drive(game, straight(200))
    hold(game, 3, "up")
    navigation.go_to(game.app, "compare")
    game.click("Recorded runs")
    game.drop(replay_file(tmp_path, "pro", game.app.track))
    game.until(lambda: game.sees("Against This run"), patience=120)
    assert game.sees("Rear left slip")
    game.drop(replay_file(tmp_path, "rally", straight(90)))
    game.until(lambda: game.sees("not driven on the same road"))
