"""What lies at any place: the road, a patch or the runoff.

The world is cut into thin rows. Laid end to end they make a single axis, on which each area
covers some spans, so a look-up is one bisection within a row, however the areas overlap.
"""

from array import array
from bisect import bisect
from typing import Final, NamedTuple

import numpy as np

from sandbox.core.stateful import Copyable
from sandbox.core.surfaces import SURFACES, Ground, SurfaceName
from sandbox.track.arrays import Flags, Floats, Vectors, ranges

_ROWS_PER_METER: Final = 10.0
_ROW_LENGTH: Final = 2e6
"""Longer than the world is wide."""
_MOST_CROSSINGS: Final = 1_500_000
"""Enough for the longest road. Outlines longer still get thicker rows instead of more memory."""

_NAMES: Final = list(SURFACES)
_GROUNDS: Final = [Ground(SURFACES[name], on_road) for name in _NAMES for on_road in (False, True)]


class GroundPolygon(NamedTuple):
    outline: Vectors
    surface: SurfaceName
    road: bool
    """An area that is not road leaves the road beneath it a road, as a puddle does."""


class GroundMap(Copyable):
    """Areas painted over the runoff in order, right to within half a row."""

    def __init__(self, areas: list[GroundPolygon], runoff: SurfaceName) -> None:
        perimeter = sum([np.abs(a.outline - np.roll(a.outline, 1)).sum() for a in areas], 0.0)
        self._rows_per_meter = min(_ROWS_PER_METER, _MOST_CROSSINGS / max(float(perimeter), 1.0))
        spans = [self._spans(area.outline) for area in areas]
        borders = np.sort(np.concatenate([[], *spans], axis=None))
        surface = np.full(len(borders) + 1, _NAMES.index(runoff), dtype=np.uint8)
        self._road = np.zeros(len(borders) + 1, dtype=bool)
        for area, area_spans in zip(areas, spans, strict=True):
            first, stop = np.searchsorted(borders, area_spans, side="right")
            covered = ranges(first, stop - first)
            surface[covered] = _NAMES.index(area.surface)
            self._road[covered] |= area.road
        self._borders = array("d", borders.tobytes())
        self._grounds: bytes = (2 * surface + self._road).tobytes()
        first_row, last_row = np.rint(borders[[0, -1]] / _ROW_LENGTH) if len(borders) else (0, 0)
        rows = np.arange(first_row, last_row + 2)
        self._first_row, self._rows = float(first_row), float(len(rows) - 1)
        row_starts = np.searchsorted(borders, (rows - 0.5) * _ROW_LENGTH)
        self._row_starts = array("i", row_starts.astype(np.intc).tobytes())

    def at(self, x: float, y: float) -> Ground:
        row = y * self._rows_per_meter // 1.0
        if not 0.0 <= row - self._first_row < self._rows:
            return _GROUNDS[self._grounds[0]]
        index, starts = int(row - self._first_row), self._row_starts
        span = bisect(self._borders, row * _ROW_LENGTH + x, starts[index], starts[index + 1])
        return _GROUNDS[self._grounds[span]]

    def on_road(self, places: Vectors) -> Flags:
        positions = np.floor(places.imag * self._rows_per_meter) * _ROW_LENGTH + places.real
        return self._road[np.searchsorted(np.frombuffer(self._borders), positions, side="right")]

    def _spans(self, outline: Vectors) -> Floats:
        """The starts and stops of what an outline winds around, along the middle of each row."""
        x, y = outline.real, outline.imag * self._rows_per_meter - 0.5
        next_x, next_y = np.roll(x, -1), np.roll(y, -1)
        first_row = np.ceil(np.minimum(y, next_y)).astype(int)
        crossed = np.ceil(np.maximum(y, next_y)).astype(int) - first_row
        row, side = ranges(first_row, crossed), np.repeat(np.arange(len(x)), crossed)
        rise = (next_y - y)[side]
        positions = row * _ROW_LENGTH + x[side] + (next_x - x)[side] * (row - y[side]) / rise
        order = np.argsort(positions, kind="stable")
        inside = np.flatnonzero(np.cumsum(np.sign(rise)[order]))
        return np.array((positions[order[inside]], positions[order[inside + 1]]))


def inside_any(outlines: list[Vectors], places: Vectors) -> Flags:
    """Which places lie within one of the outlines, which may cross themselves."""
    areas = [GroundPolygon(outline, "asphalt", road=True) for outline in outlines]
    return GroundMap(areas, "grass").on_road(places)
