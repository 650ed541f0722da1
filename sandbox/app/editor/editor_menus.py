"""The editor's menus, the keys that they define, and the page that lists those keys."""

from collections.abc import Iterator
from functools import partial

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.editor.file_actions import FileActions
from sandbox.app.editor.share_actions import ShareActions
from sandbox.app.editor.tracing_picture import TracingPicture
from sandbox.app.editor.workspace import Workspace
from sandbox.app.menus.menu_page import ToggledScreen, caption, page
from sandbox.editor import commands
from sandbox.formats.codes import is_share_code
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Pointer
from sandbox.gui.hints import keycap, keycap_width
from sandbox.gui.popup import MenuItem
from sandbox.gui.rect import Column

Menus = dict[str, list[MenuItem]]


def menus(
    screen: Workspace, files: FileActions, sharing: ShareActions, picture: TracingPicture
) -> Menus:
    return {
        "File": list(_file_menu(screen.app, files, picture)),
        "Edit": list(_edit_menu(screen, sharing)),
        "View": list(view_menu(screen)),
        "Share": [
            MenuItem("Export a track card…", sharing.export_card, "Ctrl+E"),
            MenuItem("Copy the share code", sharing.copy_code, "Ctrl+Shift+C"),
            MenuItem("Paste a share code", sharing.paste_code, "Ctrl+V"),
            MenuItem("Attach my run…", sharing.attach_run),
            MenuItem("Make an event…", sharing.make_event),
        ],
    }


def _file_menu(app: App, files: FileActions, picture: TracingPicture) -> Iterator[MenuItem]:
    yield MenuItem("New", files.new, "Ctrl+N")
    yield MenuItem("Random track…", files.generate, "Ctrl+R")
    yield MenuItem("Open…", files.ask_open, "Ctrl+O")
    yield MenuItem("Import a real road…", files.ask_import, "Ctrl+I")
    yield MenuItem("Trace a picture…", picture.ask, "Ctrl+T")
    yield MenuItem("Save", files.save, "Ctrl+S")
    yield MenuItem("Save as…", files.save_as, "Ctrl+Shift+S")
    yield MenuItem("Tracks and cars", partial(navigation.go_to, app, "picker"))
    yield MenuItem("Quit", app.quit, "Ctrl+Q")


def _edit_menu(screen: Workspace, sharing: ShareActions) -> Iterator[MenuItem]:
    yield from history_items(screen)
    for command in commands.COMMANDS:
        yield MenuItem(command.label, partial(_run, screen, sharing, command), command.key)


def _run(screen: Workspace, sharing: ShareActions, command: commands.Command) -> None:
    """A selection and a share code are pasted by the same key: the one copied last wins."""
    window = screen.app.window
    if command is commands.PASTE and is_share_code(window.get_clipboard_text()):
        sharing.paste_code()
        return
    if not screen.is_pointing:  # so that a paste from the menu lands in view
        screen.point_at(Pointer(*screen.view.rect.center))
    command(screen.editor)
    if command in (commands.CUT, commands.COPY):
        window.set_clipboard_text("")


def history_items(screen: Workspace) -> tuple[MenuItem, MenuItem]:
    editor = screen.editor
    undo, redo = editor.document.undo_label or "", editor.document.redo_label or ""
    return (
        MenuItem(f"Undo {undo.lower()}".strip(), partial(commands.undo, editor), "Ctrl+Z"),
        MenuItem(f"Redo {redo.lower()}".strip(), partial(commands.redo, editor), "Ctrl+Y"),
    )


def view_menu(screen: Workspace) -> Iterator[MenuItem]:
    editor, live = screen.editor, screen.live
    yield _switch("Snap to the grid", "G", editor, "snap_to_grid")
    yield _switch("Snap angles to 15°", "A", editor, "snap_angles")
    yield _switch("Speed and drift corners", "H", live, "shows_speed")
    yield _switch("Robot’s lap", "B", live, "shows_robot")
    yield _switch("Height profile", "Shift+H", screen, "shows_profile")
    yield _switch("Layers", "Shift+L", screen, "shows_layers")
    yield MenuItem("Fit the track", screen.fit, "Home")
    yield MenuItem("Look in perspective", screen.look, "Shift+D")
    yield _switch("Drive in reverse", "Shift+T", editor, "drives_reversed")
    if screen.map.driven:
        yield MenuItem("Clear the driven line", partial(screen.map.show_driven, ()), "X")


def _switch(label: str, shortcut: str, owner: object, name: str) -> MenuItem:
    is_on = getattr(owner, name)
    return MenuItem(label, partial(setattr, owner, name, not is_on), shortcut, selected=is_on)


_COLUMNS = (("Map",), ("Edit", "Share"), ("View", "File"))
_ROW = 24


def _meaning(item: MenuItem) -> str:
    """Without the step that the menu would undo or redo just now."""
    return {"Ctrl+Z": "Undo", "Ctrl+Y": "Redo"}.get(item.key, item.label.rstrip("…"))


class KeySheet(ToggledScreen):
    toggled_by = "help"

    def __init__(self, app: App, menus: Menus) -> None:
        super().__init__(app)
        self._groups = {
            title: {_meaning(item): item.key for item in items if item.key}
            for title, items in menus.items()
        }
        self._groups["Map"] = {
            "Drive, and come back": app.input.label("edit"),
            "Drive from the pointer": "D",
            "Pan": "Right-drag",
            "Pan with one button": "Space+drag",
            "Zoom": "Wheel",
            "Delete what is pointed at": "Right-click",
            "Snap angles for a moment": "Shift",
            "Nudge the selection, or pan": "Arrows",
            "Nudge ten times as far": "Shift+Arrows",
            "Finish an outline or a loop": "Enter",
            "Cancel, or deselect": "Esc",
        }

    def draw(self, ui: Ui) -> None:
        _, body = page(ui, "Editor keys", self.close)
        for panel, titles in zip(body.columns(len(_COLUMNS), theme.PAD), _COLUMNS, strict=True):
            ui.panel(panel)
            column = Column(panel.inset(theme.PAD), gap=0)
            for title in titles:
                caption(ui, column.take(20, 4), title)
                for meaning, keys in self._groups[title].items():
                    cap, words = column.take(_ROW).cut_right(keycap_width(keys), theme.GAP)
                    ui.paint.label(meaning, words)
                    keycap(ui.paint, keys, cap.x, cap.center_y)
                column.take(theme.PAD)
