"""Keeps an open track or setup in step with its file, which another program may edit too."""

import os
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Generic, Literal

from sandbox.core.errors import SandboxError
from sandbox.formats import folders
from sandbox.formats.files import file_stamp, read_bytes, unused_path, write_atomically
from sandbox.formats.library import SUFFIX, Library, Named
from sandbox.formats.toml_files import MAX_BYTES

OutsideEdit = Literal["reloaded", "conflict", "broken"]


class OpenFile(ABC, Generic[Named]):
    """A value being edited. No save of it harms what was changed outside."""

    library: Library[Named]
    path: Path | None
    saved: Named | None
    """As it was last opened or saved."""
    problem: str | None = None
    """Why the file no longer opens, after an edit outside."""
    _stamp: tuple[int, ...] | None = None
    """Of the file at the last look."""

    @property
    @abstractmethod
    def committed(self) -> Named:
        """Without the change under way."""

    @abstractmethod
    def take(self, value: Named) -> None:
        """Put the file's value in place of this one, as a step that can be undone."""

    @property
    def modified(self) -> bool:
        return self.committed != self.saved

    def follow(self) -> OutsideEdit | None:
        """Cheap enough to ask often. Each edit is reported once."""
        if self.path is None or (stamp := file_stamp(self.path)) == self._stamp:
            return None
        self._stamp = stamp
        return self._catch_up(self.path)

    def is_in_the_way(self, path: Path) -> bool:
        """Whether saving there would replace changes made outside. It reads the file to know."""
        if self.path is None or os.path.realpath(path) != os.path.realpath(self.path):
            return False
        self._stamp = file_stamp(path)
        return bool(self._stamp) and self._catch_up(path) in ("conflict", "broken")

    def save(self, path: Path) -> None:
        """If this fails, the value stays as it was: open, and modified."""
        kind = self.library.kind
        if is_bundled(path):
            raise SandboxError(f"{path}: bundled {kind}s stay as they are; save yours elsewhere")
        if self.is_in_the_way(path):
            raise SandboxError(f"{path}: another program has changed it; save under another name")
        self._write(path)

    def keep_mine(self) -> Path:
        """Save over the file, after copying it. Gives the copy."""
        assert self.path
        copy = _beside(self.path, "outside")
        write_atomically(copy, read_bytes(self.path, MAX_BYTES))
        self._write(self.path)
        return copy

    def take_theirs(self) -> Path:
        """Reload the file, after saving the changes made here in a copy. Gives the copy."""
        assert self.path
        theirs, copy = self.library.read(self.path), _beside(self.path, "mine")
        self.library.save(self.committed, copy, comments_from=self.path)
        self.take(theirs)
        self.note_saved(theirs, self.path)
        return copy

    def note_saved(self, value: Named, path: Path | None) -> None:
        self.saved, self.path, self.problem = value, path, None

    def _write(self, path: Path) -> None:
        self.library.save(self.committed, path, comments_from=self.path)
        self.note_saved(self.committed, path.absolute())
        self._stamp = file_stamp(path)

    def _catch_up(self, path: Path) -> OutsideEdit | None:
        try:
            theirs, self.problem = self.library.read(path), None
        except SandboxError as error:
            self.problem = str(error)
            return "broken"
        if theirs in (self.saved, self.committed):
            self.saved = theirs
            return None
        if self.modified:
            return "conflict"
        self.take(theirs)
        self.saved = theirs
        return "reloaded"


def is_bundled(path: Path) -> bool:
    return path.resolve().parent in (folders.bundled(kind).resolve() for kind in ("cars", "tracks"))


def _beside(path: Path, word: str) -> Path:
    return unused_path(path.parent, f"{path.stem[:40]} {word}", SUFFIX)
