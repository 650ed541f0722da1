"""The lab's results side by side, what differs between the setups, and what it all means."""

from typing import NamedTuple

from sandbox.app import theme
from sandbox.app.compare.setups import Setups
from sandbox.app.menus.page import caption
from sandbox.app.ui import widgets
from sandbox.app.ui.context import Ui
from sandbox.app.ui.control import Control
from sandbox.app.ui.rect import Column, Rect
from sandbox.app.ui.scrolling import BAR_WIDTH, scroll_area
from sandbox.app.ui.text import paragraph_height
from sandbox.core import palette
from sandbox.lab.comparison import Cell
from sandbox.lab.metrics import METRICS

_LABEL_WIDTH = 190
_ROW = 29
_TALL_ROW = 42
_ROOMY_COLUMN = 150
"""A narrower column has the change under the number, not beside it."""
_VERDICT_COLORS = {1: palette.GOOD, 0: palette.MUTED, -1: palette.BAD}
_WAITING = Cell("…", False, "", 0)
_ALONE = "Add another setup, or change this one in the garage, to see what the difference does."


class _Row(NamedTuple):
    label: str
    cells: list[Cell]
    """Empty for a heading."""
    about: str = ""


def draw_results(ui: Ui, rect: Rect, setups: Setups) -> None:
    side, table = rect.cut_right(max(260, round(rect.width * 0.29)), theme.PAD)
    ui.panel(table)
    about = _draw_table(ui, table.inset(theme.GAP, 10), setups)
    ui.panel(side)
    column = Column(side.inset(theme.PAD, 12))
    caption(ui, column.take(20), "In short")
    if about:
        height = min(paragraph_height(about, theme.CAPTION, column.rest.width), side.height / 2)
        note, column.rest = column.rest.cut_bottom(height, theme.GAP)
        ui.paint.paragraph(about, note, theme.CAPTION, palette.MUTED)
    if setups.comparison:
        _draw_sentences(ui, column.rest, setups.comparison.sentences or [_ALONE])
    else:
        ui.paint.label("Running the tests…", column.take(20), color=palette.MUTED)
        widgets.progress_bar(ui, column.take(6), setups.done)


def _rows(setups: Setups) -> list[_Row]:
    rows, comparison = [], setups.comparison
    for metric in METRICS.values():
        cells = comparison.cells(metric) if comparison else [_WAITING] * len(setups.entrants)
        named = zip(setups.names, cells, strict=True)
        reasons = [
            f"{name} {cell.text}." for name, cell in named if comparison and not cell.measured
        ]
        rows.append(_Row(metric.label, cells, "\n".join((metric.meaning, *reasons))))
    if len(setups.entrants) > 1:
        rows.append(_Row("What differs" if setups.differences else "Nothing differs", []))
    for difference in setups.differences:
        cells = [Cell(text, True, "", 0) for text in difference.texts]
        rows.append(_Row(difference.field.label, cells, difference.field.meaning))
    return rows


def _draw_table(ui: Ui, rect: Rect, setups: Setups) -> str:
    """Returns the explanation of the row under the pointer, or with the focus."""
    names, rows, about = setups.names, _rows(setups), ""
    head, body = rect.cut_top(24, 2)
    width = rect.width - BAR_WIDTH
    label, *columns = _cells(head._replace(width=width), len(names))
    caption(ui, label, "Results")
    for cell, name, color in zip(columns, names, palette.SERIES_COLORS, strict=False):
        ui.paint.label(name, cell, theme.STRONG, color)
    is_narrow = columns[0].width < _ROOMY_COLUMN
    heights = [_TALL_ROW if is_narrow and n < len(METRICS) else _ROW for n in range(len(rows))]
    with scroll_area(ui, body, sum(heights), "results") as content:
        column = Column(content._replace(width=width), gap=0)
        for number, (row, height) in enumerate(zip(rows, heights, strict=True)):
            place = column.take(height)
            if not row.cells:
                caption(ui, place.inset(theme.GAP, 0).moved(0, 3), row.label)
            elif place.overlaps(body.inset(0, -2 * _TALL_ROW)):
                control = ui.add(Control(f"row {number}", place, lambda: None))
                widgets.plate(
                    ui, control, None if number % 2 else palette.fade(palette.RAISED, 0.4)
                )
                _draw_row(ui, place, row)
                about = row.about if control.hovered or control.focused else about
    return about


def _cells(row: Rect, count: int) -> list[Rect]:
    label, rest = row.inset(theme.GAP, 0).cut_left(_LABEL_WIDTH if count < 5 else 140, 4)
    return [label, *rest.columns(count, 4)]


def _draw_row(ui: Ui, rect: Rect, row: _Row) -> None:
    paint = ui.paint
    label, *places = _cells(rect, len(row.cells))
    paint.label(row.label, label._replace(height=_ROW))
    for place, cell in zip(places, row.cells, strict=True):
        if not cell.measured:
            lines = min(place.height, paragraph_height(cell.text, theme.CAPTION, place.width))
            paint.paragraph(
                cell.text, place.place(place.width, lines), theme.CAPTION, palette.MUTED
            )
            continue
        if place.height == _TALL_ROW:
            number, change = place._replace(height=_ROW), place.cut_bottom(20)[0]
        else:
            number, change = place.cut_left(76 if cell.change else place.width)
        paint.label(cell.text, number)
        paint.label(cell.change, change, theme.LABEL, _VERDICT_COLORS[cell.verdict])


def _draw_sentences(ui: Ui, rect: Rect, sentences: list[str]) -> None:
    """Each can take the focus, so that keys and a pad can scroll through them."""
    rect = rect.inset(-theme.GAP, 0)
    width = rect.width - BAR_WIDTH
    heights = [paragraph_height(each, theme.BODY, width - 2 * theme.GAP) + 12 for each in sentences]
    with scroll_area(ui, rect, sum(heights), "sentences") as content:
        column = Column(content._replace(width=width), gap=0)
        for sentence, height in zip(sentences, heights, strict=True):
            place = column.take(height)
            widgets.plate(ui, ui.add(Control("sentence", place, lambda: None)), None)
            ui.paint.paragraph(sentence, place.inset(theme.GAP, 6))
