import gc
import os
from pathlib import Path

import pyglet
import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")
# Here and in every game that a test starts: no sound card, and never the real terrain service.
os.environ.update(SDL_AUDIODRIVER="none", DRIFT_SANDBOX_TERRAIN_URL="")
pyglet.options.audio = ("silent",)  # as in the game, or importing Arcade would open the card


def pytest_collection_finish():
    """The imported modules live for good, and searching them for garbage slows every test."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder, so that no test touches the user's."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DRIFT_SANDBOX_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def circuits():
    """The folder of real circuits, which are other people's data and not in this repository."""
    folder = os.environ.get("DRIFT_SANDBOX_CIRCUITS")
    if not folder:
        pytest.skip("DRIFT_SANDBOX_CIRCUITS is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def window():
    """The one real window, which is slow to open."""
    from sandbox.app.window import GameWindow

    window = GameWindow()
    yield window
    window.close()


@pytest.fixture
def game(window, home):
    """A fresh game in the window, on a blank screen."""
    from tests.app.harness import Game

    game = Game(window)
    yield game
    game.app.close()
