"""The pools of light that lamps and neon throw on the ground at night."""

import numpy as np

from sandbox.render.meshes import decals
from sandbox.render.meshes.mesh import Vertices
from sandbox.scenery.items import Items
from sandbox.scenery.light import LAMP_REACH
from sandbox.scenery.looks import looks_of
from sandbox.scenery.structures import LAMP_AIM
from sandbox.scenery.themes import ThemeStyle
from sandbox.track.arrays import Floats

_LAMPLIGHT = 255, 186, 96, 255
_NEON_REACH, _NEON_STRENGTH = 22.0, 0.55


def light_pools(items: Items, style: ThemeStyle, ground: Floats) -> Vertices:
    """Each is a box, in which the shader fades the light to nothing."""
    glowing = [index for index, part in enumerate(items.model.parts) if part.glows and part.low < 8]
    if not style.night or not glowing:
        return decals.NO_DECALS
    if items.kind == "lamp":
        middle, half = items.place + 1j * items.facing * LAMP_AIM, items.facing * LAMP_REACH * 0.75
        pools = decals.strokes(middle - half, middle + half, 1.4 * LAMP_REACH, _LAMPLIGHT)
        return decals.laid(pools, ground.repeat(6))
    looks = looks_of(items.kind, style)
    widest = np.array(max(glowing, key=lambda index: items.model.parts[index].length))
    lit = looks.has(items.variant, widest)
    items = items[lit]
    colors = looks.colors(items.variant, widest) * (1, 1, 1, _NEON_STRENGTH)
    half = items.facing * (items.length + _NEON_REACH) / 2
    pools = decals.strokes(
        items.place - half, items.place + half, items.width + 1.5 * _NEON_REACH, colors
    )
    return decals.laid(pools, ground[lit].repeat(6))
