"""The editor's look at the world: panned and zoomed by hand."""

from pymunk import Vec2d

from sandbox.app.ui.rect import Rect
from sandbox.app.ui.view import View
from sandbox.core.maths import clamp
from sandbox.track.spec import MAX_COORDINATE

FIRST_ZOOM = 3.0
"""A loop that fills a new map is then a few hundred meters long, which suits drifting."""
_ZOOM_RANGE = (0.005, 60.0)
_ZOOM_STEP = 1.2
_FIT_MARGIN = 56


class Viewport:
    def __init__(self) -> None:
        self._center, self._zoom = Vec2d(0, 0), FIRST_ZOOM

    def view(self, rect: Rect) -> View:
        return View(rect, self._center.x, self._center.y, self._zoom)

    def pan(self, dx: float, dy: float) -> None:
        """Slide the map by so much of the screen."""
        self._look_at(self._center + Vec2d(-dx, dy) / self._zoom)

    def zoom(self, steps: float, about: Vec2d | None = None) -> None:
        """The place `about` stays where it is on the screen."""
        about, before = self._center if about is None else about, self._zoom
        self._zoom = clamp(before * _ZOOM_STEP**steps, *_ZOOM_RANGE)
        self._look_at(about + (self._center - about) * before / self._zoom)

    def fit(self, rect: Rect, bounds: tuple[float, float, float, float]) -> None:
        view = View.fitting(rect.inset(_FIT_MARGIN), bounds)
        self._center = Vec2d(view.x, view.y)
        self._zoom = clamp(view.zoom, _ZOOM_RANGE[0], 2 * FIRST_ZOOM)

    def show(self, place: Vec2d) -> None:
        """Go to a place, close enough to work on it."""
        self._center, self._zoom = place, max(self._zoom, 2 * FIRST_ZOOM)

    def _look_at(self, center: Vec2d) -> None:
        self._center = Vec2d(*(clamp(part, -MAX_COORDINATE, MAX_COORDINATE) for part in center))
