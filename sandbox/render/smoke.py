"""Tire smoke, dust and spray: thin from above, and billowing in perspective."""

from cmath import rect as polar
from math import pi, tau
from random import Random

import numpy as np

from sandbox.core.frame import WheelFrame
from sandbox.core.maths import ramp
from sandbox.core.palette import SMOKE_COLORS
from sandbox.gui.painter import Painter
from sandbox.render import blots
from sandbox.render.contact import Contact
from sandbox.render.meshes import decals
from sandbox.render.meshes.mesh import Vertices
from sandbox.render.perspective import Perspective
from sandbox.scenery.themes import Sky

LIFE, LINGERING = 1.4, 4.5
"""Seconds for which a puff shows from above, and in perspective."""
INTERVAL = 0.05
"""Seconds between one wheel's puffs."""
PUFFS = 60
"""Kept for each wheel, though one that smokes often takes the others' share."""
_WIND = 0.35 - 0.2j
_CLEAR_OF_EYE = 1.8, 6.0
"""Meters from the eye at which a puff is gone, and at which it begins to thin."""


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
        self._origins, self._travels = np.zeros((2, capacity), complex)
        self._heights, self._sizes = np.zeros((2, capacity))
        self._colors = np.zeros((capacity, 4))
        self._births = np.full(capacity, np.nan)
        self._is_open = np.ones(capacity, bool)
        """To the sky, and not under a bridge."""
        self._next = 0
        self._due: dict[int, float] = {}
        self._random = Random(0)

    def emit(self, index: int, contact: Contact, time: float) -> None:
        wheel = contact.wheel
        if time < self._due.get(index, time) or not (thick := thickness(wheel)):
            return
        self._due[index] = time + INTERVAL
        *rgb, alpha = SMOKE_COLORS[wheel.surface]
        # The car's wake drags a puff along, and a spinning tread throws it back.
        wake = complex(wheel.velocity_long, wheel.velocity_lat) * 0.12
        throw = -1.5 * ramp(wheel.slip_ratio, 0.0, 1.0)
        swirl = polar(self._random.uniform(0.2, 1.3), self._random.uniform(0.0, tau))
        slot = self._next
        self._origins[slot], self._heights[slot] = contact.place, contact.z
        self._travels[slot] = (wake + throw) * contact.facing + swirl
        self._sizes[slot] = (0.6 + 0.7 * thick) * self._random.uniform(0.75, 1.2)
        self._colors[slot] = *rgb, alpha * thick
        self._births[slot], self._is_open[slot] = time, not contact.is_covered
        self._next = (slot + 1) % len(self._births)

    def forget_after(self, time: float) -> None:
        self._births[self._births > time] = np.nan
        self._due.clear()

    def draw(self, paint: Painter, time: float, level: float) -> None:
        ages = (time - self._births) / LIFE
        alive = np.flatnonzero((ages >= 0) & (ages < 1) & (level > self._ranks) & self._is_open)
        if not len(alive):
            return
        left = 1 - ages[alive]
        spread = 1 - left**3
        colors = self._colors[alive]
        colors[:, 3] *= left**1.5 / level**0.4
        centers = self._origins[alive] + self._travels[alive] * spread
        radii = 0.4 + self._sizes[alive] * spread
        paint.circles(centers.view(float), radii, colors, blur=radii * 0.8)

    def billows(self, view: Perspective, time: float, cover: float, sky: Sky) -> Vertices:
        """Furthest first. Together they cover the view about `cover` times at the most."""
        ages = time - self._births
        # As they grow they merge, so that fewer stand for the cloud.
        lives = LINGERING * (1 - 0.8 * self._ranks**0.7)
        alive = np.flatnonzero((ages >= 0) & (ages < lives))
        if not len(alive):
            return decals.NO_DECALS
        age, size, rank = ages[alive], self._sizes[alive], self._ranks[alive]
        swell = 1 - np.exp(-2.6 * age)
        radii = 0.34 + size * (0.85 * swell + 0.3 * age) * (1.2 - 0.6 * rank)
        places = self._origins[alive] + self._travels[alive] * swell + _WIND * age
        heights = self._heights[alive] + 0.7 * radii + (0.05 + 0.9 * (rank * 7 % 1)) * age**0.7
        middles = np.column_stack((places.real, places.imag, heights))
        right, up, ahead = view.axes @ (middles - view.eye).T
        across, high = view.spread
        colors = self._colors[alive]
        colors[:, 3] *= (
            1.8 * (1 - age / lives[alive]) ** 1.1 * np.interp(ahead, _CLEAR_OF_EYE, (0, 1))
        )
        shows = (
            (colors[:, 3] > 5)
            & (abs(right) - radii < across * ahead)
            & (abs(up) - radii < high * ahead)
        )
        covered = pi * (radii[shows] / ahead[shows]) ** 2 / (4 * across * high)
        # The last to fit fade out, since a sharp limit would make them blink.
        by_worth = np.argsort(covered * (0.25 + rank[shows]))
        room = np.minimum(4 * (1 - covered[by_worth].cumsum() / cover), 1.0)
        kept = np.flatnonzero(shows)[by_worth][room > 0]
        colors[kept, 3] *= room[room > 0]
        kept = kept[np.argsort(-ahead[kept])]
        light = np.clip(np.add(sky.shade, sky.sun), (0.8, 0.74, 0.88), 1.0)
        colors = np.minimum(colors[kept] * (*light, 1), 255)
        underside = (0.3 * light + 0.7 * np.array(sky.shade)) / light
        turns = 40 * rank[kept] + 0.6 * age[kept]
        return blots.puffs(
            view, middles[kept], radii[kept], colors, turns, np.minimum(underside, 1)
        )
