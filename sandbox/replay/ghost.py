"""A car to race, drawn from recorded poses, so that no change of setup or physics moves it."""

import numpy as np

from sandbox.core.clock import TICK
from sandbox.core.errors import SandboxError
from sandbox.core.maths import Pose, lerp_pose
from sandbox.replay.model import POSE_SCALES, POSE_TICKS, Replay
from sandbox.track.arrays import Floats, Vectors
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec


class Ghost:
    """The replay's best lap, or the whole run. Times count from the start of either."""

    def __init__(self, replay: Replay, car_index: int = 0, *, whole_run: bool = False) -> None:
        recorded = replay.cars[car_index]
        self.car = recorded.setup
        self.lap = None if whole_run else replay.best_lap_of(car_index)
        self.duration = self.lap.end - self.lap.start if self.lap else replay.duration
        rows = np.frombuffer(recorded.poses, np.int32).reshape(-1, len(POSE_SCALES)) / POSE_SCALES
        self._row_numbers = np.arange(len(rows), dtype=float)
        ticks = np.minimum(self._row_numbers * POSE_TICKS, replay.ticks)
        self._times = ticks * TICK - (self.lap.start if self.lap else 0.0)
        self._x, self._y, self._heading, self._steer, odometer = np.ascontiguousarray(rows.T)

        # Cut at the start line, and never let a spin take back ground that the ghost has reached.
        self._gap_times = np.append(0.0, self._times[self._times > 0])
        progress = np.interp(self._gap_times, self._times, odometer)
        self._progress = np.maximum.accumulate(progress - progress[0])

    def pose_at(self, time: float) -> Pose:
        """Past the end, the ghost waits where it finished."""
        row = float(np.interp(min(time, self.duration), self._times, self._row_numbers))
        before = min(int(row), len(self._times) - 2)
        return lerp_pose(self._pose(before), self._pose(before + 1), row - before)

    def _pose(self, row: int) -> Pose:
        return Pose(self._x.item(row), self._y.item(row), self._heading.item(row))

    def steer_at(self, time: float) -> float:
        return float(np.interp(min(time, self.duration), self._times, self._steer))

    def line(self, most_places: int) -> tuple[Vectors, Floats]:
        """Where it drove, and its drift angle between each place and the next."""
        times = np.linspace(0, self.duration, min(most_places, len(self._times)))
        places = np.interp(times, self._times, self._x + 1j * self._y)
        facing = np.exp(1j * np.interp((times[1:] + times[:-1]) / 2, self._times, self._heading))
        return places, np.angle(np.diff(places) / facing)

    def gap(self, lap_time: float, progress: float) -> float:
        """Seconds behind the ghost at the same place on the lap; negative when ahead."""
        return lap_time - float(np.interp(progress, self._progress, self._gap_times))


def ghost_for(replay: Replay, track: TrackSpec) -> Ghost:
    if shape_fingerprint(replay.track) != shape_fingerprint(track):
        raise SandboxError(f"That run was driven on another road: {replay.track.name}.")
    return Ghost(replay)
