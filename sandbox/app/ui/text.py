"""Measures text, and sets it from an atlas of glyphs drawn at the screen's own resolution."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from arcade import gl

from sandbox.app.theme import Style
from sandbox.app.ui import fonts, shapes

_ATLAS_SIZE = 2048


def _printable(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text))


@lru_cache(4096)
def text_width(text: str, style: Style) -> float:
    """In layout units, and the same at every window size."""
    return style.size * sum(fonts.advance(character, style.bold) for character in _printable(text))


def _fitting(text: str, style: Style, width: float) -> int:
    """How many of the first characters fit."""
    for count, character in enumerate(text):
        width -= text_width(character, style)
        if width < -1e-6:
            return count
    return len(text)


@lru_cache(1024)
def shorten(text: str, style: Style, width: float) -> str:
    """The text, cut with an ellipsis if it is too wide."""
    if text_width(text, style) <= width + 1e-6:
        return text
    return text[: _fitting(text, style, width - text_width("…", style))].rstrip() + "…"


@lru_cache(512)
def wrap(text: str, style: Style, width: float) -> tuple[str, ...]:
    """Break at spaces and newlines, and inside a word only if it is wider than a line."""
    lines = []
    for rest in text.splitlines():
        while (fits := max(1, _fitting(rest, style, width))) < len(rest):
            space = rest.rfind(" ", 1, fits + 1)
            end = space if space > 0 else fits
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)


def paragraph_height(text: str, style: Style, width: float) -> int:
    return len(wrap(text, style, width)) * style.line_height


class _Glyph(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    atlas_x: int
    atlas_y: int


class Atlas:
    """Glyphs in one texture, each drawn when first needed."""

    _SHIFTS = 3
    """Versions of a glyph, a part of a pixel apart, which keep the spacing even."""

    def __init__(self, context: gl.Context) -> None:
        self._texture = context.texture((_ATLAS_SIZE, _ATLAS_SIZE), components=1)
        self._texture.swizzle = "111R"
        self._texture.filter = (gl.NEAREST, gl.NEAREST)
        self.edition = 0
        """Counts the times that the atlas was emptied, which outdates all text set before."""
        self._glyphs: dict[tuple[str, float, bool, int], _Glyph] = {}
        self._x = self._y = self._shelf_bottom = 0
        self._pixels = np.zeros((_ATLAS_SIZE, _ATLAS_SIZE), np.uint8)
        self._unsent_from: int | None = None
        """The first row with glyphs that the texture lacks."""

    def sent_texture(self) -> gl.Texture2D:
        """With every glyph so far. One write for many is far quicker than one for each."""
        if (top := self._unsent_from) is not None:
            rows, self._unsent_from = self._pixels[top : self._shelf_bottom], None
            self._texture.write(rows.tobytes(), viewport=(0, top, _ATLAS_SIZE, len(rows)))
        return self._texture

    def make_room(self) -> None:
        """Call between frames, when no text is waiting to be drawn."""
        if self._shelf_bottom > _ATLAS_SIZE * 0.7:
            self._glyphs.clear()
            self._x = self._y = self._shelf_bottom = 0
            self._unsent_from = None
            self.edition += 1

    def set_line(self, text: str, style: Style, scale: float) -> shapes.Records:
        """Colorless records, with the anchor at the start of the baseline."""
        pixels, pen, glyphs = style.size * scale, 0.0, []
        for character in _printable(text):
            if character != " ":
                whole, shift = divmod(round(pen * self._SHIFTS), self._SHIFTS)
                key = (character, pixels, style.bold, shift)
                glyph = self._glyphs.get(key) or self._glyphs.setdefault(key, self._draw(*key))
                glyphs.append((glyph.left + whole, *glyph[1:]))
            pen += fonts.advance(character, style.bold) * pixels
        records = shapes.blank(shapes.GLYPH, len(glyphs), 0)
        records[:, (2, 3, 4, 5, 13, 14)] = np.reshape(glyphs, (-1, 6))
        return records

    def _draw(self, character: str, pixels: float, bold: bool, shift: int) -> _Glyph:
        mask, left, top = fonts.picture(character, pixels, bold)
        height, width = mask.shape[0], mask.shape[1] + 1
        image = np.zeros((height, width))
        image[:, :-1] = mask * (1 - shift / self._SHIFTS)
        image[:, 1:] += mask * (shift / self._SHIFTS)
        if self._x + width > _ATLAS_SIZE:
            self._x, self._y = 0, self._shelf_bottom
        x, y = self._x, self._y
        self._x += width
        self._shelf_bottom = max(self._shelf_bottom, y + height)
        if y + height > _ATLAS_SIZE:  # missing for one frame, until make_room
            return _Glyph(0, 0, 0, 0, 0, 0)
        self._pixels[y : y + height, x : x + width] = image
        if self._unsent_from is None:
            self._unsent_from = y
        return _Glyph(left, top, width, height, x, y)
