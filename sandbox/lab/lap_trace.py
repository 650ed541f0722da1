"""One lap of a recorded run, as arrays that can be read by time or by distance."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.race.events import Event, Lap, LapStarted
from sandbox.race.laps import LapTimer
from sandbox.track.arrays import Floats
from sandbox.track.compiled import Track


@dataclass(frozen=True, eq=False)
class LapTrace:
    name: str
    time: Floats
    """From the start line."""
    distance: Floats
    """The furthest along the road so far: after a spin it waits until the car is back there."""
    x: Floats
    y: Floats
    heading: Floats
    steer_angle: Floats
    speed: Floats
    drift_angle: Floats
    slip_angles: Floats
    """A row for each wheel."""

    @property
    def duration(self) -> float:
        return float(self.time[-1])

    def pose_at(self, time: float) -> Pose:
        """Past the end, the car waits where it finished."""
        x, y, heading = (self._at(time, values) for values in (self.x, self.y, self.heading))
        return Pose(x, y, heading)

    def steer_at(self, time: float) -> float:
        return self._at(time, self.steer_angle)

    def distance_at(self, time: float) -> float:
        return self._at(time, self.distance)

    def time_at(self, distance: float) -> float:
        return float(np.interp(distance, self.distance, self.time))

    def _at(self, time: float, values: Floats) -> float:
        return float(np.interp(time, self.time, values))


def trace_of(name: str, frames: Iterable[Frame], track: Track, lap: Lap | None = None) -> LapTrace:
    """The given lap, or else the fastest; if none was finished, all since the start line."""
    timer: LapTimer | None = None
    events: list[Event] = []
    rows = []
    started_at = None
    for frame in frames:
        timer = timer or LapTimer(track, frame)
        timer.update(frame, events)
        if started_at is None and LapStarted() in events:
            started_at = frame.time - (timer.time or 0.0)
        if lap is None or lap.start - 1 < frame.time < lap.start + lap.time + 1:
            rows.append(_row(frame))
    laps = [event for event in events if isinstance(event, Lap)]
    lap = lap or min(laps, key=lambda each: (each.void is not None, each.time), default=None)
    if lap:
        return _cut(name, np.array(rows).T, lap.start, lap.start + lap.time, track)
    if started_at is None:
        raise SandboxError(f"{name}: the run never crosses the start line, so it has no lap")
    return _cut(name, np.array(rows).T, started_at, rows[-1][0], track)


def _row(frame: Frame) -> tuple[float, ...]:
    place = frame.time, frame.distance, frame.x, frame.y, frame.heading
    slips = (wheel.slip_angle for wheel in frame.wheels)
    return *place, frame.steer_angle, frame.speed, frame.drift_angle, *slips


def _cut(name: str, columns: Floats, start: float, end: float, track: Track) -> LapTrace:
    """The part between two moments, which need not fall on ticks."""
    clock = columns[0]
    if track.closed:
        columns[1] = np.unwrap(columns[1], period=track.length)
    moments = np.concatenate(([start], clock[(start < clock) & (clock < end)], [end]))
    cut = np.array([np.interp(moments, clock, column) for column in columns[1:]])
    distance, x, y, heading, steer_angle, speed, drift_angle = cut[:7]
    if track.closed:
        distance -= distance[0]
    furthest = np.maximum.accumulate(distance)
    return LapTrace(
        name, moments - start, furthest, x, y, heading, steer_angle, speed, drift_angle, cut[7:]
    )
