"""Paints what stands on the land, with its shadows, and the lamplight at night."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
import shapely

from sandbox.core.palette import Color, rgb
from sandbox.scenery.brush import Bounds, Brush, grown, meets
from sandbox.scenery.buildings import paint_flat_roof
from sandbox.scenery.footprints import rings
from sandbox.scenery.items import Items
from sandbox.scenery.light import LAMP_REACH, TO_SUN, cast_item_shadows, cast_wall_shadows, toned
from sandbox.scenery.models import FAR_DISC, MODELS, Part
from sandbox.scenery.placement import Scenery
from sandbox.scenery.themes import ThemeStyle
from sandbox.track.arrays import Floats, Vectors, as_xy, distances_along

_ROOF_CONTRAST = 0.16
_TALLEST_SHADOW = 30.0
"""A taller building's would darken whole streets."""
_RAIL, _RAIL_POST = rgb("e4e8ea"), rgb("59626e")
_POST_PITCH = 3.0
_LAMPLIGHT = (255, 190, 70, 190)
_LAMP_AIM = 5.5
"""How far toward the road a lamp's pool of light lies."""


def paint_flat_items(brush: Brush, style: ThemeStyle, groups: Sequence[Items]) -> Iterator[None]:
    """Paving goes over the tufts and pebbles."""
    flat = (items for items in groups if not items.model.height)
    for items in sorted(flat, key=lambda items: items.model.size[1]):
        _paint_items(brush, style, items)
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
        _paint_items(brush, style, items)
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
                pools = as_xy(items.place + 1j * items.facing * _LAMP_AIM)
                for size in (LAMP_REACH, LAMP_REACH / 2):
                    brush.boxes(pools, size, size, 1, _LAMPLIGHT, size / 2, size)
            else:
                _paint_items(brush, style, items, glow=4.0)
    for items in groups:
        yield
        _paint_items(brush, style, items, glow=0.0)


def _paint_items(brush: Brush, style: ThemeStyle, items: Items, glow: float | None = None) -> None:
    """With a `glow`, only the parts that shine, spread by that many meters."""
    is_far = glow is None and items.model.is_far(brush.px)
    parts = _parts_table(items.kind, style.colors.get(items.kind), glow is not None, is_far)
    variant = items.variant[:, None]
    across = parts.width * items.width[:, None]
    along = np.where(np.isnan(parts.length), across, parts.length * items.length[:, None])
    shown = (parts.least <= variant) & (variant < parts.most) & (along * across > brush.px**2)
    item, part = np.nonzero(shown)
    facing, length, width = items.facing[item], items.length[item], items.width[item]
    centers = (parts.x[part] * length + 1j * parts.y[part] * width) * facing
    centers += items.place[item] + parts.lift[part] * width
    draw = items.variant[item] * parts.color_stride[part]
    choice = parts.first_color[part] + (draw - np.floor(draw)) * parts.color_count[part]
    colors = parts.colors.take(choice.astype(int), axis=0)
    tones = parts.tone[part] + (parts.slope[part] * facing).real
    spread = glow or 0.0
    if spread:  # a small light has little to spread
        colors[:, 3] *= np.minimum(along[shown] / 12, 1.0)
    along, across = along[shown] + spread, across[shown] + spread
    radius = np.minimum(along, across) / 2 * (1 if spread else parts.rounding[part])
    brush.boxes(
        as_xy(centers), along, across, facing * parts.turn[part], toned(colors, tones), radius,
        1.5 * spread,
    )  # fmt: skip


class _PartsTable:
    """The fields of a model's parts as arrays, with an entry for each part."""

    def __init__(self, parts: Sequence[Part], own_colors: tuple[Color, ...]) -> None:
        def column(field: str) -> Floats:
            return np.array([getattr(part, field) for part in parts], float)

        self.x, self.y, self.length, self.width = map(column, ("x", "y", "length", "width"))
        self.rounding, self.tone = column("rounding"), column("tone")
        self.least, self.most = column("variants").T
        self.turn, self.lift = np.exp(1j * column("turn")), column("lift") * TO_SUN
        self.slope = np.array([part.slope for part in parts]) * TO_SUN.conjugate() * _ROOF_CONTRAST
        choices = [part.colors or own_colors for part in parts]
        self.colors = np.concatenate(choices, dtype=float)
        self.color_count = np.array([len(each) for each in choices])
        self.first_color = self.color_count.cumsum() - self.color_count
        # A part that has colors of its own draws one by itself; the others share the item's.
        has_colors = [bool(part.colors) for part in parts]
        self.color_stride = np.where(has_colors, 37 + 11.3 * np.arange(len(parts)), 97)


@cache
def _parts_table(
    kind: str, colors: tuple[Color, ...] | None, only_glowing: bool, is_far: bool
) -> _PartsTable:
    model = MODELS[kind]
    parts = (FAR_DISC, model.parts[-1]) if is_far else model.parts
    shown = [part for part in parts if part.glows or not only_glowing]
    return _PartsTable(shown, colors or model.colors)


def _paint_rail(brush: Brush, rail: Vectors) -> None:
    if brush.px > 0.3:
        brush.polyline(as_xy(rail), _RAIL, max(0.4, 0.7 * brush.px))
    else:
        brush.polyline(as_xy(rail), _RAIL_POST, 0.5)
        reached = distances_along(rail)
        posts = np.interp(np.arange(0, reached[-1], _POST_PITCH), reached, rail)
        brush.boxes(as_xy(posts), 0.72, 0.72, 1, _RAIL_POST, 0.36)
        brush.polyline(as_xy(rail), _RAIL, 0.3)
