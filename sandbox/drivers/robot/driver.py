"""The robot: it plans once for a car and a track, then drives from wherever the car is."""

from math import copysign
from typing import Literal

from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import ramp
from sandbox.drivers.robot.cadence import Decider
from sandbox.drivers.robot.envelope import Envelope
from sandbox.drivers.robot.gears import DriftGears
from sandbox.drivers.robot.lines import drift_line, racing_line
from sandbox.drivers.robot.path import Tracker
from sandbox.drivers.robot.pilot import Pilot
from sandbox.drivers.robot.recovery import Recovery
from sandbox.drivers.robot.speed import (
    GRIP_PACE,
    drift_angle,
    drift_pace,
    speed_limits,
    surfaces_along,
)
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

Style = Literal["grip", "drift"]

ARRIVED = 1.0
"""The planned speed falls below this only where an open road ends."""
PARKED = Controls(brake=1.0, handbrake=1.0)
ANGLE_PREVIEW = 0.3
GIVING_UP = 1.2, 1.08
"""Speed over the planned speed: where a drift has been given up for the brakes, and not yet."""


class Robot(Decider):
    """Drives with the assist off; give it every frame. `path` is the line that it has planned."""

    def __init__(self, car: CarSetup, track: Track, style: Style) -> None:
        body = car.body
        self._envelope = envelope = Envelope(car)
        self._drifts = style == "drift"
        if self._drifts:
            self.path, pace = drift_line(track, body.width, body.length), drift_pace(envelope)
        else:
            self.path, pace = racing_line(track, body.width), GRIP_PACE
        limits = speed_limits(envelope, self.path, surfaces_along(self.path, track), pace)
        self._tracker = Tracker(self.path, limits)
        self._pilot = Pilot(car, envelope, self._tracker, drifts=self._drifts)
        self._recovery = Recovery(car, track, self.path)
        self._gears = DriftGears(car, envelope)
        self._length = track.length

    def _decide(self, frame: Frame) -> Controls:
        pilot, recovery = self._pilot, self._recovery
        self._tracker.seek(frame.distance / self._length)
        pilot.look(frame)
        if pilot.guide.planned_speed < ARRIVED:
            return PARKED
        recovery.watch(frame, pilot.guide)
        if recovery.active:
            pilot.straighten()
            return recovery.drive(frame, pilot.guide)
        if not self._drifts:
            return pilot.drive()
        gear = self._gears.choose(pilot.motion, self._envelope.deepest_drift)
        return pilot.drive(self._drift_angle(), gear)

    def _drift_angle(self) -> float:
        pilot = self._pilot
        motion, guide = pilot.motion, pilot.guide
        load = guide.load(ANGLE_PREVIEW, correcting=0.5)
        angle = drift_angle(
            self._envelope, motion.surface, motion.speed, abs(load), pilot.slide.power
        )
        in_hand = ramp(motion.speed / guide.planned_speed, *GIVING_UP) * ramp(abs(load), 2.0, 1.4)
        return copysign(angle * in_hand, load)
