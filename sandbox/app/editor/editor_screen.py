"""The editor's screen. There is one for the whole game, so that work outlives a test drive."""

from collections.abc import Sequence
from functools import partial
from math import dist
from pathlib import Path

from pyglet.window import key, mouse
from pymunk import Vec2d

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.editor import bars, overlays, profile_strip
from sandbox.app.editor.backdrop import Backdrop
from sandbox.app.editor.file_actions import Files, Sharing
from sandbox.app.editor.map_view import (
    ANGLE_SCALE,
    draw_grid,
    draw_problems,
    speed_scale,
)
from sandbox.app.editor.properties_panel import draw_panel
from sandbox.app.editor.shortcuts import Keyboard, KeySheet, menus
from sandbox.app.editor.workspace import Workspace
from sandbox.app.input.bindings import Action
from sandbox.app.settings import SPEED_UNITS
from sandbox.core import palette
from sandbox.core.frame import Frame
from sandbox.editor import saving
from sandbox.editor.document import PICTURE_SUFFIXES
from sandbox.editor.guides import Caption
from sandbox.editor.nodes import NOTHING, place_of
from sandbox.editor.picking import node_under, outline_under
from sandbox.editor.properties import selection_rows, track_rows
from sandbox.editor.rows import Heading, Note, Row
from sandbox.editor.tools.road_tools import RoadTool
from sandbox.editor.tools.select import SelectTool
from sandbox.formats.library import SUFFIX
from sandbox.formats.specs import kind_in
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback, Pointer
from sandbox.gui.hints import Hint, hint_bar
from sandbox.gui.popup import MenuItem
from sandbox.gui.rect import Rect
from sandbox.importers.any_source import READERS
from sandbox.render.camera import Region
from sandbox.scenery.course import ground_color
from sandbox.scenery.layout import has_scenery
from sandbox.track.spec import TrackSpec

_DOUBLE_CLICK_SECONDS = 0.35
_SAME_SPOT = 4


class MapMouse:
    def __init__(self, screen: Workspace) -> None:
        self._screen, self._editor = screen, screen.editor
        self._pressed = Pointer(-1, -1)
        self._since_press = 0.0
        self._is_panning = self._has_moved = False

    def update(self, seconds: float) -> None:
        self._since_press += seconds

    def press(self, pointer: Pointer) -> None:
        is_again = pointer.button == self._pressed.button and self._is_at_press(pointer)
        is_double = is_again and self._since_press < _DOUBLE_CLICK_SECONDS
        self._pressed, self._has_moved = pointer, False
        self._since_press = _DOUBLE_CLICK_SECONDS * is_double  # a third click starts afresh
        holds_space = key.SPACE in self._screen.app.input.keys_down
        self._is_panning = pointer.button != mouse.LEFT or holds_space
        self._screen.point_at(pointer)
        if not self._is_panning:
            self._editor.press(double=is_double)

    def drag(self, pointer: Pointer) -> None:
        self._has_moved |= not self._is_at_press(pointer)
        if self._is_panning:
            self._screen.viewport.pan(pointer.dx, pointer.dy)
        self._screen.point_at(pointer)

    def release(self, pointer: Pointer) -> None:
        self._is_panning = False
        if pointer.button == mouse.LEFT:
            self._editor.release()
        elif pointer.button == mouse.RIGHT and not self._has_moved:
            self._editor.delete_under_pointer()

    def scroll(self, pointer: Pointer, steps: float) -> None:
        self._screen.viewport.zoom(steps, Vec2d(*self._screen.view.to_world(pointer.x, pointer.y)))
        self._screen.point_at(pointer)

    def _is_at_press(self, pointer: Pointer) -> bool:
        return dist(pointer[:2], self._pressed[:2]) <= _SAME_SPOT


def draw_editor(ui: Ui, screen: "EditorScreen") -> None:
    layout, editor = screen.layout, screen.editor
    with ui.paint.clip(layout.map):
        _draw_map(ui, screen)
        _draw_over_map(ui, layout.map, screen)
    bars.draw_top_bar(ui, layout.top, screen, screen.menus())
    bars.draw_tool_bar(ui, layout.tools, editor)
    bars.draw_status(ui, layout.status, screen)
    if layout.profile.height:
        screen.profile.draw(ui, layout.profile)
    panel = layout.panel
    if screen.live.survey:
        problems = screen.problems
        spot, panel = panel.cut_bottom(overlays.problems_height(problems))
        overlays.draw_problem_list(ui, spot, problems, screen.go_to)
    draw_panel(ui, panel, _rows(screen))
    ui.paint.rect(layout.hints, palette.BACKDROP)
    ui.block(layout.hints)
    hint_bar(ui, _hints(screen), layout.hints.inset(theme.PAD, 0))


def _draw_map(ui: Ui, screen: "EditorScreen") -> None:
    paint, editor, view = ui.paint, screen.editor, screen.view
    document, is_selecting = editor.document, isinstance(editor.tool, SelectTool)
    guides = editor.guides if screen.is_pointing or is_selecting or editor.tool.marks else ()
    if not screen.is_pointing and is_selecting:  # its captions name what is pointed at
        guides = [guide for guide in guides if not isinstance(guide, Caption)]
    guides = [*guides, *screen.profile.guides()]
    with paint.world(view):
        screen.backdrop.draw(paint)
        is_covered = has_scenery(document.spec) and not document.state.tracing
        if not is_covered:
            draw_grid(paint, editor.snap_to_grid)
        screen.map.draw(paint, editor, screen.live, screen.app.car)
        if is_covered and editor.snap_to_grid:
            draw_grid(paint, is_snapping=True)
        draw_problems(paint, screen.problems)
        is_hovering = screen.is_pointing and not editor.is_dragging
        node = node_under(document, editor.pointer) if is_hovering else None
        could_pick = is_hovering and is_selecting and not node
        outline = outline_under(document, editor.pointer) if could_pick else None
        overlays.draw_nodes(paint, document, node or outline)
        if node:
            overlays.draw_hover(paint, place_of(document.spec, node))
        overlays.draw_guides(paint, guides)
    overlays.draw_captions(paint, view, guides)


def _draw_over_map(ui: Ui, rect: Rect, screen: "EditorScreen") -> None:
    editor, files = screen.editor, screen.files
    room = rect.inset(theme.GAP)
    if survey := screen.live.speeds_shown:
        scale = speed_scale(survey)
        ends = _speed_text(screen.app, scale.low), _speed_text(screen.app, scale.high)
        room = overlays.draw_legend(
            ui.paint, room, "Speed the car can carry", scale, ends, drifts=True
        )
    if screen.map.driven:
        overlays.draw_legend(ui.paint, room, "Your drift angle", ANGLE_SCALE, ("0°", "60°"))
    if screen.shows_layers:
        bars.draw_layers(ui, rect.inset(theme.GAP), editor)
    track = editor.document.track
    if track and not Region.shown_by(screen.view).holds(track.line.places).any():
        spot = rect.inset(theme.PAD).place(200, theme.ROW, down=0)
        widgets.button(ui, spot, "Back to the track", screen.fit, key="Home")
    if isinstance(editor.tool, RoadTool) and editor.document.bounds is None:
        others = (
            MenuItem("Random track", files.generate, "Ctrl+R"),
            MenuItem(
                "Import a real road", files.ask_import, "A map, a GPS log or a drawing (Ctrl+I)"
            ),
            MenuItem("Trace a picture", screen.backdrop.ask, "Ctrl+T"),
        )
        overlays.draw_invitation(ui, rect, others)


def _speed_text(app: App, speed: float) -> str:
    unit = app.settings.speed_unit
    return f"{speed * SPEED_UNITS[unit]:.0f} {unit}"


def _rows(screen: "EditorScreen") -> list[Row]:
    editor = screen.editor
    refusal = editor.tool.refusal()
    options = [*([Note(refusal, is_warning=True)] if refusal else []), *editor.tool.options()]
    rows: list[Row] = [Heading(editor.tool.name), *options] if options else []
    if editor.document.selection:
        return [*rows, *selection_rows(editor)]
    return [*rows, *track_rows(editor), *screen.sharing.rows()]


def _hints(screen: "EditorScreen") -> list[Hint]:
    editor = screen.editor
    if screen.profile.is_pointed_at:
        return list(profile_strip.HINTS)
    if editor.is_dragging:
        return [("Esc", "cancel"), ("Shift", "snap angles"), ("G", "snap to the grid")]
    drive = [("D", "drive from the pointer")] if editor.document.track else []
    return [
        *editor.tool.hints,
        *drive,
        ("Right-drag", "pan"),
        ("Wheel", "zoom"),
        ("F1", "all keys"),
    ]


class EditorScreen(Workspace):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.files = Files(self)
        self.sharing, self.backdrop = Sharing(self, self.files), Backdrop(self, self.files)
        self.menus = partial(menus, self, self.files, self.sharing, self.backdrop)
        self.mouse, self._keyboard = MapMouse(self), Keyboard(self, self.menus)
        self.profile = profile_strip.ProfileStrip(self)
        self._has_offered_draft = False
        self.background = ground_color(self.editor.document.spec)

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

    # Frames

    @property
    def is_animated(self) -> bool:
        return self.live.shows_robot and self.live.lap is not None

    def update(self, seconds: float) -> None:
        document = self.editor.document
        self.background = ground_color(document.layers.shown(document.spec))
        self.mouse.update(seconds)
        self._keyboard.update(seconds)
        if self.is_pointing and not self.editor.is_dragging:
            self.point_at(self.ui.pointer._replace(modifiers=0))
        self.live.update(document.settled_spec, seconds)
        self.map.update(self.editor, seconds)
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
            self.app.push(KeySheet(self.app, self.menus()))
        elif action == "pause" and self.app.input.last_used == "pad":
            navigation.go_to(self.app, "picker")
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
        elif editor.document.bounds:
            editor.use(SelectTool)

    def on_press(self, pointer: Pointer) -> None:
        self.mouse.press(pointer)

    def on_drag(self, pointer: Pointer) -> None:
        self.mouse.drag(pointer)

    def on_release(self, pointer: Pointer) -> None:
        self.mouse.release(pointer)

    def on_move(self, pointer: Pointer) -> None:
        if self.view.rect.contains(pointer.x, pointer.y):
            self.point_at(pointer)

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
