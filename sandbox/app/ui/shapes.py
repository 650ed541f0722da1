"""Shapes as records of 16 floats, and the buffer that draws any mix of them in one call.

A record is four vectors: `a`, `b`, the color, and `c`, which starts with the kind.

| Kind    | a                    | b                          | rest of c      |
|---------|----------------------|----------------------------|----------------|
| BOX     | center, half size    | direction, radius, stroke  | blur           |
| CAPSULE | start, end           | -, -, radius, -            |                |
| RIBBON  | start, end           | the miter at each          | half width     |
| QUAD    | one edge             | the opposite edge          |                |
| GLYPH   | anchor, offset in px | size, the text's shift     | place in atlas |
| PICTURE | top edge             | bottom edge                | size in px     |
"""

from pathlib import Path
from struct import Struct

import numpy as np
from arcade import gl
from numpy.typing import ArrayLike, NDArray

BOX, CAPSULE, RIBBON, QUAD, GLYPH, PICTURE = range(6)
RECORD = Struct("16f")
Records = NDArray[np.float32]

_LONGEST_MITER = 2.0
_CORNERS = np.array([0, 1, 2, 2, 1, 3], np.uint32)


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


def load_program(context: gl.Context, textured: bool) -> gl.Program:
    here = Path(__file__)
    return context.program(
        vertex_shader=here.with_suffix(".vert").read_text("utf-8"),
        fragment_shader=here.with_suffix(".frag").read_text("utf-8"),
        defines={"TEXTURED": str(int(textured))},
    )


class ShapeBuffer:
    """Records on the graphics card. Each is stored four times: software OpenGL instances slowly."""

    def __init__(self, context: gl.Context) -> None:
        self._vertices = context.buffer(reserve=RECORD.size, usage="stream")
        self._indices = context.buffer(reserve=_CORNERS.nbytes)
        layout = gl.BufferDescription(self._vertices, "4f 4f 4f 4f", ["a", "b", "color", "c"])
        self._geometry = context.geometry([layout], index_buffer=self._indices)
        self._count = self._indexed = 0
        self.textured = False

    def fill(self, records: bytearray) -> None:
        self._count = len(records) // RECORD.size
        if not self._count:
            return
        if self._count > self._indexed:
            self._indexed = 2 * self._count
            firsts = np.arange(self._indexed, dtype=np.uint32)[:, None] * 4
            _replace(self._indices, (firsts + _CORNERS).tobytes())
        rows = np.frombuffer(records, np.float32).reshape(-1, 16)
        self.textured = bool(rows[:, 12].max() >= GLYPH)
        _replace(self._vertices, rows.repeat(4, axis=0).tobytes())

    def draw(self, program: gl.Program) -> None:
        if self._count:
            self._geometry.render(program, vertices=self._count * len(_CORNERS))


def _replace(buffer: gl.Buffer, data: bytes) -> None:
    buffer.orphan(len(data))
    buffer.write(data)
