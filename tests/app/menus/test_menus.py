import pytest

from sandbox.app import navigation
from sandbox.core.controls import Controls
from sandbox.core.text import clock_text
from sandbox.formats.codes import track_from_code
from sandbox.formats.library import CARS, TRACKS
from sandbox.formats.specs import load_car, load_track
from sandbox.game import records
from sandbox.game.challenge import attach
from sandbox.game.run import Run
from sandbox.modes.solo import TIME_ATTACK
from sandbox.race.events import Lap
from sandbox.replay.replay_files import replay_folder, save_replay
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from tests.app.harness import SIZES
from tests.game.driving import lapped, ring


@pytest.fixture
def driving(game):
    navigation.drive(game.app)
    return game.app.top


@pytest.mark.parametrize("size", SIZES)
def test_no_menu_clips_or_overlaps_its_text(game, driving, size):
    wordy = {"name": "W" * 80, "author": "W" * 80, "description": "Wide words " * 45}
    game.app.choose_track(load_track("the-wall").model_copy(update=wordy), None)
    game.resize(*size)
    for key, title in (
        ("esc", "Paused"),
        ("t", "Tracks and cars"),
        ("k", "Career"),
        ("f1", "Help"),
    ):
        game.tap(key)
        assert (game.sees(title), game.layout_faults()) == (True, [])
    navigation.go_to(game.app, "settings")
    assert game.layout_faults() == []
    game.click("View")
    assert game.layout_faults() == []


@pytest.mark.parametrize(
    "item",
    ["Watch this run", "Tracks, battles", "Settings"],
)
def test_the_pause_menu_leads_to_each_screen_and_back(game, driving, item):
    game.run(0.2)
    game.tap("esc")
    game.click(item)
    assert not game.sees("Paused")
    game.tap("esc")
    assert game.sees("Paused")


def test_pausing_stops_the_clock_and_restart_resets_it(game, driving):
    game.run(0.5)
    game.tap("p")
    game.run(0.5)
    assert driving.run.seat.frame.time == pytest.approx(0.5, abs=0.02)
    game.click("Restart")
    assert (game.app.top, driving.run.seat.frame.time) == (driving, 0)


def test_the_pause_menu_opens_the_editor_and_quits(game, driving):
    game.tap("esc", "tab")
    assert game.app.top is navigation.editor(game.app)
    game.tap("tab", "esc")
    game.click("Main menu")
    game.click("Quit")
    assert game.quit


def test_the_picker_starts_what_was_chosen_and_remembers_it(game, driving):
    game.tap("t")
    for choice in ("Grand Prix", "Gripper", "Time attack", "Race my best", "No ghost", "Drive"):
        game.click(choice)
    run = game.app.top.run
    assert (run.track.spec.name, run.seat.setup.name, run.mode) == (
        "Grand Prix",
        "Gripper",
        TIME_ATTACK,
    )
    assert game.app.ghost == "none"
    game.restart()
    assert (game.app.track.name, game.app.car.name) == ("Grand Prix", "Gripper")


def test_looking_through_the_picker_changes_nothing(game, driving):
    game.tap("t", "down", "right", "up", "esc")
    assert (game.app.top, game.app.track.name, game.app.car.name) == (
        driving, "Harbor Loop", "Rookie",
    )  # fmt: skip


def test_the_picker_shows_the_bests_of_the_selected_car(game):
    run = Run.solo(load_car("rookie"), Track(load_track("harbor-loop")), TIME_ATTACK)
    assert records.submit(run, Lap(0, 41.5, (), 0.0, None, None))
    navigation.go_to(game.app, "picker")
    game.click("Time attack")
    assert game.sees(f"Your best: {clock_text(41.5)}")
    game.click("Pro")
    assert not game.sees(clock_text(41.5))


@pytest.mark.parametrize("library", [CARS, TRACKS], ids=["car", "track"])
def test_a_bad_file_shows_its_error_and_hides_nothing(game, library):
    good = library.entries()[0].value.model_copy(update={"name": "My own"})
    library.add(good)
    (library.folder / "broken.toml").write_text('name = "Broken"\nwidht = 3')
    game.resize(1920, 1080)
    navigation.go_to(game.app, "picker")
    game.scroll("Harbor Loop", 30)
    game.scroll("Rookie", 30)
    game.click("broken.toml")
    assert game.sees("widht")
    game.click("Drive")
    game.click("My own")
    game.click("Drive")
    assert good in (game.app.top.run.seat.setup, game.app.top.run.track.spec)


def test_the_picker_shares_a_track_as_a_code_and_as_a_card(game, home):
    navigation.go_to(game.app, "picker")
    for choice in ("Ice Lake", "Share track", "Export", "Save", "Share track", "Copy a share code"):
        game.click(choice)
    code = game.window.get_clipboard_text()
    assert (
        track_from_code(code) == load_track(home / "cards/ice-lake.png") == load_track("ice-lake")
    )


def test_settings_hold_at_once_and_are_saved(game, driving):
    navigation.go_to(game.app, "settings")
    game.click("Light")
    game.click("mph")
    game.click("Sound")
    game.drag(game.control("Volume").center, (0, 0))
    game.tap("esc")
    game.run()
    assert driving.run.seat.assist == "light"
    assert game.sees("mph")
    game.restart()
    assert (game.app.settings.assist, game.app.settings.volume) == ("light", 0)


def test_help_shows_the_keys_as_they_are_bound(game):
    game.app.change_settings(keys={"clutch": ("F7",)})
    game.tap("f1")
    assert game.find("F7").center_y == pytest.approx(game.find("Clutch").center_y)


def test_a_track_with_a_time_to_beat_starts_against_its_author(game, driving):
    points = [{"x": x, "y": 0} for x in (0, 30, 60)]
    spec = TrackSpec(name="Dash", closed=False, points=points)
    run = Run.solo(load_car("pro"), Track(spec), TIME_ATTACK, "full")
    while not run.seat.finished:
        run.step(Controls(throttle=0.5))
    TRACKS.add(attach(spec, run.replay()))
    game.resize(1920, 1080)
    game.tap("t")
    game.click("Dash")
    assert game.sees("To beat: ")
    game.click("Drive")
    assert (game.app.top.run.mode, game.app.top.drive.rival.reference.name) == (
        TIME_ATTACK,
        "Author",
    )
    game.restart()
    navigation.drive(game.app)
    assert game.app.top.run.mode == TIME_ATTACK
    assert game.app.top.drive.rival.reference.name == "Author"


def test_only_a_replay_of_the_selected_road_can_be_raced(game, driving):
    game.run(0.3)
    save_replay(driving.run.replay(), replay_folder() / "mine.replay")
    game.tap("t")
    for choice in ("Ice Lake", "Race my best", "Race a replay file", "mine.replay"):
        game.click(choice)
    assert game.sees("driven on another road")
    game.tap("esc")
    for choice in ("Harbor Loop", "Race my best", "Race a replay file", "mine.replay", "Drive"):
        game.click(choice)
    assert game.app.top.drive.rival.reference.name == "Ghost"


def test_a_random_track_is_kept_only_once_it_is_driven(game):
    navigation.go_to(game.app, "picker")
    for choice in ("Random track", "Generate"):
        game.click(choice)
    assert all(entry.bundled for entry in TRACKS.entries())
    game.click("Drive")
    assert [e.value for e in TRACKS.entries() if not e.bundled] == [game.app.top.run.track.spec]


def test_a_best_from_before_the_track_changed_is_listed_and_can_be_watched(game):
    run = lapped(ring(14.0))
    assert records.submit(run, run.seat.laps[0])
    game.app.choose_track(ring(15.0).spec, None)
    navigation.go_to(game.app, "picker")
    game.click("Earlier bests")
    game.click(clock_text(run.seat.laps[0].time))
    assert game.app.top.playback.scene.track.spec == run.track.spec


def test_a_pad_button_can_be_given_to_another_action(game):
    navigation.go_to(game.app, "settings")
    game.plug_pad()
    game.click(game.control("handbrake button"))
    game.tap_pad("x")
    assert game.sees("X was taken from “Clutch”")
    game.restart()
    assert game.app.settings.pad_buttons == {"handbrake": "x", "clutch": ""}
    game.plug_pad().set("x", 1)
    game.run()
    assert (game.app.input.held("handbrake"), game.app.input.held("clutch")) == (True, False)
