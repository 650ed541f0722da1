"""The minimap, and the set of instruments that need only frames and so serve replays too."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from sandbox.app.application import App
from sandbox.app.hud.dash import DriverDisplay, draw_dash
from sandbox.app.hud.layout import Layout, Panel
from sandbox.app.hud.tire_panel import NEXT_TIRE_VIEW, TireView, draw_tires
from sandbox.app.input.bindings import Action
from sandbox.core import palette
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose, clamp
from sandbox.core.palette import Color
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.render.cars import draw_arrow_legend
from sandbox.render.scene import Scene
from sandbox.track.arrays import Floats
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

PIECE = 5.0
"""Layout units of road in each straight piece."""


def draw_minimap(
    paint: Painter, rect: Rect, track: Track, cars: Iterable[tuple[Pose, Color]]
) -> None:
    """A car that has left the map waits at its edge."""
    inner = rect.inset(12)
    view = View.fitting(inner, track.bounds)
    road, (x0, y0, x1, y1) = _outline(track, view)
    paint.rect(rect, theme.GLASS, theme.PANEL_RADIUS)
    paint.polyline(road, palette.MUTED, 3)
    paint.line(x0, y0, x1, y1, palette.TEXT, 2)
    for pose, color in cars:
        x, y = view.to_screen(pose.x, pose.y)
        x, y = clamp(x, inner.x, inner.right), clamp(y, inner.y, inner.bottom)
        paint.circle(x, y, 5.5, palette.BACKDROP)
        paint.circle(x, y, 4, color)


@lru_cache(2)
def _outline(track: Track, view: View) -> tuple[Floats, tuple[float, ...]]:
    """The center line and the two ends of the finish line, on the screen."""

    def on_screen(distance: float, offset: float = 0.0) -> tuple[float, float]:
        return view.to_screen(*track.pose_at(distance, offset / view.zoom)[:2])

    count = int(clamp(track.length * view.zoom / PIECE, 24, 400))
    road = np.array([on_screen(distance) for distance in np.linspace(0, track.length, count)])
    return road, on_screen(track.length, 5) + on_screen(track.length, -5)


class Instruments:
    """The tire graphs, the dash and the minimap that go with a scene."""

    def __init__(self, app: App, scene: Scene) -> None:
        self.tire_view: TireView = "angle"
        self._app, self._scene = app, scene
        self._tires, self._others = Panel(turn=0), Panel(turn=1)

    def on_action(self, action: Action) -> bool:
        """Obey the keys that change only the view."""
        match action:
            case "zoom_in" | "zoom_out":
                self._scene.camera.zoom(1 if action == "zoom_in" else -1)
            case "arrows":
                self._scene.shows_arrows = not self._scene.shows_arrows
                self._scene.camera.zoom(2 if self._scene.shows_arrows else -2)  # they need room
            case "grip_view":
                self.tire_view = NEXT_TIRE_VIEW[self.tire_view]
            case _:
                return False
        return True

    def draw(
        self, ui: Ui, layout: Layout, car: CarSetup, frames: Sequence[Frame],
        ghost: Pose | None = None, driver: DriverDisplay | None = None,
    ) -> None:  # fmt: skip
        """Frames are one a tick, newest last. A replay has no driver."""
        paint, frame, unit = ui.paint, frames[-1], self._app.settings.speed_unit

        def tires() -> None:
            draw_tires(paint, layout.tires, car, frames, self.tire_view)

        def others() -> None:
            dots = [(ghost, palette.GHOST)] if ghost else []
            dots.append((Pose(frame.x, frame.y, frame.heading), palette.CAR))
            draw_minimap(paint, layout.minimap, self._scene.track, dots)
            draw_dash(paint, layout.dash, car, frames, unit, driver or DriverDisplay())
            if self._scene.shows_arrows:
                draw_arrow_legend(paint, layout.legend)

        self._tires.draw(paint, frame.time, (layout, self.tire_view), tires)
        self._others.draw(paint, frame.time, (layout, self._scene.shows_arrows), others)
