import csv

import pytest
from PIL import Image

from sandbox.app import navigation
from sandbox.app.play.play_screen import PlayScreen
from sandbox.game.run import Run
from sandbox.replay.replay_files import load_replay, saved_replays
from tests.game.driving import drive, heavier, lapped, ring, rookie, with_car


@pytest.fixture(scope="module")
def replay():
    return lapped(ring(14.0)).replay()


@pytest.fixture
def playhead(game, replay):
    navigation.push(game.app, "viewer", replay)
    return game.app.top.playback


def test_it_plays_pauses_seeks_and_slows_down_by_keyboard(game, playhead):
    game.run(1)
    assert playhead.time == pytest.approx(1, abs=0.1)
    game.tap("space")
    paused_at = playhead.time
    game.tap("right", "right", "left")
    game.run(0.2)
    assert playhead.time == pytest.approx(paused_at + 2)
    game.tap("space", "tab", "left", "left")
    before = playhead.time
    game.run(1)
    assert playhead.time - before == pytest.approx(0.25, abs=0.02)


def test_a_pad_works_it_too(game, playhead):
    game.plug_pad()
    game.tap_pad("a", "right")
    assert (playhead.is_playing, playhead.time) == (False, pytest.approx(2, abs=0.1))
    game.tap_pad("b")
    assert not game.sees("Save a GIF")


def test_scrubbing_either_way_shows_the_instruments_of_that_moment(game, playhead, replay):
    def shown_at(share):
        rail = game.control("Timeline").inset(12, 0)
        game.drag(rail.center, (rail.x + share * rail.width, rail.center_y))
        game.run(0.3)
        assert playhead.time == pytest.approx(share * replay.duration, abs=0.05)
        return game.texts()

    early, late = shown_at(0.1), shown_at(0.9)
    assert "FL" in early
    assert early != late
    assert shown_at(0.1)[5:] == [text.replace("Verifying…", "Verified") for text in early][5:]
    assert game.sees("Verified")
    assert game.layout_faults() == []


def test_it_saves_the_replay_and_exports_telemetry(game, playhead, replay, home):
    game.click("Save")
    game.click("Save replay")
    game.tap("enter")
    assert load_replay(saved_replays()[0]) == replay
    game.click("Save")
    game.click("Export CSV")
    game.tap("enter")
    game.until(lambda: game.sees("Exported"))
    (table,) = (home / "replays").glob("*.csv")
    assert len(list(csv.DictReader(table.read_text().splitlines()))) == replay.ticks + 1


def test_racing_it_drives_its_road_against_its_ghost(game, playhead, replay):
    game.click("Race it")
    assert isinstance(game.app.top, PlayScreen)
    assert game.app.top.run.track.spec == replay.track
    assert game.app.top.drive.rival.reference.ghost.lap == replay.laps[0]


def test_a_replay_that_no_longer_runs_true_says_so_and_still_plays(game, replay):
    navigation.push(game.app, "viewer", with_car(replay, setup=heavier(replay.car)))
    game.run(3)
    assert game.sees("Does not verify")
    assert game.app.top.playback.time == pytest.approx(3, abs=0.1)


def test_a_run_that_never_began_can_be_watched(game):
    navigation.push(game.app, "viewer", Run.solo(rookie(), ring()).replay())
    game.tap("space", "right")
    game.click(game.control("Timeline").center)
    game.run(0.1)
    assert game.sees("No lap finished")


def test_one_key_saves_a_gif_of_what_was_just_seen(game, home):
    navigation.push(game.app, "viewer", drive(Run.solo(rookie(), ring()), 0.4).replay())
    game.tap("g")
    game.until(lambda: game.sees("Saved the clip"))
    (clip,) = (home / "clips").glob("*.gif")
    with Image.open(clip) as picture:
        assert picture.n_frames > 3
