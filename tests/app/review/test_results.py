from sandbox.app import navigation
from sandbox.app.review.results import ResultsScreen
from sandbox.game import records
from sandbox.game.challenge import attach
from sandbox.track.compiled import Track
from tests.game.driving import drive, finish_lap, lapped, ring


def show(game, run, on_retry=lambda: None):
    for event in run.take_events():
        records.submit(run, event)
    game.app.push(ResultsScreen(game.app, run, on_retry))


def test_a_judged_run_shows_its_marks_and_where_points_went(game):
    run = lapped(ring(14.0, clips=[{"x": 9.0, "y": 0.0}]), "judged")
    show(game, run)
    assert game.sees(f"{run.verdict.total:.1f} of 100")
    assert game.sees("Your best on this track")
    assert game.sees("Clip 1: sliding 0% of the way")
    assert f"−{100 - run.verdict.total:.1f}" in game.texts()  # the pin on the map
    assert game.layout_faults() == []


def test_laps_are_listed_with_the_best_on_top_and_the_author_to_beat(game):
    track = ring(14.0)
    challenged = Track(attach(track.spec, lapped(track, speed=9.0).replay()))
    run = lapped(challenged, speed=10.0)
    drive(run, 1).reset()
    finish_lap(run)
    show(game, run)
    assert game.sees(f"{run.laps[0].sectors[1]:.2f}")
    assert game.sees("void")
    assert game.sees("You beat the author")
    assert game.layout_faults() == []


def test_enter_drives_again(game):
    retries = []
    show(game, lapped(ring(14.0)), lambda: retries.append(True))
    game.tap("enter")
    assert retries == [True]
    assert not game.sees("Results")


def test_the_edit_key_leads_on_to_the_editor(game):
    navigation.drive(game.app)
    show(game, lapped(ring(14.0)))
    game.tap("tab")
    assert game.app.top is navigation.editor(game.app)
