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
from sandbox.editor.document import Document
from sandbox.editor.picking import edges_at, road_position, road_under
from sandbox.editor.pointer import CLICK_PIXELS, to_step
from sandbox.editor.road_profile import HeightProfile, values_at
from sandbox.editor.tools.tool import Caption, Guide, GuideLine, Handle
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Control, Pointer
from sandbox.gui.hints import Hint
from sandbox.gui.painter import Painter
from sandbox.gui.plot import Axes, ticks
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import text_width
from sandbox.track.arrays import Floats
from sandbox.track.problems import STEEP
from sandbox.track.road import Road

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
_CLOSEST_DOTS, _CLOSEST_VALUES = 3, 14
"""Pixels between two points, on average, below which the strip leaves these out."""


class ProfileStrip:
    def __init__(self, screen: Workspace) -> None:
        self._screen, self._editor = screen, screen.editor
        self._shares = 0.0, 1.0
        """The part of the road on show."""
        self._subject: tuple[Document, int | None, int | None] | None = None
        """The document, the layout and the side road that it was zoomed for."""
        self._shown: HeightProfile | None = None
        self._axes: Axes | None = None
        self._held: tuple[HeightProfile, Pointer, Axes] | None = None
        """The road, the pointer and the scales as a drag began."""
        self._has_moved = False

    @property
    def is_pointed_at(self) -> bool:
        hovered = self._screen.ui.hovered
        return bool(self._held or (hovered and hovered.name == _NAME))

    def guides(self) -> Iterator[Guide]:
        """On the map: the place that is pointed at on the strip."""
        profile = self._profile() if self.is_pointed_at else None
        if profile and (distance := self._cursor(profile)) is not None:
            road = profile.road
            middle = road_position(road, distance)
            yield GuideLine(edges_at(road, distance))
            yield Handle(middle, "active")
            yield Caption(middle, f"{values_at(road, 'z', np.array(distance)):z.1f} m high")

    def draw(self, ui: Ui, rect: Rect) -> None:
        paint, profile = ui.paint, self._profile()
        paint.rect(rect, palette.BACKDROP)
        ui.block(rect)
        heading, rest = rect.inset(theme.GAP, 2).cut_top(20)
        side = profile.side if profile else None
        title = "Height" if side is None else f"Height of side road {side + 1}"
        _, heading = heading.cut_left(paint.label(title, heading, theme.LABEL), theme.PAD)
        if profile is None:
            note = "Once there is a road, drag its points here to make hills."
            paint.label(note, heading, theme.CAPTION, palette.MUTED)
            return
        if not self._editor.is_dragging:  # Escape ends a drag too
            self._held = None
        subject = self._editor.document, self._editor.document.layout, side
        if self._subject != subject:
            self._subject, self._shares = subject, (0.0, 1.0)
        plot, road = rest.cut_left(52)[1].cut_bottom(16)[1].inset(6, 4), profile.road
        self._axes = axes = self._held[2] if self._held else self._fitted(road, plot)
        ui.add(Control(_NAME, rest, press=self._press, drag=self._drag, release=self._release,
                       wheel=self._zoom))  # fmt: skip
        _draw_scale(paint, axes)
        with paint.clip(plot.inset(-7)):
            if paint.visible:
                _draw_road(paint, road, axes)
            if self._editor.document.layout is None:
                self._draw_points(paint, profile, axes)
        _draw_grades(paint, profile, axes)
        cursor = self._cursor(profile)
        if cursor is not None and plot.x <= (x := axes.to_screen(cursor, 0).item(0)) <= plot.right:
            paint.line(x, plot.y, x, plot.bottom, palette.ACCENT)
        paint.label(_reading(road, cursor), heading, theme.CAPTION, palette.MUTED)

    def _profile(self) -> HeightProfile | None:
        """Of the side road that alone is selected, or else of the main road."""
        track, selected = self._editor.document.track, self._editor.document.state.selected
        if track is None or not track.has_road:
            return None
        sides = selected["side_roads"].items if selected.keys() == {"side_roads"} else []
        side = sides[0] if len(sides) == 1 else None
        if self._shown is None or (self._shown.track, self._shown.side) != (track, side):
            self._shown = HeightProfile(track, side)
        return self._shown

    def _fitted(self, road: Road, plot: Rect) -> Axes:
        low, high = float(road.line.z.min()), float(road.line.z.max())
        spare = max(_LEAST_RANGE - (high - low), (high - low) / 2) / 2
        first, last = (share * road.length for share in self._shares)
        return Axes(plot, (first, last), (low - spare, high + spare))

    def _draw_points(self, paint: Painter, profile: HeightProfile, axes: Axes) -> None:
        """Solid where a point gives a height, and hollow where it follows its neighbors."""
        spots = axes.to_screen(profile.road.point_distances, profile.point_values())
        spacing = axes.area.width / len(spots) / (self._shares[1] - self._shares[0])
        selected = profile.selected(self._editor.document.selection)
        radius = clamp(spacing / 3, 1.5, 4.5)
        if spacing > _CLOSEST_DOTS:
            hollow = [point.z is None for point in profile.points]
            paint.circles(spots, radius, palette.TEXT)
            paint.circles(spots[selected], radius + 1.5, palette.ACCENT)
            paint.circles(spots[hollow], radius - 1.5, palette.BACKDROP)
        else:
            paint.circles(spots[selected], radius + 1.5, palette.ACCENT)
        if spacing > _CLOSEST_VALUES:
            _draw_values(paint, profile, spots, axes.area)

    def _cursor(self, profile: HeightProfile) -> float | None:
        """The distance along the road that is pointed at, here or on the map."""
        if self._held:
            return float(profile.road.point_distances[_nearest(*self._held)])
        if self.is_pointed_at and self._axes:
            return _distance_at(self._axes, self._screen.ui.pointer.x)
        is_on_map = self._screen.is_pointing and profile.side is None
        spot = road_under(profile.track, self._editor.pointer) if is_on_map else None
        return spot.distance if spot else None

    def _press(self, pointer: Pointer) -> None:
        self._editor.commit_pending()
        document, profile, axes = self._editor.document, self._profile(), self._axes
        if profile is None or axes is None:
            return
        index = _nearest(profile, pointer, axes)
        node = profile.node(index)
        document.layers.require(node.layer)
        if is_shortcut(pointer.modifiers):
            document.apply("Clear height", spec=profile.changed("z", {index: None}))
            return
        # A click on a side road selects all of it, which is not to be raised as a whole.
        is_whole_side = profile.side is not None and len(document.selection) == len(profile.points)
        if pointer.modifiers & key.MOD_SHIFT:
            document.select(document.selection | {node})
        elif node not in document.selection or is_whole_side:
            document.select(frozenset({node}))
        self._screen.reveal(road_position(profile.road, profile.road.point_distances.item(index)))
        self._editor.begin_drag("Change height")
        self._held, self._has_moved = (profile, pointer, axes), False

    def _drag(self, pointer: Pointer) -> None:
        if not (self._held and self._editor.is_dragging):
            return
        (profile, pressed, axes), document = self._held, self._editor.document
        self._has_moved |= abs(pointer.y - pressed.y) > CLICK_PIXELS
        if self._has_moved:
            rise = (pressed.y - pointer.y) / axes.area.height * (axes.y_range[1] - axes.y_range[0])
            heights = profile.point_values()
            held = heights.item(_nearest(profile, pressed, axes))
            rise = to_step(held + rise, 1.0 if self._editor.snap_to_grid else _HEIGHT_STEP) - held
            raised = {i: heights.item(i) + rise for i in profile.selected(document.selection)}
            document.preview(spec=profile.changed("z", raised), notice=profile.notice_for(raised))

    def _release(self, pointer: Pointer) -> None:
        self._held = None
        self._editor.release()

    def _zoom(self, steps: float) -> None:
        profile, (first, last) = self._profile(), self._shares
        if profile and self._axes and not self._held:
            length = profile.road.length
            about = _distance_at(self._axes, self._screen.ui.pointer.x) / length
            span = min(max((last - first) / _ZOOM_STEP**steps, _SHORTEST_SPAN / length), 1)
            first = clamp(about - (about - first) * span / (last - first), 0, 1 - span)
            self._shares = first, first + span


def _nearest(profile: HeightProfile, pointer: Pointer, axes: Axes) -> int:
    return int(np.abs(profile.road.point_distances - _distance_at(axes, pointer.x)).argmin())


def _draw_values(paint: Painter, profile: HeightProfile, spots: Floats, plot: Rect) -> None:
    """What each point gives, where there is room: its height above it, and its banking below."""
    rows = (("z", " m", -12, palette.TEXT), ("bank_deg", "° bank", 12, palette.INFO))
    for field, unit, shift, color in rows:
        free_from = plot.x - 7
        for point, (x, y) in zip(profile.points, spots.tolist(), strict=True):
            value = getattr(point, field, None)
            if (
                value is None
                or (field == "bank_deg" and not value)
                or not plot.x <= x <= plot.right
            ):
                continue
            text = f"{round(value, 1):zg}{unit}"
            width = text_width(text, theme.TINY)
            left = clamp(x - width / 2, plot.x - 6, plot.right + 6 - width)
            if left >= free_from:
                paint.text(text, left, clamp(y + shift, plot.y, plot.bottom), theme.TINY, color)
                free_from = left + width + theme.GAP


def _distance_at(axes: Axes, x: float) -> float:
    return float(np.interp(x, (axes.area.x, axes.area.right), axes.x_range))


def _reading(road: Road, distance: float | None) -> str:
    line, height = road.line, np.ptp(road.line.z)
    if distance is not None:
        at = min(round(distance / line.spacing), len(line.distance) - 1)
        z, grade, bank = line.z[at], line.grade[at] * 100, np.degrees(line.bank[at])
        return f"At {distance:,.0f} m: {z:z.1f} m high, grade {grade:+z.1f} %, banking {bank:z.1f}°"
    if not height:
        return "Level. Drag a point up or down to make a hill."
    steepest = np.abs(line.grade).max() * 100
    return f"{height:,.1f} m from lowest to highest, steepest grade {steepest:.0f} %"


def _draw_scale(paint: Painter, axes: Axes) -> None:
    plot = axes.area
    for height in ticks(*axes.y_range, 3.5):
        y = axes.to_screen(0, height).item(1)
        paint.rect(Rect(plot.x, y, plot.width, 1), palette.PANEL)
        paint.text(f"{height:zg} m", plot.x - 10, y, theme.TINY, palette.MUTED, "right")


def _draw_road(paint: Painter, road: Road, axes: Axes) -> None:
    distances = np.linspace(*axes.x_range, int(axes.area.width // 3))
    top = axes.to_screen(distances, values_at(road, "z", distances))
    floor = np.column_stack((top[:, 0], np.maximum(top[:, 1], axes.area.bottom)))
    grades = np.abs(np.interp(distances[1:], road.line.distance, road.line.grade))
    paint.strip(top, floor, fade(palette.RULE, 0.4))
    paint.polyline(top, GRADE_SCALE.colors(grades), 2)


def _draw_grades(paint: Painter, profile: HeightProfile, axes: Axes) -> None:
    """The steepest of each section, under it, where there is room."""
    plot, free_from = axes.area, axes.area.x - _GRADE_LABEL
    shortest = (axes.x_range[1] - axes.x_range[0]) * _GRADE_LABEL / 2 / plot.width
    for start, end, grade in profile.sections(shortest):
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
