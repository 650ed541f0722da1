"""The lap clock: start line, sectors, automatic checkpoints, and why a lap does not count."""

from math import hypot
from typing import Final

from sandbox.core.clock import TICK
from sandbox.core.frame import Frame
from sandbox.core.maths import ramp
from sandbox.core.stateful import Copyable
from sandbox.race.events import Event, Lap, LapStarted, LapVoided, SectorDone
from sandbox.track.compiled import Track

SECTORS: Final = 3
CHECKPOINT_SPACING: Final = 20.0
CHECKPOINT_REACH: Final = 10.0
"""How far beyond the road's edge a checkpoint still counts: running wide is its own penalty."""
SHORTCUT: Final = 6.0
"""Meters of lap that one trip off the road may save."""
JUST_PAST_THE_LINE: Final = 10.0
"""A car that starts this far into a lap, or less, is timed from the moment it moves."""
WRONG_ROAD: Final = 15.0
"""Meters on a side road that does not count, beyond which the car has taken it."""
WIDE_LINE: Final = 1.4
"""A path may be this many times as long as the road that it covers, and still all be new."""
VERGE: Final = 2.5
"""Meters beyond the road's edge that a car's middle can be with a wheel still on it."""
_CREEPING: Final = 0.05


def is_on_course(track: Track, frame: Frame) -> bool:
    """Pavement beside the road is as much a way round it as grass is."""
    if not frame.on_road or frame.road:
        return frame.on_road
    if abs(frame.offset) <= track.least_half_width + VERGE:
        return True
    left, right = track.widths_at(frame.distance)
    return -right - VERGE <= frame.offset <= left + VERGE


class LapTimer(Copyable):
    """Follows one car along a track. Holds only immutable values, so a shallow copy saves it."""

    def __init__(self, track: Track, frame: Frame) -> None:
        self._track = track
        self._line, self.lap_length = track.start_line, track.lap_length
        self._checkpoints = SECTORS * max(1, round(self.lap_length / CHECKPOINT_SPACING / SECTORS))
        self._now = frame.time
        self._started_at: float | None = None
        self._next_checkpoint = 0
        self._saved_off_road = 0.0
        self.progress = frame.distance - self._line
        """Meters along the road from the start line."""
        self.odometer = 0.0
        """Meters along the road since the run began, through every lap."""
        self.sectors: tuple[float, ...] = ()
        self.void: str | None = None
        self.penalty = 0.0
        self.new_road = 0.0
        """The share of the last tick's travel that the lap had not covered before, from 0 to 1."""
        self._furthest = 0.0
        self._on_side_road = 0.0
        self._waits_on_line = 0 <= self.progress <= JUST_PAST_THE_LINE

    @property
    def time(self) -> float | None:
        """The lap's time so far; None until the car has crossed the start line."""
        return None if self._started_at is None else self._now - self._started_at

    def update(self, frame: Frame, events: list[Event]) -> None:
        before, after = self._follow(frame)
        self.new_road = 0.0
        if self._started_at is not None:
            self._cover(frame, after)
            self._watch_for_shortcut(frame, after - before, events)
            self._pass_checkpoints(frame, before, after, events)
        if after < 0 <= before:
            self.void_lap("went back over the start line", events)
            self._started_at, self._waits_on_line = None, False
        elif before < 0 <= after:
            self._start_lap(frame, self._time_at(0.0, before, after), events)
        elif self._track.closed and after >= self.lap_length:
            self._start_lap(frame, self._time_at(self.lap_length, before, after), events)
        elif self._waits_on_line and after - before > _CREEPING * TICK:
            self._start_lap(frame, frame.time - TICK, events)

    def void_lap(self, reason: str, events: list[Event]) -> None:
        if self._started_at is not None and self.void is None:
            self.void = reason
            events.append(LapVoided(reason))

    def _follow(self, frame: Frame) -> tuple[float, float]:
        """The progress before this tick and after it."""
        before, after = self.progress, frame.distance - self._line
        self._now, self.progress = frame.time, after
        if self._track.closed and abs(after - before) > self.lap_length / 2:
            # Count from the lap that the car is leaving, so that the numbers run on.
            after += self.lap_length if after < before else -self.lap_length
        self.odometer += after - before
        return before, after

    def _start(self, time: float, events: list[Event]) -> None:
        self._started_at, self._next_checkpoint, self._waits_on_line = time, 1, False
        self.sectors, self.void, self._saved_off_road = (), None, 0.0
        self._furthest = 0.0
        events.append(LapStarted())

    def _start_lap(self, frame: Frame, time: float, events: list[Event]) -> None:
        on_line = self._waits_on_line
        self._start(time, events)
        self._check_near(frame, self.progress if on_line else 0.0, events)

    def _cover(self, frame: Frame, progress: float) -> None:
        if progress > self._furthest:
            gained, self._furthest = progress - self._furthest, progress
            self.new_road = ramp(WIDE_LINE * gained, 0.0, max(frame.speed, _CREEPING) * TICK)

    def _time_at(self, progress: float, before: float, after: float) -> float:
        """When, within the last tick, the car passed a place."""
        return self._now - TICK * (ramp(progress, after, before) if after > before else 1.0)

    def _watch_for_shortcut(self, frame: Frame, gained: float, events: list[Event]) -> None:
        self._on_side_road = self._on_side_road + frame.speed * TICK if frame.road else 0.0
        if self._on_side_road > WRONG_ROAD:
            side = self._track.spec.side_roads[frame.road - 1]
            if not side.counts_for_lap:
                self.void_lap(
                    "took the pit lane" if side.kind == "pit" else f"took the {side.kind}", events
                )
        if is_on_course(self._track, frame):
            self._saved_off_road = 0.0
            return
        self._saved_off_road += gained - frame.speed * TICK
        if self._saved_off_road > SHORTCUT:
            self.void_lap("cut a corner", events)

    def _pass_checkpoints(
        self, frame: Frame, before: float, after: float, events: list[Event]
    ) -> None:
        while self._started_at is not None:
            place = self.lap_length * (self._next_checkpoint / self._checkpoints)
            if after < place:
                return
            self._check_near(frame, place, events)
            if self._next_checkpoint % (self._checkpoints // SECTORS) == 0:
                self._end_sector(self._started_at, self._time_at(place, before, after), events)
            self._next_checkpoint += 1

    def _check_near(self, frame: Frame, place: float, events: list[Event]) -> None:
        if frame.road:  # a side road has no checkpoints: it counts as a whole, or not at all
            return
        distance = self._line + place
        x, y, _ = self._track.pose_at(distance)
        reach = max(self._track.widths_at(distance)) + CHECKPOINT_REACH
        if hypot(frame.x - x, frame.y - y) > reach:
            self.void_lap("missed a checkpoint", events)

    def _end_sector(self, started_at: float, now: float, events: list[Event]) -> None:
        time = now - started_at
        self.sectors += (time - sum(self.sectors, 0.0),)
        events.append(SectorDone(len(self.sectors) - 1, self.sectors[-1]))
        if len(self.sectors) == SECTORS:
            time += self.penalty
            events.append(Lap(started_at, time, self.sectors, void=self.void, penalty=self.penalty))
            self._started_at = None
