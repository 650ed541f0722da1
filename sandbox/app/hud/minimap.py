"""The whole road, small, with a dot for each car."""

from collections.abc import Iterable

import numpy as np

from sandbox.app import theme
from sandbox.app.ui.canvas import Layer
from sandbox.app.ui.painter import Painter
from sandbox.app.ui.rect import Rect
from sandbox.app.ui.view import View
from sandbox.core import palette
from sandbox.core.maths import Pose, clamp
from sandbox.core.palette import Color
from sandbox.track.compiled import Track

PIECE = 5.0
"""Layout units of road in each straight piece."""


class Minimap:
    def __init__(self, track: Track) -> None:
        self._track = track
        self._layer = Layer()

    def draw(self, paint: Painter, rect: Rect, cars: Iterable[tuple[Pose, Color]]) -> None:
        """A car that has left the map waits at its edge."""
        inner = rect.inset(12)
        view = View.fitting(inner, self._track.bounds)
        paint.layer(self._layer, rect, lambda: self._draw_road(paint, rect, view))
        for pose, color in cars:
            x, y = view.to_screen(pose.x, pose.y)
            x, y = clamp(x, inner.x, inner.right), clamp(y, inner.y, inner.bottom)
            paint.circle(x, y, 5.5, palette.BACKDROP)
            paint.circle(x, y, 4, color)

    def _draw_road(self, paint: Painter, rect: Rect, view: View) -> None:
        track = self._track
        paint.rect(rect, theme.GLASS, theme.PANEL_RADIUS)
        distances = np.linspace(0, track.length, max(24, int(track.length * view.zoom / PIECE)))
        points = [view.to_screen(*track.pose_at(distance)[:2]) for distance in distances]
        paint.polyline(points, palette.MUTED, 3)
        finish = 0.0 if track.closed else track.length
        left, right = (track.pose_at(finish, side * 5 / view.zoom) for side in (1, -1))
        paint.line(*view.to_screen(*left[:2]), *view.to_screen(*right[:2]), palette.TEXT, 2)
