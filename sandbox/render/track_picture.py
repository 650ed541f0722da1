"""Everything of a track that never moves.

A bare track is kept as shapes on the graphics card, and one with scenery as painted tiles. Either
way only the part around the view is built, and only as finely as the zoom shows, so a frame costs
the same on any length of road.
"""

from functools import partial

from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.shape_buffer import ShapeBuffer
from sandbox.gui.view import View
from sandbox.render.camera import Region
from sandbox.render.targets import Scored, draw_targets
from sandbox.render.tiles import MOST_VIEWS, TileCache
from sandbox.scenery.course import paint_course, paint_place
from sandbox.scenery.roads import Colors
from sandbox.track.compiled import Track

SPARE = 0.3
"""How much is built past each side of the view, as a share of half its height."""
ZOOM_SLACK = 1.15


class TrackPicture:
    """Several views of one track may share it."""

    def __init__(self, defers_scenery: bool = False) -> None:
        """Deferring suits a track that often changes: the road shows at once, the scenery soon."""
        self._defers_scenery = defers_scenery
        self._track: Track | None = None
        self._colors: Colors | None = None
        self._tiles: TileCache | None = None
        self._bare: dict[Rect, _BarePicture] = {}

    def draw(
        self, paint: Painter, track: Track, road_colors: Colors | None = None,
        scenery: bool = True, scored: Scored | None = None, is_tagged: bool = True,
    ) -> None:  # fmt: skip
        """Call inside `paint.world`. Road colors are RGBA rows, one for each sample of the line."""
        assert paint.view is not None
        if not paint.visible:
            return
        if track is not self._track or road_colors is not self._colors:
            self._track, self._colors, self._tiles = track, road_colors, None
        if scenery and track.spec.has_scenery:
            self._tiles = self._tiles or TileCache(partial(paint_place, track, road_colors))
        if not (scenery and self._tiles and self._tiles.draw(paint, self._defers_scenery)):
            if paint.view.rect not in self._bare:
                self._bare = {} if len(self._bare) >= MOST_VIEWS else self._bare
                self._bare[paint.view.rect] = _BarePicture(paint)
            self._bare[paint.view.rect].draw(paint, paint.view, track, road_colors)
        draw_targets(paint, track, scored or {}, is_tagged)

    def reserve(self, paint: Painter) -> None:
        """Call after `draw` for a view that will travel far."""
        if self._tiles:
            self._tiles.reserve(paint)


class _BarePicture:
    def __init__(self, paint: Painter) -> None:
        self._buffer = ShapeBuffer(paint.context)
        self._scale = paint.scale
        self._track: Track | None = None
        self._colors: Colors | None = None
        self._region = Region(0j, 0.0, 0.0)
        self._zoom = 1.0

    def draw(self, paint: Painter, view: View, track: Track, colors: Colors | None) -> None:
        shown = Region.shown_by(view)
        zoomed = not 1 / ZOOM_SLACK < view.zoom / self._zoom < ZOOM_SLACK
        changed = track is not self._track or colors is not self._colors
        if changed or zoomed or paint.scale != self._scale or not self._region.covers(shown):
            self._region, self._zoom = shown.grown(SPARE * shown.half_height), view.zoom
            self._track, self._colors, self._scale = track, colors, paint.scale
            bounds = self._region.bounds
            paint.upload(self._buffer, lambda: paint_course(paint, track, bounds, colors))
        paint.uploaded(self._buffer)
