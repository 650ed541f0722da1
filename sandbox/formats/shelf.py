"""One kind of file as the player keeps it: listed, starred, renamed, copied, deleted and restored.

Deleting moves a file to `deleted/FOLDER/TIME/`, under the path that it had in its folder. That is
all the record there is, so it can be undone after a crash and by any running copy of the game.
"""

import os
import re
import shutil
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from sandbox.core.errors import SandboxError
from sandbox.core.schema import Spec
from sandbox.core.text import plain_line
from sandbox.formats.documents import KeptFile
from sandbox.formats.files import explained, file_stamp, locked, unused_path, write_atomically
from sandbox.formats.folders import bundled, home
from sandbox.formats.summaries import Stamp, Summaries, Summary, SummaryCache

BUNDLED = "Bundled"
LONGEST_NAME = 80
_READ_AT_ONCE = 24
_BYTES_AT_ONCE = 400_000
_BATCH = 100


class LibraryMarks(Spec):
    favorites: tuple[str, ...] = Field((), description="Bundled files, and paths of others.")
    hidden: dict[str, int] = Field({}, description="Deleted bundled files, and when, in ns.")
    orders: dict[str, str] = Field({}, description="How each list is sorted.")


@dataclass(eq=False, slots=True)
class ShelfItem:
    key: str
    path: Path
    stamp: Stamp
    """Empty for something that is in no file."""
    group: str
    summary: Summary | None = None
    """None until the file has been read."""
    given_name: str = ""
    is_favorite: bool = False
    deleted_at: int = 0

    @property
    def name(self) -> str:
        return self.given_name or self.about.name or plain_line(self.path.stem)

    @property
    def about(self) -> Summary:
        return self.summary or _UNREAD

    @property
    def changed_at(self) -> float:
        return self.stamp[0] / 1e9 if self.stamp else 0.0


_UNREAD = Summary("", "Reading…")
Order = Callable[[ShelfItem], Any]


class Shelf(ABC):
    """`items` is as of the last `scan`. Each change gives the key of the item that it leads to."""

    noun: ClassVar[str]
    groups: ClassVar[tuple[str, ...]]
    orders: ClassVar[Mapping[str, Order]]
    """The first is the usual one. Items that tie go by name."""

    def __init__(self) -> None:
        self.items: dict[str, ShelfItem] = {}
        self.order = next(iter(self.orders))
        self._marks = KeptFile("library.toml", LibraryMarks)
        self._cache = SummaryCache(self.noun)
        self._known: Summaries = {}
        self._scanned: list[Stamp] = []
        self._marks_stamp: Stamp = ()
        self._home, self._bundle = f"{home()}{os.sep}", f"{bundled(self.folder.name)}{os.sep}"
        self._bin = home() / "deleted" / self.folder.name

    @property
    @abstractmethod
    def folder(self) -> Path: ...

    @abstractmethod
    def files(self) -> Iterable[tuple[Path, str]]:
        """Each with its group."""

    @abstractmethod
    def summarize(self, path: Path) -> Summary: ...

    @abstractmethod
    def _rename(self, item: ShelfItem, name: str) -> Path: ...

    @abstractmethod
    def _copy(self, item: ShelfItem, name: str) -> Path: ...

    def remark(self, item: ShelfItem) -> str:
        """A word or two beside the name."""
        return "" if item.group == BUNDLED else item.group

    # Listing

    def key_of(self, path: Path) -> str:
        """The same wherever the game and its data folder are."""
        key = str(path).removeprefix(self._bundle).removeprefix(self._home)
        return key.replace(os.sep, "/").encode(errors="backslashreplace").decode()

    def scan(self) -> None:
        """Files are read here only if few are new. See `unread`."""
        self._scanned, self.items = self._folder_stamps(), {}
        for path, group, deleted_at in (*((*file, 0) for file in self.files()), *self._deleted()):
            if stamp := file_stamp(path):
                key = self.key_of(path)
                self.items[key] = ShelfItem(key, path, stamp, group, deleted_at=deleted_at)
        self._read_marks()
        self.learn(self._known)
        if self.unread:
            self.learn(self._cache.load())
        self._read_a_few()

    def refresh(self) -> None:
        """As `scan`, but quick unless a file has come, gone or been saved."""
        if self._folder_stamps() == self._scanned:
            self._read_marks()
        else:
            self.scan()

    @property
    def is_outdated(self) -> bool:
        """By a change here, in another copy of the game or in another program."""
        stamps = self._folder_stamps(), file_stamp(self._marks.path)
        return stamps != (self._scanned, self._marks_stamp)

    def _read_marks(self) -> None:
        self._marks_stamp, marks = file_stamp(self._marks.path), self._marks.load()
        favorites = set(marks.favorites)
        if (order := marks.orders.get(self.noun, "")) in self.orders:
            self.order = order
        for key, item in self.items.items():
            item.is_favorite = key in favorites
            if item.group == BUNDLED:
                item.deleted_at = marks.hidden.get(key, 0)

    @property
    def unread(self) -> list[ShelfItem]:
        """`read_shelf` reads them, in another process."""
        return [item for item in self.items.values() if item.summary is None]

    def _folder_stamps(self) -> list[Stamp]:
        return [file_stamp(path) for path in (self._bin, *self._watched())]

    def _watched(self) -> list[Path]:
        return [self.folder]

    def learn(self, summaries: Summaries) -> None:
        for key, (stamp, summary) in tuple(summaries.items()):
            if (item := self.items.get(key)) and item.stamp == stamp:
                item.summary, self._known[key] = summary, (stamp, summary)

    def read(self, items: Iterable[ShelfItem]) -> Summaries:
        found: Summaries = {}
        for item in items:
            try:
                summary = self.summarize(item.path)
            except SandboxError as error:
                name = plain_line(item.path.name)
                summary = Summary(name, "This file does not open", problem=str(error))
            found[item.key] = item.stamp, summary
        self.learn(found)
        return found

    def remember(self) -> None:
        self._cache.save({key: known for key, known in self._known.items() if key in self.items})

    def _read_a_few(self) -> None:
        few, room = [], _BYTES_AT_ONCE
        for item in self.unread[:_READ_AT_ONCE]:
            if item.stamp[1] <= room:
                room -= item.stamp[1]
                few.append(item)
        if any(not summary.problem for _, summary in self.read(few).values()):
            self.remember()

    def _deleted(self) -> Iterator[tuple[Path, str, int]]:
        for moment in self._bin.glob("*"):
            if moment.name.isdecimal():
                for path in moment.rglob("[!.]*"):
                    if path.is_file():
                        yield path, "Deleted", int(moment.name)

    @property
    def last_deleted(self) -> ShelfItem | None:
        deleted = (item for item in self.items.values() if item.deleted_at)
        return max(deleted, key=lambda item: item.deleted_at, default=None)

    # Changing

    def sort_by(self, order: str) -> None:
        self.order = order
        self._mark(lambda marks: {"orders": marks.orders | {self.noun: order}})

    def set_favorite(self, item: ShelfItem, is_favorite: bool) -> str:
        self._star(item.key, is_favorite)
        return item.key

    def rename(self, item: ShelfItem, name: str) -> str:
        """A bundled file stays as it is, so a copy of it gets the name."""
        name = " ".join(plain_line(name).split())
        if name == item.name:
            return item.key
        if not 0 < len(name) <= LONGEST_NAME:
            raise SandboxError(f"Give it a name of 1 to {LONGEST_NAME} letters.")
        with locked(self.folder):
            self._check(item)
            if name.casefold() in self._names(but=None if item.group == BUNDLED else item):
                raise SandboxError(f"There is already a {self.noun} called {name}.")
            return self.key_of((self._copy if item.group == BUNDLED else self._rename)(item, name))

    def duplicate(self, item: ShelfItem) -> str:
        with locked(self.folder):
            self._check(item)
            stem = re.sub(r" copy( \d+)?$", "", item.name)[: LONGEST_NAME - 10].rstrip()
            taken = self._names()
            names = (f"{stem} copy" + (f" {n}" if n > 1 else "") for n in count(1))
            return self.key_of(
                self._copy(item, next(n for n in names if n.casefold() not in taken))
            )

    def delete(self, item: ShelfItem) -> None:
        """A bundled file is only hidden, since the career and the commands still use it."""
        latest = self.last_deleted
        now = max(time.time_ns(), latest.deleted_at + 1 if latest else 0)  # a clock can go back
        if item.group == BUNDLED:
            self._mark(lambda marks: {"hidden": marks.hidden | {item.key: now}})
            return
        with locked(self.folder):
            self._check(item)
            self._move(item.path, self._bin / str(now) / item.path.relative_to(self.folder))

    def keep_among_deleted(self, path: Path) -> None:
        """A copy of a file that is about to be overwritten."""
        with explained(path, "keep a copy"):
            data = path.read_bytes()
        write_atomically(self._bin / str(time.time_ns()) / path.name, data)

    def restore(self, item: ShelfItem) -> str:
        """To where it was, or beside a file that has since taken that place."""
        if item.group == BUNDLED:
            self._mark(lambda m: {"hidden": {k: t for k, t in m.hidden.items() if k != item.key}})
            return item.key
        with locked(self.folder):
            self._check(item)
            path = self._put_back(item, self.folder.joinpath(*self._in_bin(item).parts[1:]))
            self._tidy_bin(item)
        return self.key_of(path)

    def erase(self, item: ShelfItem) -> None:
        """A deleted file, for good."""
        assert self._in_bin(item)
        with locked(self.folder), explained(item.path, "erase it"):
            self._check(item)
            item.path.unlink(missing_ok=True)
            self._tidy_bin(item)
        self._star(item.key, False)

    def _put_back(self, item: ShelfItem, place: Path) -> Path:
        if os.path.lexists(place):
            place = unused_path(place.parent, place.stem, place.suffix)
        self._move(item.path, place)
        return place

    def _in_bin(self, item: ShelfItem) -> Path:
        return item.path.relative_to(self._bin)

    def _tidy_bin(self, item: ShelfItem) -> None:
        with suppress(OSError):
            for folder in self._in_bin(item).parents[:-1]:
                (self._bin / folder).rmdir()

    def _move(self, path: Path, place: Path) -> None:
        """Both places are marked while it moves, so that a crash loses no star."""
        if is_starred := self.key_of(path) in self._marks.load().favorites:
            self._star(self.key_of(place), True)
        with explained(path, "move it"):
            place.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(path, place)
        if is_starred:
            self._star(self.key_of(path), False)

    def _check(self, item: ShelfItem) -> None:
        """Call with the lock held. It also learns the names that another copy has given."""
        self.refresh()
        self._scanned = []  # a change follows, which a disk with a coarse clock would not show
        if item.key not in self.items:
            raise SandboxError(f"{item.name} is no longer there.")

    def _names(self, but: ShelfItem | None = None) -> set[str]:
        others = (item for item in self.items.values() if not (but and item.key == but.key))
        return {item.name.casefold() for item in others if not item.deleted_at}

    def _star(self, key: str, is_on: bool) -> None:
        added = (key,) if is_on else ()
        self._mark(lambda m: {"favorites": (*(k for k in m.favorites if k != key), *added)})

    def _mark(self, changes: Callable[[LibraryMarks], dict[str, Any]]) -> None:
        self._marks.update(lambda marks: marks.model_copy(update=changes(marks)))


def read_shelf(kind: type[Shelf], progress: Callable[[Summaries], object]) -> None:
    """Read every file that has no summary yet, and report them in batches."""
    shelf = kind()
    shelf.scan()
    unread = shelf.unread
    progress({key: (item.stamp, item.summary) for key, item in shelf.items.items() if item.summary})
    for first in range(0, len(unread), _BATCH):
        progress(shelf.read(unread[first : first + _BATCH]))
    shelf.remember()
