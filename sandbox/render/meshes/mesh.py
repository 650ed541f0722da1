"""Flat-shaded triangles, the solids that they make, and how they are packed for drawing."""

from collections.abc import Iterable
from enum import IntEnum
from math import cos, radians, sin
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sandbox.scenery.light import TO_SUN
from sandbox.track.arrays import Flags, Floats, Indices, Vectors

SUN_ELEVATION = radians(27)
SUN = np.array([*(np.array([TO_SUN.real, TO_SUN.imag]) * cos(SUN_ELEVATION)), sin(SUN_ELEVATION)])
"""Toward it, from the same side as in the views from above."""
BRIGHTEST = 1.5
"""The most sunlight on any face, where level ground has 1."""

Vertices = NDArray[Any]
VERTEX = np.dtype([("position", "f4", 3), ("color", "u1", 4), ("lamps", "u1", 4)])
"""The color's alpha is its sunlight up to 254, or 255 if it glows."""

_QUAD = [0, 1, 2, 0, 2, 3]
_BOX = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]) / 2


class Finish(IntEnum):
    MATTE = 0
    GLOWING = 1
    GLOSSY = 2
    GLASS = 3
    BRAKE_LIGHT = 4
    GROUND = 5
    """Lit as level ground is, whichever way it faces."""


class Mesh(NamedTuple):
    """Seen from outside, each triangle runs counterclockwise."""

    corners: Floats
    """By triangle, corner and axis."""
    colors: Floats
    """RGB, in the same shape."""
    finish: NDArray[np.uint8]

    @classmethod
    def of(cls, corners: ArrayLike, color: ArrayLike, finish: ArrayLike = Finish.MATTE) -> "Mesh":
        """One color for all, or one for each triangle, or for each corner."""
        corners, rgb = np.reshape(corners, (-1, 3, 3)), np.asarray(color, float)[..., :3]
        colors = np.empty(corners.shape)
        colors[:] = rgb[:, None] if rgb.ndim == 2 else rgb
        return cls(corners, colors, np.full(len(corners), finish, np.uint8))

    def where(self, kept: Flags | Indices) -> "Mesh":
        return Mesh(self.corners[kept], self.colors[kept], self.finish[kept])

    def moved(self, shift: ArrayLike) -> "Mesh":
        return self._replace(corners=np.add(self.corners, shift))

    def flipped(self) -> "Mesh":
        return Mesh(self.corners[:, ::-1], self.colors[:, ::-1], self.finish)

    def with_back(self) -> "Mesh":
        return joined([self, self.flipped()])

    def with_mirror_image(self) -> "Mesh":
        """Across the x axis."""
        return joined([self, self._replace(corners=self.corners * (1, -1, 1)).flipped()])

    @property
    def normals(self) -> Floats:
        return normals_of(self.corners)

    def lit(self) -> Vertices:
        """The sun never moves, so its light is worked out here, once."""
        normals = self.normals
        normals[self.finish == Finish.GROUND] = 0, 0, 1
        # Light comes back off the ground opposite the sun, so that faces in the shade still differ.
        x, y, z = normals.T
        skylight = (1 + 0.11 * x - 0.03 * y + 0.14 * np.minimum(z, 0))[:, None, None]
        glows = self.finish == Finish.GLOWING
        skylight[glows] = 1.0
        vertices = packed(self.corners, self.colors * skylight, sunlight(normals)[:, None])
        vertices["color"][glows.repeat(3), 3] = 255
        return vertices


EMPTY = Mesh.of(np.zeros((0, 3, 3)), (0, 0, 0))


def joined(meshes: Iterable[Mesh]) -> Mesh:
    return Mesh(*map(np.concatenate, zip(EMPTY, *meshes, strict=True)))


def packed(corners: Floats, colors: Floats, sun: ArrayLike) -> Vertices:
    vertices = np.zeros(corners.shape[:2], VERTEX)
    vertices["position"] = corners
    vertices["color"][..., :3] = colors.clip(0, 255)
    vertices["color"][..., 3] = np.multiply(sun, 254 / BRIGHTEST)
    return vertices.ravel()


def normals_of(corners: Floats) -> Floats:
    (ax, ay, az), (bx, by, bz) = ((corners[:, n] - corners[:, 0]).T for n in (1, 2))
    x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
    return np.asarray((np.array((x, y, z)) / (np.sqrt(x * x + y * y + z * z) + 1e-12)).T)


def sunlight(normals: Floats) -> Floats:
    """1 on level ground. It levels off, or a wall that faces a low sun would be white."""
    facing = np.maximum((normals * SUN).sum(axis=-1), 0.0)
    return np.asarray(np.minimum((facing / SUN[2]) ** 0.7, BRIGHTEST))


def raised(places: ArrayLike, heights: ArrayLike) -> Floats:
    """Points in space, with a last axis of x, y and z."""
    places = np.asarray(places)
    points = np.empty((*np.broadcast(places, np.asarray(heights)).shape, 3))
    points[..., 0], points[..., 1], points[..., 2] = places.real, places.imag, heights
    return points


def places_of(points: Floats) -> Vectors:
    return np.asarray(points[..., 0] + 1j * points[..., 1])


def vertex_places(vertices: Vertices) -> Vectors:
    return places_of(vertices["position"].astype(float))


def quads(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    """Two triangles for each four points, which run counterclockwise."""
    corners = np.stack((a, b, c, d), axis=-2)
    return corners[..., _QUAD, :].reshape(-1, 3, corners.shape[-1])


def upright(starts: Vectors, ends: Vectors, low: ArrayLike, high: ArrayLike) -> Floats:
    """Walls, each facing to its right."""
    return quads(raised(starts, low), raised(ends, low), raised(ends, high), raised(starts, high))


def band(lower: Floats, upper: Floats) -> Floats:
    """The faces between two rings that run counterclockwise from above."""
    after = np.arange(1, lower.shape[-2] + 1) % lower.shape[-2]
    return quads(lower, lower[..., after, :], upper[..., after, :], upper)


def fan(ring: Floats) -> Floats:
    """A lid on a convex ring."""
    others = np.arange(1, ring.shape[-2] - 1)
    return ring[..., np.column_stack((0 * others, others, others + 1)), :].reshape(-1, 3, 3)


def prism(lower: Floats, upper: Floats) -> Floats:
    """With no underside."""
    return np.concatenate((band(lower, upper), fan(upper)))


def blocks(
    at: ArrayLike, facing: ArrayLike, length: ArrayLike, width: ArrayLike, low: ArrayLike,
    high: ArrayLike,
) -> Floats:  # fmt: skip
    """Upright boxes. Each argument is one for all, or an array with one each."""
    at, facing, length, width, low, high = (
        np.reshape(each, (-1, 1)) for each in (at, facing, length, width, low, high)
    )
    ring = at + (_BOX.real * length + 1j * _BOX.imag * width) * facing
    return prism(*np.broadcast_arrays(raised(ring, low), raised(ring, high)))
