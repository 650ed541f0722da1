"""Starting, holding, reversing and catching a drift, on open asphalt."""

from dataclasses import replace
from math import atan2, cos, degrees, radians, sin, sqrt
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose, clamp, lerp, ramp
from sandbox.drivers.robot.path import circle
from sandbox.drivers.robot.robot import PathDrifter
from sandbox.lab.metric import Metric, Reading, Readings, UnableError
from sandbox.lab.trials.cornering import gear_for, weakest_grip
from sandbox.race.combos import DRIFT_ANGLE
from sandbox.sim.session import Session
from sandbox.sim.simulation import Snapshot
from sandbox.sim.world import MOTION_NAMES
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

LEFT, RIGHT = 1.0, -1.0
MOST_SLIP = radians(15)
"""Beyond this, even a soft tire gains less force than it loses leverage."""
PATIENCE = 4 * TICK_RATE
LOCKED = -0.9
"""A slip ratio."""

RADIUS = 25.0
LANE = 4.0
"""How far the car may stray to either side of the circle."""
SAG = radians(5)
"""How far it may fall short of the angle that the robot aims for."""
STEADY_ANGLE = radians(25)
SETTLING_TICKS = 3 * TICK_RATE
WHEELSPIN, DEEP_WHEELSPIN = 1.35, 1.9
"""A gear must let the tires outrun the car by about 1 / cos(angle), with some to spare."""

DEEPENING = radians(12), radians(2)
"""How fast the angle is raised, per second: with throttle and lock to spare, and with none."""
LITTLE_TO_SPARE = 0.6, 0.95
"""The shares of the throttle or the lock over which it slows from the first to the second."""
DEEPEST = radians(80)
HELD_TICKS = 2 * TICK_RATE
HIGH_REVS = 0.93
NEARLY_ALL = 0.99
OUT_OF_REVS = "limited by the engine's revs"

SWING = radians(90)
"""Per second: about as fast as the bundled cars' tails swing on the handbrake."""
SPUN = radians(90)
SLOWEST = 3.0
MARGIN_PRECISION = radians(0.1)


class CircleDrift:
    """The robot drifts to the left around a circle, in one gear."""

    def __init__(self, car: CarSetup, gear: int, angle: float) -> None:
        if car.drivetrain.layout == "fwd":
            raise UnableError("front-wheel drive cannot hold a drift")
        self._gear = gear
        self.driver = PathDrifter(car, circle(Pose(0.0, 0.0, 0.0), RADIUS), angle)
        self.session = Session(car, speed=self.driver.entry_speed)
        for _ in range(SETTLING_TICKS):
            self.step()

    @property
    def is_held(self) -> bool:
        shortfall = self.driver.angle + self.session.frame.drift_angle
        return abs(self.driver.offset) < LANE and abs(shortfall) < SAG

    def step(self) -> Frame:
        return self.session.step(replace(self.driver.drive(self.session.frame), gear=self._gear))


def _drift_gear(car: CarSetup, wheelspin: float) -> int:
    return gear_for(car, wheelspin * sqrt(weakest_grip(car) * RADIUS))


def _steady_drift(car: CarSetup) -> Session:
    """A car that is settled at STEADY_ANGLE, for another driver to take over."""
    drift = CircleDrift(car, _drift_gear(car, WHEELSPIN), STEADY_ANGLE)
    for _ in range(TICK_RATE):
        drift.step()
    if not drift.is_held:
        raise UnableError("cannot hold a steady 25° drift")
    return drift.session


def _hardest_steer(car: CarSetup, frame: Frame, side: float) -> float:
    """The share of the lock that puts the front tires at their peak slip, pulling to one side."""
    leftward = frame.speed * sin(frame.drift_angle) + car.body.to_front_axle * frame.yaw_rate
    travel = atan2(leftward, frame.speed * cos(frame.drift_angle))
    angle = travel + side * min(frame.wheels[0].peak_slip_angle, MOST_SLIP)
    return clamp(angle / radians(car.steering.lock_deg), -1.0, 1.0)


def _time_to_swing(session: Session, side: float, pedals: Controls) -> float | None:
    """Steering hard to one side, until the car is at STEADY_ANGLE in a drift that way."""
    for tick in range(PATIENCE):
        before = session.frame
        after = session.step(replace(pedals, steer=_hardest_steer(session.car, before, side)))
        angles = -side * before.drift_angle, -side * after.drift_angle
        if after.speed < SLOWEST:
            break
        if angles[1] >= STEADY_ANGLE:
            return (tick + ramp(STEADY_ANGLE, *angles)) * TICK
    return None


def _entry_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    session = Session(car, speed=sqrt(weakest_grip(car) * RADIUS))
    time = _time_to_swing(session, LEFT, Controls(handbrake=1.0, clutch=1.0))
    if time is None:
        locked = all(wheel.slip_ratio < LOCKED for wheel in session.frame.wheels[2:])
        cause = "though its rear wheels lock" if locked else "since its rear wheels keep turning"
        raise UnableError(f"does not reach 25° on the handbrake, {cause}")
    return {"handbrake_entry_time": Reading(time)}


class _Deepest(NamedTuple):
    angle: float
    limit: str
    """The first thing to run out."""
    out_of_revs: bool


def _deepen(car: CarSetup, gear: int) -> _Deepest:
    """One ever deeper drift, so that the result does not hang on any attempt passing or failing."""
    drift, lock = CircleDrift(car, gear, DRIFT_ANGLE), radians(car.steering.lock_deg)
    frames: list[Frame] = []
    while drift.is_held and drift.driver.angle < DEEPEST:
        frames.append(frame := drift.step())
        effort = ramp(max(frame.throttle, abs(frame.steer_angle) / lock), *LITTLE_TO_SPARE)
        effort = max(effort, ramp(drift.driver.angle, DEEPEST - 2 * SAG, DEEPEST - SAG))
        drift.driver.angle += lerp(*DEEPENING, effort) * TICK
    if len(frames) < HELD_TICKS:
        return _Deepest(0.0, "", False)
    held = sliding_window_view([-frame.drift_angle for frame in frames], HELD_TICKS).min(axis=1)
    limits = [_limit_in(car, frame) for frame in frames[int(np.argmax(held)) :]]
    limit = next(filter(None, limits), "limited by the tires' grip")
    limit = "the test goes no deeper" if drift.driver.angle >= DEEPEST else limit
    return _Deepest(float(held.max()), limit, OUT_OF_REVS in limits)


def _limit_in(car: CarSetup, frame: Frame) -> str | None:
    if abs(frame.steer_angle) > NEARLY_ALL * radians(car.steering.lock_deg):
        return "limited by the steering lock"
    if frame.rpm > HIGH_REVS * car.engine.redline_rpm:
        return OUT_OF_REVS
    return "limited by the engine's power" if frame.throttle > NEARLY_ALL else None


def _drift_angle_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    """In the likeliest gear, then in a longer one if it ran out of revs, or else in a shorter."""
    gear = _drift_gear(car, DEEP_WHEELSPIN)
    best = _deepen(car, gear)
    step = 1 if best.out_of_revs else -1
    while _drift_gear(car, 1.0) <= (gear := gear + step) <= len(car.drivetrain.gears):
        found = _deepen(car, gear)
        best = max(best, found)
        if found.out_of_revs != (step == 1):
            break
    if best.angle < DRIFT_ANGLE:
        raise UnableError("cannot hold a drift on the circle")
    return {"max_drift_angle_deg": Reading(degrees(best.angle), note=best.limit)}


def _transition_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    session = _steady_drift(car)
    pedals = Controls(throttle=session.frame.throttle, gear=session.frame.gear)
    if (time := _time_to_swing(session, RIGHT, pedals)) is None:
        raise UnableError("does not swing to 25° the other way")
    return {"transition_time": Reading(time)}


def _is_caught(session: Session, steady: Snapshot, extra_angle: float) -> bool:
    """Start from the steady drift, but deeper and swinging, as a test track's kick plate leaves it.

    A throw on the handbrake would differ from car to car, and so favor those with a weak one.
    """
    session.restore(steady)
    state = session.simulation.car_state(0)
    state[MOTION_NAMES.index("heading")] += extra_angle
    state[MOTION_NAMES.index("yaw_rate")] += SWING
    session.simulation.load_car_state(0, state)
    frame = session.step(Controls(RIGHT, clutch=1.0))
    for _ in range(PATIENCE):
        before = frame
        frame = session.step(Controls(_hardest_steer(session.car, frame, RIGHT), clutch=1.0))
        if -frame.drift_angle > SPUN or frame.speed < SLOWEST:
            return False
        if -frame.drift_angle < min(STEADY_ANGLE, -before.drift_angle):
            return True
    return False


def _spin_margin_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    session = _steady_drift(car)
    steady, start = session.snapshot(), -session.frame.drift_angle
    caught, spun = STEADY_ANGLE, SPUN
    while spun - caught > MARGIN_PRECISION:
        angle = (caught + spun) / 2
        caught, spun = (
            (angle, spun) if _is_caught(session, steady, angle - start) else (caught, angle)
        )
    note = "" if caught > STEADY_ANGLE else "spins even from 25°"
    return {"spin_margin_deg": Reading(degrees(caught - STEADY_ANGLE), note=note)}


METRICS = (
    Metric(
        "handbrake_entry_time", "Handbrake entry", "Drifting", "s", decimals=2, better=-1,
        meaning="The time from driving straight to a 25° slide, on the steering and the handbrake.",
        phrases=("starts a slide {} sooner", "starts a slide {} later"),
        trial=_entry_trial,
    ),
    Metric(
        "max_drift_angle_deg", "Largest drift angle", "Drifting", "°", decimals=1, better=1,
        meaning="The most angle held for 2 s on a circle of 25 m radius.",
        phrases=("holds {} less angle", "holds {} more angle"),
        trial=_drift_angle_trial, least_noise=0.6,
    ),
    Metric(
        "transition_time", "Transition", "Drifting", "s", decimals=2, better=-1,
        meaning="The time to swing from a 25° drift one way to 25° the other.",
        phrases=("changes direction {} sooner", "changes direction {} later"),
        trial=_transition_trial, noise_share=0.02,
    ),
    Metric(
        "spin_margin_deg", "Spin margin", "Drifting", "°", decimals=1, better=1,
        meaning="How far past 25° a tail that swings out at 90°/s can be, and still be caught.",
        phrases=("has {} less spin margin", "has {} more spin margin"),
        trial=_spin_margin_trial, least_noise=1.0,
    ),
)  # fmt: skip
