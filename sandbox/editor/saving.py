"""Where a document comes from, and where it may be written."""

from pathlib import Path

from sandbox.core.errors import SandboxError
from sandbox.editor.document import Document
from sandbox.storage import folders
from sandbox.storage.library import SUFFIX
from sandbox.storage.specs import save_track
from sandbox.track.spec import TrackSpec


def opened(spec: TrackSpec, source: Path | None) -> Document:
    """Save goes back only to the user's own track file: never to a card or a bundled track."""
    is_own = source is not None and source.suffix.lower() == SUFFIX and not _is_bundled(source)
    return Document(spec, source.absolute() if source and is_own else None)


def unsaved(spec: TrackSpec) -> Document:
    """An imported track, which exists nowhere else in this form."""
    document = Document(spec)
    document.saved = None
    return document


def save(document: Document, path: Path) -> None:
    """If this fails, the document stays as it was: open, and modified."""
    if _is_bundled(path):
        raise SandboxError(f"{path}: bundled tracks stay as they are; save yours somewhere else")
    save_track(document.settled_spec, path)
    document.path, document.saved = path.absolute(), document.settled_spec


def _is_bundled(path: Path) -> bool:
    return path.resolve().parent == folders.bundled("tracks").resolve()
