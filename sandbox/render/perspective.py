"""A camera in perspective, as a plain value."""

from cmath import rect as polar
from functools import lru_cache
from math import cos, radians, sin, tan
from typing import NamedTuple

import numpy as np

from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.track.arrays import Floats

Point3 = tuple[float, float, float]

NEAREST = 0.3
"""Meters from the eye at which things begin to show."""


class Perspective(NamedTuple):
    """Shows `target` at the center of a rectangle, with z up."""

    rect: Rect
    eye: Point3
    target: Point3
    fov: float = radians(45)
    """From the rectangle's top to its bottom."""
    subject: Point3 | None = None
    """Scenery that would hide this point is cut away."""
    roll: float = 0.0
    """Positive with the right side down."""

    @classmethod
    def orbiting(
        cls, rect: Rect, target: Point3, bearing: float, elevation: float, distance: float,
        fov: float = radians(45),
    ) -> "Perspective":  # fmt: skip
        """Looking along `bearing`, and down by `elevation`."""
        (x, y, z), back = target, polar(distance * cos(elevation), bearing)
        eye = x - back.real, y - back.imag, z + distance * sin(elevation)
        return cls(rect, eye, target, fov, subject=target)

    @property
    def axes(self) -> Floats:
        """Unit vectors in rows: right, up and ahead."""
        return _axes(self.eye, self.target, self.roll)

    @property
    def spread(self) -> tuple[float, float]:
        """Half of the width and of the height that it shows, one meter ahead."""
        up = tan(self.fov / 2)
        return up * self.rect.width / self.rect.height, up

    def to_screen(self, x: float, y: float, z: float) -> tuple[float, float] | None:
        """None behind the eye. It may lie outside the rectangle."""
        right, up, ahead = (self.axes @ np.subtract((x, y, z), self.eye)).tolist()
        if ahead < NEAREST:
            return None
        scale = self.rect.height / 2 / self.spread[1] / ahead
        return self.rect.center_x + right * scale, self.rect.center_y - up * scale

    def to_clip(self, near: float, far: float) -> Floats:
        """OpenGL's matrix, for points taken from the eye."""
        (right, up, ahead), (across, high) = self.axes, self.spread
        matrix = np.zeros((4, 4))
        matrix[:, :3] = right / across, up / high, ahead * (far + near) / (far - near), ahead
        matrix[2, 3] = -2 * far * near / (far - near)
        return matrix

    def sees(self, middles: Floats, halves: Floats) -> np.ndarray:
        """Which upright boxes reach into the view. Each has a row of x, y and z in both."""
        (right, up, ahead), (across, high) = self.axes, self.spread
        inward = np.array(
            [ahead * across + right, ahead * across - right, ahead * high + up, ahead * high - up]
        )
        return np.asarray(
            ((middles - self.eye) @ inward.T + halves @ np.abs(inward).T > 0).all(axis=1)
        )


def on_screen(view: View | Perspective, x: float, y: float, z: float) -> tuple[float, float] | None:
    """Where a point of the world shows in either kind of view."""
    return view.to_screen(x, y) if isinstance(view, View) else view.to_screen(x, y, z)


@lru_cache(8)
def _axes(eye: Point3, target: Point3, roll: float) -> Floats:
    x, y, z = np.subtract(target, eye).tolist()
    bearing, pitch = np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))
    c, s = cos(bearing), sin(bearing)
    right, up = np.array([s, -c, 0.0]), np.array([-c * sin(pitch), -s * sin(pitch), cos(pitch)])
    ahead = c * cos(pitch), s * cos(pitch), sin(pitch)
    return np.array([right * cos(roll) - up * sin(roll), up * cos(roll) + right * sin(roll), ahead])
