"""Drifting on a circle: the largest angle, the transition time and the spin margin."""

from collections.abc import Callable
from copy import copy, deepcopy
from dataclasses import replace
from math import atan2, cos, degrees, radians, sin, sqrt

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose, clamp, lerp, ramp
from sandbox.drivers.controllers import SteeringController
from sandbox.drivers.robot.path import circle
from sandbox.drivers.robot.robot import PathDrifter
from sandbox.lab.metric import Metric, Reading, UnableError
from sandbox.lab.trials.cornering import weakest_grip
from sandbox.race.combos import DRIFT_ANGLE
from sandbox.sim.session import Session, Snapshot
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.gearbox import upshift_speeds
from sandbox.vehicle.setup import CarSetup


def bisect(succeeds: Callable[[float], bool], low: float, high: float, precision: float) -> float:
    """The most that succeeds, given that `low` does and `high` does not."""
    while high - low > precision:
        middle = (low + high) / 2
        low, high = (middle, high) if succeeds(middle) else (low, middle)
    return low


LEFT, RIGHT = 1.0, -1.0

MOST_SLIP = radians(15)
"""Beyond this, even a soft tire gains less force than it loses leverage."""


def hardest_steer(car: CarSetup, frame: Frame, side: float) -> float:
    """The share of the lock that puts the front tires at their peak slip, pulling to one side."""
    leftward = frame.speed * sin(frame.drift_angle) + car.body.to_front_axle * frame.yaw_rate
    travel = atan2(leftward, frame.speed * cos(frame.drift_angle))
    angle = travel + side * min(frame.wheels[0].peak_slip_angle, MOST_SLIP)
    return clamp(angle / radians(car.steering.lock_deg), -1.0, 1.0)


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
        self._drifter = PathDrifter(car, circle(Pose(0.0, 0.0, 0.0), RADIUS), angle)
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


HELD_TICKS = 5 * TICK_RATE
DEEPEST = radians(79)
DRIFT_ANGLE_PRECISION = radians(0.3)


class _Attempts:
    """Each deepens the drift to an angle and stays there, going on from the last that worked."""

    def __init__(self, car: CarSetup) -> None:
        self._car = car
        self._gears = drift_gears(car)
        self._drifts: dict[int, CircleDrift] = {}
        self.held = 0.0
        """The most that the angle never fell below, as measured and not as aimed for."""

    def holds(self, angle: float) -> bool:
        """More angle takes more wheelspin, so running out of revs earns a higher gear."""
        for gear in self._gears:
            if gear not in self._drifts:
                self._drifts[gear] = CircleDrift(self._car, gear, DRIFT_ANGLE)
            drift = self._drifts[gear].fork()
            if drift.deepen_to(angle):
                arrived = drift.fork()
                if least := drift.hold(HELD_TICKS):
                    self._drifts[gear], self.held = arrived, max(self.held, least)
                    self._gears = range(gear, self._gears.stop)
                    return True
            if not drift.ran_out_of_revs:
                break
        return False


def _drift_angle_trial(car: CarSetup, _track: TrackSpec) -> Reading:
    attempts = _Attempts(car)
    bisect(attempts.holds, DRIFT_ANGLE, DEEPEST, DRIFT_ANGLE_PRECISION)
    if attempts.held < DRIFT_ANGLE:
        raise UnableError("cannot hold a drift on the circle")
    return Reading(degrees(attempts.held))


DRIFT_ANGLE_HELD = Metric(
    key="max_drift_angle_deg",
    label="Largest drift angle",
    unit="°",
    decimals=1,
    better=1,
    meaning="The most angle held for 5 s on a circle of 25 m radius.",
    phrases=("holds {} less angle", "holds {} more angle"),
    trial=_drift_angle_trial,
    drifting=True,
)


TRANSITION_PATIENCE = 4 * TICK_RATE


def _transition_trial(car: CarSetup, _track: TrackSpec) -> Reading:
    session = steady_drift(car)
    throttle, gear = session.frame.throttle, session.frame.gear
    for tick in range(TRANSITION_PATIENCE):
        before = session.frame
        after = session.step(Controls(hardest_steer(car, before, RIGHT), throttle, gear=gear))
        if after.drift_angle >= STEADY_ANGLE:
            within = ramp(STEADY_ANGLE, before.drift_angle, after.drift_angle)
            return Reading((tick + within) * TICK)
    raise UnableError("does not swing to 25° the other way")


TRANSITION = Metric(
    key="transition_time",
    label="Transition",
    unit="s",
    decimals=2,
    better=-1,
    meaning="The time to swing from a 25° drift one way to 25° the other.",
    phrases=("changes direction {} sooner", "changes direction {} later"),
    trial=_transition_trial,
    drifting=True,
)


SPUN = radians(90)
SLOWEST = 3.0
HANDOVER = radians(4)
"""The throw gives way to the catch over this much angle, so no one tick decides the result."""
SPIN_MARGIN_PATIENCE = 5 * TICK_RATE
SPIN_MARGIN_PRECISION = radians(0.1)


def _is_caught(session: Session, start: Snapshot, angle: float) -> bool:
    """With the clutch down, throw the car to an angle on the handbrake, then counter-steer."""
    session.restore(start)
    car, frame, hands = session.car, start.frame, SteeringController(session.car)
    catching = 0.0
    for _ in range(SPIN_MARGIN_PATIENCE):
        catching = max(catching, ramp(-frame.drift_angle, angle - HANDOVER, angle))
        throw = hands.steer_to_angle(frame, 2 * SPUN) / hands.lock
        steer = lerp(throw, hardest_steer(car, frame, RIGHT), catching)
        frame = session.step(Controls(steer, handbrake=1 - catching, clutch=1.0))
        if not catching and -frame.drift_angle < STEADY_ANGLE / 2:
            raise UnableError("has too weak a handbrake to be thrown")
        if -frame.drift_angle > SPUN or frame.speed < SLOWEST:
            return False
        if catching == 1 and -frame.drift_angle < STEADY_ANGLE:
            return True
    return False


def _spin_margin_trial(car: CarSetup, _track: TrackSpec) -> Reading:
    session = steady_drift(car)
    start = session.snapshot()
    angle = bisect(
        lambda to: _is_caught(session, start, to), STEADY_ANGLE, SPUN, SPIN_MARGIN_PRECISION
    )
    return Reading(degrees(angle - STEADY_ANGLE))


SPIN_MARGIN = Metric(
    key="spin_margin_deg",
    label="Spin margin",
    unit="°",
    decimals=1,
    better=1,
    meaning="How far past a 25° drift the car can be thrown and still be caught.",
    phrases=("has {} less spin margin", "has {} more spin margin"),
    trial=_spin_margin_trial,
    drifting=True,
)
