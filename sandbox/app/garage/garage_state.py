"""Keeps the garage's setups for the life of the game, in step with the car being driven."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.app.application import App
from sandbox.app.outside_edits import WATCH_SECONDS, before_saving, follow
from sandbox.formats.files import file_stamp
from sandbox.formats.library import CARS
from sandbox.gui import dialogs
from sandbox.gui.control import Callback

if TYPE_CHECKING:
    from sandbox.lab.garage.field_units import FieldUnits
    from sandbox.lab.garage.slots import EditedSetup, SetupSlots


class GarageState:
    """The slots are made when they are first needed, so the game launches without the lab."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._slots: SetupSlots | None = None
        self._units: FieldUnits | None = None
        self.owners_figures: dict[str, str] = {}
        """As they were last typed in the form for a car of one's own."""
        self._driven = app.car
        self._since_look = WATCH_SECONDS
        self._first_stamps: dict[Path, tuple[int, ...]] = {}
        """Of the car files driven before there were slots to watch them."""

    @property
    def slots(self) -> "SetupSlots":
        """With any car that has meanwhile been chosen on another screen."""
        from sandbox.lab.garage.slots import EditedSetup, SetupSlots

        app = self._app
        slots = self._slots = self._slots or SetupSlots(app.car, app.car_path)
        if app.car is not self._driven:
            self._driven = app.car
            is_other_file = app.car_path not in (None, slots.draft.path)
            if is_other_file or app.car != slots.draft.committed:
                self.open(EditedSetup(app.car, app.car_path))
        return slots

    @property
    def units(self) -> "FieldUnits":
        from sandbox.lab.garage.field_units import FieldUnits

        if self._units is None or self._units.system != self._app.settings.units:
            self._units = FieldUnits(self._app.settings.units)
        return self._units

    @property
    def unsaved(self) -> list["EditedSetup"]:
        return self.slots.unsaved if self._slots else []

    def update(self, seconds: float) -> None:
        self._since_look += seconds
        if self._since_look >= WATCH_SECONDS:
            self._since_look = 0.0
            if self._slots or self._has_car_file_changed():
                for draft in self.slots.drafts.values():
                    # The other slot often holds the same file.
                    follow(self._app, draft, quietly=draft is not self.slots.draft)
        if self._slots:
            self._drive(self.slots.draft)

    def _has_car_file_changed(self) -> bool:
        if (path := self._app.car_path) is None:
            return False
        stamp = file_stamp(path)
        return self._first_stamps.setdefault(path, stamp) != stamp

    def _drive(self, draft: "EditedSetup") -> None:
        app = self._app
        if draft.committed != app.car or draft.path != app.car_path:
            self._driven = draft.committed
            app.choose_car(draft.committed, draft.path, remember=draft.path != app.car_path)

    def open(self, draft: "EditedSetup") -> None:
        if (left := self.slots.draft).modified:
            self._app.toast(f"Your unsaved changes to {left.car.name} wait in the garage's list.")
        self.slots.open(draft)

    def save(self, draft: "EditedSetup") -> None:
        """To its own file. A bundled car has none, so it is first given a name."""

        def tell() -> None:
            self._app.toast(f"Saved {draft.car.name} in {draft.path}", "good")

        def save_new(name: str) -> None:
            self.slots.save_new(draft, name)
            tell()

        name = draft.committed.name
        if draft.own_path:
            self.save_to(draft, draft.own_path, then=tell)
        elif name != draft.saved.name:
            save_new(name)
        else:
            dialogs.prompt(self._app, "Save as a car of your own", f"My {name}"[:80], save_new)

    def save_to(self, draft: "EditedSetup", path: Path, then: Callback) -> None:
        def save() -> None:
            self.slots.save(draft, path)
            then()

        before_saving(self._app, draft, path, save)

    def confirm_leave(self, then: Callback) -> None:
        """Before the game quits: ask about each setup with unsaved changes."""
        for draft in self.unsaved:
            then = partial(self._ask_to_save, draft, then)
        then()

    def _ask_to_save(self, draft: "EditedSetup", then: Callback) -> None:
        def save() -> None:
            if draft.own_path:
                self.save_to(draft, draft.own_path, then)
            else:
                self.slots.save_new(draft, draft.marked.name)
                then()

        text = f"Your changes to the setup {draft.car.name} have not been saved."
        dialogs.confirm(self._app, "Save the setup?", text, {"Save": save, "Discard": then})

    def rescue(self) -> Path | None:
        """After an unexpected error: keep unsaved setups as new cars."""
        paths = [CARS.add(draft.marked, comments_from=draft.path) for draft in self.unsaved]
        return CARS.folder if len(paths) > 1 else next(iter(paths), None)
