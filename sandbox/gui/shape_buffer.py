"""Shape records on the graphics card, and the shader programs that draw them.

Arcade makes and frees the objects. What is done dozens of times a frame calls OpenGL directly,
since Arcade's checks cost more than those calls.
"""

from enum import IntEnum
from math import cos, sin
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from arcade import gl
from numpy.typing import NDArray
from pyglet import gl as native

from sandbox.gui.shapes import ALPHA, KIND, QUAD, RECORD, Records, rows_of
from sandbox.gui.view import View
from sandbox.track.arrays import runs

_CORNERS = np.array([0, 1, 2, 2, 1, 3], np.uint32)
_BEAM_ROOT = 0.12
"""A beam's width at its lamp, as a share of its width at the far end."""


class Shading(IntEnum):
    """Each is a program of its own, as software OpenGL pays for every branch at every pixel."""

    SOLID = 0
    SMOOTH = 1
    TEXTURED = 2
    EITHER = 3
    COPY = 4
    """A picture and nothing more, for which software OpenGL has a short cut."""
    SOFT = 5
    """For shadows and lights: the color is multiplied by how much it covers."""
    FILL = 6
    """Upright rectangles of one color, which take the same short cut as COPY."""


class Batch(NamedTuple):
    shading: Shading
    start: int
    stop: int


class Projection(NamedTuple):
    """From a record's coordinates to the pixels that are drawn into."""

    view: View | None
    scale: float
    size: tuple[int, int]
    is_offscreen: bool


class ShapeProgram:
    def __init__(self, context: gl.Context, shading: Shading) -> None:
        program: Any = context.program(
            vertex_shader=_shader_source("shapes.vert", shading),
            fragment_shader=_shader_source("shapes.frag", shading),
        )
        self.program = program
        self._to_pixels = native.glGetUniformLocation(program.glo, b"to_pixels")
        self._target = native.glGetUniformLocation(program.glo, b"target")
        self._projection: Projection | None = None

    def use(self, projection: Projection) -> None:
        self.program.use()
        if projection == self._projection:
            return
        view, scale, (width, height), is_offscreen = self._projection = projection
        if view:
            x, y = view.to_screen(0, 0)
            c, s = cos(view.angle) * view.zoom, sin(view.angle) * view.zoom
            native.glUniform4f(self._to_pixels, c * scale, s * scale, x * scale, y * scale)
        else:
            native.glUniform4f(self._to_pixels, scale, 0, 0, 0)
        rows_run, y_runs = 1 if is_offscreen else -1, -1 if view else 1
        native.glUniform4f(self._target, width, height, rows_run, y_runs)


class ShapeBuffer:
    """Each record is stored four times: software OpenGL instances slowly."""

    def __init__(self, context: gl.Context) -> None:
        self._vertices: Any = context.buffer(reserve=RECORD.size, usage="stream")
        self._indices = context.buffer(reserve=_CORNERS.nbytes)
        layout = gl.BufferDescription(self._vertices, "4f 4f 4f 4f", ["a", "b", "color", "c"])
        self._geometry: Any = context.geometry([layout], index_buffer=self._indices)
        self._vertex_arrays: dict[ShapeProgram, Any] = {}
        self._indexed = 0
        self.batches: list[Batch] = []

    def fill(self, rows: Records) -> None:
        if len(rows) > self._indexed:
            self._indexed = 2 * len(rows)
            firsts = np.arange(self._indexed, dtype=np.uint32)[:, None] * 4
            _replace(self._indices, firsts + _CORNERS)
        if len(rows):
            _replace(self._vertices, rows.repeat(4, axis=0))

    def fill_for_keeping(self, records: bytearray) -> None:
        """The longest run of solid shapes gets a batch of its own, which is quicker to draw."""
        rows = rows_of(records)
        solid = runs((rows[:, KIND] == QUAD) & (rows[:, ALPHA] == 255))
        start, stop = max(solid, key=lambda run: run[1] - run[0], default=(0, 0))
        batches = [
            Batch(Shading.SMOOTH, 0, start),
            Batch(Shading.SOLID, start, stop),
            Batch(Shading.SMOOTH, stop, len(rows)),
        ]
        self.batches = [batch for batch in batches if batch.stop > batch.start]
        self.fill(rows)

    def bind(self, program: ShapeProgram) -> None:
        """Before `draw`."""
        if program not in self._vertex_arrays:
            self._vertex_arrays[program] = self._geometry.instance(program.program).glo
        native.glBindVertexArray(self._vertex_arrays[program])

    def draw(self, start: int, stop: int) -> None:
        count, offset = (stop - start) * len(_CORNERS), start * _CORNERS.nbytes
        native.glDrawElements(native.GL_TRIANGLES, count, native.GL_UNSIGNED_INT, offset)


def _shader_source(file: str, shading: Shading) -> str:
    constants = {**Shading.__members__, "SHADING": shading, "BEAM_ROOT": _BEAM_ROOT}
    defines = "".join(f"#define {name} {value}\n" for name, value in constants.items())
    return f"#version 330\n{defines}{Path(__file__).with_name(file).read_text('utf-8')}"


def _replace(buffer: Any, data: NDArray[Any]) -> None:
    native.glBindBuffer(native.GL_ARRAY_BUFFER, buffer.glo)
    native.glBufferData(
        native.GL_ARRAY_BUFFER, data.nbytes, data.ctypes.data, native.GL_STREAM_DRAW
    )
