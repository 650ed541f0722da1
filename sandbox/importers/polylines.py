"""Finds the road in raw lines: joins its pieces, picks one lap of several, and spots loops."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.track.arrays import Floats, Vectors, as_xy, runs
from sandbox.track.trace import Trace

_SAME_ROAD = 12.0
"""How far apart two passes over one place can be, between the driver's line and the receiver."""
_SAME_WAY = np.radians(35)
_CLOSING_GAP = 30.0
_SHORTEST_LAP = 100.0
_SHARE_ON_LAP = 0.6
"""A lap must account for this much of a log. The rest may be the way to the track and back."""
_SPACING, _MOST_SAMPLES, _TRIES = 3.0, 300_000, 24
_MEETING = 0.01
"""The ends of two lines meet when they are within this share of the drawing's size."""


def longest_road(lines: list[Trace]) -> tuple[Trace, int]:
    """The longest chain of lines that meet end to end, either way round, and how many it took."""
    lines = [line for line in lines if len(line) > 1]
    if not lines:
        raise SandboxError("found no line of two or more points in it")
    longest = sorted(range(len(lines)), key=lambda index: -lines[index].length)[:5]
    chains = [_chain(lines, first) for first in longest]
    roads = [(Trace.joined(chain), len(chain)) for chain in chains]
    most = max(road.length for road, _ in roads)
    return next((found for found in roads if found[0].length >= 0.99 * most), roads[0])


def _chain(lines: list[Trace], first: int) -> list[Trace]:
    lengths = np.array([line.length for line in lines])
    ends = np.array([line.places[[0, -1]] for line in lines])
    everything = np.concatenate([line.places for line in lines])
    reach = _MEETING * max(np.ptp(everything.real), np.ptp(everything.imag))
    unused = np.abs(ends[:, 0] - ends[:, 1]) > 0  # a finished loop carries nothing on

    def middle(index: int) -> complex:
        return complex(lines[index].at(lengths[[index]] / 2).places[0])

    def take(index: int) -> Trace:
        """Use a line up, and with it any copy, such as an outline drawn beneath it."""
        alike = unused & (np.abs(lengths - lengths[index]) <= 1e-3 * lengths[index])
        for other in np.flatnonzero(
            alike & (np.abs(ends - ends[index, 0]) <= reach).any(1)
        ).tolist():
            unused[other] = abs(middle(other) - middle(index)) > 0.01 * lengths[index]
        return lines[index]

    road = deque([take(first)])
    for _ in range(2):
        while unused.any():
            tip = road[-1].places[-1]
            gaps = np.where(unused[:, None], np.abs(ends - tip), np.inf)
            index, end = divmod(int(gaps.argmin()), 2)
            if gaps[index, end] > reach or gaps[index, end] >= abs(road[0].places[0] - tip):
                break
            line = take(index)[:: -1 if end else 1]
            # Lines that overshoot their joint would leave a step backward.
            road.append(line[int(np.argmax(np.abs(line.places - tip) > 1.01 * gaps[index, end])) :])
        road = deque(line[::-1] for line in reversed(road))
    return list(road)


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
    """One clean lap of a line that goes around more than once."""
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
    laps = [(start, stop) for start, stop in laps if stop - start < 1.1 * shortest]
    start, stop = _most_typical(laps, samples, spacing)
    between = trace.distances[(trace.distances > start) & (trace.distances < stop)]
    lap = trace.at(np.concatenate(([start], between, [stop])))
    blend = np.clip(1 - (lap.length - lap.distances) / min(150, lap.length / 2), 0, 1)
    return lap.moved(lap.places + blend * (lap.places[0] - lap.places[-1]))


def _most_typical(
    laps: list[tuple[float, float]], samples: Vectors, spacing: float
) -> tuple[float, float]:
    """The first lap that keeps to where the others go, so not one with a spin or a pit stop."""
    if len(laps) < 3:
        return laps[0]
    from scipy.spatial import KDTree  # slow to import

    lines = [as_xy(samples[int(start / spacing) : int(stop / spacing)]) for start, stop in laps]
    trees = [KDTree(line) for line in lines]
    strays = np.array(
        [np.median([np.max(tree.query(line[::4])[0]) for tree in trees]) for line in lines]
    )
    return laps[int(np.argmax(strays < strays.min() + spacing))]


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
