"""Fits anybody's words, in any script, into a box."""

from typing import Literal, NamedTuple

from PIL import Image
from PIL.ImageDraw import ImageDraw
from PIL.ImageFont import FreeTypeFont

from sandbox.core.palette import Color
from sandbox.core.typefaces import break_lines, fitting, needs_shaping, plain_font, printable


class Block(NamedTuple):
    size: int
    bold: bool
    lines: list[str]

    @property
    def font(self) -> FreeTypeFont:
        """Only for the game's own words. Other people's go through `write`."""
        return plain_font(self.size, bold=self.bold)

    def width_of(self, line: str) -> float:
        if not needs_shaping(line):
            return self.font.getlength(line)
        from sandbox.core import shaping

        return shaping.line_width(line, self.bold) * self.size

    def write(
        self, draw: ImageDraw, at: tuple[float, float], line: str, color: Color,
        anchor: Literal["la", "lm", "ls"] = "la",
    ) -> None:  # fmt: skip
        """The anchor is Pillow's: the left end, at the ascender, the middle or the baseline."""
        if not needs_shaping(line):
            draw.text(at, line, color, self.font, anchor)
            return
        from sandbox.core import shaping

        baseline = at[1] + self.font.getbbox("x", anchor=anchor)[3]
        mask, left, top = shaping.line_ink(line, self.size, self.bold)
        draw.bitmap((round(at[0] + left), round(baseline + top)), Image.fromarray(mask), color)


def fit(text: str, sizes: range, width: float, most_lines: int, *, bold: bool) -> Block:
    """The first size that needs no cutting, or else the last, cut short. Letters that no font has
    are left out."""
    words = " ".join(_drawable(printable(text)).split())
    for size in sizes:
        block = Block(size, bold, [])
        lines = break_lines(words, block.width_of, width) if words else []
        if len(lines) <= most_lines and " ".join(lines) == words:
            break
    if len(lines) > most_lines:
        last = lines[most_lines - 1]
        last = last[: fitting(last, lambda start: block.width_of(f"{start}…"), width)]
        lines = [*lines[: most_lines - 1], f"{last.rstrip(' ,.')}…"]
    return block._replace(lines=lines)


def _drawable(text: str) -> str:
    if not needs_shaping(text):
        return text
    from sandbox.core import shaping

    return "".join(filter(shaping.has_font, text))
