import csv
from itertools import pairwise

import av
import numpy as np
import pytest
from PIL import Image

from sandbox.app import navigation
from sandbox.app.play.play_screen import PlayScreen
from sandbox.game.run import Run
from sandbox.replay.playback import frames_of
from sandbox.replay.replay_files import load_replay, saved_replays
from tests.app.review.crashing import crash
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
    assert not game.sees("Hide all")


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


def view_of(game):
    return game.app.top.show.view(game.window.bounds)


def test_it_opens_on_tv_and_its_camera_key_leaves_the_drivers_camera_alone(game, playhead):
    names = []
    for _ in range(8):
        names.append(game.texts()[game.texts().index("2×") + 1])
        game.tap("j")
        game.run()
    assert names[:3] == ["TV", "Free camera", "High chase"]
    assert (len(set(names)), names[-1]) == (7, "TV")
    assert game.app.settings.camera == "chase"


def test_one_key_hides_everything_and_the_timeline_still_obeys(game, playhead):
    game.tap("u", "space", "right")
    assert game.texts() == []
    assert (playhead.is_playing, playhead.time) == (False, 2)
    game.tap("escape")
    assert game.sees("Hide all")


def test_the_mouse_keys_and_a_pad_each_move_the_free_camera(game, playhead):
    def change(act):
        before = view_of(game)
        act()
        game.run(0.3)
        game.release("w", "d", "e", "lshift")
        after = view_of(game)
        distance = [np.linalg.norm(np.subtract(v.eye, v.target)) for v in (before, after)]
        moved = np.subtract(after.eye, before.eye)
        return distance[1] / distance[0], moved @ before.axes[0], moved[2]

    game.tap("space", "j")
    assert change(lambda: game.press("w"))[0] < 0.8
    assert change(lambda: game.press("d"))[1] > 2
    assert change(lambda: game.press("e"))[2] > 1
    assert change(lambda: game.drag((600, 300), (660, 300)))[1] < -2
    assert change(lambda: game.scroll((600, 300), -3))[0] > 1.4
    assert change(lambda: game.press("lshift", "d")) == pytest.approx((1, 4, 0), abs=0.7)
    assert change(lambda: game.press("right"))[0] == pytest.approx(1, abs=0.01)
    game.release("right")
    game.run(0.5)
    game.plug_pad().set("rightx", 1.0)
    assert change(lambda: None)[1] > 2


def test_slow_motion_moves_the_car_and_its_smoke_on_every_picture(game, playhead):
    playhead.seek(2)
    game.run(0.1)
    playhead.speed, frames = 0.1, []
    for _ in range(14):
        game.run()
        frames.append(playhead.cars[0].frame)
    for before, after in pairwise(frames):
        assert after.time - before.time == pytest.approx(0.1 / 60)
        moved = abs(complex(after.x - before.x, after.y - before.y))
        assert moved == pytest.approx(after.speed * 0.1 / 60, rel=0.02)


@pytest.mark.parametrize("speed", [0.25, 2.0])
def test_every_hit_is_heard_once_at_any_speed(game, speed):
    run = crash()
    navigation.push(game.app, "viewer", run.replay())
    heard, playback = [], game.app.top.playback
    playback.speed = speed
    game.app.sound.play = lambda scene: heard.extend(scene.cars[0].hits)
    game.until(lambda: game.run(0.5) or not playback.is_playing)
    assert heard
    assert heard == [hit for frame in frames_of(run.replay()) for hit in frame.hits]


def test_one_key_saves_a_photo(game, playhead, home):
    game.tap("p")
    (photo,) = (home / "clips").glob("*.png")
    with Image.open(photo) as picture:
        assert picture.size == (1920, 1080)
        assert len(picture.getcolors(2**22)) > 500


def test_a_video_is_saved_at_the_viewers_speed_and_escape_cancels_one(game, playhead, replay, home):
    game.tap("m")
    game.click("The whole run")
    game.run()
    assert game.sees("Making the video")
    assert list((home / "clips").iterdir())
    game.tap("escape")
    assert list((home / "clips").iterdir()) == []
    assert game.sees("Hide all")

    playhead.scrub(replay.duration - 0.025)
    playhead.speed = 0.5
    game.tap("m")
    game.click("From here on")
    game.until(lambda: game.sees("Saved the video"))
    (video,) = (home / "clips").iterdir()
    with av.open(video) as file:
        assert [(f.width, f.height) for f in file.decode(video=0)] == [(1920, 1080)] * 3
