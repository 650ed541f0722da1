"""Skid marks and ruts."""

from bisect import bisect_right
from collections import deque
from functools import lru_cache
from math import hypot, inf

import numpy as np

from sandbox.core.frame import WheelFrame
from sandbox.core.maths import clamp, ramp
from sandbox.core.palette import MARK_COLORS
from sandbox.core.surfaces import SURFACES
from sandbox.gui.painter import Painter
from sandbox.gui.shapes import ALPHA, KIND, RECORD, RIBBON, Records, rows_of
from sandbox.render.camera import Region
from sandbox.render.contact import Contact
from sandbox.render.meshes import decals
from sandbox.render.meshes.mesh import Vertices
from sandbox.render.perspective import Perspective
from sandbox.track.arrays import Floats

PIECES = 250
"""Kept for each wheel, though one that marks often takes the others' share."""
PIECE_TIME = 0.1
PIECE = 0.4, 1.6
"""The least and the most meters between points: a slow wheel turns tightly and needs more."""
JUMP = 8.0
"""A wheel that went further than this in one go was put there."""
WIDTH = 0.27
FADING = 0.6
"""The oldest marks, as a share of all that are shown, which grow fainter with age."""
SEEN = 45.0
"""In perspective, those within this far of a place this far ahead are drawn."""
_HEIGHTS = slice(14, 16)
"""A record's spare fields hold the heights of its ends."""
_UNDER_BRIDGE = -1
"""In place of a record's kind, until it is drawn."""
_NO_PIECE = RECORD.pack(inf, *[0] * 15)
"""It lies outside every view."""


def darkness(wheel: WheelFrame) -> float:
    """From 0 to 1. A tire marks once it has let go, and always on ground that gives way."""
    skid = ramp(wheel.saturation, 0.9, 2.0) * ramp(wheel.slip_speed, 0.5, 6.0)
    rut = 0.25 * ramp(SURFACES[wheel.surface].stretch, 1.0, 1.3)
    return max(skid, rut) if wheel.load > 0 else 0.0


class Marks:
    """The latest pieces of line that any wheel has left, oldest first and ready to draw."""

    def __init__(self, wheels: int) -> None:
        capacity = wheels * PIECES
        self._records = bytearray(_NO_PIECE * capacity)
        self._times = deque([-inf] * capacity, capacity)
        self._ends: dict[int, tuple[complex, float, complex]] = {}
        """Where each wheel's last piece ended, how high, and the way across its mark."""

    def lay(self, index: int, contact: Contact, time: float) -> None:
        place, wheel = contact.place, contact.wheel
        start, start_z, joint = self._ends.setdefault(index, (place, contact.z, 0j))
        travel = abs(place - start)
        if travel < clamp(hypot(wheel.velocity_long, wheel.velocity_lat) * PIECE_TIME, *PIECE):
            return
        dark = darkness(wheel) if travel < JUMP else 0.0
        across = 1j * (place - start) / travel if dark else 0j
        self._ends[index] = place, contact.z, across
        if not dark:
            return
        if abs(joint - across) >= 1:  # a first piece, or too sharp a turn to share an edge
            joint = across
        *rgb, opacity = MARK_COLORS[wheel.surface]
        kind = _UNDER_BRIDGE if contact.is_covered else RIBBON
        self._records += RECORD.pack(
            start.real, start.imag, place.real, place.imag, joint.real, joint.imag,
            across.real, across.imag, *rgb, opacity * dark, kind, WIDTH / 2, start_z, contact.z,
        )  # fmt: skip
        del self._records[: RECORD.size]
        self._times.append(time)

    def forget_after(self, time: float) -> None:
        kept = bisect_right(self._times, time)
        dropped = len(self._times) - kept
        self._records = bytearray(_NO_PIECE * dropped) + self._records[: kept * RECORD.size]
        self._times.extendleft([-inf] * dropped)  # it is full, so as many leave the other end
        self._ends.clear()

    def draw(self, paint: Painter, region: Region, level: float) -> None:
        # A circle around the view, which is quicker to test than `region.holds`.
        shown = self._near(
            region.center, hypot(region.half_width, region.half_height) + JUMP, level
        )
        shown[:, ALPHA] *= shown[:, KIND] != _UNDER_BRIDGE
        shown[:, KIND], shown[:, _HEIGHTS] = RIBBON, 0
        paint.ribbons(shown)

    def decals(self, view: Perspective, level: float) -> Vertices:
        middle = view.eye + 0.9 * SEEN * view.axes[2]
        shown = self._near(complex(*middle[:2]), SEEN, level)
        pairs, heights = shown.view(np.complex64).astype(complex), shown[:, _HEIGHTS].astype(float)
        marks = decals.pieces(pairs[:, :2], pairs[:, 2:4], WIDTH, shown[:, 8:12])
        return decals.laid(marks, heights[:, decals.END].ravel())

    def _near(self, middle: complex, reach: float, level: float) -> Records:
        records = rows_of(self._records)[-round(len(self._times) * level) :]
        is_near = abs(records.view(np.complex64)[:, 0] - middle) < reach
        shown: Records = records[is_near]
        shown[:, ALPHA] *= _fading(len(records))[is_near]
        return shown


@lru_cache(1)
def _fading(count: int) -> Floats:
    """The opacity of so many pieces, oldest first."""
    return np.minimum(np.arange(count) / (FADING * count), 1.0)
