"""Gathers shape records and draws them in order, in as few calls as it can."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from math import cos, sin
from typing import NamedTuple

from arcade import gl
from PIL import Image
from pyglet import gl as native

from sandbox.core.palette import Color
from sandbox.gui.rect import Rect
from sandbox.gui.shapes import Shading, ShapeBuffer, load_program
from sandbox.gui.text import Atlas
from sandbox.gui.view import View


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
        self._records = bytearray()
        self._program = cache(partial(load_program, context))
        self._aims: dict[gl.Program, object] = {}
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
            # Arcade's own clear also wipes the depth buffer, which nothing here uses.
            self._scissor(self.clip_rect)
            native.glClearColor(*(part / 255 for part in background))
            native.glClear(native.GL_COLOR_BUFFER_BIT)
            self.context.enable(self.context.BLEND)
            self.context.blend_func = (gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)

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

    def layer(self, layer: Layer, key: object, draw: Callable[[], object]) -> None:
        """Show what `draw` paints, calling it only when the key has changed.

        The layer follows the current view, and its text lies over all of its shapes. It cannot
        hold clips, views, pictures or layers.
        """
        self.flush()
        key = (key, self.scale, self._atlas.edition)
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

    def load_picture(self, image: Image.Image) -> gl.Texture2D:
        """Keep the result, and give it to `picture` each frame."""
        edge = gl.CLAMP_TO_EDGE
        data = image.convert("RGBA").tobytes()
        return self.context.texture(image.size, data=data, wrap_x=edge, wrap_y=edge)

    def _flush(self, texture: gl.Texture2D) -> None:
        if self._records and self.visible:
            self._buffer.fill(self._records)
            self._draw(self._buffer, texture)
        self._records.clear()

    def _draw(self, buffer: ShapeBuffer, texture: gl.Texture2D) -> None:
        if self.clip_rect != self._scissored:
            self._scissor(self.clip_rect)
        for batch in buffer.batches:
            program = self._program(batch.shading)
            self._aim(program)
            if batch.shading >= Shading.TEXTURED:
                texture.use(0)
            if batch.shading == Shading.SOLID:
                native.glDisable(native.GL_BLEND)
                buffer.draw(batch, program)
                native.glEnable(native.GL_BLEND)
            else:
                buffer.draw(batch, program)

    def _aim(self, program: gl.Program) -> None:
        """Setting a uniform is slow, and most calls in a frame share theirs."""
        view, scale, _ = aim = self.view, self.scale, self._size
        if self._aims.get(program) == aim:
            return
        self._aims[program] = aim
        if view:
            c, s = cos(view.angle) * view.zoom * scale, sin(view.angle) * view.zoom * scale
            program["to_pixels"] = (c, s, s, -c)
            program["origin"] = [part * scale for part in view.to_screen(0, 0)]
        else:
            program["to_pixels"] = (scale, 0, 0, scale)
            program["origin"] = (0, 0)
        program["screen_size"] = self._size

    def _scissor(self, rect: Rect) -> None:
        # Arcade's own scissor takes whole window points, which are too coarse on a dense screen.
        self._scissored = rect
        left, top, right, bottom = (
            round(edge * self.scale) for edge in (rect.x, rect.y, rect.right, rect.bottom)
        )
        native.glScissor(left, self._size[1] - bottom, right - left, bottom - top)
