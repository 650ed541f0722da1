"""What the scripts that picture the game share. Run each from the repository's root, with a
display, as in `python -m scripts.play_pictures`."""

import os
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from sandbox.app.window import GameWindow
from tests.app.harness import Game

FOLDER = Path(__file__).parents[1] / "screenshots"


@contextmanager
def new_game():
    """The real window, with an empty data folder."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["DRIFT_SANDBOX_HOME"] = home
        game = Game(GameWindow())
        game.app.change_settings(quality="best")
        with closing(game.app):
            yield game


def shoot(game, name):
    game.app.toasts.shown.clear()
    game.screenshot().save(FOLDER / f"{name}.png", optimize=True)
