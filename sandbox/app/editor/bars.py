"""The bars around the editor's map: menus above, tools to the left, and status below."""

from functools import cache, partial
from itertools import pairwise

import numpy as np
from svgelements import Curve, Move, Path

from sandbox.app.application import App
from sandbox.app.editor.editor_menus import Menus, history_items, view_menu
from sandbox.app.editor.workspace import Workspace
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.core.text import clock_text
from sandbox.editor.editor import TOOL_GROUPS, TOOLS, Editor
from sandbox.editor.layers import GROUPS
from sandbox.editor.picking import road_under
from sandbox.formats.library import CARS
from sandbox.gui import popup, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.painter import Painter
from sandbox.gui.popup import MenuItem
from sandbox.gui.rect import Column, Rect
from sandbox.gui.text_layout import text_width
from sandbox.gui.widgets import Icon
from sandbox.track.arrays import Floats

UNDO = "M8 5 L3.5 9.5 L8 14 M3.5 9.5 H15 A5 5 0 0 1 15 19.5 H10"
REDO = "M16 5 L20.5 9.5 L16 14 M20.5 9.5 H9 A5 5 0 0 0 9 19.5 H14"
GRID = "M9 4 V20 M15 4 V20 M4 9 H20 M4 15 H20"
ANGLE = "M20 19 H4 L15 5 M13 19 A9 9 0 0 0 9.6 12"
SPEED = "M5 18 A9 9 0 1 1 19 18 M12 13 L16 8"
ROBOT = "M5 8 H19 V19 H5 Z M12 8 V4 M9.5 12 V14 M14.5 12 V14"
CAR = "M4 11 L6.5 5.5 H17.5 L20 11 V19 M20 16.5 H4 M4 19 V11 H20 M7.5 13.8 H8 M16 13.8 H16.5"
PROFILE = "M3 19 L9 7 L13 14 L16 10 L21 19 Z"
LAYERS = "M12 4 L21 9 L12 14 L3 9 Z M3 14 L12 19 L21 14"
EYE = "M2.5 12 C7 4.5 17 4.5 21.5 12 C17 19.5 7 19.5 2.5 12 M12 10 a2 2 0 1 0 0.01 0"
SHUT_EYE = "M2.5 10 C7 17 17 17 21.5 10 M12 15.5 V19 M6.5 14 L4.5 17 M17.5 14 L19.5 17"
LOCK = "M6 11 H18 V20 H6 Z M8.5 11 V8 A3.5 3.5 0 0 1 15.5 8 V11"
OPEN_LOCK = "M6 11 H18 V20 H6 Z M8.5 11 V6.5 A3.5 3.5 0 0 1 15.5 6.5"
FIT = "M4 9 V4 H9 M15 4 H20 V9 M20 15 V20 H15 M9 20 H4 V15"
CUBE = "M12 3 L20 7.5 V16.5 L12 21 L4 16.5 V7.5 Z M4 7.5 L12 12 L20 7.5 M12 12 V21"

_SIZE = 24
_STROKE = 1.6
_ALONG_CURVE = np.linspace(0, 1, 11)


@cache
def icon(path: str) -> Icon:
    pieces = _pieces(path) / _SIZE

    def draw(paint: Painter, rect: Rect, color: Color) -> None:
        if paint.visible:
            placed = pieces * rect.width + (rect.x, rect.y)
            paint.lines(placed[:, 0], placed[:, 1], color, _STROKE)

    return draw


def _pieces(path: str) -> Floats:
    """The start and the end of each straight piece."""
    pieces: list[object] = []
    for segment in Path(path):
        if isinstance(segment, Curve):
            pieces += pairwise(segment.npoint(_ALONG_CURVE))
        elif not isinstance(segment, Move):
            pieces.append((tuple(segment.start), tuple(segment.end)))
    return np.array(pieces)


_VIEW_ICONS = (GRID, ANGLE, SPEED, ROBOT, PROFILE, LAYERS, FIT, CUBE)
_GROUP_GAP = 7
_LAYER_ROW = 26
_STRAIGHT_RADIUS = 5000


def draw_top_bar(ui: Ui, rect: Rect, screen: Workspace, menus: Menus) -> None:
    ui.paint.rect(rect, palette.BACKDROP)
    ui.block(rect)
    rest, document = rect.inset(theme.GAP), screen.editor.document
    for title, items in menus.items():
        spot, rest = rest.cut_left(round(text_width(title, theme.BODY)) + 21, 2)
        widgets.button(ui, spot, title, partial(screen.open_menu, spot, items), flat=True)
    rest = rest.cut_left(theme.GAP)[1]
    steps = ((UNDO, document.undo_label), (REDO, document.redo_label))
    for item, (path, step) in zip(history_items(screen), steps, strict=True):
        spot, rest = rest.cut_left(theme.ROW + 4, 4)
        _icon_button(ui, spot, item, path, enabled=step is not None)

    is_reversed = screen.editor.drives_reversed
    spot, rest = rest.cut_right(176 if is_reversed else 112, theme.PAD)
    key, is_ready = screen.app.input.label("edit"), document.track is not None
    label = "Drive in reverse" if is_reversed else "Drive"
    widgets.button(ui, spot, label, screen.drive, primary=True, enabled=is_ready, key=key)
    for item, path in reversed(list(zip(view_menu(screen), _VIEW_ICONS, strict=False))):
        spot, rest = rest.cut_right(theme.ROW + 4, 4)
        _icon_button(ui, spot, item, path)
    _draw_title(ui, rest.inset(theme.PAD, 0), document.spec.name, document.modified)


def _icon_button(ui: Ui, rect: Rect, item: MenuItem, path: str, enabled: bool = True) -> None:
    widgets.button(
        ui, rect, "", item.on_pick, selected=item.selected, enabled=enabled, icon=icon(path),
        tip=f"{item.label} ({item.key})", name=item.key,
    )  # fmt: skip


def _draw_title(ui: Ui, rect: Rect, name: str, is_modified: bool) -> None:
    note = "  not saved" if is_modified else ""
    note_width = text_width(note, theme.CAPTION)
    spot = rect.place(min(rect.width, text_width(name, theme.STRONG) + note_width + 1), rect.height)
    note_spot, name_spot = spot.cut_right(note_width)
    ui.paint.label(name, name_spot, theme.STRONG)
    ui.paint.label(note, note_spot, theme.CAPTION, palette.MUTED)


def draw_tool_bar(ui: Ui, rect: Rect, editor: Editor) -> None:
    ui.paint.rect(rect, palette.PANEL)
    ui.block(rect)
    inside = rect.inset(6, 4)
    room = inside.height - _GROUP_GAP * (len(TOOL_GROUPS) - 1)
    height, column = min(room // len(TOOLS), 36), Column(inside, gap=0)
    for group in TOOL_GROUPS:
        if group is not TOOL_GROUPS[0]:
            rule = column.take(_GROUP_GAP)
            ui.paint.rect(rule.place(rule.width - theme.PAD, 1), palette.RAISED)
        for tool in group:
            widgets.button(
                ui, column.take(height), tool.name, partial(editor.use, tool), flat=True,
                selected=type(editor.tool) is tool, key=tool.key, icon=icon(tool.icon),
            )  # fmt: skip


def draw_layers(ui: Ui, room: Rect, editor: Editor) -> None:
    """In the upper right of `room`."""
    card = room.place(204, _LAYER_ROW * (len(GROUPS) + 1) + 12, across=1, down=0)
    ui.panel(card, palette.BACKDROP)
    column, layers = Column(card.inset(10, 6), gap=0), editor.document.layers
    ui.paint.label("Layers", column.take(_LAYER_ROW), theme.STRONG)
    switches = (
        (layers.locked, {False: ("Lock", OPEN_LOCK), True: ("Unlock", LOCK)}),
        (layers.hidden, {False: ("Hide", EYE), True: ("Show", SHUT_EYE)}),
    )
    for name, (layer, *_) in GROUPS.items():
        row = column.take(_LAYER_ROW).inset(0, 1)
        for switched, faces in switches:
            (verb, path), (spot, row) = faces[layer in switched], row.cut_right(32, 2)
            widgets.button(
                ui, spot, "", partial(editor.switch_layer, switched, name), icon=icon(path),
                selected=layer in switched, tip=f"{verb} {name.lower()}",
            )  # fmt: skip
        ink = palette.TEXT if layer in layers.editable else palette.MUTED
        ui.paint.label(name, row, theme.CAPTION, ink)


def draw_status(ui: Ui, rect: Rect, screen: Workspace) -> None:
    paint = ui.paint
    paint.rect(rect, palette.PANEL)
    ui.block(rect)
    rest = rect.inset(theme.GAP, 3)
    spot, rest = rest.cut_right(128, theme.GAP)
    name, choose = screen.app.car.name, partial(_choose_car, screen.app, spot)
    tip = "The car that the speeds and the robot’s lap are for"
    widgets.button(ui, spot, name, choose, icon=icon(CAR), tip=tip)
    for (label, value), width in zip(_readings(screen), (114, 118, 112, 122), strict=True):
        spot, rest = rest.cut_left(width)
        _, spot = spot.cut_left(paint.label(label, spot, theme.CAPTION, palette.MUTED), 6)
        paint.label(value, spot, theme.LABEL)


def _readings(screen: Workspace) -> list[tuple[str, str]]:
    editor, live, track = screen.editor, screen.live, screen.editor.document.track
    spot = road_under(track, editor.pointer) if screen.is_pointing else None
    radius = at = lap = "–"
    if track and spot:
        bend = abs(track.line.curvature[round(spot.distance / track.line.spacing)])
        radius = f"{1 / bend:,.1f} m" if bend * _STRAIGHT_RADIUS > 1 else "straight"
    if screen.is_pointing:
        at = f"{editor.pointer.at.real:z.0f}, {editor.pointer.at.imag:z.0f}"
    if track and live.shows_robot:
        lap = clock_text(live.lap.time) if live.lap else "no lap"
        if not live.is_lap_current:
            lap = f"{lap} …" if live.lap else "driving…"
    length = f"{track.length:,.0f} m" if track else "–"
    return [("Length", length), ("Radius", radius), ("At", at), ("Robot", lap)]


def _choose_car(app: App, anchor: Rect) -> None:
    items = [
        MenuItem(car.name, partial(app.choose_car, car, entry.path), selected=car == app.car)
        for entry in CARS.entries()
        if (car := entry.value)
    ]
    popup.open_menu(app, anchor, items)
