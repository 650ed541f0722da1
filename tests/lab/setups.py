"""Setups and tracks for the lab's tests. Readings are cached, since many tests share a baseline."""

from functools import cache

from sandbox.core.maths import clamp
from sandbox.core.processes import Pool
from sandbox.formats.folders import DEFAULT_TRACK
from sandbox.formats.specs import load_car, load_track
from sandbox.game.run import Run
from sandbox.lab import measurement
from sandbox.lab.fields import fields_of, find_field, find_fields, with_values
from sandbox.lab.measurement import METRICS
from sandbox.modes.solo import TIME_ATTACK
from tests.game.driving import finish_lap, rookie, track_through

BUNDLED = ("rookie", "pro", "featherweight", "gripper", "rally", "textbook")

harbor = cache(lambda: load_track(DEFAULT_TRACK))


@cache
def hairpin():
    """An open road that takes a few seconds: accelerate, brake, turn back, accelerate."""
    places = [(0, 0), (25, 0), (50, 0), (62, 12), (50, 24), (30, 24)]
    return track_through(places, closed=False).spec


def flying_lap(track, speed=11.0, car=None):
    """A run that starts at its speed, and ends with its first lap."""
    run = Run.solo(car or rookie(), track, TIME_ATTACK, speed=speed)
    finish_lap(run, speed)
    return run


def changed(car, **values):
    car = load_car(car) if isinstance(car, str) else car
    return with_values(car, {find_field(car, name).path: value for name, value in values.items()})


def scaled(car, ending, factor):
    """With every field whose path ends this way multiplied."""
    fields = [f for group in ("body", "tires", "torque_curve") for f in find_fields(car, group)]
    chosen = [field for field in fields if field.path.endswith(ending)]
    assert chosen
    return with_values(car, {field.path: field.value(car) * factor for field in chosen})


def nudged(car, random):
    """With every number changed by up to 0.1 %, which no driver could feel."""
    values = {field: field.value(car) for field in fields_of(car)}
    return with_values(
        car,
        {
            field.path: clamp(value * random.uniform(0.999, 1.001), field.low, field.high)
            for field, value in values.items()
            if isinstance(value, float)
        },
    )


def drive(car, key, track):
    """A fresh reading, with its trace."""
    return measurement.measure([METRICS[key]], [car], track, Pool(1))[0][key]


def read(car, key, track=hairpin):
    return _trial(car, METRICS[key].trial, track)[key]


@cache
def _trial(car, trial, track):
    metrics = [metric for metric in METRICS.values() if metric.trial is trial]
    (readings,) = measurement.measure(metrics, [car], track(), Pool(1))
    return {key: reading._replace(trace=None) for key, reading in readings.items()}


def measure(car, key, track=hairpin):
    reading = read(car, key, track)
    assert reading.value is not None, reading.reason
    return reading.value
