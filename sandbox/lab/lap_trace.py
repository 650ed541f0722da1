"""One lap of a run, as arrays that can be read by time or by distance."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.core.frame import WHEEL_NAMES, Frame
from sandbox.core.maths import Pose
from sandbox.race.events import Event, Lap
from sandbox.race.gates import timer_for
from sandbox.track.arrays import Floats
from sandbox.track.compiled import Track

SAMPLE_INTERVAL = 1 / 32
"""About 30 samples a second: one every 0.7 m at 75 km/h."""

_CAR_FIELDS = (
    "time", "distance", "x", "y", "heading", "steer_angle", "speed", "drift_angle", "yaw_rate",
    "accel_long", "accel_lat", "throttle", "brake", "handbrake", "clutch", "gear", "rpm", "boost",
    "offset", "z", "roll", "pitch", "steer_torque", "on_road",
)  # fmt: skip
_WHEEL_FIELDS = "slip_angle", "slip_ratio", "load", "temperature", "pressure", "wear"
_NAMES = (
    *_CAR_FIELDS,
    *(f"{wheel}_{field}" for wheel in WHEEL_NAMES for field in _WHEEL_FIELDS),
    "wall_hits",
)
_of_car, _of_wheel = attrgetter(*_CAR_FIELDS), attrgetter(*_WHEEL_FIELDS)


@dataclass(frozen=True, eq=False)
class LapTrace:
    name: str
    time: Floats
    """From the start line."""
    distance: Floats
    """The furthest along the road so far: after a spin it waits until the car is back there."""
    values: Mapping[str, Floats]
    """Under the names that telemetry uses, and in its units."""
    lap: Lap | None
    """None if the car did not reach the finish."""

    @property
    def duration(self) -> float:
        return float(self.time[-1])

    def value_at(self, name: str, time: float) -> float:
        """Past the end, the car waits where it finished."""
        return float(np.interp(time, self.time, self.values[name]))

    def pose_at(self, time: float) -> Pose:
        return Pose(*(self.value_at(name, time) for name in ("x", "y", "heading")))

    def distance_at(self, time: float) -> float:
        return float(np.interp(time, self.time, self.distance))

    def time_at(self, distance: float) -> float:
        return float(np.interp(distance, self.distance, self.time))


class Tracer:
    """Takes a car's frames one by one, and keeps a sample of them."""

    def __init__(self) -> None:
        self._samples: list[tuple[Frame, int, Mapping[str, float]]] = []
        self._wall_hits = 0
        self._due = 0.0
        self._is_last_kept = True

    def add(self, frame: Frame, **more: float) -> None:
        """`more` is what a frame does not hold, under the same names each time."""
        self._wall_hits += any(hit.is_wall for hit in frame.hits)
        if not self._is_last_kept:
            self._samples.pop()
        self._samples.append((frame, self._wall_hits, more))
        self._is_last_kept = frame.time >= self._due
        if self._is_last_kept:
            self._due = frame.time + SAMPLE_INTERVAL

    def trace(self, name: str, track: Track, lap: Lap | None, start: float | None) -> LapTrace:
        """The lap, or without one, all since `start`. Its ends need not fall on ticks."""
        if lap is None and start is None:
            raise SandboxError(f"{name}: the run never crosses the start line, so it has no lap")
        names = *_NAMES, *self._samples[0][2]
        table = np.array([_row(*sample) for sample in self._samples], float)
        columns = dict(zip(names, table.T, strict=True))
        clock = columns.pop("time")
        start, end = (lap.start, lap.end) if lap else (start or 0.0, clock[-1])
        if track.closed:
            columns["distance"] = np.unwrap(columns["distance"], period=track.length)
        moments = np.concatenate(([start], clock[(start < clock) & (clock < end)], [end]))
        values = {
            key: np.interp(moments, clock, column)
            for key, column in columns.items()
            if not np.isnan(column).all()
        }
        distance = values.pop("distance")
        if track.closed:
            distance -= round(distance[0] / track.length) * track.length
        if "points" in values:  # the count starts again on the line
            values["points"][0] = 0.0
            values["points"][-1] = lap.score if lap else values["points"][-1]
        return LapTrace(name, moments - start, np.maximum.accumulate(distance), values, lap)


def trace_of(name: str, frames: Iterable[Frame], track: Track) -> LapTrace:
    """The fastest lap; if none was finished, all since the start line."""
    tracer, timer, start = Tracer(), None, None
    events: list[Event] = []
    for frame in frames:
        timer = timer or timer_for(track, frame)
        timer.update(frame, events)
        if start is None and timer.time is not None:
            start = frame.time - timer.time
        tracer.add(frame)
    laps = (event for event in events if isinstance(event, Lap))
    return tracer.trace(name, track, fastest(laps), start)


def fastest(laps: Iterable[Lap]) -> Lap | None:
    """Of those that count, if any does."""
    return min(laps, key=lambda lap: (lap.void is not None, lap.time), default=None)


def _row(frame: Frame, wall_hits: int, more: Mapping[str, float]) -> tuple[float | None, ...]:
    fl, fr, rl, rr = map(_of_wheel, frame.wheels)
    return *_of_car(frame.without_impacts()), *fl, *fr, *rl, *rr, wall_hits, *more.values()
