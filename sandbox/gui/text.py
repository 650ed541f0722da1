"""Measures text, and draws it from an atlas of glyphs rendered at the screen's size."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from arcade import gl
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from sandbox.core.typefaces import LIBERATION, SYSTEM_FONTS, has_letter
from sandbox.gui import shapes
from sandbox.gui.theme import Style

CAP_HEIGHT = 0.69
"""Of the font's size."""

_MEASURING_SIZE = 256
_ARROW_TURNS = {"→": 0, "↑": 90, "←": 180, "↓": 270}
"""The font's own arrows are too faint for a key cap."""
_ARROW_SIZE = 0.84


@lru_cache(4096)
def advance(character: str, bold: bool) -> float:
    """As a share of the font's size."""
    if character in _ARROW_TURNS:
        return _ARROW_SIZE
    return _font(_file_for(character, bold), _MEASURING_SIZE).getlength(character) / _MEASURING_SIZE


@lru_cache(512)
def picture(character: str, pixels: float, bold: bool) -> tuple[NDArray[np.uint8], int, int]:
    """A mask, and where its top left corner lies from the pen on the baseline."""
    if character in _ARROW_TURNS:
        side = max(1, round(pixels * _ARROW_SIZE))
        arrow = _arrow().rotate(_ARROW_TURNS[character]).resize((side, side), Image.Resampling.BOX)
        return np.asarray(arrow), 0, -round((side + pixels * CAP_HEIGHT) / 2)
    font = _font(_file_for(character, bold), pixels)
    left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
    image = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(image).text((-left, -top), character, 255, font, anchor="ls")
    return np.asarray(image), left, top


@cache
def _arrow() -> Image.Image:
    image = Image.new("L", (100, 100))
    pen = ImageDraw.Draw(image)
    pen.line([(6, 50), (82, 50)], 255, 15)
    pen.line([(50, 16), (84, 50), (50, 84)], 255, 15, joint="curve")
    return image


@lru_cache(64)
def _font(file: str, pixels: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, pixels, layout_engine=ImageFont.Layout.BASIC)


@cache
def _bundled(bold: bool) -> str:
    return str(files("arcade") / LIBERATION.format("Bold" if bold else "Regular"))


@cache
def _installed() -> list[str]:
    found = []
    for name in SYSTEM_FONTS:
        with suppress(OSError):
            found.append(str(ImageFont.truetype(name).path))
    return found


@lru_cache(4096)
def _file_for(character: str, bold: bool) -> str:
    if character.isascii() or has_letter(_font(_bundled(bold), 16), character):
        return _bundled(bold)
    having = (file for file in _installed() if has_letter(_font(file, 16), character))
    return next(having, _bundled(bold))


_ATLAS_SIZE = 2048


def _printable(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text))


@lru_cache(4096)
def text_width(text: str, style: Style) -> float:
    """In layout units, and the same at every window size."""
    return style.size * sum(advance(character, style.bold) for character in _printable(text))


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
        self._x = self._y = self._row_bottom = 0
        self._pixels = np.zeros((_ATLAS_SIZE, _ATLAS_SIZE), np.uint8)
        self._unsent_from: int | None = None
        """The first row with glyphs that the texture lacks."""

    def sent_texture(self) -> gl.Texture2D:
        """With every glyph so far. One write for many is far quicker than one for each."""
        if (top := self._unsent_from) is not None:
            rows, self._unsent_from = self._pixels[top : self._row_bottom], None
            self._texture.write(rows.tobytes(), viewport=(0, top, _ATLAS_SIZE, len(rows)))
        return self._texture

    def make_room(self) -> None:
        """Call between frames, when no text is waiting to be drawn."""
        if self._row_bottom > _ATLAS_SIZE * 0.7:
            self._glyphs.clear()
            self._x = self._y = self._row_bottom = 0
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
            pen += advance(character, style.bold) * pixels
        records = shapes.blank(shapes.GLYPH, len(glyphs), 0)
        records[:, (2, 3, 4, 5, 13, 14)] = np.reshape(glyphs, (-1, 6))
        return records

    def _draw(self, character: str, pixels: float, bold: bool, shift: int) -> _Glyph:
        mask, left, top = picture(character, pixels, bold)
        height, width = mask.shape[0], mask.shape[1] + 1
        image = np.zeros((height, width))
        image[:, :-1] = mask * (1 - shift / self._SHIFTS)
        image[:, 1:] += mask * (shift / self._SHIFTS)
        if self._x + width > _ATLAS_SIZE:
            self._x, self._y = 0, self._row_bottom
        x, y = self._x, self._y
        self._x += width
        self._row_bottom = max(self._row_bottom, y + height)
        if y + height > _ATLAS_SIZE:  # missing for one frame, until make_room
            return _Glyph(0, 0, 0, 0, 0, 0)
        self._pixels[y : y + height, x : x + width] = image
        if self._unsent_from is None:
            self._unsent_from = y
        return _Glyph(left, top, width, height, x, y)
