"""Names as a list shows them: cut in the middle to fit, and numbered where two would look alike."""

from sandbox.core import palette
from sandbox.formats.listing import Listing
from sandbox.formats.shelf import ShelfItem
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import shorten, text_width

_END_LETTERS = 6
"""Kept when a name is cut, since versions and copies differ there."""
_NUMBER_ROOM = 34


class RowTitles:
    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self._fitted: dict[tuple[str, float], tuple[str, str]] = {}
        self._numbers: dict[tuple[str, str | None, str, bool], dict[str, int]] = {}

    def forget(self) -> None:
        """The names have changed."""
        self._fitted.clear()
        self._numbers.clear()

    def draw(self, paint: Painter, rect: Rect, item: ShelfItem) -> None:
        if (key := (item.key, rect.width)) not in self._fitted:
            self._fitted[key] = self._fit(item, rect.width)
        title, number = self._fitted[key]
        taken = paint.label(title, rect, theme.STRONG)
        if number:
            paint.text(number, rect.x + taken + 4, rect.center_y, theme.CAPTION, palette.INFO)

    def _fit(self, item: ShelfItem, width: float) -> tuple[str, str]:
        name, room = item.name, width - _NUMBER_ROOM
        if text_width(name, theme.STRONG) <= width and not self._number(item, name, None):
            return name, ""
        if text_width(name, theme.STRONG) <= room:
            return name, self._number(item, name, None)
        end = name[-_END_LETTERS:]
        cut = shorten(
            name[:-_END_LETTERS] + "…", theme.STRONG, room - text_width(end, theme.STRONG)
        )
        start = cut.rstrip("…")
        start = start if name.startswith(start) else ""  # as when letters could not be printed
        return cut + end, self._number(item, start, end)

    def _number(self, item: ShelfItem, start: str, end: str | None) -> str:
        look = start, end, self._listing.shelf.remark(item), bool(item.deleted_at)
        if item.key not in self._numbers.get(look, ()):
            alike = self._listing.namesakes(item, start, end)
            self._numbers[look] = {each.key: place for place, each in enumerate(alike, 1)}
        numbers = self._numbers[look]
        return f"#{numbers[item.key]}" if len(numbers) > 1 and item.key in numbers else ""
