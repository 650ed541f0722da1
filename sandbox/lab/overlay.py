"""Laps of one track laid over each other by distance, and the corners that divide them."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil, radians
from typing import NamedTuple

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.lab.lap_trace import LapTrace, trace_of
from sandbox.replay.model import Replay
from sandbox.replay.playback import frames_of
from sandbox.track.arrays import Floats, runs
from sandbox.track.compiled import Track
from sandbox.track.fingerprint import shape_fingerprint

SMOOTHING = 15.0
"""Meters over which the curvature is averaged, so that a wobble does not split a corner."""
WIDEST_RADIUS = 300.0
LEAST_TURN = radians(20)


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


SPACING = 0.5
MAX_SAMPLES = 4000
WHEELS = ("Front left", "Front right", "Rear left", "Rear right")


class Channel(NamedTuple):
    label: str
    unit: str
    rows: Floats
    """One for each trace, at each of the overlay's distances; NaN where a run did not get."""


class Overlay:
    """The first trace is the one that the others are measured against."""

    def __init__(self, track: Track, traces: Sequence[LapTrace]) -> None:
        self.traces = tuple(traces)
        self.corners = find_corners(track)
        start = min(trace.distance[0] for trace in traces)
        end = max(trace.distance[-1] for trace in traces)
        self.distance = np.linspace(start, end, min(ceil((end - start) / SPACING) + 2, MAX_SAMPLES))

        times = self._rows(lambda trace: trace.time)
        self.gaps = times - times[0]
        """Seconds behind the first trace at each distance."""
        self.channels = [
            Channel("Speed", "km/h", 3.6 * self._rows(lambda trace: trace.speed)),
            Channel("Time gap", "s", self.gaps),
            Channel("Drift angle", "°", np.degrees(self._rows(lambda trace: trace.drift_angle))),
            *map(self._slip_channel, range(len(WHEELS))),
        ]

    def _slip_channel(self, wheel: int) -> Channel:
        rows = self._rows(lambda trace: trace.slip_angles[wheel])
        return Channel(f"{WHEELS[wheel]} slip", "°", np.degrees(rows))

    def _rows(self, values: Callable[[LapTrace], Floats]) -> Floats:
        rows = []
        for trace in self.traces:
            row = np.interp(self.distance, trace.distance, values(trace))
            rows.append(np.where(self.distance <= trace.distance[-1] + SPACING, row, np.nan))
        return np.array(rows)


def overlay_replays(replays: Mapping[str, Replay]) -> Overlay:
    """Drive recorded runs again, and lay their best laps over each other under these names."""
    (first_name, first), *others = replays.items()
    for name, replay in others:
        if shape_fingerprint(replay.track) != shape_fingerprint(first.track):
            raise SandboxError(f"{first_name} and {name} were not driven on the same road")
    track = Track(first.track)
    traces = [trace_of(name, frames_of(run), track, run.best_lap) for name, run in replays.items()]
    return Overlay(track, traces)
