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
    vertices = np.zeros((len(middles), len(_RING)), DECAL)
    vertices["position"] = (
        middles[:, None] + _EDGE[:, :1] * along[:, None] + _EDGE[:, 1:] * across[:, None]
    )
    vertices["color"], vertices["edge"] = colors[:, None], _EDGE
    return vertices.ravel()


def facing(view: Perspective, middles: Floats, radii: Floats, colors: Floats) -> Vertices:
    right, up, _ = view.axes
    return ovals(middles, radii[:, None] * right, radii[:, None] * up, colors)


def puffs(
    view: Perspective, middles: Floats, radii: Floats, colors: Floats, turns: Floats, below: Floats
) -> Vertices:
    """Facing the eye, each turned by its own angle, with its underside multiplied by a color."""
    # Nearer and as much smaller, each looks the same but does not cut into a slope.
    away = middles - view.eye
    share = np.maximum(1 - radii / np.linalg.norm(away, axis=1), 0.3)
    middles, radii = view.eye + away * share[:, None], radii * share
    right, up, _ = view.axes
    c, s = ((radii * each(turns))[:, None] for each in (np.cos, np.sin))
    vertices = ovals(middles, c * right + s * up, c * up - s * right, colors)
    low = (0.45 - 0.6 * (np.exp(1j * turns)[:, None] * _RING).imag).clip(0, 1).reshape(-1, 1)
    vertices["color"][:, :3] = vertices["color"][:, :3] * (1 + (below - 1) * low)
    return vertices
