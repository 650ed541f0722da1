"""The two views of laps in progress: close behind the cars, and the whole track."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from sandbox.app import theme
from sandbox.app.ui.context import Ui
from sandbox.app.ui.control import Control, Pointer
from sandbox.app.ui.painter import Painter
from sandbox.app.ui.rect import Rect
from sandbox.app.ui.view import View
from sandbox.app.world.car import draw_ghost
from sandbox.app.world.furniture import draw_props
from sandbox.app.world.ground import ground_color
from sandbox.app.world.track_picture import TrackPicture
from sandbox.core import palette
from sandbox.core.maths import Pose
from sandbox.core.palette import Color
from sandbox.lab.corners import Corner
from sandbox.lab.traces import Trace
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

_CLOSE_UP_METERS = 24
_TAIL_SECONDS = 1.5
_TAG_RADIUS = 8


class Lapper(NamedTuple):
    trace: Trace
    car: CarSetup
    color: Color


class LapMaps:
    def __init__(self, track: Track, corners: Sequence[Corner], lappers: Sequence[Lapper]) -> None:
        self._track, self._corners, self._lappers = track, corners, lappers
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
        self, ui: Ui, rect: Rect, time: float, lead: Trace, seek: Callable[[float], object]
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
