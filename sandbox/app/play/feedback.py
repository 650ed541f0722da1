"""What the player hears and feels of the car."""

from collections.abc import Iterable

from sandbox.app.application import App
from sandbox.app.world.smoke import thickness
from sandbox.core.frame import Frame, Hit
from sandbox.vehicle.setup import CarSetup

SLIDE_RUMBLE = 0.35
OFF_ROAD_RUMBLE = 0.3
HARDEST_HIT = 3.0
"""A hit that changes the car's speed by this much shakes the pad with all its strength."""
JOLT_SECONDS = 0.3


class Feedback:
    def __init__(self, app: App) -> None:
        self._app = app
        self._jolt = 0.0

    def give(self, car: CarSetup, frame: Frame, hits: Iterable[Hit], seconds: float) -> None:
        """Once a drawn frame, with the hits of all its ticks."""
        sound = self._app.sound
        sound.follow(frame, car)
        self._jolt = max(self._jolt - seconds / JOLT_SECONDS, 0.0)
        for hit in hits:
            sound.impact(hit.impulse, hit.is_wall)
            self._jolt = max(self._jolt, min(hit.impulse / car.body.mass / HARDEST_HIT, 1.0))
        slide = SLIDE_RUMBLE * max(map(thickness, frame.wheels))
        bumps = OFF_ROAD_RUMBLE * (not frame.on_road and frame.speed > 2)
        self._app.input.rumble(max(self._jolt, slide, bumps))
