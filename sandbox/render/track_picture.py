"""Everything of a track that never moves, kept on the graphics card while the view stays near.

Only the part around the view is built, and only as finely as the zoom shows. So a frame costs the
same on any length of road, and a changed track is cheap to build again.
"""

from itertools import takewhile

from sandbox.gui.canvas import Layer
from sandbox.gui.painter import Painter
from sandbox.gui.view import View
from sandbox.render.camera import Region
from sandbox.render.road_surface import Colors, draw_road
from sandbox.render.terrain import draw_grain, draw_patches
from sandbox.render.trackside import draw_judged_marks, draw_start_and_finish, draw_walls
from sandbox.track.compiled import Track

SPARE = 0.3
"""How much is built past each side of the view, as a share of half its height."""
ZOOM_SLACK = 1.15


class TrackPicture:
    """Keep one for each place on the screen that shows a track."""

    def __init__(self) -> None:
        self._layer = Layer()
        self._edition = 0
        self._track: Track | None = None
        self._colors: Colors | None = None
        self._region = Region(0j, 0.0, 0.0)
        self._zoom = 1.0

    def draw(self, paint: Painter, track: Track, road_colors: Colors | None = None) -> None:
        """Call inside `paint.world`. Road colors are RGBA rows, one for each sample of the line."""
        assert paint.view is not None
        if track is not self._track or road_colors is not self._colors or self._left(paint.view):
            shown = Region.shown_by(paint.view)
            self._region, self._zoom = shown.grown(SPARE * shown.half_height), paint.view.zoom
            self._track, self._colors = track, road_colors
            self._edition += 1
        paint.layer(self._layer, self._edition, lambda: self._build(paint, track))

    def _left(self, view: View) -> bool:
        zoomed = not 1 / ZOOM_SLACK < view.zoom / self._zoom < ZOOM_SLACK
        return zoomed or not self._region.covers(Region.shown_by(view))

    def _build(self, paint: Painter, track: Track) -> None:
        spec, region = track.spec, self._region
        # A lot of the road's own surface goes under it, so that the course stays marked.
        surface = spec.surface if (track.line.surface == spec.surface).all() else None
        lots = list(takewhile(lambda patch: patch.surface == surface, spec.patches))
        others = spec.patches[len(lots) :]
        draw_patches(paint, (lot for lot in lots if region.meets(lot.points)))
        draw_road(paint, track.line, region, self._colors)
        draw_patches(paint, (patch for patch in others if region.meets(patch.points)))
        draw_grain(paint, region)
        draw_start_and_finish(paint, track, region)
        draw_judged_marks(paint, spec)
        draw_walls(paint, track, region)
