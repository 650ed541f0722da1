"""The most lateral acceleration that the car holds on a circle without drifting."""

from collections.abc import Iterator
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
FIRST_SHARES = 0.6, 0.3, 0.1
"""Of the tires' grip, to start at. A car that is already past its limit there starts lower."""
LAST_SHARE = 1.2
RISE = 0.02
"""How much more of the grip is asked for each second."""
SETTLING_TICKS = 3 * TICK_RATE
HELD_TICKS = TICK_RATE
WIDEST = 1.1 * RADIUS
SLOWEST = 0.9
"""Of the speed that is asked for."""


def _pulls(car: CarSetup, first_share: float) -> Iterator[float]:
    """The acceleration across the path in each tick, until the car runs wide, slides or lags."""
    limit_speed = sqrt(weakest_grip(car) * RADIUS)
    cornering = Cornering(car, RADIUS, limit_speed * sqrt(first_share))
    for tick, share in enumerate(np.arange(first_share, LAST_SHARE, RISE * TICK).tolist()):
        speed = limit_speed * sqrt(share)
        frame = cornering.drive_at(speed)
        if tick < SETTLING_TICKS:
            continue
        slide, rear = frame.drift_angle, frame.wheels[2]
        pull = frame.accel_lat * cos(slide) - frame.accel_long * sin(slide)
        slides = abs(rear.slip_angle) > max(DRIFT_ANGLE, rear.peak_slip_angle)
        if frame.speed**2 > pull * WIDEST or slides or frame.speed < SLOWEST * speed:
            return
        yield pull


def _trial(car: CarSetup, _track: TrackSpec) -> Reading:
    for share in FIRST_SHARES:
        if len(pulls := list(_pulls(car, share))) >= HELD_TICKS:
            best = np.convolve(pulls, np.full(HELD_TICKS, 1 / HELD_TICKS), "valid").max()
            return Reading(float(best) / GRAVITY)
    raise UnableError(f"cannot keep its speed on a {RADIUS:.0f} m circle")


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
