"""A replay's frames, for jumping about in. They are worked out a little at a time."""

import pickle
from bisect import bisect
from functools import lru_cache
from itertools import islice

from sandbox.core.clock import TICK_RATE
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.game.playback import rerun
from sandbox.replay.model import Replay
from sandbox.vehicle.setup import CarSetup

CHUNK = TICK_RATE
"""Frames are kept pickled by the second, which takes far less memory."""
SCENERY_TICKS = 2

Scenery = tuple[CarSetup, list[Pose]]
"""The setup, and where the props are."""


class ReplayPlayer:
    def __init__(self, replay: Replay) -> None:
        self.length = 0
        """How many frames are ready. The first is the start, at tick 0."""
        self.problem: str | None = None
        """Why the replay does not verify. No more frames will come."""
        self.is_verified = False
        self._runs = rerun(replay)
        self._chunks: list[bytes] = []
        self._latest: list[Frame] = []
        self._sceneries: list[tuple[int, Scenery]] = []
        self._unpickled = lru_cache(12)(pickle.loads)

    def develop(self, ticks: int) -> None:
        """Work out so many more frames."""
        wanted = self.length + ticks
        try:
            for run in islice(self._runs, ticks):
                if self.length % SCENERY_TICKS == 0:
                    self._add_scenery((run.car, run.session.props()))
                self._add(run.frame)
        except SandboxError as error:
            self.problem = str(error)
        self.is_verified |= self.length < wanted and self.problem is None

    def frames(self, first: int, last: int) -> list[Frame]:
        """Those that there are, from one tick to another inclusive."""
        first = max(first, 0)
        frames: list[Frame] = []
        for index in range(first // CHUNK, min(last // CHUNK, len(self._chunks)) + 1):
            is_packed = index < len(self._chunks)
            frames += self._unpickled(self._chunks[index]) if is_packed else self._latest
        return frames[first % CHUNK :][: last - first + 1]

    def scenery_at(self, tick: int) -> Scenery:
        return self._sceneries[bisect(self._sceneries, tick, key=lambda each: each[0]) - 1][1]

    def _add(self, frame: Frame) -> None:
        self.length += 1
        self._latest.append(frame)
        if len(self._latest) == CHUNK:
            self._chunks.append(pickle.dumps(self._latest))
            self._latest = []

    def _add_scenery(self, scenery: Scenery) -> None:
        if not self._sceneries or scenery != self._sceneries[-1][1]:
            self._sceneries.append((self.length, scenery))
