"""Paint that lies on the ground, with edges that the shader smooths."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from sandbox.render.meshes.mesh import Vertices, raised
from sandbox.track.arrays import Floats, Vectors

DECAL = np.dtype([("position", "f4", 3), ("color", "u1", 4), ("lamps", "u1", 4), ("edge", "f4", 2)])
"""`edge` runs from -1 to 1 across the paint, and along it."""
NO_DECALS = np.zeros(0, DECAL)

_FRINGE = 0.12
"""Meters of room around the paint, for its smooth edge."""
_ALONG, _ACROSS = np.array([-1, 1, 1, -1, 1, -1]), np.array([-1, -1, 1, -1, 1, 1])
END = (_ALONG > 0).astype(int)
"""Which end of a piece each of its six vertices lies at."""


def strokes(starts: Vectors, ends: Vectors, width: ArrayLike, color: ArrayLike) -> Vertices:
    """Separate bars, at height 0. A width or a color is one for all, or one each."""
    step = ends - starts
    along, half = np.exp(1j * np.angle(step))[:, None], np.reshape(width, (-1, 1)) / 2
    reach = np.abs(step)[:, None] / 2 + 1e-6
    local = _ALONG * (reach + _FRINGE) + 1j * _ACROSS * (half + _FRINGE)
    edge = _ACROSS * (1 + _FRINGE / half), _ALONG * (1 + _FRINGE / reach)
    return _decals((starts + step / 2)[:, None] + local * along, color, *edge)


def line(path: Vectors, width: ArrayLike, color: ArrayLike) -> Vertices:
    """Pieces that meet edge to edge, at height 0. It has six vertices for each."""
    if len(path) < 2:
        return NO_DECALS
    across = miters(path)
    pairs = np.column_stack((path[:-1], path[1:])), np.column_stack((across[:-1], across[1:]))
    return pieces(*pairs, width, color)


def pieces(ends: Vectors, across: Vectors, width: ArrayLike, color: ArrayLike) -> Vertices:
    """Each row holds a piece's two ends, and the way to the left at each."""
    half = np.reshape(width, (-1, 1)) / 2
    places = ends[:, END] + across[:, END] * _ACROSS * (half + _FRINGE)
    return _decals(places, color, _ACROSS * (1 + _FRINGE / half), 0.0)


def miters(path: Vectors) -> Vectors:
    """To the left at each place, longer at a corner so that a band keeps its width."""
    normals = 1j * np.exp(1j * np.angle(np.diff(path)))
    first, last = (
        (normals[-1:], normals[:1]) if path[0] == path[-1] else (normals[:1], normals[-1:])
    )
    halfway = (np.concatenate((first, normals)) + np.concatenate((normals, last))) / 2
    return np.asarray(halfway / np.maximum(np.abs(halfway) ** 2, 0.3))


def laid(decals: Vertices, heights: Floats) -> Vertices:
    decals["position"][:, 2] = heights
    return decals


def all_of(groups: Iterable[Vertices]) -> Vertices:
    return np.frombuffer(bytearray().join(group.tobytes() for group in groups), DECAL)


def _decals(places: Vectors, color: ArrayLike, across: ArrayLike, along: ArrayLike) -> Vertices:
    decals = np.zeros(places.shape, DECAL)
    decals["position"] = raised(places, 0.0)
    decals["color"] = np.reshape(color, (-1, 1, 4))
    decals["edge"][..., 0], decals["edge"][..., 1] = across, along
    return decals.ravel()
