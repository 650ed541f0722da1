"""What can be done to an item of a list, and how the rest of the game follows it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.garage.garage_state import GarageState
from sandbox.core.errors import SandboxError
from sandbox.formats.following import OpenFile
from sandbox.formats.library import CARS, TRACKS
from sandbox.formats.shelf import BUNDLED, Shelf, ShelfItem
from sandbox.game.shelves import DocumentShelf
from sandbox.gui import dialogs
from sandbox.gui.popup import MenuItem
from sandbox.track.layouts import choice_of, course_of
from sandbox.track.spec import venue_of


class ShelfActions:
    """After each, `on_change` gets the key of the item to select, if there is one."""

    def __init__(self, app: App, shelf: Shelf, on_change: Callable[[str | None], object]) -> None:
        self._app, self._shelf, self._on_change = app, shelf, on_change
        self.just_deleted: str | None = None
        """Its name, for as long as undoing it is on offer."""

    def menu(self, item: ShelfItem | None) -> Iterator[MenuItem]:
        if item and item.deleted_at:
            yield MenuItem("Restore", partial(self.restore, item), "Enter")
            if item.group != BUNDLED:
                yield MenuItem("Erase for good…", partial(self.delete, item), "Del")
            return
        if item:
            star = "Remove from favorites" if item.is_favorite else "Add to favorites"
            rename = "Rename a copy…" if item.group == BUNDLED else "Rename…"
            yield MenuItem(star, partial(self.toggle_favorite, item), "F")
            yield MenuItem(rename, partial(self.rename, item), "F2")
            yield MenuItem("Duplicate", partial(self.duplicate, item), "Ctrl+D")
            yield MenuItem("Delete", partial(self.delete, item), "Del")
        if last := self._shelf.last_deleted:
            yield MenuItem(f"Bring back {last.name}", self.undo, "Ctrl+Z")

    def toggle_favorite(self, item: ShelfItem) -> None:
        self._show(item, self._shelf.set_favorite(self._stored(item), not item.is_favorite))

    def rename(self, item: ShelfItem) -> None:
        def give(name: str) -> None:
            key = self._shelf.rename(item, name)
            if key == item.key and isinstance(self._shelf, DocumentShelf):
                _follow_name(self._app, self._shelf, item.path)
            self._show(item, key)

        title = "Name your copy" if item.group == BUNDLED else f"Rename this {self._shelf.noun}"
        dialogs.prompt(self._app, title, self._stored(item).name, give)

    def duplicate(self, item: ShelfItem) -> None:
        self._on_change(self._shelf.duplicate(self._stored(item)))

    def delete(self, item: ShelfItem) -> None:
        if item.deleted_at:
            self._ask_to_erase(item)
            self.just_deleted = None
            return
        self._shelf.delete(self._stored(item))
        if item.group != BUNDLED and isinstance(self._shelf, DocumentShelf):
            _follow_deletion(self._app, self._shelf, item.path)
        self.just_deleted = item.name + (" and its record" if item.group == "Best" else "")
        self._on_change(None)

    def undo(self) -> None:
        self._shelf.refresh()
        if (last := self._shelf.last_deleted) is None:
            raise SandboxError(f"No {self._shelf.noun} has been deleted.")
        self.restore(last)

    def restore(self, item: ShelfItem) -> None:
        key = self._shelf.restore(item)
        self.just_deleted = None
        self._on_change(key)
        self._app.toast(f"{item.name} is back", "good")
        if isinstance(self._shelf, DocumentShelf) and (back := self._shelf.items.get(key)):
            _follow_return(self._app, self._shelf, back)

    def _ask_to_erase(self, item: ShelfItem) -> None:
        def erase() -> None:
            self._shelf.erase(item)
            self._on_change(None)

        if item.group == BUNDLED:
            raise SandboxError(f"{item.name} comes with the game, so it can only be hidden.")
        answers = {"Keep it": lambda: None, "Erase it": erase}
        dialogs.confirm(self._app, f"Erase {item.name}?", "This cannot be undone.", answers, "")

    def _stored(self, item: ShelfItem) -> ShelfItem:
        if item.deleted_at:
            raise SandboxError(f"Restore {item.name} first.")
        if not item.stamp:
            raise SandboxError(f"{item.name} has not been saved as it is here. Save it first.")
        return item

    def _show(self, item: ShelfItem, key: str) -> None:
        self._on_change(key)
        if key != item.key and item.group != BUNDLED:
            self._app.toast("It is now among your saved replays, where no newer run replaces it.")


def _open_files(app: App, shelf: DocumentShelf[Any]) -> list[OpenFile[Any]]:
    """What the garage or the editor holds."""
    if shelf.library is CARS:
        slots = app.shared(GarageState).slots
        return [*slots.drafts.values(), *slots.parked]
    from sandbox.editor.saving import OpenTrack  # slow to import

    editor = app.shared_so_far(navigation.screen_class("editor"))
    return [OpenTrack(editor.editor.document)] if editor else []


def _follow_name(app: App, shelf: DocumentShelf[Any], path: Path) -> None:
    """Unsaved changes stay, under the new name."""
    change = {"name": shelf.library.read(path).name}
    for file in _open_files(app, shelf):
        if file.path == path:
            file.take(file.committed.model_copy(update=change))
            file.note_saved(file.saved and file.saved.model_copy(update=change), path)
    if shelf.library is TRACKS and app.track_path == path:
        app.track = course_of(venue_of(app.track).model_copy(update=change), *choice_of(app.track))


def _follow_deletion(app: App, shelf: DocumentShelf[Any], path: Path) -> None:
    """What is open or in use stays so, in no file."""
    for file in _open_files(app, shelf):
        if file.path == path:
            file.note_saved(file.saved, None)
    app.forget_file(shelf.library, path)


def _follow_return(app: App, shelf: DocumentShelf[Any], item: ShelfItem) -> None:
    if item.about.problem or item.group == BUNDLED:
        return
    value = shelf.library.read(item.path)
    for file in _open_files(app, shelf):
        if file.path is None and file.saved == value:
            file.note_saved(value, item.path)
    if app.track_path is None and venue_of(app.track) == value:
        app.track_path = item.path
        app.choose_track(app.track, item.path)
