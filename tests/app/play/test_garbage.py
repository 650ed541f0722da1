"""What is frozen for the collector's sake is still freed."""

import gc
import weakref

import pyglet
import pytest

from sandbox.app import navigation
from sandbox.modes.battle import BATTLE
from tests.app.entrances import start_contest


@pytest.fixture
def event_loop(monkeypatch):
    """A clock of its own, with nothing left on it by other tests."""
    clock = pyglet.clock.Clock()
    for name in ("schedule_once", "unschedule"):
        monkeypatch.setattr(pyglet.clock, name, getattr(clock, name))
    return clock


def is_searched(thing):
    return any(each is thing for each in gc.get_objects())


def test_a_battle_is_frozen_and_the_runs_before_it_are_freed(game, event_loop):
    navigation.drive(game.app)
    gc.freeze()  # as the launch does
    practice = weakref.ref(game.app.top.drive.run)
    start_contest(BATTLE, game)
    event_loop.tick()
    assert practice() is None
    battle = weakref.ref(game.app.top.drive.run)
    assert not is_searched(battle())

    game.app.top.drive.restart()
    game.run()
    event_loop.tick()
    assert battle() is None
