"""The last seconds of a run, kept so that it can be taken up again from any of them."""

from collections import deque
from typing import NamedTuple

from sandbox.core.clock import TICK_RATE
from sandbox.core.frame import Frame
from sandbox.modes.mode import Scorecard
from sandbox.race.diagnosis import Diagnosis, diagnose
from sandbox.replay.recorder import Bookmark
from sandbox.sim.simulation import Snapshot
from sandbox.vehicle.setup import CarSetup

HISTORY_TICKS = 10 * TICK_RATE
CHECKPOINT_TICKS = 10
SPIN_TICKS = 8 * TICK_RATE
RUN_UP = 1.2
"""Seconds before a car was lost from which a retry starts."""


class Checkpoint(NamedTuple):
    """All that a run needs to carry on from one tick."""

    snapshot: Snapshot
    frames: tuple[Frame, ...]
    scorecard: Scorecard
    bookmark: Bookmark
    rewinds: int
    """How many times the run had gone back before this checkpoint."""

    @property
    def ticks(self) -> int:
        return self.bookmark.ticks


class Spin(NamedTuple):
    frames: tuple[Frame, ...]
    """The seconds that led up to it."""
    car: CarSetup
    diagnosis: Diagnosis
    retry_from: Checkpoint


class Timeline:
    """Has every frame, but a checkpoint to resume from only every few ticks, as those cost more."""

    def __init__(self, first: Checkpoint) -> None:
        self.histories = [
            deque[Frame](maxlen=HISTORY_TICKS + CHECKPOINT_TICKS) for _ in first.frames
        ]
        self.checkpoints = deque[Checkpoint](maxlen=HISTORY_TICKS // CHECKPOINT_TICKS + 1)
        self.start_at(first)

    def start_at(self, checkpoint: Checkpoint) -> None:
        """Forget all else."""
        self._ticks = checkpoint.ticks
        self.checkpoints.clear()
        self.checkpoints.append(checkpoint)
        for history, frame in zip(self.histories, checkpoint.frames, strict=True):
            history.clear()
            history.append(frame)

    def add(self, frames: list[Frame]) -> None:
        self._ticks += 1
        for history, frame in zip(self.histories, frames, strict=True):
            history.append(frame)

    def step_back(self) -> bool:
        """Forget the latest frames, unless they are the earliest that can be resumed from."""
        if self._ticks == self.checkpoints[-1].ticks:
            if len(self.checkpoints) == 1:
                return False
            self.checkpoints.pop()
        self._ticks -= 1
        for history in self.histories:
            history.pop()
        return True

    def go_back_to(self, checkpoint: Checkpoint) -> None:
        while self._ticks > checkpoint.ticks:
            if not self.step_back():
                self.start_at(checkpoint)

    def checkpoint_before(self, time: float) -> Checkpoint:
        """The latest at or before that time, or else the earliest that is kept."""
        earlier = (
            checkpoint
            for checkpoint in reversed(self.checkpoints)
            if checkpoint.frames[0].time <= time
        )
        return next(earlier, self.checkpoints[0])

    def explain_spin(self, car_index: int, car: CarSetup) -> Spin:
        """Call it on the tick of the spin."""
        frames = tuple(self.histories[car_index])[-SPIN_TICKS:]
        diagnosis = diagnose(frames, car)
        return Spin(frames, car, diagnosis, self.checkpoint_before(diagnosis.lost_at - RUN_UP))
