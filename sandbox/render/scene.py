"""The world as a driver sees it, for the game and for replays."""

from collections.abc import Iterable

from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.render.camera import ChaseCamera
from sandbox.render.cars import draw_car, draw_ghost, draw_wheel_arrows
from sandbox.render.tire_effects import TireEffects
from sandbox.render.track_picture import TrackPicture
from sandbox.render.trackside import draw_props
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

GhostCar = tuple[CarSetup, Pose, float]
"""With its steering angle."""


class Scene:
    """It leaves the ground bare: set the screen's background to `ground_color`."""

    def __init__(self, track: Track) -> None:
        self.track = track
        self.camera = ChaseCamera()
        self.traces = TireEffects()
        self.shows_arrows = False
        self._picture = TrackPicture()

    def follow(self, car: CarSetup, frame: Frame, seconds: float) -> None:
        """Once a drawn frame, with the real time that it took."""
        self.camera.follow(frame, seconds)
        self.traces.follow(car, frame)

    def draw(
        self, paint: Painter, rect: Rect, car: CarSetup, frame: Frame,
        props: Iterable[Pose] | None = None, ghost: GhostCar | None = None,
    ) -> None:  # fmt: skip
        with paint.world(self.camera.view(rect)):
            self._picture.draw(paint, self.track)
            self.traces.draw(paint)
            draw_props(paint, self.track.spec, props)
            if ghost:
                draw_ghost(paint, *ghost)
            draw_car(paint, car, frame)
            if self.shows_arrows:
                draw_wheel_arrows(paint, car, frame)
        paint.context.flush()  # the renderer fills the world in while Python paints the HUD
