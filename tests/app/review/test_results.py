import pytest

from sandbox.app import navigation
from sandbox.game import records
from sandbox.game.challenge import attach
from sandbox.game.match import Match
from sandbox.game.run import CarEntry, Run
from sandbox.modes.solo import JUDGED_RUN, TIME_ATTACK
from sandbox.track.compiled import Track
from tests.game.driving import drive, finish_lap, lapped, ring, rookie


def moving():
    """For the tests of keys, which need no finished lap."""
    return drive(Run([CarEntry(rookie(), speed=10.0)], ring(14.0), TIME_ATTACK), 0.1)


def show(game, run):
    for event in run.seat.take_events():
        records.submit(run, event)
    navigation.play(game.app, Match(run.track.spec, run.mode))
    mode = game.app.top.drive
    mode.run, mode.players[0].seat = run, run.seat
    mode.medals.is_settled = True  # spares the robot's lap
    mode.show_results()


def test_a_judged_run_shows_its_marks_and_where_points_went(game):
    run = lapped(ring(14.0, clips=[{"x": 9.0, "y": 0.0}]), JUDGED_RUN)
    show(game, run)
    assert game.sees(f"{run.seat.verdict.total:.1f} of 100")
    assert game.sees("Your best on this track")
    assert game.sees("Clip 1: sliding 0% of the way")
    assert f"Clip 1 −{100 - run.seat.verdict.total:.1f}" in game.texts()  # the pin on the map
    assert game.layout_faults() == []


def test_laps_are_listed_with_the_best_on_top_and_the_author_to_beat(game):
    track = ring(14.0)
    challenged = Track(attach(track.spec, lapped(track, speed=9.0).replay()))
    run = lapped(challenged, speed=10.0)
    drive(run, 1).seat.reset()
    finish_lap(run)
    show(game, run)
    assert game.sees(f"{run.seat.laps[0].sectors[1]:.2f}")
    assert game.sees("void")
    assert game.sees("You beat the author")
    assert game.layout_faults() == []


@pytest.mark.parametrize("key", ["enter", "r"])
def test_a_key_drives_again(game, key):
    show(game, moving())
    assert game.sees("R Drive again T Tracks")
    game.tap(key)
    assert game.app.top.run.ticks == 0


def test_the_tracks_key_opens_the_picker(game):
    show(game, moving())
    game.tap("t")
    assert game.sees("Tracks and cars")


def test_escape_leads_to_the_menu_and_leaves_the_moving_car_paused(game):
    show(game, run := moving())
    frame = run.seat.frame
    game.tap("esc")
    game.run(0.5)
    assert game.sees("Paused")
    assert (run.seat.frame, frame.speed > 5) == (frame, True)


def test_the_edit_key_leads_on_to_the_editor(game):
    show(game, moving())
    game.tap("tab")
    assert game.app.top is navigation.editor(game.app)
