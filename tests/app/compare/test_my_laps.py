"""The player's own laps by setup, and the guided session, through the window."""

from sandbox.app import navigation
from sandbox.app.compare.guided_results import GuidedResults
from sandbox.app.compare.saved_runs import list_runs
from sandbox.formats.library import CARS
from sandbox.formats.specs import save_car
from sandbox.game.records import keep_run, submit
from sandbox.lab.recorded_runs import RecordedRun
from sandbox.modes.solo import TIME_ATTACK
from sandbox.replay.playback import verify
from sandbox.replay.replay_files import replay_folder, save_replay
from sandbox.track.compiled import Track
from tests.app.garage.editing import enter, press
from tests.app.harness import SIZES
from tests.app.play.driving import drive, straight
from tests.game.driving import heavier, lapped, rookie
from tests.lab.setups import changed, flying_lap


def test_the_garage_leads_to_every_lap_grouped_by_setup(game, home):
    game.app.change_settings(assist="off", player_name="Ann")
    track = Track(straight(30))
    for speed in 12.0, 9.1, 8.9, 12.1, 11.9, 9.0, 9.2, 12.2:
        run = flying_lap(track, speed, rookie() if speed > 10 else heavier(rookie()))
        replay = run.replay().signed("Ann") if speed > 9 else run.replay()
        save_replay(replay, replay_folder() / f"{speed}.replay")
    save_replay(flying_lap(track, 14.0).replay().signed("Bo"), replay_folder() / "friend.replay")
    drive(game, track.spec, TIME_ATTACK)
    game.tap("g")
    press(game, "Compare")
    game.app.top.setups.stop()  # the robot's tests take long
    game.click("Which is better for me?")
    game.until(lambda: game.sees("Whole lap"))
    assert game.sees("“Rookie (Mass 1,250 kg)” is better")
    assert game.sees("(4 laps against 4 laps)")
    assert game.sees("Left out: 1 lap under another name")
    for size in SIZES:
        game.resize(*size)
        assert game.layout_faults() == []
    game.click("Export")
    game.click("Report…")
    game.tap("enter")
    game.until(lambda: not game.app.jobs.busy)
    page = next((home / "reports").glob("*.html")).read_text("utf-8")
    assert "Every lap, by setup" in page
    assert str(home) not in page


def test_a_run_that_is_also_a_best_is_listed_once(game):
    run = lapped(Track(straight(30)))
    assert submit(run, run.seat.laps[0])
    keep_run(run)
    (listed,) = list_runs()
    assert (listed.title[:4], listed.path.parent.name) == ("Best", "recent")


def test_a_blind_session_keeps_its_secret_and_then_tells(game, tmp_path):
    slug = changed("rookie", mass=2400, redline_rpm=6000, length=5.5).model_copy(
        update={"name": "Slug"}
    )
    save_car(slug, tmp_path / "slug.toml")
    drive(game, straight(14), TIME_ATTACK)
    navigation.go_to(game.app, "analysis")
    game.until(lambda: game.sees("Choose two setups"))
    game.drop(tmp_path / "slug.toml")
    game.click("Blind: hide which one I drive")
    game.click("Start the session")
    screen, driven, looks = game.app.top, [], set()
    game.tap("esc")
    assert not game.sees("Watch this run")
    assert game.sees("Rookie and Slug")
    game.tap("esc")
    game.press("up")
    while game.app.top is screen:
        assert screen.drive.starts <= 12
        if len(driven) < screen.drive.starts:
            driven.append(screen.run.seat.setup.name)
            assert not any(map(game.sees, ("Slug", "Rookie", "rpm", "km/h")))
        looks.add(screen.cars[0]._replace(frame=None))
        game.app.top.update(0.1)
        if screen.drive.count == 3:
            game.run()
    game.release("up")
    assert len(looks) == 1
    assert all(one != other for one, other in zip(driven[::2], driven[1::2], strict=True))
    assert isinstance(game.app.top, GuidedResults)
    game.until(lambda: game.sees("Whole lap"))
    assert game.sees("“Rookie” is better")
    assert game.layout_faults() == []
    replay = screen.run.replay()
    verify(replay)
    assert [lap.setup.name for lap in RecordedRun.best_of("", replay).every_lap()] == driven
    game.tap("r")
    assert game.sees(f"Lap {len(driven) + 1} of up to")


def test_compare_opens_on_the_original_and_then_its_saved_copy(game):
    mine = changed("pro", mass=1111).model_copy(update={"name": "Mine"})
    game.app.choose_car(mine, CARS.add(mine))
    drive(game, straight(30))
    game.tap("g", "ctrl+d")
    enter(game, "tires.rear.max_grip", 0.7)
    game.tap("ctrl+s")
    press(game, "Compare")
    original, copy = game.app.top.setups.entrants
    assert (original, copy.name, copy.tires.rear.max_grip) == (mine, "Mine copy", 0.7)
