"""The editor's menus, the keys that they define, and the page that lists those keys."""

from collections.abc import Callable, Iterator
from functools import partial

from pyglet.window import key
from pymunk import Vec2d

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.editor.backdrop import Backdrop
from sandbox.app.editor.file_actions import Files, Sharing
from sandbox.app.editor.workspace import Workspace
from sandbox.app.input.bindings import is_shortcut, label_of
from sandbox.app.menus.menu_page import ToggledScreen, caption, page
from sandbox.editor import commands
from sandbox.editor.picking import start_under
from sandbox.editor.tools.toolbox import TOOLS
from sandbox.formats.codes import is_share_code
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Pointer
from sandbox.gui.hints import keycap, keycap_width
from sandbox.gui.popup import MenuItem
from sandbox.gui.rect import Column

Menus = dict[str, list[MenuItem]]


def menus(screen: Workspace, files: Files, sharing: Sharing, backdrop: Backdrop) -> Menus:
    return {
        "File": list(_file_menu(screen.app, files, backdrop)),
        "Edit": list(_edit_menu(screen, sharing)),
        "View": list(view_menu(screen)),
        "Share": [
            MenuItem("Export a track card…", sharing.export_card, "Ctrl+E"),
            MenuItem("Copy the share code", sharing.copy_code, "Ctrl+Shift+C"),
            MenuItem("Paste a share code", sharing.paste_code, "Ctrl+V"),
            MenuItem("Attach my run…", sharing.attach_run),
        ],
    }


def _file_menu(app: App, files: Files, backdrop: Backdrop) -> Iterator[MenuItem]:
    yield MenuItem("New", files.new, "Ctrl+N")
    yield MenuItem("Random track…", files.generate, "Ctrl+R")
    yield MenuItem("Open…", files.ask_open, "Ctrl+O")
    yield MenuItem("Import a real road…", files.ask_import, "Ctrl+I")
    yield MenuItem("Trace a picture…", backdrop.ask, "Ctrl+T")
    yield MenuItem("Save", files.save, "Ctrl+S")
    yield MenuItem("Save as…", files.save_as, "Ctrl+Shift+S")
    yield MenuItem("Tracks and cars", partial(navigation.go_to, app, "picker"))
    yield MenuItem("Quit", app.quit, "Ctrl+Q")


def _edit_menu(screen: Workspace, sharing: Sharing) -> Iterator[MenuItem]:
    yield from history_items(screen)
    for command in commands.COMMANDS:
        yield MenuItem(command.label, partial(_run, screen, sharing, command), command.key)


def _run(screen: Workspace, sharing: Sharing, command: commands.Command) -> None:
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


def view_menu(screen: Workspace) -> Iterator[MenuItem]:
    editor, live = screen.editor, screen.live
    yield _switch("Snap to the grid", "G", editor, "snap_to_grid")
    yield _switch("Snap angles to 15°", "A", editor, "snap_angles")
    yield _switch("Speed and drift corners", "H", live, "shows_speed")
    yield _switch("Robot’s lap", "B", live, "shows_robot")
    yield _switch("Height profile", "Shift+H", screen, "shows_profile")
    yield _switch("Layers", "Shift+L", screen, "shows_layers")
    yield MenuItem("Fit the track", screen.fit, "Home")
    if screen.map.driven:
        yield MenuItem("Clear the driven line", partial(screen.map.show_driven, ()), "X")


def _switch(label: str, shortcut: str, owner: object, name: str) -> MenuItem:
    is_on = getattr(owner, name)
    return MenuItem(label, partial(setattr, owner, name, not is_on), shortcut, selected=is_on)


_COLUMNS = (("Map",), ("Edit", "View"), ("File", "Share"))
_ROW = 24


class KeySheet(ToggledScreen):
    toggled_by = "help"

    def __init__(self, app: App, menus: Menus) -> None:
        super().__init__(app)
        self._groups = {
            title: {item.label.rstrip("…"): item.key for item in items if item.key}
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


_ARROWS = {
    key.LEFT: Vec2d(-1, 0),
    key.RIGHT: Vec2d(1, 0),
    key.UP: Vec2d(0, 1),
    key.DOWN: Vec2d(0, -1),
}
_SAME_AS = {
    "Delete": "Del",
    "Backspace": "Del",
    "Num Enter": "Enter",
    "Ctrl+Shift+Z": "Ctrl+Y",
    "0": "Home",
}
_PAN_SPEED = 600
_LONG_NUDGE = 10


class Keyboard:
    def __init__(self, screen: Workspace, menus: Callable[[], Menus]) -> None:
        self._screen, self._menus = screen, menus
        self._panning: set[int] = set()
        """Only arrows pressed here pan: one still held from driving must not."""

    def press(self, symbol: int, modifiers: int) -> bool:
        """Returns whether the key means anything here."""
        screen, editor, chord = self._screen, self._screen.editor, _chord(symbol, modifiers)
        items = (item for menu in self._menus().values() for item in menu)
        if chord == "Esc":
            screen.on_back()
        elif symbol in _ARROWS:
            self._press_arrow(symbol, _LONG_NUDGE if modifiers & key.MOD_SHIFT else 1)
        elif item := next((item for item in items if item.key == chord), None):
            # Snapping may change in mid-drag, and undo cancels one. All else needs it finished.
            if is_shortcut(modifiers) and chord != "Ctrl+Z":
                editor.settle()
            item.on_pick()
        elif chord == editor.tool.key:
            editor.next_option()
        elif tool := next((tool for tool in TOOLS if tool.key == chord), None):
            editor.use(tool)
        elif chord == "Enter":
            editor.finish()
        elif chord == "D":
            screen.drive(start_under(editor.document.drivable(), editor.pointer))
        else:
            return False
        return True

    def update(self, seconds: float) -> None:
        self._panning &= self._screen.app.input.keys_down
        for symbol in self._panning:
            step = _ARROWS[symbol] * _PAN_SPEED * seconds
            self._screen.viewport.pan(-step.x, step.y)

    def _press_arrow(self, symbol: int, steps: int) -> None:
        editor = self._screen.editor
        if editor.document.selection:
            commands.nudge(editor, _ARROWS[symbol] * steps)
        else:
            self._panning.add(symbol)


def _chord(symbol: int, modifiers: int) -> str:
    """A key press as the menus spell it."""
    held = "Ctrl+" * is_shortcut(modifiers) + "Shift+" * bool(modifiers & key.MOD_SHIFT)
    return _SAME_AS.get(held + label_of(symbol), held + label_of(symbol))
