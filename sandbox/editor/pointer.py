"""The pointer as tools see it: in meters, with snapping."""

from cmath import phase, rect
from dataclasses import dataclass
from math import radians

REACH_PIXELS = 10
CLICK_PIXELS = 3
"""A press that moves no farther is a click."""
ANGLE_STEP = radians(15)
_GRID_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
_FINEST_GRID_PIXELS = 24


@dataclass(frozen=True)
class MapPointer:
    at: complex
    pixel: float
    """Meters in a pixel, so that handles keep their size at any zoom."""
    shift: bool = False
    snap_to_grid: bool = False
    snap_angles: bool = False

    @property
    def reach(self) -> float:
        """How near a handle must be to be picked."""
        return REACH_PIXELS * self.pixel

    def touches(self, handle: complex) -> bool:
        return abs(self.at - handle) <= self.reach

    def snapped(self, at: complex | None = None, *, anchor: complex | None = None) -> complex:
        """Where something put at the pointer, or at `at`, lands. Angles count from `anchor`."""
        at = self.at if at is None else at
        step = grid_step(self.pixel)
        if anchor is not None and self._snaps_angles:
            length = abs(at - anchor)
            length = to_step(length, step) if self.snap_to_grid else length
            return anchor + rect(length, self.snapped_angle(phase(at - anchor)))
        return complex(to_step(at.real, step), to_step(at.imag, step)) if self.snap_to_grid else at

    def snapped_angle(self, angle: float) -> float:
        return to_step(angle, ANGLE_STEP) if self._snaps_angles else angle

    @property
    def _snaps_angles(self) -> bool:
        return self.snap_angles or self.shift


def grid_step(pixel: float) -> float:
    """The spacing of the grid at a zoom: what is drawn is what is snapped to."""
    roomy = (step for step in _GRID_STEPS if step >= _FINEST_GRID_PIXELS * pixel)
    return float(next(roomy, _GRID_STEPS[-1]))


def to_step(value: float, step: float) -> float:
    return float(round(value / step) * step)
