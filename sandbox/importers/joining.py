"""Picks the road out of a file that holds several lines."""

from collections import deque

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.track.arrays import Vectors, distances_along
from sandbox.track.trace import Trace

MAX_LINES = 2000

_MEETING = 0.01
"""Ends meet when they are within this share of the drawing's size."""


def longest_road(lines: list[Vectors]) -> Trace:
    """The longest line, carried on at both ends by the lines that meet it, either way round."""
    lines = [line for line in lines if len(line) > 1]
    if not lines:
        raise SandboxError("found no line of two or more points in it")
    lengths = np.array([distances_along(line)[-1] for line in lines])
    ends = np.array([line[[0, -1]] for line in lines])
    everything = np.concatenate(lines)
    reach = _MEETING * max(np.ptp(everything.real), np.ptp(everything.imag))
    unused = np.abs(ends[:, 0] - ends[:, 1]) > 0  # a finished loop carries nothing on

    def take(index: int) -> Vectors:
        """Use a line up, and with it any copy, such as an outline drawn beneath it."""
        alike = np.abs(lengths - lengths[index]) <= 1e-3 * lengths[index]
        middle = _middle(lines[index])
        for other in np.flatnonzero(
            alike & unused & (np.abs(ends - ends[index, 0]) <= reach).any(1)
        ):
            unused[other] = abs(_middle(lines[other]) - middle) > 0.01 * lengths[index]
        return lines[index]

    road = deque([take(int(lengths.argmax()))])
    for _ in range(2):
        while unused.any():
            tip = road[-1][-1]
            gaps = np.where(unused[:, None], np.abs(ends - tip), np.inf)
            index, end = divmod(int(gaps.argmin()), 2)
            if gaps[index, end] > reach or gaps[index, end] >= abs(road[0][0] - tip):
                break
            line = take(index)[:: -1 if end else 1]
            # Lines that overshoot their joint would leave a step backward.
            road.append(line[int(np.argmax(np.abs(line - tip) > 1.01 * gaps[index, end])) :])
        road = deque(line[::-1] for line in reversed(road))
    return Trace(np.concatenate(road))


def _middle(line: Vectors) -> complex:
    distances = distances_along(line)
    return complex(np.interp(distances[-1] / 2, distances, line))
