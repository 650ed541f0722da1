"""How wide a line of anybody's words is and what it looks like, for the window and for cards.

Latin, Greek and Cyrillic are set letter by letter in the game's own font. Any other line goes to
`shaping`, which is imported only then.
"""

import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

_LIBERATION = "resources/system/fonts/ttf/Liberation/Liberation_Sans_{}.ttf"
_NO_CHARACTER = "\uffff"
_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling of Persian and of India's scripts."""
RIGHT_TO_LEFT = "R", "AL"
"""Unicode's classes for the letters of Hebrew and of Arabic."""


class Ink(NamedTuple):
    mask: NDArray[np.uint8]
    left: int
    top: int
    """Where the mask's corner lies from the start of the baseline, with y down."""


@cache
def own_font_file(bold: bool) -> str:
    """It comes with Arcade, which is too slow to import for a card."""
    arcade = find_spec("arcade")
    assert arcade
    return str(Path(str(arcade.origin)).parent / _LIBERATION.format("Bold" if bold else "Regular"))


@lru_cache(64)
def plain_font(size: float, *, bold: bool) -> ImageFont.FreeTypeFont:
    """The game's own font."""
    return ImageFont.truetype(own_font_file(bold), size, layout_engine=ImageFont.Layout.BASIC)


def plain_ink(text: str, pixels: float, bold: bool) -> Ink:
    font = plain_font(pixels, bold=bold)
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    image = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(image).text((-left, -top), text, 255, font, anchor="ls")
    return Ink(np.asarray(image), left, top)


def needs_shaping(text: str) -> bool:
    return not (text.isascii() or all(map(_stands_alone, text)))


@lru_cache(4096)
def _stands_alone(character: str) -> bool:
    if unicodedata.bidirectional(character) in (*RIGHT_TO_LEFT, "NSM", "BN"):
        return False
    font = plain_font(16, bold=False)  # it draws the same box for every character that it lacks
    return bytes(font.getmask(character)) != bytes(font.getmask(_NO_CHARACTER))


def starts_from_right(text: str) -> bool:
    """The first letter decides."""
    classes = map(unicodedata.bidirectional, text)
    return next((each for each in classes if each in ("L", *RIGHT_TO_LEFT)), "L") != "L"


def is_writing(character: str) -> bool:
    """Not a control character, nor one that turns the text around."""
    return (
        character.isprintable() or character in _JOINERS or unicodedata.category(character) == "Zs"
    )


def printable(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text)
    return "".join(c if c.isprintable() or c in _JOINERS else " " for c in composed)


def fitting(text: str, measure: Callable[[str], float], width: float) -> int:
    """How many of the first characters fit."""
    width += 1e-6
    most = 64
    while most < len(text) and measure(text[:most]) <= width:
        most *= 2
    counts = range(1, min(most, len(text)) + 1)
    return bisect_right(counts, width, key=lambda count: measure(text[:count]))


def break_lines(text: str, measure: Callable[[str], float], width: float) -> list[str]:
    """At spaces, and inside a word only if it is wider than a line."""
    lines = []
    while (fits := max(1, fitting(text, measure, width))) < len(text):
        space = text.rfind(" ", 1, fits + 1)
        end = space if space > 0 else fits
        lines.append(text[:end])
        text = text[end:].lstrip(" ")
    return [*lines, text]
