"""A win or a medal, written large over the cars."""

from typing import NamedTuple

from sandbox.app.hud.readout import MEDAL_COLORS, draw_medal
from sandbox.core import palette
from sandbox.core.maths import ramp
from sandbox.game.medals import Medal
from sandbox.game.prizes import SLOT_TITLES, Prize
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import text_width

_HEIGHT, _MEDAL = 112, 34
_SLIDES_IN = 0.35
PRIZE_DELAY = 0.8
"""Seconds after the banner at which the prize appears, on the car and in words."""


class Triumph(NamedTuple):
    headline: str
    detail: str
    medal: Medal | None


def draw_banner(paint: Painter, view: Rect, triumph: Triumph, seconds: float) -> None:
    """Across the top, where the sky is."""
    arrived = 1 - ramp(seconds, _SLIDES_IN, 0.0) ** 2
    band = Rect(view.x, view.y + round(arrived * (40 + _HEIGHT)) - _HEIGHT, view.width, _HEIGHT)
    color = MEDAL_COLORS[triumph.medal] if triumph.medal else palette.ACCENT
    paint.rect(band, palette.fade(palette.BACKDROP, 0.82))
    paint.rect(band.cut_bottom(3)[0], color)
    icon = (2 * _MEDAL + theme.MARGIN) * bool(triumph.medal)
    width = max(
        text_width(triumph.headline, theme.DISPLAY), text_width(triumph.detail, theme.HEADING)
    )
    spot, words = band.place(min(icon + width + 2, band.width), 80).cut_left(icon)
    if triumph.medal:
        draw_medal(paint, spot.x + _MEDAL, spot.center_y, _MEDAL, triumph.medal)
    headline, detail = words.cut_top(52)
    paint.label(triumph.headline, headline, theme.DISPLAY, color)
    paint.label(triumph.detail, detail, theme.HEADING)


def draw_prize(paint: Painter, view: Rect, prize: Prize) -> None:
    """Under the car, which is wearing it."""
    text = f"New {SLOT_TITLES[prize.slot].lower()}: {prize.title}"
    plate = view.inset(0, 56).place(text_width(text, theme.TITLE) + 64, 52, down=1)
    paint.rect(plate, palette.ACCENT, 26)
    paint.label(text, plate, theme.TITLE, palette.BACKDROP, "center")
