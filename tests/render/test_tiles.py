from math import inf

import pytest

from sandbox.app.application import Screen
from sandbox.gui.view import View
from sandbox.render.tiles import KEPT, TileCache


@pytest.mark.parametrize("scale", [1, 2])
def test_a_still_view_paints_each_tile_once_even_on_a_dense_screen(game, monkeypatch, scale):
    view, painted = View(game.window.bounds, 8, 48, 8.0), []  # on two tiles, close to seven more

    def paint_ground(_, bounds):
        painted.append(bounds)
        yield

    def draw(ui):
        with ui.paint.scaled(scale), ui.paint.world(view):
            tiles.draw(ui.paint, may_wait=False)

    tiles = TileCache(paint_ground)
    monkeypatch.setattr(game.window.paint.spare_time, "ask", lambda job: job(inf))
    game.show(Screen(game.app)).draw = draw
    for _ in range(14):
        game.window.on_draw()
    assert 0 < len(painted) == len(set(painted))


def test_a_view_that_has_reserved_its_tiles_travels_without_making_textures(game, monkeypatch):
    views, painted = [View(game.window.bounds, 8, 48, 8.0)], []

    def paint_ground(_, bounds):
        painted.append(bounds)
        yield

    def draw(ui):
        with ui.paint.world(views[-1]):
            tiles.draw(ui.paint, may_wait=False)
            tiles.reserve(ui.paint)

    tiles, statistics = TileCache(paint_ground), game.window.ctx.stats
    monkeypatch.setattr(game.window.paint.spare_time, "ask", lambda job: job(inf))
    game.show(Screen(game.app)).draw = draw
    for _ in range(KEPT):
        game.window.on_draw()
    made, _ = statistics.texture
    for step in range(60):
        views.append(views[-1]._replace(x=8 + 25 * step))
        game.window.on_draw()
    assert len(painted) > KEPT
    assert statistics.texture[0] == made
