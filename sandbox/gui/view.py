"""A look at the world, where y points up, from the screen, where it points down."""

from math import cos, sin
from typing import NamedTuple

from sandbox.gui.rect import Rect


class View(NamedTuple):
    """Shows the world's point (x, y) at the center of a rectangle."""

    rect: Rect
    x: float
    y: float
    zoom: float
    """Layout units to a meter."""
    angle: float = 0.0
    """The world's direction that points right on the screen."""

    @classmethod
    def fitting(cls, rect: Rect, bounds: tuple[float, float, float, float]) -> "View":
        """The closest view of a box, given as left, bottom, right and top."""
        left, bottom, right, top = bounds
        zoom = min(rect.width / max(right - left, 1e-6), rect.height / max(top - bottom, 1e-6))
        return cls(rect, (left + right) / 2, (bottom + top) / 2, zoom)

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        dx, dy = self._mirror((x - self.x) * self.zoom, (y - self.y) * self.zoom)
        return self.rect.center_x + dx, self.rect.center_y + dy

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        dx, dy = self._mirror(x - self.rect.center_x, y - self.rect.center_y)
        return self.x + dx / self.zoom, self.y + dy / self.zoom

    def _mirror(self, x: float, y: float) -> tuple[float, float]:
        """Turning and flipping y together make a reflection, which is its own inverse."""
        c, s = cos(self.angle), sin(self.angle)
        return c * x + s * y, s * x - c * y
