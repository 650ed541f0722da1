"""Tire smoke, dust and spray. A puff is a function of its age, so it pauses and rewinds."""

from cmath import rect
from math import tau
from random import Random

import numpy as np

from sandbox.app.ui.painter import Painter
from sandbox.core.frame import WheelFrame
from sandbox.core.maths import ramp
from sandbox.core.palette import SMOKE_COLORS

CAPACITY = 112
LIFE = 1.4
INTERVAL = 0.05
"""Seconds between one wheel's puffs: four wheels just fill the ring in a puff's life."""


def thickness(wheel: WheelFrame) -> float:
    """From 0 to 1, by how fast a tire that has let go rubs over the ground."""
    if wheel.load <= 0:
        return 0.0
    return ramp(wheel.saturation, 1.0, 2.0) * ramp(wheel.slip_speed, 2.5, 12.0)


class Smoke:
    def __init__(self) -> None:
        self._origins = np.zeros(CAPACITY, complex)
        self._travels = np.zeros(CAPACITY, complex)
        self._sizes = np.zeros(CAPACITY)
        self._colors = np.zeros((CAPACITY, 4))
        self._births = np.full(CAPACITY, np.nan)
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
        swirl = rect(self._random.uniform(0.2, 1.3), self._random.uniform(0.0, tau))
        slot = self._next
        self._origins[slot] = place
        self._travels[slot] = (wake + throw) * facing + swirl
        self._sizes[slot] = (0.6 + 0.7 * thick) * self._random.uniform(0.75, 1.2)
        self._colors[slot] = *rgb, alpha * thick
        self._births[slot] = time
        self._next = (slot + 1) % CAPACITY

    def forget_after(self, time: float) -> None:
        self._births[self._births > time] = np.nan
        self._due.clear()

    def draw(self, paint: Painter, time: float) -> None:
        ages = (time - self._births) / LIFE
        alive = np.flatnonzero((ages >= 0) & (ages < 1))
        left = 1 - ages[alive]
        spread = 1 - left**3
        colors = self._colors[alive]
        colors[:, 3] *= left**1.5
        centers = self._origins[alive] + self._travels[alive] * spread
        radii = 0.4 + self._sizes[alive] * spread
        paint.circles(centers.view(float), radii, colors, blur=radii * 0.8)
