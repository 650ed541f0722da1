"""The distance from 100 km/h to rest."""

from sandbox.lab.metric import Metric, Reading, UnableError
from sandbox.lab.trials.straight import HUNDRED, full_stop
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

STOPPED = 0.2
LONGEST_STOP = 500.0


def stopping_distance(car: CarSetup, speed: float) -> float:
    frame = next(f for f in full_stop(car, speed) if f.speed < STOPPED or f.x > LONGEST_STOP)
    if frame.speed >= STOPPED:
        raise UnableError(f"does not stop within {LONGEST_STOP:.0f} m")
    return frame.x


def _trial(car: CarSetup, _track: TrackSpec) -> Reading:
    return Reading(stopping_distance(car, HUNDRED))


BRAKING = Metric(
    key="braking_100_0",
    label="100 to 0 km/h",
    unit="m",
    decimals=1,
    better=-1,
    meaning="The shortest stop that locks no wheel.",
    phrases=("stops {} shorter", "stops {} longer"),
    trial=_trial,
)
