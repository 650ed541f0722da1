"""A frame's draw calls, which reach OpenGL together at its end.

One upload then serves them all, and a software renderer does not compete with Python for the
processor and its caches.
"""

from contextlib import nullcontext
from functools import cache, partial
from itertools import groupby
from operator import attrgetter
from typing import Literal, NamedTuple

from arcade import gl
from pyglet import gl as native

from sandbox.gui.glyph_atlas import Atlas
from sandbox.gui.rect import Rect
from sandbox.gui.shape_buffer import Batch, Projection, Shading, ShapeBuffer, ShapeProgram
from sandbox.gui.shapes import RECORD, rows_of

BlendMode = Literal["normal", "shadow", "light", "tint", "opaque"]

_ADD, _SUBTRACT = native.GL_FUNC_ADD, native.GL_FUNC_REVERSE_SUBTRACT
_BLEND_MODES: dict[BlendMode, tuple[int, int, int, int, int]] = {
    "normal": (_ADD, gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE),
    # The target's alpha holds how much sunlight is left, so shadows do not add up.
    "shadow": (_SUBTRACT, gl.DST_ALPHA, gl.ONE, gl.ZERO, gl.ONE_MINUS_SRC_ALPHA),
    "light": (_ADD, gl.DST_COLOR, gl.ONE, gl.ZERO, gl.ONE),
    "tint": (_ADD, gl.DST_COLOR, gl.ZERO, gl.ZERO, gl.ONE),
    "opaque": (_ADD, gl.ZERO, gl.ONE, gl.ONE, gl.ZERO),
}
"""The equation, then the factors for the new color, the old color, and the two alphas."""
_UNBLENDED = Shading.SOLID, Shading.COPY
_RECTANGLES = Shading.COPY, Shading.FILL


class RenderTarget:
    """A picture to draw into, with its top row first. See `Canvas.offscreen`."""

    def __init__(self, context: gl.Context, size: tuple[int, int], depth: bool = False) -> None:
        self.texture = bgra_texture(context, size, None)
        self.framebuffer = context.framebuffer(
            color_attachments=[self.texture],
            depth_attachment=context.depth_texture(size) if depth else None,
        )


def bgra_texture(context: gl.Context, size: tuple[int, int], data: bytes | None) -> gl.Texture2D:
    """Software OpenGL scales a texture twice as fast in this order of bytes."""
    # Arcade cannot make one, and always allocates: one channel is the least that it can waste.
    texture = context.texture(size, components=1, wrap_x=gl.CLAMP_TO_EDGE, wrap_y=gl.CLAMP_TO_EDGE)
    texture.use(0)
    native.glTexImage2D(
        native.GL_TEXTURE_2D, 0, native.GL_RGBA, *size, 0,
        native.GL_BGRA, native.GL_UNSIGNED_BYTE, data,
    )  # fmt: skip
    return texture


class RenderState(NamedTuple):
    target: RenderTarget | None
    """None for the window."""
    projection: Projection
    clip: Rect
    blend_mode: BlendMode


class _DrawCall(NamedTuple):
    state: RenderState
    buffer: ShapeBuffer
    batch: Batch
    texture: gl.Texture2D


class DrawList:
    def __init__(self, context: gl.Context, atlas: Atlas) -> None:
        self._atlas = atlas
        self._program = cache(partial(ShapeProgram, context))
        self._buffer = ShapeBuffer(context)
        self._records = bytearray()
        self._calls: list[_DrawCall] = []

    def add(
        self, state: RenderState, records: bytes | bytearray, shading: Shading,
        picture: gl.Texture2D | None = None,
    ) -> None:  # fmt: skip
        start = len(self._records) // RECORD.size
        self._records += records
        batch = Batch(shading, start, len(self._records) // RECORD.size)
        self._calls.append(_DrawCall(state, self._buffer, batch, picture or self._atlas.texture))

    def add_buffer(self, state: RenderState, buffer: ShapeBuffer) -> None:
        """It must not be filled again before `submit`."""
        for batch in buffer.batches:
            self._calls.append(_DrawCall(state, buffer, batch, self._atlas.texture))

    def submit(self) -> None:
        if not self._calls:
            return
        calls, records = self._calls, self._records
        self._calls, self._records = [], bytearray()
        self._atlas.send()
        self._buffer.fill(rows_of(records))
        native.glActiveTexture(native.GL_TEXTURE0)
        for target, its_calls in groupby(calls, attrgetter("state.target")):
            with target.framebuffer.activate() if target else nullcontext():
                self._draw(list(its_calls))
        _blend("normal")  # as Arcade's own drawing expects to find it
        if calls[-1].state.target:
            native.glFlush()  # or a picture would not be started until the window is flipped

    def _draw(self, calls: list[_DrawCall]) -> None:
        """Sets only what differs from the call before."""
        last_state = last_buffer = last_shading = last_texture = last_mode = last_clip = None
        # Arcade's viewport is in whole window points, and at 150 % can be a pixel short.
        native.glViewport(0, 0, *calls[0].state.projection.size)
        for state, buffer, (shading, start, stop), texture in calls:
            if last_shading in _RECTANGLES and shading not in _RECTANGLES:
                native.glFlush()  # software OpenGL's short cut is for rectangles that come alone
            if state is not last_state or shading is not last_shading or buffer is not last_buffer:
                program = self._program(shading)
                program.use(state.projection)
                buffer.bind(program)
                is_plain = state.blend_mode == "normal" and shading in _UNBLENDED
                mode = "off" if is_plain else state.blend_mode
                if mode != last_mode:
                    _blend(None if is_plain else state.blend_mode)
                if (clip := (state.clip, state.projection.scale)) != last_clip:
                    scissor(state)
                last_mode, last_clip = mode, clip
            if texture is not last_texture:
                native.glBindTexture(native.GL_TEXTURE_2D, texture.glo)  # type: ignore[attr-defined]
            buffer.draw(start, stop)
            last_state, last_buffer, last_shading, last_texture = state, buffer, shading, texture


def scissor(state: RenderState) -> None:
    """Arcade's own takes whole window points, which are too coarse on a dense screen."""
    rect, (_, scale, (_, height), is_offscreen) = state.clip, state.projection
    left, right = round(rect.x * scale), round(rect.right * scale)
    top, bottom = round(rect.y * scale), round(rect.bottom * scale)
    native.glScissor(left, top if is_offscreen else height - bottom, right - left, bottom - top)


def _blend(mode: BlendMode | None) -> None:
    if mode is None:
        native.glDisable(native.GL_BLEND)
        return
    equation, *factors = _BLEND_MODES[mode]
    native.glEnable(native.GL_BLEND)
    native.glBlendEquationSeparate(equation, _ADD)
    native.glBlendFuncSeparate(*factors)
