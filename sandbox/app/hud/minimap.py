"""The whole road, small, with a dot for each car, and its height from start to finish."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from sandbox.core import palette
from sandbox.core.maths import clamp
from sandbox.core.palette import Color
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.track.arrays import Floats
from sandbox.track.compiled import Track

PIECE = 5.0
"""Layout units of road in each straight piece."""
LEAST_HEIGHT = 1.0
"""A road that climbs less than this many meters gets no height profile."""

MapDot = tuple[float, float, Color]


def draw_minimap(paint: Painter, rect: Rect, track: Track, dots: Iterable[MapDot]) -> None:
    """The last dot is on top. A car that has left the map waits at its edge."""
    inner = rect.inset(12)
    view = View.fitting(inner, track.bounds)
    road, (x0, y0, x1, y1) = _outline(track, view)
    paint.rect(rect, theme.GLASS, theme.PANEL_RADIUS)
    paint.polyline(road, palette.MUTED, 3)
    paint.line(x0, y0, x1, y1, palette.TEXT, 2)
    for x, y, color in dots:
        x, y = view.to_screen(x, y)
        _draw_dot(paint, clamp(x, inner.x, inner.right), clamp(y, inner.y, inner.bottom), color)


def draw_height_profile(
    paint: Painter, rect: Rect, track: Track, distance: float, color: Color
) -> None:
    """With the car's place on it, and the grade there."""
    paint.rect(rect, theme.GLASS, theme.PANEL_RADIUS)
    words, plot = rect.inset(12, 6).cut_top(14, 2)
    ridge, base = _profile(track, plot)
    paint.strip(ridge, base, palette.RAISED)
    paint.polyline(ridge, palette.MUTED, 1.5)
    x = plot.x + plot.width * clamp(distance / track.length, 0.0, 1.0)
    _draw_dot(paint, x, float(np.interp(x, *ridge.T)), color)
    grade = round(100 * float(np.interp(distance, track.line.distance, track.line.grade)))
    slope = f"{abs(grade)}% {'up' if grade > 0 else 'down'}" if grade else "level"
    paint.label(f"{track.height:.0f} m of height", words, theme.TINY, palette.MUTED)
    paint.label(slope, words, theme.TINY, align="right")


def _draw_dot(paint: Painter, x: float, y: float, color: Color) -> None:
    paint.circle(x, y, 5.5, palette.BACKDROP)
    paint.circle(x, y, 4, color)


@lru_cache(2)
def _outline(track: Track, view: View) -> tuple[Floats, tuple[float, ...]]:
    """The center line and the two ends of the finish line, on the screen."""

    def on_screen(distance: float, offset: float = 0.0) -> tuple[float, float]:
        return view.to_screen(*track.pose_at(distance, offset / view.zoom)[:2])

    count = int(clamp(track.length * view.zoom / PIECE, 24, 400))
    road = np.array([on_screen(distance) for distance in np.linspace(0, track.length, count)])
    return road, on_screen(track.finish_line, 5) + on_screen(track.finish_line, -5)


@lru_cache(2)
def _profile(track: Track, plot: Rect) -> tuple[Floats, Floats]:
    """The road's height on the screen, and the foot of the plot below each point."""
    along = np.linspace(0, 1, int(plot.width / 3))
    heights = np.interp(along * track.length, track.line.distance, track.line.z)
    rise = (heights - heights.min()) / max(np.ptp(heights), LEAST_HEIGHT)
    x = plot.x + plot.width * along
    ridge = np.column_stack((x, plot.bottom - 2 - (plot.height - 4) * rise))
    return ridge, np.column_stack((x, np.full_like(x, plot.bottom)))
