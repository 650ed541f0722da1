"""The rows of a shelf that a search and a filter leave, in order."""

import re
import unicodedata
from collections import defaultdict
from functools import lru_cache

from sandbox.formats.shelf import BUNDLED, Shelf, ShelfItem

ALL, FAVORITES, DELETED = "All", "Favorites", "Deleted"

_NUMBER = re.compile(r"\d+")


class Listing:
    """Call `sort` after the shelf has changed."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf, self.query, self.group = shelf, "", ALL
        self.unsaved: list[ShelfItem] = []
        """They are in no file, and come first."""
        self.rows: list[ShelfItem] = []
        self._sorted: list[tuple[ShelfItem, str]] = []
        self._by_name: dict[str, list[ShelfItem]] = {}

    def sort(self) -> None:
        """Favorites come first. Among the deleted, the latest does."""
        order = self.shelf.orders[self.shelf.order]

        def place(item: ShelfItem) -> tuple[object, ...]:
            first = -item.deleted_at, not item.is_favorite
            return (
                *first,
                item.summary is None,
                order(item),
                name_order(item.name),
                _file_order(item),
            )

        items = (*self.unsaved, *sorted(self.shelf.items.values(), key=place))
        self._sorted = [(item, self._searched(item)) for item in items]
        self._by_name = defaultdict(list)
        for item in items:
            self._by_name[item.name].append(item)
        self.show(self.query, self.group)

    def show(self, query: str, group: str) -> None:
        """Every word must be found, whatever its case and accents. Hits in names come first."""
        self.query, self.group = query, group
        found = [row for row in self._sorted if _is_in(row[0], group)]
        for word in _folded(query).split():
            found = [row for row in found if word in row[1]]
            found.sort(key=lambda row: word not in row[1].partition("\n")[0])
        self.rows = [item for item, _ in found]

    def namesakes(self, item: ShelfItem, start: str, end: str | None) -> list[ShelfItem]:
        """Those that read the same when a name is cut to a start and an end, or is not cut.

        Their order does not hang on the search or the sorting.
        """
        remark = self.shelf.remark(item)
        names = [start]
        if end is not None:
            names = [
                name for name in self._by_name if name.startswith(start) and name.endswith(end)
            ]
        found = (each for name in names for each in self._by_name.get(name, ()))
        alike = (
            each
            for each in found
            if bool(each.deleted_at) == bool(item.deleted_at) and self.shelf.remark(each) == remark
        )
        return sorted(alike, key=lambda e: (e.group != BUNDLED, name_order(e.name), _file_order(e)))

    def _searched(self, item: ShelfItem) -> str:
        return _folded(f"{item.name}\n{item.about.facts} {item.about.words} {item.group}")


def _file_order(item: ShelfItem) -> str:
    return name_order(item.key.rpartition(".")[0])


def _is_in(item: ShelfItem, group: str) -> bool:
    if item.deleted_at:
        return group == DELETED
    return group in (ALL, item.group) or (group == FAVORITES and item.is_favorite)


@lru_cache(8192)
def name_order(name: str) -> str:
    """Puts "Stage 9" before "Stage 10"."""
    return _NUMBER.sub(lambda number: number[0].zfill(12), _folded(name))


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _without_accents(text)


@lru_cache(8192)
def _without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
