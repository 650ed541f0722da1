"""The land that a track keeps around a real road: a fine grid near it and coarser ones beyond."""

from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter, map_coordinates, uniform_filter, zoom

from sandbox.track.arrays import Floats, Vectors, as_xy
from sandbox.track.height_grid import MAX_GRID_SIDE, HeightGrid
from sandbox.track.spec import MAX_HEIGHT
from sandbox.track.trace import Trace

_FAR_MARGINS, _FAR_NODES = (7000.0, 2200.0), 1100
_NEAR_MARGIN, _NEAR_NODES, _NODES_PER_METER = 450.0, 2500, 0.3
_FINEST = 15.0
_FITTING_ROUNDS = 12


class GridPlan(NamedTuple):
    """Where a grid's heights are to be read."""

    corner: complex
    spacing: float
    rows: int
    columns: int

    @property
    def places(self) -> Vectors:
        """Row after row, from the south."""
        nodes = np.arange(self.columns) + 1j * np.arange(self.rows)[:, None]
        return np.asarray(self.corner + self.spacing * nodes.ravel())

    def cells(self, places: Vectors) -> Floats:
        """Their rows and their columns."""
        return as_xy((places - self.corner) / self.spacing).T[::-1]


def plan_grids(course: Trace, resolution: float) -> list[GridPlan]:
    """The coarsest first."""
    low, high = as_xy(course.places).min(axis=0), as_xy(course.places).max(axis=0)
    near = _NEAR_MARGIN, max(_NEAR_NODES, _NODES_PER_METER * course.length)
    plans: list[GridPlan] = []
    for margin, nodes in (*((each, _FAR_NODES) for each in _FAR_MARGINS), near):
        size = high - low + 2 * margin
        spacing = max(sqrt(size.prod() / nodes), size.max() / (MAX_GRID_SIDE - 10))
        spacing = 5 * ceil(max(spacing, 0.9 * resolution, _FINEST) / 5)
        # A grid fades into the one before over its last three cells, which the road must avoid.
        columns, rows = (
            np.ceil(np.maximum(size, high - low + 8 * spacing) / spacing).astype(int) + 1
        )
        corner = ((low + high) / 2 - spacing * np.array((columns - 1, rows - 1)) / 2).round()
        plans.append(GridPlan(complex(*corner), float(spacing), int(rows), int(columns)))
    return plans


def without_voids(heights: Floats) -> Floats:
    """Each void is spanned smoothly from its rim, starting from the same job at half the size."""
    void = np.isnan(heights)
    if not void.any():
        return heights
    padded = np.pad(heights, [(0, side % 2) for side in heights.shape], mode="edge")
    fours = padded.reshape(len(padded) // 2, 2, -1, 2)
    counts = np.isfinite(fours).sum(axis=(1, 3))
    half = np.nansum(fours, axis=(1, 3)) / np.where(counts, counts, np.nan)
    guess = zoom(without_voids(half), 2, order=1, mode="nearest", grid_mode=True)
    filled = np.where(void, guess[: len(heights), : heights.shape[1]], heights)
    for _ in range(40):
        filled[void] = uniform_filter(filled, 3, mode="nearest")[void]
    return filled


def fitted_to_roads(plan: GridPlan, heights: Floats, places: Vectors, wanted: Floats) -> Floats:
    """Bends the land toward the roads on it, so that the survey's errors leave no cliffs."""
    cells = plan.cells(places)
    inside = ((cells >= 0) & (cells <= np.array(heights.shape)[:, None] - 1)).all(axis=0)
    cells, wanted = cells[:, inside], wanted[inside]
    nearest = np.ravel_multi_index(tuple(cells.round().astype(int)), heights.shape)

    def spread(values: Floats) -> Floats:
        sums = np.bincount(nearest, values, heights.size).reshape(heights.shape)
        return gaussian_filter(sums.astype(float), 0.7)

    presence = spread(np.ones(len(wanted)))
    for _ in range(_FITTING_ROUNDS):
        misses = wanted - map_coordinates(heights, cells, mode="mirror")
        heights = heights + spread(misses) / (presence + 0.03 * plan.spacing)
    return heights


def stored(plan: GridPlan, heights: Floats) -> HeightGrid:
    """In whole meters, unless those would show as terraces."""
    digits = 1 if plan.spacing < 40 else 0
    rounded = heights.clip(-MAX_HEIGHT, MAX_HEIGHT).round(digits) + 0.0
    rows = tuple(" ".join(f"{z:.{digits}f}" for z in row) for row in rounded[::-1])
    return HeightGrid(x=plan.corner.real, y=plan.corner.imag, spacing=plan.spacing, rows=rows)
