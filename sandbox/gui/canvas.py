"""Gathers shape records and draws them in order, in as few calls as it can."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Literal, NamedTuple

from arcade import gl
from PIL import Image
from pyglet import gl as native

from sandbox.core.palette import Color
from sandbox.gui.glyph_atlas import Atlas
from sandbox.gui.rect import Rect
from sandbox.gui.shape_buffer import Projection, Shading, ShapeBuffer, ShapeProgram
from sandbox.gui.shapes import PICTURE, RECORD, Stamp
from sandbox.gui.view import View

_BLENDINGS = {
    None: (native.GL_FUNC_ADD, gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE),
    # The target's alpha holds how much sunlight is left, so shadows do not add up.
    "shadow": (
        native.GL_FUNC_REVERSE_SUBTRACT, gl.DST_ALPHA, gl.ONE, gl.ZERO, gl.ONE_MINUS_SRC_ALPHA
    ),
    "light": (native.GL_FUNC_ADD, gl.DST_COLOR, gl.ONE, gl.ZERO, gl.ONE),
    "tint": (native.GL_FUNC_ADD, gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE),
}  # fmt: skip
"""The equation, then the factors for the new color, the old color, and the two alphas."""


class DrawnText(NamedTuple):
    text: str
    box: Rect
    clip: Rect


class Layer:
    """Shapes kept on the graphics card from frame to frame. See `Canvas.layer`."""

    def __init__(self) -> None:
        self.buffer: ShapeBuffer | None = None
        self.key: object = None
        self.texts: list[DrawnText] = []


class RenderTarget:
    """A picture to draw into, with its top row first. See `Canvas.offscreen`."""

    def __init__(self, context: gl.Context, size: tuple[int, int]) -> None:
        self.texture = bgra_texture(context, size, None)
        self.framebuffer = context.framebuffer(color_attachments=[self.texture])


def bgra_texture(context: gl.Context, size: tuple[int, int], data: bytes | None) -> gl.Texture2D:
    """Software OpenGL scales a texture twice as fast in this order of bytes."""
    texture = context.texture(size, wrap_x=gl.CLAMP_TO_EDGE, wrap_y=gl.CLAMP_TO_EDGE)
    texture.use(0)
    native.glTexImage2D(
        native.GL_TEXTURE_2D, 0, native.GL_RGBA, *size, 0,
        native.GL_BGRA, native.GL_UNSIGNED_BYTE, data,
    )  # fmt: skip
    return texture


class Canvas:
    """Where drawing goes and in what coordinates. `Painter` adds the shapes."""

    def __init__(self, context: gl.Context) -> None:
        self.context = context
        self.scale = 1.0
        """Pixels to a layout unit."""
        self.clip_rect = self._scissored = Rect(0, 0, 1, 1)
        self.view: View | None = None
        self.visible = True
        """False in a frame that is only laid out, where nothing needs to reach the screen."""
        self.texts: list[DrawnText] = []
        """What the frame says and where, so that tests can read the screen."""
        self._size = (1, 1)
        self._is_offscreen = False
        self._shading: Shading | None = None
        self._records = bytearray()
        self._program = cache(partial(ShapeProgram, context))
        self._buffer = ShapeBuffer(context)
        self._atlas = Atlas(context)

    @property
    def px(self) -> float:
        """One layout unit in the current coordinates: `2 * px` is as wide at any zoom."""
        return 1 / self.view.zoom if self.view else 1.0

    def begin(self, size: tuple[int, int], scale: float, background: Color | None) -> None:
        """Start a frame of that many pixels. With no background, it is only laid out."""
        self._size, self.scale = size, scale
        self.clip_rect = Rect(0, 0, size[0] / scale, size[1] / scale)
        self.visible = background is not None
        self.texts = []
        self._records.clear()
        self._atlas.make_room()
        if background:
            self._scissor(self.clip_rect)
            native.glClearColor(*(part / 255 for part in background))
            native.glClear(native.GL_COLOR_BUFFER_BIT)
            self.context.enable(self.context.BLEND)
            _blend(None)

    def flush(self) -> None:
        """Draw what has gathered. Call this before drawing with OpenGL directly."""
        self._flush(self._atlas.sent_texture())

    @contextmanager
    def clip(self, rect: Rect) -> Iterator[None]:
        """Hide what falls outside a rectangle of the screen."""
        self.flush()
        outer, self.clip_rect = self.clip_rect, self.clip_rect.intersection(rect)
        try:
            yield
            self.flush()
        finally:
            self.clip_rect = outer

    @contextmanager
    def world(self, view: View) -> Iterator[None]:
        """Draw in meters with y up. Text keeps its size and stays upright."""
        self.flush()
        outer, self.view = self.view, view
        try:
            yield
            self.flush()
        finally:
            self.view = outer

    @contextmanager
    def scaled(self, factor: float) -> Iterator[None]:
        """Draw everything that many times larger, about the window's top left corner."""
        self.flush()
        scale, clip, first_text = self.scale, self.clip_rect, len(self.texts)
        self.scale, self.clip_rect = scale * factor, _times(clip, 1 / factor)
        self._scissor(self.clip_rect)
        try:
            yield
            self.flush()
        finally:
            self.scale, self.clip_rect = scale, clip
            self._scissor(clip)
            if not self.visible:  # texts are read from layout passes, so a real frame is spared
                self.texts[first_text:] = [
                    DrawnText(text, _times(box, factor), _times(within, factor))
                    for text, box, within in self.texts[first_text:]
                ]

    def layer(self, layer: Layer, key: object, draw: Callable[[], object]) -> None:
        """Show what `draw` paints, calling it only when the key has changed.

        The layer follows the current view, and its text lies over all of its shapes. It cannot
        hold clips, views, pictures or layers.
        """
        self.flush()
        key = (key, self.scale, self._atlas.generation)
        if layer.buffer is None or layer.key != key:
            first_text = len(self.texts)
            draw()
            layer.buffer = layer.buffer or ShapeBuffer(self.context)
            layer.buffer.fill_with_text_last(self._records)
            layer.key, layer.texts = key, self.texts[first_text:]
            self._records.clear()
        else:
            self.texts += layer.texts
        if self.visible:
            self._draw(layer.buffer, self._atlas.sent_texture())

    def record(self, draw: Callable[[], object]) -> Stamp:
        """Keep what `draw` paints instead of showing it."""
        gathered, self._records = self._records, bytearray()
        draw()
        stamp, self._records = Stamp(self._records), gathered
        return stamp

    def stamp(self, stamp: Stamp, at: complex = 0, turn: complex = 1, opacity: float = 1) -> None:
        """`turn` is a unit vector: where the stamp's x axis points."""
        self._records += stamp.placed(at, turn, opacity)

    @contextmanager
    def blending(self, how: Literal["shadow", "light", "tint"]) -> Iterator[None]:
        """Shapes darken, brighten or tint what is there. Shadows need `offscreen`."""
        self.flush()
        self._shading = Shading.SOFT
        _blend(how)
        try:
            yield
            self.flush()
        finally:
            self._shading = None
            _blend(None)
            if how == "shadow":  # or a desktop would show through where the alpha is low
                native.glColorMask(False, False, False, True)
                native.glClearColor(0, 0, 0, 1)
                native.glClear(native.GL_COLOR_BUFFER_BIT)
                native.glColorMask(True, True, True, True)

    @contextmanager
    def offscreen(self, target: RenderTarget, scale: float) -> Iterator[None]:
        """Draw into a picture as if it were the window."""
        self.flush()
        outer = self._size, self.scale, self.clip_rect, self._is_offscreen
        width, height = self._size = target.texture.size
        self.scale, self._is_offscreen = scale, True
        self.clip_rect = Rect(0, 0, width / scale, height / scale)
        try:
            with target.framebuffer.activate():
                self._scissor(self.clip_rect)
                yield
                self.flush()
        finally:
            self._size, self.scale, self.clip_rect, self._is_offscreen = outer
            self._scissor(self.clip_rect)

    def opaque_pictures(self, pictures: Sequence[tuple[gl.Texture2D, Rect]]) -> None:
        """Each over a box of the world, whose `y` is its least."""
        self.flush()
        for _, (x, y, width, height) in pictures:
            right, top = x + width, y + height
            self._records += RECORD.pack(
                x, top, right, top, x, y, right, y, 0, 0, 0, 0, PICTURE, 1, 1, 0
            )
        self._buffer.fill(self._records, Shading.COPY)
        self._records.clear()
        self._prepare(self._buffer, Shading.COPY)
        native.glDisable(native.GL_BLEND)
        for index, (texture, _) in enumerate(pictures):
            texture.use(0)
            self._buffer.draw(index, index + 1)
        native.glEnable(native.GL_BLEND)
        native.glFlush()  # software OpenGL takes its short cut only for pictures that come alone

    def load_picture(self, image: Image.Image) -> gl.Texture2D:
        """Keep the result, and give it to `picture` each frame."""
        edge = gl.CLAMP_TO_EDGE
        data = image.convert("RGBA").tobytes()
        return self.context.texture(image.size, data=data, wrap_x=edge, wrap_y=edge)

    def _flush(self, texture: gl.Texture2D) -> None:
        if self._records and self.visible:
            self._buffer.fill(self._records, self._shading)
            self._draw(self._buffer, texture)
        self._records.clear()

    def _draw(self, buffer: ShapeBuffer, texture: gl.Texture2D) -> None:
        for shading, start, stop in buffer.batches:
            self._prepare(buffer, shading)
            if shading in (Shading.TEXTURED, Shading.EITHER):
                texture.use(0)
            if shading == Shading.SOLID:
                native.glDisable(native.GL_BLEND)
                buffer.draw(start, stop)
                native.glEnable(native.GL_BLEND)
            else:
                buffer.draw(start, stop)

    def _prepare(self, buffer: ShapeBuffer, shading: Shading) -> None:
        if self.clip_rect != self._scissored:
            self._scissor(self.clip_rect)
        program = self._program(shading)
        program.use(Projection(self.view, self.scale, self._size, self._is_offscreen))
        buffer.bind(program)

    def _scissor(self, rect: Rect) -> None:
        # Arcade's own scissor takes whole window points, which are too coarse on a dense screen.
        self._scissored = rect
        left, top, right, bottom = (
            round(edge * self.scale) for edge in (rect.x, rect.y, rect.right, rect.bottom)
        )
        first_row = top if self._is_offscreen else self._size[1] - bottom
        native.glScissor(left, first_row, right - left, bottom - top)


def _times(rect: Rect, factor: float) -> Rect:
    return Rect(*(part * factor for part in rect))


def _blend(how: str | None) -> None:
    equation, *factors = _BLENDINGS[how]
    native.glBlendEquationSeparate(equation, native.GL_FUNC_ADD)
    native.glBlendFuncSeparate(*factors)
