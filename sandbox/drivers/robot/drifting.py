"""Holds a chosen drift angle along a path, for the lab's tests and the school's lessons."""

from math import copysign

import numpy as np

from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import ramp
from sandbox.drivers.robot.cadence import Decider
from sandbox.drivers.robot.envelope import Envelope
from sandbox.drivers.robot.gears import DriftGears
from sandbox.drivers.robot.path import Path, Tracker
from sandbox.drivers.robot.pilot import Pilot
from sandbox.drivers.robot.speed import GRIP_PACE, speed_limits
from sandbox.drivers.robot.swing import PREVIEW
from sandbox.vehicle.setup import CarSetup


class Drifter(Decider):
    """Starts from the path's first place, at any speed. The drift itself settles the speed.

    `angle` may be changed at any time. It is a size: the path's bend decides the side.
    `surface` is the ground's grip, as a share of asphalt's.
    """

    def __init__(self, car: CarSetup, path: Path, angle: float, surface: float = 1.0) -> None:
        self.angle = angle
        envelope = Envelope(car)
        limits = speed_limits(envelope, path, np.full(len(path.places), surface), GRIP_PACE)
        self.entry_speed = 0.9 * float(limits[0])
        """A good speed to start at."""
        self._pilot = Pilot(car, envelope, Tracker(path, limits), drifts=True)
        self._gears = DriftGears(car, envelope)

    @property
    def offset(self) -> float:
        """How far the car was to the left of the path, at the last decision."""
        return self._pilot.guide.offset

    def _decide(self, frame: Frame) -> Controls:
        pilot, guide = self._pilot, self._pilot.guide
        pilot.look(frame)
        up_to_speed = ramp(frame.speed / (guide.planned_speed + 1e-6), 0.4, 0.6)
        angle = copysign(self.angle * up_to_speed, guide.load(PREVIEW, correcting=0.0))
        return pilot.drive(angle, self._gears.choose(pilot.motion, self.angle))
