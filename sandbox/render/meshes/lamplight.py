"""The light of lamps and neon at night. None of it moves, so it is stored in the vertices."""

import numpy as np

from sandbox.render.meshes.facets import Facets
from sandbox.render.meshes.markings import inside
from sandbox.render.meshes.mesh import Vertices, raised
from sandbox.scenery.brush import Bounds
from sandbox.scenery.items import Items
from sandbox.scenery.looks import looks_of, stature
from sandbox.scenery.structures import LAMP_AIM
from sandbox.scenery.themes import ThemeStyle
from sandbox.track.arrays import Floats, Vectors

_LAMPLIGHT, _LAMP_RADIUS = np.array([290.0, 150, 50]), 11.5
_NEON_STRENGTH, _NEON_REACH = 0.36, 11.0
"""The reach is from the walls."""
_SPACING, _MARGIN = 2.0, 8
"""Of the grid that holds the light: meters between nodes, and nodes past each side of a square."""
_HIGHEST = 9.0


class Lamplight:
    """On the ground of one square."""

    def __init__(
        self, bounds: Bounds, groups: list[Items], style: ThemeStyle, facets: Facets
    ) -> None:
        self.heads = np.concatenate(
            [
                np.zeros((0, 3)),
                *(_heads(items, bounds, facets) for items in groups if items.kind == "lamp"),
            ]
        )
        """Where each street lamp shines from."""
        left, bottom, right, _ = bounds
        steps = np.arange(-_MARGIN, (right - left) / _SPACING + _MARGIN + 1) * _SPACING
        nodes = complex(left, bottom) + steps + 1j * steps[:, None]
        light = sum(
            (_light_of(items, style, nodes) for items in groups), np.zeros((*nodes.shape, 3))
        )
        self._first, self._light = nodes[0, 0], 255 * np.tanh(light / 255)

    def at(self, places: Vectors) -> Floats:
        """RGB."""
        spot, last = (places - self._first) / _SPACING + (0.5 + 0.5j), len(self._light) - 1
        return np.asarray(
            self._light[spot.imag.astype(int).clip(0, last), spot.real.astype(int).clip(0, last)]
        )

    def shine_on(self, vertices: Vertices, ground: float | None = None) -> None:
        """It fades with the height above the `ground`, if that is given."""
        x, y, z = vertices["position"].T
        light = self.at(x + 1j * y)
        if ground is not None:
            light *= (1 - (z - ground) / _HIGHEST).clip(0, 1)[:, None]
        vertices["lamps"][:, :3] = light


def _heads(lamps: Items, bounds: Bounds, facets: Facets) -> Floats:
    lamps = lamps[inside(bounds, lamps.place)]
    head, size = next(part for part in lamps.model.parts if part.glows), stature(lamps)
    places = lamps.place + head.at * lamps.facing * size
    return raised(places, facets.heights_at(lamps.place) + head.low * size)


def _light_of(items: Items, style: ThemeStyle, nodes: Vectors) -> Floats | float:
    parts = items.model.parts
    glowing = [index for index, part in enumerate(parts) if part.glows and part.low < 8]
    if not glowing:
        return 0.0
    if items.kind == "lamp":
        away = np.abs(nodes[..., None] - items.place - 1j * items.facing * LAMP_AIM)
        return np.asarray(_falling_off(away / _LAMP_RADIUS).sum(axis=2)[..., None] * _LAMPLIGHT)
    looks = looks_of(items.kind, style)
    widest = np.array(max(glowing, key=lambda index: parts[index].length))
    items = items[looks.has(items.variant, widest)]
    local = (nodes[..., None] - items.place) / items.facing
    outside = (np.abs(local.real) - items.length / 2, np.abs(local.imag) - items.width / 2)
    away = np.hypot(*np.maximum(outside, 0))
    colors = looks.colors(items.variant, widest)[:, :3]
    return np.asarray(_falling_off(away / _NEON_REACH) @ colors * _NEON_STRENGTH)


def _falling_off(share: Floats) -> Floats:
    return np.asarray(np.maximum(1 - share**2, 0) ** 3)
