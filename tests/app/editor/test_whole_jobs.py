"""From an empty map to driving, by mouse and keys alone."""

import pytest

from sandbox.app import navigation
from sandbox.formats.specs import load_track
from sandbox.game.challenge import challenge_replay
from sandbox.modes.solo import JUDGED_RUN, TIME_ATTACK
from tests.app.editor.studio import Studio, drive_until
from tests.app.play.driving import drive, straight


def test_a_loop_is_drawn_saved_reopened_and_driven(game, studio, home):
    studio.draw_loop()
    game.tap("ctrl+s")
    game.type("First Loop")
    game.tap("enter")
    saved = load_track(home / "tracks" / "first-loop.toml")
    assert (saved.closed, len(saved.points)) == (True, 6)

    game.restart()
    studio = Studio(game)
    game.tap("ctrl+o")
    game.click("first-loop.toml")
    assert studio.document.spec == saved
    game.tap("tab")
    run = drive_until(game, lambda run: (run.seat.timer.time or 0) > 6)
    assert run.track.spec == saved
    assert run.seat.frame.on_road
    assert run.seat.frame.distance > 40


def test_the_robots_lap_is_not_attached_as_the_players(game):
    drive(game, straight(30), TIME_ATTACK)
    game.tap("b")
    run = game.app.top.run
    game.until(lambda: run.seat.laps)
    assert run.replay().best_lap
    game.tap("tab")
    game.click("Attach my run")
    assert game.sees("without the robot")
    assert navigation.editor(game.app).editor.document.spec.challenge is None


def test_a_judged_course_is_built_exported_and_driven_from_its_card(
    game, studio, home, tmp_path, monkeypatch
):
    studio.draw_loop()
    studio.fill_in("Name", "Bowl")
    game.tap("e")
    studio.drag(*(studio.on_road(share, -5) for share in (0.3, 0.4, 0.5)))
    game.tap("z")
    studio.drag(*(studio.on_road(share, -5) for share in (0.35, 0.4, 0.45)))
    game.tap("i")
    studio.click(studio.on_road(0.9, 4))
    game.tap("tab")
    lap = drive_until(game, lambda run: run.seat.finished).seat.laps[0]
    game.tap("tab", "esc")
    game.click("Attach my run")
    assert game.sees("To beat")
    game.tap("ctrl+e", "enter")
    card, built = home / "cards" / "bowl.png", studio.document.spec
    assert game.window.get_clipboard_text() == str(card)

    monkeypatch.setenv("DRIFT_SANDBOX_HOME", str(tmp_path / "friend"))
    game.restart()
    navigation.drive(game.app)
    game.drop(card)
    game.until(lambda: game.app.track == built)
    run = drive_until(game, lambda run: (run.seat.timer.time or 0) > 2)
    assert run.mode == JUDGED_RUN
    assert run.track.walls
    assert game.app.top.drive.rival.car_at(run.seat.timer.time)
    assert challenge_replay(run.track.spec).best_lap.time == pytest.approx(lap.time, abs=0.001)

    game.tap("tab")
    studio = Studio(game)
    studio.drag(studio.on_road(0), studio.on_road(0, 4))
    game.tap("esc")
    assert game.sees("Out of date")
    game.tap("ctrl+z", "esc")
    assert game.sees("To beat")
