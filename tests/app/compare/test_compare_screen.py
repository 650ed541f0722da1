import csv
import shutil

import pytest

from sandbox.app import navigation
from sandbox.app.compare.compare_screen import AnalysisScreen
from sandbox.core.text import clock_text
from sandbox.formats.library import CARS
from sandbox.formats.specs import load_car
from sandbox.game.records import keep_run
from sandbox.game.robot_lap import robot_lap
from sandbox.replay.replay_files import replay_folder, save_replay
from sandbox.track.compiled import Track
from tests.app.garage.editing import enter, press
from tests.app.harness import SIZES
from tests.app.play.driving import drive, hold, straight, track_of
from tests.game.driving import heavier, rookie
from tests.lab.setups import flying_lap


def export(game, item):
    game.click("Export")
    game.click(item)
    game.tap("enter")
    game.until(lambda: not game.app.jobs.busy, patience=180)


def replay_file(folder, car, spec):
    path = folder / f"{car}.replay"
    save_replay(robot_lap(load_car(car), Track(spec), "grip", record=True).replay, path)
    return path


def test_one_action_compares_an_edit_with_the_saved_setup(game, home, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 1)  # a worker would only repeat the imports
    drive(game, track_of([(0, 0), (36, 0), (36, 36), (0, 36)]))
    game.tap("g")
    enter(game, "tires.rear.max_grip", 0.7)
    press(game, "Compare")
    screen = game.app.top
    assert game.sees("Rear tire max grip")
    game.until(lambda: game.sees("Against Rookie, Rookie (edited)"), patience=180)
    for readings in screen.setups.comparison.readings:
        assert game.sees(f"{readings['accel_0_100'].value:.2f} s")
    assert "tie" in game.texts()
    game.move("Skidpad")
    assert game.sees("The noise is ±0.0")

    for size in SIZES:
        game.resize(*size)
        for tab in ("Results", "Drift lap", "Grip lap"):
            game.click(tab)
            assert game.layout_faults() == []
    game.run(2)
    assert screen.lap.cursor > 5
    game.click(game.control("plot Speed (km/h)"))
    game.run(1)
    assert screen.lap.cursor == pytest.approx(Track(game.app.track).length / 2, rel=0.02)
    top = game.control("map")
    game.click((top.x, top.center_y))
    assert screen.lap.cursor == pytest.approx(Track(game.app.track).length * 7 / 8, rel=0.05)

    export(game, "Report…")
    assert "Rookie (edited)" in next((home / "reports").glob("*.html")).read_text("utf-8")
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
    drive(game, straight(70))
    hold(game, 3, "up")
    navigation.go_to(game.app, "compare")
    game.click("Recorded runs")
    game.drop(replay_file(tmp_path, "pro", game.app.track))
    game.until(lambda: game.sees("Time gap"), patience=120)
    game.click("Corners")
    assert game.sees("apart over the first")
    game.drop(replay_file(tmp_path, "rally", straight(30)))
    game.until(lambda: game.sees("not driven on the same road"))


def test_the_robots_lap_is_added_unless_the_screen_is_closed_first(game):
    def ask_for_the_robot():
        game.click("Add…")
        game.click("Add the robot's lap")

    drive(game, straight(40))
    navigation.go_to(game.app, "analysis")
    game.click("Recorded runs")
    runs = game.app.top.runs
    ask_for_the_robot()
    game.until(lambda: runs.lap)
    assert runs.names == ["Robot"]
    ask_for_the_robot()
    game.tap("esc")
    assert not game.app.jobs.busy


def test_runs_are_picked_zoomed_into_and_pinned(game, home):
    light, heavy = (
        flying_lap(Track(straight()), speed, heavier(rookie(), mass))
        for mass, speed in ((1200, 11), (1500, 9))
    )
    for run in light, heavy, flying_lap(Track(straight(30))):
        keep_run(run)
    game.resize(1024, 640)
    runs = game.show(AnalysisScreen(game.app)).runs
    game.click("Recorded runs")
    game.click("Add…")
    game.until(lambda: game.sees("Click a run"))
    for run in light, heavy:
        game.click(clock_text(run.seat.laps[0].time))
    assert game.sees("Rookie: Mass 1,500 kg")
    assert game.layout_faults() == []
    game.click("Done")
    game.until(lambda: runs.lap)
    assert runs.names == ["Mass 1,200 kg", "Mass 1,500 kg"]

    game.click("Choose…")
    game.click("Steering input")
    game.click("Speed")
    assert game.layout_faults() == []
    game.click("Done")
    assert not game.sees("Speed (km/h)")
    whole = runs.lap.span
    game.scroll(game.control("plot Steering input (%)"), 4)
    start, end = runs.lap.span
    assert end - start < (whole[1] - whole[0]) / 2
    assert (start + end) / 2 == pytest.approx(sum(whole) / 2, rel=0.01)
    game.click("Whole lap")
    assert runs.lap.span == pytest.approx(whole)
    for pane in "Channels", "Details", "Corners":
        game.click(pane)
        assert game.layout_faults() == []
    assert game.sees("km/h faster")

    press(game, "entrant 1")
    game.click("Pin with a name…")
    game.type("Sunday's best")
    game.tap("enter")
    assert runs.names[0] == "Sunday's best (Mass 1,200 kg)"
    export(game, "Report…")
    assert "Mass 1,500 kg" in next((home / "reports").glob("*.html")).read_text("utf-8")

    shutil.rmtree(replay_folder() / "recent")
    game.show(AnalysisScreen(game.app))
    game.click("Recorded runs")
    game.click("Add…")
    game.until(lambda: game.sees("Sunday's best (pinned)"))
    game.click("Sunday's best (pinned)")
    game.click("Done")
    press(game, "entrant 1")
    game.click("Unpin")
    assert [path.parent.name for path in replay_folder().rglob("*.replay")] == ["recent"]
