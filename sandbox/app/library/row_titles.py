"""Names as a list shows them: wrapped or cut to fit, and numbered where two would look alike."""

from sandbox.core import palette
from sandbox.formats.listing import Listing
from sandbox.formats.shelf import ShelfItem
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import shorten, text_width, wrap

_END_LETTERS = 6
"""Kept when a name is cut, since versions and copies differ there."""
_NUMBER_ROOM = 34
_LINE, _SMALL_LINE = 18, 15


class RowTitles:
    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self._fitted: dict[tuple[str, float], tuple[str, str, str]] = {}
        self._numbers: dict[tuple[str, str | None, str, bool], dict[str, int]] = {}

    def forget(self) -> None:
        """The names have changed."""
        self._fitted.clear()
        self._numbers.clear()

    def draw(self, paint: Painter, rect: Rect, item: ShelfItem) -> float:
        """On two lines if it needs them and they fit. Returns how far down it reaches."""
        if (key := (item.key, rect.width)) not in self._fitted:
            self._fitted[key] = self._fit(item, rect.width, rect.height >= 2 * _SMALL_LINE)
        above, line, number = self._fitted[key]
        if above:
            paint.label(above, rect.cut_top(_SMALL_LINE)[0], theme.LABEL)
            row = rect.cut_top(_SMALL_LINE)[0].moved(0, _SMALL_LINE)
        else:
            row = rect.place(rect.width, _LINE)
        taken = paint.label(line, row, theme.LABEL if above else theme.STRONG)
        if number:
            paint.text(number, row.x + taken + 4, row.center_y, theme.CAPTION, palette.INFO)
        return row.bottom

    def _fit(self, item: ShelfItem, width: float, may_wrap: bool) -> tuple[str, str, str]:
        """The line above if there is one, the last line, and the number."""
        name, number = item.name, self._number(item, item.name, None)
        room = width - (_NUMBER_ROOM if number else 0)
        if text_width(name, theme.STRONG) <= room:
            return "", name, number
        above, style = "", theme.STRONG
        if may_wrap:
            lines = wrap(name, theme.LABEL, min(width, text_width(name, theme.LABEL) - 1))
            if lines and name.startswith(lines[0]):
                above, style = lines[0], theme.LABEL
        rest = name[len(above) :].lstrip()
        if text_width(rest, style) <= room:
            return above, rest, number
        end = rest[-_END_LETTERS:]
        cut = shorten(rest[: -len(end)] + "…", style, width - _NUMBER_ROOM - text_width(end, style))
        start = name.removesuffix(rest) + cut.rstrip("…")
        return above, cut + end, self._number(item, start if name.startswith(start) else "", end)

    def _number(self, item: ShelfItem, start: str, end: str | None) -> str:
        look = start, end, self._listing.shelf.remark(item), bool(item.deleted_at)
        if item.key not in self._numbers.get(look, ()):
            alike = self._listing.namesakes(item, start, end)
            self._numbers[look] = {each.key: place for place, each in enumerate(alike, 1)}
        numbers = self._numbers[look]
        return f"#{numbers[item.key]}" if len(numbers) > 1 and item.key in numbers else ""
