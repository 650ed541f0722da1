"""Where a player stands against others: the mode's board, and the gap in a chase."""

from collections.abc import Sequence

from sandbox.app.hud.notices import share_color
from sandbox.app.hud.scoreboard import draw_title
from sandbox.core import palette
from sandbox.core.maths import ramp
from sandbox.core.palette import Color
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Column, Rect
from sandbox.modes.mode import Scorecard
from sandbox.race.chase_marks import CLOSENESS

ROW = 18


def board_height(cars: int) -> int:
    return 72 + ROW * cars


def draw_board(
    paint: Painter, rect: Rect, card: Scorecard, own: int, colors: Sequence[Color]
) -> None:
    board = card.board(own)
    paint.backdrop(rect, theme.GLASS, theme.PANEL_RADIUS)
    rows = Column(rect.inset(12, 9), 0)
    draw_title(paint, rows.take(ROW), card.track.spec.name, board.stage)
    big = rows.take(34, 2)
    paint.label(board.headline, big, theme.TITLE, palette.ACCENT)
    paint.label(board.aside, big, theme.HEADING, align="right")
    for index, figure in board.rows:
        row = rows.take(ROW)
        if index == own:
            paint.rect(row.inset(-6, 0), theme.SELECTED, 4)
        dot, row = row.cut_left(10, 6)
        paint.circle(*dot.center, 4.5, colors[index])
        width = paint.label(figure, row, theme.CAPTION, palette.MUTED, "right")
        paint.label(card.competitors[index].name, row.cut_right(width, 6)[1], theme.LABEL)


def draw_gap(paint: Painter, rect: Rect, gap: float) -> None:
    """The bar is the share of the marks for closeness that this gap earns."""
    paint.backdrop(rect, theme.GLASS, theme.PANEL_RADIUS)
    bar, row = rect.inset(14, 10).cut_bottom(4, 4)
    share = ramp(gap, *CLOSENESS)
    paint.label(f"{gap:.1f} m" if gap < 10 else f"{gap:.0f} m", row, theme.TITLE)
    advice = "on the door" if share == 1 else "get closer"
    paint.label(advice, row, theme.BODY, share_color(share), "right")
    paint.rect(bar, palette.HOVER, 2)
    paint.rect(bar.cut_left(bar.width * share)[0], share_color(share), 2)
