"""How wide text is, how it is wrapped or shortened, and what a letter looks like."""

from functools import cache, lru_cache, partial
from itertools import accumulate

import numpy as np
from PIL import Image, ImageDraw

from sandbox.core.typefaces import (
    Ink,
    break_lines,
    fitting,
    needs_shaping,
    plain_font,
    plain_ink,
    printable,
)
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
    return plain_font(_MEASURING_SIZE, bold=bold).getlength(character) / _MEASURING_SIZE


@lru_cache(512)
def letter_ink(character: str, pixels: float, bold: bool) -> Ink:
    if character in _ARROW_TURNS:
        side = max(1, round(pixels * _ARROW_SIZE))
        arrow = _arrow().rotate(_ARROW_TURNS[character]).resize((side, side), Image.Resampling.BOX)
        return Ink(np.asarray(arrow), 0, -round((side + pixels * CAP_HEIGHT) / 2))
    return plain_ink(character, pixels, bold)


@cache
def _arrow() -> Image.Image:
    image = Image.new("L", (100, 100))
    pen = ImageDraw.Draw(image)
    pen.line([(6, 50), (82, 50)], 255, 15)
    pen.line([(50, 16), (84, 50), (50, 84)], 255, 15, joint="curve")
    return image


@lru_cache(4096)
def text_width(text: str, style: Style) -> float:
    """In layout units, and the same at every window size."""
    text = printable(text)
    if not needs_shaping(text):
        return style.size * sum(advance(character, style.bold) for character in text)
    from sandbox.core import shaping

    return style.size * shaping.line_width(text, style.bold)


def caret_places(text: str, style: Style) -> list[float]:
    """From the left end, after each number of characters."""
    if not needs_shaping(text):
        return list(accumulate((text_width(character, style) for character in text), initial=0.0))
    from sandbox.core import shaping

    shown = "".join(printable(character)[0] for character in text)
    return [style.size * place for place in shaping.caret_places(shown, style.bold)]


@lru_cache(1024)
def shorten(text: str, style: Style, width: float) -> str:
    """The text, cut with an ellipsis if it is too wide."""
    if text_width(text, style) <= width + 1e-6:
        return text
    count = fitting(text, lambda start: text_width(start.rstrip() + "…", style), width)
    return text[:count].rstrip() + "…"


@lru_cache(512)
def wrap(text: str, style: Style, width: float) -> tuple[str, ...]:
    """Break at spaces and newlines, and inside a word only if it is wider than a line."""
    measure = partial(text_width, style=style)
    return tuple(line for part in text.splitlines() for line in break_lines(part, measure, width))


def paragraph_height(text: str, style: Style, width: float) -> int:
    return len(wrap(text, style, width)) * style.line_height
