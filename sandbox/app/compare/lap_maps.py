"""The pictures beside a lap's plots: the whole track, the cars close up, and the g-g plot."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from sandbox.core import palette
from sandbox.core.maths import GRAVITY, Pose
from sandbox.core.palette import Color
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Control, Pointer
from sandbox.gui.painter import Painter
from sandbox.gui.plot import Range
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.lab.lap_trace import LapTrace
from sandbox.lab.overlay import Corner
from sandbox.render.cars import draw_ghost
from sandbox.render.props import draw_props
from sandbox.render.track_picture import TrackPicture
from sandbox.scenery.course import ground_color
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

_CLOSE_UP_METERS = 24
_TAIL_SECONDS = 1.5
_TAG_RADIUS = 8
_MOST_DOTS = 700


class ComparedLap(NamedTuple):
    trace: LapTrace
    car: CarSetup
    color: Color

    def between(self, span: Range, *keys: str) -> np.ndarray:
        """A row for each sample between two distances, and a column for each key."""
        inside = (span[0] <= self.trace.distance) & (self.trace.distance <= span[1])
        return np.column_stack([self.trace.values[key][inside] for key in keys])


class LapMaps:
    def __init__(
        self, track: Track, corners: Sequence[Corner], laps: Sequence[ComparedLap]
    ) -> None:
        self._track, self._corners, self._laps = track, corners, laps
        self._near, self._far = TrackPicture(), TrackPicture()

    def draw_close_up(self, paint: Painter, rect: Rect, center: Pose, time: float) -> None:
        paint.rect(rect, ground_color(self._track.spec))
        view = View(rect, center.x, center.y, min(rect.width, rect.height) / _CLOSE_UP_METERS)
        with paint.clip(rect), paint.world(view):
            self._near.draw(paint, self._track)
            draw_props(paint, self._track)
            for trace, car, color in self._laps:
                tail = [trace.pose_at(t)[:2] for t in np.linspace(time - _TAIL_SECONDS, time, 12)]
                paint.lines(tail[:-1], tail[1:], color, 2 * paint.px)
                steer = trace.value_at("steer_angle", time)
                draw_ghost(paint, car, trace.pose_at(time), steer, color)

    def draw_whole(
        self, ui: Ui, rect: Rect, time: float, span: Range, lead: LapTrace,
        seek: Callable[[float], object],
    ) -> None:  # fmt: skip
        """With the cars' lines over the span. A click or a drag seeks on the lead's lap."""
        paint = ui.paint
        view = View.fitting(rect.inset(12), self._track.bounds)._replace(rect=rect)

        def follow(pointer: Pointer) -> None:
            x, y = view.to_world(pointer.x, pointer.y)
            seek(
                float(lead.distance[np.hypot(lead.values["x"] - x, lead.values["y"] - y).argmin()])
            )

        ui.add(Control("map", rect, press=follow, drag=follow))
        paint.rect(rect, ground_color(self._track.spec))
        with paint.clip(rect), paint.world(view):
            self._far.draw(paint, self._track)
        paint.rect(rect, palette.fade(palette.BACKDROP, 0.4))  # so that the lines stand out
        with paint.clip(rect), paint.world(view):
            for lap in self._laps:
                line = lap.between(span, "x", "y")
                paint.polyline(line[:: 1 + len(line) // _MOST_DOTS], lap.color, 1.5 * paint.px)
        with paint.clip(rect):
            self._draw_corner_numbers(paint, view)
            for trace, _, color in self._laps:
                _draw_marker(paint, *view.to_screen(*trace.pose_at(time)[:2]), color)

    def _draw_corner_numbers(self, paint: Painter, view: View) -> None:
        """One that would cover another is left out."""
        taken: list[Rect] = []
        for corner in self._corners:
            x, y = view.to_screen(corner.x, corner.y)
            tag = Rect(x, y, 0, 0).inset(-_TAG_RADIUS)
            if not any(map(tag.overlaps, taken)):
                taken.append(tag)
                paint.circle(x, y, _TAG_RADIUS, theme.GLASS)
                paint.text(str(corner.number), x, y, theme.TINY, align="center")


def draw_g_g(
    paint: Painter,
    rect: Rect,
    laps: Sequence[ComparedLap],
    span: Range,
    cursor: float,
    reach: float,
) -> None:
    """Each car's acceleration over the span, seen from above with its nose up, out to `reach` g."""
    paint.rect(rect, palette.PANEL, theme.PANEL_RADIUS)
    paint.text("g-g", rect.x + 10, rect.y + 14, theme.LABEL, palette.MUTED)
    (x, y), radius = rect.center, min(rect.width, rect.height) / 2 - 18
    paint.rect(Rect(x - radius, y, 2 * radius, 1), palette.RAISED)
    paint.rect(Rect(x, y - radius, 1, 2 * radius), palette.RAISED)
    for ring in range(1, ceil(2 * reach) + 1):
        color = palette.RAISED if ring % 2 else palette.RULE
        paint.circle(x, y, radius * ring / 2 / reach, color, stroke=1)
    scale, keys = -radius / reach / GRAVITY, ("accel_lat", "accel_long")
    with paint.clip(rect):
        for lap in laps:
            dots = lap.between(span, *keys) * scale + (x, y)
            paint.circles(dots[:: 1 + len(dots) // _MOST_DOTS], 1.3, palette.fade(lap.color, 0.55))
        for trace, _, color in laps:
            across, up = (trace.value_at(key, trace.time_at(cursor)) * scale for key in keys)
            _draw_marker(paint, x + across, y + up, color)
    paint.text("drive", x, y - radius - 9, theme.TINY, palette.FAINT, "center")
    paint.text("brake", x, y + radius + 9, theme.TINY, palette.FAINT, "center")
    paint.text(
        f"to {reach:g} g", rect.right - 8, rect.bottom - 12, theme.TINY, palette.MUTED, "right"
    )


def _draw_marker(paint: Painter, x: float, y: float, color: Color) -> None:
    paint.circle(x, y, 6.5, palette.BACKDROP)
    paint.circle(x, y, 5, color)
