"""The properties panel: a widget for each row that the editor describes."""

from collections.abc import Sequence

from sandbox.core import palette
from sandbox.editor.rows import Button, Choice, Heading, Note, Number, Row, Text, Toggle
from sandbox.gui import popup, text_fields, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import BAR_WIDTH, scroll_area
from sandbox.gui.text_layout import paragraph_height

_ROW = 28
_GAP = 6
_SECTION_GAP = 10
_LABEL_WIDTH = 94
_LABEL_HEIGHT = 20
_ONE_LINE = 100
"""Text that may be longer than this gets the panel's whole width."""


def draw_panel(ui: Ui, rect: Rect, rows: Sequence[Row]) -> None:
    ui.paint.rect(rect, palette.PANEL)
    ui.block(rect)
    inside = rect.inset(theme.PAD - 2, theme.GAP)
    heights = [_height(row, inside.width - BAR_WIDTH, at == 0) for at, row in enumerate(rows)]
    with scroll_area(ui, inside, sum(heights) + _GAP * len(rows), "properties") as content:
        column = Column(content, _GAP)
        for row, height in zip(rows, heights, strict=True):
            _draw_row(ui, column.take(height), row)


def _height(row: Row, width: float, is_first: bool) -> float:
    match row:
        case Heading() if not is_first:
            return _ROW + _SECTION_GAP
        case Text() if row.longest > _ONE_LINE:
            return _ROW + _LABEL_HEIGHT
        case Note():
            return paragraph_height(row.label, theme.CAPTION, width) + 2
        case _:
            return _ROW


def _draw_row(ui: Ui, rect: Rect, row: Row) -> None:
    match row:
        case Heading():
            if rect.height > _ROW:
                ui.paint.rect(Rect(rect.x, rect.y + 4, rect.width, 1), palette.RAISED)
            ui.paint.label(row.label, rect.cut_bottom(_ROW)[0], theme.STRONG)
        case Note():
            color = palette.ACCENT if row.is_warning else palette.MUTED
            ui.paint.paragraph(row.label, rect, theme.CAPTION, color)
        case Button():
            widgets.button(ui, rect, row.label, row.run, key=row.key)
        case Toggle():
            ui.paint.label(row.label, rect, theme.CAPTION, palette.MUTED)
            widgets.toggle(ui, rect, "", row.value, row.set, tip=row.label)
        case _:
            is_tall = rect.height > _ROW
            label, field = rect.cut_top(_LABEL_HEIGHT) if is_tall else rect.cut_left(_LABEL_WIDTH)
            ui.paint.label(row.label, label, theme.CAPTION, palette.MUTED)
            _draw_field(ui, field, row)


def _draw_field(ui: Ui, rect: Rect, row: Number | Text | Choice) -> None:
    match row:
        case Number(limits=(low, high)):
            text_fields.number_field(
                ui, rect, row.value, row.set, low=low, high=high, unit=row.unit, decimals=3,
                name=row.label, placeholder=row.placeholder, on_clear=row.clear,
            )  # fmt: skip
        case Text():
            text_fields.text_field(ui, rect, row.value, row.set, name=row.label, limit=row.longest)
        case Choice():
            popup.dropdown(ui, rect, row.options, row.value, row.set, name=row.label)
