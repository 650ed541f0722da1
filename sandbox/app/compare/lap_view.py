"""Laps driven together as ghosts, on two maps, with their channels by distance."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from sandbox.app.settings import SPEED_UNITS
from sandbox.core import palette
from sandbox.core.maths import Pose
from sandbox.core.palette import Color
from sandbox.core.readable import clock_text
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Control, Pointer
from sandbox.gui.painter import Painter
from sandbox.gui.plot import Series, line_plot
from sandbox.gui.rect import Rect
from sandbox.gui.text import paragraph_height, text_width
from sandbox.gui.view import View
from sandbox.lab.lap_trace import LapTrace
from sandbox.lab.overlay import Channel, Corner, Overlay
from sandbox.lab.sentences import describe_runs
from sandbox.render.cars import draw_ghost
from sandbox.render.terrain import ground_color
from sandbox.render.track_picture import TrackPicture
from sandbox.render.trackside import draw_props
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

_CLOSE_UP_METERS = 24
_TAIL_SECONDS = 1.5
_TAG_RADIUS = 8


class ComparedLap(NamedTuple):
    trace: LapTrace
    car: CarSetup
    color: Color


class LapMaps:
    def __init__(
        self, track: Track, corners: Sequence[Corner], compared_laps: Sequence[ComparedLap]
    ) -> None:
        self._track, self._corners, self._lappers = track, corners, compared_laps
        self._near, self._far = TrackPicture(), TrackPicture()

    def draw_close_up(self, paint: Painter, rect: Rect, center: Pose, time: float) -> None:
        paint.rect(rect, ground_color(self._track.spec))
        view = View(rect, center.x, center.y, rect.height / _CLOSE_UP_METERS)
        with paint.clip(rect), paint.world(view):
            self._near.draw(paint, self._track)
            draw_props(paint, self._track.spec)
            for trace, car, color in self._lappers:
                tail = [trace.pose_at(t)[:2] for t in np.linspace(time - _TAIL_SECONDS, time, 12)]
                paint.lines(tail[:-1], tail[1:], color, 2 * paint.px)
                draw_ghost(paint, car, trace.pose_at(time), trace.steer_at(time), color)

    def draw_whole(
        self, ui: Ui, rect: Rect, time: float, lead: LapTrace, seek: Callable[[float], object]
    ) -> None:
        """A click or a drag seeks the nearest place on the lead's lap."""
        paint = ui.paint
        view = View.fitting(rect.inset(12), self._track.bounds)._replace(rect=rect)

        def follow(pointer: Pointer) -> None:
            x, y = view.to_world(pointer.x, pointer.y)
            seek(float(lead.distance[np.hypot(lead.x - x, lead.y - y).argmin()]))

        ui.add(Control("map", rect, press=follow, drag=follow))
        paint.rect(rect, ground_color(self._track.spec))
        with paint.clip(rect), paint.world(view):
            self._far.draw(paint, self._track)
        self._draw_corner_numbers(paint, view)
        for trace, _, color in self._lappers:
            x, y = view.to_screen(*trace.pose_at(time)[:2])
            paint.circle(x, y, 6.5, palette.BACKDROP)
            paint.circle(x, y, 5, color)

    def _draw_corner_numbers(self, paint: Painter, view: View) -> None:
        """As the sentences count them. One that would cover another is left out."""
        taken: list[Rect] = []
        for corner in self._corners:
            x, y = view.to_screen(corner.x, corner.y)
            tag = Rect(x, y, 0, 0).inset(-_TAG_RADIUS)
            if not any(map(tag.overlaps, taken)):
                taken.append(tag)
                paint.circle(x, y, _TAG_RADIUS, theme.GLASS)
                paint.text(str(corner.number), x, y, theme.TINY, align="center")


_MAP_SHARE = 0.36
_PLOTS_BY_ROW = 2, 1, 2, 2
"""Speed and gap, the drift angle, and then the wheels as they are on the car."""
_MOST_WORDS = 4 * theme.BODY.line_height
_HEADING = 18
_REST = 1.5
"""Seconds at the finish before the lap starts over."""


class LapView:
    def __init__(self, track: TrackSpec, overlay: Overlay, cars: Mapping[str, CarSetup]) -> None:
        """`cars` is the whole lineup by name, with any that has no lap, to keep their colors."""
        colors = dict(zip(cars, palette.SERIES_COLORS, strict=False))
        self._overlay = overlay
        self._lappers = [ComparedLap(t, cars[t.name], colors[t.name]) for t in overlay.traces]
        self._maps = LapMaps(Track(track), overlay.corners, self._lappers)
        self._lead = max(overlay.traces, key=lambda trace: round(trace.distance[-1], -1))
        """The cursor follows the first lap that goes all the way."""
        self._duration = max(trace.duration for trace in overlay.traces)
        absent = [f"{name} does not finish a lap." for name in cars if not self._has_lap(name)]
        self._words = " ".join(describe_runs(overlay) + absent)
        self.time = 0.0
        self.is_playing = True

    def _has_lap(self, name: str) -> bool:
        return any(trace.name == name for trace in self._overlay.traces)

    @property
    def cursor(self) -> float:
        return self._lead.distance_at(self.time)

    def seek(self, distance: float) -> None:
        self.time, self.is_playing = self._lead.time_at(distance), False

    def toggle(self) -> None:
        self.is_playing = not self.is_playing

    def update(self, seconds: float) -> None:
        if self.is_playing:
            self.time = (self.time + seconds) % (self._duration + _REST)

    def draw(self, ui: Ui, rect: Rect) -> None:
        left, right = rect.cut_left(round(rect.width * _MAP_SHARE), theme.PAD)
        left = self._draw_outcome(ui, left)
        transport, maps = left.cut_bottom(theme.ROW, theme.GAP)
        close_up, whole = maps.rows(2)
        self._maps.draw_close_up(ui.paint, close_up, self._lead.pose_at(self.time), self.time)
        self._maps.draw_whole(ui, whole, self.time, self._lead, self.seek)
        self._draw_transport(ui, transport)
        ui.panel(right)
        rows = right.inset(12, 10).rows(len(_PLOTS_BY_ROW), 4)
        cells = (c for row, n in zip(rows, _PLOTS_BY_ROW, strict=True) for c in row.columns(n, 12))
        for cell, channel in zip(cells, self._overlay.channels, strict=True):
            self._draw_channel(ui, cell, channel)

    def _draw_outcome(self, ui: Ui, rect: Rect) -> Rect:
        """In sentences, or as lap times where those would be long. Returns the room left."""
        height = paragraph_height(self._words, theme.BODY, rect.width)
        if self._words and height <= _MOST_WORDS:
            words, rest = rect.cut_bottom(height, theme.GAP)
            ui.paint.paragraph(self._words, words)
            return rest
        lines = ceil(len(self._lappers) / 2)
        table, rest = rect.cut_bottom(lines * theme.BODY.line_height, theme.GAP)
        cells = (cell for row in table.rows(lines, 0) for cell in row.columns(2, theme.PAD))
        for cell, (trace, _, color) in zip(cells, self._lappers, strict=False):
            time, name = cell.cut_right(52)
            ui.paint.label(trace.name, name, color=color)
            ui.paint.label(clock_text(trace.duration), time, align="right")
        return rest

    def _draw_transport(self, ui: Ui, row: Rect) -> None:
        def scrub(time: float) -> None:
            self.time, self.is_playing = time, False

        button, rest = row.cut_left(68, 4)
        clock, slider = rest.cut_right(52, 4)
        time = min(self.time, self._duration)
        widgets.button(ui, button, "Pause" if self.is_playing else "Play", self.toggle, name="play")
        widgets.slider(ui, slider, time, 0, self._duration, scrub, name="lap time")
        ui.paint.label(clock_text(time), clock, color=palette.MUTED, align="right")

    def _draw_channel(self, ui: Ui, rect: Rect, channel: Channel) -> None:
        """With each lap's value at the cursor above it."""
        distance, (label, unit, rows) = self._overlay.distance, channel
        if unit == "km/h":
            unit = ui.host.speed_unit
            rows = rows * (SPEED_UNITS[unit] / SPEED_UNITS["km/h"])
        title = f"{label}, {unit}"
        at = min(int(np.searchsorted(distance, self.cursor)), len(distance) - 1)
        series = [
            Series(distance, row, compared_lap.color, width=1.5)
            for row, compared_lap in zip(rows, self._lappers, strict=True)
        ]
        line_plot(
            ui, rect, series, x_label="m", y_label=title, cursor=self.cursor,
            on_cursor=self.seek,
        )  # fmt: skip
        heading = rect.cut_top(_HEADING)[0].cut_left(text_width(title, theme.LABEL), 4)[1]
        step = min(44, heading.width / len(series))
        spots = heading.cut_right(step * len(series))[0].columns(len(series), 0)
        decimals = (2 if len(series) < 4 else 1) if unit == "s" else 0
        for spot, value, each in zip(spots, rows[:, at], series, strict=True):
            if not np.isnan(value):
                ui.paint.label(f"{value:z.{decimals}f}", spot, theme.LABEL, each.color, "right")
