"""A list of tracks or setups together with the value that is selected in it."""

from contextlib import suppress
from pathlib import Path
from typing import Generic

from sandbox.app.library.browser import Browser
from sandbox.core.errors import SandboxError
from sandbox.formats.library import Named
from sandbox.formats.shelf import ShelfItem
from sandbox.game.shelves import DocumentShelf


class DocumentChoice(Generic[Named]):
    """A file is read only once the selection has come to rest on it."""

    def __init__(self, browser: Browser, shelf: DocumentShelf[Named]) -> None:
        self.browser = browser
        self.shelf: DocumentShelf[Named] = shelf
        self.item: ShelfItem | None = None
        self.value: Named | None = None
        self.problem = ""
        self._unsaved: dict[str, tuple[Named, Path | None]] = {}

    @property
    def path(self) -> Path | None:
        if (item := self.item) is None:
            return None
        return self._unsaved[item.key][1] if item.key in self._unsaved else item.path

    @property
    def is_behind(self) -> bool:
        return self.item is not self.browser.selected

    def start_on(self, value: Named, path: Path | None) -> None:
        """The one in use, which has a row of its own if no file holds it as it is."""
        listed = self.shelf.items.get(self.shelf.key_of(path)) if path else None
        with suppress(SandboxError):
            if listed and not listed.deleted_at and self.shelf.library.read(listed.path) == value:
                self.browser.select(listed)
                return
        self.offer(value, path, "Changed" if listed and not listed.deleted_at else "In use")

    def offer(self, value: Named, path: Path | None, remark: str) -> None:
        self._unsaved[remark] = value, path
        self.browser.offer(ShelfItem(remark, Path(), (), remark, self.shelf.summary_of(value)))

    def read(self) -> bool:
        """Catch up with the selection. Returns whether that is another row than before."""
        before, item = self.item, self.browser.selected
        self.item, self.value, self.problem = item, None, ""
        if item is None:
            self.problem = f"Choose a {self.shelf.noun}."
        elif item.key in self._unsaved:
            self.value = self._unsaved[item.key][0]
        else:
            try:
                self.value = self.shelf.library.read(item.path)
            except SandboxError as error:
                self.problem = str(error)
        return not (before and item and before.key == item.key and item.stamp)
