"""A replay's frames, for jumping about in. They are worked out a little at a time."""

import pickle
from bisect import bisect
from functools import lru_cache
from itertools import islice

from sandbox.core.clock import TICK_RATE
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.replay.model import Replay
from sandbox.replay.playback import Playback
from sandbox.vehicle.setup import CarSetup

CHUNK = TICK_RATE
"""Frames are kept pickled by the second, which takes far less memory."""
PROP_TICKS = 2
"""The props' places are kept for every second tick, while they move."""


class ReplayPlayer:
    def __init__(self, replay: Replay) -> None:
        self.length = 0
        """How many frames of each car are ready. The first is the start, at tick 0."""
        self.is_verified = False
        self._playback = Playback(replay)
        self._ticks = self._playback.ticks()
        self._chunks: list[list[bytes]] = [[] for _ in replay.cars]
        self._latest: list[list[Frame]] = [[] for _ in replay.cars]
        self._changes: list[tuple[int, list[CarSetup], list[Pose]]] = []
        self._unpickled = lru_cache(12 * len(replay.cars))(pickle.loads)

    @property
    def problem(self) -> str | None:
        """Why the replay does not verify. Frames keep coming, along the recorded path."""
        return str(self._playback.mismatch) if self._playback.mismatch else None

    def simulate(self, ticks: int) -> None:
        """Work out so many more frames."""
        wanted = self.length + ticks
        for frames in islice(self._ticks, ticks):
            if self.length % PROP_TICKS == 0:
                self._note_changes()
            self.length += 1
            for frame, latest, chunks in zip(frames, self._latest, self._chunks, strict=True):
                latest.append(frame)
                if len(latest) == CHUNK:
                    chunks.append(pickle.dumps(latest))
                    latest.clear()
        self.is_verified |= self.length < wanted and self.problem is None

    def frames(self, first: int, last: int, car_index: int = 0) -> list[Frame]:
        """Those that there are, from one tick to another inclusive."""
        first, chunks = max(first, 0), self._chunks[car_index]
        frames: list[Frame] = []
        for index in range(first // CHUNK, min(last // CHUNK, len(chunks)) + 1):
            is_packed = index < len(chunks)
            frames += self._unpickled(chunks[index]) if is_packed else self._latest[car_index]
        return frames[first % CHUNK :][: last - first + 1]

    def setups_and_props(self, tick: int) -> tuple[list[CarSetup], list[Pose]]:
        """Each car's setup at that tick, and where the props are."""
        latest = bisect(self._changes, tick, key=lambda change: change[0]) - 1
        return self._changes[latest][1:]

    def _note_changes(self) -> None:
        simulation = self._playback.refereed.simulation
        now = [car.setup for car in simulation.cars], simulation.props()
        if not self._changes or now != self._changes[-1][1:]:
            self._changes.append((self.length, *now))
