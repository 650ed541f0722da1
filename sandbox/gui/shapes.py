"""Shapes as records of 16 floats, and the buffers that draw them in batches.

A record is four vectors: `a`, `b`, the color, and `c`, which starts with the kind.

| Kind    | a                    | b                          | rest of c      |
|---------|----------------------|----------------------------|----------------|
| BOX     | center, half size    | direction, radius, stroke  | blur           |
| CAPSULE | start, end           | -, -, radius, -            |                |
| RIBBON  | start, end           | the miter at each          | half width     |
| QUAD    | one edge             | the opposite edge          |                |
| GLYPH   | anchor, offset in px | size, the text's shift     | place in atlas |
| PICTURE | top edge             | bottom edge                | size in px     |

Software OpenGL pays for both sides of every branch at every pixel, so the choice is made here.
"""

from enum import IntEnum
from pathlib import Path
from struct import Struct
from typing import NamedTuple

import numpy as np
from arcade import gl
from numpy.typing import ArrayLike, NDArray

from sandbox.track.arrays import runs

BOX, CAPSULE, RIBBON, QUAD, GLYPH, PICTURE = range(6)
RECORD = Struct("16f")
Records = NDArray[np.float32]

_LONGEST_MITER = 2.0
# For BOX, CAPSULE, RIBBON and QUAD: which pairs of floats are places, and which turn with them.
_MOVES = np.tri(8, dtype=np.complex64)[[0, 1, 1, 3]]
_TURNS = np.tri(8, dtype=np.complex64)[[2, 1, 3, 3]]
_TURNS[BOX, 1] = 0


def blank(kind: int, count: int, color: ArrayLike) -> Records:
    records = np.zeros((count, 16), np.float32)
    records[:, 8:12] = color
    records[:, 12] = kind
    return records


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
        self._pairs = _rows(records).view(np.complex64).copy()
        kinds = _rows(records)[:, _KIND].astype(int)
        self._moves, self._turns = _MOVES[kinds], _TURNS[kinds]

    def placed(self, origin: complex, turn: complex, opacity: float) -> bytes:
        pairs = self._pairs * (1 + self._turns * (turn - 1)) + self._moves * origin
        if opacity < 1:
            pairs.view(np.float32)[:, _ALPHA] *= opacity
        return bytes(pairs.tobytes())


_CORNERS = np.array([0, 1, 2, 2, 1, 3], np.uint32)
_ALPHA, _KIND = 11, 12


class Shading(IntEnum):
    """The same numbers are in shapes.frag."""

    SOLID = 0
    SMOOTH = 1
    TEXTURED = 2
    EITHER = 3
    COPY = 4
    """A picture and nothing more, for which software OpenGL has a short cut."""
    SOFT = 5
    """For shadows and lights: the color is multiplied by how much it covers."""


class Batch(NamedTuple):
    shading: Shading
    start: int
    stop: int


def load_program(context: gl.Context, shading: Shading) -> gl.Program:
    folder = Path(__file__).parent
    return context.program(
        vertex_shader=(folder / "shapes.vert").read_text("utf-8"),
        fragment_shader=(folder / "shapes.frag").read_text("utf-8"),
        defines={"SHADING": str(shading.value)},
    )


class ShapeBuffer:
    """Each record is stored four times: software OpenGL instances slowly."""

    def __init__(self, context: gl.Context) -> None:
        self._vertices = context.buffer(reserve=RECORD.size, usage="stream")
        self._indices = context.buffer(reserve=_CORNERS.nbytes)
        layout = gl.BufferDescription(self._vertices, "4f 4f 4f 4f", ["a", "b", "color", "c"])
        self._geometry = context.geometry([layout], index_buffer=self._indices)
        self._indexed = 0
        self.batches: list[Batch] = []

    def fill(self, records: bytearray, shading: Shading | None = None) -> None:
        """As one batch, in the order given."""
        rows = _rows(records)
        if shading is None:
            shading = Shading.EITHER if rows[:, _KIND].max() >= GLYPH else Shading.SMOOTH
        self._store(rows, [Batch(shading, 0, len(rows))])

    def fill_with_text_last(self, records: bytearray) -> None:
        """Costs more to sort and less to draw, so it suits what is kept for several frames."""
        rows = _rows(records)
        is_text = rows[:, _KIND] == GLYPH
        shapes = rows[~is_text]
        is_solid = (shapes[:, _KIND] == QUAD) & (shapes[:, _ALPHA] == 255)
        solid = runs(is_solid) if is_solid.any() else []
        start, stop = max(solid, key=lambda run: run[1] - run[0], default=(0, 0))
        batches = [
            Batch(Shading.SMOOTH, 0, start),
            Batch(Shading.SOLID, start, stop),
            Batch(Shading.SMOOTH, stop, len(shapes)),
            Batch(Shading.TEXTURED, len(shapes), len(rows)),
        ]
        self._store(np.concatenate((shapes, rows[is_text])), batches)

    def draw(self, batch: Batch, program: gl.Program) -> None:
        first, last = batch.start * len(_CORNERS), batch.stop * len(_CORNERS)
        self._geometry.render(program, first=first, vertices=last - first)

    def _store(self, rows: Records, batches: list[Batch]) -> None:
        self.batches = [batch for batch in batches if batch.stop > batch.start]
        if len(rows) > self._indexed:
            self._indexed = 2 * len(rows)
            firsts = np.arange(self._indexed, dtype=np.uint32)[:, None] * 4
            _replace(self._indices, (firsts + _CORNERS).tobytes())
        if self.batches:
            _replace(self._vertices, rows.repeat(4, axis=0).tobytes())


def _rows(records: bytearray) -> Records:
    return np.frombuffer(records, np.float32).reshape(-1, 16)


def _replace(buffer: gl.Buffer, data: bytes) -> None:
    buffer.orphan(len(data))
    buffer.write(data)
