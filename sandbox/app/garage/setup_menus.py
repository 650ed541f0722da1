"""The garage's two menus: the setups there are, and what can be done with the one in use."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from sandbox.app.application import App
from sandbox.app.garage.field_list import title_of
from sandbox.app.garage.figure_forms import ask_for_car
from sandbox.app.garage.garage_state import GarageState
from sandbox.app.library.shelf_menu import shelf_menu
from sandbox.app.receiving import keep
from sandbox.core.errors import SandboxError
from sandbox.formats.codes import car_from_code, share_code
from sandbox.formats.library import CARS, SUFFIX, Library, Named
from sandbox.formats.specs import kind_in
from sandbox.game.shelves import SetupShelf, TrackShelf
from sandbox.gui import dialogs, file_dialog
from sandbox.gui.popup import MenuItem
from sandbox.lab.garage.slots import EditedSetup


def setup_menu(app: App) -> list[MenuItem]:
    garage = app.shared(GarageState)
    parked = [MenuItem(title_of(each), partial(garage.open, each)) for each in garage.slots.parked]
    return [*parked, *library_menu(CARS, partial(open_file, app), garage.slots.draft.path)]


def library_menu(
    library: Library[Named], on_pick: Callable[[Path], object], selected: Path | None = None
) -> list[MenuItem]:
    """The bundled files and the user's."""
    shelf = SetupShelf() if library.kind == "car" else TrackShelf()
    return shelf_menu(shelf, lambda item: on_pick(item.path), selected)


def file_menu(app: App) -> list[MenuItem]:
    draft = app.shared(GarageState).slots.draft
    rename = partial(draft.set_text, "name")
    items = [
        MenuItem("Add your own car…", partial(ask_for_car, app), "Ctrl+N"),
        MenuItem("Open…", partial(ask_to_open, app), "Ctrl+O"),
        MenuItem("Save as…", partial(ask_to_save_as, app), "Ctrl+Shift+S"),
        MenuItem("Copy share code", partial(copy_code, app), "Ctrl+C"),
        MenuItem("Paste share code", partial(_paste_code, app), "Ctrl+V"),
        MenuItem("Duplicate", partial(duplicate, app), "Ctrl+D"),
        MenuItem("Rename…", partial(dialogs.prompt, app, "Rename", draft.car.name, rename)),
        MenuItem("Reset to saved", draft.reset),
    ]
    return [*items, MenuItem("Delete…", partial(_ask_to_delete, app))] if draft.own_path else items


def is_car_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX and kind_in(path) == "car"


def open_file(app: App, path: Path) -> None:
    """Where it is, so that Save writes back to it and an edit outside is seen."""
    app.shared(GarageState).open(EditedSetup(CARS.read(path), path.absolute()))


def copy_code(app: App) -> None:
    car = app.shared(GarageState).slots.draft.marked
    app.window.set_clipboard_text(share_code(car))
    app.toast(f"Copied a share code of {car.name}", "good")


def open_code(app: App, text: str, source: str) -> None:
    """The setup joins the user's own cars."""
    car = car_from_code(text, source)
    app.shared(GarageState).open(EditedSetup(car, keep(app, CARS, car)))


def _paste_code(app: App) -> None:
    open_code(app, app.window.get_clipboard_text(), "The clipboard")


def ask_to_open(app: App) -> None:
    file_dialog.ask_open(app, "Open a setup", CARS.folder, [SUFFIX], partial(open_file, app))


def ask_to_save_as(app: App) -> None:
    garage = app.shared(GarageState)
    draft = garage.slots.draft

    def save(path: Path) -> None:
        garage.save_to(draft, path, then=partial(app.toast, f"Saved {path.name}", "good"))

    file_dialog.ask_save(app, "Save the setup as", CARS.unused_path(draft.car.name), save)


def duplicate(app: App) -> None:
    slots = app.shared(GarageState).slots
    slots.duplicate()
    app.toast(f"You are now editing {slots.draft.car.name}", "good")


def _ask_to_delete(app: App) -> None:
    slots = app.shared(GarageState).slots
    text = "You can bring it back under Deleted, in the picker's list of setups."
    delete = partial(_delete, app)
    dialogs.confirm(app, f"Delete {slots.draft.car.name}?", text, {"Delete": delete})


def _delete(app: App) -> None:
    slots, shelf = app.shared(GarageState).slots, SetupShelf()
    shelf.scan()
    path = slots.draft.own_path
    if path is None or (item := shelf.items.get(shelf.key_of(path))) is None:
        raise SandboxError(f"{path} is not in the game's own folder, so the game leaves it alone.")
    shelf.delete(item)
    slots.close()
