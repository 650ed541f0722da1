"""A run under the player's control: real time and input go in, ticks, sound and rumble come out."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sandbox.app.application import App
from sandbox.core.controls import REVERSE, Controls
from sandbox.core.frame import Frame, Hit
from sandbox.core.maths import lerp_pose
from sandbox.drivers.reversing import BrakeToReverse
from sandbox.game.run import Run
from sandbox.game.timestep import FixedTimestep
from sandbox.render.tire_effects import thickness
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


class PlayerDriver:
    """The driver that is a person at the keys or a pad."""

    def __init__(self, app: App) -> None:
        self.asked = Controls()
        """The latest controls, before the assist."""
        self._app = app
        self._chosen: int | None = None
        self._backing_up = BrakeToReverse()

    def shift(self, steps: int, frame: Frame, car: CarSetup) -> None:
        gear = (frame.gear if self._chosen is None else self._chosen) + steps
        self._chosen = max(REVERSE, min(gear, len(car.drivetrain.gears)))

    def drive(self, frame: Frame, others: Sequence[Frame] = ()) -> Controls:
        """Between shifts, a manual box stays in the gear that the car is in,
        so it follows a reset, a rewind or the robot's driving."""
        chosen, self._chosen = self._chosen, None
        controls = self._app.input.controls()
        if self._app.settings.manual_gears:
            controls = replace(controls, gear=frame.gear if chosen is None else chosen)
        self.asked = self._backing_up.apply(controls, frame)
        return self.asked


INTERVAL = 0.1
LONGEST = 120.0
"""Seconds."""


class Trail:
    def __init__(self) -> None:
        self.frames: deque[Frame] = deque(maxlen=round(LONGEST / INTERVAL))

    def follow(self, frame: Frame) -> None:
        """An earlier frame undoes what came after it."""
        frames = self.frames
        while frames and frames[-1].time > frame.time:
            frames.pop()
        if not frames or (frame.time - frames[-1].time >= INTERVAL and frame.speed > 0.1):
            frames.append(frame)


REWIND_SPEED = 2


class Drive:
    def __init__(self, app: App, run: Run) -> None:
        self.run = run
        self.driver = PlayerDriver(app)
        self.trail = Trail()
        self.is_rewinding = False
        self._app = app
        self._timestep = FixedTimestep()
        self._feedback = Feedback(app)

    @property
    def shown(self) -> Frame:
        """The latest frame, with the car where it is between two ticks."""
        x, y, heading = lerp_pose(self.run.previous, self.run.frame, self._timestep.share)
        return self.run.frame._replace(x=x, y=y, heading=heading)

    @property
    def shown_lap_time(self) -> float:
        """The lap clock at the moment that `shown` is of."""
        lag = (self.run.frame.time - self.run.previous.time) * (1 - self._timestep.share)
        return max((self.run.timer.time or 0.0) - lag, 0.0)

    def advance(self, seconds: float) -> None:
        app, run, ticks = self._app, self.run, self._timestep.ticks(seconds)
        self.is_rewinding = app.input.held("rewind")
        if self.is_rewinding:
            run.rewind(REWIND_SPEED * ticks)
        else:
            hits = [
                hit for _ in range(ticks) for hit in run.step(self.driver.drive(run.frame)).hits
            ]
            self._feedback.give(run.car, run.frame, hits, seconds)
        self.trail.follow(run.frame)
