"""What lies flat around and on the road: the runoff, patches, and grain to show motion by."""

from collections.abc import Iterable

import numpy as np

from sandbox.core import palette
from sandbox.core.palette import SURFACE_COLORS, Color
from sandbox.gui.painter import Painter
from sandbox.render.camera import Region
from sandbox.track.arrays import as_xy, vectors_of
from sandbox.track.spec import Patch, TrackSpec

PALER = 22
GRAIN_CELL = 8.0
"""Each square of ground this wide holds one fleck."""
GRAIN_ZOOM = 11.0
"""Further out than this, flecks drop out so that as many stay in view."""
NO_GRAIN_ZOOM = 3.0


def ground_color(spec: TrackSpec) -> Color:
    """The runoff is not drawn: clear the screen to this. It is paler than a road of its kind."""
    red, green, blue, alpha = SURFACE_COLORS[spec.runoff]
    lift = PALER * (spec.runoff == spec.surface)
    return red + lift, green + lift, blue + lift, alpha


def draw_patches(paint: Painter, patches: Iterable[Patch]) -> None:
    for patch in patches:
        paint.polygon(as_xy(vectors_of(patch.points)), SURFACE_COLORS[patch.surface])


def draw_grain(paint: Painter, region: Region) -> None:
    """Light and dark flecks, always in the same places, which show on every surface."""
    zoom = 1 / paint.px
    if zoom < NO_GRAIN_ZOOM:
        return
    columns, rows = (
        np.arange((middle - half) // GRAIN_CELL, (middle + half) // GRAIN_CELL + 1)
        for middle, half in (
            (region.center.real, region.half_width),
            (region.center.imag, region.half_height),
        )
    )
    cells = (columns + 1j * rows[:, None]).ravel()
    seeds = np.sin(cells.real * 12.9898 + cells.imag * 78.233)
    across, up, size, rank = seeds * np.array([[43758.5], [24634.6], [35791.3], [51329.7]]) % 1
    shown = rank < (zoom / GRAIN_ZOOM) ** 2
    centers = (cells + across + 1j * up)[shown] * GRAIN_CELL
    size = size[shown]
    colors = np.where(size[:, None] < 0.4, palette.fade(palette.ROAD_LINE, 0.2), palette.SHADOW)
    paint.circles(as_xy(centers), np.maximum(0.1 + 0.1 * size, 1.2 * paint.px), colors)
