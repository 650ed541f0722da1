"""Sets a line in any script. Matplotlib finds the fonts, and orders and joins the letters."""

from contextlib import suppress
from functools import cache, lru_cache

import numpy as np
from matplotlib import font_manager
from matplotlib.font_manager import FontEntry, FontPath
from matplotlib.ft2font import FT2Font, LoadFlags
from numpy.typing import NDArray

from sandbox.core.typefaces import Ink, own_font_file, starts_from_right

_MEASURING_SIZE = 256
_SUBPIXELS = 64
_MISSING = "□"
_LINE = "\u200e\u2068{}\u2069\u200e"
"""A line that takes its direction from its first letter, between marks that show where it ends."""
_MARKER = "\u2060"
"""Has no width, parts no letters, and stays beside the character before it."""
_PLAIN_STYLES = "Sans", "Gothic", "UI"


def has_font(character: str) -> bool:
    return not character.isprintable() or _font_with(character, False) is not None


@lru_cache(4096)
def line_width(text: str, bold: bool) -> float:
    """As a share of the font's size."""
    return float(_pen_places(text, bold)[-1])


def line_ink(text: str, pixels: float, bold: bool) -> Ink:
    font, _ = _set(text, pixels, bold)
    font.draw_glyphs_to_bitmap(antialiased=True)
    mask = font.get_image().copy()
    left, above = font.get_bitmap_offset()[0], font.get_width_height()[1] - font.get_descent()
    return Ink(mask, left // _SUBPIXELS, -(above // _SUBPIXELS) - 1)


@lru_cache(8)
def caret_places(text: str, bold: bool) -> list[float]:
    """From the left end, after each number of characters, as shares of the font's size."""
    plain = _pen_places(text, bold)
    places = [float(plain[-1]) if starts_from_right(text) else 0.0]
    for count in range(1, len(text) + 1):
        # Matplotlib does not say which character a glyph is for, so see where a marker lands.
        marked = _pen_places(text[:count] + _MARKER + text[count:], bold)
        moved = (
            ours for ours, usual in zip(marked, plain, strict=False) if abs(ours - usual) > 0.01
        )
        places.append(float(next(moved, plain[-1])))
    return places


def _pen_places(text: str, bold: bool) -> NDArray[np.float64]:
    """Of each glyph from left to right, and last of the line's end."""
    return _set(text, _MEASURING_SIZE, bold)[1][:, 0] / (_SUBPIXELS * _MEASURING_SIZE)


def _set(text: str, pixels: float, bold: bool) -> tuple[FT2Font, NDArray[np.float64]]:
    text = "".join(c if has_font(c) else _MISSING for c in text)
    faces = [FontPath(own_font_file(bold), 0)]
    for character in filter(str.isprintable, text):
        if not any(_has(face, character) for face in faces):
            faces += filter(None, [_font_with(character, bold)])
    font = font_manager.get_font(faces)
    font.set_size(pixels, 72)
    # Without hinting a line is as wide at any size, and the plain lines beside it have no kerning.
    places = font.set_text(_LINE.format(text), 0, LoadFlags.NO_HINTING, features=("-kern",))
    return font, places


@lru_cache(4096)
def _font_with(character: str, bold: bool) -> FontPath | None:
    found = next((face for face in _ranked_fonts(bold) if _has(face, character)), None)
    if found is None:
        _add_new_fonts()
        found = next((face for face in _ranked_fonts(bold) if _has(face, character)), None)
    return found


@cache
def _ranked_fonts(bold: bool) -> list[FontPath]:
    """Those most like the game's own come first."""

    def unlikeness(font: FontEntry) -> tuple[object, ...]:
        weight = int(font_manager.weight_dict.get(str(font.weight), font.weight))
        is_plain = any(word in font.name for word in _PLAIN_STYLES) and "Mono" not in font.name
        is_upright = font.style == font.stretch == "normal"
        return (
            not is_upright,
            not is_plain,
            abs(weight - (700 if bold else 400)),
            font.index,
            font.name,
        )

    # A Last Resort font has a box for every character.
    fonts = (f for f in font_manager.fontManager.ttflist if "Resort" not in f.name)
    ranked = (FontPath(font.fname, font.index) for font in sorted(fonts, key=unlikeness))
    return [FontPath(own_font_file(bold), 0), *dict.fromkeys(ranked)]


@cache
def _add_new_fonts() -> None:
    """Matplotlib's list is of the day when it was first used."""
    listed = {font.fname for font in font_manager.fontManager.ttflist}
    for file in set(font_manager.findSystemFonts()) - listed:
        with suppress(OSError, RuntimeError, ValueError):  # damaged, or only pictures
            font_manager.fontManager.addfont(file)
    _ranked_fonts.cache_clear()


def _has(face: FontPath, character: str) -> bool:
    return ord(character) in _characters_of(face)


@cache
def _characters_of(face: FontPath) -> NDArray[np.uint32]:
    try:
        return np.fromiter(FT2Font(face.path, face_index=face.face_index).get_charmap(), np.uint32)
    except (OSError, RuntimeError):  # removed since it was listed
        return np.empty(0, np.uint32)
