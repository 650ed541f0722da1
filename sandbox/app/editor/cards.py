"""The list of problems, legends, and the invitation to begin."""

from collections.abc import Callable, Sequence

import numpy as np

from sandbox.app import theme
from sandbox.app.editor.map import DRIFT_COLOR, SEVERITY_COLORS, Scale
from sandbox.app.ui import widgets
from sandbox.app.ui.context import Ui
from sandbox.app.ui.painter import Painter
from sandbox.app.ui.popup import MenuItem
from sandbox.app.ui.rect import Column, Rect
from sandbox.app.ui.scrolling import scroll_list
from sandbox.core import palette
from sandbox.core.palette import fade
from sandbox.track.arrays import Vectors, as_xy
from sandbox.track.problems import Problem

PROBLEM_ROW = 44
_MOST_PROBLEM_ROWS = 3
_PROBLEM_HEADING = 34
_LEGEND = (190, 56)
_LEGEND_STEPS = 48


def problems_height(problems: Sequence[Problem]) -> float:
    rows = min(len(problems), _MOST_PROBLEM_ROWS + 0.4)  # the cut row shows that there are more
    return _PROBLEM_HEADING + (rows * PROBLEM_ROW + theme.GAP if rows else 0)


def draw_problem_list(
    ui: Ui, rect: Rect, problems: Sequence[Problem], go_to: Callable[[Problem], object]
) -> None:
    paint = ui.paint
    paint.rect(rect, palette.PANEL)
    paint.rect(rect._replace(height=1), palette.RAISED)
    ui.block(rect)
    heading, rest = rect.cut_top(_PROBLEM_HEADING)
    count = f"{len(problems) or 'No'} problem{'' if len(problems) == 1 else 's'}"
    color = SEVERITY_COLORS[problems[0].severity] if problems else palette.GOOD
    paint.label(count, heading.inset(theme.PAD - 2, 0), theme.STRONG, color)

    def draw_row(row: Rect, problem: Problem) -> None:
        paint.circle(row.x + 2, row.y + 13, 3.5, SEVERITY_COLORS[problem.severity])
        paint.paragraph(problem.message, row.cut_left(12)[1].inset(0, 4), theme.CAPTION)

    if problems:
        scroll_list(ui, rest.inset(6, 0), problems, PROBLEM_ROW, draw_row, go_to, name="problems")


def draw_legend(
    paint: Painter,
    room: Rect,
    title: str,
    scale: Scale,
    ends: tuple[str, str],
    drifts: bool = False,
) -> Rect:
    """In the lower left of `room`. Returns the room that is left above it."""
    row, room = room.cut_bottom(_LEGEND[1] + 20 * drifts, theme.GAP)
    card = row._replace(width=_LEGEND[0])
    paint.rect(card, theme.GLASS, theme.PANEL_RADIUS)
    column = Column(card.inset(10, 6), gap=2)
    paint.label(title, column.take(16), theme.CAPTION)
    bar, labels = column.take(6), column.take(18)
    line = np.linspace((bar.x, bar.center_y), (bar.right, bar.center_y), _LEGEND_STEPS + 1)
    paint.polyline(line, scale.colors(np.linspace(scale.low, scale.high, _LEGEND_STEPS)), 6)
    paint.label(ends[0], labels, theme.CAPTION, palette.MUTED)
    paint.label(ends[1], labels, theme.CAPTION, palette.MUTED, "right")
    if drifts:
        swatch, words = column.take(16).cut_left(18, theme.GAP)
        paint.rect(swatch.place(18, 5), DRIFT_COLOR, 2)
        paint.label("Corner it can drift", words, theme.CAPTION)
    return room


def draw_invitation(ui: Ui, rect: Rect, others: Sequence[MenuItem]) -> None:
    """Painted on the ground rather than on a card, so that the first click can go anywhere."""
    paint, ink = ui.paint, palette.BACKDROP
    foot, rest = rect.inset(theme.MARGIN).cut_bottom(theme.ROW + 4)
    x, y = rest.center
    paint.polyline(as_xy(_sample_loop(x, y, 90)), fade(ink, 0.09), 34, closed=True)
    for number, place in enumerate(_sample_loop(x, y, 6).tolist(), 1):
        paint.circle(place.real, place.imag, 11, fade(palette.TEXT, 0.85))
        paint.text(str(number), place.real, place.imag, theme.LABEL, ink, "center")
    paint.text("Draw your track", x, y - 22, theme.TITLE, ink, "center")
    paint.text("Click to lay points, then click the first", x, y + 12, color=ink, align="center")
    paint.text("to close the loop. Tab drives it.", x, y + 32, color=ink, align="center")
    row = foot.place(min(foot.width, 170 * len(others)), foot.height)
    for spot, item in zip(row.columns(len(others)), others, strict=True):
        widgets.button(ui, spot, item.label, item.on_pick, tip=item.key)


def _sample_loop(x: float, y: float, count: int) -> Vectors:
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False) + 0.45
    reach = 1 + 0.09 * np.sin(3 * angles + 1)
    return np.asarray(complex(x, y) + reach * (-235 * np.cos(angles) + 150j * np.sin(angles)))
