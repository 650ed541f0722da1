"""What a list shows of each file, remembered so that a thousand files need not be read again."""

import json
from contextlib import suppress
from typing import Annotated, NamedTuple

from pydantic import Field, TypeAdapter

from sandbox.core.errors import SandboxError
from sandbox.core.palette import BACKDROP, Color
from sandbox.formats.files import MEGABYTE, read_bytes, write_atomically
from sandbox.formats.folders import home

_VERSION = 1
"""Raise it when a file's summary would come out differently."""
_MAX_BYTES = 64 * MEGABYTE


class Summary(NamedTuple):
    name: str
    facts: str = ""
    words: str = ""
    """What else a search looks through."""
    figures: tuple[float, float] = (0.0, 0.0)
    """To sort by."""
    fingerprint: str = ""
    outline: Annotated[str, Field(pattern=r"^([0-9a-f]{4})*$")] = ""
    """Of a road: x and y by turns, a byte each, in hexadecimal."""
    color: Color = BACKDROP
    problem: str = ""
    """Why it cannot be used."""


Stamp = tuple[int, ...]
Summaries = dict[str, tuple[Stamp, Summary]]
"""By a file's key. A summary holds for as long as the file has that stamp."""
_CHECKED = TypeAdapter(Summaries)


class SummaryCache:
    """Losing it costs only time, so nothing here fails."""

    def __init__(self, noun: str) -> None:
        self._path = home() / "cache" / f"{noun}s-{_VERSION}.json"

    def load(self) -> Summaries:
        with suppress(SandboxError, ValueError):
            return _CHECKED.validate_json(read_bytes(self._path, _MAX_BYTES))
        return {}

    def save(self, summaries: Summaries) -> None:
        """A file that did not open is tried again next time: it may only have been busy."""
        sound = {key: known for key, known in summaries.items() if not known[1].problem}
        with suppress(SandboxError):
            write_atomically(self._path, json.dumps(sound).encode())
