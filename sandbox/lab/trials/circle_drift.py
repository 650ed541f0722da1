"""The robot drifting to the left around a circle on open asphalt. Angles are positive here."""

from copy import copy, deepcopy
from dataclasses import replace
from math import radians, sqrt

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.maths import Pose
from sandbox.drivers.robot.drifting import Drifter
from sandbox.drivers.robot.path import circle
from sandbox.lab.metric import UnableError
from sandbox.lab.trials.cornering import weakest_grip
from sandbox.session import Session
from sandbox.vehicle.gearbox import upshift_speeds
from sandbox.vehicle.setup import CarSetup

RADIUS = 25.0
LANE = 2.0
"""How far the car may stray to either side of the circle."""
SAG = radians(5)
"""How far it may fall short of the angle that the robot aims for."""
STEADY_ANGLE = radians(25)
SETTLING_TICKS = 5 * TICK_RATE
DEEPENING = radians(8)
"""How fast the angle is raised, per second."""
HIGH_REVS = 0.9
WHEELSPIN = 1.35
"""A gear must let the tires outrun the car by this factor to be any use in a drift."""


class CircleDrift:
    """Starts out settled at an angle, if the car can be, and stays in one gear."""

    def __init__(self, car: CarSetup, gear: int, angle: float) -> None:
        if car.drivetrain.layout == "fwd":
            raise UnableError("front-wheel drive cannot hold a drift")
        self._gear = gear
        self._drifter = Drifter(car, circle(Pose(0.0, 0.0, 0.0), RADIUS), angle)
        self.session = Session(car, speed=self._drifter.entry_speed)
        for _ in range(SETTLING_TICKS):
            self._step()
        self.ran_out_of_revs = False

    @property
    def angle(self) -> float:
        return -self.session.frame.drift_angle

    def deepen_to(self, angle: float) -> bool:
        while self._drifter.angle < angle:
            self._drifter.angle = min(self._drifter.angle + DEEPENING * TICK, angle)
            if not self._step():
                return False
        return True

    def hold(self, ticks: int) -> float | None:
        """The least angle in that time, or None if the drift was lost."""
        least = self.angle
        for _ in range(ticks):
            if not self._step():
                return None
            least = min(least, self.angle)
        return least

    def fork(self) -> "CircleDrift":
        """Another that carries on from this moment."""
        twin = copy(self)
        twin._drifter = deepcopy(self._drifter)
        twin.session = Session(self.session.car)
        twin.session.restore(self.session.snapshot())
        return twin

    def _step(self) -> bool:
        """Drive for a tick. Says whether the car is still on the circle and at its angle."""
        drifter, session = self._drifter, self.session
        frame = session.step(replace(drifter.drive(session.frame), gear=self._gear))
        if frame.rpm > HIGH_REVS * session.car.engine.redline_rpm:
            self.ran_out_of_revs = True
        return abs(drifter.offset) < LANE and abs(self.angle - drifter.angle) < SAG


def drift_gears(car: CarSetup) -> range:
    needed = WHEELSPIN * sqrt(weakest_grip(car) * RADIUS)
    too_short = sum(speed < needed for speed in upshift_speeds(car))
    return range(1 + too_short, len(car.drivetrain.gears) + 1)


def steady_drift(car: CarSetup) -> Session:
    """A car that is settled at STEADY_ANGLE, for another driver to take over."""
    drift = CircleDrift(car, drift_gears(car)[0], STEADY_ANGLE)
    if not drift.hold(TICK_RATE):
        raise UnableError("cannot hold a steady 25° drift")
    return drift.session
