"""The running combo: the points at stake, the multiplier, and the time left to link it."""

from sandbox.app import theme
from sandbox.app.ui.painter import Painter
from sandbox.app.ui.rect import Rect
from sandbox.core import palette
from sandbox.rules.combos import Combo


def draw_combo(paint: Painter, rect: Rect, combo: Combo) -> None:
    if combo.points < 1:
        return
    paint.rect(rect, theme.GLASS, theme.PANEL_RADIUS)
    bar, row = rect.inset(14, 10).cut_bottom(4, 4)
    paint.text(f"{combo.points:,.0f}", row.x, row.center_y, theme.TITLE)
    multiplier = combo.multiplier * (1 + combo.closeness)
    near_wall = combo.closeness > 0.1
    color = palette.ACCENT if multiplier >= 1.05 else palette.MUTED
    paint.text(
        f"×{multiplier:.1f}", row.right, row.center_y - 5 * near_wall, theme.HEADING, color, "right"
    )
    if near_wall:
        paint.text("near wall", row.right, row.bottom - 4, theme.TINY, color, "right")
    paint.rect(bar, palette.HOVER, 2)
    paint.rect(bar.cut_left(bar.width * combo.grace)[0], palette.ACCENT, 2)
