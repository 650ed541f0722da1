"""The garage's two slots, A and B, each a setup being edited with its undo history."""

from operator import attrgetter
from pathlib import Path
from typing import Literal

from sandbox.core.history import History
from sandbox.formats.folders import DEFAULT_CAR
from sandbox.formats.following import OpenFile, is_bundled
from sandbox.formats.library import CARS
from sandbox.lab.fields import OPTIONAL_TABLES, SetupField, Value, with_values
from sandbox.vehicle.setup import CarSetup


class EditedSetup(OpenFile[CarSetup]):
    """A draft of a setup.

    A change is previewed any number of times, as by a drag, and then kept as one step.
    """

    library = CARS
    saved: CarSetup

    def __init__(self, car: CarSetup, path: Path | None) -> None:
        self.car = car
        """With the change under way."""
        self.history = History(car)
        self.saved, self.path = car, path
        self.origin: CarSetup | None = None
        """The setup that this one was saved as a copy of."""
        self._change = ""

    @property
    def committed(self) -> CarSetup:
        return self.history.state

    @property
    def marked(self) -> CarSetup:
        """With "(edited)" after its name, if it could be taken for the saved one."""
        is_namesake = self.modified and self.committed.name == self.saved.name
        return _suffixed(self.committed, "(edited)") if is_namesake else self.committed

    @property
    def own_path(self) -> Path | None:
        """The file that may be overwritten or deleted, which a bundled one never is."""
        return None if self.path is None or is_bundled(self.path) else self.path

    # Editing

    def preview(self, field: SetupField, value: Value) -> None:
        self.car, self._change = with_values(self.committed, {field.path: value}), field.label

    def commit(self, *, merge: bool = False) -> None:
        """With `merge`, changes in a row to the same field make one step."""
        if self.car != self.committed:
            self.history.record(self._change, self.car, self._change if merge else None)
        self.car = self.committed

    def set(self, field: SetupField, value: Value) -> None:
        self.preview(field, value)
        self.commit()

    def switch_table(self, path: str, is_on: bool) -> None:
        """An optional table comes back as it was saved, or else with its defaults."""
        saved = attrgetter(path)(self.saved)
        table = (saved.model_dump() if saved else {}) if is_on else None
        self.apply(OPTIONAL_TABLES[path], with_values(self.committed, {path: table}))

    def set_text(self, key: str, text: str) -> None:
        """The name or the description."""
        self.apply(key.capitalize(), with_values(self.committed, {key: text.strip()}))

    def apply(self, label: str, car: CarSetup) -> None:
        self.car, self._change = car, label
        self.commit()

    def reset(self) -> None:
        self.apply("Reset", self.saved)

    def undo(self) -> None:
        self.history.undo()
        self.car = self.committed

    def redo(self) -> None:
        self.history.redo()
        self.car = self.committed

    # The file

    def take(self, value: CarSetup) -> None:
        self.apply("Reload", value)


Slot = Literal["A", "B"]

_LONGEST_STEM = 68
"""Leaves room in a name for a word after it."""


class SetupSlots:
    """Until B is given a setup of its own, it holds A's as that was opened or saved."""

    def __init__(self, car: CarSetup, path: Path | None) -> None:
        self.drafts: dict[Slot, EditedSetup] = {
            "A": EditedSetup(car, path),
            "B": EditedSetup(car, path),
        }
        self.slot: Slot = "A"
        self.parked: list[EditedSetup] = []
        """Drafts that had unsaved changes when another took their slot."""
        self._b_is_chosen = False

    @property
    def draft(self) -> EditedSetup:
        return self.drafts[self.slot]

    @property
    def unsaved(self) -> list[EditedSetup]:
        return [draft for draft in self._all if draft.modified]

    @property
    def are_alike(self) -> bool:
        return self.drafts["A"].committed == self.drafts["B"].committed

    @property
    def _all(self) -> list[EditedSetup]:
        return [*self.drafts.values(), *self.parked]

    def swap(self) -> None:
        self.draft.commit()
        self.slot = "B" if self.slot == "A" else "A"

    def open(self, draft: EditedSetup) -> None:
        """Put a draft in the slot in use."""
        self.draft.commit()
        self.parked = [each for each in (*self.parked, self.draft) if each.modified]
        if draft in self.parked:
            self.parked.remove(draft)
        self.drafts[self.slot] = draft
        self._b_is_chosen |= self.slot == "B" or self.drafts["B"].modified
        if not self._b_is_chosen:
            self.drafts["B"] = EditedSetup(draft.saved, draft.path)

    def save(self, draft: EditedSetup, path: Path) -> None:
        """Other drafts of that file follow it, unless they have changes of their own."""
        original, is_copy = draft.saved, path != draft.path
        draft.save(path)
        draft.origin = original if is_copy and original != draft.saved else draft.origin
        for other in self._all:
            if other.path == draft.path:
                if not other.modified:
                    other.take(draft.saved)
                other.note_saved(draft.saved, draft.path)

    def save_new(self, draft: EditedSetup, name: str) -> None:
        """Under a name, among the user's cars."""
        draft.set_text("name", name)
        self.save(draft, CARS.unused_path(name))

    def duplicate(self) -> None:
        """Save a copy of the setup as it now is, and go on with the copy."""
        copy = _suffixed(self.draft.committed, "copy")
        path = CARS.unused_path(copy.name)
        CARS.save(copy, path, comments_from=self.draft.path)
        original, self.drafts[self.slot] = self.draft.saved, EditedSetup(copy, path)
        self.draft.origin = original

    def close(self) -> None:
        """The file in use has been deleted. The default car takes its place."""
        gone, default = self.draft, CARS.find(DEFAULT_CAR)
        for slot, draft in self.drafts.items():
            if draft is gone or (draft.path == gone.path and not draft.modified):
                self.drafts[slot] = EditedSetup(CARS.read(default), default)
        for draft in self._all:
            if draft.path == gone.path:
                draft.note_saved(draft.saved, None)

    def to_compare(self) -> list[CarSetup]:
        """The setups to compare, named apart. An original goes first, as the baseline."""
        a, b = self.drafts.values()
        if a.origin and not self._b_is_chosen and not b.modified and not b.origin:
            is_namesake = a.origin.name == a.marked.name
            return [a.origin, _suffixed(a.committed, "copy") if is_namesake else a.marked]
        if self.are_alike:
            draft = self.draft
            edit = [_suffixed(draft.committed, "(edited)")] if draft.modified else []
            return [draft.saved, *edit]
        if a.modified and b.modified:
            return [_suffixed(a.committed, "(A)"), _suffixed(b.committed, "(B)")]
        in_order = sorted((a, b), key=lambda draft: (draft.modified, draft.origin is not None))
        return [draft.marked for draft in in_order]


def _suffixed(car: CarSetup, word: str) -> CarSetup:
    return car.model_copy(update={"name": f"{car.name[:_LONGEST_STEM]} {word}"})
