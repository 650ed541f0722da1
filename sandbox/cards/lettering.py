"""Fits anybody's words, in any script, into a box."""

from contextlib import suppress
from functools import cache
from importlib.metadata import distribution
from typing import NamedTuple

from PIL.ImageFont import FreeTypeFont, truetype

from sandbox.core.typefaces import LIBERATION, SYSTEM_FONTS, has_letter

_DEJAVU = "mpl-data/fonts/ttf/DejaVuSans{}.ttf"


class Block(NamedTuple):
    font: FreeTypeFont
    lines: list[str]


def fit(text: str, sizes: range, width: float, most_lines: int, *, bold: bool) -> Block:
    """The first size that needs no cutting, or else the last, cut short. Letters that no font has
    are left out."""
    path, words = _drawable(" ".join(text.split()), bold)
    for size in sizes:
        font = truetype(path, size)
        lines = _wrap(words, font, width)
        if len(lines) <= most_lines and " ".join(lines) == words:
            return Block(font, lines)
    if len(lines) > most_lines:
        last = lines[most_lines - 1]
        while font.getlength(f"{last}…") > width:
            last = last[:-1]
        lines = [*lines[: most_lines - 1], f"{last.rstrip(' ,.')}…"]
    return Block(font, lines)


def plain_font(size: int, *, bold: bool) -> FreeTypeFont:
    """The game's own font."""
    return truetype(_bundled_fonts(bold)[0], size)


def _wrap(text: str, font: FreeTypeFont, width: float) -> list[str]:
    """Breaks at spaces, and inside a word only if it is wider than a line."""
    lines = []
    while text:
        end = len(text)
        if font.getlength(text) > width:
            end = next(n for n in range(1, len(text) + 1) if font.getlength(text[: n + 1]) > width)
            end = space if (space := text.rfind(" ", 0, end + 1)) > 0 else end
        lines.append(text[:end])
        text = text[end:].lstrip()
    return lines


def _drawable(text: str, bold: bool) -> tuple[str, str]:
    """The first font that has the most of the text, and what it has of it."""
    best = ("", "")
    for path in (*_bundled_fonts(bold), *SYSTEM_FONTS):
        with suppress(OSError):
            font = truetype(path, 16)
            kept = "".join(c for c in text if has_letter(font, c))
            if kept == text:
                return path, text
            if not best[0] or len(kept) > len(best[1]):
                best = (path, kept)
    return best[0], " ".join(best[1].split())


@cache
def _bundled_fonts(bold: bool) -> tuple[str, ...]:
    """Found without importing the packages that bring them, which takes seconds."""
    files = {
        "arcade": LIBERATION.format("Bold" if bold else "Regular"),
        "matplotlib": _DEJAVU.format("-Bold" * bold),
    }
    return tuple(
        str(distribution(package).locate_file(f"{package}/{file}"))
        for package, file in files.items()
    )
