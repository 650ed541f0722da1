"""The fonts: how wide text is, how it is wrapped or shortened, and what a letter looks like."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from sandbox.core.typefaces import LIBERATION, SYSTEM_FONTS, has_letter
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
def glyph_mask(character: str, pixels: float, bold: bool) -> tuple[NDArray[np.uint8], int, int]:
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


def printable(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text))


@lru_cache(4096)
def text_width(text: str, style: Style) -> float:
    """In layout units, and the same at every window size."""
    return style.size * sum(advance(character, style.bold) for character in printable(text))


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
