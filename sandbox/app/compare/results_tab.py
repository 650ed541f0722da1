"""The compare screen's first tab: every metric of each setup, and the findings in words."""

from sandbox.app.compare.result_tables import TableRow, difference_rows, draw_table
from sandbox.app.compare.setup_lineup import SetupLineup
from sandbox.app.menus.menu_page import caption
from sandbox.core import palette
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback, Control
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import BAR_WIDTH, scroll_area
from sandbox.gui.text_layout import paragraph_height
from sandbox.lab.measurement import METRIC_GROUPS
from sandbox.lab.metric import Cell, baseline_noise

_FEW_DIFFERENCES = 4
"""So few are listed above the results. More would push those out of sight."""
_WAITING = Cell("…", False, "", 0)
_ALONE = "Add another setup, or change this one in the garage, to see what the difference does."


def draw_results(ui: Ui, rect: Rect, setups: SetupLineup, show_my_laps: Callback) -> None:
    side, table = rect.cut_right(max(260, round(rect.width * 0.29)), theme.PAD)
    ui.panel(table)
    headings = list(zip(setups.names, palette.SERIES_COLORS, strict=False))
    about = draw_table(ui, table.inset(theme.GAP, 10), "Results", headings, _rows(setups))
    ui.panel(side)
    column = Column(side.inset(theme.PAD, 12))
    caption(ui, column.take(20), "In short, with the robot driving")
    button, column.rest = column.rest.cut_bottom(theme.ROW, theme.GAP)
    widgets.button(ui, button, "Which is better for me?", show_my_laps)
    if about:
        height = min(paragraph_height(about, theme.CAPTION, column.rest.width), side.height / 2)
        note, column.rest = column.rest.cut_bottom(height, theme.GAP)
        ui.paint.paragraph(about, note, theme.CAPTION, palette.MUTED)
    if setups.comparison:
        _draw_sentences(ui, column.rest, setups.comparison.sentences or [_ALONE])
    else:
        ui.paint.label("Running the tests…", column.take(20), color=palette.MUTED)
        widgets.progress_bar(ui, column.take(6), setups.done)


def _rows(setups: SetupLineup) -> list[TableRow]:
    rows, comparison = [], setups.comparison
    for group, metrics in METRIC_GROUPS.items():
        rows.append(TableRow(group))
        for metric in metrics:
            cells = comparison.cells(metric) if comparison else [_WAITING] * len(setups.entrants)
            about = [metric.meaning]
            for name, cell in zip(setups.names, cells, strict=True):
                if comparison and cell.remark:
                    about.append(f"{name}: {cell.remark}.")
            if noise := baseline_noise(cells):
                about.append(f"The noise is {noise}: a difference inside it is a tie.")
            rows.append(TableRow(metric.label, cells, "\n".join(about), noise))
    if len(setups.entrants) == 1:
        return rows
    changes = difference_rows(setups.differences)
    return changes + rows if len(setups.differences) <= _FEW_DIFFERENCES else rows + changes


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
