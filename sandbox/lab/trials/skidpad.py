"""The most lateral acceleration that the car holds on a circle without drifting."""

from math import cos, sin, sqrt

import numpy as np

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.maths import GRAVITY
from sandbox.lab.metric import Metric, Reading, UnableError
from sandbox.lab.trials.cornering import Cornering, weakest_grip
from sandbox.rules.combos import DRIFT_ANGLE
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

RADIUS = 30.0
FIRST_SHARE, LAST_SHARE, RISE = 0.6, 1.2, 0.02
"""The share of the tires' grip that is asked for, and how much it rises in a second."""
SETTLING_TICKS = 3 * TICK_RATE
HELD_TICKS = TICK_RATE
WIDEST = 1.1 * RADIUS
SLOWEST = 0.9
"""Of the speed that is asked for."""


def _trial(car: CarSetup, _track: TrackSpec) -> Reading:
    limit_speed = sqrt(weakest_grip(car) * RADIUS)
    cornering = Cornering(car, RADIUS, limit_speed * sqrt(FIRST_SHARE))
    pulls = []
    for tick, share in enumerate(np.arange(FIRST_SHARE, LAST_SHARE, RISE * TICK).tolist()):
        speed = limit_speed * sqrt(share)
        frame = cornering.drive_at(speed)
        slide = frame.drift_angle
        pull = frame.accel_lat * cos(slide) - frame.accel_long * sin(slide)
        if tick < SETTLING_TICKS:
            continue
        runs_wide, flags = frame.speed**2 > pull * WIDEST, frame.speed < SLOWEST * speed
        if runs_wide or flags or abs(frame.wheels[2].slip_angle) > DRIFT_ANGLE:
            break
        pulls.append(pull)
    if len(pulls) < HELD_TICKS:
        raise UnableError(f"cannot keep its speed on a {RADIUS:.0f} m circle")
    return Reading(float(np.convolve(pulls, np.ones(HELD_TICKS)).max()) / HELD_TICKS / GRAVITY)


SKIDPAD = Metric(
    key="skidpad_g",
    label="Skidpad",
    unit="g",
    decimals=2,
    better=1,
    meaning="The most lateral acceleration held on a circle of 30 m radius, without drifting.",
    phrases=("corners {} less hard", "corners {} harder"),
    trial=_trial,
)
