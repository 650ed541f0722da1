"""Where a document is opened from and saved to, and the draft that survives a crash.

Each running copy writes a draft of its own and holds a lock on it. The system frees the lock
when the process dies, and only then is the draft offered to anyone.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from sandbox.core.errors import SandboxError
from sandbox.core.schema import Migration, Spec, Table
from sandbox.editor.document import Document, Tracing
from sandbox.editor.nodes import new_spec
from sandbox.formats import folders
from sandbox.formats.documents import document_bytes, load_document
from sandbox.formats.files import explained, write_atomically
from sandbox.formats.following import OpenFile, is_bundled
from sandbox.formats.library import SUFFIX, TRACKS
from sandbox.track.spec import TrackSpec, venue_of

if TYPE_CHECKING:
    from filelock import BaseFileLock


def opened(spec: TrackSpec, source: Path | None) -> Document:
    """Save goes back only to the user's own track file: never to a card or a bundled track."""
    spec = venue_of(spec)
    if source is None or source.suffix.lower() != SUFFIX or is_bundled(source):
        return Document(spec)
    return Document(spec, source.absolute(), _remembered_tracing(source))


def unsaved(spec: TrackSpec) -> Document:
    """An imported track, which exists nowhere else in this form."""
    document = Document(venue_of(spec))
    document.saved = None
    return document


class OpenTrack(OpenFile[TrackSpec]):
    """A document, as something that follows its file."""

    library = TRACKS

    def __init__(self, document: Document) -> None:
        self.document = document

    @property
    def path(self) -> Path | None:
        return self.document.path

    @path.setter
    def path(self, path: Path | None) -> None:
        self.document.path = path

    @property
    def saved(self) -> TrackSpec | None:
        return self.document.saved

    @saved.setter
    def saved(self, spec: TrackSpec | None) -> None:
        self.document.saved = spec

    @property
    def committed(self) -> TrackSpec:
        return self.document.committed_spec

    def take(self, value: TrackSpec) -> None:
        self.document.reload(value)

    def save(self, path: Path) -> None:
        super().save(path)
        with suppress(SandboxError):  # the track is saved, which is what was asked
            _write_tracing(self.document, path)


def remember_tracing(document: Document) -> None:
    """It is noted in the data folder, since the track's own file gets shared."""
    if document.path and document.state.tracing != document.remembered_tracing:
        _write_tracing(document, document.path)


def _write_tracing(document: Document, track_path: Path) -> None:
    tracing, path = document.state.tracing, _tracing_path(track_path)
    with explained(path, "note the tracing picture"):
        if tracing:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, document_bytes(tracing, path, defaults=False))
        else:
            path.unlink(missing_ok=True)
    document.remembered_tracing = tracing


def _remembered_tracing(track_path: Path) -> Tracing | None:
    with suppress(SandboxError):  # most tracks have none
        return load_document(_tracing_path(track_path), Tracing)
    return None


def _tracing_path(track_path: Path) -> Path:
    name = sha256(os.fsencode(track_path.resolve())).hexdigest()[:16]
    return folders.home() / "tracings" / f"{name}.toml"


def _of_its_track(step: Migration) -> Migration:
    def migrate(table: Table) -> Table:
        track = table.get("track")
        return table | {"track": step(track)} if isinstance(track, dict) else table

    return migrate


class Draft(Spec):
    FORMAT = TrackSpec.FORMAT
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {
        version: _of_its_track(step) for version, step in TrackSpec.MIGRATIONS.items()
    }

    path: str | None = None
    """The file that the track was opened from."""
    base: str = ""
    """A checksum of the track that it held, to tell whether it has been changed since."""
    tracing: Tracing | None = None
    track: TrackSpec

    def restored(self) -> Document:
        document = Document(self.track, Path(self.path) if self.path else None, self.tracing)
        document.saved = document.remembered_tracing = None
        with suppress(SandboxError):
            if document.path and _checksum(in_file := TRACKS.read(document.path)) == self.base:
                document.saved = in_file
        return document


class DraftFile:
    """One draft, which belongs to this process for as long as it holds the lock."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or _folder() / f"{os.urandom(6).hex()}.toml"
        self._lock: BaseFileLock | None = None
        self._written: Draft | None = None

    @classmethod
    def abandoned(cls) -> "DraftFile | None":
        """Take over the newest draft that no running copy holds."""
        with explained(_folder(), "look in it"):
            for path in sorted(_folder().glob("*.toml"), key=_written_at, reverse=True):
                file = cls(path)
                with suppress(TimeoutError):
                    file._acquire()
                    return file
        return None

    def read(self) -> Draft:
        """A draft that does not open is set aside, so that it hides no other."""
        try:
            return load_document(self.path, Draft)
        except SandboxError as error:
            aside = self.path.with_suffix(".unreadable")
            with explained(self.path, "set it aside"):
                self.path.replace(aside)
            self.discard()
            raise SandboxError(f"{error}. The draft is now {aside.name}.") from error

    def keep(self, document: Document) -> Path | None:
        """Bring the file up to date. There is none while nothing is unsaved."""
        remember_tracing(document)
        if not document.modified:
            self.discard()
            return None
        path = str(document.path) if document.path else None
        draft = new_spec(
            Draft, path=path, tracing=document.state.tracing, track=document.committed_spec
        )
        if draft != self._written:
            with explained(self.path, "save the draft"):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._acquire()
            based = draft.model_copy(update={"base": _checksum(document.saved)})
            write_atomically(self.path, document_bytes(based, self.path, defaults=False))
            self._written = draft
        return self.path

    def discard(self) -> None:
        if self._lock:
            with explained(self.path, "delete it"):
                self.path.unlink(missing_ok=True)
            self.release()
            with suppress(OSError):
                self.path.with_suffix(".lock").unlink()

    def release(self) -> None:
        """Unlock the file, and leave it to be offered again."""
        if self._lock:
            self._lock.release()
        self._lock = self._written = None

    def _acquire(self) -> None:
        """Raises TimeoutError if another running copy holds the draft."""
        from filelock import FileLock  # slow to import, and not needed to open the editor

        if self._lock is None:
            lock = FileLock(self.path.with_suffix(".lock"), blocking=False)
            lock.acquire()
            self._lock = lock


def _checksum(spec: TrackSpec | None) -> str:
    return sha256(spec.model_dump_json().encode()).hexdigest()[:16] if spec else ""


def _folder() -> Path:
    return folders.home() / "drafts"


def _written_at(path: Path) -> float:
    with suppress(FileNotFoundError):  # its owner has just saved
        return path.stat().st_mtime
    return 0.0
