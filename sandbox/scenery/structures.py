"""Paints what stands on the land, with its shadows, and the lamplight at night."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from sandbox.core.palette import rgb
from sandbox.scenery.brush import Bounds, Brush, grown, meets
from sandbox.scenery.buildings import paint_flat_roof
from sandbox.scenery.footprints import rings
from sandbox.scenery.items import Items
from sandbox.scenery.light import LAMP_REACH, cast_item_shadows, cast_wall_shadows
from sandbox.scenery.placement import Scenery
from sandbox.scenery.plans import paint_items
from sandbox.scenery.themes import ThemeStyle
from sandbox.track.arrays import Vectors, as_xy, distances_along

_TALLEST_SHADOW = 30.0
"""A taller building's would darken whole streets."""
RAIL, RAIL_POST = rgb("e4e8ea"), rgb("59626e")
_POST_PITCH = 3.0
_LAMPLIGHT = (255, 190, 70, 190)
LAMP_AIM = 5.5
"""How far toward the road a lamp's pool of light lies."""


def paint_flat_items(brush: Brush, style: ThemeStyle, groups: Sequence[Items]) -> Iterator[None]:
    """Paving goes over the tufts and pebbles."""
    flat = (items for items in groups if not items.model.height)
    for items in sorted(flat, key=lambda items: items.model.size[1]):
        paint_items(brush, style, items)
        yield


def paint_structures(
    brush: Brush, scenery: Scenery, bounds: Bounds, groups: Sequence[Items]
) -> Iterator[None]:
    style, track = scenery.style, scenery.track
    standing = [items for items in groups if items.model.height]
    rails = [rail for rail in scenery.guardrails if meets(grown(bounds, 3.0), rail)]
    walls = [(rail, 1.0) for rail in rails]
    for index in scenery.buildings.touching(shapely.box(*bounds), _TALLEST_SHADOW):
        height = min(track.spec.buildings[index].height, _TALLEST_SHADOW)
        walls += [(ring, height) for ring in rings(scenery.buildings.shapes[index])]
    yield
    with brush.blending("shadow"):
        for items in standing:
            cast_item_shadows(brush, items, style.shadow)
        if walls:
            starts = np.concatenate([wall[:-1] for wall, _ in walls])
            ends = np.concatenate([wall[1:] for wall, _ in walls])
            heights = np.concatenate([np.full(len(wall) - 1, height) for wall, height in walls])
            cast_wall_shadows(brush, starts, ends, heights, style.shadow)
    yield
    for rail in rails:
        _paint_rail(brush, rail)
    for index in scenery.buildings.touching(shapely.box(*bounds), brush.px):
        paint_flat_roof(brush, style, scenery.buildings.shapes[index])
        yield
    for items in sorted(standing, key=lambda items: items.model.height * items.model.size[1]):
        paint_items(brush, style, items)
        yield


def paint_night(brush: Brush, style: ThemeStyle, groups: Sequence[Items]) -> Iterator[None]:
    assert style.night
    groups = [items for items in groups if any(part.glows for part in items.model.parts)]
    yield
    brush.tint(style.night)
    for items in groups:
        yield
        with brush.blending("light"):
            if items.kind == "lamp":
                pools = as_xy(items.place + 1j * items.facing * LAMP_AIM)
                for size in (LAMP_REACH, LAMP_REACH / 2):
                    brush.boxes(pools, size, size, 1, _LAMPLIGHT, size / 2, size)
            else:
                paint_items(brush, style, items, glow=4.0)
    for items in groups:
        yield
        paint_items(brush, style, items, glow=0.0)


def _paint_rail(brush: Brush, rail: Vectors) -> None:
    if brush.px > 0.3:
        brush.polyline(as_xy(rail), RAIL, max(0.4, 0.7 * brush.px))
    else:
        brush.polyline(as_xy(rail), RAIL_POST, 0.5)
        reached = distances_along(rail)
        posts = np.interp(np.arange(0, reached[-1], _POST_PITCH), reached, rail)
        brush.boxes(as_xy(posts), 0.72, 0.72, 1, RAIL_POST, 0.36)
        brush.polyline(as_xy(rail), RAIL, 0.3)
