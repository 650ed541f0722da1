"""What a source of real heights answers, whether it is a file or a service."""

from typing import Protocol

import numpy as np

from sandbox.track.arrays import Flags, Floats
from sandbox.track.spec import MAX_HEIGHT


class ElevationModel(Protocol):
    name: str
    """For the middle of a sentence."""
    credit: str
    resolution: float
    """The meters between its samples."""

    def check_covers(self, degrees: Floats) -> None:
        """Raises a `SandboxError` that says what is missing."""

    def heights_at(self, degrees: Floats, spacing: Floats) -> Floats:
        """At rows of longitude and latitude; NaN in a void or past its border.

        `spacing` is the finest detail that is wanted at each, in meters.
        """


def is_on(shape: tuple[int, ...], rows: Floats, columns: Floats) -> Flags:
    """Whether each place is on a raster, whose pixels have their middles at whole numbers."""
    middle_row, middle_column = (shape[0] - 1) / 2, (shape[1] - 1) / 2
    within_rows = np.abs(rows - middle_row) <= middle_row + 0.5
    return np.asarray(within_rows & (np.abs(columns - middle_column) <= middle_column + 0.5))


def between_pixels(raster: Floats, rows: Floats, columns: Floats) -> Floats:
    """NaN off the raster, and beside a NaN in it."""
    from scipy.ndimage import map_coordinates  # slow to import

    heights, on = np.full(len(rows), np.nan), is_on(raster.shape, rows, columns)
    heights[on] = map_coordinates(raster, (rows[on], columns[on]), float, order=1, mode="nearest")
    return heights


def with_voids_marked(raster: np.ndarray) -> Floats:
    """A height that no road can have, such as -9999, is some program's mark for a void."""
    is_height = (raster > -MAX_HEIGHT) & (raster < MAX_HEIGHT)
    heights: Floats = np.where(is_height, raster, np.float32("nan"))
    return heights.astype(np.float32, copy=False)  # a raster is large
