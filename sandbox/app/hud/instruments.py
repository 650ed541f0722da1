"""The instruments that need only frames, and so serve a replay as well as a drive."""

from collections.abc import Sequence

from sandbox.app.hud.dash import Driver, draw_dash
from sandbox.app.hud.layout import Layout
from sandbox.app.hud.minimap import draw_minimap
from sandbox.app.hud.panel import Panel
from sandbox.app.hud.tires import NEXT_TIRE_VIEW, TireView, draw_tires
from sandbox.app.input.actions import Action
from sandbox.app.ui.context import Ui
from sandbox.app.world.arrows import draw_arrow_legend
from sandbox.app.world.scene import Scene
from sandbox.core import palette
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.vehicle.setup import CarSetup


class Instruments:
    """The tire graphs, the dash and the minimap that go with a scene."""

    def __init__(self, scene: Scene) -> None:
        self.tire_view: TireView = "angle"
        self._scene = scene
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
        ghost: Pose | None = None, driver: Driver | None = None,
    ) -> None:  # fmt: skip
        """Frames are one a tick, newest last. A replay has no driver."""
        paint, frame, unit = ui.paint, frames[-1], ui.app.settings.speed_unit

        def tires() -> None:
            draw_tires(paint, layout.tires, car, frames, self.tire_view)

        def others() -> None:
            dots = [(ghost, palette.GHOST)] if ghost else []
            dots.append((Pose(frame.x, frame.y, frame.heading), palette.CAR))
            draw_minimap(paint, layout.minimap, self._scene.track, dots)
            draw_dash(paint, layout.dash, car, frames, unit, driver or Driver())
            if self._scene.shows_arrows:
                draw_arrow_legend(paint, layout.legend)

        self._tires.draw(paint, frame.time, (layout, self.tire_view), tires)
        self._others.draw(paint, frame.time, (layout, self._scene.shows_arrows), others)
