"""The one light: which way shadows fall, and how a slope is shaded."""

import numpy as np
from numpy.typing import ArrayLike

from sandbox.scenery.brush import Brush, strokes
from sandbox.track.arrays import Floats, Vectors, as_xy

SHADOW_FALL = 0.5 - 0.42j
"""Where the shadow of a point one meter up falls."""
TO_SUN = -SHADOW_FALL / abs(SHADOW_FALL)

_SUNLIT, _SHADED = np.array([255.0, 252, 228, 0]), np.array([18.0, 30, 56, 0])
_SHADE_PER_GRADE = 1.5
_MOST_SHADE = 0.3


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


def cast_shadows(
    brush: Brush, starts: Vectors, ends: Vectors, heights: ArrayLike, color: ArrayLike
) -> None:
    """Of upright walls. Call inside `brush.blending("shadow")`."""
    fall = np.multiply(heights, SHADOW_FALL)
    far_starts, far_ends = starts + fall, ends + fall
    corners = np.column_stack((starts, ends, far_ends, starts, far_ends, far_starts))
    brush.triangles(as_xy(corners.ravel()), color)
    soft = max(0.35, 1.5 * brush.px)
    starts = starts + 1.5 * soft * -TO_SUN  # or the soft edge would show on the sunny side
    edges = np.append(starts, far_starts), np.append(far_starts, far_ends)
    strokes(brush, *edges, color, 1.3 * soft, soft)
