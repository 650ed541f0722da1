"""A road's outline from its summary, which costs nothing to show while a list flies by."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sandbox.core import palette
from sandbox.formats.summaries import Summary
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect


def draw_outline(paint: Painter, rect: Rect, summary: Summary) -> None:
    paint.rect(rect, summary.color, 4)
    if summary.problem:
        paint.label("!", rect, theme.HEADING, palette.BAD, "center")
    elif summary.outline:
        places, room = _places(summary.outline), rect.inset(rect.height / 7)
        width, height = np.maximum(2 * places.max(axis=0), 1)
        route = places * min(room.width / width, room.height / height) + rect.center
        paint.polyline(route, palette.WALL, 2.4 + rect.height / 50)
        paint.polyline(route, palette.ROAD_LINE, 1 + rect.height / 200)


@lru_cache(256)
def _places(outline: str) -> NDArray[np.float64]:
    """About their middle, with y pointing down."""
    xy = np.frombuffer(bytes.fromhex(outline), np.uint8).reshape(-1, 2).astype(float)
    return np.asarray((xy - xy.max(axis=0) / 2) * (1, -1))
