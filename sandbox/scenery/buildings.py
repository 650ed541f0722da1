"""The roofs of an author's buildings, which may have any outline."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sandbox.core.palette import Color
from sandbox.scenery.brush import Brush
from sandbox.scenery.footprints import Shapes, holds, rings
from sandbox.scenery.items import Items, joined_by_kind, variants_at
from sandbox.scenery.land import FilledArea
from sandbox.scenery.light import toned
from sandbox.scenery.models import MODELS
from sandbox.scenery.themes import ThemeStyle
from sandbox.track.arrays import Vectors

DETAIL_PX = 0.5
"""With more meters than this to a pixel, a roof is one flat color."""

_LARGEST_HOUSE = 250.0
"""In square meters."""
_LONGEST_MODEL = 36.0
"""A model stretched further would have giant chimneys."""
_RECTANGULAR = 0.95
"""The share of the box around it that a building must fill to be drawn as a model."""
_VENT_PITCH, _VENT_SIZE, _MOST_VENTS = 8.0, 3.0, 15
_PARAPET = ((0.0, 0.22), (0.45, -0.2), (0.8, 0.0))
"""Insets and tones."""


def paint_flat_roof(brush: Brush, style: ThemeStyle, outline: BaseGeometry) -> None:
    color = roof_color(style, outline)
    for inset, tone in _PARAPET if brush.px <= DETAIL_PX else ((0.0, 0.0),):
        red, green, blue, alpha = toned(color, tone).astype(int).tolist()
        _roof(outline, inset).paint(brush, (red, green, blue, alpha))


def roof_color(style: ThemeStyle, outline: BaseGeometry) -> Color:
    kind = _kind_of(outline, style.night is not None)
    choices = style.colors.get(kind, MODELS[kind].colors)
    return choices[int(outline.area) % len(choices)]


@lru_cache(1024)
def _roof(outline: BaseGeometry, inset: float) -> FilledArea:
    return FilledArea(outline.buffer(-inset, join_style="mitre") if inset else outline)


def roof_items(outlines: Shapes, is_night: bool) -> list[Items]:
    """What goes on top of the flat roofs: a whole model if one fits, or else vents and a sign."""
    return joined_by_kind(items for outline in outlines for items in items_on(outline, is_night))


def _kind_of(outline: BaseGeometry, is_night: bool) -> str:
    return "tower" if is_night else "warehouse" if outline.area > _LARGEST_HOUSE else "house"


@lru_cache(1024)
def items_on(outline: BaseGeometry, is_night: bool) -> list[Items]:
    return [items for items in _fit_items(outline, is_night) if len(items)]


def _fit_items(outline: BaseGeometry, is_night: bool) -> Iterator[Items]:
    if outline.area < 4:
        return
    corners = rings(shapely.oriented_envelope(outline))[0][:4]
    across, along = sorted(np.diff(corners[:3]).tolist(), key=abs)
    middle, facing = corners.mean(keepdims=True), along / abs(along)
    if abs(along) < _LONGEST_MODEL and outline.area > _RECTANGULAR * abs(along * across):
        yield _items(_kind_of(outline, is_night), middle, facing, abs(along), abs(across))
        return
    spots = (middle + _vents_along(along) + _vents_along(across)[:, None]).ravel()
    spots = spots[holds(outline.buffer(-_VENT_SIZE), spots)]
    yield _items("vents", spots, facing, _VENT_SIZE, _VENT_SIZE)
    if is_night:
        rim = rings(outline)[0]
        longest = np.argmax(np.abs(np.diff(rim)))
        start, end = rim[longest : longest + 2]
        wall = end - start
        yield _items(
            "sign", np.array([start + wall / 2]), wall / abs(wall), min(0.7 * abs(wall), 18), 0.5
        )


def _vents_along(side: complex) -> Vectors:
    """Evenly spread, from the middle of a side."""
    count = min(max(1, round(abs(side) / _VENT_PITCH)), _MOST_VENTS)
    return np.asarray(((np.arange(count) + 0.5) / count - 0.5) * side)


def _items(kind: str, places: Vectors, facing: complex, length: float, width: float) -> Items:
    each = np.ones(len(places))
    facings = np.full_like(places, facing)
    return Items(kind, places, facings, each * length, each * width, variants_at(places))
