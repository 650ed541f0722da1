"""Skid marks and ruts. Each wheel keeps only its newest, and the oldest fade to make room."""

from math import hypot

import numpy as np

from sandbox.app.ui.painter import Painter
from sandbox.app.world.camera import Region
from sandbox.core.frame import WHEEL_NAMES, WheelFrame
from sandbox.core.maths import clamp, ramp
from sandbox.core.palette import MARK_COLORS
from sandbox.core.surfaces import SURFACES

POINTS = 400
"""Kept for each wheel."""
PIECE_TIME = 0.1
PIECE = 0.4, 1.6
"""The least and the most meters between points: a slow wheel turns tightly and needs more."""
JUMP = 8.0
"""A wheel that went further than this in one go was put there."""
WIDTH = 0.27

_FADING = np.minimum(np.arange(POINTS) / (0.6 * POINTS), 1.0)


def darkness(wheel: WheelFrame) -> float:
    """From 0 to 1. A tire marks once it has let go, and always on ground that gives way."""
    skid = ramp(wheel.saturation, 0.9, 2.0) * ramp(wheel.slip_speed, 0.5, 6.0)
    rut = 0.25 * ramp(SURFACES[wheel.surface].stretch, 1.0, 1.3)
    return max(skid, rut) if wheel.load > 0 else 0.0


class Marks:
    """A row of points for each wheel, oldest first, each with the color of the piece up to it."""

    def __init__(self) -> None:
        shape = (len(WHEEL_NAMES), POINTS)
        self._places = np.zeros(shape, complex)
        self._colors = np.zeros((*shape, 4), np.float32)
        self._times = np.zeros(shape)

    def lay(self, index: int, place: complex, wheel: WheelFrame, time: float) -> None:
        places, colors, times = self._places[index], self._colors[index], self._times[index]
        travel = abs(place - places.item(-1))
        if travel < clamp(hypot(wheel.velocity_long, wheel.velocity_lat) * PIECE_TIME, *PIECE):
            return
        dark = darkness(wheel) if travel < JUMP and times[-1] else 0.0
        if dark or colors[-1, 3]:  # otherwise the last point only waits for the next mark to start
            for row in (places, colors, times):
                row[:-1] = row[1:]
        *rgb, opacity = MARK_COLORS[wheel.surface]
        places[-1], colors[-1], times[-1] = place, (*rgb, opacity * dark), time

    def forget_after(self, time: float) -> None:
        for index, undone in enumerate((self._times > time).sum(axis=1)):
            for rows in (self._places, self._colors, self._times):
                rows[index] = np.roll(rows[index], undone, axis=0)
                rows[index, :undone] = 0

    def draw(self, paint: Painter, region: Region) -> None:
        """As one line through every visible piece, which is clear where it skips between them."""
        opacity = (self._colors[..., 3] * _FADING * region.holds(self._places, JUMP)).ravel()
        ends = opacity > 2
        used = ends.copy()
        used[:-1] |= ends[1:]
        points = np.flatnonzero(used)
        if len(points):
            colors = self._colors.reshape(-1, 4)[points[1:]]
            colors[:, 3] = (opacity * ends)[points[1:]]
            paint.polyline(
                self._places.ravel()[points].view(float), colors, WIDTH * ends[points[1:]]
            )
