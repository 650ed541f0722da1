"""Any model as a TOML file with a format number, and the files that the game keeps for itself."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic

from sandbox.core.errors import SandboxError
from sandbox.core.schema import Spec, Table
from sandbox.formats import comments, folders
from sandbox.formats.files import explained, locked, read_text, unused_path, write_atomically
from sandbox.formats.toml_files import (
    MAX_BYTES,
    check_size,
    parse_toml,
    read_toml,
    stamped,
    toml_text,
    unstamped,
)
from sandbox.formats.validation import Model, validate
from sandbox.formats.versions import format_of


def load_document(path: Path, model: type[Model]) -> Model:
    return from_table(read_toml(path), model, path)


def save_document(value: Spec, path: Path, *, defaults: bool = True, command: str = "") -> None:
    """A file that already says the same is left alone, and one that differs keeps its comments.

    The file is stamped as the output of `command`, if one is given.
    """
    text = document_bytes(value, path, defaults=defaults).decode()
    with suppress(SandboxError, OSError):  # a file that does not open is simply replaced
        if path.is_file():
            old_text = unstamped(read_text(path, MAX_BYTES))
            old = from_table(parse_toml(old_text, path), type(value), path)
            if old == value:
                return
            if comments.comments_in(old_text):
                text = _keeping_comments(old_text, old, text, defaults)
    write_atomically(path, (stamped(text, command) if command else text).encode())


def _keeping_comments(old_text: str, old: Spec, new_text: str, defaults: bool) -> str:
    """Edits the old text, unless that would take long or would not give the same value."""
    with suppress(SandboxError):
        if len(old_text) + len(new_text) <= 2 * comments.LONGEST_EDITED:
            before, after = to_table(old, "", defaults=defaults), parse_toml(new_text, "")
            before["format"] = _version_in(parse_toml(old_text, ""))
            edited = comments.edited(old_text, before, after, new_text)
            result = from_table(parse_toml(edited, ""), type(old), "")
            if to_table(result, "", defaults=defaults) == after:
                new_text = edited
    return comments.with_comments_of(old_text, new_text)


def document_bytes(value: Spec, source: object, *, defaults: bool = True) -> bytes:
    text = toml_text(to_table(value, source, defaults=defaults))
    check_size(text, source)
    return text.encode()


def to_table(value: Spec, source: object, *, defaults: bool = True) -> Table:
    """Validates first, since `model_copy` does not: what is saved must open again."""
    checked = validate(value.model_dump(warnings=False), type(value), source)
    table = checked.model_dump(mode="json", exclude_none=True, exclude_defaults=not defaults)
    return {"format": value.FORMAT, **table}


def from_table(table: Table, model: type[Model], source: object) -> Model:
    fields = {key: value for key, value in table.items() if key.lower() != "format"}
    return validate(format_of(model).migrate(fields, _version_in(table), source), model, source)


def _version_in(table: Table) -> object:
    return next((value for key, value in table.items() if key.lower() == "format"), 1)


class KeptFile(Generic[Model]):
    """A TOML file in the data folder, of a model whose fields all have defaults."""

    def __init__(self, file_name: str, model: type[Model]) -> None:
        self.path: Path = folders.home() / file_name
        self.notice: str | None = None
        """Set when the file would not open, for the user to be told."""
        self._model = model

    def load(self) -> Model:
        """Never fails: a missing file gives the defaults, and so does a damaged one."""
        try:
            return self._read()
        except SandboxError as error:
            self.notice = str(error)
        with suppress(SandboxError), locked(self.path.parent):
            return self._read_or_set_aside()
        return self._model()

    def update(self, change: Callable[[Model], Model]) -> Model:
        """Apply a change to what the file holds now, so as to keep what another copy has saved."""
        with locked(self.path.parent):
            changed = change(self._read_or_set_aside())
            save_document(changed, self.path)
        return changed

    def _read(self) -> Model:
        with explained(self.path, "read it"):
            exists = self.path.exists()
        return load_document(self.path, self._model) if exists else self._model()

    def _read_or_set_aside(self) -> Model:
        try:
            return self._read()
        except SandboxError as error:
            aside = unused_path(self.path.parent, f"{self.path.stem}-damaged", self.path.suffix)
            with explained(self.path, "set it aside"):
                self.path.rename(aside)
            self.notice = f"{error}\nThe file was set aside as {aside.name}."
            return self._model()
