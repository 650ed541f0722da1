"""The time to swing from a steady drift one way to the same angle the other way."""

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.maths import ramp
from sandbox.lab.metric import Metric, Reading, UnableError
from sandbox.lab.trials.circle_drift import STEADY_ANGLE, steady_drift
from sandbox.lab.trials.swinging import RIGHT, hardest_steer
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

PATIENCE = 4 * TICK_RATE


def _trial(car: CarSetup, _track: TrackSpec) -> Reading:
    session = steady_drift(car)
    throttle, gear = session.frame.throttle, session.frame.gear
    for tick in range(PATIENCE):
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
    trial=_trial,
    drifting=True,
)
