"""Small signs for buttons. Each fills the middle of a rectangle."""

import numpy as np

from sandbox.core.palette import Color
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect

_STAR = -1j * np.exp(2j * np.pi * np.arange(10) / 10) * np.tile((7.5, 3.3), 5)


def star(paint: Painter, rect: Rect, color: Color, filled: bool = True) -> None:
    corners = np.column_stack((_STAR.real + rect.center_x, _STAR.imag + rect.center_y))
    if filled:
        paint.polygon(corners, color)
    else:
        paint.polyline(corners, color, 1.2, closed=True)


def dots(paint: Painter, rect: Rect, color: Color) -> None:
    for step in (-6, 0, 6):
        paint.circle(rect.center_x + step, rect.center_y, 1.8, color)


def funnel(paint: Painter, rect: Rect, color: Color) -> None:
    x, y = rect.center
    for down, half in ((-5, 7), (0, 4.5), (5, 2)):
        paint.line(x - half, y + down, x + half, y + down, color, 1.8)
