"""Tells loops from open roads, and finds one lap in a log of several."""

from collections.abc import Iterator

import numpy as np

from sandbox.track.arrays import Floats, Vectors, runs
from sandbox.track.trace import Trace

_SAME_ROAD = 12.0
"""How far apart two passes over one place can be, between the driver's line and the receiver."""
_SAME_WAY = np.radians(35)
_CLOSING_GAP = 30.0
_SHORTEST_LAP = 100.0
_SHARE_ON_LAP = 0.6
"""A lap must account for this much of a log. The rest may be the way to the track and back."""
_SPACING, _MOST_SAMPLES, _TRIES = 3.0, 300_000, 12


def ends_meet(trace: Trace) -> bool:
    """Whether the line stops on its start, or a step short of it and going the same way."""
    gap = abs(trace.places[-1] - trace.places[0])
    if gap <= 1e-3 * min(trace.length, 1000):
        return True
    steps = np.diff(trace.distances)
    if gap > min(max(_CLOSING_GAP, 1.5 * float(np.quantile(steps, 0.9))), 0.15 * trace.length):
        return False
    look = min(_SAME_ROAD, trace.length / 10)
    first, leaving, arriving, last = trace.at(
        np.array([0, look, trace.length - look, trace.length])
    ).places
    return bool(abs(np.angle((leaving - first) * np.conj(last - arriving))) < np.radians(110))


def one_lap(trace: Trace) -> Trace | None:
    """The first lap of a line that goes around more than once."""
    samples = trace.evenly(max(_SPACING, trace.length / _MOST_SAMPLES)).places
    spacing = trace.length / (len(samples) - 1)
    cells = _cells(samples)
    laps = [
        (start * spacing, stop * spacing)
        for start, stop in _returns(samples, spacing)
        if np.isin(cells, _cells_around(samples[start : int(stop)])).mean() >= _SHARE_ON_LAP
    ]
    if not laps:
        return None
    # From a place in the pits, the next return may be many laps later.
    shortest = min(stop - start for start, stop in laps)
    start, stop = next((start, stop) for start, stop in laps if stop - start < 1.1 * shortest)
    between = trace.distances[(trace.distances > start) & (trace.distances < stop)]
    lap = trace.at(np.concatenate(([start], between, [stop])))
    blend = np.clip(1 - (lap.length - lap.distances) / min(150, lap.length / 2), 0, 1)
    return lap.moved(lap.places + blend * (lap.places[0] - lap.places[-1]))


def _returns(samples: Vectors, spacing: float) -> Iterator[tuple[int, float]]:
    """From a few samples, the (fractional) sample where the line comes by again and follows on."""
    onward = np.exp(1j * np.angle(np.gradient(samples)))
    skip, follow = int(_SHORTEST_LAP / spacing) + 1, int(60 / spacing)
    for start in np.linspace(0, 0.6 * len(samples), _TRIES, dtype=int).tolist():
        later = slice(start + skip, None)
        away = np.abs(samples[later] - samples[start])
        aligned = (onward[later] / onward[start]).real > np.cos(_SAME_WAY)
        for first, stop in runs((away < _SAME_ROAD) & aligned):
            again = start + skip + first + int(away[first:stop].argmin())
            exactly = again + ((samples[start] - samples[again]) / onward[again]).real / spacing
            second = samples[again : again + follow]
            follows = (np.abs(second - samples[start : start + len(second)]) < _SAME_ROAD).all()
            if follows and exactly < len(samples) - 1.5:
                yield start, exactly
                break


def _cells(places: Vectors) -> Floats:
    return np.asarray(places.real // _SAME_ROAD * 1e7 + places.imag // _SAME_ROAD)


def _cells_around(places: Vectors) -> Floats:
    steps = np.array([-1, 0, 1])
    return np.unique(np.unique(_cells(places))[:, None, None] + steps[:, None] * 1e7 + steps)
