"""Any model as a TOML file with a format number, and the files that the game keeps for itself."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic

from pydantic import BaseModel

from sandbox.core.errors import SandboxError
from sandbox.formats import folders
from sandbox.formats.files import explained, locked, unused_path, write_atomically
from sandbox.formats.toml_files import check_size, read_toml, toml_text
from sandbox.formats.validation import Model, shown, validate

FORMAT = 1


def load_document(path: Path, model: type[Model]) -> Model:
    return from_table(read_toml(path), model, path)


def save_document(value: BaseModel, path: Path, *, defaults: bool = True) -> None:
    """A file that already says the same is left alone, with its comments and its layout."""
    data = document_bytes(value, path, defaults=defaults)
    with suppress(SandboxError, OSError):
        if path.is_file() and load_document(path, type(value)) == value:
            return
    write_atomically(path, data)


def document_bytes(value: BaseModel, source: object, *, defaults: bool = True) -> bytes:
    text = toml_text(to_table(value, source, defaults=defaults))
    check_size(text, source)
    return text.encode()


def to_table(value: BaseModel, source: object, *, defaults: bool = True) -> dict[str, Any]:
    """Validates first, since `model_copy` does not: what is saved must open again."""
    checked = validate(value.model_dump(warnings=False), type(value), source)
    table = checked.model_dump(mode="json", exclude_none=True, exclude_defaults=not defaults)
    return {"format": FORMAT, **table}


def from_table(table: dict[str, Any], model: type[Model], source: object) -> Model:
    for number in (value for key, value in table.items() if key.lower() == "format"):
        check_format(number, source)
    return validate({k: v for k, v in table.items() if k.lower() != "format"}, model, source)


def check_format(number: object, source: object) -> None:
    if type(number) is not int or number < 1:
        raise SandboxError(f"{source}: format must be {FORMAT}, not {shown(number)}")
    if number > FORMAT:
        raise SandboxError(
            f"{source}: this is format {shown(number)}, newer than the format {FORMAT} that this "
            "version reads; upgrade Drift Sandbox to open it"
        )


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
