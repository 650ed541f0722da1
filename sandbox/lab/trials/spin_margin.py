"""How far past a steady drift's angle the car can be thrown and still be caught."""

from math import degrees, radians

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.maths import lerp, ramp
from sandbox.drivers.hands import Hands
from sandbox.lab.metric import Metric, Reading, UnableError
from sandbox.lab.trials.bisection import bisect
from sandbox.lab.trials.circle_drift import STEADY_ANGLE, steady_drift
from sandbox.lab.trials.swinging import RIGHT, hardest_steer
from sandbox.session import Session, Snapshot
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

SPUN = radians(90)
SLOWEST = 3.0
HANDOVER = radians(4)
"""The throw gives way to the catch over this much angle, so no one tick decides the result."""
PATIENCE = 5 * TICK_RATE
PRECISION = radians(0.1)


def _is_caught(session: Session, start: Snapshot, angle: float) -> bool:
    """With the clutch down, throw the car to an angle on the handbrake, then counter-steer."""
    session.restore(start)
    car, frame, hands = session.car, start.frame, Hands(session.car)
    catching = 0.0
    for _ in range(PATIENCE):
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


def _trial(car: CarSetup, _track: TrackSpec) -> Reading:
    session = steady_drift(car)
    start = session.snapshot()
    angle = bisect(lambda to: _is_caught(session, start, to), STEADY_ANGLE, SPUN, PRECISION)
    return Reading(degrees(angle - STEADY_ANGLE))


SPIN_MARGIN = Metric(
    key="spin_margin_deg",
    label="Spin margin",
    unit="°",
    decimals=1,
    better=1,
    meaning="How far past a 25° drift the car can be thrown and still be caught.",
    phrases=("has {} less spin margin", "has {} more spin margin"),
    trial=_trial,
    drifting=True,
)
