"""Paints what stands on the land, with its shadows, and the lamplight at night."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
import shapely

from sandbox.core.palette import Color, rgb
from sandbox.scenery.brush import Bounds, Brush, grown, meets, strokes
from sandbox.scenery.buildings import paint_flat_roof
from sandbox.scenery.footprints import rings
from sandbox.scenery.items import Items
from sandbox.scenery.layout import LAMP_REACH, Scenery
from sandbox.scenery.light import SHADOW_FALL, TO_SUN, cast_shadows, toned
from sandbox.scenery.models import FAR_DISC, MODELS, Part
from sandbox.scenery.themes import ThemeStyle
from sandbox.track.arrays import Floats, Vectors, as_xy, distances_along

_ROOF_CONTRAST = 0.16
_DETAILED_PX = 8
"""Round things smaller than this are only a disc with their top part on it."""
_TALLEST_SHADOW = 30.0
"""A taller building's would darken whole streets."""
_ROUND_SHADOW = ((0.2, 0.8, 1.0),)
_CONE_SHADOW = ((0.1, 0.3, 1.0), (0.3, 0.6, 0.66), (0.6, 0.9, 0.33))
"""Tiers: from what share of the height, to what share, and how wide."""
_RAIL, _RAIL_POST = rgb("e4e8ea"), rgb("59626e")
_POST_PITCH = 3.0
_LAMPLIGHT = (255, 190, 70, 190)
_LAMP_AIM = 5.5
"""How far toward the road a lamp's pool of light lies."""


def paint_flat_items(brush: Brush, style: ThemeStyle, groups: Sequence[Items]) -> None:
    """Paving goes over the tufts and pebbles."""
    flat = (items for items in groups if not MODELS[items.kind].height)
    for items in sorted(flat, key=lambda items: MODELS[items.kind].size[1]):
        paint_items(brush, style, items)


def paint_structures(
    brush: Brush, scenery: Scenery, bounds: Bounds, groups: Sequence[Items]
) -> Iterator[None]:
    """It pauses after the shadows and after the roofs."""
    style, track = scenery.style, scenery.track
    standing = [items for items in groups if MODELS[items.kind].height]
    buildings = scenery.buildings.touching(shapely.box(*bounds), _TALLEST_SHADOW)
    rails = [rail for rail in scenery.guardrails if meets(grown(bounds, 3.0), rail)]
    with brush.blending("shadow"):
        for items in standing:
            _paint_shadows(brush, items, style.shadow)
        walls = [(rail, 1.0) for rail in rails]
        for index in buildings:
            height = min(track.spec.buildings[index].height, _TALLEST_SHADOW)
            walls += [(ring, height) for ring in rings(scenery.buildings.shapes[index])]
        if walls:
            starts = np.concatenate([wall[:-1] for wall, _ in walls])
            ends = np.concatenate([wall[1:] for wall, _ in walls])
            heights = np.concatenate([np.full(len(wall) - 1, height) for wall, height in walls])
            cast_shadows(brush, starts, ends, heights, style.shadow)
    yield
    for rail in rails:
        _paint_rail(brush, rail)
    for index in buildings:
        paint_flat_roof(brush, style, scenery.buildings.shapes[index])
    if len(buildings):
        yield
    for items in sorted(standing, key=lambda i: MODELS[i.kind].height * MODELS[i.kind].size[1]):
        paint_items(brush, style, items)


def paint_night(brush: Brush, style: ThemeStyle, bounds: Bounds, groups: Sequence[Items]) -> None:
    assert style.night
    groups = [items for items in groups if any(part.glows for part in MODELS[items.kind].parts)]
    left, bottom, right, top = bounds
    with brush.blending("tint"):
        middle = (left + right) / 2, (bottom + top) / 2
        brush.boxes(middle, 2 * (right - left), 2 * (top - bottom), 1, style.night)
    with brush.blending("light"):
        for items in groups:
            if items.kind == "lamp":
                pools = as_xy(items.place + 1j * items.facing * _LAMP_AIM)
                for size in (LAMP_REACH, LAMP_REACH / 2):
                    brush.boxes(pools, size, size, 1, _LAMPLIGHT, size / 2, size)
            else:
                paint_items(brush, style, items, glow=4.0)
    for items in groups:
        paint_items(brush, style, items, glow=0.0)


def paint_items(brush: Brush, style: ThemeStyle, items: Items, glow: float | None = None) -> None:
    """With a `glow`, only the parts that shine, spread by that many meters."""
    is_far = glow is None and _is_far(brush, items)
    parts, table, choices = _tabulate(
        items.kind, style.colors.get(items.kind), glow is not None, is_far
    )
    x, y, length, width, rounding, tone, turn, lift, least, most, count, first = table.real[:12]
    facing, variant = items.facing[:, None], items.variant[:, None]
    across = width * items.width[:, None]
    along = np.where(np.isnan(length), across, length * items.length[:, None])
    centers = (x * items.length[:, None] + 1j * y * items.width[:, None]) * facing
    centers += items.place[:, None] + lift * TO_SUN * items.width[:, None]
    shown = (least <= variant) & (variant < most) & (along * across > brush.px**2)
    # A part that has colors of its own draws one by itself; the others share the item's.
    draw = (variant * np.where(first > 0, 37 + 11.3 * np.arange(len(parts)), 97)) % 1
    colors = choices[(first + draw * count).astype(int)[shown]]
    tones = tone + (table[12] * facing * TO_SUN.conjugate()).real * _ROOF_CONTRAST
    spread = glow or 0.0
    if spread:  # a small light has little to spread
        colors[:, 3] *= np.minimum(along[shown] / 12, 1.0)
    along, across = along[shown] + spread, across[shown] + spread
    radius = np.minimum(along, across) / 2 * (1 if spread else (rounding + 0 * variant)[shown])
    brush.boxes(
        as_xy(centers[shown]), along, across, (facing * np.exp(1j * turn))[shown],
        toned(colors, tones[shown]), radius, 1.5 * spread,
    )  # fmt: skip


def _is_far(brush: Brush, items: Items) -> bool:
    model = MODELS[items.kind]
    return model.shape != "box" and model.size[1] < _DETAILED_PX * brush.px


@cache
def _tabulate(
    kind: str, own: tuple[Color, ...] | None, glowing: bool, is_far: bool
) -> tuple[list[Part], Vectors, Floats]:
    """A model's parts, their numbers with a column each, and all the colors that they index."""
    model = MODELS[kind]
    own = own or model.colors
    every = (FAR_DISC, model.parts[-1]) if is_far else model.parts
    parts = [part for part in every if part.glows or not glowing]
    choices, columns = list(own), []
    for part in parts:
        length = np.nan if part.length is None else part.length
        first = len(choices) if part.colors else 0
        choices += part.colors
        columns.append((
            part.x, part.y, length, part.width, part.rounding, part.tone, part.turn, part.lift,
            *part.variants, len(part.colors or own), first, part.slope,
        ))  # fmt: skip
    return parts, np.array(columns, complex).T, np.array(choices, float)


def _paint_shadows(brush: Brush, items: Items, color: Color) -> None:
    model = MODELS[items.kind]
    heights = model.height * items.width * (0.75 + 0.5 * (items.variant * 13 % 1))
    if model.is_rounded:
        centers, blur = as_xy(items.place + heights * SHADOW_FALL), max(0.5, brush.px)
        brush.boxes(
            centers, items.length, items.width, items.facing, color, 0.4 * items.width, blur
        )
        return
    if model.shape == "box":
        corners = items.corners
        ends = np.roll(corners, -1, axis=1)
        cast_shadows(brush, corners.ravel(), ends.ravel(), np.repeat(heights, 4), color)
        return
    fall, girth = heights * SHADOW_FALL, items.width * min(1.0, model.solid * 1.5 or 1.0)
    soft = np.maximum(girth * 0.16, brush.px)
    tiers = _CONE_SHADOW if model.shape == "cone" and not _is_far(brush, items) else _ROUND_SHADOW
    for low, high, share in tiers:
        strokes(
            brush, items.place + fall * low, items.place + fall * high, color, girth * share, soft
        )


def _paint_rail(brush: Brush, rail: Vectors) -> None:
    if brush.px > 0.3:
        brush.polyline(as_xy(rail), _RAIL, max(0.4, 0.7 * brush.px))
    else:
        brush.polyline(as_xy(rail), _RAIL_POST, 0.5)
        reached = distances_along(rail)
        posts = np.interp(np.arange(0, reached[-1], _POST_PITCH), reached, rail)
        brush.boxes(as_xy(posts), 0.72, 0.72, 1, _RAIL_POST, 0.36)
        brush.polyline(as_xy(rail), _RAIL, 0.3)
