"""A person at this machine: their controls, their camera, and what they hear and feel."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import copysign

from sandbox.app.application import App
from sandbox.app.hud.notices import Notices
from sandbox.app.input.devices import PlayerInput
from sandbox.core.clock import TICK
from sandbox.core.controls import REVERSE, Controls
from sandbox.core.frame import Frame, Hit
from sandbox.core.maths import clamp
from sandbox.drivers.reversing import BrakeToReverse
from sandbox.game.run import CarEntry, Seat
from sandbox.render.camera import ChaseCamera
from sandbox.render.tire_effects import thickness
from sandbox.vehicle.setup import CarSetup

SLIDE_RUMBLE = 0.35
OFF_ROAD_RUMBLE = 0.3
HARDEST_HIT = 3.0
"""A hit that changes the car's speed by this much shakes the pad with all its strength."""
JOLT_SECONDS = 0.3


class PlayerDriver:
    """The `Driver` that is a person at the keys or a pad."""

    def __init__(self, app: App, devices: PlayerInput) -> None:
        self.asked = Controls()
        """The latest controls, before the assist."""
        self._app, self._devices = app, devices
        self._chosen_gear: int | None = None
        self._backing_up = BrakeToReverse()

    def shift(self, steps: int, frame: Frame, car: CarSetup) -> None:
        gear = (frame.gear if self._chosen_gear is None else self._chosen_gear) + steps
        self._chosen_gear = max(REVERSE, min(gear, len(car.drivetrain.gears)))

    def drive(self, frame: Frame, others: Sequence[Frame] = ()) -> Controls:
        """Between shifts, a manual box stays in the gear that the car is in, so it follows a
        reset, a rewind or the robot's driving."""
        settings, controls = self._app.settings, self._devices.controls()
        chosen, self._chosen_gear = self._chosen_gear, None
        if settings.steering_sensitivity != 1:
            controls = replace(controls, steer=self._steer(controls.steer))
        if settings.manual_gears:
            controls = replace(controls, gear=frame.gear if chosen is None else chosen)
        self.asked = self._backing_up.apply(controls, frame)
        return self.asked

    def _steer(self, steer: float) -> float:
        """Sensitivity bends a stick's response. Below 1, full steering also takes up to half a
        second to build, which is what a key can feel. Letting go is always immediate."""
        sensitivity = self._app.settings.steering_sensitivity
        wanted = abs(steer) ** (1 / sensitivity)
        if sensitivity < 1:
            held = max(self.asked.steer * copysign(1, steer), 0.0)
            wanted = min(wanted, held + TICK / (1 - sensitivity))
        return copysign(wanted, steer)


class LocalPlayer:
    seat: Seat

    def __init__(self, app: App, index: int, players: int) -> None:
        self.name = "You" if players == 1 else f"Player {index + 1}"
        self.input = app.input.player(index, players)
        self.camera = ChaseCamera()
        self.notices = Notices()
        self.driver = PlayerDriver(app, self.input)
        self._app, self._has_the_speakers = app, index == 0
        self._jolt = 0.0

    def entry(self, setup: CarSetup) -> CarEntry:
        settings = self._app.settings
        return CarEntry(settings.as_driven(setup), settings.assist, self.driver, name=self.name)

    def give_feedback(self, hits: Iterable[Hit], seconds: float) -> None:
        """Once a drawn frame, with the hits of all its ticks."""
        sound, frame, setup = self._app.sound, self.seat.frame, self.seat.setup
        if self._has_the_speakers:
            sound.follow(frame, setup)
        self._jolt = max(self._jolt - seconds / JOLT_SECONDS, 0.0)
        for hit in hits:
            sound.impact(hit.impulse, hit.is_wall or hit.car is not None)
            self._jolt = clamp(hit.impulse / setup.body.mass / HARDEST_HIT, self._jolt, 1.0)
        slide = SLIDE_RUMBLE * max(map(thickness, frame.wheels))
        bumps = OFF_ROAD_RUMBLE * (not frame.on_road and frame.speed > 2)
        self.input.rumble(max(self._jolt, slide, bumps))
