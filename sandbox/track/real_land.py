"""The height of a track's stored land at any place, smooth between the nodes of its grids."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sandbox.track.arrays import Floats, Vectors, ease
from sandbox.track.height_grid import MAX_GRIDS, HeightGrid

_FADE = 3.0
"""The cells along a grid's border, over which it gives way to the grid before it."""


class RealLand:
    """Each grid covers those before it. Past the first, the land keeps its border's heights."""

    def __init__(self, grids: Sequence[HeightGrid]) -> None:
        self._grids = [(complex(grid.x, grid.y), grid.spacing, _spline(grid)) for grid in grids]
        corner, spacing, spline = self._grids[0]
        top, right = (np.array(spline.shape) - 1) * spacing + (corner.imag, corner.real)
        self.bounds = corner.real, corner.imag, float(right), float(top)

    def heights(self, places: Vectors) -> Floats:
        from scipy.ndimage import map_coordinates  # slow to import, and most tracks do without

        heights = np.zeros(len(places))
        for number, (corner, spacing, spline) in enumerate(self._grids):
            cells = (places - corner) / spacing
            at, last = np.array((cells.imag, cells.real)), np.array(spline.shape)[:, None] - 1
            own = map_coordinates(spline, at.clip(0, last), mode="mirror", prefilter=False)
            inside = np.minimum(at, last - at).min(axis=0)
            heights += (own - heights) * (ease(np.clip(inside / _FADE, 0, 1)) if number else 1)
        return heights


@lru_cache(2 * MAX_GRIDS)
def _spline(grid: HeightGrid) -> Floats:
    """The coefficients of a cubic spline, south row first. Remembered through an editor's drag."""
    from scipy.ndimage import spline_filter

    heights = np.array([row.split() for row in reversed(grid.rows)], dtype=float)
    return np.asarray(spline_filter(heights * grid.z_scale, mode="mirror"))
