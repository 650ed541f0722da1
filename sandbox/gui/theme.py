"""The type scale and the measures of every screen. The colors are in `core.palette`.

Lengths are in layout units: a pixel in a small window, and more in a large one.
"""

from typing import NamedTuple

from sandbox.core import palette


class Style(NamedTuple):
    size: int
    bold: bool = False

    @property
    def line_height(self) -> int:
        return round(self.size * 1.4)


TINY = Style(11)
CAPTION = Style(12)
LABEL = Style(12, bold=True)
BODY = Style(14)
STRONG = Style(14, bold=True)
HEADING = Style(18, bold=True)
TITLE = Style(26, bold=True)
DISPLAY = Style(44, bold=True)

GAP = 8
PAD = 16
MARGIN = 24
ROW = 32
"""The height of a button or a field."""
RADIUS = 6
PANEL_RADIUS = 10
HINT_BAR = 36

GLASS = palette.fade(palette.BACKDROP, 0.93)
"""A panel that floats over the map."""
SCRIM = palette.fade(palette.BACKDROP, 0.66)
"""Dims what lies under a dialog."""
SELECTED = palette.mix(palette.PANEL, palette.ACCENT, 0.2)

MINIMUM_SIZE = (1024, 640)
DEFAULT_SIZE = (1280, 720)


def layout_scale(width: int, height: int) -> float:
    """Pixels to a layout unit. It grows more slowly than the window, so big ones gain room."""
    growth = min(width / DEFAULT_SIZE[0], height / DEFAULT_SIZE[1])
    return max(1.0, round(growth**0.75 * 8) / 8)
