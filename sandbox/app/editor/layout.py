"""Where the parts of the editor go."""

from typing import NamedTuple

from sandbox.app import theme
from sandbox.app.ui.rect import Rect


class Layout(NamedTuple):
    top: Rect
    tools: Rect
    map: Rect
    status: Rect
    panel: Rect
    hints: Rect


def layout_for(bounds: Rect) -> Layout:
    top, rest = bounds.cut_top(theme.ROW + 2 * theme.GAP)
    hints, rest = rest.cut_bottom(theme.HINT_BAR)
    tools, rest = rest.cut_left(156)
    panel, rest = rest.cut_right(252)
    status, rest = rest.cut_bottom(theme.ROW)
    return Layout(top, tools, rest, status, panel, hints)
