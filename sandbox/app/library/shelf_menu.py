"""A shelf as a plain menu, where there is no room for a list."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sandbox.formats.listing import Listing
from sandbox.formats.shelf import Shelf, ShelfItem
from sandbox.gui.popup import MenuItem


def shelf_menu(
    shelf: Shelf, on_pick: Callable[[ShelfItem], object], selected: Path | None
) -> list[MenuItem]:
    """In the order of its list. Namesakes show their files."""
    shelf.scan()
    listing = Listing(shelf)
    listing.sort()
    uses = Counter((item.name, item.group) for item in listing.rows)

    def note(item: ShelfItem) -> str:
        if uses[item.name, item.group] > 1:
            return item.path.name
        return "broken" if item.about.problem else shelf.remark(item).lower()

    return [
        MenuItem(item.name, partial(on_pick, item), note(item), item.path == selected)
        for item in listing.rows
    ]
