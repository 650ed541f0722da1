import numpy as np
import pytest

from sandbox.app import navigation
from sandbox.app.sound.speaker import Speaker
from sandbox.game.match import Match, field_of
from sandbox.modes.race import RACE
from tests.app.harness import SIZES
from tests.app.play.driving import drive_until
from tests.game.driving import rookie, straight


@pytest.fixture
def title(game):
    navigation.push(game.app, "title")
    return game.app.top


def test_robots_drift_behind_it_and_one_key_drives(game, title):
    game.resize(*SIZES[0])
    before = np.array(game.screenshot(), int)
    game.run(4)
    assert np.abs(np.array(game.screenshot(), int) - before).mean() > 5
    assert all(abs(car.frame.drift_angle) > 0.2 for car in title.cars)
    assert game.layout_faults() == []
    game.tap("enter")
    assert game.app.top.run.track.spec.name == "Harbor Loop"


@pytest.mark.parametrize(
    "item", ["Career", "Tracks, battles", "Drift school", "Garage", "Settings"]
)
def test_it_leads_to_each_screen_and_back(game, title, item):
    game.click(item)
    assert game.app.top is not title
    game.tap("esc")
    assert game.app.top is title


def test_the_main_menu_keeps_a_paused_run(game):
    navigation.drive(game.app)
    driving = game.app.top
    game.run(0.5)
    game.tap("esc")
    game.click("Main menu")
    game.click("Resume")
    assert game.app.screens == [driving]
    assert driving.run.ticks > 0


def test_a_win_is_a_moment_with_the_cars_and_the_sounds_before_any_table(game, monkeypatch):
    cues, scenes = [], []
    monkeypatch.setattr(Speaker, "cue", lambda _, name: cues.append(name))
    monkeypatch.setattr(Speaker, "play", lambda _, scene: scenes.append(scene))
    rivals = field_of(rookie(), "novice", 1)
    navigation.play(game.app, Match(straight(150.0).spec, RACE, rivals=rivals, rivals_behind=1))
    game.press("up")
    drive_until(game, lambda: game.app.top.drive.is_celebrating, 30)
    game.run(1)
    assert (game.sees("You win"), game.sees("Best lap")) == (True, False)
    assert cues == ["count", "count", "count", "go", "bronze"]
    assert len(scenes[-1].cars) == 2
    game.tap("enter")
    assert game.sees("Best lap")
