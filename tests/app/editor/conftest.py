import pytest


@pytest.fixture
def studio(game):
    """A new, empty track in the editor."""
    from tests.app.editor.studio import Studio

    return Studio(game)
