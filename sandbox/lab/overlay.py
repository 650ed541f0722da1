"""Laps of one track laid over each other by distance, and the corners that divide them."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil, radians
from typing import NamedTuple

import numpy as np

from sandbox.core.maths import GRAVITY
from sandbox.lab.channels import CHANNELS, LEADING
from sandbox.lab.lap_trace import LapTrace
from sandbox.track.arrays import Floats, runs
from sandbox.track.compiled import Track

SMOOTHING = 15.0
"""Meters over which the curvature is averaged, so that a wobble does not split a corner."""
WIDEST_RADIUS = 300.0
LEAST_TURN = radians(20)

SPACING = 0.5
"""Meters between the samples of an overlay, unless that would make more than MAX_SAMPLES."""
MAX_SAMPLES = 4000


class Corner(NamedTuple):
    number: int
    start: float
    apex: float
    """The distance at which half of the turning is done."""
    end: float
    x: float
    y: float
    """Of the apex, on the center line."""


def find_corners(track: Track) -> list[Corner]:
    line = track.line
    reach = round(SMOOTHING / 2 / line.spacing)
    padded = np.pad(line.curvature, reach, mode="wrap" if track.closed else "edge")
    curvature = np.convolve(padded, np.full(2 * reach + 1, 1 / (2 * reach + 1)), mode="valid")
    # On a track that bends all the way round, only the tighter parts are corners.
    least = max(1 / WIDEST_RADIUS, 0.5 * np.abs(curvature).mean())
    corners: list[Corner] = []
    for start, stop in sorted(runs(curvature > least) + runs(curvature < -least)):
        turned = np.cumsum(np.abs(curvature[start:stop])) * line.spacing
        if turned[-1] >= LEAST_TURN:
            apex = start + int(np.searchsorted(turned, turned[-1] / 2))
            distances = line.distance[[start, apex, stop - 1]].tolist()
            corners.append(Corner(len(corners) + 1, *distances, *line.xy[apex].tolist()))
    return corners


class Overlay:
    """The first trace is the one that the others are measured against."""

    def __init__(self, track: Track, traces: Sequence[LapTrace]) -> None:
        self.traces = tuple(traces)
        self.corners = find_corners(track)
        start = min(trace.distance[0] for trace in traces)
        end = max(start + SPACING, *(trace.distance[-1] for trace in traces))
        self.distance = np.linspace(start, end, min(ceil((end - start) / SPACING) + 2, MAX_SAMPLES))
        times = np.array([self._by_distance(trace, trace.time) for trace in traces])
        self.gaps = times - times[0]
        """Seconds behind the first trace at each distance."""

    @cached_property
    def channels(self) -> dict[str, Floats]:
        """The `rows` of each channel that these laps have, in the channel's unit."""
        found = {"gap": self.gaps} if len(self.traces) > 1 else {}
        for key in dict.fromkeys((*LEADING, *CHANNELS)):
            channel = CHANNELS[key]
            known = np.nan_to_num(rows := self.rows(key), nan=0.0)
            if known.any() if channel.optional else not np.isnan(rows).all():
                found[key] = rows * channel.scale
        return found

    @cached_property
    def g_reach(self) -> float:
        """The radius of a g-g plot, in half steps of g. The odd jolt falls outside it."""
        sizes = [np.hypot(t.values["accel_lat"], t.values["accel_long"]) for t in self.traces]
        return max(1.0, ceil(2 * np.percentile(np.concatenate(sizes), 99) / GRAVITY) / 2)

    def rows(self, key: str) -> Floats:
        """A row for each trace, with its value at each distance, or NaN where it has none."""
        return np.array([self._by_distance(trace, trace.values.get(key)) for trace in self.traces])

    def _by_distance(self, trace: LapTrace, values: Floats | None) -> Floats:
        if values is None:
            return np.full_like(self.distance, np.nan)
        reach = np.inf if trace.lap else trace.distance[-1] + SPACING
        row = np.interp(self.distance, trace.distance, values)
        return np.where(self.distance <= reach, row, np.nan)
