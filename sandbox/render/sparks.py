"""Sparks, where a car hits or scrapes something hard."""

from cmath import rect as polar

import numpy as np

from sandbox.core.frame import Frame
from sandbox.core.maths import GRAVITY
from sandbox.render import blots
from sandbox.render.meshes import decals
from sandbox.render.meshes.mesh import Vertices
from sandbox.render.perspective import Perspective

CAPACITY, AT_ONCE = 160, 5
LIFE = 0.55
SLOWEST = 3.0
"""A car that is slower than this only bumps."""
_EXPOSURE = 0.022
"""Seconds of flight that one streak shows."""


class Sparks:
    def __init__(self) -> None:
        self._origins, self._velocities = np.zeros((2, CAPACITY, 3))
        self._births = np.full(CAPACITY, np.nan)
        self._next = 0
        self._random = np.random.default_rng(0)

    def strike(self, frame: Frame) -> None:
        for hit in frame.hits[:2]:
            if frame.speed > SLOWEST and (hit.is_wall or hit.car is not None):
                slots = self._next + np.arange(AT_ONCE)
                carried = polar(0.65 * frame.speed, frame.heading + frame.drift_angle)
                scatter = self._random.normal(0.0, 1.0, (AT_ONCE, 3)) * (2.2, 2.2, 1.3)
                self._origins[slots] = hit.x, hit.y, frame.z + 0.4
                self._velocities[slots] = np.add(scatter, (carried.real, carried.imag, 2.2))
                self._births[slots] = frame.time - self._random.uniform(0, 0.016, AT_ONCE)
                self._next = (self._next + AT_ONCE) % CAPACITY

    def forget_after(self, time: float) -> None:
        self._births[self._births > time] = np.nan

    def streaks(self, view: Perspective, time: float) -> Vertices:
        ages = time - self._births
        alive = (ages >= 0) & (ages < LIFE)
        if not alive.any():
            return decals.NO_DECALS
        age, fall = ages[alive, None], np.array([0, 0, -GRAVITY])
        places = self._origins[alive] + self._velocities[alive] * age + fall * age**2 / 2
        along = (self._velocities[alive] + fall * age) * _EXPOSURE
        across = np.cross(along, places - view.eye)
        across *= 0.045 / (np.linalg.norm(across, axis=1, keepdims=True) + 1e-9)
        colors = (255, 235, 170, 255) + age / LIFE * (0, -130, -160, -150)
        return blots.ovals(places, along, across, colors)
