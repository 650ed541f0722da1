import pytest

from sandbox.app import navigation
from sandbox.app.review.results import ResultsScreen
from sandbox.app.review.spin import SpinScreen
from sandbox.core.maths import Pose
from sandbox.core.text import clock_text
from sandbox.game.challenge import attach
from sandbox.game.medal_records import medals_file
from sandbox.modes.solo import TIME_ATTACK
from sandbox.replay.replay_files import saved_replays
from sandbox.track.fingerprint import shape_fingerprint
from tests.app.play.driving import drive, drive_until, hold, lot, start_drift, straight, track_of


def finish_sprint(game, track=None):
    screen = drive(game, track or straight(), TIME_ATTACK)
    game.press("up")
    drive_until(game, lambda: screen.run.seat.finished)
    game.release("up")
    return screen


def test_finishing_announces_a_best_and_opens_the_results(game):
    screen = finish_sprint(game)
    assert game.sees(f"New best lap: {clock_text(screen.run.seat.laps[0].time)}")
    game.run(2)
    assert isinstance(game.app.top, ResultsScreen)


def test_the_next_run_races_the_ghost_of_the_best_with_a_live_gap(game):
    finish_sprint(game)
    screen = drive(game, straight(), TIME_ATTACK)
    hold(game, 1, "up")
    game.run(2)
    _, ghost, _ = screen.drive.rival.car_at(screen.run.seat.timer.time)
    assert ghost.x > screen.run.seat.frame.x + 2
    assert any(text.startswith(("+0.", "+1.")) for text in game.texts())


def test_with_the_ghost_off_the_gap_is_still_shown(game):
    finish_sprint(game)
    screen = drive(game, straight(), TIME_ATTACK)
    game.app.ghost = "none"
    hold(game, 2, "up")
    assert screen.drive.rival.car_at(1.0) is None
    assert {"+0.00", "−0.00", "+0.01", "−0.01"} & set(game.texts())


def test_the_authors_run_is_the_one_to_beat(game):
    replay = finish_sprint(game).run.replay()
    drive(game, attach(straight(name="Shared"), replay), TIME_ATTACK)
    assert game.sees(f"Author {clock_text(replay.best_lap.time)}")


def test_a_ghost_from_another_road_is_refused_and_the_drive_goes_on(game):
    replay = finish_sprint(game).run.replay()
    screen = drive(game, lot())
    game.app.ghost = replay
    hold(game, 1, "up")
    assert game.sees("driven on another road")
    assert screen.run.seat.frame.speed > 1


def test_the_robots_ghost_arrives_from_the_background(game):
    screen = drive(game, straight(), TIME_ATTACK)
    game.app.ghost = "robot"
    game.until(lambda: screen.drive.rival.reference)
    assert screen.drive.rival.car_at(99)[1].x > 50


def test_a_combo_says_why_it_ended(game):
    screen = drive(game, lot())
    start_drift(game)
    assert game.sees(f"{screen.run.seat.combo.points:,.0f} ×")
    drive_until(game, lambda: not screen.run.seat.combo.points)
    assert game.sees(": straightened")


def test_a_lost_combo_says_why(game):
    drive(game, straight(300))
    start_drift(game, 2.5)
    assert game.sees(": left the road")


def test_after_a_spin_one_key_explains_it(game):
    game.app.change_settings(assist="off")
    screen = drive(game, lot())
    game.tap("y")
    assert game.sees("No spin to explain")
    hold(game, 4, "up")
    game.press("left", "space")
    drive_until(game, lambda: screen.run.seat.spin)
    assert game.sees("Press Y to see why")
    game.tap("y")
    assert isinstance(game.app.top, SpinScreen)


def test_a_judged_run_names_the_next_target(game):
    zone = {"points": [{"x": 90, "y": -5}, {"x": 110, "y": -5}]}
    screen = drive(game, straight(200, clips=[{"x": 20, "y": 5}], zones=[zone]))
    assert game.sees("Clip 1")
    hold(game, 5.5, "up")
    assert game.sees("Zone 1: tail out")
    assert game.sees("Clip 1: ")
    assert screen.scene.scored.keys() == {("clip", 0)}


def test_a_test_drive_starts_at_its_pose_and_hands_its_line_to_the_editor(game, monkeypatch):
    shown = []
    monkeypatch.setattr("sandbox.app.editor.editor_screen.EditorScreen.show_driven", shown.append)
    screen = drive(game, straight(300), start=Pose(100, 2, 0))
    hold(game, 2, "up")
    assert game.sees("No record: test drive")
    game.tap("tab")
    assert game.app.top is navigation.editor(game.app)
    assert shown[0][0].x == pytest.approx(100, abs=0.1)
    assert shown[0][-1].x == pytest.approx(screen.run.seat.frame.x, abs=1.5)


def test_a_run_is_kept_when_it_is_left(game):
    drive(game, lot())
    hold(game, 4, "up")
    game.tap("enter")
    assert len(saved_replays()) == 1


def test_a_run_that_cannot_be_saved_says_so_and_still_restarts(game, home):
    screen = drive(game, lot())
    home.mkdir(exist_ok=True)
    (home / "replays").write_text("in the way")
    hold(game, 4, "up")
    game.tap("enter")
    assert game.sees("The run was not saved")
    assert screen.run.ticks == 0


def test_a_lap_earns_a_medal_that_the_picker_then_shows(game):
    screen = finish_sprint(game)
    game.until(lambda: screen.drive.medals.is_settled and game.sees(" medal"))
    targets = screen.drive.medals.targets
    assert screen.drive.medal == targets.earned(screen.run.seat.laps[0].time) == "gold"
    game.tap("t")
    assert game.sees(clock_text(targets.bronze))
    assert medals_file().load().medal(shape_fingerprint(straight()), TIME_ATTACK) == "gold"


def test_the_same_corner_is_retried_in_another_setup_against_the_last_try(game):
    screen = drive(game, lot())
    hold(game, 4, "up")
    hold(game, 2, "up", "left")
    first, end = screen.run.seat.setup, screen.run.seat.frame
    for attempt in range(2):
        game.tap("esc")
        game.click("Retry this corner")
        game.tap("period")
        game.run(1)
        start = screen.run.seat.frame
        assert 2 <= start.time <= 3
        hold(game, end.time - start.time - 0.1, "up")
        ((setup, pose, _),) = screen.ghosts
        assert (setup == first, screen.run.seat.setup == setup) == (attempt == 0, False)
        assert (abs(pose.y - end.y) < 2) == (attempt == 0)


def test_a_gymkhana_names_its_next_task(game):
    gates = [{"x": 20, "y": 0}, {"x": 60, "y": 30, "kind": "circle-left"}]
    drive(game, track_of([], gymkhana={"start": {"x": 0, "y": 0}, "gates": gates}), TIME_ATTACK)
    assert game.sees("Through gate 1")
    hold(game, 4, "up")
    assert game.sees("Circle cone 2 to the left")


def test_late_frames_thin_the_effects_and_do_not_slow_the_run(game):
    screen = drive(game, lot())
    for _ in range(20):
        game.send("on_update", 0.05)
    assert screen.scene.effects.level < 0.5
    assert screen.run.seat.frame.time == pytest.approx(1, abs=0.02)
