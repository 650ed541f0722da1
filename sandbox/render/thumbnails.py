"""Small pictures of tracks, for lists."""

import numpy as np

from sandbox.core import palette
from sandbox.gui.draw_list import RenderTarget
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.render.camera import Region
from sandbox.scenery.course import ground_color, paint_course, paint_place
from sandbox.track.compiled import Track

OVERSAMPLING = 2
ROUTE_POINTS = 150
KEPT = 64


class Thumbnails:
    """Each is painted once. Call `begin` on each frame: only one is painted in a frame."""

    def __init__(self) -> None:
        self._pictures: dict[tuple[Track, tuple[int, int]], RenderTarget] = {}
        self._may_paint = True

    def begin(self) -> None:
        self._may_paint = True

    def draw(self, paint: Painter, rect: Rect, track: Track) -> None:
        scale = paint.scale * OVERSAMPLING
        key = track, (round(rect.width * scale), round(rect.height * scale))
        view = View.fitting(rect.inset(4), track.bounds)._replace(rect=rect)
        if key not in self._pictures and self._may_paint and paint.visible:
            if len(self._pictures) >= KEPT:
                del self._pictures[next(iter(self._pictures))]
            self._may_paint = False
            self._pictures[key] = _paint_thumbnail(paint, track, view, key[1])
        if key in self._pictures:
            paint.picture(self._pictures[key].texture, rect)
        else:
            paint.rect(rect, ground_color(track.spec))
        # The road itself would be a hair at this size.
        route = track.line.xy[np.linspace(0, len(track.line.xy) - 1, ROUTE_POINTS, dtype=int)]
        with paint.world(view):
            paint.polyline(route, palette.WALL, 3.2 * paint.px)
            paint.polyline(route, palette.ROAD_LINE, 1.2 * paint.px)


def _paint_thumbnail(
    paint: Painter, track: Track, view: View, size: tuple[int, int]
) -> RenderTarget:
    target, bounds = RenderTarget(paint.context, size), Region.shown_by(view).bounds
    large = view._replace(rect=Rect(0, 0, *size), zoom=view.zoom * size[0] / view.rect.width)
    with paint.offscreen(target, 1.0), paint.world(large):
        if track.spec.has_scenery:
            list(paint_place(track, None, paint, bounds))
        else:
            paint.gradient(np.array([[ground_color(track.spec)[:3]]], np.uint8), bounds)
            paint_course(paint, track, bounds, None)
    return target
