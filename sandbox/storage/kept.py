"""Files that the game keeps for itself, such as settings and records."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic

from sandbox.core.errors import SandboxError
from sandbox.storage import folders
from sandbox.storage.documents import load_document, save_document
from sandbox.storage.files import explained, locked
from sandbox.storage.names import unused_path
from sandbox.storage.validation import Model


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
