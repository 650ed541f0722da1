"""The part of the editor's screen that its menus, bars and file actions all work on."""

from collections.abc import Sequence
from math import pi
from typing import NamedTuple

from pyglet.window import key

from sandbox.app import navigation
from sandbox.app.application import App, Screen
from sandbox.app.editor.live_feedback import LiveFeedback
from sandbox.app.editor.look_screen import LookScreen
from sandbox.app.editor.map_view import TrackMap, Viewport
from sandbox.core.errors import SandboxError
from sandbox.core.maths import Pose, wrap_angle
from sandbox.editor.document import Document
from sandbox.editor.editor import Editor
from sandbox.gui import popup, theme
from sandbox.gui.control import Pointer
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.track.layouts import choice_of, course_of
from sandbox.track.problems import Problem
from sandbox.track.spec import venue_of


class EditorLayout(NamedTuple):
    top: Rect
    tools: Rect
    map: Rect
    profile: Rect
    status: Rect
    panel: Rect
    hints: Rect


def _layout_for(bounds: Rect, has_profile: bool) -> EditorLayout:
    top, rest = bounds.cut_top(theme.ROW + 2 * theme.GAP)
    hints, rest = rest.cut_bottom(theme.HINT_BAR)
    tools, rest = rest.cut_left(156)
    panel, rest = rest.cut_right(252)
    status, rest = rest.cut_bottom(theme.ROW)
    profile, rest = rest.cut_bottom(max(112, bounds.height // 6) if has_profile else 0)
    return EditorLayout(top, tools, rest, profile, status, panel, hints)


class Workspace(Screen):
    """The track being edited, and the view of it."""

    navigable = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.editor, self.viewport = Editor(), Viewport()
        self.map, self.live = TrackMap(), LiveFeedback(app)
        self.shows_profile, self.shows_layers = True, False

    @property
    def layout(self) -> EditorLayout:
        has_road = self.editor.document.committed_spec.has_road
        return _layout_for(self.ui.bounds, self.shows_profile and has_road)

    @property
    def view(self) -> View:
        return self.viewport.view(self.layout.map)

    @property
    def is_pointing(self) -> bool:
        """Whether the pointer is at work on the map."""
        is_over = self.view.rect.contains(*self.ui.pointer[:2]) and self.app.top is self
        return self.editor.is_dragging or (is_over and self.ui.hovered is None)

    @property
    def problems(self) -> Sequence[Problem]:
        return self.live.survey.problems if self.live.survey else ()

    def point_at(self, pointer: Pointer) -> None:
        view, held = self.view, self.app.input.keys_down
        shift = bool(pointer.modifiers & key.MOD_SHIFT or {key.LSHIFT, key.RSHIFT} & held)
        self.editor.move(complex(*view.to_world(pointer.x, pointer.y)), 1 / view.zoom, shift=shift)

    def show_document(self, document: Document) -> None:
        self.editor.open(document)
        self.live.forget()
        self.map.forget()
        self.fit()

    def fit(self) -> None:
        if bounds := self.editor.document.bounds:
            self.viewport.fit(self.view.rect, bounds)
        else:
            self.viewport = Viewport()

    def go_to(self, problem: Problem) -> None:
        self.viewport.show(complex(problem.x, problem.y))

    def reveal(self, place: complex) -> None:
        """Pan to a place, if it is out of view."""
        view = self.view
        x, y = view.to_screen(place.real, place.imag)
        if not view.rect.contains(x, y):
            self.viewport.pan(view.rect.center_x - x, view.rect.center_y - y)

    def drive(self, start: Pose | None = None) -> None:
        self.editor.commit_pending()
        document = self.editor.document
        if document.state.no_route:
            raise SandboxError(f"This layout has no route yet. {document.state.no_route}")
        spec, path = document.drivable().spec, document.path
        if self.editor.drives_reversed:
            spec = course_of(spec, choice_of(spec)[0], reverse=True)
            start = start and start._replace(heading=wrap_angle(start.heading + pi))
        if not path and document.venue == venue_of(self.app.track):
            path = self.app.track_path  # an unchanged bundled track keeps it
        if path or spec != self.app.track:
            self.app.choose_track(spec, path)
        self.live.cancel_jobs()
        navigation.drive(self.app, start)

    def look(self) -> None:
        """At the spot under the pointer, or else at the middle of the map."""
        self.editor.commit_pending()
        at = self.editor.pointer.at if self.is_pointing else complex(self.view.x, self.view.y)
        self.app.push(LookScreen(self.app, self.editor.document.drivable(), at))

    def open_menu(self, anchor: Rect, items: Sequence[popup.MenuItem]) -> None:
        self.editor.commit_pending()
        popup.open_menu(self.app, anchor, items)
