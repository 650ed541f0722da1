"""The robot: it plans once for a car and a track, then drives from wherever the car is."""

from math import copysign
from typing import Literal

from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import ramp
from sandbox.drivers.robot.corridor import gate_samples
from sandbox.drivers.robot.envelope import Envelope
from sandbox.drivers.robot.gears import DriftGears
from sandbox.drivers.robot.lines import drift_line, racing_line
from sandbox.drivers.robot.path import Tracker
from sandbox.drivers.robot.pilot import Pilot
from sandbox.drivers.robot.speed import (
    DRIFT_PACE,
    GRIP_PACE,
    drift_angle,
    speed_limits,
    surfaces_along,
)
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

Style = Literal["grip", "drift"]

DECISION_TICKS = 2
ANGLE_PREVIEW = 0.5


class Robot:
    """Drives with the assist off. Give it every frame."""

    def __init__(self, car: CarSetup, track: Track, style: Style) -> None:
        body = car.body
        self._drifts = style == "drift"
        self.path = (
            drift_line(track, body.width, body.length)
            if self._drifts
            else racing_line(track, body.width)
        )
        self._envelope = envelope = Envelope(car)
        pace = DRIFT_PACE if self._drifts else GRIP_PACE
        limits = speed_limits(envelope, self.path, surfaces_along(self.path, track), pace)
        self._tracker = Tracker(self.path, limits)
        self._pilot = Pilot(car, envelope, self._tracker, DECISION_TICKS)
        self._gears = DriftGears(car)
        self._gates = len(gate_samples(track)) - 1
        self._gates_per_meter = self._gates / track.length
        self._ticks = 0
        self._controls = Controls()

    def drive(self, frame: Frame) -> Controls:
        if self._ticks % DECISION_TICKS == 0:
            self._controls = self._decide(frame)
        self._ticks += 1
        return self._controls

    def _decide(self, frame: Frame) -> Controls:
        pilot = self._pilot
        self._tracker.index = min(int(frame.distance * self._gates_per_meter), self._gates - 1)
        pilot.look(frame)
        if not self._drifts:
            return pilot.drive()
        angle = self._angle(frame.speed)
        return pilot.drive(angle, self._gears.choose(pilot.motion, angle))

    def _angle(self, speed: float) -> float:
        pilot = self._pilot
        bend = self._tracker.ahead(speed * ANGLE_PREVIEW)[0] + 0.5 * pilot.correction
        load = speed * speed * abs(bend) / pilot.cornering
        angle = drift_angle(self._envelope, pilot.motion.surface, speed, load)
        return copysign(angle, bend)
