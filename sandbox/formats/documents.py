"""Any model as a TOML file with a format number, and the files that the game keeps for itself."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic

from sandbox.core.errors import SandboxError
from sandbox.core.schema import Spec, Table
from sandbox.formats import comments, folders
from sandbox.formats.files import (
    FileAccessError,
    explained,
    locked,
    read_bytes,
    read_text,
    unused_path,
    write_atomically,
)
from sandbox.formats.salvage import readable_table, valid_part
from sandbox.formats.toml_files import MAX_BYTES, check_size, parse_toml, read_toml, toml_text
from sandbox.formats.validation import Model, validate
from sandbox.formats.versions import format_of


def load_document(path: Path, model: type[Model]) -> Model:
    return from_table(read_toml(path), model, path)


def save_document(
    value: Spec, path: Path, *, defaults: bool = True, comments_from: Path | None = None
) -> None:
    """It has the comments of the file that it replaces, or else those of `comments_from`.

    A file that already says the same is left alone.
    """
    text, pattern = document_bytes(value, path, defaults=defaults).decode(), comments_from or path
    with suppress(SandboxError, OSError):  # a file that is missing or is no text has no comments
        if pattern.is_file():
            old_text = read_text(pattern, MAX_BYTES)
            old = _opened(old_text, type(value))
            if old == value and pattern.resolve() == path.resolve():
                return
            if (old or comments_from) and comments.comments_in(old_text):
                text = _keeping_comments(old_text, old, text, defaults)
    write_atomically(path, text.encode())


def _opened(text: str, model: type[Model]) -> Model | None:
    with suppress(SandboxError):
        return from_table(parse_toml(text, ""), model, "")
    return None


def _keeping_comments(old_text: str, old: Spec | None, new_text: str, defaults: bool) -> str:
    """Edits the old text, unless that would take long or would not give the same value.

    Raises SandboxError if the comments cannot be kept.
    """
    with suppress(SandboxError):
        if old and len(old_text) + len(new_text) <= 2 * comments.LONGEST_EDITED:
            before, after = to_table(old, "", defaults=defaults), parse_toml(new_text, "")
            before["format"] = _version_in(parse_toml(old_text, ""))
            edited = comments.edited(old_text, before, after, new_text)
            result = from_table(parse_toml(edited, ""), type(old), "")
            if to_table(result, "", defaults=defaults) == after:
                new_text = edited
    text = comments.with_comments_of(old_text, new_text)
    parse_toml(text, "")  # what damaged the old file may have been in a comment
    return text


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
    fields = format_of(model).migrate(_fields_in(table), _version_in(table), source)
    return validate(fields, model, source)


def _fields_in(table: Table) -> Table:
    return {key: value for key, value in table.items() if key.lower() != "format"}


def _version_in(table: Table) -> object:
    return next((value for key, value in table.items() if key.lower() == "format"), 1)


_MOST_NAMED = 3
_notices: list[str] = []
_told_unmended: set[str] = set()


def take_notices() -> list[str]:
    """What the user has yet to be told about damaged kept files."""
    taken, _notices[:] = list(dict.fromkeys(_notices)), []
    return taken


class KeptFile(Generic[Model]):
    """A TOML file in the data folder, of a model whose fields all have defaults.

    A mistake in it costs only that value. The file is then mended, and a copy kept as it was.
    """

    def __init__(self, file_name: str, model: type[Model]) -> None:
        self.path: Path = folders.home() / file_name
        self._model = model

    def load(self) -> Model:
        """Never fails: a missing file gives the defaults."""
        with suppress(SandboxError):
            return self._read()
        with suppress(SandboxError), locked(self.path.parent):
            return self._read_or_mend()
        try:  # in a folder that cannot be written
            value, notice = self._salvaged()
        except SandboxError as error:
            value, notice = self._model(), str(error)
        if notice not in _told_unmended:  # it is met again at every load
            _told_unmended.add(notice)
            _notices.append(notice)
        return value

    def update(self, change: Callable[[Model], Model]) -> Model:
        """Apply a change to what the file holds now, so as to keep what another copy has saved."""
        with locked(self.path.parent):
            changed = change(self._read_or_mend())
            save_document(changed, self.path)
        return changed

    def _read(self) -> Model:
        with explained(self.path, "read it"):
            exists = self.path.exists()
        return load_document(self.path, self._model) if exists else self._model()

    def _read_or_mend(self) -> Model:
        with suppress(SandboxError):
            return self._read()
        try:
            value, notice = self._salvaged()
        except FileAccessError:  # it may be whole, and only held open
            raise
        except SandboxError as error:
            value, notice = self._model(), f"{error}."
        aside = unused_path(self.path.parent, f"{self.path.stem}-damaged", self.path.suffix)
        with explained(self.path, "set it aside"):
            shutil.copyfile(self.path, aside)
        save_document(value, self.path, comments_from=self.path)
        _notices.append(f"{notice} The file as it was is set aside as {aside.name}.")
        return value

    def _salvaged(self) -> tuple[Model, str]:
        lost: list[str] = []
        text = read_bytes(self.path, MAX_BYTES).decode("utf-8-sig", "replace")
        table = readable_table(text, lost)
        version = _version_in(table)
        if type(version) is not int or version < 1:
            version, lost = self._model.FORMAT, [*lost, "format"]
        fields = format_of(self._model).migrate(_fields_in(table), version, self.path)
        value = valid_part(fields, self._model, lost)
        named = ", ".join(lost[:_MOST_NAMED]) or "some letters"
        more = f" and {len(lost) - _MOST_NAMED} more" if len(lost) > _MOST_NAMED else ""
        return value, f"{self.path.name}: could not use {named}{more}. The rest is kept."
