"""Reading colors off the window."""

import numpy as np

from sandbox.app.application import Screen
from sandbox.gui.view import View


def pixels_of(game, color, rect=None, tolerance=12):
    """The x and the y of every pixel of a color."""
    y, x = np.nonzero(np.abs(np.array(game.screenshot(), int) - color[:3]).max(axis=2) <= tolerance)
    if rect is None:
        return x, y
    inside = (x >= rect.x) & (x < rect.right) & (y >= rect.y) & (y < rect.bottom)
    return x[inside], y[inside]


class Map(Screen):
    """Shows what `paint_world` paints on white, and answers with the color at a place."""

    background = (255, 255, 255, 255)

    def __init__(self, game, paint_world, x=0.0, y=0.0, zoom=10.0):
        super().__init__(game.app)
        self._game, self._paint_world = game, paint_world
        game.show(self)
        self.look_at(x, y, zoom)

    def draw(self, ui):
        with ui.paint.world(self.view):
            self._paint_world(ui.paint)

    def look_at(self, x, y, zoom=10.0):
        self.view = View(self._game.window.bounds, x, y, zoom)
        self.image = self._game.screenshot()

    def color_at(self, x, y):
        return (*self.image.getpixel(tuple(map(int, self.view.to_screen(x, y)))), 255)

    @property
    def ink(self):
        """How much has been painted, as so many black pixels."""
        return (255 - np.array(self.image.convert("L"), int)).sum() / 255
