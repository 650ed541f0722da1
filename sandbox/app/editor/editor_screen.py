"""The editor's screen. There is one for the whole game, so that work outlives a test drive."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.editor import bars, overlays, profile_strip
from sandbox.app.editor.editor_input import Keyboard, MapMouse
from sandbox.app.editor.editor_menus import KeySheet, menus
from sandbox.app.editor.file_actions import FileActions
from sandbox.app.editor.map_view import ANGLE_SCALE, draw_grid, draw_problems, speed_scale
from sandbox.app.editor.properties_panel import draw_panel
from sandbox.app.editor.share_actions import ShareActions
from sandbox.app.editor.tracing_picture import PICTURE_SUFFIXES, TracingPicture
from sandbox.app.editor.workspace import Workspace
from sandbox.app.input.bindings import Action
from sandbox.app.settings import SPEED_UNITS
from sandbox.core import palette
from sandbox.core.frame import Frame
from sandbox.editor import commands, saving
from sandbox.editor.nodes import NOTHING, place_of
from sandbox.editor.picking import node_under, outline_under
from sandbox.editor.properties import selection_rows, track_rows
from sandbox.editor.rows import Heading, Note, Row
from sandbox.editor.tools.layout_tool import LayoutTool
from sandbox.editor.tools.road_tools import RoadTool
from sandbox.editor.tools.select import SelectTool
from sandbox.editor.tools.tool import Caption, Guide
from sandbox.formats.library import SUFFIX
from sandbox.formats.specs import kind_in
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback, Pointer
from sandbox.gui.hints import Hint, hint_bar
from sandbox.gui.painter import Painter
from sandbox.gui.popup import MenuItem
from sandbox.gui.rect import Rect
from sandbox.importers.any_source import READERS, needs_converting
from sandbox.render.camera import Region
from sandbox.scenery.course import ground_color
from sandbox.track.layouts import choice_of
from sandbox.track.spec import TrackSpec, venue_of


class EditorScreen(Workspace):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.files = FileActions(self)
        self.sharing = ShareActions(self, self.files)
        self.picture = TracingPicture(self, self.files)
        self.menus = partial(menus, self, self.files, self.sharing, self.picture)
        self.mouse, self._keyboard = MapMouse(self), Keyboard(self, self.menus)
        self.profile = profile_strip.ProfileStrip(self)
        self._has_offered_draft = False
        self._layout: int | None = None
        """The one that the feedback is about."""
        self.background = ground_color(self.editor.document.spec)

    # What the rest of the game asks of the editor

    def load(self, spec: TrackSpec, path: Path | None) -> None:
        if venue_of(spec) == self.editor.document.venue:
            self.editor.document.show_course(spec)
        else:
            document = saving.opened(spec, path)
            document.show_course(spec)
            self.files.replace(document)
        self.editor.drives_reversed = choice_of(spec)[1]

    def show_driven(self, frames: Sequence[Frame]) -> None:
        if venue_of(self.app.track) == self.editor.document.venue:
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
        if self._layout != document.layout:
            self._layout = document.layout
            self.live.forget()
        self.live.update(document.committed_course, seconds)
        self.map.update(self.editor, seconds)
        self.files.update(seconds)
        self.picture.update()
        if not self._has_offered_draft:
            self._has_offered_draft = True
            self.files.offer_draft()

    def on_hide(self) -> None:
        self.editor.release()
        self.files.keep_draft()

    # Drawing

    def draw(self, ui: Ui) -> None:
        layout, editor, guides = self.layout, self.editor, self._guides()
        with ui.paint.clip(layout.map):
            if ui.paint.visible:  # the widgets are also laid out, unseen, for every input event
                with ui.paint.world(self.view):
                    self._draw_map(ui.paint)
                    overlays.draw_guides(ui.paint, guides)
            overlays.draw_captions(ui.paint, self.view, guides)
            self._draw_over_map(ui, layout.map)
        bars.draw_top_bar(ui, layout.top, self, self.menus())
        bars.draw_tool_bar(ui, layout.tools, editor)
        bars.draw_status(ui, layout.status, self)
        if layout.profile.height:
            self.profile.draw(ui, layout.profile)
        panel = layout.panel
        if self.live.survey:
            problems = self.problems
            spot, panel = panel.cut_bottom(overlays.problems_height(problems, panel.width))
            overlays.draw_problem_list(ui, spot, problems, self.go_to)
            if self.live.survey.could_bridge:
                spot, panel = panel.cut_bottom(theme.ROW + 2 * theme.GAP)
                overlays.draw_offer(ui, spot, commands.BRIDGE.row(editor))
        draw_panel(ui, panel, self._rows())
        ui.paint.rect(layout.hints, palette.BACKDROP)
        ui.block(layout.hints)
        hint_bar(ui, self._hints(), layout.hints.inset(theme.PAD, 0))

    def _guides(self) -> list[Guide]:
        """Those that follow the pointer go when it leaves the map. A selection's handles stay."""
        editor = self.editor
        if self.is_pointing or editor.tool.marks:
            guides = list(editor.guides)
        elif isinstance(editor.tool, SelectTool):
            guides = [guide for guide in editor.guides if not isinstance(guide, Caption)]
        elif isinstance(editor.tool, LayoutTool):
            guides = editor.tool.route_guides()
        else:
            guides = []
        return [*guides, *self.profile.guides()]

    def _draw_map(self, paint: Painter) -> None:
        editor, document = self.editor, self.editor.document
        self.picture.draw(paint)
        is_covered = document.spec.has_scenery and not document.state.tracing
        if not is_covered:
            draw_grid(paint, editor.snap_to_grid)
        self.map.draw(paint, editor, self.live, self.app.car)
        if is_covered and editor.snap_to_grid:
            draw_grid(paint, is_snapping=True)
        draw_problems(paint, self.problems)
        is_hovering = self.is_pointing and not editor.is_dragging
        node = node_under(document, editor.pointer) if is_hovering else None
        could_pick = is_hovering and isinstance(editor.tool, SelectTool) and not node
        outline = outline_under(document, editor.pointer) if could_pick else None
        overlays.draw_nodes(paint, document, node or outline)
        if node:
            overlays.draw_hover(paint, place_of(document.spec, node))

    def _draw_over_map(self, ui: Ui, rect: Rect) -> None:
        editor, files = self.editor, self.files
        room = rect.inset(theme.GAP)
        if survey := self.live.speeds_shown:
            scale = speed_scale(survey)
            ends = self._speed_text(scale.low), self._speed_text(scale.high)
            room = overlays.draw_legend(
                ui.paint, room, "Speed the car can carry", scale, ends, drifts=True
            )
        if self.map.driven:
            overlays.draw_legend(ui.paint, room, "Your drift angle", ANGLE_SCALE, ("0°", "60°"))
        if self.shows_layers:
            bars.draw_layers(ui, rect.inset(theme.GAP), editor)
        track = editor.document.track
        if track and not Region.shown_by(self.view).holds(track.line.places).any():
            spot = rect.inset(theme.PAD).place(200, theme.ROW, down=0)
            widgets.button(ui, spot, "Back to the track", self.fit, key="Home")
        if isinstance(editor.tool, RoadTool) and editor.document.bounds is None:
            others = (
                MenuItem("Random track", files.generate, "Ctrl+R"),
                MenuItem(
                    "Import a real road", files.ask_import, "A map, a GPS log or a drawing (Ctrl+I)"
                ),
                MenuItem("Trace a picture", self.picture.ask, "Ctrl+T"),
            )
            overlays.draw_first_steps(ui, rect, self.app.input.label("edit"), others)

    def _speed_text(self, speed: float) -> str:
        unit = self.app.settings.speed_unit
        return f"{speed * SPEED_UNITS[unit]:.0f} {unit}"

    def _rows(self) -> list[Row]:
        editor = self.editor
        refusal = editor.tool.refusal()
        options = [*([Note(refusal, is_warning=True)] if refusal else []), *editor.tool.options()]
        rows: list[Row] = [Heading(editor.tool.name), *options] if options else []
        if editor.document.selection:
            return [*rows, *selection_rows(editor)]
        return [*rows, *track_rows(editor), *self.sharing.rows()]

    def _hints(self) -> list[Hint]:
        editor = self.editor
        if self.profile.is_pointed_at:
            return list(profile_strip.HINTS)
        if editor.is_dragging:
            return [("Esc", "cancel"), ("Shift", "snap angles"), ("G", "snap to the grid")]
        drive = [("D", "drive from here"), ("Shift+D", "look")] if editor.document.track else []
        view = [("Right-drag", "pan"), ("Wheel", "zoom")]  # the first to go in a narrow window
        return [*editor.tool.current_hints(), ("F1", "all keys"), *drive, *view]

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
        elif action == "pause" and self.app.device == "pad":
            navigation.go_to(self.app, "picker")
        else:
            return False
        return True

    def on_back(self) -> None:
        """Escape cancels a drag, or else deselects, or else returns to the Select tool."""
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
        self.editor.commit_pending()
        suffix = path.suffix.lower()
        if suffix in PICTURE_SUFFIXES:
            self.picture.take_dropped(path)
        elif needs_converting(path):
            self.files.start_import(path)
        elif suffix in (SUFFIX, *READERS) and kind_in(path) == "track":
            self.files.open(path)
        else:
            return False
        return True
