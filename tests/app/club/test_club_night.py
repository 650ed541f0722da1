"""An event in the window, from the host's dialog to the standings."""

import random

import pytest
from PIL import Image

from sandbox import load_car, load_track
from sandbox.app import navigation, sharing
from sandbox.formats.code_parts import in_parts
from sandbox.formats.codes import from_code, share_code
from sandbox.formats.library import CARS, TRACKS
from sandbox.game.challenge import attach
from sandbox.game.sending import with_event
from sandbox.replay.playback import verify
from sandbox.replay.replay_files import load_replay, save_replay
from sandbox.track.event import ClubEvent
from tests.app.harness import SIZES
from tests.formats.samples import loop
from tests.game.driving import heavier, lapped, straight

STRIP = straight(30.0, name="Strip")
LENT = heavier(load_car("pro")).model_copy(update={"name": "Lent"})
EVENT = with_event(STRIP.spec, ClubEvent(name="Friday", mode="time", car=LENT, assist="minimal"))


def finish(game):
    game.press("up")
    for _ in range(50):
        game.run(0.2)
        if game.app.screens[0].run.seat.laps:
            break
    game.release("up")


def test_whoever_gets_an_event_drives_its_car_and_keeps_their_own_settings(game):
    game.app.change_settings(tire_heat=False, assist="line")
    own_car = game.app.car
    game.paste(share_code(EVENT))
    game.run(0.1)
    run = game.app.top.run
    assert (run.seat.setup, run.seat.assist, run.mode.key) == (LENT, "minimal", "time")
    assert (game.app.car, game.app.settings.assist) == (own_car, "line")
    levels = set()
    for _ in range(4):
        game.tap("f")
        game.run()
        levels.add(run.seat.assist)
    assert levels == {"off", "minimal"}


def test_one_key_sends_the_best_run_and_the_name_is_asked_for_once(game):
    game.app.try_settings(player_name=None)
    game.paste(share_code(EVENT))
    game.tap("f2")
    assert game.sees("no run to send")
    finish(game)
    game.tap("f2")
    game.type("Ada")
    game.tap("enter")
    sent = load_replay(path := game.app.track_path.parents[1] / game.window.get_clipboard_text())
    verify(sent)
    assert (sent.cars[0].name, sent.car) == ("Ada", LENT)
    game.restart()
    navigation.drive(game.app)
    game.window.set_clipboard_text("")
    game.tap("f2")
    assert game.window.get_clipboard_text() == str(path)


def test_dropped_runs_are_ranked_kept_and_can_be_watched_or_raced(game, tmp_path):
    runs = tmp_path / "runs"
    save_replay(lapped(STRIP, car=LENT).replay().signed("Ada"), runs / "a.replay")
    save_replay(lapped(STRIP, car=LENT, speed=6).replay().signed("Bo"), tmp_path / "b.replay")
    save_replay(lapped(STRIP).replay(), runs / "c.replay")
    game.paste(share_code(EVENT))
    game.drop(tmp_path / "b.replay", runs)
    game.until(lambda: game.sees("Its car is Rookie"))
    assert game.find("Ada").y < game.find("Bo").y
    for size in SIZES[1::-1]:
        game.resize(*size)
        assert game.layout_faults() == []

    (tmp_path / "b.replay").unlink()
    game.tap("esc", "esc")
    game.click("Standings")
    game.click("Bo")
    game.click("Watch it")
    game.tap("esc")
    game.click("Ada")
    game.click("Race its ghost")
    drive = game.app.top.drive
    assert (drive.rival.reference.name, drive.run.seat.setup) == ("Ada", LENT)


def test_a_folder_is_ranked_with_no_event_and_a_setup_taken_from_it(game, tmp_path):
    save_replay(lapped(STRIP, car=LENT).replay().signed("Ada"), tmp_path / "runs" / "a.replay")
    game.drop(tmp_path / "runs")
    game.until(lambda: game.sees("Strip: Time attack"))
    game.click("Ada")
    game.click("Take its setup")
    assert game.app.top is navigation.find(game.app, "garage")
    assert game.app.car == CARS.named("lent").value == LENT


def test_one_dialog_makes_an_event_with_the_hosts_ghost(game, tmp_path):
    game.app.choose_track(STRIP.spec, None)
    game.app.mode = lapped(STRIP).mode
    navigation.drive(game.app)
    for _ in range(2):  # on the grid, from line to light
        game.run(0.1)
        game.tap("f")
    finish(game)
    game.resize(*SIZES[0])
    sharing.make_event(game.app, STRIP.spec)
    game.click(game.control("author"))
    game.type("Mika")
    assert game.layout_faults() == []
    game.click("Save a card")
    with Image.open(game.window.get_clipboard_text()) as card:
        card.resize((1024, 576)).save(tmp_path / "chat.webp", quality=70)
    track = load_track(tmp_path / "chat.webp")
    assert (track.event.assist, track.event.author, track.event.car) == (
        "light", "Mika", game.app.car,
    )  # fmt: skip
    assert track.challenge.ghost.name == "Mika"
    assert game.app.top.drive.match.rules == track.event
    game.tap("f2")
    assert game.sees("Saved your run")


def test_beating_the_author_in_another_car_is_no_win(game):
    game.paste(share_code(attach(STRIP.spec, lapped(STRIP, car=LENT, speed=4).replay())))
    finish(game)
    game.run(1.5)
    assert game.sees("in Lent, which is not your setup")
    assert not game.sees("You beat")


def test_a_long_code_is_copied_and_pasted_a_part_at_a_time(game):
    dice = random.Random(0)
    track = loop(props=[{"x": dice.uniform(0, 999), "y": dice.uniform(0, 999)} for _ in range(300)])
    sharing.copy_code(game.app, track)
    first = game.window.get_clipboard_text()
    game.tap("enter")
    second = game.window.get_clipboard_text()
    assert [first, second] == in_parts(share_code(track))
    game.paste(f"Ada 20:14 {second}")
    assert game.sees("still missing: 1")
    game.paste(first)
    assert game.app.track == track == from_code(first + second)


@pytest.mark.parametrize(("answer", "widths"), [("Keep both", {12, 9}), ("Replace mine", {9})])
def test_another_version_of_a_track_says_what_changed(game, home, answer, widths):
    TRACKS.add(loop(width=12))
    game.paste(code := share_code(loop(width=9, props=[{"x": 0, "y": 0}])))
    assert game.sees("9 m wide, where yours is 12 m")
    assert game.sees("props (from 0 to 1)")
    game.click(answer)
    game.paste(code)
    assert game.app.top.run.track.spec.width == 9
    assert sorted(e.value.width for e in TRACKS.entries() if not e.bundled) == sorted(widths)
    assert loop(width=12) in map(load_track, home.rglob("loop.toml"))
