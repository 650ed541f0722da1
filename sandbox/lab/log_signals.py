"""Finds the columns that a fit needs in a log, each with the units that it could be in."""

from math import radians, tau
from typing import NamedTuple

import numpy as np
from scipy.ndimage import median_filter, uniform_filter1d

from sandbox.core.errors import SandboxError
from sandbox.importers.channels import CHANNELS
from sandbox.importers.logs import Log
from sandbox.track.arrays import Floats
from sandbox.vehicle.setup import CarSetup

_UNSTATED = {
    "speed": ("m/s", "km/h", "mph"),
    "steer_angle": ("rad", "deg"),
    "steering_wheel_angle": ("rad", "deg"),
    "yaw_rate": ("rad/s", "deg/s"),
    "drift_angle": ("rad", "deg"),
    "accel_lat": ("m/s²", "g"),
}
"""What a column with no unit may be in, SI first."""
_FORZA_FULL_LOCK = 127


class Signal(NamedTuple):
    name: str
    values: Floats
    """For each row."""
    units: dict[str, float]
    """The size in SI of each unit that it may be in, the usual one first."""
    is_ours: bool = False
    """Named as in our telemetry, which is strong evidence of its unit and sign."""


class Signals(NamedTuple):
    time: Floats
    speed: Signal
    steering: Signal
    """At the road wheels."""
    yaw_rate: Signal
    drift_angle: Signal | None
    accel_lat: Signal | None


def signals_of(log: Log, car: CarSetup, steering_ratio: float | None) -> Signals:
    time, velocity = _time(log), _vector(log, "velocity")
    if "speed" in log or not velocity:
        speed = _column(log, "speed")
    else:
        speed = _in_si("its velocity", np.linalg.norm(list(velocity.values()), axis=0))
    drift = _column(log, "drift_angle") if "drift_angle" in log else None
    accel = _column(log, "accel_lat") if "accel_lat" in log else None
    if axes := _car_axes(log, velocity):
        forward, sideways = axes
        angle = np.arctan2(velocity[sideways], velocity[forward])
        drift = drift or _in_si(f"the drift angle from {log.name(f'velocity_{sideways}')}", angle)
        if not accel and (channel := f"acceleration_{sideways}") in log:
            accel = _in_si(log.name(channel), log[channel])
    steering = _steering(log, car, steering_ratio)
    return Signals(time, speed, steering, _yaw_rate(log, time), drift, accel)


def _column(log: Log, channel: str) -> Signal:
    name, values, sizes = log.name(channel), log.as_written(channel), CHANNELS[channel].units
    if unit := log.unit(channel):
        return Signal(name, values, {unit: log.unit_size(channel)}, name == channel)
    si = _UNSTATED[channel][0]
    usual = si if log.is_from_forza else log.usual_unit(channel) or si
    units = {unit: sizes[unit] for unit in (usual, *_UNSTATED[channel])}
    return Signal(name, values, units, name == channel and usual == si)


def _in_si(name: str, values: Floats) -> Signal:
    return Signal(name, values, {"": 1.0})


def _time(log: Log) -> Floats:
    time = log["time"]
    if not log.rate and not log.unit("time") and len(time) > 1 and np.median(np.diff(time)) >= 2:
        log.assume(f"{log.name('time')} has no unit, and was read as ms")
        return time / 1000
    return time


def _vector(log: Log, name: str) -> dict[str, Floats]:
    """Its components by axis, if the log has two or three."""
    found = {axis: log[f"{name}_{axis}"] for axis in "xyz" if f"{name}_{axis}" in log}
    return found if len(found) > 1 else {}


def _car_axes(log: Log, velocity: dict[str, Floats]) -> tuple[str, str] | None:
    """Which of a velocity's axes point forward and sideways. None if they are the world's."""
    if not velocity or any("world" in log.name(f"velocity_{axis}") for axis in velocity):
        return None
    forward = max(velocity, key=lambda axis: velocity[axis].sum())
    size = np.linalg.norm(list(velocity.values()), axis=0)
    sideways = {"x": "y", "z": "x"}.get(forward, "")
    if sideways not in velocity or velocity[forward].sum() <= 0.7 * size.sum():
        return None
    return forward, sideways


def _yaw_rate(log: Log, time: Floats) -> Signal:
    if "yaw_rate" in log:
        return _column(log, "yaw_rate")
    if turning := _vector(log, "angular_velocity"):  # a car yaws far more than it rolls or pitches
        axis = max(turning, key=lambda axis: np.abs(uniform_filter1d(turning[axis], 30)).sum())
        return _in_si(log.name(f"angular_velocity_{axis}"), turning[axis])
    if "yaw" in log and len(rows := np.unique(time, return_index=True)[1]) > 1:
        yaw = log["yaw"]
        if not log.unit("yaw") and np.abs(yaw).max() > 1.01 * tau:
            yaw = np.radians(yaw)
        rate = median_filter(np.gradient(np.unwrap(yaw[rows]), time[rows]), 3)
        return _in_si(f"the rate of {log.name('yaw')}", np.interp(time, time[rows], rate))
    return _column(log, "yaw_rate")  # which says that there is none


def _steering(log: Log, car: CarSetup, ratio: float | None) -> Signal:
    channel = "steering_wheel_angle"
    if "steer_angle" in log or channel not in log:
        channel = "steer_angle"
    elif (full := _full_lock(log, channel)) is not None:
        name, lock = log.name(channel), car.steering.lock_deg
        log.assume(f"{name} is no angle, so {full:g} was taken as the car's {lock:g}° of lock")
        return _in_si(name, log.as_written(channel) / full * radians(lock))
    elif ratio is None:
        raise SandboxError(
            f"{log.table.path}: it has the steering wheel's angle, not the road wheels'; "
            "give the car's --steering-ratio, such as 15"
        )
    signal = _column(log, channel)
    return signal._replace(values=signal.values / (ratio or 1.0))


def _full_lock(log: Log, channel: str) -> float | None:
    """Of a column that holds the driver's input, and not an angle."""
    if log.is_from_forza and not log.unit(channel):
        return _FORZA_FULL_LOCK if np.abs(log.as_written(channel)).max() > 1 else 1
    return 100 if log.unit(channel) == "%" else None
