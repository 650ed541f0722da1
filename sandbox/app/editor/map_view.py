"""The track as the editor shows it: panned and zoomed, on a grid, colored by speed."""

from collections.abc import Sequence
from math import degrees
from typing import NamedTuple

import numpy as np

from sandbox.app.editor.live_feedback import LiveFeedback
from sandbox.core import palette
from sandbox.core.frame import Frame
from sandbox.core.maths import clamp
from sandbox.core.palette import Color, fade
from sandbox.editor.document import Document, compiled
from sandbox.editor.editor import Editor
from sandbox.editor.feedback import Survey
from sandbox.editor.nodes import SCENERY_LAYERS
from sandbox.editor.pointer import grid_step
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.render.camera import Region
from sandbox.render.cars import draw_ghost
from sandbox.render.props import draw_props
from sandbox.render.targets import draw_judged_marks
from sandbox.render.track_picture import TrackPicture
from sandbox.scenery.course import paint_patches
from sandbox.scenery.roads import Colors
from sandbox.track.arrays import Floats, as_xy
from sandbox.track.compiled import Track
from sandbox.track.problems import Problem
from sandbox.track.spec import MAX_COORDINATE, TrackSpec
from sandbox.vehicle.setup import CarSetup

_FIRST_ZOOM = 3.0
"""A loop that fills a new map is then a few hundred meters long, which suits drifting."""
_ZOOM_RANGE = (0.005, 60.0)
_ZOOM_STEP = 1.2
_FIT_MARGIN = 44


class Viewport:
    def __init__(self) -> None:
        self._center, self._zoom = 0j, _FIRST_ZOOM

    def view(self, rect: Rect) -> View:
        return View(rect, self._center.real, self._center.imag, self._zoom)

    def pan(self, dx: float, dy: float) -> None:
        """Slide the map by so much of the screen."""
        self._look_at(self._center + complex(-dx, dy) / self._zoom)

    def zoom(self, steps: float, about: complex | None = None) -> None:
        """The place `about` stays where it is on the screen."""
        about, before = self._center if about is None else about, self._zoom
        self._zoom = clamp(before * _ZOOM_STEP**steps, *_ZOOM_RANGE)
        self._look_at(about + (self._center - about) * before / self._zoom)

    def fit(self, rect: Rect, bounds: tuple[float, float, float, float]) -> None:
        view = View.fitting(rect.inset(_FIT_MARGIN), bounds)
        self._center = complex(view.x, view.y)
        self._zoom = clamp(view.zoom, _ZOOM_RANGE[0], 2 * _FIRST_ZOOM)

    def show(self, place: complex) -> None:
        """Go to a place, close enough to work on it."""
        self._center, self._zoom = place, max(self._zoom, 2 * _FIRST_ZOOM)

    def _look_at(self, center: complex) -> None:
        x, y = (clamp(part, -MAX_COORDINATE, MAX_COORDINATE) for part in (center.real, center.imag))
        self._center = complex(x, y)


SEVERITY_COLORS = {"error": palette.BAD, "warning": palette.ACCENT}
DRIFT_COLOR = palette.SERIES_COLORS[5]
_THINNEST_ROAD = 6
_SKETCH_COLORS = {"areas": palette.INFO, "buildings": palette.MUTED}
_TOWN = 100
"""With more buildings and side roads than this, painting the scenery is a noticeable pause."""
_REST_BEFORE_PAINTING = 1.0
_JUMP = 25.0
"""Meters between two frames of a driven line that mean the car was put back on the road."""


class ColorScale(NamedTuple):
    """Colors for the values from `low` to `high`."""

    stops: tuple[Color, ...]
    low: float
    high: float

    def colors(self, values: Floats | list[float]) -> Colors:
        at = np.linspace(self.low, self.high, len(self.stops))
        return np.column_stack([np.interp(values, at, part) for part in np.array(self.stops).T])


ANGLE_SCALE = ColorScale((palette.TEXT, palette.ACCENT, palette.CURB), 0, 60)


def speed_scale(survey: Survey) -> ColorScale:
    stops = (palette.CURB, palette.ACCENT, palette.TEXT, palette.INFO, palette.BARREL)
    return ColorScale(stops, survey.speeds.min(), survey.speeds.max() + 0.1)


class TrackMap:
    """Draw inside `paint.world`."""

    def __init__(self) -> None:
        self.driven: tuple[Floats, Colors] | None = None
        self._picture = TrackPicture(defers_scenery=True)
        self._shown: tuple[TrackSpec, Track | None] | None = None
        self._is_sketch = False
        self._painted: Track | None = None
        """The last one that was painted with its scenery."""
        self._last_input: tuple[complex, int] | None = None
        """The pointer and the track's id, to tell when both have come to rest."""
        self._still_for = 0.0
        self._colored: tuple[Track, Survey, Colors] | None = None

    def forget(self) -> None:
        """For another track."""
        self.driven = self._painted = None

    def update(self, editor: Editor, seconds: float) -> None:
        now = editor.pointer.at, id(editor.document.spec)
        self._still_for = self._still_for + seconds if now == self._last_input else 0.0
        self._last_input = now

    def show_driven(self, frames: Sequence[Frame]) -> None:
        self.driven = None
        if len(frames) > 1:
            xy = np.array([(frame.x, frame.y) for frame in frames])
            colors = ANGLE_SCALE.colors([degrees(abs(frame.drift_angle)) for frame in frames[1:]])
            colors[np.hypot(*np.diff(xy, axis=0).T) > _JUMP] = 0
            self.driven = xy, colors

    def draw(self, paint: Painter, editor: Editor, live: LiveFeedback, car: CarSetup) -> None:
        """Scenery is slow to paint: it is sketched amid a drag, and in a town until a pause."""
        document = editor.document
        spec, track = self._visible(document, editor.is_dragging)
        has_picture = document.state.tracing is not None  # which scenery would cover
        is_painted = track is not None and track is self._painted and not has_picture
        if track:
            self._draw_road(paint, track, live.speeds_shown, is_painted)
            draw_props(paint, track)
        else:
            _draw_without_road(paint, document, spec)
        is_dragging_scenery = track and editor.is_dragging and spec != track.spec
        if not is_painted or is_dragging_scenery:
            _sketch_scenery(paint, document, spec)
        if self.driven:
            paint.polyline(*self.driven, max(0.7, 2.5 * paint.px))
        if track and track.has_road:
            draw_direction(paint, track, reverse=editor.drives_reversed)
        elif track:
            paint.polyline(track.line.xy, fade(palette.TEXT, 0.45), 1.5 * paint.px)
        if track and live.shows_robot and live.lap:
            pose = live.lap.pose_on(track, live.lap_clock)
            paint.circle(pose.x, pose.y, max(3.0, 11 * paint.px), fade(palette.BACKDROP, 0.7))
            draw_ghost(paint, car, pose)

    def _visible(self, document: Document, is_dragging: bool) -> tuple[TrackSpec, Track | None]:
        """Without the hidden layers. A drag of scenery alone keeps the picture as it was."""
        spec, painted = document.layers.shown(document.spec), self._painted
        if is_dragging and painted:
            as_before = {
                layer: getattr(painted.spec, layer) for layer in (*SCENERY_LAYERS, "removed")
            }
            if spec.model_copy(update=as_before) == painted.spec:
                return spec, painted
        is_sketch_over = self._is_sketch and not is_dragging
        if self._shown is None or self._shown[0] != spec or is_sketch_over:
            track = document.track if spec is document.spec else compiled(spec, sketch=is_dragging)
            self._shown, self._is_sketch = (spec, track), is_dragging
        is_town = painted is not None and len(spec.buildings) + len(spec.side_roads) > _TOWN
        if not is_dragging and (not is_town or self._still_for > _REST_BEFORE_PAINTING):
            self._painted = self._shown[1]
        return self._shown

    def _draw_road(
        self, paint: Painter, track: Track, survey: Survey | None, scenery: bool
    ) -> None:
        colors = self._speed_colors(track, survey) if survey else None
        self._picture.draw(paint, track, colors, scenery)
        if track.has_road and track.spec.width < _THINNEST_ROAD * paint.px:
            _draw_thickened(paint, track, colors)
        if survey:
            _draw_drift_corners(paint, track, survey)

    def _speed_colors(self, track: Track, survey: Survey) -> Colors:
        if not self._colored or self._colored[0] is not track or self._colored[1] is not survey:
            self._colored = track, survey, speed_scale(survey).colors(survey.speeds_on(track))
        return self._colored[2]


def draw_grid(paint: Painter, is_snapping: bool) -> None:
    assert paint.view
    region, step = Region.shown_by(paint.view), grid_step(paint.px)
    half = complex(region.half_width, region.half_height)
    low, high = region.center - half, region.center + half
    color = fade(palette.BACKDROP, 0.17 if is_snapping else 0.06)
    xs = np.arange(low.real // step, high.real / step) * step
    ys = np.arange(low.imag // step, high.imag / step) * step
    starts = np.concatenate((xs + 1j * low.imag, low.real + 1j * ys))
    ends = np.concatenate((xs + 1j * high.imag, high.real + 1j * ys))
    paint.lines(as_xy(starts), as_xy(ends), color, paint.px)


def draw_problems(paint: Painter, problems: Sequence[Problem]) -> None:
    for problem in problems:
        color = SEVERITY_COLORS[problem.severity]
        paint.circle(problem.x, problem.y, 20 * paint.px, fade(color, 0.28))
        paint.circle(problem.x, problem.y, 20 * paint.px, color, stroke=2 * paint.px)
        x, y = problem.x + 14 * paint.px, problem.y + 14 * paint.px
        paint.circle(x, y, 8 * paint.px, color)
        paint.box(x, y + 1.5 * paint.px, 2 * paint.px, 6 * paint.px, 0, palette.BACKDROP)
        paint.circle(x, y - 3.7 * paint.px, 1.2 * paint.px, palette.BACKDROP)


def _draw_without_road(paint: Painter, document: Document, spec: TrackSpec) -> None:
    paint_patches(paint, spec.patches)
    draw_judged_marks(paint, spec)
    draw_props(paint, spec)
    for layer in ("side_roads", "walls"):
        shapes = document.layers.shapes(spec, layer)
        paint.lines(as_xy(shapes.starts), as_xy(shapes.ends), palette.WALL, 2 * paint.px)


def _sketch_scenery(paint: Painter, document: Document, spec: TrackSpec) -> None:
    for layer, color in _SKETCH_COLORS.items():
        shapes = document.layers.shapes(spec, layer)
        paint.lines(as_xy(shapes.starts), as_xy(shapes.ends), color, 1.5 * paint.px)
    places = as_xy(document.layers.shapes(spec, "scenery").places)
    paint.circles(places, max(1.5, 3 * paint.px), palette.GOOD)


def _draw_thickened(paint: Painter, track: Track, colors: Colors | None) -> None:
    """From far away the road is drawn wider than it is, as on any map."""
    line = track.line
    count = min(int(track.length / (5 * paint.px)) + 2, len(line.distance))
    samples = np.linspace(0, len(line.distance) - 1, count).astype(int)
    fill = palette.SURFACE_COLORS[track.spec.surface] if colors is None else colors[samples[:-1]]
    paint.polyline(line.xy[samples], fill, _THINNEST_ROAD * paint.px)


def draw_direction(
    paint: Painter, track: Track, color: Color = palette.ACCENT, reverse: bool = False
) -> None:
    """An arrowhead just past the start line."""
    size = max(2.0, 6 * paint.px)
    x, y, heading = track.pose_at(track.length - 4 * size if reverse else 4 * size)
    onward = np.exp(1j * heading) * (-size if reverse else size)
    wings = np.array([-1 + 1j, 0, -1 - 1j]) * onward + complex(x, y)
    paint.polyline(as_xy(wings), color, size / 2.5)


def _draw_drift_corners(paint: Painter, track: Track, survey: Survey) -> None:
    """A band along the outside of each."""
    line, last = track.line, len(track.line.distance) - 1
    for start, end, side in survey.drift_corners:
        samples = np.arange(round(start * last), round(end * last) + 1, 2) % (last + 1)
        offset = (line.left if side > 0 else line.right)[samples] + max(1.5, 7 * paint.px)
        band = line.places[samples] + 1j * np.exp(1j * line.heading[samples]) * offset * side
        paint.polyline(as_xy(band), DRIFT_COLOR, 5 * paint.px)
