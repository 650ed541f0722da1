"""The compare screen's tables, which have a column for each setup or run."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from sandbox.app.menus.menu_page import caption
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Control
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import BAR_WIDTH, scroll_area
from sandbox.gui.text_layout import paragraph_height
from sandbox.lab.fields import Difference
from sandbox.lab.metric import Cell
from sandbox.lab.splits import LapSection, Measure, Split, result_texts, totals, verdicts

Heading = tuple[str, Color]

_LABEL_WIDTH = 190
_NOISE_WIDTH = 72
_ROW = 29
_TALL_ROW = 42
_ROOMY_COLUMN = 150
"""A narrower column has the change under the number, not beside it."""
_VERDICT_COLORS = {1: palette.GOOD, 0: palette.MUTED, -1: palette.BAD}


class TableRow(NamedTuple):
    label: str
    cells: Sequence[Cell] = ()
    """Empty for a heading."""
    about: str = ""
    noise: str = ""


def text_row(label: str, texts: Sequence[str], about: str = "") -> TableRow:
    return TableRow(label, [Cell(text, True, "", 0) for text in texts], about)


def difference_rows(differences: Sequence[Difference]) -> list[TableRow]:
    heading = TableRow("What differs" if differences else "The setups are alike")
    return [heading, *(text_row(d.field.label, d.texts, d.field.meaning) for d in differences)]


def draw_table(
    ui: Ui, rect: Rect, title: str, headings: Sequence[Heading], rows: Sequence[TableRow]
) -> str:
    """Returns the explanation of the row under the pointer, or with the focus."""
    head, body = rect.cut_top(24, 2)
    width, about = rect.width - BAR_WIDTH, ""
    has_noise = len(headings) < 5 and any(row.noise for row in rows)

    def cut(row: Rect) -> list[Rect]:
        label, rest = row.inset(theme.GAP, 0).cut_left(
            _LABEL_WIDTH if len(headings) < 5 else 140, 4
        )
        noise, rest = rest.cut_right(_NOISE_WIDTH * has_noise)
        return [label, noise, *rest.columns(len(headings), 4)]

    label, noise, *columns = cut(head._replace(width=width))
    caption(ui, label, title)
    caption(ui, noise, "Noise" * has_noise)
    for cell, (name, color) in zip(columns, headings, strict=True):
        ui.paint.label(name, cell, theme.STRONG, color)
    heights = [max((_height(c, columns[0].width) for c in row.cells), default=_ROW) for row in rows]
    with scroll_area(ui, body, sum(heights), title) as content:
        column = Column(content._replace(width=width), gap=0)
        for number, (row, height) in enumerate(zip(rows, heights, strict=True)):
            place = column.take(height)
            if not row.cells:
                caption(ui, place.inset(theme.GAP, 0).moved(0, 3), row.label)
            elif place.overlaps(body.inset(0, -2 * _TALL_ROW)):
                control = ui.add(Control(f"row {number}", place, lambda: None))
                widgets.plate(ui, control, _stripe(number))
                label, noise, *cells = cut(place)
                ui.paint.label(row.label, label._replace(height=_ROW))
                ui.paint.label(
                    row.noise * has_noise, noise._replace(height=_ROW), theme.CAPTION, palette.MUTED
                )
                for cell, entry in zip(cells, row.cells, strict=True):
                    _draw_cell(ui, cell, entry)
                about = row.about if control.hovered or control.focused else about
    return about


def _height(cell: Cell, width: float) -> int:
    if cell.measured:
        return _TALL_ROW if cell.change and width < _ROOMY_COLUMN else _ROW
    return _TALL_ROW if paragraph_height(cell.text, theme.CAPTION, width) > _ROW else _ROW


def _draw_cell(ui: Ui, place: Rect, cell: Cell) -> None:
    if not cell.measured:
        lines = min(place.height, paragraph_height(cell.text, theme.CAPTION, place.width))
        ui.paint.paragraph(cell.text, place.place(place.width, lines), theme.CAPTION, palette.MUTED)
        return
    if place.height == _TALL_ROW:
        number, change = place._replace(height=_ROW), place.cut_bottom(20)[0]
    else:
        number, change = place.cut_left(84 if cell.change else place.width)
    ui.paint.label(cell.text, number)
    ui.paint.label(cell.change, change, theme.LABEL, _VERDICT_COLORS[cell.verdict])


def draw_splits(
    ui: Ui, rect: Rect, headings: Sequence[Heading], splits: Sequence[Split], measure: Measure,
    cursor: float, on_pick: Callable[[LapSection], object],
) -> None:  # fmt: skip
    """The table by corner. A dot in a lap's color heads its column, and marks what it won."""
    head, body = rect.cut_top(22, 2)
    foot, body = body.cut_bottom(_ROW, 2)
    width, step = rect.width - BAR_WIDTH, 60 if len(headings) < 4 else 50

    def cut(row: Rect) -> list[Rect]:
        label, rest = row._replace(width=width).inset(theme.GAP, 0).cut_left(68)
        numbers, why = rest.cut_left(step * len(headings), 2 * theme.PAD)
        return [label, why, *numbers.columns(len(headings), 0)]

    def draw_numbers(row: Rect, label: str, results: Sequence[float], style: theme.Style) -> Rect:
        name, why, *cells = cut(row)
        ui.paint.label(label, name, style)
        texts = zip(result_texts(results, measure), verdicts(results, measure), strict=True)
        for cell, (text, verdict) in zip(cells, texts, strict=True):
            ink = palette.TEXT if cell is cells[0] else _VERDICT_COLORS[verdict]
            ui.paint.label(text, cell, style, ink, "right")
        return why

    label, why, *cells = cut(head)
    caption(ui, label, "Seconds" if measure == "time" else "Points")
    caption(ui, why.moved(-12, 0), "Where these laps differ" * (len(headings) > 1))
    for cell, (_, color) in zip(cells, headings, strict=True):
        ui.paint.circle(cell.right - 8, cell.center_y, 5, color)
    needs = [paragraph_height(split.why, theme.CAPTION, why.width) for split in splits]
    heights = [max(_ROW, need + 6) for need in needs]
    with scroll_area(ui, body, sum(heights), "corners") as content:
        column = Column(content._replace(width=width), gap=0)
        for number, (section, results, winner, reason) in enumerate(splits):
            row = column.take(heights[number])
            if not row.overlaps(body.inset(0, -2 * _TALL_ROW)):
                continue
            control = ui.add(Control(f"corner row {number}", row, partial(on_pick, section)))
            is_here = section.start <= cursor < section.end and section.label != "Penalties"
            widgets.plate(ui, control, theme.SELECTED if is_here else _stripe(number))
            why = draw_numbers(row, section.label, results, theme.BODY)
            if winner is not None:
                ui.paint.circle(why.x - 9, why.center_y, 3.5, headings[winner][1])
                ui.paint.paragraph(reason, why.place(why.width, needs[number]), theme.CAPTION)
    ui.paint.rect(foot._replace(width=width, height=1), palette.RULE)
    draw_numbers(foot, "Total", totals(splits), theme.STRONG)


def _stripe(number: int) -> Color | None:
    return None if number % 2 else palette.fade(palette.RAISED, 0.4)
