"""Finds the road in raw lines: joins its pieces, and spots loops."""

from collections import deque

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.track.trace import Trace

SAME_ROAD = 12.0
"""How far apart two passes over one place can be, between the driver's line and the receiver."""
_CLOSING_GAP = 30.0
_MEETING = 0.01
"""The ends of two lines meet when they are within this share of the drawing's size."""


def longest_road(lines: list[Trace], reach: float = 0.0) -> tuple[Trace, int]:
    """The longest chain of lines that meet end to end, either way round, and how many it took."""
    lines = [line for line in lines if len(line) > 1]
    if not lines:
        raise SandboxError("found no line of two or more points in it")
    longest = sorted(range(len(lines)), key=lambda index: -lines[index].length)[:5]
    chains = [_chain(lines, first, reach) for first in longest]
    roads = [(Trace.joined(chain), len(chain)) for chain in chains]
    # A lap is the road, even if an access road that ends on its start would make it longer.
    main = lines[longest[0]]
    if main.length > 0.6 * max(road.length for road, _ in roads) and ends_meet(main):
        roads = [each for each in roads if ends_meet(each[0])] + [(main, 1)]
    most = max(road.length for road, _ in roads)
    return next((found for found in roads if found[0].length >= 0.99 * most), roads[0])


def _chain(lines: list[Trace], first: int, reach: float) -> list[Trace]:
    lengths = np.array([line.length for line in lines])
    ends = np.array([line.places[[0, -1]] for line in lines])
    everything = np.concatenate([line.places for line in lines])
    reach = reach or _MEETING * max(np.ptp(everything.real), np.ptp(everything.imag))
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
    look = min(SAME_ROAD, trace.length / 10)
    first, leaving, arriving, last = trace.at(
        np.array([0, look, trace.length - look, trace.length])
    ).places
    return bool(abs(np.angle((leaving - first) * np.conj(last - arriving))) < np.radians(110))
