"""What a track is painted with, in the window or on a card, and the box that a picture covers."""

from contextlib import AbstractContextManager
from typing import Literal, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sandbox.core.palette import Color
from sandbox.track.arrays import Flags, Vectors, as_xy

Bounds = tuple[float, float, float, float]
"""The least x and y, then the greatest."""

Blending = Literal["shadow", "light"]
"""A shadow subtracts its color, once however many overlap. A light brightens what lies there by
its color's share."""


class Brush(Protocol):
    """See `Painter` for what each shape is. Places are in meters."""

    @property
    def px(self) -> float:
        """Meters to a pixel."""

    def boxes(
        self, centers: ArrayLike, length: ArrayLike, width: ArrayLike, facing: ArrayLike,
        color: ArrayLike, radius: ArrayLike = 0, blur: ArrayLike = 0,
    ) -> None: ...  # fmt: skip

    def triangles(self, corners: ArrayLike, color: ArrayLike) -> None: ...

    def strip(self, one_side: ArrayLike, other_side: ArrayLike, color: ArrayLike) -> None: ...

    def polygon(self, points: ArrayLike, color: Color) -> None: ...

    def polyline(
        self, points: ArrayLike, color: ArrayLike, width: ArrayLike = 1, closed: bool = False
    ) -> None: ...

    def gradient(self, rgb: NDArray[np.uint8], bounds: Bounds) -> None: ...

    def blending(self, how: Blending) -> AbstractContextManager[None]: ...

    def tint(self, color: Color) -> None: ...


def strokes(
    brush: Brush, starts: Vectors, ends: Vectors, color: ArrayLike, width: ArrayLike,
    blur: ArrayLike = 0,
) -> None:  # fmt: skip
    """Separate lines with round ends."""
    step = ends - starts
    facing, radius = np.exp(1j * np.angle(step)), np.multiply(width, 0.5)
    brush.boxes(as_xy(starts + step / 2), np.abs(step) + width, width, facing, color, radius, blur)


def grown(bounds: Bounds, margin: float) -> Bounds:
    left, bottom, right, top = bounds
    return left - margin, bottom - margin, right + margin, top + margin


def within(bounds: Bounds, places: Vectors, reach: ArrayLike = 0.0) -> Flags:
    """Which places are inside, or within their own reach of it."""
    left, bottom, right, top = bounds
    apart, reach = places - complex(left + right, bottom + top) / 2, np.abs(reach)
    across = np.abs(apart.real) < (right - left) / 2 + reach
    return across & (np.abs(apart.imag) < (top - bottom) / 2 + reach)


def meets(bounds: Bounds, outline: Vectors) -> bool:
    """Whether the box around an outline reaches into this one."""
    left, bottom, right, top = bounds
    x, y = outline.real, outline.imag
    return bool(x.min() < right and x.max() > left and y.min() < top and y.max() > bottom)
