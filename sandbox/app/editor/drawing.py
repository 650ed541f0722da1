"""One frame of the editor, back to front."""

from typing import TYPE_CHECKING

from sandbox.app import theme
from sandbox.app.editor import bars, cards, handles
from sandbox.app.editor.layout import layout_for
from sandbox.app.editor.map import ANGLE_SCALE, draw_grid, draw_problems, speed_scale
from sandbox.app.editor.panel import draw_panel
from sandbox.app.settings import SPEED_UNITS
from sandbox.app.ui import widgets
from sandbox.app.ui.context import Ui
from sandbox.app.ui.hints import Hint, hint_bar
from sandbox.app.ui.popup import MenuItem
from sandbox.app.ui.rect import Rect
from sandbox.app.world.camera import Region
from sandbox.core import palette
from sandbox.editor.nodes import place_of
from sandbox.editor.picking import node_under, outline_under
from sandbox.editor.rows import Heading, Row
from sandbox.editor.selection_rows import selection_rows
from sandbox.editor.tools.road import RoadTool
from sandbox.editor.tools.select import SelectTool
from sandbox.editor.track_rows import track_rows

if TYPE_CHECKING:
    from sandbox.app.editor.screen import EditorScreen


def draw_editor(ui: Ui, screen: "EditorScreen") -> None:
    layout, editor = layout_for(ui.bounds), screen.editor
    with ui.paint.clip(layout.map):
        _draw_map(ui, screen)
        _draw_over_map(ui, layout.map, screen)
    bars.draw_top_bar(ui, layout.top, screen)
    bars.draw_tool_bar(ui, layout.tools, editor)
    bars.draw_status(ui, layout.status, screen)
    panel = layout.panel
    if screen.live.survey:
        problems = screen.problems
        spot, panel = panel.cut_bottom(cards.problems_height(problems))
        cards.draw_problem_list(ui, spot, problems, screen.go_to)
    draw_panel(ui, panel, _rows(screen))
    ui.paint.rect(layout.hints, palette.BACKDROP)
    ui.block(layout.hints)
    hint_bar(ui, _hints(screen), layout.hints.inset(theme.PAD, 0))


def _draw_map(ui: Ui, screen: "EditorScreen") -> None:
    paint, editor, view = ui.paint, screen.editor, screen.view
    document, is_selecting = editor.document, isinstance(editor.tool, SelectTool)
    guides = editor.guides if screen.is_pointing or is_selecting or editor.tool.marks else ()
    with paint.world(view):
        screen.backdrop.draw(paint)
        draw_grid(paint, editor.snap_to_grid)
        screen.map.draw(paint, document, screen.live, ui.app.car)
        draw_problems(paint, screen.problems)
        is_hovering = screen.is_pointing and not editor.is_dragging
        node = node_under(document.spec, editor.pointer) if is_hovering else None
        could_pick = is_hovering and is_selecting and not node
        outline = outline_under(document.spec, editor.pointer) if could_pick else None
        handles.draw_nodes(paint, document, node or outline)
        if node:
            handles.draw_hover(paint, place_of(document.spec, node))
        handles.draw_guides(paint, guides)
    handles.draw_captions(paint, view, guides)


def _draw_over_map(ui: Ui, rect: Rect, screen: "EditorScreen") -> None:
    editor, files = screen.editor, screen.files
    room = rect.inset(theme.GAP)
    if survey := screen.live.speeds_shown:
        scale = speed_scale(survey)
        ends = _speed_text(ui, scale.low), _speed_text(ui, scale.high)
        room = cards.draw_legend(
            ui.paint, room, "Speed the car can carry", scale, ends, drifts=True
        )
    if screen.map.driven:
        cards.draw_legend(ui.paint, room, "Your drift angle", ANGLE_SCALE, ("0°", "60°"))
    if files.importing:
        banner = rect.inset(theme.PAD).place(320, theme.ROW, down=0)
        ui.paint.rect(banner, theme.GLASS, theme.PANEL_RADIUS)
        ui.paint.label(f"Importing {files.importing}…", banner.inset(theme.PAD, 0), align="center")
    track = editor.document.track
    if (
        track
        and not files.importing
        and not Region.shown_by(screen.view).holds(track.line.places).any()
    ):
        spot = rect.inset(theme.PAD).place(200, theme.ROW, down=0)
        widgets.button(ui, spot, "Back to the track", screen.fit, key="Home")
    is_blank = not editor.document.spec.points and not editor.document.state.tracing
    if is_blank and isinstance(editor.tool, RoadTool):
        others = (
            MenuItem("Random track", files.generate, "Ctrl+R"),
            MenuItem("Import a real road", files.ask_import, "CSV, GeoJSON, GPX or SVG (Ctrl+I)"),
            MenuItem("Trace a picture", screen.backdrop.ask, "Ctrl+T"),
        )
        cards.draw_invitation(ui, rect, others)


def _speed_text(ui: Ui, speed: float) -> str:
    unit = ui.app.settings.speed_unit
    return f"{speed * SPEED_UNITS[unit]:.0f} {unit}"


def _rows(screen: "EditorScreen") -> list[Row]:
    editor = screen.editor
    options = editor.tool.options()
    rows: list[Row] = [Heading(editor.tool.name), *options] if options else []
    if editor.document.selection:
        return [*rows, *selection_rows(editor)]
    return [*rows, *track_rows(editor), *screen.sharing.rows()]


def _hints(screen: "EditorScreen") -> list[Hint]:
    editor = screen.editor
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
