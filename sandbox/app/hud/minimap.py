"""The whole road, small, with a dot for each car."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from sandbox.app import theme
from sandbox.app.ui.painter import Painter
from sandbox.app.ui.rect import Rect
from sandbox.app.ui.view import View
from sandbox.core import palette
from sandbox.core.maths import Pose, clamp
from sandbox.core.palette import Color
from sandbox.track.arrays import Floats
from sandbox.track.compiled import Track

PIECE = 5.0
"""Layout units of road in each straight piece."""


def draw_minimap(
    paint: Painter, rect: Rect, track: Track, cars: Iterable[tuple[Pose, Color]]
) -> None:
    """A car that has left the map waits at its edge."""
    inner = rect.inset(12)
    view = View.fitting(inner, track.bounds)
    road, (x0, y0, x1, y1) = _outline(track, view)
    paint.rect(rect, theme.GLASS, theme.PANEL_RADIUS)
    paint.polyline(road, palette.MUTED, 3)
    paint.line(x0, y0, x1, y1, palette.TEXT, 2)
    for pose, color in cars:
        x, y = view.to_screen(pose.x, pose.y)
        x, y = clamp(x, inner.x, inner.right), clamp(y, inner.y, inner.bottom)
        paint.circle(x, y, 5.5, palette.BACKDROP)
        paint.circle(x, y, 4, color)


@lru_cache(2)
def _outline(track: Track, view: View) -> tuple[Floats, tuple[float, ...]]:
    """The center line and the two ends of the finish line, on the screen."""

    def on_screen(distance: float, offset: float = 0.0) -> tuple[float, float]:
        return view.to_screen(*track.pose_at(distance, offset / view.zoom)[:2])

    count = int(clamp(track.length * view.zoom / PIECE, 24, 400))
    road = np.array([on_screen(distance) for distance in np.linspace(0, track.length, count)])
    return road, on_screen(track.length, 5) + on_screen(track.length, -5)
