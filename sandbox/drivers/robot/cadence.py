"""The robot thinks less often than the car moves, which halves its cost and changes little."""

from abc import ABC, abstractmethod

from sandbox.core.clock import TICK
from sandbox.core.controls import Controls
from sandbox.core.frame import Frame

DECISION_TICKS = 2
INTERVAL = DECISION_TICKS * TICK
"""Seconds from one decision to the next."""


class Decider(ABC):
    """Drives with the assist off. Give it every frame."""

    _ticks = 0
    _controls = Controls()

    def drive(self, frame: Frame) -> Controls:
        if self._ticks % DECISION_TICKS == 0:
            self._controls = self._decide(frame)
        self._ticks += 1
        return self._controls

    @abstractmethod
    def _decide(self, frame: Frame) -> Controls: ...
