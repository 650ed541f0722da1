"""Gathers shape records and draws them in order, in as few calls as it can."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

from arcade import gl
from PIL import Image
from pyglet import gl as native

from sandbox.core.palette import Color
from sandbox.gui.draw_list import BlendMode, DrawList, RenderState, RenderTarget, scissor
from sandbox.gui.glyph_atlas import Atlas
from sandbox.gui.rect import Rect
from sandbox.gui.shape_buffer import Projection, Shading, ShapeBuffer
from sandbox.gui.shapes import PICTURE, RECORD, Stamp, upright
from sandbox.gui.spare_time import SpareTime
from sandbox.gui.view import View

WHITE = 255, 255, 255, 255


class DrawnText(NamedTuple):
    text: str
    box: Rect
    clip: Rect


class Layer:
    """Shapes and text that are kept from frame to frame. See `Canvas.layer`."""

    def __init__(self) -> None:
        self.key: object = None
        self.backdrops, self.shapes, self.glyphs = bytearray(), bytearray(), bytearray()
        self.texts: list[DrawnText] = []


class Canvas:
    """Where drawing goes and in what coordinates. `Painter` adds the shapes."""

    def __init__(self, context: gl.Context) -> None:
        self.context = context
        self.scale = 1.0
        """Pixels to a layout unit."""
        self.clip_rect = Rect(0, 0, 1, 1)
        self.view: View | None = None
        self.visible = True
        """False in a frame that is only laid out, where nothing needs to reach the screen."""
        self.texts: list[DrawnText] = []
        """What the frame says and where, so that tests can read the screen."""
        self.spare_time = SpareTime()
        self._size = (1, 1)
        self._target: RenderTarget | None = None
        self._blend_mode: BlendMode = "normal"
        self._records = bytearray()
        """Of the batch that is being gathered."""
        self._has_text = False
        self._layers: list[Layer] = []
        """Those that lie under that batch, and are drawn together."""
        self._open_layer: Layer | None = None
        self._atlas = Atlas(context)
        self._draw_list = DrawList(context, self._atlas)

    @property
    def px(self) -> float:
        """One layout unit in the current coordinates: `2 * px` is as wide at any zoom."""
        return 1 / self.view.zoom if self.view else 1.0

    def begin(self, size: tuple[int, int], scale: float, background: Color | None) -> None:
        """Start a frame of that many pixels. With no background, it is only laid out."""
        self._draw_list.submit()  # a frame that an error cut short may have painted offscreen
        self._size, self.scale = size, scale
        self.clip_rect = Rect(0, 0, size[0] / scale, size[1] / scale)
        self.visible = background is not None
        self.texts = []
        self._records.clear()
        self._layers, self._open_layer = [], None
        self._atlas.make_room()
        if background:
            scissor(self._state)
            native.glClearColor(*(part / 255 for part in background))
            native.glClear(native.GL_COLOR_BUFFER_BIT)

    def end_batch(self) -> None:
        """What comes next is drawn in a call of its own. Shapes are quicker apart from text."""
        assert self._open_layer is None, "A layer holds only shapes and text."
        if layers := self._layers:
            self._layers, state = [], self._state
            self._draw_list.add(state, b"".join(each.backdrops for each in layers), Shading.FILL)
            self._draw_list.add(state, b"".join(each.shapes for each in layers), Shading.SMOOTH)
            self._draw_list.add(state, b"".join(each.glyphs for each in layers), Shading.TEXTURED)
        if self._records and self.visible:
            shading = Shading.EITHER if self._has_text else Shading.SMOOTH
            is_normal = self._blend_mode == "normal"
            self._draw_list.add(self._state, self._records, shading if is_normal else Shading.SOFT)
        self._records.clear()
        self._has_text = False

    def flush(self) -> None:
        """Draw all that has gathered. Every frame ends with this."""
        self.end_batch()
        self._draw_list.submit()

    def direct(self, draw: Callable[[], object]) -> None:
        """Let `draw` use Arcade or OpenGL itself, over what has been painted so far."""
        if self.visible:
            self.flush()
            scissor(self._state)
            draw()

    def scene(self, target: RenderTarget, rect: Rect, draw: Callable[[], object]) -> None:
        """Let `draw` fill a target through OpenGL, and show that over a rectangle of the screen.

        Up is as OpenGL has it. The picture must be opaque.
        """
        if not self.visible:
            return
        self.end_batch()
        with target.framebuffer.activate():
            draw()
        left, top, right, bottom = rect.x, rect.y, rect.right, rect.bottom
        corners = left, bottom, right, bottom, left, top, right, top
        record = RECORD.pack(*corners, *WHITE, PICTURE, 1, 1, 0)
        self._draw_list.add(self._state, record, Shading.COPY, target.texture)

    @contextmanager
    def clip(self, rect: Rect) -> Iterator[None]:
        """Hide what falls outside a rectangle of the screen."""
        self.end_batch()
        outer, self.clip_rect = self.clip_rect, self.clip_rect.intersection(rect)
        try:
            yield
            self.end_batch()
        finally:
            self.clip_rect = outer

    @contextmanager
    def world(self, view: View) -> Iterator[None]:
        """Draw in meters with y up. Text keeps its size and stays upright."""
        self.end_batch()
        outer, self.view = self.view, view
        try:
            yield
            self.end_batch()
        finally:
            self.view = outer

    @contextmanager
    def scaled(self, factor: float) -> Iterator[None]:
        """Draw everything that many times larger, about the window's top left corner."""
        self.end_batch()
        scale, clip, first_text = self.scale, self.clip_rect, len(self.texts)
        self.scale, self.clip_rect = scale * factor, _times(clip, 1 / factor)
        try:
            yield
            self.end_batch()
        finally:
            self.scale, self.clip_rect = scale, clip
            if not self.visible:  # texts are read from layout passes, so a real frame is spared
                self.texts[first_text:] = [
                    DrawnText(text, _times(box, factor), _times(within, factor))
                    for text, box, within in self.texts[first_text:]
                ]

    def layer(self, layer: Layer, key: object, draw: Callable[[], object]) -> None:
        """Show what `draw` paints, calling it only when the key has changed.

        The layer follows the current view. Layers in a row are drawn as one: all their backdrops,
        then their shapes, then their text. It cannot hold clips, views, pictures or layers.
        """
        if self._records:
            self.end_batch()
        key = (key, self.scale, self._atlas.generation)
        if layer.key != key:
            first_text = len(self.texts)
            layer.backdrops.clear()
            layer.glyphs.clear()
            self._open_layer = layer
            layer.shapes = self._gather(draw)
            self._open_layer = None
            layer.key, layer.texts = key, self.texts[first_text:]
        else:
            self.texts += layer.texts
        if self.visible:
            self._layers.append(layer)

    def upload(self, buffer: ShapeBuffer, draw: Callable[[], object]) -> None:
        """Keep the shapes that `draw` paints on the graphics card, which suits thousands."""
        buffer.fill_for_keeping(self._gather(draw))

    def uploaded(self, buffer: ShapeBuffer) -> None:
        """Show them. The buffer must not be filled again in this frame."""
        self.end_batch()
        if self.visible:
            self._draw_list.add_buffer(self._state, buffer)

    def record(self, draw: Callable[[], object]) -> Stamp:
        """Keep what `draw` paints instead of showing it."""
        return Stamp(self._gather(draw))

    def stamp(self, stamp: Stamp, at: complex = 0, turn: complex = 1, opacity: float = 1) -> None:
        """`turn` is a unit vector: where the stamp's x axis points."""
        self._records += stamp.placed(at, turn, opacity)

    @contextmanager
    def blending(self, how: Literal["shadow", "light"]) -> Iterator[None]:
        """Shapes darken or brighten what is there. Shadows need `offscreen`."""
        self.end_batch()
        self._blend_mode = how
        try:
            yield
            self.end_batch()
        finally:
            self._blend_mode = "normal"
        if how == "shadow":
            self._fill(WHITE, "opaque")  # or a desktop would show through the low alpha

    def tint(self, color: Color) -> None:
        """Multiply everything that has been drawn by a color."""
        self._fill(color, "tint")

    @contextmanager
    def offscreen(self, target: RenderTarget, scale: float) -> Iterator[None]:
        """Draw into a picture as if it were the window."""
        self.end_batch()
        outer = self._size, self.scale, self.clip_rect, self._target
        width, height = self._size = target.texture.size
        self.scale, self._target = scale, target
        self.clip_rect = Rect(0, 0, width / scale, height / scale)
        try:
            yield
            self.end_batch()
        finally:
            self._size, self.scale, self.clip_rect, self._target = outer

    def picture(self, texture: gl.Texture2D, rect: Rect, tint: Color = WHITE) -> None:
        """The right way up, on the screen or in the world."""
        self.end_batch()
        top, bottom = (rect.bottom, rect.y) if self.view else (rect.y, rect.bottom)
        record = RECORD.pack(
            rect.x, top, rect.right, top, rect.x, bottom, rect.right, bottom,
            *tint, PICTURE, *texture.size, 0,
        )  # fmt: skip
        if self.visible:
            self._draw_list.add(self._state, record, Shading.TEXTURED, texture)

    def opaque_pictures(self, pictures: Sequence[tuple[gl.Texture2D, Rect]]) -> None:
        """Each over a box of the world, whose `y` is its least."""
        self.end_batch()
        state = self._state
        for texture, (x, y, width, height) in pictures:
            right, top = x + width, y + height
            record = RECORD.pack(x, top, right, top, x, y, right, y, *WHITE, PICTURE, 1, 1, 0)
            self._draw_list.add(state, record, Shading.COPY, texture)

    def load_picture(self, image: Image.Image) -> gl.Texture2D:
        """Keep the result, and give it to `picture` each frame."""
        edge = gl.CLAMP_TO_EDGE
        data = image.convert("RGBA").tobytes()
        return self.context.texture(image.size, data=data, wrap_x=edge, wrap_y=edge)

    def _fill(self, color: Color, blend_mode: BlendMode) -> None:
        self.end_batch()
        if self.visible:
            state = self._state
            flat = state.projection._replace(view=None)
            state = state._replace(projection=flat, blend_mode=blend_mode)
            self._draw_list.add(state, upright(self.clip_rect, color), Shading.FILL)

    def _gather(self, draw: Callable[[], object]) -> bytearray:
        outer, self._records = self._records, bytearray()
        draw()
        gathered, self._records = self._records, outer
        return gathered

    def _add_glyphs(self, records: bytes) -> None:
        if self._open_layer:
            self._open_layer.glyphs += records
        else:
            self._records += records
            self._has_text = True

    @property
    def _state(self) -> RenderState:
        projection = Projection(self.view, self.scale, self._size, self._target is not None)
        return RenderState(self._target, projection, self.clip_rect, self._blend_mode)


def _times(rect: Rect, factor: float) -> Rect:
    return Rect(*(part * factor for part in rect))
