"""Reading with a size limit, writing that never harms a good file, and safe file names."""

import io
import os
import shutil
import time
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from sandbox.core.errors import SandboxError

MEGABYTE = 1_000_000

_ENCODINGS = [
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp932",
]  # fmt: skip
"""Left free, chardet takes a lone "°" among numbers for Thai."""
_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
"""Seconds between tries at replacing a file that is held open."""
_WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {
    f"{port}{digit}" for port in ("com", "lpt") for digit in range(10)
}


class FileAccessError(SandboxError):
    """The system would not read or write a file, which the message names."""


@contextmanager
def explained(path: Path, action: str) -> Iterator[None]:
    """Turn the system's refusal into a message, such as 'a.toml: cannot save it: disk full'."""
    try:
        yield
    except OSError as error:
        reason = (error.strerror or str(error)).lower()
        raise FileAccessError(f"{path}: cannot {action}: {reason}") from error


@contextmanager
def about(source: object) -> Iterator[None]:
    """Put a file's name before any complaint that arises from working with its contents."""
    try:
        yield
    except SandboxError as error:
        if isinstance(error, FileAccessError) or str(error).startswith(f"{source}: "):
            raise
        raise SandboxError(f"{source}: {error}") from error


def read_bytes(path: Path, limit: int) -> bytes:
    with explained(path, "read it"), path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise SandboxError(f"{path}: the file is larger than the limit of {limit / MEGABYTE:g} MB")
    return data


def read_text(path: Path, limit: int) -> str:
    try:
        return read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SandboxError(f"{path}: line {line} is not UTF-8 text; save it as UTF-8") from error


def read_any_text(path: Path, limit: int = 50 * MEGABYTE) -> str:
    """Text from another program, in whatever encoding and with whatever line endings."""
    with about(path):
        return io.StringIO(decoded(read_bytes(path, limit)), newline=None).read()


def decoded(data: bytes) -> str:
    import chardet  # slow to import

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise SandboxError("it is not a text file")
    return data.decode(found["encoding"], "replace")


def file_stamp(path: Path) -> tuple[int, ...]:
    """Changes whenever the file does. Empty for one that is missing."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


def write_atomically(path: Path, data: bytes) -> None:
    with open_atomically(path) as file:
        file.write(data)


@contextmanager
def open_atomically(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it is on the disk."""
    with explained(path, "save it"):
        if path.exists() and not path.is_file():  # a pipe or a device must stay one
            if path.suffix and path.name.split(".")[0].strip().lower() in _WINDOWS_DEVICES:
                raise OSError("the system keeps this name for a device; choose another")
            with path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))  # so that a link stays a link
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError("the file is read-only")
        with _draft_in(target.parent) as draft:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):  # a new file has no mode to keep, nor does every disk
                shutil.copymode(target, draft)
            rename_over(draft, target)


def rename_over(source: Path, target: Path) -> None:
    """Windows refuses for as long as anything, such as a virus scanner, has either file open."""
    for wait in _WAITS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(wait)
    try:
        source.replace(target)
    except PermissionError as error:
        raise OSError("permission denied; close any program that has the file open") from error


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f".{os.urandom(8).hex()}.part"
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other running copies out of a folder, between looking at it and writing to it."""
    from filelock import FileLock  # slow to import, and reading needs no lock

    with explained(folder, "save there"):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock", timeout=5):
            yield


MAX_SLUG = 50
"""Letters; at four bytes each they still fit in a file name."""


def slug(name: str) -> str:
    """Lowercase words of any script, joined by hyphens: 'Harbor Loop!' gives 'harbor-loop'."""
    letters = unicodedata.normalize("NFKC", name).lower()
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters)
    words = "-".join(kept.split())[:MAX_SLUG].rstrip("-") or "untitled"
    return f"{words}-1" if words in _WINDOWS_DEVICES else words


def unused_path(folder: Path, name: str, suffix: str, avoid: Collection[str] = ()) -> Path:
    """A path directly in `folder` that no file has in any letter case, nor a stem in `avoid`."""
    with explained(folder, "look in it"):
        taken = {path.name.lower() for path in folder.glob("*")}
    base = slug(name)
    stems = (base if number == 1 else f"{base}-{number}" for number in count(1))
    free = next(stem for stem in stems if stem + suffix not in taken and stem not in avoid)
    return folder / (free + suffix)


def write_new(
    folder: Path, name: str, suffix: str, data: bytes, avoid: Collection[str] = ()
) -> Path:
    """Save under an unused name, even while another copy of the game does the same."""
    with locked(folder):
        path = unused_path(folder, name, suffix, avoid)
        write_atomically(path, data)
    return path
