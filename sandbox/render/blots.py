"""Soft round shapes in space, for the program `soft`."""

import numpy as np

from sandbox.render.meshes.decals import DECAL
from sandbox.render.meshes.mesh import Vertices
from sandbox.render.perspective import Perspective
from sandbox.track.arrays import Floats

# A hexagon wastes fewer pixels than a square. What it cuts off the circle is too faint to see.
_RING = 1.06 * np.exp(1j * np.pi / 3 * np.array([0, 1, 2, 2, 3, 4, 4, 5, 0, 0, 2, 4]))
_EDGE = np.column_stack((_RING.real, _RING.imag))


def ovals(middles: Floats, along: Floats, across: Floats, colors: Floats) -> Vertices:
    """Each has a row in all four: `along` and `across` are its two radii, as vectors."""
    vertices = np.empty((len(middles), len(_RING)), DECAL)
    vertices["position"] = (
        middles[:, None] + _EDGE[:, :1] * along[:, None] + _EDGE[:, 1:] * across[:, None]
    )
    vertices["color"], vertices["edge"] = colors[:, None], _EDGE
    return vertices.ravel()


def facing(view: Perspective, middles: Floats, radii: Floats, colors: Floats) -> Vertices:
    right, up, _ = view.axes
    return ovals(middles, radii[:, None] * right, radii[:, None] * up, colors)


def shaded(blots: Vertices, below: Floats) -> Vertices:
    """Blots that face the eye, with their undersides multiplied by a color."""
    colors = blots["color"].reshape(-1, len(_RING), 4)
    share = (0.5 - 0.55 * _RING.imag).clip(0, 1)[:, None]
    colors[..., :3] = colors[..., :3] * (1 + (below - 1) * share)
    return blots
