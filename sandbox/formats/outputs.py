"""What the commands have written, so that each replaces only its own untouched output.

A list in the data folder has a line for each output: a checksum of the command, the file's name and
its bytes. Nothing is put in the output itself, so this serves any format and gives nothing away.
"""

import hashlib
import json
import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from math import cos, hypot, radians
from pathlib import Path
from typing import NamedTuple, Self

from sandbox.formats import folders
from sandbox.formats.files import explained

_NEAR_METERS = 1000
_METERS_PER_DEGREE = 111_000


class Provenance(NamedTuple):
    """Where an import came from. The default is for what came from nowhere."""

    file: int = 0
    """A checksum of the source's full path."""
    origin: tuple[float, float] | None = None
    """Longitude and latitude, if it is on the Earth."""
    streets: tuple[int, ...] = ()
    """Checksums of a map's street names."""

    @classmethod
    def of(cls, source: str, origin: tuple[float, float] | None, streets: Iterable[str]) -> Self:
        path = zlib.crc32(os.fsencode(os.path.realpath(source)))
        return cls(path, origin, tuple(zlib.crc32(name.encode()) for name in streets))

    def is_same_place(self, other: Self) -> bool:
        """Every download is called map.osm, and a second one of a town seldom has its bounds."""
        if self.origin and other.origin and _meters_apart(self.origin, other.origin) > _NEAR_METERS:
            return False
        if not (self.streets or other.streets):
            return self.file == other.file
        shared = set(self.streets) & set(other.streets)
        return len(shared) > min(len(self.streets), len(other.streets)) / 2


def note_output(path: Path, writer: str, provenance: Provenance) -> None:
    line = f"{_checksum(path, writer)} {json.dumps(provenance)}\n"
    with explained(_list(), "save it"):
        _list().parent.mkdir(parents=True, exist_ok=True)
        with _list().open("ab") as file:  # one short append, so commands may run side by side
            file.write(line.encode())


def provenances_of(path: Path, writer: str) -> list[Provenance]:
    """One for each time that `writer` left this file as it is now."""
    checksum, found = _checksum(path, writer).encode(), []
    with suppress(OSError), _list().open("rb") as lines:
        for line in lines:
            if line.startswith(checksum):
                with suppress(ValueError, TypeError):  # a line that a crash cut short
                    found.append(Provenance(*json.loads(line.removeprefix(checksum))))
    return found


def _checksum(path: Path, writer: str) -> str:
    """The folder is left out, so that it can be moved."""
    digest = hashlib.sha256(os.fsencode(f"{writer}/{path.name.lower()}/"))
    with explained(path, "read it"), path.open("rb") as file:
        return hashlib.file_digest(file, lambda: digest).hexdigest()[:32]


def _list() -> Path:
    return folders.home() / "outputs.txt"


def _meters_apart(a: tuple[float, float], b: tuple[float, float]) -> float:
    east, north = (a[0] - b[0]) * cos(radians(a[1])), a[1] - b[1]
    return hypot(east, north) * _METERS_PER_DEGREE
