"""The garage's two menus: the setups there are, and what can be done with the one in use."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from sandbox.app.application import App
from sandbox.app.garage.controls import title_of
from sandbox.app.ui import dialogs, file_dialog
from sandbox.app.ui.popup import MenuItem
from sandbox.lab.garage.draft import Draft
from sandbox.storage.library import CARS, SUFFIX, Named, Shelf
from sandbox.storage.specs import kind_in


def setup_menu(app: App) -> list[MenuItem]:
    bays = app.workshop.bays
    parked = [MenuItem(title_of(each), partial(app.workshop.open, each)) for each in bays.parked]
    return [*parked, *shelf_menu(CARS, partial(open_file, app), bays.draft.path)]


def shelf_menu(
    shelf: Shelf[Named], on_pick: Callable[[Path], object], selected: Path | None = None
) -> list[MenuItem]:
    """The bundled files and the user's."""
    items = []
    for entry in shelf.entries():
        name = entry.value.name if entry.value else entry.name
        note = "broken" if entry.problem else "" if entry.bundled else "yours"
        items.append(MenuItem(name, partial(on_pick, entry.path), note, entry.path == selected))
    return items


def file_menu(app: App) -> list[MenuItem]:
    draft = app.workshop.bays.draft
    rename = partial(draft.set_text, "name")
    items = [
        MenuItem("Open…", partial(ask_to_open, app), "Ctrl+O"),
        MenuItem("Save as…", partial(ask_to_save_as, app), "Ctrl+Shift+S"),
        MenuItem("Duplicate", partial(duplicate, app), "Ctrl+D"),
        MenuItem("Rename…", partial(dialogs.prompt, app, "Rename", draft.car.name, rename)),
        MenuItem("Reset to saved", draft.reset),
    ]
    return [*items, MenuItem("Delete…", partial(_ask_to_delete, app))] if draft.own_path else items


def is_car_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX and kind_in(path) == "car"


def open_file(app: App, path: Path) -> None:
    """Where it is, so that Save writes back to it and an edit outside is seen."""
    app.workshop.open(Draft(CARS.read(path), path.absolute()))


def ask_to_open(app: App) -> None:
    file_dialog.ask_open(app, "Open a setup", CARS.folder, [SUFFIX], partial(open_file, app))


def ask_to_save_as(app: App) -> None:
    bays = app.workshop.bays

    def save(path: Path) -> None:
        bays.save(bays.draft, path)
        app.toast(f"Saved {path.name}", "good")

    file_dialog.ask_save(app, "Save the setup as", CARS.unused_path(bays.draft.car.name), save)


def duplicate(app: App) -> None:
    bays = app.workshop.bays
    bays.duplicate()
    app.toast(f"You are now editing {bays.draft.car.name}", "good")


def _ask_to_delete(app: App) -> None:
    bays = app.workshop.bays
    text = f"This removes {bays.draft.path} for good."
    dialogs.confirm(app, f"Delete {bays.draft.car.name}?", text, {"Delete": bays.delete})
