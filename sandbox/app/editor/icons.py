"""Icons, stroked from SVG paths in a square of 24."""

from functools import cache
from itertools import pairwise

import numpy as np
from svgelements import Curve, Move, Path

from sandbox.app.ui.painter import Painter
from sandbox.app.ui.rect import Rect
from sandbox.app.ui.widgets import Icon
from sandbox.core.palette import Color
from sandbox.track.arrays import Floats

UNDO = "M8 5 L3.5 9.5 L8 14 M3.5 9.5 H15 A5 5 0 0 1 15 19.5 H10"
REDO = "M16 5 L20.5 9.5 L16 14 M20.5 9.5 H9 A5 5 0 0 0 9 19.5 H14"
GRID = "M9 4 V20 M15 4 V20 M4 9 H20 M4 15 H20"
ANGLE = "M20 19 H4 L15 5 M13 19 A9 9 0 0 0 9.6 12"
SPEED = "M5 18 A9 9 0 1 1 19 18 M12 13 L16 8"
ROBOT = "M5 8 H19 V19 H5 Z M12 8 V4 M9.5 12 V14 M14.5 12 V14"
CAR = "M4 11 L6.5 5.5 H17.5 L20 11 V19 M20 16.5 H4 M4 19 V11 H20 M7.5 13.8 H8 M16 13.8 H16.5"
FIT = "M4 9 V4 H9 M15 4 H20 V9 M20 15 V20 H15 M9 20 H4 V15"

_SIZE = 24
_STROKE = 1.6
_ALONG_CURVE = np.linspace(0, 1, 11)


@cache
def icon(path: str) -> Icon:
    pieces = _pieces(path) / _SIZE

    def draw(paint: Painter, rect: Rect, color: Color) -> None:
        placed = pieces * rect.width + (rect.x, rect.y)
        paint.lines(placed[:, 0], placed[:, 1], color, _STROKE)

    return draw


def _pieces(path: str) -> Floats:
    """The start and the end of each straight piece."""
    pieces: list[object] = []
    for segment in Path(path):
        if isinstance(segment, Curve):
            pieces += pairwise(segment.npoint(_ALONG_CURVE))
        elif not isinstance(segment, Move):
            pieces.append((tuple(segment.start), tuple(segment.end)))
    return np.array(pieces)
