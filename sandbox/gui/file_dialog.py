"""Choosing a file to open or a place to save, since Arcade has no dialog for it."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.formats import folders
from sandbox.formats.files import explained
from sandbox.gui import dialogs, text_fields, theme, widgets
from sandbox.gui.context import Host, Ui
from sandbox.gui.rect import Rect
from sandbox.gui.scrolling import scroll_list
from sandbox.gui.text_layout import text_width

OnPath = Callable[[Path], object]
_LONGEST_NAME = 255


def ask_open(
    host: Host, title: str, folder: Path, suffixes: Sequence[str], on_path: OnPath
) -> None:
    """The dialog stays open if `on_path` raises a SandboxError, as it does for `ask_save`."""
    host.push(_FileDialog(host, title, folder, suffixes, on_path, save_as=None))


def ask_save(host: Host, title: str, suggested: Path, on_path: OnPath) -> None:
    """Adds the suggested suffix to a name without it, and asks before replacing a file."""
    host.push(
        _FileDialog(host, title, suggested.parent, [suggested.suffix], on_path, suggested.name)
    )


class _FolderItem(NamedTuple):
    is_file: bool
    name: str


def _listing(folder: Path, suffixes: Sequence[str]) -> list[_FolderItem]:
    """Folders first. A folder that has yet to be made is empty."""
    with explained(folder, "look in it"):
        if not folder.exists():
            return []
        with os.scandir(folder) as found:
            items = [_FolderItem(not entry.is_dir(), entry.name) for entry in found]
    wanted = [
        item
        for item in items
        if not item.name.startswith(".")
        and (not item.is_file or item.name.lower().endswith(tuple(suffixes)))
    ]
    return sorted(wanted, key=lambda item: (item.is_file, item.name.casefold()))


class _FileDialog(dialogs.Dialog):
    def __init__(
        self, host: Host, title: str, folder: Path, suffixes: Sequence[str], on_path: OnPath,
        save_as: str | None,
    ) -> None:  # fmt: skip
        super().__init__(host)
        self._title, self._suffixes, self._on_path = title, suffixes, on_path
        self._saving, self._name = save_as is not None, save_as or ""
        self._opening = True
        self._folder, self._items = folder.absolute(), list[_FolderItem]()
        own = folder if folder.is_relative_to(folders.home()) else folders.home()
        self._places = {"Game files": own, "Home": Path.home()}
        if (downloads := Path.home() / "Downloads").is_dir():
            self._places["Downloads"] = downloads

    def on_show(self) -> None:
        self._items = _listing(self._folder, self._suffixes)

    def draw(self, ui: Ui) -> None:
        buttons = {"Save" if self._saving else "Open": self._accept, "Cancel": self.close}
        body = self.frame(self._title, 620, 380, buttons)
        top, body = body.cut_top(theme.ROW, theme.GAP)
        name, body = body.cut_bottom(theme.ROW, theme.GAP)
        self._draw_places(top)
        ui.paint.rect(body, palette.BACKDROP, theme.RADIUS)
        if not self._items:
            empty = f"No {' or '.join(self._suffixes)} files here"
            ui.paint.label(empty, body.inset(theme.PAD), color=palette.FAINT, align="center")
        scroll_list(
            ui, body.inset(4), self._items, 30, self._draw_item, self._pick,
            name=str(self._folder), selected=_FolderItem(True, self._name),
        )  # fmt: skip
        text_fields.text_field(
            ui, name, self._name, self._set_name, placeholder="A file name or a whole path",
            limit=1000, on_enter=self._accept, typing=self._opening,
        )  # fmt: skip
        self._opening = False

    def on_drop(self, path: Path) -> bool:
        if self._saving:
            raise SandboxError("Save or cancel first, then drop the file again.")
        self._choose(path)
        return True

    def _draw_places(self, row: Rect) -> None:
        spot, row = row.cut_left(52, theme.GAP)
        widgets.button(self.ui, spot, "Up", lambda: self._enter(self._folder.parent))
        for label, folder in reversed(self._places.items()):
            spot, row = row.cut_right(round(text_width(label, theme.BODY)) + 24, theme.GAP)
            widgets.button(self.ui, spot, label, partial(self._enter, folder))
        shown = Path("…", *self._folder.parts[-3:]) if self._folder.parts[4:] else self._folder
        self.ui.paint.label(str(shown), row.inset(4, 0), color=palette.MUTED)

    def _draw_item(self, row: Rect, item: _FolderItem) -> None:
        spot, words = row.cut_left(16, 10)
        if item.is_file:
            self.ui.paint.rect(spot.place(11, 14), palette.MUTED, 2, stroke=1.5)
        else:
            self.ui.paint.rect(spot.place(8, 8).moved(-4, -3), palette.INFO, 2)
            self.ui.paint.rect(spot.place(16, 11).moved(0, 1), palette.INFO, 2)
        self.ui.paint.label(item.name, words)

    def _set_name(self, name: str) -> None:
        self._name = name

    def _enter(self, folder: Path) -> None:
        self._items, self._folder = _listing(folder, self._suffixes), folder.absolute()

    def _pick(self, item: _FolderItem) -> None:
        if item.is_file and self._saving:
            self._name = item.name
        else:
            self._choose(self._folder / item.name)

    def _accept(self) -> None:
        typed = self._name.strip().strip('"')  # Windows copies a path in quotes
        if not typed:
            raise SandboxError("Choose a file, or type its name.")
        path = self._folder / os.path.expanduser(typed)  # noqa: PTH111 (Path's raises on "~x")
        if os.path.isdir(path):  # noqa: PTH112 (Path's raises on a name that is too long)
            self._name, self._opening = "", True
        self._choose(path)

    def _choose(self, path: Path) -> None:
        if len(path.name) > _LONGEST_NAME:  # Windows would only say that there is no such file
            raise SandboxError(f"A file's name can have at most {_LONGEST_NAME} letters.")
        with explained(path, "use it"):
            if path.is_dir():
                return self._enter(path.resolve())
            if self._saving and path.suffix.lower() != self._suffixes[0]:
                path = path.with_name(path.name + self._suffixes[0])
            replaces = self._saving and path.exists()
        if not replaces:
            return self._finish(path)
        answers = {"Replace": partial(self._finish, path)}
        return dialogs.confirm(self.ui.host, "Replace the file?", f"{path.name} exists.", answers)

    def _finish(self, path: Path) -> None:
        self._on_path(path)
        self.close()
