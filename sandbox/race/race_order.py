"""The running order of a race and its results, from the cars' frames alone."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from math import inf, remainder

from sandbox.core.clock import TICK
from sandbox.core.frame import Frame
from sandbox.core.maths import ramp
from sandbox.race.laps import SHORTCUT, is_on_course
from sandbox.track.compiled import Track

MOST_CARS = 8
SLOT = 7.0
"""Meters of road that each car needs on the grid, and after the finish of an open road."""
HEADWAY = 20.0
"""A car that has not gained this many meters has not moved."""
CUT_PENALTY = 0.25
"""Seconds for each meter saved by a shortcut, which is more than driving it would take."""
SAME_CONTACT = 1.0
"""Seconds within which a second touch is part of the first."""


@dataclass
class Standing:
    index: int
    name: str
    distance: float
    """Meters from the start line, through every lap."""
    laps: int = 0
    time: float | None = None
    """From the start to the finish, with the penalty."""
    penalty: float = 0.0
    best_lap: float | None = None
    behind: float = 0.0
    """Meters behind the leader."""
    contacts: int = 0
    stuck_for: float = 0.0
    """Seconds since the car last made headway."""
    retired: bool = False

    @property
    def finished(self) -> bool:
        return self.time is not None

    @property
    def racing(self) -> bool:
        return not (self.finished or self.retired)


def ordinal(position: int) -> str:
    """For positions up to 20."""
    return f"{position}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(position, 'th') }"


def room_for(track: Track) -> int:
    """An open road's largest field. It sets the grid and the finish, so that times compare."""
    return min(int(track.length / (3 * SLOT)), MOST_CARS)


def gain_along(track: Track, before: float, after: float) -> float:
    """From one distance to another. On a loop, either may count any number of laps."""
    return remainder(after - before, track.length) if track.closed else after - before


class RaceOrder:
    """Start it with the frames on the grid, and give it those of every tick."""

    def __init__(
        self, track: Track, names: Sequence[str], frames: Sequence[Frame], laps: int
    ) -> None:
        finish = min(track.finish_line, track.length - SLOT * room_for(track) * (not track.closed))
        line = track.length if track.closed else track.start_line
        self.cars = [
            Standing(index, name, frame.distance - line)
            for index, (name, frame) in enumerate(zip(names, frames, strict=True))
        ]
        """In the order of the grid."""
        self._counters = [
            _LapCounter(track, car, finish - track.start_line, laps) for car in self.cars
        ]
        self._ticks = 0

    @property
    def time(self) -> float:
        return self._ticks * TICK

    def saved(self) -> "RaceOrder":
        saved = copy(self)
        saved.cars = [copy(car) for car in self.cars]
        saved._counters = [copy(counter) for counter in self._counters]
        return saved

    def update(self, frames: Sequence[Frame]) -> None:
        self._ticks += 1
        for car, counter, frame in zip(self.cars, self._counters, frames, strict=True):
            if car.racing:
                counter.update(car, frame, self.time)

    def standings(self) -> list[Standing]:
        """In the order of the race as it stands."""
        order = sorted(self.cars, key=lambda car: (car.time or inf, car.retired, -car.distance))
        for car in order:
            car.behind = max(order[0].distance - car.distance, 0.0)
        return order


class _LapCounter:
    """Keeps one car's standing up to date. Unlike a timed lap, a race lap is never void."""

    def __init__(self, track: Track, standing: Standing, lap_length: float, laps: int) -> None:
        self._track = track
        self._lap_length, self._laps = lap_length, laps
        self._lap_began = self._saved = 0.0
        self._reached, self._touched_at = standing.distance, -inf

    def update(self, standing: Standing, frame: Frame, now: float) -> None:
        track = self._track
        gained = gain_along(track, standing.distance, frame.distance - track.start_line)
        standing.distance += gained
        standing.stuck_for += TICK
        if standing.distance > self._reached + HEADWAY:
            self._reached, standing.stuck_for = standing.distance, 0.0
        if any(hit.car is not None for hit in frame.hits):
            standing.contacts += now - self._touched_at > SAME_CONTACT
            self._touched_at = now

        line = (standing.laps + 1) * self._lap_length
        standing.penalty += self._cut_penalty(frame, gained, settle=standing.distance >= line)
        if standing.distance >= line:
            crossed = now - TICK * ramp(standing.distance - line, 0.0, gained)
            standing.best_lap = min(standing.best_lap or inf, crossed - self._lap_began)
            standing.laps, self._lap_began = standing.laps + 1, crossed
            if standing.laps == self._laps:
                standing.time = crossed + standing.penalty

    def _cut_penalty(self, frame: Frame, gained: float, *, settle: bool) -> float:
        sides = self._track.spec.side_roads
        counts = not frame.road or sides[frame.road - 1].counts_for_lap
        allowed = counts and is_on_course(self._track, frame)
        if not allowed or self._saved:
            self._saved += gained - frame.speed * TICK
        if not (allowed or settle):
            return 0.0
        saved, self._saved = self._saved, 0.0
        return CUT_PENALTY * saved if saved > SHORTCUT else 0.0
