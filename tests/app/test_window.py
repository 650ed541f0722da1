from sandbox.app import navigation
from tests.app.harness import FRAME


def frames_drawn_in_a_second(game, monkeypatch, meanwhile=lambda: None):
    flips = []
    monkeypatch.setattr(game.window, "flip", lambda: flips.append(True))
    monkeypatch.setattr(game.window, "on_draw", lambda: None)
    game.run(1)
    for _ in range(60):
        meanwhile()
        game.run()
        game.window.draw(FRAME)
    return len(flips)


def test_a_still_screen_rests_until_the_mouse_moves(game, monkeypatch):
    assert 4 <= frames_drawn_in_a_second(game, monkeypatch) <= 6
    assert frames_drawn_in_a_second(game, monkeypatch, lambda: game.move((5, 5))) == 60


def test_driving_never_rests(game, monkeypatch):
    navigation.drive(game.app)
    assert frames_drawn_in_a_second(game, monkeypatch) == 60
