import pytest


@pytest.fixture(scope="session")
def window():
    """The one real window, which is slow to open."""
    import pyglet

    pyglet.options.audio = ("silent",)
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
