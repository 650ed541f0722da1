"""Cleans a log, resamples it to ticks, and cuts it into the stretches that a fit replays."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from math import radians

import numpy as np
from scipy.ndimage import median_filter, minimum_filter1d
from scipy.signal import savgol_filter

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.errors import SandboxError
from sandbox.core.maths import GRAVITY
from sandbox.formats.files import about
from sandbox.importers.logs import Log
from sandbox.importers.positions import path_of
from sandbox.lab.log_checks import checked_motion
from sandbox.lab.log_replay import PEDALS, Stretch
from sandbox.lab.log_signals import signals_of
from sandbox.track.arrays import Flags, Floats
from sandbox.vehicle.setup import CarSetup

MAX_SECONDS = 3600
LONGEST_GAP = 0.5
"""Seconds without a row, past which the log is cut in two."""
SPEEDS = 4.0, 150.0
"""Slower than this, the steering geometry decides the path, and the tires show nothing."""
STRAIGHT = 0.1 * GRAVITY
"""Below this lateral acceleration the car is going straight, and the model starts afresh."""
STRETCH_TICKS = 4 * TICK_RATE, 35 * TICK_RATE
"""A stretch ends at the first straight after the shorter time, or else at the longer."""
SPIKE = radians(2)
"""Steering this far from its neighbors' median, and five times its noise, is a sensor fault."""
_TOO_LITTLE = (
    f"a fit needs 4 s or more of driving above {SPEEDS[0]:g} m/s, "
    f"with a row at least every {LONGEST_GAP} s"
)


def stretches_of(
    log: Log, car: CarSetup, steering_ratio: float | None = None
) -> tuple[list[Stretch], list[str]]:
    """The parts in which the car is moving, and notes on what had to be assumed."""
    signals = signals_of(log, car, steering_ratio)
    logged = signals.time
    if logged[-1] - logged[0] > MAX_SECONDS:
        raise refusal(log, f"it lasts over {MAX_SECONDS // 60} minutes; cut it shorter")
    time = np.arange(logged[0], logged[-1], TICK)
    if len(time) < STRETCH_TICKS[0] or np.median(np.diff(logged)) >= LONGEST_GAP:
        raise refusal(log, _TOO_LITTLE)
    with about(log.table.path):
        motion, notes = checked_motion(signals, path_of(log), "latitude" in log, car)
    notes = log.assumptions + notes
    motion = motion._replace(steer_angle=_without_spikes(motion.steer_angle))
    speed, steer_angle, yaw_rate, drift_angle = (np.interp(time, logged, each) for each in motion)
    gaps = np.append(np.diff(logged), 0.0)[np.searchsorted(logged, time, "right") - 1]
    pedals = _pedals(log)[np.searchsorted(logged, time + TICK / 2) - 1]
    drift_angle[speed < SPEEDS[0]] = np.nan
    # With pedals the model can follow from rest, so its wheelspin and tire heat match the car's.
    usable = ((speed > SPEEDS[0]) | bool(pedals.size)) & (np.abs(speed) < SPEEDS[1])
    usable &= (gaps < LONGEST_GAP) & ~(np.abs(drift_angle) > radians(80))
    straight = (np.abs(speed * yaw_rate) < STRAIGHT) & (not pedals.size)
    if not (cuts := list(_cuts(usable, straight))):
        raise refusal(log, _TOO_LITTLE, notes)
    half_second = TICK_RATE // 2 + 1
    whole = Stretch(
        time,
        savgol_filter(speed, half_second, 2),
        savgol_filter(speed, half_second, 2, deriv=1, delta=TICK),
        steer_angle,
        yaw_rate,
        drift_angle,
        pedals,
    )
    return [Stretch(*(channel[cut] for channel in whole)) for cut in cuts], notes


def refusal(log: Log, problem: str, notes: list[str] | None = None) -> SandboxError:
    """With what was assumed, since a wrong unit is a likely cause."""
    return SandboxError(f"{log.table.path}: {'; '.join((problem, *(notes or log.assumptions)))}")


def _pedals(log: Log) -> Floats:
    """Only as our telemetry has them. A real car's are no use: its engine is not the model's."""
    with suppress(SandboxError):  # a channel is missing, or is in a logger's unit
        pedals = np.nan_to_num([log.with_gaps(name) for name in PEDALS])
        if log.name("steer_angle") == "steer_angle" and pedals[: PEDALS.index("gear")].max() <= 1:
            return pedals.T
    return np.empty((len(log.table.rows), 0))


def _without_spikes(steering: Floats) -> Floats:
    """Hampel's filter, which leaves every other row as it is."""
    median = median_filter(steering, 9, mode="nearest")
    distance = np.abs(steering - median)
    return np.where(distance > max(SPIKE, 5 * distance.std()), median, steering)


def _cuts(usable: Flags, straight: Flags) -> Iterator[slice]:
    shortest, longest = STRETCH_TICKS
    settled = minimum_filter1d(straight, TICK_RATE // 4)
    edges = [0, *(np.flatnonzero(np.diff(usable)) + 1).tolist(), len(usable)]
    for start, end in pairwise(edges):
        while end - start >= shortest and usable[start]:
            straights = np.flatnonzero(settled[start + shortest : start + longest])
            stop = start + (shortest + int(straights[0]) if straights.size else longest)
            stop = end if end - stop < shortest else stop
            yield slice(start, stop)
            start = stop
