"""The whole road, small, with a dot for each car, and its height from start to finish."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

import numpy as np

from sandbox.app.hud.layout import HUD_GLASS
from sandbox.core import palette
from sandbox.core.maths import clamp
from sandbox.core.palette import Color
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.shapes import Stamp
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
    inner = rect.inset(10)
    view, road = _road_shapes(paint, track, inner)
    paint.backdrop(rect, HUD_GLASS, theme.PANEL_RADIUS)
    paint.stamp(road)
    for x, y, color in dots:
        x, y = view.to_screen(x, y)
        _draw_dot(paint, clamp(x, inner.x, inner.right), clamp(y, inner.y, inner.bottom), color)


def draw_height_profile(
    paint: Painter, rect: Rect, track: Track, distance: float, color: Color
) -> None:
    """With the car's place on it, and the grade there."""
    paint.backdrop(rect, HUD_GLASS, theme.PANEL_RADIUS)
    words, plot = rect.inset(12, 6).cut_top(14, 2)
    ridge, hill = _profile_shapes(paint, track, plot)
    paint.stamp(hill)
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
def _road_shapes(paint: Painter, track: Track, rect: Rect) -> tuple[View, Stamp]:
    """The roads and the finish line, with the view that fits them in."""
    view = View.fitting(rect, track.bounds)

    def on_screen(distance: float, offset: float = 0.0) -> tuple[float, float]:
        return view.to_screen(*track.pose_at(distance, offset / view.zoom)[:2])

    def shapes() -> None:
        for index, side in enumerate(track.side_roads):
            step = max(round(PIECE / view.zoom / side.line.spacing), 1)
            places = (*side.line.places[::step], side.line.places[-1])
            color = palette.RULE if index in track.barred else palette.FAINT
            points = [view.to_screen(place.real, place.imag) for place in places]
            for is_inside, run in groupby(points, lambda point: rect.inset(-7).contains(*point)):
                if is_inside:  # a side road may run far from the course
                    paint.polyline(list(run), color, 1.5)
        count = int(clamp(track.length * view.zoom / PIECE, 24, 400))
        road = [on_screen(distance) for distance in np.linspace(0, track.length, count)]
        paint.polyline(road, palette.MUTED, 3)
        finish = track.finish_line
        paint.line(*on_screen(finish, 5), *on_screen(finish, -5), palette.TEXT, 2)

    return view, paint.record(shapes)


@lru_cache(2)
def _profile_shapes(paint: Painter, track: Track, plot: Rect) -> tuple[Floats, Stamp]:
    """The road's height on the screen, as points and as a filled hill."""
    along = np.linspace(0, 1, int(plot.width / 3))
    heights = np.interp(along * track.length, track.line.distance, track.line.z)
    rise = (heights - heights.min()) / max(np.ptp(heights), LEAST_HEIGHT)
    x = plot.x + plot.width * along
    ridge = np.column_stack((x, plot.bottom - 2 - (plot.height - 4) * rise))

    def shapes() -> None:
        paint.strip(ridge, np.column_stack((x, np.full_like(x, plot.bottom))), palette.RAISED)
        paint.polyline(ridge, palette.MUTED, 1.5)

    return ridge, paint.record(shapes)
