"""A replay as it is seen and heard at the playhead, for the viewer and for videos."""

from functools import cache, partial
from math import inf
from typing import Literal

from PIL import Image

from sandbox.app import viewpoints
from sandbox.app.hud.readout import car_colors
from sandbox.app.review.playback_view import PlaybackView
from sandbox.app.sound.scene import HeardCar, SoundScene
from sandbox.core.clock import TICK_RATE
from sandbox.core.maths import lerp
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.render.follow_camera import CameraMode
from sandbox.render.free_camera import FreeCamera
from sandbox.render.perspective import Perspective
from sandbox.render.scene import SceneCar
from sandbox.render.tv_camera import TvCamera
from sandbox.replay.model import Replay
from sandbox.replay.player import ReplayPlayer
from sandbox.track.compiled import Track

ReplayCamera = Literal["tv"] | CameraMode | FreeCamera
HISTORY_TICKS = 5 * TICK_RATE
"""For the graphs, and for the marks and smoke after a jump."""


class ReplayShow:
    def __init__(self, replay: Replay, followed: int | None = None) -> None:
        self.replay, self.player = replay, ReplayPlayer(replay)
        self.track = replay.mode.course(Track(replay.track))
        self.playback = PlaybackView(self.track, 0.0, replay.duration)
        people = [index for index, car in enumerate(replay.cars) if not car.is_rival]
        self._colors = car_colors([car.setup for car in replay.cars], people)
        self.followed = next(iter(people), 0) if followed is None else followed
        """The car with the camera and the instruments."""
        self.camera: ReplayCamera = "tv"
        self._tv = cache(partial(TvCamera, self.track, replay))
        self.player.simulate(1)
        self.update(inf)

    @property
    def is_ready(self) -> bool:
        """Whether the player has worked out the frames up to the playhead."""
        return self.playback.tick < self.player.length

    @property
    def own(self) -> SceneCar:
        return self.playback.cars[self.followed]

    @property
    def cars(self) -> list[SceneCar]:
        """The followed one first."""
        return [self.own, *(car for car in self.playback.cars if car is not self.own)]

    def catch_up(self) -> None:
        """Work out the frames up to the playhead, however long that takes."""
        self.player.simulate(max(self.playback.tick + 1 - self.player.length, 0))

    def update(self, seconds: float) -> None:
        """Bring everything to the playhead, or as near it as is ready."""
        player, cars = self.player, self.replay.cars
        tick = min(self.playback.tick, player.length - 1)
        self.histories = [player.frames(tick - HISTORY_TICKS, tick, n) for n in range(len(cars))]
        setups, self.props = player.setups_and_props(tick)
        labels = [car.name if len(cars) > 1 else "" for car in cars]
        looks = list(zip(setups, self._colors, labels, strict=True))
        if self.camera != "tv" and not isinstance(self.camera, FreeCamera):
            self.playback.camera.mode = self.camera
        self.playback.follow(looks, self.histories, seconds, self.followed)

    def view(self, rect: Rect) -> View | Perspective:
        if isinstance(self.camera, FreeCamera):
            return self.camera.view(self.track, rect, self.own.frame)
        if self.camera == "tv":
            frames = [car.frame for car in self.playback.cars]
            return self._tv(self.followed).view(rect, self.own.frame.time, frames)
        return self.playback.camera.view(rect)

    def sound(self) -> SoundScene:
        own = self.own.frame
        listener = viewpoints.listener_at(self.view(Rect(0, 0, 16, 9)), own)
        if self.camera == "tv" and self._tv(self.followed).is_trackside(own.time):
            # It stands still, for the Doppler shift, and hears a car as nearer than it is.
            place, z = (listener.position + complex(own.x, own.y)) / 2, lerp(listener.z, own.z, 0.5)
            listener = listener._replace(position=place, z=z, velocity=0j)
        heard = [HeardCar(car.setup, car.frame, car.frame.hits) for car in self.playback.cars]
        return SoundScene(heard, [listener], self.playback.speed)

    def photograph(self, paint: Painter, size: tuple[int, int]) -> Image.Image:
        """With no instruments, and no tags: a zone's name may be that of a real street."""
        scene = self.playback.scene
        scene.shows_tags = False
        return scene.photograph(paint, self.view(Rect(0, 0, *size)), self.cars, self.props)
