"""What is shown at the car, where the driver is looking: points at stake, or the gap to a rival."""

from typing import NamedTuple

from sandbox.app.hud.layout import HUD_GLASS
from sandbox.app.hud.notices import share_color
from sandbox.core import palette
from sandbox.core.maths import clamp, ramp
from sandbox.core.palette import Color
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import text_width
from sandbox.race.chase_marks import CLOSENESS
from sandbox.race.combos import Combo

WIDTH = 132
NEAR_A_WALL = 0.1


class Callout(NamedTuple):
    figure: str
    aside: str
    remark: str
    color: Color
    """Of all but the figure."""
    share: float
    """Fills the bar."""


def combo_callout(combo: Combo) -> Callout | None:
    """The bar is the time that is left to link the next slide."""
    if combo.points < 1:
        return None
    multiplier = combo.multiplier * (1 + combo.closeness)
    remark, color = "", palette.ACCENT
    if combo.shortfall:
        remark, color = combo.shortfall, palette.BAD
    elif combo.closeness > NEAR_A_WALL:
        remark, color = "near the wall", palette.GOOD
    return Callout(f"{combo.points:,.0f}", f"×{multiplier:.1f}", remark, color, combo.grace)


def gap_callout(gap: float) -> Callout:
    """The bar is the share of the marks for closeness that this gap earns."""
    share = ramp(gap, *CLOSENESS)
    figure = f"{gap:.1f} m" if gap < 10 else f"{gap:.0f} m"
    remark = "on the door" if share == 1 else "close" if share > 0.75 else "get closer"
    return Callout(figure, "", remark, share_color(share), share)


def draw_callout(paint: Painter, x: float, y: float, within: Rect, callout: Callout) -> None:
    """To the right of a point of the screen, and below it, clear of the road ahead."""
    words = text_width(callout.figure, theme.TITLE) + text_width(callout.aside, theme.STRONG)
    width, height = max(WIDTH, words + 30), 60 if callout.remark else 46
    x, y = clamp(x, within.x, within.right - width), clamp(y, within.y, within.bottom - height)
    card = Rect(round(x), round(y), width, height)
    paint.rect(card, HUD_GLASS, theme.PANEL_RADIUS)
    row, rest = card.inset(10, 6).cut_top(28, 2)
    paint.label(callout.figure, row, theme.TITLE)
    paint.label(callout.aside, row, theme.STRONG, callout.color, "right")
    bar, rest = rest.cut_top(3, 2)
    paint.rect(bar, palette.HOVER, 1.5)
    paint.rect(bar.cut_left(bar.width * callout.share)[0], callout.color, 1.5)
    paint.label(callout.remark, rest, theme.CAPTION, callout.color)
