"""One setup being edited, with its undo history and the file that it came from."""

from pathlib import Path

from sandbox.core.errors import SandboxError
from sandbox.core.history import History
from sandbox.lab.fields import SetupField, Value, with_values
from sandbox.storage import folders
from sandbox.storage.files import explained
from sandbox.storage.library import CARS
from sandbox.vehicle.setup import CarSetup


class Draft:
    """A change is previewed any number of times, as by a drag, and then kept as one step."""

    def __init__(self, car: CarSetup, path: Path | None) -> None:
        self.car = car
        """With the change under way."""
        self.history = History(car)
        self.saved = car
        """As it was last opened or saved."""
        self.path = path
        self.problem: str | None = None
        """Why the file no longer opens, after an edit outside."""
        self._stamp = _stamp(path)
        self._change = ""

    @property
    def settled(self) -> CarSetup:
        """Without the change under way."""
        return self.history.state

    @property
    def modified(self) -> bool:
        return self.settled != self.saved

    @property
    def own_path(self) -> Path | None:
        """The file that may be overwritten or deleted, which a bundled one never is."""
        return None if self.path is None or _is_bundled(self.path) else self.path

    # Editing

    def preview(self, field: SetupField, value: Value) -> None:
        self.car, self._change = with_values(self.settled, {field.path: value}), field.label

    def commit(self, *, merge: bool = False) -> None:
        """With `merge`, changes in a row to the same field make one step."""
        if self.car != self.settled:
            self.history.record(self._change, self.car, self._change if merge else None)
        self.car = self.settled

    def set(self, field: SetupField, value: Value) -> None:
        self.preview(field, value)
        self.commit()

    def set_text(self, key: str, text: str) -> None:
        """The name or the description."""
        self.apply(key.capitalize(), with_values(self.settled, {key: text.strip()}))

    def apply(self, label: str, car: CarSetup) -> None:
        self.car, self._change = car, label
        self.commit()

    def reset(self) -> None:
        self.apply("Reset", self.saved)

    def undo(self) -> None:
        self.history.undo()
        self.car = self.settled

    def redo(self) -> None:
        self.history.redo()
        self.car = self.settled

    # The file

    def save(self, path: Path) -> None:
        """If this fails, the draft stays as it was: open, and modified."""
        if _is_bundled(path):
            raise SandboxError(f"{path}: bundled cars stay as they are; save yours somewhere else")
        CARS.save(self.settled, path)
        self.note_saved(self.settled, path.absolute())

    def note_saved(self, car: CarSetup, path: Path | None) -> None:
        self.saved, self.path, self.problem, self._stamp = car, path, None, _stamp(path)

    def delete_file(self) -> None:
        if self.own_path is None:
            raise SandboxError(f"{self.car.name} is not a file of yours, so it cannot be deleted.")
        with explained(self.own_path, "delete it"):
            self.own_path.unlink(missing_ok=True)

    def reload(self) -> bool:
        """Take up an edit made outside, as a step that can be undone. True if there was one.

        A broken edit raises once, and leaves the setup as it was.
        """
        stamp = _stamp(self.path)
        if self.path is None or stamp == self._stamp:
            return False
        self._stamp = stamp
        try:
            car = CARS.read(self.path)
        except SandboxError as error:
            self.problem = str(error)
            raise
        before, self.saved, self.problem = self.saved, car, None
        if car != before:
            self.apply("Reload", car)
        return car != before


def _stamp(path: Path | None) -> tuple[int, int] | None:
    try:
        status = path.stat() if path else None
    except OSError:
        return None
    return status and (status.st_mtime_ns, status.st_size)


def _is_bundled(path: Path) -> bool:
    return path.resolve().parent == folders.bundled("cars").resolve()
