"""The knockout's bracket, drawn."""

from sandbox.core import palette
from sandbox.game import career
from sandbox.game.career import PLAYER, ROUNDS
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.rect import Rect


def draw_bracket(ui: Ui, rect: Rect, progress: career.Career) -> None:
    """From the eight seeds on the left to the champion on the right."""
    paint, columns = ui.paint, rect.columns(len(ROUNDS) + 1, 14)[::-1]

    def cell_of(place: int) -> Rect:
        depth = career.round_of(place)
        row = columns[depth].rows(1 << depth, 0)[place + 1 - (1 << depth)]
        return row.place(row.width, min(rect.height / 8 - 3, 26))

    for place, name in enumerate(progress.bracket):
        cell = cell_of(place)
        onward = progress.bracket[(place - 1) // 2] if place else name
        if place:
            to, bend = cell_of((place - 1) // 2), cell.right + 7
            corners = (cell.right, bend, bend, to.x), (cell.center_y,) * 2 + (to.center_y,) * 2
            paint.polyline(list(zip(*corners, strict=True)), palette.RULE, 1.5)
        paint.rect(cell, theme.SELECTED if name == PLAYER else palette.RAISED, 4)
        ink = palette.ACCENT if name == PLAYER else palette.TEXT
        is_out = onward not in ("", name)
        paint.label(name, cell.inset(6, 0), theme.CAPTION, palette.FAINT if is_out else ink)
