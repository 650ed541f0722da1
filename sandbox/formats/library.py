"""The bundled and the saved cars and tracks, by name."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from sandbox.core.errors import SandboxError
from sandbox.formats.documents import from_table, save_document
from sandbox.formats.files import explained, locked, read_text, slug, unused_path
from sandbox.formats.folders import Kind, catalog, user_folder
from sandbox.formats.toml_files import MAX_BYTES, parse_toml
from sandbox.formats.validation import model_in, shown, suggestion
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

Named = TypeVar("Named", CarSetup, TrackSpec)

SUFFIX = ".toml"
_LONGEST_CACHED = 50_000
"""Characters. An imported town is longer, and would hold megabytes of memory."""


def kind_of(table: dict[str, Any]) -> Kind | None:
    """A track has points and a car has parts; None for a file with neither."""
    keys = {key.lower() for key in table}
    parts = {name for name, field in CarSetup.model_fields.items() if model_in(field)}
    return "track" if keys & {"points", "gymkhana"} else "car" if keys & parts else None


@dataclass(frozen=True)
class Entry(Generic[Named]):
    """One file in a library. It is read when `value` or `problem` is first asked for."""

    library: "Library[Named]"
    name: str
    """Unique in its library, and what the command line takes."""
    path: Path
    bundled: bool

    @cached_property
    def _outcome(self) -> Named | str:
        try:
            return self.library.read(self.path)
        except SandboxError as error:
            return str(error)

    @property
    def value(self) -> Named | None:
        """None for a file that does not open."""
        return None if isinstance(self._outcome, str) else self._outcome

    @property
    def problem(self) -> str | None:
        return self._outcome if isinstance(self._outcome, str) else None


@dataclass(frozen=True)
class Library(Generic[Named]):
    """All the cars, or all the tracks."""

    kind: Kind
    model: type[Named]
    writes_defaults: bool

    @property
    def folder(self) -> Path:
        """Where the user's own are saved."""
        return user_folder(self.kind)

    def entries(self) -> list[Entry[Named]]:
        return [Entry(self, *file) for file in catalog(self.kind)]

    def find(self, name_or_path: str | PathLike[str]) -> Path:
        """The file that a path names, or else a name from the list, or else the name inside one."""
        path = Path(name_or_path)
        text = path.as_posix()
        with explained(path, "read it"):
            is_folder = path.is_dir()
            if path.exists() and not is_folder:
                return path
        if entries := self.all_named(text):
            return only_one(text, entries).path
        if is_folder:
            raise SandboxError(f"{path}: this is a folder, not a {self.kind} file")
        if path.suffix or len(path.parts) > 1:
            raise SandboxError(f"{path}: there is no such file")
        hint = suggestion(text, (entry.name for entry in self.entries()))
        raise SandboxError(f"There is no {self.kind} or file named {shown(text)}; {hint}")

    def named(self, name: str) -> Entry[Named] | None:
        """None unless the name fits exactly one."""
        entries = self.all_named(name)
        return entries[0] if len(entries) == 1 else None

    def all_named(self, name: str) -> list[Entry[Named]]:
        """A name spelled as in the list means that file alone, so each can be reached."""
        entries, typed = self.entries(), name.strip().lower()
        if listed := [entry for entry in entries if entry.name == name.strip()]:
            return listed
        spellings = typed, typed.removesuffix(SUFFIX), "-".join(typed.split())
        return [
            entry
            for entry in entries
            if entry.name.lower() in spellings
            or (entry.value and entry.value.name.lower() == typed)
        ]

    def read(self, path: Path) -> Named:
        text = read_text(path, MAX_BYTES)
        parse = _parse_once if len(text) <= _LONGEST_CACHED else _parse
        return cast("Named", parse(self, text, path))

    def save(self, value: Named, path: Path, comments_from: Path | None = None) -> None:
        if self.kind == "track" and is_picture(path):
            raise SandboxError(f"{path}: a track is saved as .toml; `share` makes a card of it")
        if comments_from and comments_from.suffix.lower() != SUFFIX:
            comments_from = None
        save_document(value, path, defaults=self.writes_defaults, comments_from=comments_from)

    def unused_path(self, name: str) -> Path:
        """A path in the user's folder to offer for a first save."""
        return unused_path(self.folder, name, SUFFIX, avoid=self._bundled())

    def add(self, value: Named, comments_from: Path | None = None) -> Path:
        """Keep a new or received one in the user's folder, without touching any file there.

        Receiving the same thing twice gives the path of the first copy.
        """
        for entry in self.entries():
            namesake = not entry.bundled and entry.name.startswith(slug(value.name))
            if namesake and entry.value == value:
                return entry.path
        with locked(self.folder):
            path = self.unused_path(value.name)
            self.save(value, path, comments_from)
        return path

    def _bundled(self) -> set[str]:
        return {file.name for file in catalog(self.kind) if file.bundled}


def only_one(name: str, entries: Sequence[Entry[Any]]) -> Entry[Any]:
    if len(entries) == 1:
        return entries[0]
    choices = "".join(f"\n  {each.name}  ({each.library.kind}, {each.path})" for each in entries)
    raise SandboxError(f"{shown(name)} fits more than one; give its name or file below:{choices}")


def is_picture(path: Path) -> bool:
    """A card, or what an image host has made of one."""
    return path.suffix.lower() in (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif")


def _parse(library: Library[Any], text: str, path: Path) -> CarSetup | TrackSpec:
    table = parse_toml(text, path)
    if (kind := kind_of(table)) not in (None, library.kind):
        raise SandboxError(f"{path}: this is a {kind} file, not a {library.kind}")
    value: CarSetup | TrackSpec = from_table(table, library.model, path)
    return value


_parse_once = lru_cache(64)(_parse)
"""Every menu lists the whole library. The key holds the text, so a changed file is parsed again."""

# A car's file lists every value, to show what can be changed; a track's only what it needs.
CARS = Library("car", CarSetup, writes_defaults=True)
TRACKS = Library("track", TrackSpec, writes_defaults=False)
