"""The editor's screen. There is one for the whole game, so that driving keeps the undo history."""

from collections.abc import Sequence
from pathlib import Path

from pymunk import Vec2d

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.editor.backdrop import Backdrop
from sandbox.app.editor.drawing import draw_editor
from sandbox.app.editor.files import Files
from sandbox.app.editor.key_sheet import KeySheet
from sandbox.app.editor.keyboard import Keyboard
from sandbox.app.editor.layout import layout_for
from sandbox.app.editor.live import Live
from sandbox.app.editor.map import Map
from sandbox.app.editor.menus import menus
from sandbox.app.editor.mouse import Mouse
from sandbox.app.editor.sharing import Sharing
from sandbox.app.editor.viewport import Viewport
from sandbox.app.input.actions import Action
from sandbox.app.screen import Screen
from sandbox.app.ui import popup
from sandbox.app.ui.context import Ui
from sandbox.app.ui.control import Callback, Pointer
from sandbox.app.ui.rect import Rect
from sandbox.app.ui.view import View
from sandbox.app.world.ground import ground_color
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.editor import saving
from sandbox.editor.document import Document
from sandbox.editor.editor import Editor
from sandbox.editor.nodes import NOTHING
from sandbox.editor.tools.select import SelectTool
from sandbox.editor.tracing import PICTURE_SUFFIXES
from sandbox.importers.any_source import READERS
from sandbox.storage.library import SUFFIX
from sandbox.storage.specs import kind_in
from sandbox.track.problems import Problem
from sandbox.track.spec import TrackSpec


class EditorScreen(Screen):
    navigable = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.editor, self.viewport, self.map, self.live = Editor(), Viewport(), Map(), Live(app)
        self.files, self.sharing, self.backdrop = Files(self), Sharing(self), Backdrop(self)
        self.mouse, self._keyboard = Mouse(self), Keyboard(self)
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

    def open_menu(self, anchor: Rect, items: Sequence[popup.MenuItem]) -> None:
        self.editor.settle()
        popup.open_menu(self.app, anchor, items)

    # Frames

    @property
    def is_animated(self) -> bool:
        return self.live.shows_robot and self.live.lap is not None

    def update(self, seconds: float) -> None:
        document = self.editor.document
        self.background = ground_color(document.spec)
        self.mouse.update(seconds)
        self._keyboard.update(seconds)
        if self.is_pointing and not self.editor.is_dragging:
            self.mouse.move(self.ui.pointer._replace(modifiers=0))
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
        return self._keyboard.press(symbol, modifiers)

    def on_action(self, action: Action) -> bool:
        if action == "edit":
            self.drive()
        elif action in ("zoom_in", "zoom_out"):
            self.viewport.zoom(1 if action == "zoom_in" else -1)
        elif action == "help":
            self.app.push(KeySheet(self.app, menus(self)))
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
        elif editor.document.spec.points:
            editor.use(SelectTool)

    def on_press(self, pointer: Pointer) -> None:
        self.mouse.press(pointer)

    def on_drag(self, pointer: Pointer) -> None:
        self.mouse.drag(pointer)

    def on_release(self, pointer: Pointer) -> None:
        self.mouse.release(pointer)

    def on_move(self, pointer: Pointer) -> None:
        if self.view.rect.contains(pointer.x, pointer.y):
            self.mouse.move(pointer)

    def on_scroll(self, pointer: Pointer, steps: float) -> None:
        self.mouse.scroll(pointer, steps)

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
