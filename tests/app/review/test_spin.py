import pytest

from sandbox.app import navigation
from tests.game.driving import ring


@pytest.fixture
def run(game):
    """Spun on the throttle with no assist, and asked why."""
    game.app.choose_track(ring(40.0, width=60.0).spec, None)
    game.app.change_settings(assist="off")
    navigation.drive(game.app)
    run = game.app.top.run
    game.press("up")
    game.run(2.5)
    game.press("left")
    game.run(3)
    game.release("up", "left")
    game.tap("y")
    return run


def test_one_key_goes_back_to_the_moment_and_says_why(game, run):
    assert game.app.top.playback.time == run.seat.spin.diagnosis.lost_at
    assert game.sees("Too much throttle")
    assert game.sees("The rear left tire")
    assert game.sees("Ease off")
    assert [text for text in game.texts() if text.endswith("…")] == []
    assert game.layout_faults() == []


def test_retrying_drives_on_from_just_before(game, run):
    lost_at = run.seat.spin.diagnosis.lost_at
    game.click("Retry from just before")
    game.run(6)
    assert game.sees("Any driving key goes")
    assert lost_at - 2 < run.seat.frame.time < lost_at - 1
    game.press("up")
    game.run(0.1)
    assert game.app.top.run is run
    assert run.seat.frame.throttle
    assert run.unranked == "rewound"


def test_only_looking_leaves_the_run_as_it_was(game, run):
    frame, playhead = run.seat.frame, game.app.top.playback
    game.click(game.control("Play").center)
    game.run(1)
    assert playhead.time == pytest.approx(run.seat.spin.diagnosis.lost_at + 0.25, abs=0.03)
    assert (run.seat.frame, run.unranked) == (frame, None)
    game.tap("escape")
    assert game.app.top.run is run
