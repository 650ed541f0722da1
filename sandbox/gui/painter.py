"""Smooth shapes and text, painted back to front.

Where a method takes many shapes, a color or a size may be one for all or an array with one each.
"""

from cmath import phase
from functools import lru_cache
from math import cos, sin
from typing import Literal

import numpy as np
from mapbox_earcut import triangulate_float64
from numpy.typing import ArrayLike, NDArray

from sandbox.core.palette import TEXT, Color
from sandbox.gui import shapes
from sandbox.gui.canvas import Canvas, DrawnText
from sandbox.gui.draw_list import bgra_texture
from sandbox.gui.glyph_atlas import Atlas, Glyph
from sandbox.gui.rect import Rect
from sandbox.gui.shapes import BOX, CAPSULE, GLYPH, QUAD, RECORD
from sandbox.gui.text_layout import CAP_HEIGHT, shorten, text_width, wrap
from sandbox.gui.theme import BODY, Style

Align = Literal["left", "center", "right"]
_SHARE_BEFORE_ANCHOR = {"left": 0.0, "center": 0.5, "right": 1.0}


class Painter(Canvas):
    def rect(self, rect: Rect, color: Color, radius: float = 0, stroke: float = 0) -> None:
        """Filled, or with a stroke only that much of its rim. On the screen, edges are crisp."""
        if rect.width > 0 and rect.height > 0:
            x, y, width, height = rect if self.view else _on_pixels(rect, self.scale)
            self.box(x + width / 2, y + height / 2, width, height, 0, color, radius, stroke)

    def backdrop(self, rect: Rect, color: Color, radius: float = 0) -> None:
        """A `rect` on the screen. In a layer it is quicker to draw, and lies under other shapes."""
        if self._open_layer is None:
            self.rect(rect, color, radius)
        elif rect.width > 0 and rect.height > 0:
            rectangles, corners = _backdrop(rect, color, radius, self.scale)
            self._open_layer.backdrops += rectangles
            self._records += corners

    def box(
        self, x: float, y: float, length: float, width: float, angle: float, color: Color,
        radius: float = 0, stroke: float = 0, blur: float = 0,
    ) -> None:  # fmt: skip
        """A rectangle about its center, with its length along the angle."""
        radius = min(radius, length / 2, width / 2)
        self._records += RECORD.pack(
            x, y, length / 2, width / 2, cos(angle), sin(angle), radius, stroke,
            *color, BOX, blur, 0, 0,
        )  # fmt: skip

    def boxes(
        self, centers: ArrayLike, length: ArrayLike, width: ArrayLike, facing: ArrayLike,
        color: ArrayLike, radius: ArrayLike = 0, blur: ArrayLike = 0,
    ) -> None:  # fmt: skip
        """`facing` is a complex unit vector along the length."""
        centers = np.reshape(centers, (-1, 2))
        records = shapes.blank(BOX, len(centers), color)
        records[:, 0:2], records[:, 2], records[:, 3] = centers, length, width
        records[:, 2:4] /= 2
        records.view(np.complex64)[:, 2] = facing
        records[:, 6], records[:, 13] = radius, blur
        self._records += records.tobytes()

    def beam(self, start: complex, reach: complex, width: float, color: Color) -> None:
        """A cone of light that is `width` across at its far end. Call inside `blending`."""
        middle = start + reach / 2
        self.box(middle.real, middle.imag, abs(reach), width, phase(reach), color, stroke=-1)

    def circle(self, x: float, y: float, radius: float, color: Color, stroke: float = 0) -> None:
        self._records += RECORD.pack(
            x, y, radius, radius, 1, 0, radius, stroke, *color, BOX, 0, 0, 0
        )

    def line(
        self, x0: float, y0: float, x1: float, y1: float, color: Color, width: float = 1
    ) -> None:
        """With round ends."""
        self._records += RECORD.pack(x0, y0, x1, y1, 0, 0, width / 2, 0, *color, CAPSULE, 0, 0, 0)

    def polyline(
        self, points: ArrayLike, color: ArrayLike, width: ArrayLike = 1, closed: bool = False
    ) -> None:
        """Through an (n, 2) array. Arrays of colors or widths have one for each segment."""
        self._records += shapes.ribbon(points, color, width, closed).tobytes()

    def ribbons(self, records: shapes.Records) -> None:
        """Pieces of line that the caller keeps ready as records."""
        self._records += records.tobytes()

    def lines(
        self, starts: ArrayLike, ends: ArrayLike, color: ArrayLike, width: ArrayLike = 1
    ) -> None:
        """Separate lines with round ends."""
        starts = np.reshape(starts, (-1, 2))
        records = shapes.blank(CAPSULE, len(starts), color)
        records[:, 0:2], records[:, 2:4] = starts, np.reshape(ends, (-1, 2))
        records[:, 6] = np.multiply(width, 0.5)
        self._records += records.tobytes()

    def circles(
        self, centers: ArrayLike, radius: ArrayLike, color: ArrayLike, blur: ArrayLike = 0
    ) -> None:
        """`blur` is the width of a soft edge, half of it outside the radius."""
        centers = np.reshape(centers, (-1, 2))
        records = shapes.blank(BOX, len(centers), color)
        records[:, 0:2] = centers
        records[:, 2] = records[:, 3] = records[:, 6] = radius
        records[:, 13] = blur
        self._records += records.tobytes()

    def strip(self, one_side: ArrayLike, other_side: ArrayLike, color: ArrayLike) -> None:
        """Fill between two lines of as many points. Edges are hard: outline them to smooth them."""
        rungs = np.hstack((np.reshape(one_side, (-1, 2)), np.reshape(other_side, (-1, 2))))
        records = shapes.blank(QUAD, len(rungs[1:]), color)
        records[:, 0:4], records[:, 4:8] = rungs[:-1], rungs[1:]
        self._records += records.tobytes()

    def triangles(self, corners: ArrayLike, color: ArrayLike) -> None:
        """From an (n, 3, 2) array, with hard edges."""
        corners = np.reshape(corners, (-1, 6))
        records = shapes.blank(QUAD, len(corners), color)
        records[:, 0:6], records[:, 6:8] = corners, corners[:, 4:]
        self._records += records.tobytes()

    def polygon(self, points: ArrayLike, color: Color) -> None:
        """Any outline, filled. The edge is smooth if the color is opaque."""
        outline = np.asarray(points, float).reshape(-1, 2)
        ring_ends = np.array([len(outline)], np.uint32)
        self.triangles(outline[triangulate_float64(outline, ring_ends)], color)
        if color[3] == 255:
            self.polyline(outline, color, self.px / self.scale, closed=True)

    def gradient(self, rgb: NDArray[np.uint8], bounds: tuple[float, float, float, float]) -> None:
        """Stretch rows of colors, top first, smoothly over a box of the world."""
        left, bottom, right, top = bounds
        size = rgb.shape[1], rgb.shape[0]
        data = np.insert(rgb[..., ::-1], 3, 255, axis=2).tobytes()
        texture = bgra_texture(self.context, size, data)
        self.opaque_pictures([(texture, Rect(left, bottom, right - left, top - bottom))])

    def text(
        self, text: str, x: float, y: float, style: Style = BODY, color: Color = TEXT,
        align: Align = "left",
    ) -> float:  # fmt: skip
        """One line, with the middle of its capitals at y. Returns its width."""
        atlas = self._atlas
        glyphs, box = _placed(atlas, atlas.generation, self.scale, text, style, color, x, y, align)
        self._add_glyphs(glyphs)
        if self.view:
            across, down = self.view.to_screen(x, y)
            box = box.moved(across - x, down - y)
        self.texts.append(DrawnText(text, box, self.clip_rect))
        return box.width

    def label(
        self, text: str, rect: Rect, style: Style = BODY, color: Color = TEXT, align: Align = "left"
    ) -> float:
        """One line, halfway down a rectangle and shortened to fit it. Returns its width."""
        x = rect.x + rect.width * _SHARE_BEFORE_ANCHOR[align]
        return self.text(shorten(text, style, rect.width), x, rect.center_y, style, color, align)

    def paragraph(
        self, text: str, rect: Rect, style: Style = BODY, color: Color = TEXT, align: Align = "left"
    ) -> float:
        """Wrapped from the top of a rectangle, and shortened to fit it. Returns its height."""
        lines, step = wrap(text, style, rect.width), style.line_height
        room = max(1, int(rect.height // step))
        if len(lines) > room:
            lines = (*lines[: room - 1], " ".join(lines[room - 1 : room + 1]) + "…")
        for number, line in enumerate(lines):
            row = Rect(rect.x, rect.y + number * step, rect.width, step)
            self.label(line, row, style, color, align)
        return len(lines) * step


def _on_pixels(rect: Rect, scale: float) -> tuple[float, float, float, float]:
    """It covers at least one."""
    x, y, width, height = rect
    left, top = round(x * scale) / scale, round(y * scale) / scale
    width = max(1, round((x + width - left) * scale)) / scale
    height = max(1, round((y + height - top) * scale)) / scale
    return left, top, width, height


@lru_cache(256)
def _backdrop(rect: Rect, color: Color, radius: float, scale: float) -> tuple[bytes, bytes]:
    """Three rectangles, and the four quarter circles that they leave out, on whole pixels."""
    whole = Rect(*_on_pixels(rect, scale))
    radius = int(min(radius, whole.width / 2, whole.height / 2) * scale) / scale
    if not radius:
        return shapes.upright(whole, color), b""
    inner = whole.inset(radius)
    ends = (Rect(inner.x, y, inner.width, radius) for y in (whole.y, inner.bottom))
    corners = (
        RECORD.pack(x, y, radius, radius, 1, 0, radius, 0, *color, BOX, 0, across, down)
        for x, across in ((inner.x, -1), (inner.right, 1))
        for y, down in ((inner.y, -1), (inner.bottom, 1))
    )
    parts = whole.inset(0, radius), *ends
    return b"".join(shapes.upright(part, color) for part in parts), b"".join(corners)


@lru_cache(1024)
def _glyphs(atlas: Atlas, generation: int, scale: float, text: str, style: Style) -> list[Glyph]:
    return atlas.set_line(text, style, scale)


@lru_cache(1024)
def _placed(
    atlas: Atlas, generation: int, scale: float, text: str, style: Style, color: Color,
    x: float, y: float, align: Align,
) -> tuple[bytes, Rect]:  # fmt: skip
    """Most text is the same from frame to frame, and then costs only this look-up."""
    width = text_width(text, style)
    before = width * _SHARE_BEFORE_ANCHOR[align]
    shift = -before * scale, style.size * CAP_HEIGHT / 2 * scale
    glyphs = _glyphs(atlas, generation, scale, text, style)
    records = b"".join(
        RECORD.pack(x, y, left, top, wide, high, *shift, *color, GLYPH, atlas_x, atlas_y, 0)
        for left, top, wide, high, atlas_x, atlas_y in glyphs
    )
    return records, Rect(x - before, y - style.size * 0.4, width, style.size * 0.8)
