"""The last seconds of a run, kept so that it can be taken up again from any of them."""

from collections import deque
from typing import NamedTuple

from sandbox.core.clock import TICK_RATE
from sandbox.core.frame import Frame
from sandbox.race.diagnosis import Diagnosis, diagnose
from sandbox.race.referee import Referee
from sandbox.session import Snapshot
from sandbox.vehicle.setup import CarSetup

HISTORY_TICKS = 10 * TICK_RATE
MOMENT_TICKS = 10
SPIN_TICKS = 8 * TICK_RATE
RUN_UP = 1.2
"""Seconds before a car was lost from which a retry starts."""


class Moment(NamedTuple):
    snapshot: Snapshot
    referee: Referee


class Spin(NamedTuple):
    frames: tuple[Frame, ...]
    """The seconds that led up to it."""
    car: CarSetup
    diagnosis: Diagnosis
    retry_from: Moment


class Timeline:
    """Has every frame, but a moment to resume from only every few ticks, as those cost more."""

    def __init__(self, first: Moment) -> None:
        self.frames = deque([first.snapshot.frame], maxlen=HISTORY_TICKS + MOMENT_TICKS)
        self.moments = deque([first], maxlen=HISTORY_TICKS // MOMENT_TICKS + 1)

    def step_back(self) -> bool:
        """Forget the latest frame, unless it is the earliest that can be resumed from."""
        if self.frames[-1] is self.moments[-1].snapshot.frame:
            if len(self.moments) == 1:
                return False
            self.moments.pop()
        self.frames.pop()
        return True

    def go_back_to(self, moment: Moment) -> None:
        while self.frames[-1] is not moment.snapshot.frame:
            if not self.step_back():
                self.frames.clear()
                self.frames.append(moment.snapshot.frame)
                self.moments[0] = moment

    def explain_spin(self, car: CarSetup) -> Spin:
        """Call it on the tick of the spin."""
        frames = tuple(self.frames)[-SPIN_TICKS:]
        diagnosis = diagnose(frames, car)
        earlier = [m for m in self.moments if m.snapshot.frame.time <= diagnosis.lost_at - RUN_UP]
        return Spin(frames, car, diagnosis, earlier[-1] if earlier else self.moments[0])
