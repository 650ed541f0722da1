"""Keeps the garage's setups for the life of the game, in step with the car being driven."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.app.application import App
from sandbox.core.errors import SandboxError
from sandbox.formats.library import CARS
from sandbox.gui import dialogs
from sandbox.gui.control import Callback
from sandbox.lab.garage.slots import EditedSetup, SetupSlots, as_entered

if TYPE_CHECKING:
    from sandbox.app.garage.lab_panes import SweepPane, TunePane

WATCH_SECONDS = 0.4


class GarageState:
    def __init__(self, app: App) -> None:
        self._app = app
        self._slots = SetupSlots(app.car, app.car_path)
        self._driven = app.car
        self._since_look = 0.0

    @property
    def slots(self) -> SetupSlots:
        """With any car that has meanwhile been chosen on another screen."""
        app, slots = self._app, self._slots
        if app.car is not self._driven:
            self._driven = app.car
            if app.car != slots.draft.settled or app.car_path not in (None, slots.draft.path):
                self.open(EditedSetup(app.car, app.car_path))
        return slots

    # A search goes on while the player drives, so the panes outlive the garage screen.

    @cached_property
    def sweep_pane(self) -> "SweepPane":
        from sandbox.app.garage.lab_panes import SweepPane

        return SweepPane(self._app)

    @cached_property
    def tune_pane(self) -> "TunePane":
        from sandbox.app.garage.lab_panes import TunePane

        return TunePane(self._app)

    def update(self, seconds: float) -> None:
        self._since_look += seconds
        if self._since_look >= WATCH_SECONDS:
            self._since_look = 0.0
            for draft in self.slots.drafts.values():
                self._look_at_file(draft)
        app, draft = self._app, self.slots.draft
        if draft.settled != app.car or draft.path != app.car_path:
            self._driven = draft.settled
            app.choose_car(draft.settled, draft.path, remember=draft.path != app.car_path)

    def _look_at_file(self, draft: EditedSetup) -> None:
        """The other slot often holds the same file, so it speaks only if it had changes."""
        app, is_driven = self._app, draft is self._slots.draft
        undo = " Undo in the garage brings back your unsaved changes." if draft.modified else ""
        try:
            if draft.reload() and (is_driven or undo):
                app.toast(f"Reloaded {draft.car.name} from its file.{undo}", "good")
        except SandboxError as error:
            if is_driven:
                app.toast(f"Keeping the last good setup. {error}", "bad")

    def open(self, draft: EditedSetup) -> None:
        if (left := self._slots.draft).modified:
            self._app.toast(f"Your unsaved changes to {left.car.name} wait in the garage's list.")
        self._slots.resume(draft)

    def save(self, draft: EditedSetup) -> None:
        """To its own file. A bundled car has none, so it is first given a name."""

        def tell() -> None:
            self._app.toast(f"Saved {draft.car.name} in {draft.path}", "good")

        def save_new(name: str) -> None:
            self.slots.save_new(draft, name)
            tell()

        name = draft.settled.name
        if draft.own_path:
            self.slots.save(draft, draft.own_path)
            tell()
        elif name != draft.saved.name:
            save_new(name)
        else:
            dialogs.prompt(self._app, "Save as a car of your own", f"My {name}"[:80], save_new)

    def confirm_leave(self, then: Callback) -> None:
        """Before the game quits: ask about each setup with unsaved changes."""
        for draft in self.slots.unsaved:
            then = partial(self._ask_to_save, draft, then)
        then()

    def _ask_to_save(self, draft: EditedSetup, then: Callback) -> None:
        def save() -> None:
            if draft.own_path:
                self.slots.save(draft, draft.own_path)
            else:
                self.slots.save_new(draft, as_entered(draft).name)
            then()

        text = f"Your changes to the setup {draft.car.name} have not been saved."
        dialogs.confirm(self._app, "Save the setup?", text, {"Save": save, "Discard": then})

    def rescue(self) -> Path | None:
        """After an unexpected error: keep unsaved setups as new cars."""
        paths = [CARS.add(as_entered(draft)) for draft in self.slots.unsaved]
        return CARS.folder if len(paths) > 1 else next(iter(paths), None)
