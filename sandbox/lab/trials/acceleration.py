"""The time from rest to 100 km/h."""

from itertools import pairwise

from sandbox.core.maths import lerp, ramp
from sandbox.lab.metric import Metric, Reading, UnableError
from sandbox.lab.trials.straight import HUNDRED, flat_out
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

PATIENCE = 60.0


def time_to_reach(car: CarSetup, speed: float) -> float:
    for before, after in pairwise(flat_out(car)):
        if after.speed >= speed:
            return lerp(before.time, after.time, ramp(speed, before.speed, after.speed))
        if after.time >= PATIENCE:
            break
    raise UnableError(f"reaches only {after.speed * 3.6:.0f} km/h in a minute")


def _trial(car: CarSetup, _track: TrackSpec) -> Reading:
    return Reading(time_to_reach(car, HUNDRED))


ACCELERATION = Metric(
    key="accel_0_100",
    label="0 to 100 km/h",
    unit="s",
    decimals=2,
    better=-1,
    meaning="From rest, with all the drive that the tires can use.",
    phrases=("reaches 100 km/h {} sooner", "reaches 100 km/h {} later"),
    trial=_trial,
)
