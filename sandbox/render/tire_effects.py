"""What tires leave behind: skid marks, ruts, smoke, dust and spray."""

from bisect import bisect_right
from cmath import rect as polar
from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from math import hypot, inf, tau
from random import Random

import numpy as np

from sandbox.core.frame import Frame, WheelFrame
from sandbox.core.maths import clamp, ramp
from sandbox.core.palette import MARK_COLORS, SMOKE_COLORS
from sandbox.core.surfaces import SURFACES
from sandbox.gui.painter import Painter
from sandbox.gui.shapes import ALPHA, RECORD, RIBBON, rows_of
from sandbox.render.camera import Region
from sandbox.render.cars import contact_points
from sandbox.track.arrays import Floats
from sandbox.vehicle.setup import Body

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
        self._ends: dict[int, tuple[complex, complex]] = {}
        """Where each wheel's last piece ended, and the way across it there if it left a mark."""

    def lay(self, index: int, place: complex, wheel: WheelFrame, time: float) -> None:
        start, joint = self._ends.setdefault(index, (place, 0j))
        travel = abs(place - start)
        if travel < clamp(hypot(wheel.velocity_long, wheel.velocity_lat) * PIECE_TIME, *PIECE):
            return
        dark = darkness(wheel) if travel < JUMP else 0.0
        across = 1j * (place - start) / travel if dark else 0j
        self._ends[index] = place, across
        if not dark:
            return
        if abs(joint - across) >= 1:  # a first piece, or too sharp a turn to share an edge
            joint = across
        *rgb, opacity = MARK_COLORS[wheel.surface]
        self._records += RECORD.pack(
            start.real, start.imag, place.real, place.imag, joint.real, joint.imag,
            across.real, across.imag, *rgb, opacity * dark, RIBBON, WIDTH / 2, 0, 0,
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
        records = rows_of(self._records)[-round(len(self._times) * level) :]
        # A circle around the view, which is quicker to test than `region.holds`.
        reach = hypot(region.half_width, region.half_height) + JUMP
        in_view = abs(records.view(np.complex64)[:, 0] - region.center) < reach
        shown = records[in_view]
        shown[:, ALPHA] *= _fading(len(records))[in_view]
        paint.ribbons(shown)


@lru_cache(1)
def _fading(count: int) -> Floats:
    """The opacity of so many pieces, oldest first."""
    return np.minimum(np.arange(count) / (FADING * count), 1.0)


PUFFS = 28
"""Kept for each wheel."""
LIFE = 1.4
INTERVAL = 0.05
"""Seconds between one wheel's puffs: they just fill the ring in a puff's life."""


def thickness(wheel: WheelFrame) -> float:
    """From 0 to 1, by how fast a tire that has let go rubs over the ground."""
    if wheel.load <= 0:
        return 0.0
    return ramp(wheel.saturation, 1.0, 2.0) * ramp(wheel.slip_speed, 2.5, 12.0)


class Smoke:
    def __init__(self, wheels: int) -> None:
        capacity = wheels * PUFFS
        self._ranks = np.arange(capacity) * 0.618 % 1
        """The level of effects at which each puff drops out."""
        self._origins = np.zeros(capacity, complex)
        self._travels = np.zeros(capacity, complex)
        self._sizes = np.zeros(capacity)
        self._colors = np.zeros((capacity, 4))
        self._births = np.full(capacity, np.nan)
        self._next = 0
        self._due: dict[int, float] = {}
        self._random = Random(0)

    def emit(
        self, index: int, place: complex, facing: complex, wheel: WheelFrame, time: float
    ) -> None:
        if time < self._due.get(index, time) or not (thick := thickness(wheel)):
            return
        self._due[index] = time + INTERVAL
        *rgb, alpha = SMOKE_COLORS[wheel.surface]
        # The car's wake drags a puff along, and a spinning tread throws it back.
        wake = complex(wheel.velocity_long, wheel.velocity_lat) * 0.12
        throw = -1.5 * ramp(wheel.slip_ratio, 0.0, 1.0)
        swirl = polar(self._random.uniform(0.2, 1.3), self._random.uniform(0.0, tau))
        slot = self._next
        self._origins[slot] = place
        self._travels[slot] = (wake + throw) * facing + swirl
        self._sizes[slot] = (0.6 + 0.7 * thick) * self._random.uniform(0.75, 1.2)
        self._colors[slot] = *rgb, alpha * thick
        self._births[slot] = time
        self._next = (slot + 1) % len(self._births)

    def forget_after(self, time: float) -> None:
        self._births[self._births > time] = np.nan
        self._due.clear()

    def draw(self, paint: Painter, time: float, level: float) -> None:
        ages = (time - self._births) / LIFE
        alive = np.flatnonzero((ages >= 0) & (ages < 1) & (level > self._ranks))
        if not len(alive):
            return
        left = 1 - ages[alive]
        spread = 1 - left**3
        colors = self._colors[alive]
        colors[:, 3] *= left**1.5 / level**0.4
        centers = self._origins[alive] + self._travels[alive] * spread
        radii = 0.4 + self._sizes[alive] * spread
        paint.circles(centers.view(float), radii, colors, blur=radii * 0.8)


class TireEffects:
    """The marks and smoke of so many cars, of a fixed size however long the drive."""

    def __init__(self, cars: int) -> None:
        self._marks, self._smoke = Marks(4 * cars), Smoke(4 * cars)
        self._time = 0.0

    def follow(self, cars: Sequence[tuple[Body, Frame, Sequence[bool]]]) -> None:
        """At least 20 times a simulated second. An earlier time undoes what followed it.

        Each car comes with which of its wheels a bridge covers, as their traces would not be seen.
        """
        time = cars[0][1].time
        went_back, self._time = time < self._time, time
        if went_back:
            self._marks.forget_after(time)
            self._smoke.forget_after(time)
            return
        for car, (body, frame, covered) in enumerate(cars):
            wheels = zip(contact_points(body, frame), frame.wheels, covered, strict=True)
            for index, (place, wheel, is_covered) in enumerate(wheels, 4 * car):
                if is_covered:
                    wheel = wheel._replace(load=0.0)
                facing = polar(1.0, frame.heading + wheel.steer_angle)
                self._marks.lay(index, place, wheel, time)
                self._smoke.emit(index, place, facing, wheel, time)

    def draw(self, paint: Painter, level: float = 1.0) -> None:
        """Call before the car, so that smoke never hides it. Below level 1, less is drawn."""
        assert paint.view is not None
        self._marks.draw(paint, Region.shown_by(paint.view), level)
        self._smoke.draw(paint, self._time, level)
