"""Light and shade: how the sun tones a slope, and the shadows that things cast."""

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core.palette import Color
from sandbox.scenery.brush import Bounds, Brush, strokes, within
from sandbox.scenery.items import Items
from sandbox.scenery.looks import stature
from sandbox.track.arrays import Flags, Floats, Vectors, as_xy

SHADOW_FALL = 0.5 - 0.42j
"""Where the shadow of a point one meter up falls."""
TO_SUN = -SHADOW_FALL / abs(SHADOW_FALL)
LAMP_REACH = 19.0
"""The size of a lamp's pool of light."""

_SUNLIT, _SHADED = np.array([255.0, 252, 228, 0]), np.array([18.0, 30, 56, 0])
_SHADE_PER_GRADE = 1.5
_MOST_SHADE = 0.3
_ROUND_SHADOW = ((0.2, 0.8, 1.0),)
_CONE_SHADOW = ((0.1, 0.3, 1.0), (0.3, 0.6, 0.66), (0.6, 0.9, 0.33))
"""Tiers: from what share of the height, to what share, and how wide."""


def toned(colors: ArrayLike, tone: ArrayLike) -> Floats:
    """Colors moved that share of the way to sunlight or, below 0, to shade."""
    share = np.asarray(tone, float)[..., None]
    change = (np.where(share > 0, _SUNLIT, _SHADED) - colors) * np.abs(share)
    change[..., 3] = 0  # the opacity stays
    return np.asarray(colors + change)


def slope_tone(uphill: Vectors) -> Floats:
    """For ground with that gradient. The shade of a steep slope levels off."""
    facing_sun = -(uphill * TO_SUN.conjugate()).real
    return np.asarray(_MOST_SHADE * np.tanh(facing_sun * _SHADE_PER_GRADE / _MOST_SHADE))


def cast_wall_shadows(
    brush: Brush, starts: Vectors, ends: Vectors, heights: ArrayLike, color: ArrayLike
) -> None:
    """Call inside `brush.blending("shadow")`."""
    fall = np.multiply(heights, SHADOW_FALL)
    far_starts, far_ends = starts + fall, ends + fall
    corners = np.column_stack((starts, ends, far_ends, starts, far_ends, far_starts))
    brush.triangles(as_xy(corners.ravel()), color)
    soft = max(0.35, 1.5 * brush.px)
    starts = starts + 1.5 * soft * -TO_SUN  # or the soft edge would show on the sunny side
    edges = np.append(starts, far_starts), np.append(far_starts, far_ends)
    strokes(brush, *edges, color, 1.3 * soft, soft)


def cast_item_shadows(brush: Brush, items: Items, color: Color) -> None:
    """Call inside `brush.blending("shadow")`."""
    model = items.model
    heights = model.height * model.size[1] * stature(items)
    if model.is_rounded:
        centers, blur = as_xy(items.place + 0.3 * heights * SHADOW_FALL), max(0.5, brush.px)
        brush.boxes(
            centers, items.length, items.width, items.facing, color, 0.4 * items.width, blur
        )
        return
    if model.shape == "box":
        heights = np.minimum(heights, 1.3 * items.width)  # its tallest parts are few or thin
        corners = items.corners
        ends = np.roll(corners, -1, axis=1)
        cast_wall_shadows(brush, corners.ravel(), ends.ravel(), np.repeat(heights, 4), color)
        return
    fall, girth = heights * SHADOW_FALL, items.width * min(1.0, model.solid * 1.5 or 1.0)
    soft = np.maximum(girth * 0.16, brush.px)
    tiers = _CONE_SHADOW if model.shape == "cone" and not model.is_far(brush.px) else _ROUND_SHADOW
    for low, high, share in tiers:
        strokes(
            brush, items.place + fall * low, items.place + fall * high, color, girth * share, soft
        )


def show_in(items: Items, bounds: Bounds) -> Flags:
    """Which of them, or of their shadows, may be seen in a box."""
    half_shadow = items.model.shadow_length * items.width / 2
    return within(bounds, items.place - TO_SUN * half_shadow, items.reach - half_shadow)
