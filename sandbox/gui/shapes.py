"""Shapes as records of 16 floats, as shapes.vert reads them.

A record is four vectors: `a`, `b`, the color, and `c`, which starts with the kind.

| Kind    | a                    | b                          | rest of c      |
|---------|----------------------|----------------------------|----------------|
| BOX     | center, half size    | direction, radius, stroke  | blur, quarter  |
| CAPSULE | start, end           | -, -, radius, -            |                |
| RIBBON  | start, end           | the miter at each          | half width     |
| QUAD    | one edge             | the opposite edge          |                |
| GLYPH   | anchor, offset in px | size, the text's shift     | place in atlas |
| PICTURE | top edge             | bottom edge                | size in px     |

A box with a `quarter`, such as (-1, 1), shows only the part that lies that way from its center.
"""

from struct import Struct

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sandbox.core.palette import Color
from sandbox.gui.rect import Rect

BOX, CAPSULE, RIBBON, QUAD, GLYPH, PICTURE = range(6)
RECORD = Struct("16f")
Records = NDArray[np.float32]
ALPHA, KIND = 11, 12

_LONGEST_MITER = 2.0
# For BOX, CAPSULE, RIBBON and QUAD: which pairs of floats are places, and which turn with them.
_MOVES = np.tri(8, dtype=np.complex64)[[0, 1, 1, 3]]
_TURNS = np.tri(8, dtype=np.complex64)[[2, 1, 3, 3]]
_TURNS[BOX, 1] = 0


def rows_of(records: bytearray) -> Records:
    return np.frombuffer(records, np.float32).reshape(-1, 16)


def blank(kind: int, count: int, color: ArrayLike) -> Records:
    records = np.zeros((count, 16), np.float32)
    records[:, 8:12] = color
    records[:, KIND] = kind
    return records


def upright(rect: Rect, color: Color) -> bytes:
    """A rectangle with hard edges."""
    left, top, right, bottom = rect.x, rect.y, rect.right, rect.bottom
    return RECORD.pack(left, top, right, top, left, bottom, right, bottom, *color, QUAD, 0, 0, 0)


def ribbon(points: ArrayLike, color: ArrayLike, width: ArrayLike, closed: bool) -> Records:
    """Segments that meet edge to edge, so a translucent line has no blots at its joints."""
    path = np.ascontiguousarray(points, np.float32).reshape(-1, 2).view(np.complex64)[:, 0]
    if len(path) < 2:
        return blank(RIBBON, 0, 0)
    if closed:
        path = np.append(path, path[0])
    records = blank(RIBBON, len(path) - 1, color)
    records[:, 13] = np.multiply(width, 0.5)
    pairs = records.view(np.complex64)
    pairs[:, 0], pairs[:, 1] = path[:-1], path[1:]
    steps = path[1:] - path[:-1]
    if not steps.all():  # a repeated point has no direction
        records, steps = records[steps != 0], steps[steps != 0]
    if not len(steps):
        return records
    normals = 1j * steps / (np.abs(steps) + 1e-12)
    first, last = (normals[-1:], normals[:1]) if closed else (normals[:1], normals[-1:])
    padded = np.concatenate((first, normals, last))
    halfway = (padded[:-1] + padded[1:]) / 2
    size = np.abs(halfway) + 1e-6
    miters = halfway / (size * np.maximum(size, 1 / _LONGEST_MITER))
    pairs = records.view(np.complex64)
    pairs[:, 2], pairs[:, 3] = miters[:-1], miters[1:]
    return records


class Stamp:
    """Shapes recorded once, to be drawn at any place and angle. It holds no text or pictures."""

    def __init__(self, records: bytearray) -> None:
        self._records = bytes(records)
        self._pairs = np.frombuffer(self._records, np.complex64).reshape(-1, 8)
        kinds = rows_of(records)[:, KIND].astype(int)
        self._moves, self._turns = _MOVES[kinds], _TURNS[kinds]

    def placed(self, origin: complex, turn: complex, opacity: float) -> bytes:
        if (origin, turn, opacity) == (0, 1, 1):
            return self._records
        pairs = self._pairs * (1 + self._turns * (turn - 1)) + self._moves * origin
        if opacity < 1:
            pairs.view(np.float32)[:, ALPHA] *= opacity
        return bytes(pairs.tobytes())
