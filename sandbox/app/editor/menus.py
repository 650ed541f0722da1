"""The menus, which are also the table of the editor's keys."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from sandbox.app import navigation
from sandbox.app.ui.control import Pointer
from sandbox.app.ui.popup import MenuItem
from sandbox.editor import commands
from sandbox.storage.codes import is_share_code

if TYPE_CHECKING:
    from sandbox.app.editor.screen import EditorScreen


def menus(screen: "EditorScreen") -> dict[str, list[MenuItem]]:
    sharing = screen.sharing
    return {
        "File": list(_file_menu(screen)),
        "Edit": list(_edit_menu(screen)),
        "View": list(view_menu(screen)),
        "Share": [
            MenuItem("Export a track card…", sharing.export_card, "Ctrl+E"),
            MenuItem("Copy the share code", sharing.copy_code, "Ctrl+Shift+C"),
            MenuItem("Paste a share code", sharing.paste_code, "Ctrl+V"),
            MenuItem("Attach my run…", sharing.attach_run),
        ],
    }


def _file_menu(screen: "EditorScreen") -> Iterator[MenuItem]:
    files, app = screen.files, screen.app
    yield MenuItem("New", files.new, "Ctrl+N")
    yield MenuItem("Random track…", files.generate, "Ctrl+R")
    yield MenuItem("Open…", files.ask_open, "Ctrl+O")
    yield MenuItem("Import a real road…", files.ask_import, "Ctrl+I")
    yield MenuItem("Trace a picture…", screen.backdrop.ask, "Ctrl+T")
    yield MenuItem("Save", files.save, "Ctrl+S")
    yield MenuItem("Save as…", files.save_as, "Ctrl+Shift+S")
    yield MenuItem("Tracks and cars", partial(navigation.picker, app))
    yield MenuItem("Quit", app.quit, "Ctrl+Q")


def _edit_menu(screen: "EditorScreen") -> Iterator[MenuItem]:
    yield from history_items(screen)
    for command in commands.COMMANDS:
        yield MenuItem(command.label, partial(_run, screen, command), command.key)


def _run(screen: "EditorScreen", command: commands.Command) -> None:
    """A selection and a share code are pasted by the same key: the one copied last wins."""
    window = screen.app.window
    if command is commands.PASTE and is_share_code(window.get_clipboard_text()):
        screen.sharing.paste_code()
        return
    if not screen.is_pointing:  # so that a paste from the menu lands in view
        screen.mouse.move(Pointer(*screen.view.rect.center))
    command(screen.editor)
    if command in (commands.CUT, commands.COPY):
        window.set_clipboard_text("")


def history_items(screen: "EditorScreen") -> tuple[MenuItem, MenuItem]:
    editor = screen.editor
    undo, redo = (
        f"{verb} {label.lower()}" if label else verb
        for verb, label in (
            ("Undo", editor.document.undo_label),
            ("Redo", editor.document.redo_label),
        )
    )
    return (
        MenuItem(undo, partial(commands.undo, editor), "Ctrl+Z"),
        MenuItem(redo, partial(commands.redo, editor), "Ctrl+Y"),
    )


def view_menu(screen: "EditorScreen") -> Iterator[MenuItem]:
    editor, live = screen.editor, screen.live
    yield _switch("Snap to the grid", "G", editor, "snap_to_grid")
    yield _switch("Snap angles to 15°", "A", editor, "snap_angles")
    yield _switch("Speed and drift corners", "H", live, "shows_speed")
    yield _switch("Robot’s lap", "B", live, "shows_robot")
    yield MenuItem("Fit the track", screen.fit, "Home")
    if screen.map.driven:
        yield MenuItem("Clear the driven line", partial(screen.map.show_driven, ()), "X")


def _switch(label: str, shortcut: str, owner: object, name: str) -> MenuItem:
    is_on = getattr(owner, name)
    return MenuItem(label, partial(setattr, owner, name, not is_on), shortcut, selected=is_on)
