"""The instruments that need only frames, and so serve a replay as well as a drive."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import get_args

from sandbox.app.application import App
from sandbox.app.hud.dash import DriverDisplay, draw_dash, draw_slim_dash
from sandbox.app.hud.layout import CachedPanel, HudLayout, full_layout, hud_scale, slim_layout
from sandbox.app.hud.minimap import LEAST_HEIGHT, MapDot, draw_height_profile, draw_minimap
from sandbox.app.hud.readout import steady_frame
from sandbox.app.hud.tire_panel import (
    draw_slim_plots,
    draw_slim_readings,
    draw_tire_plots,
    draw_tire_readings,
)
from sandbox.app.input.bindings import Action
from sandbox.app.settings import HUD_SCALES, HudDetail, Settings, TireView
from sandbox.core.frame import Frame
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.render.cars import draw_arrow_legend
from sandbox.render.follow_camera import FollowCamera, next_mode
from sandbox.render.scene import Scene
from sandbox.vehicle.setup import CarSetup


@contextmanager
def hud_area(paint: Painter, view: Rect, settings: Settings, rows: int) -> Iterator[HudLayout]:
    """Inside, everything is painted at the player's HUD size."""
    is_slim = settings.hud != "full"
    scale = hud_scale(view, HUD_SCALES[settings.hud_size], is_slim)
    area = Rect(*(part / scale for part in view))
    with nullcontext() if scale == 1 else paint.scaled(scale):
        yield slim_layout(area, rows) if is_slim else full_layout(area, rows, settings.large_graphs)


def change_view(app: App, scene: Scene, cameras: Sequence[FollowCamera], action: Action) -> bool:
    """Obey the keys that change only what is shown. Returns whether the action was one."""
    steps = 0
    match action:
        case "zoom_in" | "zoom_out":
            steps = 1 if action == "zoom_in" else -1
        case "arrows":
            scene.shows_arrows = not scene.shows_arrows
            steps = 2 if scene.shows_arrows else -2  # they need room
        case "camera" if scene.shows_arrows:  # they hold the camera overhead
            return change_view(app, scene, cameras, "arrows")
        case "camera":
            app.change_settings(camera=next_mode(app.settings.camera))
        case "hud":
            app.change_settings(hud=_after(app.settings.hud, HudDetail))
        case "grip_view" | "graph_size" if app.settings.hud != "full":
            app.change_settings(hud="full")
        case "grip_view":
            app.change_settings(tire_view=_after(app.settings.tire_view, TireView))
        case "graph_size":
            app.change_settings(large_graphs=not app.settings.large_graphs)
        case _:
            return False
    for camera in cameras:
        camera.zoom(steps)
    return True


def _after(value: str, choices: object) -> str:
    values: tuple[str, ...] = get_args(choices)
    return values[(values.index(value) + 1) % len(values)]


class Instruments:
    """The tire graphs, the dash and the minimap of one view."""

    def __init__(self, app: App, scene: Scene) -> None:
        self.side_is_taken = False
        """Set while another panel lies where the height profile and the legend go."""
        self._app, self._scene = app, scene
        self._plots, self._readings = CachedPanel(turn=0), CachedPanel(turn=2)
        self._others = CachedPanel(turn=1)

    def draw(
        self, paint: Painter, layout: HudLayout, car: CarSetup, frames: Sequence[Frame],
        dots: Sequence[MapDot], driver: DriverDisplay | None = None,
    ) -> None:  # fmt: skip
        """Frames are one a tick, newest last, and so is this car's dot. A replay has no driver."""
        settings, frame, track = self._app.settings, frames[-1], self._scene.track

        def plots() -> None:
            if layout.is_slim:
                draw_slim_plots(paint, layout.tires, frames)
            else:
                draw_tire_plots(paint, layout.tires, car, frames, settings.tire_view)

        def readings() -> None:
            steady, keys = steady_frame(frames), self._panel_keys()
            if layout.is_slim:
                draw_slim_readings(paint, layout.tires, steady)
            else:
                draw_tire_readings(paint, layout.tires, car, steady, settings.tire_view, keys)

        def others() -> None:
            draw_minimap(paint, layout.minimap, track, dots)
            dash = draw_slim_dash if layout.is_slim else draw_dash
            dash(paint, layout.dash, car, frames, settings.speed_unit, driver or DriverDisplay())
            if self.side_is_taken:
                return
            if track.height >= LEAST_HEIGHT and not layout.is_slim:
                draw_height_profile(paint, layout.profile, track, frame.distance, dots[-1][2])
            if self._scene.shows_arrows:
                draw_arrow_legend(paint, layout.legend)

        self._plots.draw(paint, frame.time, (layout, settings.tire_view), plots)
        self._readings.draw(paint, frame.time, (layout, settings.tire_view), readings)
        key = layout, self._scene.shows_arrows, self.side_is_taken
        self._others.draw(paint, frame.time, key, others)

    def _panel_keys(self) -> str:
        size = "smaller" if self._app.settings.large_graphs else "larger"
        meanings: dict[Action, str] = {"grip_view": "view", "graph_size": size}
        labels = {self._app.input.label(action): text for action, text in meanings.items()}
        return "   ".join(f"{key}: {text}" for key, text in labels.items() if key)
