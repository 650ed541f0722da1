"""The editor's screen. There is one for the whole game, so that driving keeps the undo history."""

from collections.abc import Sequence
from pathlib import Path

from pyglet.window import key
from pymunk import Vec2d

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.editor.backdrop import Backdrop
from sandbox.app.editor.drawing import draw_editor
from sandbox.app.editor.files import Files
from sandbox.app.editor.layout import layout_for
from sandbox.app.editor.live import Live
from sandbox.app.editor.map import Map
from sandbox.app.editor.menus import chord, menus
from sandbox.app.editor.mouse import Mouse
from sandbox.app.editor.sharing import Sharing
from sandbox.app.editor.viewport import Viewport
from sandbox.app.input.actions import Action
from sandbox.app.input.keys import is_shortcut
from sandbox.app.screen import Screen
from sandbox.app.ui import popup
from sandbox.app.ui.context import Ui
from sandbox.app.ui.control import Callback, Pointer
from sandbox.app.ui.rect import Rect
from sandbox.app.ui.view import View
from sandbox.app.world.ground import ground_color
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.editor import commands, saving
from sandbox.editor.document import Document
from sandbox.editor.editor import Editor
from sandbox.editor.nodes import NOTHING
from sandbox.editor.picking import start_under
from sandbox.editor.tools.select import SelectTool
from sandbox.editor.tools.toolbox import TOOLS
from sandbox.editor.tracing import PICTURE_SUFFIXES
from sandbox.importers.any_source import READERS
from sandbox.storage.codes import is_share_code
from sandbox.storage.library import SUFFIX
from sandbox.storage.specs import kind_in
from sandbox.track.problems import Problem
from sandbox.track.spec import TrackSpec

_ARROWS = {
    key.LEFT: Vec2d(-1, 0),
    key.RIGHT: Vec2d(1, 0),
    key.UP: Vec2d(0, 1),
    key.DOWN: Vec2d(0, -1),
}
_PAN_SPEED = 600
_LONG_NUDGE = 10


class EditorScreen(Screen):
    navigable = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.editor, self.viewport, self.map, self.live = Editor(), Viewport(), Map(), Live(app)
        self.files, self.sharing, self.backdrop = Files(self), Sharing(self), Backdrop(self)
        self._mouse = Mouse(self)
        self._has_offered_draft = False
        self.background = ground_color(self.editor.document.spec)

    @property
    def view(self) -> View:
        return self.viewport.view(layout_for(self.ui.bounds).map)

    @property
    def is_pointing(self) -> bool:
        """Whether the pointer is at work on the map."""
        is_over = self.view.rect.contains(*self.ui.pointer[:2]) and self.app.top is self
        return self.editor.is_dragging or (is_over and self.ui.hovered is None)

    @property
    def problems(self) -> Sequence[Problem]:
        return self.live.survey.problems if self.live.survey else ()

    # What the rest of the game asks of the editor

    def load(self, spec: TrackSpec, path: Path | None) -> None:
        if spec != self.editor.document.spec:
            self.files.replace(saving.opened(spec, path))

    def show_driven(self, frames: Sequence[Frame]) -> None:
        if self.app.track == self.editor.document.spec:
            self.map.show_driven(frames)

    def confirm_leave(self, then: Callback) -> None:
        self.files.confirm_leave(then)

    def rescue(self) -> Path | None:
        return self.files.rescue()

    # Commands

    def show_document(self, document: Document) -> None:
        self.editor.open(document)
        self.live.forget()
        self.map.show_driven(())
        self.fit()

    def fit(self) -> None:
        if bounds := self.editor.document.bounds:
            self.viewport.fit(self.view.rect, bounds)
        else:
            self.viewport = Viewport()

    def go_to(self, problem: Problem) -> None:
        self.viewport.show(Vec2d(problem.x, problem.y))

    def drive(self, start: Pose | None = None) -> None:
        self.editor.settle()
        document = self.editor.document
        if document.path or document.drivable().spec != self.app.track:
            self.app.choose_track(document.drivable().spec, document.path)
        self.live.rest()
        navigation.drive(self.app, start)

    def run(self, command: commands.Command) -> None:
        if not self.is_pointing:  # so that a paste from the menu lands in view
            self._mouse.move(Pointer(*self.view.rect.center))
        command(self.editor)

    def open_menu(self, anchor: Rect, items: Sequence[popup.MenuItem]) -> None:
        self.editor.settle()
        popup.open_menu(self.app, anchor, items)

    # Frames

    def update(self, seconds: float) -> None:
        document = self.editor.document
        self.background = ground_color(document.spec)
        self._mouse.update(seconds)
        self._pan_with_arrows(seconds)
        if self.is_pointing and not self.editor.is_dragging:
            self._mouse.move(self.ui.pointer._replace(modifiers=0))
        self.live.update(document.settled_spec, seconds)
        self.files.update(seconds)
        self.backdrop.update()
        if not self._has_offered_draft:
            self._has_offered_draft = True
            self.files.offer_draft()

    def draw(self, ui: Ui) -> None:
        draw_editor(ui, self)

    def on_hide(self) -> None:
        self.editor.release()
        self.files.keep_draft()

    # Input

    def on_key(self, symbol: int, modifiers: int) -> bool:
        editor, pressed = self.editor, chord(symbol, modifiers)
        items = (item for menu in menus(self).values() for item in menu)
        if pressed == "Esc":
            self.on_back()
        elif symbol in _ARROWS:
            if editor.document.selection:
                is_long = modifiers & key.MOD_SHIFT
                commands.nudge(editor, _ARROWS[symbol] * (_LONG_NUDGE if is_long else 1))
        elif item := next((item for item in items if item.key == pressed), None):
            if is_shortcut(modifiers) and pressed not in ("Ctrl+Z", "Ctrl+Y"):
                editor.settle()
            item.on_pick()
        elif tool := next((tool for tool in TOOLS if tool.key == pressed), None):
            editor.next_option() if type(editor.tool) is tool else editor.use(tool)
        elif pressed == "Enter":
            editor.release()
            editor.tool.finish()
        elif pressed == "D":
            self.drive(start_under(editor.document.drivable(), editor.pointer))
        else:
            return False
        return True

    def on_action(self, action: Action) -> bool:
        if action == "edit":
            self.drive()
        elif action in ("zoom_in", "zoom_out"):
            self.viewport.zoom(1 if action == "zoom_in" else -1)
        elif action == "pause" and self.app.input.last_used == "pad":
            navigation.picker(self.app)
        else:
            return False
        return True

    def on_back(self) -> None:
        """Each press lets go of one more thing."""
        editor = self.editor
        if editor.cancel():
            return
        if editor.document.selection:
            editor.document.select(NOTHING)
        elif editor.document.spec.points and not isinstance(editor.tool, SelectTool):
            editor.use(SelectTool)
        else:
            self.open_menu(layout_for(self.ui.bounds).top._replace(width=0), menus(self)["File"])

    def on_press(self, pointer: Pointer) -> None:
        self._mouse.press(pointer)

    def on_drag(self, pointer: Pointer) -> None:
        self._mouse.drag(pointer)

    def on_release(self, pointer: Pointer) -> None:
        self._mouse.release(pointer)

    def on_move(self, pointer: Pointer) -> None:
        if self.view.rect.contains(pointer.x, pointer.y):
            self._mouse.move(pointer)

    def on_scroll(self, pointer: Pointer, steps: float) -> None:
        self._mouse.scroll(pointer, steps)

    def on_drop(self, path: Path) -> bool:
        self.editor.settle()
        suffix = path.suffix.lower()
        if suffix in PICTURE_SUFFIXES:
            self.backdrop.take_dropped(path)
        elif suffix in READERS:
            self.files.start_import(path)
        elif suffix == SUFFIX and kind_in(path) == "track":
            self.files.open(path)
        else:
            return False
        return True

    def on_paste(self, text: str) -> bool:
        if is_share_code(text):
            self.sharing.paste_code()
        return True

    def _pan_with_arrows(self, seconds: float) -> None:
        if not self.editor.document.selection and not self.ui.entry:
            for symbol in _ARROWS.keys() & self.app.input.keys_down:
                step = _ARROWS[symbol] * _PAN_SPEED * seconds
                self.viewport.pan(-step.x, step.y)
