"""Laps driven together as ghosts, beside their channels by distance or their table by corner."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil

import numpy as np

from sandbox.app.application import App
from sandbox.app.compare.channel_picker import ChannelPicker, ShownChannels
from sandbox.app.compare.lap_maps import ComparedLap, LapMaps, draw_g_g
from sandbox.app.compare.result_tables import TableRow, draw_splits, draw_table
from sandbox.app.settings import SPEED_UNITS
from sandbox.core import palette
from sandbox.core.maths import clamp, ramp
from sandbox.core.text import clock_text
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.plot import Axes, Series, line_plot
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import paragraph_height, text_width
from sandbox.lab.channels import CHANNELS, Channel
from sandbox.lab.overlay import Overlay
from sandbox.lab.splits import LapSection, Measure, describe_laps, splits_of
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

_MAP_SHARE = 0.33
_MOST_IN_A_COLUMN = 6
_MOST_WORDS = 5 * theme.BODY.line_height
_HEADING = 18
_REST = 1.5
"""Seconds at the finish before the lap starts over."""
_NARROWEST = 20.0
"""Meters across a plot at the closest zoom."""
_WHEEL_ZOOM = 1.25
_MEASURES: dict[Measure, str] = {"time": "Time", "points": "Points"}


class LapView:
    def __init__(
        self, app: App, track: Track, overlay: Overlay, cars: Mapping[str, CarSetup], *,
        measures: Sequence[Measure] = ("time",), notes: Sequence[str] = (),
        facts: Sequence[TableRow] = (),
    ) -> None:  # fmt: skip
        """`cars` is the whole lineup by name, with any that has no lap, to keep their colors."""
        colors = dict(zip(cars, palette.SERIES_COLORS, strict=False))
        self._app, self._overlay, self._notes, self._facts = app, overlay, notes, facts
        self._laps = [ComparedLap(t, cars[t.name], colors[t.name]) for t in overlay.traces]
        self._maps = LapMaps(track, overlay.corners, self._laps)
        self._lead = max(overlay.traces, key=lambda trace: round(trace.distance[-1], -1))
        """The cursor follows the first lap that goes all the way."""
        self._duration = max(trace.duration for trace in overlay.traces)
        self._splits = {each: splits_of(overlay, each, self._speed) for each in measures}
        self._sentences = {measure: describe_laps(overlay, measure) for measure in measures}
        self._measure, self._pane = measures[0], "channels"
        self._whole = float(overlay.distance[0]), float(overlay.distance[-1])
        self.span = self._whole
        """The distances that the plots show."""
        self.time = 0.0
        self.is_playing = True

    @property
    def _speed(self) -> Channel:
        """In the player's unit."""
        unit = self._app.speed_unit
        return CHANNELS["speed"]._replace(unit=unit, scale=SPEED_UNITS[unit])

    @property
    def cursor(self) -> float:
        return self._lead.distance_at(self.time)

    def seek(self, distance: float) -> None:
        self._scrub(self._lead.time_at(distance))

    def toggle(self) -> None:
        self.is_playing = not self.is_playing

    def update(self, seconds: float) -> None:
        if self.is_playing:
            self.time = (self.time + seconds) % (self._duration + _REST)
            self._keep_cursor_in_view()

    def _scrub(self, time: float) -> None:
        self.time, self.is_playing = time, False
        self._keep_cursor_in_view()

    def _zoom(self, factor: float, about: float) -> None:
        (start, end), whole = self.span, self._whole[1] - self._whole[0]
        width = min(max((end - start) / factor, _NARROWEST), whole)
        self._show_from(about - width * ramp(about, start, end), width)

    def _zoom_at_cursor(self, factor: float) -> None:
        self._zoom(factor, self.cursor)
        self._keep_cursor_in_view()

    def _show_from(self, start: float, width: float) -> None:
        start = clamp(start, self._whole[0], self._whole[1] - width)
        self.span = start, start + width

    def _keep_cursor_in_view(self) -> None:
        start, end = self.span
        self._show_from(clamp(start, self.cursor - (end - start), self.cursor), end - start)

    def _inspect(self, section: LapSection) -> None:
        self.span, self._pane = (section.start, section.end), "channels"
        self.seek(section.start)

    def draw(self, ui: Ui, rect: Rect) -> None:
        left, right = rect.cut_left(round(rect.width * _MAP_SHARE), 12)
        transport, left = left.cut_bottom(theme.ROW, theme.GAP)
        lower, whole = left.cut_bottom(round(left.height * 0.42), theme.GAP)
        close_up, g_g = lower.columns(2)
        self._maps.draw_whole(ui, whole, self.time, self.span, self._lead, self.seek)
        self._maps.draw_close_up(ui.paint, close_up, self._lead.pose_at(self.time), self.time)
        draw_g_g(ui.paint, g_g, self._laps, self.span, self.cursor, self._overlay.g_reach)
        self._draw_transport(ui, transport)

        ui.panel(right)
        tools, body = right.inset(12, 10).cut_top(28, 6)
        panes = {"channels": "Channels", "corners": "Corners"}
        panes |= {"runs": "Details"} if self._facts else {}
        switch, tools = tools.cut_left(84 * len(panes), theme.GAP)
        widgets.choice(ui, switch, panes, self._pane, partial(setattr, self, "_pane"))
        names = [(lap.trace.name, lap.color) for lap in self._laps]
        if self._pane == "channels":
            self._draw_channel_tools(ui, tools)
            self._draw_channels(ui, body)
        elif self._pane == "corners":
            if len(self._splits) > 1:
                choose = partial(setattr, self, "_measure")
                widgets.choice(ui, tools.cut_right(140)[0], _MEASURES, self._measure, choose)
            body = self._draw_outcome(ui, body)
            splits = self._splits[self._measure]
            draw_splits(ui, body, names, splits, self._measure, self.cursor, self._inspect)
        else:
            draw_table(ui, body, "Run", names, self._facts)

    def _draw_outcome(self, ui: Ui, rect: Rect) -> Rect:
        """Returns the room left. The table's last row says the same about a long lineup."""
        words = " ".join((*self._notes, *self._sentences[self._measure]))
        if paragraph_height(words, theme.BODY, rect.width) > _MOST_WORDS:
            words = " ".join(self._notes)
        if not words:
            return rect
        height = ui.paint.paragraph(words, rect.inset(theme.GAP, 0)._replace(height=_MOST_WORDS))
        return rect.cut_top(height, theme.GAP)[1]

    def _draw_transport(self, ui: Ui, row: Rect) -> None:
        button, rest = row.cut_left(68, 4)
        clock, slider = rest.cut_right(52, 4)
        time = min(self.time, self._duration)
        widgets.button(ui, button, "Pause" if self.is_playing else "Play", self.toggle, name="play")
        widgets.slider(ui, slider, time, 0, self._duration, self._scrub, name="lap time")
        ui.paint.label(clock_text(time), clock, color=palette.MUTED, align="right")

    def _draw_channel_tools(self, ui: Ui, row: Rect) -> None:
        is_zoomed = self.span[1] - self.span[0] < self._whole[1] - self._whole[0] - 1e-6
        pick, row = row.cut_left(84, theme.GAP)
        widgets.button(
            ui, pick, "Choose…", lambda: self._app.push(ChannelPicker(self._app, self._overlay)),
            tip="Choose which channels are plotted",
        )  # fmt: skip
        for label, width, factor in ("Whole lap", 88, 1e-6), ("+", 28, 2.0), ("−", 28, 0.5):
            spot, row = row.cut_right(width, 4)
            zoom = partial(self._zoom_at_cursor, factor)
            tip = "The mouse wheel over a plot zooms too"
            widgets.button(ui, spot, label, zoom, enabled=is_zoomed or factor > 1, tip=tip)
        place = row.inset(theme.GAP, 0)
        ui.paint.label(f"At {self.cursor:z,.0f} m", place, theme.LABEL, palette.MUTED, "right")

    def _draw_channels(self, ui: Ui, rect: Rect) -> None:
        keys = self._app.shared(ShownChannels).among(self._overlay)
        if not keys:
            return
        across = ceil(len(keys) / _MOST_IN_A_COLUMN)
        for column, place in enumerate(rect.columns(across, theme.PAD)):
            numbers, place = place.cut_top(10)
            ruler, stack = place.cut_bottom(_HEADING)
            cells = stack.rows(ceil(len(keys) / across), 2)
            for cell, key in zip(cells, keys[column::across], strict=False):
                is_last = key == keys[column::across][-1]
                cell = cell._replace(height=cell.height + ruler.height * is_last)
                axes = self._draw_channel(ui, cell, key, is_last)
            self._number_corners(ui, axes, numbers.center_y)

    def _draw_channel(self, ui: Ui, rect: Rect, key: str, is_last: bool) -> Axes:
        """With each lap's value at the cursor above it."""
        distance, rows, channel = self._overlay.distance, self._overlay.channels[key], CHANNELS[key]
        if key == "speed":
            rows, channel = rows * (self._speed.scale / channel.scale), self._speed
        first, last, at = np.searchsorted(distance[:-1], (*self.span, self.cursor))
        shown = slice(max(first - 1, 0), last + 1)
        series = [
            Series(distance[shown], row[shown], lap.color, width=1.5)
            for row, lap in zip(rows, self._laps, strict=True)
        ]
        axes = line_plot(
            ui, rect, series, x_label="m" * is_last, y_label=channel.title, x_range=self.span,
            cursor=self.cursor, on_cursor=self.seek, x_numbers=is_last,
            bands=[(corner.start, corner.end) for corner in self._overlay.corners],
            on_zoom=lambda steps, about: self._zoom(_WHEEL_ZOOM**steps, about),
        )  # fmt: skip
        heading = rect.cut_top(_HEADING)[0].cut_left(text_width(channel.title, theme.LABEL), 4)[1]
        step = min(52, heading.width / len(series))
        spots = heading.cut_right(step * len(series))[0].columns(len(series), 0)
        for spot, value, lap in zip(spots, rows[:, at], self._laps, strict=True):
            if not np.isnan(value):
                text = f"{value:z.{channel.decimals}f}"
                ui.paint.label(text, spot, theme.LABEL, lap.color, "right")
        return axes

    def _number_corners(self, ui: Ui, axes: Axes, y: float) -> None:
        free = axes.area.x + 6
        for corner in self._overlay.corners:
            x = axes.to_screen(corner.apex, 0)[0]
            if free <= x <= axes.area.right - 6:
                free = x + 18
                ui.paint.text(str(corner.number), x, y, theme.TINY, palette.MUTED, "center")
