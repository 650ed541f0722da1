"""A mode that exists only here, to show that one class and one line in the catalog are enough."""

from sandbox.app import navigation
from sandbox.game import records
from sandbox.modes.catalog import MODES
from sandbox.modes.solo import TimeAttack
from sandbox.replay.playback import verify
from tests.app.play.driving import drive_until, straight


class Sprint(TimeAttack):
    key, title, best_key = "sprint", "First sector", "sprint"

    def result_of(self, lap):
        return lap.sectors[0]


def test_the_game_offers_it_and_keeps_its_best(game, monkeypatch):
    monkeypatch.setitem(MODES, Sprint.key, Sprint())
    game.app.choose_track(straight(40), None)
    navigation.go_to(game.app, "picker")
    game.click("First sector")
    game.click("Drive")
    run = game.app.top.run
    game.press("up")
    drive_until(game, lambda: run.seat.laps)
    assert records.bests(run.track.spec, run.seat.setup) == {"sprint": run.seat.laps[0].sectors[0]}
    replay = records.best_replay(run.track.spec, run.seat.setup, Sprint())
    assert replay.mode.title == "First sector"
    verify(replay)
