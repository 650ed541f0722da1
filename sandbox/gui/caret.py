"""A line of text as it is being typed, with its caret and its selection."""

import unicodedata

from sandbox.core import palette
from sandbox.core.typefaces import RIGHT_TO_LEFT
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Control, Pointer, TextEntry
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import caret_places, text_width


def draw_entry(ui: Ui, control: Control, rect: Rect, entry: TextEntry) -> None:
    """Long text slides left to keep the caret in view."""
    edges = caret_places(entry.text, theme.BODY)
    left = rect.x - max(0.0, edges[entry.caret] - rect.width + 2)

    def index_at(pointer: Pointer) -> int:
        return min(range(len(edges)), key=lambda index: abs(left + edges[index] - pointer.x))

    control.press = lambda pointer: entry.put_caret(index_at(pointer), select=False)
    control.drag = lambda pointer: entry.put_caret(index_at(pointer), select=True)
    line = rect.place(rect.width, theme.BODY.line_height)
    with ui.paint.clip(rect.inset(-1, 0)):
        for index in range(entry.span.start, entry.span.stop):
            start, end = _extent(entry.text[index], edges[index], edges[index + 1])
            selected = Rect(left + start, line.y, end - start, line.height)
            ui.paint.rect(selected, palette.fade(palette.ACCENT, 0.35))
        ui.paint.text(entry.text, left, rect.center_y)
        ui.paint.rect(Rect(left + edges[entry.caret], line.y, 1, line.height), palette.ACCENT)


def _extent(character: str, caret_before: float, caret_after: float) -> list[float]:
    """Its left and right. Where the direction changes, the caret before it stands elsewhere."""
    width = text_width(character, theme.BODY)
    if not 0 < abs(caret_after - caret_before) < 2 * width:
        runs_left = unicodedata.bidirectional(character) in RIGHT_TO_LEFT
        caret_before = caret_after + (width if runs_left else -width)
    return sorted((caret_before, caret_after))
