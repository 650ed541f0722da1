"""The few metrics that the garage keeps up to date. Together they take a third of a second."""

from functools import cache, lru_cache

from sandbox.core.processes import Pool
from sandbox.formats.folders import DEFAULT_TRACK
from sandbox.formats.specs import load_track
from sandbox.lab.metric import Cell, Readings
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

MAIN_METRICS = {
    "accel_0_100": "0-100 km/h",
    "braking_100_0": "100-0 km/h",
    "skidpad_g": "Skidpad",
    "max_drift_angle_deg": "Drift angle",
    "spin_margin_deg": "Spin margin",
}
"""Each with a label that fits a narrow column."""


def main_cells(car: CarSetup, saved: CarSetup) -> list[Cell]:
    """Measured against the saved setup. For a worker, which keeps the latest readings."""
    from sandbox.lab.measurement import METRICS

    readings = [_readings(each) for each in dict.fromkeys((saved, car))]
    return [METRICS[key].cells(readings)[-1] for key in MAIN_METRICS]


@lru_cache(16)
def _readings(car: CarSetup) -> Readings:
    from sandbox.lab.measurement import METRICS, measure  # the window need not load the trials

    return measure([METRICS[key] for key in MAIN_METRICS], [car], _any_track(), Pool(1))[0]


@cache
def _any_track() -> TrackSpec:
    """These trials are driven on open asphalt, and do not look at it."""
    return load_track(DEFAULT_TRACK)
