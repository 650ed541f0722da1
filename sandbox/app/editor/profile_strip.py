"""The strip under the map: the road's height along its length, with a handle for each point."""

from collections.abc import Iterator

import numpy as np
from pyglet.window import key

from sandbox.app.editor.map_view import ColorScale
from sandbox.app.editor.workspace import Workspace
from sandbox.app.input.bindings import is_shortcut
from sandbox.core import palette
from sandbox.core.maths import clamp
from sandbox.core.palette import fade
from sandbox.editor.nodes import ROAD, Node, items_in, with_fields
from sandbox.editor.picking import edges_at, road_position, road_under
from sandbox.editor.pointer import to_step
from sandbox.editor.road_profile import point_values, sections, values_at, with_profile
from sandbox.editor.tools.tool import Caption, Guide, GuideLine, Handle
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Control, Pointer
from sandbox.gui.hints import Hint
from sandbox.gui.painter import Painter
from sandbox.gui.plot import Axes, ticks
from sandbox.gui.rect import Rect
from sandbox.track.compiled import Track
from sandbox.track.problems import STEEP

GRADE_SCALE = ColorScale((palette.TEXT, palette.ACCENT, palette.BAD), 0, STEEP)
HINTS: tuple[Hint, ...] = (
    ("Drag a point", "change its height"),
    ("Shift+click", "add to the selection"),
    ("Ctrl+click", "follow its neighbors"),
    ("Wheel", "zoom"),
)

_NAME = "profile"
_LEAST_RANGE = 16.0
"""Meters from the bottom to the top, which leaves room to drag on a flat road."""
_SHORTEST_SPAN = 50.0
_ZOOM_STEP = 1.25
_HEIGHT_STEP = 0.1
_GRADE_LABEL = 46
_CLICK_PIXELS = 3


class ProfileStrip:
    def __init__(self, screen: Workspace) -> None:
        self._screen, self._editor = screen, screen.editor
        self._shares = 0.0, 1.0
        """The part of the road on show."""
        self._document = self._editor.document
        self._axes: Axes | None = None
        self._held: tuple[Track, Pointer, Axes] | None = None
        """The road, the pointer and the scales as a drag began."""
        self._has_moved = False

    @property
    def is_pointed_at(self) -> bool:
        hovered = self._screen.ui.hovered
        return bool(self._held or (hovered and hovered.name == _NAME))

    def guides(self) -> Iterator[Guide]:
        """On the map: the place that is pointed at on the strip."""
        track = self._editor.document.track
        if track and self.is_pointed_at and (distance := self._cursor(track)) is not None:
            middle = road_position(track, distance)
            yield GuideLine(edges_at(track, distance))
            yield Handle(middle, "active")
            yield Caption(middle, f"{values_at(track, 'z', np.array(distance)):z.1f} m high")

    def draw(self, ui: Ui, rect: Rect) -> None:
        paint, track = ui.paint, self._editor.document.track
        paint.rect(rect, palette.BACKDROP)
        ui.block(rect)
        heading, rest = rect.inset(theme.GAP, 2).cut_top(20)
        _, heading = heading.cut_left(paint.label("Height", heading, theme.LABEL), theme.PAD)
        if track is None or not track.has_road:
            note = "Once there is a road, drag its points here to make hills."
            paint.label(note, heading, theme.CAPTION, palette.MUTED)
            return
        if not self._editor.is_dragging:  # Escape ends a drag too
            self._held = None
        if self._document is not self._editor.document:
            self._document, self._shares = self._editor.document, (0.0, 1.0)
        plot = rest.cut_left(44)[1].cut_bottom(16)[1].inset(6, 4)
        self._axes = axes = self._held[2] if self._held else self._fitted(track, plot)
        ui.add(Control(_NAME, rest, press=self._press, drag=self._drag, release=self._release,
                       wheel=self._zoom))  # fmt: skip
        _draw_scale(paint, axes)
        if paint.visible:
            with paint.clip(plot.inset(-7)):
                _draw_road(paint, track, axes)
                self._draw_points(paint, track, axes)
        _draw_grades(paint, track, axes)
        cursor = self._cursor(track)
        if cursor is not None and plot.x <= (x := axes.to_screen(cursor, 0).item(0)) <= plot.right:
            paint.line(x, plot.y, x, plot.bottom, palette.ACCENT)
        paint.label(_reading(track, cursor), heading, theme.CAPTION, palette.MUTED)

    def _fitted(self, track: Track, plot: Rect) -> Axes:
        low, high = float(track.line.z.min()), float(track.line.z.max())
        spare = max(_LEAST_RANGE - (high - low), (high - low) / 4) / 2
        first, last = (share * track.length for share in self._shares)
        return Axes(plot, (first, last), (low - spare, high + spare))

    def _draw_points(self, paint: Painter, track: Track, axes: Axes) -> None:
        """Solid where a point gives a height, and hollow where it follows its neighbors."""
        spots = axes.to_screen(track.point_distances, point_values(track, "z"))
        spacing = axes.area.width / len(spots) / (self._shares[1] - self._shares[0])
        radius = clamp(spacing / 3, 1.5, 4.5)
        selected = items_in(self._editor.document.selection, ROAD)
        hollow = [point.z is None for point in track.spec.points]
        paint.circles(spots, radius, palette.TEXT)
        paint.circles(spots[selected], radius + 1.5, palette.ACCENT)
        paint.circles(spots[hollow], radius - 1.5, palette.BACKDROP)

    def _cursor(self, track: Track) -> float | None:
        """The distance along the road that is pointed at, here or on the map."""
        if self._held:
            return float(track.point_distances[self._nearest(*self._held)])
        if self.is_pointed_at and self._axes:
            return _distance_at(self._axes, self._screen.ui.pointer.x)
        spot = road_under(track, self._editor.pointer) if self._screen.is_pointing else None
        return spot.distance if spot else None

    def _nearest(self, track: Track, pointer: Pointer, axes: Axes) -> int:
        return int(np.abs(track.point_distances - _distance_at(axes, pointer.x)).argmin())

    def _press(self, pointer: Pointer) -> None:
        self._editor.commit_pending()
        document, track, axes = self._editor.document, self._editor.document.track, self._axes
        if track is None or axes is None or not track.has_road:
            return
        document.layers.require(ROAD)
        index = self._nearest(track, pointer, axes)
        node = Node(ROAD, index)
        if is_shortcut(pointer.modifiers):
            document.apply("Clear height", spec=with_fields(track.spec, ROAD, [index], z=None))
            return
        if pointer.modifiers & key.MOD_SHIFT:
            document.select(document.selection | {node})
        elif node not in document.selection:
            document.select(frozenset({node}))
        self._screen.reveal(road_position(track, track.point_distances.item(index)))
        self._editor.begin_drag("Change height")
        self._held, self._has_moved = (track, pointer, axes), False

    def _drag(self, pointer: Pointer) -> None:
        if not (self._held and self._editor.is_dragging):
            return
        (track, pressed, axes), document = self._held, self._editor.document
        self._has_moved |= abs(pointer.y - pressed.y) > _CLICK_PIXELS
        if self._has_moved:
            rise = (pressed.y - pointer.y) / axes.area.height * (axes.y_range[1] - axes.y_range[0])
            heights = point_values(track, "z")
            held = heights.item(self._nearest(track, pressed, axes))
            rise = to_step(held + rise, 1.0 if self._editor.snap_to_grid else _HEIGHT_STEP) - held
            raised = {i: heights.item(i) + rise for i in items_in(document.selection, ROAD)}
            document.preview(spec=with_profile(track, "z", raised))

    def _release(self, pointer: Pointer) -> None:
        self._held = None
        self._editor.release()

    def _zoom(self, steps: float) -> None:
        track, (first, last) = self._editor.document.track, self._shares
        if track and self._axes and not self._held:
            about = _distance_at(self._axes, self._screen.ui.pointer.x) / track.length
            span = min(max((last - first) / _ZOOM_STEP**steps, _SHORTEST_SPAN / track.length), 1)
            first = clamp(about - (about - first) * span / (last - first), 0, 1 - span)
            self._shares = first, first + span


def _distance_at(axes: Axes, x: float) -> float:
    return float(np.interp(x, (axes.area.x, axes.area.right), axes.x_range))


def _reading(track: Track, distance: float | None) -> str:
    line = track.line
    if distance is not None:
        at = min(round(distance / line.spacing), len(line.distance) - 1)
        z, grade, bank = line.z[at], line.grade[at] * 100, np.degrees(line.bank[at])
        return f"At {distance:,.0f} m: {z:z.1f} m high, grade {grade:+z.1f} %, banking {bank:z.1f}°"
    if not track.height:
        return "Level. Drag a point up or down to make a hill."
    steepest = np.abs(line.grade).max() * 100
    return f"{track.height:,.1f} m from lowest to highest, steepest grade {steepest:.0f} %"


def _draw_scale(paint: Painter, axes: Axes) -> None:
    plot = axes.area
    for height in ticks(*axes.y_range, 3.5):
        y = axes.to_screen(0, height).item(1)
        paint.rect(Rect(plot.x, y, plot.width, 1), palette.PANEL)
        paint.text(f"{height:zg} m", plot.x - 10, y, theme.TINY, palette.MUTED, "right")


def _draw_road(paint: Painter, track: Track, axes: Axes) -> None:
    distances = np.linspace(*axes.x_range, int(axes.area.width // 3))
    top = axes.to_screen(distances, values_at(track, "z", distances))
    floor = np.column_stack((top[:, 0], np.maximum(top[:, 1], axes.area.bottom)))
    grades = np.abs(np.interp(distances[1:], track.line.distance, track.line.grade))
    paint.strip(top, floor, fade(palette.RULE, 0.4))
    paint.polyline(top, GRADE_SCALE.colors(grades), 2)


def _draw_grades(paint: Painter, track: Track, axes: Axes) -> None:
    """The steepest of each section, under it, where there is room."""
    plot, free_from = axes.area, axes.area.x - _GRADE_LABEL
    for start, end, grade in sections(track) if track.height else ():
        left, right = axes.to_screen((start, end), (0, 0))[:, 0].clip(plot.x, plot.right).tolist()
        middle = (left + right) / 2
        has_room = right - left > _GRADE_LABEL / 2 and middle - free_from >= _GRADE_LABEL
        if has_room and round(grade * 100):
            free_from = middle
            red, green, blue, alpha = GRADE_SCALE.colors([abs(grade)])[0].astype(int).tolist()
            text = f"{grade * 100:+z.0f} %"
            paint.text(
                text, middle, plot.bottom + 12, theme.TINY, (red, green, blue, alpha), "center"
            )
