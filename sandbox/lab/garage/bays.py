"""The garage's two bays, A and B. The setup in one of them is the one being driven."""

from pathlib import Path
from typing import Literal

from sandbox.lab.garage.draft import Draft
from sandbox.storage.defaults import DEFAULT_CAR
from sandbox.storage.library import CARS
from sandbox.vehicle.setup import CarSetup

Bay = Literal["A", "B"]

_LONGEST_STEM = 68
"""Leaves room in a name for a word after it."""


class Bays:
    """Until B is given a setup of its own, it holds A's as that was opened or saved."""

    def __init__(self, car: CarSetup, path: Path | None) -> None:
        self.drafts: dict[Bay, Draft] = {"A": Draft(car, path), "B": Draft(car, path)}
        self.bay: Bay = "A"
        self.parked: list[Draft] = []
        """Drafts that had unsaved changes when another took their bay."""
        self._b_is_chosen = False

    @property
    def draft(self) -> Draft:
        return self.drafts[self.bay]

    @property
    def unsaved(self) -> list[Draft]:
        return [draft for draft in self._all if draft.modified]

    @property
    def are_alike(self) -> bool:
        return self.drafts["A"].settled == self.drafts["B"].settled

    @property
    def _all(self) -> list[Draft]:
        return [*self.drafts.values(), *self.parked]

    def swap(self) -> None:
        self.draft.commit()
        self.bay = "B" if self.bay == "A" else "A"

    def open(self, car: CarSetup, path: Path | None) -> None:
        self.resume(Draft(car, path))

    def resume(self, draft: Draft) -> None:
        """Put a draft in the bay in use."""
        self.draft.commit()
        self.parked = [each for each in (*self.parked, self.draft) if each.modified]
        if draft in self.parked:
            self.parked.remove(draft)
        self.drafts[self.bay] = draft
        self._b_is_chosen |= self.bay == "B" or self.drafts["B"].modified
        if not self._b_is_chosen:
            self.drafts["B"] = Draft(draft.saved, draft.path)

    def save(self, draft: Draft, path: Path) -> None:
        """Other drafts of that file follow it, unless they have changes of their own."""
        draft.save(path)
        for other in self._all:
            if other.path == draft.path:
                if not other.modified:
                    other.apply("Reload", draft.saved)
                other.note_saved(draft.saved, draft.path)

    def save_new(self, draft: Draft, name: str) -> None:
        """Under a name, among the user's cars."""
        draft.set_text("name", name)
        self.save(draft, CARS.unused_path(name))

    def duplicate(self) -> None:
        """Save a copy of the setup as it now is, and go on with the copy."""
        copy = _suffixed(self.draft.settled, "copy")
        path = CARS.unused_path(copy.name)
        CARS.save(copy, path)
        self.drafts[self.bay] = Draft(copy, path)

    def delete(self) -> None:
        """Remove the file in use. The default car takes its place."""
        gone, default = self.draft, CARS.find(DEFAULT_CAR)
        gone.delete_file()
        for bay, draft in self.drafts.items():
            if draft is gone or (draft.path == gone.path and not draft.modified):
                self.drafts[bay] = Draft(CARS.read(default), default)
        for draft in self._all:
            if draft.path == gone.path:
                draft.note_saved(draft.saved, None)

    def labeled(self) -> list[CarSetup]:
        """The setups to compare, named apart. One without changes goes first, as the baseline."""
        if self.are_alike:
            draft = self.draft
            edit = [_suffixed(draft.settled, "(edited)")] if draft.modified else []
            return [draft.saved, *edit]
        a, b = self.drafts.values()
        if a.modified and b.modified:
            return [_suffixed(a.settled, "(A)"), _suffixed(b.settled, "(B)")]
        return [as_entered(draft) for draft in sorted((a, b), key=lambda draft: draft.modified)]


def as_entered(draft: Draft) -> CarSetup:
    """Named so that it is not taken for the saved one."""
    is_namesake = draft.modified and draft.settled.name == draft.saved.name
    return _suffixed(draft.settled, "(edited)") if is_namesake else draft.settled


def _suffixed(car: CarSetup, word: str) -> CarSetup:
    return car.model_copy(update={"name": f"{car.name[:_LONGEST_STEM]} {word}"})
