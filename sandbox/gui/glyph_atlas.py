"""One texture that holds every glyph in use, rendered at the screen's size."""

from typing import NamedTuple

import numpy as np
from arcade import gl

from sandbox.core.typefaces import Ink, needs_shaping, printable
from sandbox.gui.text_layout import advance, letter_ink
from sandbox.gui.theme import Style

_ATLAS_SIZE = 2048
_PIECE_WIDTH = 256


class Glyph(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    atlas_x: int
    atlas_y: int


class Atlas:
    """Each glyph is drawn when it is first needed."""

    _SHIFTS = 3
    """Versions of a glyph, a part of a pixel apart, which keep the spacing even."""

    def __init__(self, context: gl.Context) -> None:
        self.texture = context.texture((_ATLAS_SIZE, _ATLAS_SIZE), components=1)
        self.texture.swizzle = "111R"
        self.texture.filter = (gl.NEAREST, gl.NEAREST)
        self.generation = 0
        """Counts the times that the atlas was emptied, which outdates all text set before."""
        self._glyphs: dict[tuple[str, float, bool, int], Glyph] = {}
        self._shaped: dict[tuple[str, float, bool], list[Glyph]] = {}
        self._x = self._y = self._row_bottom = 0
        self._pixels = np.zeros((_ATLAS_SIZE, _ATLAS_SIZE), np.uint8)
        self._unsent_from: int | None = None
        """The first row with glyphs that the texture lacks."""

    def send(self) -> None:
        """Bring the texture up to date. One write for many is far quicker than one for each."""
        if (top := self._unsent_from) is not None:
            rows, self._unsent_from = self._pixels[top : self._row_bottom], None
            self.texture.write(rows.tobytes(), viewport=(0, top, _ATLAS_SIZE, len(rows)))

    def make_room(self) -> None:
        """Call between frames, when no text is waiting to be drawn."""
        if self._row_bottom > _ATLAS_SIZE * 0.7:
            self._glyphs.clear()
            self._shaped.clear()
            self._x = self._y = self._row_bottom = 0
            self._unsent_from = None
            self.generation += 1

    def set_line(self, text: str, style: Style, scale: float) -> list[Glyph]:
        """Each is placed from the start of the baseline."""
        pixels, pen, glyphs = style.size * scale, 0.0, []
        if needs_shaping(text := printable(text)):
            return self._set_shaped(text, pixels, style.bold)
        for character in text:
            if character != " ":
                whole, shift = divmod(round(pen * self._SHIFTS), self._SHIFTS)
                key = (character, pixels, style.bold, shift)
                glyph = self._glyphs.get(key) or self._glyphs.setdefault(key, self._draw(*key))
                glyphs.append(Glyph(glyph.left + whole, *glyph[1:]))
            pen += advance(character, style.bold) * pixels
        return glyphs

    def _set_shaped(self, text: str, pixels: float, bold: bool) -> list[Glyph]:
        """Its letters depend on their neighbors, so the line is drawn whole and cut to fit."""
        from sandbox.core import shaping

        if (key := (text, pixels, bold)) not in self._shaped:
            mask, left, top = shaping.line_ink(*key)
            self._shaped[key] = [
                self._store(Ink(mask[:, x : x + _PIECE_WIDTH], left + x, top))
                for x in range(0, mask.shape[1], _PIECE_WIDTH)
            ]
        return self._shaped[key]

    def _draw(self, character: str, pixels: float, bold: bool, shift: int) -> Glyph:
        mask, left, top = letter_ink(character, pixels, bold)
        image = np.zeros((mask.shape[0], mask.shape[1] + 1))
        image[:, :-1] = mask * (1 - shift / self._SHIFTS)
        image[:, 1:] += mask * (shift / self._SHIFTS)
        return self._store(Ink(image.astype(np.uint8), left, top))

    def _store(self, ink: Ink) -> Glyph:
        height, width = ink.mask.shape
        if self._x + width > _ATLAS_SIZE:
            self._x, self._y = 0, self._row_bottom
        x, y = self._x, self._y
        self._x += width
        self._row_bottom = max(self._row_bottom, y + height)
        if y + height > _ATLAS_SIZE:  # missing for one frame, until make_room
            return Glyph(0, 0, 0, 0, 0, 0)
        self._pixels[y : y + height, x : x + width] = ink.mask
        if self._unsent_from is None:
            self._unsent_from = y
        return Glyph(ink.left, ink.top, width, height, x, y)
