"""The clock of a gymkhana: tasks in order, a box to stop in, and time penalties."""

from cmath import phase
from math import ceil, tau
from typing import NamedTuple

import numpy as np

from sandbox.core.frame import Frame
from sandbox.race.events import Event, GatePassed, Penalty
from sandbox.race.laps import SECTORS, WIDE_LINE, LapTimer
from sandbox.track.arrays import vectors_of
from sandbox.track.compiled import ROLLOUT, Track
from sandbox.track.gymkhana import direction, turn_of
from sandbox.track.spec import Gate, Gymkhana, Marker

CIRCLE_REACH = 16.0
"""A cone is circled by a full turn around it within this distance."""
CIRCLE_WAY, TURNING_WAY = 50.0, 15.0
"""Meters that it takes to circle a cone, and to turn toward a task."""
STOPPED = 0.3
MOST_MISSED = 2
"""Leaving out more voids the run, or driving straight to the box could be the fastest way."""
_CONE_REACH = 1.0


class Task(NamedTuple):
    text: str
    x: float
    y: float


class GateTimer(LapTimer):
    """The clock starts as the car moves off. `time` leaves the penalties out; a `Lap` has them."""

    def __init__(self, track: Track, gymkhana: Gymkhana, frame: Frame) -> None:
        super().__init__(track, frame)
        self._course = gymkhana
        self._cones = vectors_of(track.props)
        self._cones_hit: frozenset[int] = frozenset()
        self._origin = self._place = complex(frame.x, frame.y)
        self._swept = 0.0
        self._missed = 0
        self.task_count = len(gymkhana.gates) + bool(gymkhana.stop)
        self.next_gate = 0
        """The index of the task that is due, which is also how many are done."""
        self._way_left = self._way_to_task()

    @property
    def task(self) -> Task | None:
        gates, stop = self._course.gates, self._course.stop
        if self.next_gate >= self.task_count:
            return None
        if stop and self.next_gate == len(gates):
            return Task("Stop in the box", stop.x, stop.y)
        gate, number = gates[self.next_gate], self.next_gate + 1
        side = "left" if turn_of(gate) > 0 else "right"
        text = f"Circle cone {number} to the {side}" if turn_of(gate) else f"Through gate {number}"
        return Task(text, gate.x, gate.y)

    def update(self, frame: Frame, events: list[Event]) -> None:
        before, self._place = self._place, complex(frame.x, frame.y)
        self._follow(frame)
        self.new_road = 0.0
        if self._started_at is not None:
            self._way_left -= abs(self._place - before)
            self.new_road = float(self._way_left > 0)
            self._count_cones(frame, events)
            self._watch_tasks(frame, before, events)
        elif not self.sectors and abs(self._place - self._origin) >= ROLLOUT:
            self._start(frame.time, events)

    def _way_to_task(self) -> float:
        """The meters of driving that count toward the task that is due."""
        task, gates = self.task, self._course.gates[self.next_gate :]
        straight = abs(complex(task.x, task.y) - self._place) if task else 0.0
        turning = CIRCLE_WAY if gates and turn_of(gates[0]) else 0.0
        return WIDE_LINE * straight + turning + TURNING_WAY

    def _watch_tasks(self, frame: Frame, before: complex, events: list[Event]) -> None:
        gates, stop = self._course.gates, self._course.stop
        due, after = (*gates[self.next_gate : self.next_gate + 2], None, None)[:2]
        circling = due and turn_of(due) and abs(_seen_from(due, self._place)) < CIRCLE_REACH
        if due and (self._circled(due, before) if circling else self._drove_through(due, before)):
            self._advance(events)
        elif after and not circling and self._drove_through(after, before):
            self._miss(events)
            self._advance(events)
        elif stop and frame.speed < STOPPED and self.next_gate >= len(gates) / 2:
            inside = _seen_from(stop, self._place)
            if abs(inside.real) <= stop.length / 2 and abs(inside.imag) <= stop.width / 2:
                while self.next_gate < len(gates):
                    self._miss(events)
                self._advance(events)
        if not circling:
            self._swept = 0.0

    def _drove_through(self, gate: Gate, before: complex) -> bool:
        behind, ahead = _seen_from(gate, before), _seen_from(gate, self._place)
        crossed = behind.real < 0 <= ahead.real and abs(ahead.imag) <= gate.width / 2
        return crossed and not turn_of(gate)

    def _circled(self, cone: Gate, before: complex) -> bool:
        """Driving round the wrong way first is not held against the car."""
        turned = phase(_seen_from(cone, self._place) * _seen_from(cone, before).conjugate())
        self._swept = max(self._swept + turn_of(cone) * turned, 0.0)
        return self._swept >= tau

    def _miss(self, events: list[Event]) -> None:
        what = "cone" if turn_of(self._course.gates[self.next_gate]) else "gate"
        self._penalize(self._course.miss_penalty, f"missed {what} {self.next_gate + 1}", events)
        self._missed += 1
        if self._missed > MOST_MISSED:
            self.void_lap(f"missed more than {MOST_MISSED} tasks", events)
        self._advance(events, passed=False)

    def _advance(self, events: list[Event], passed: bool = True) -> None:
        self.next_gate += 1
        self._way_left = self._way_to_task()
        self._swept = 0.0
        if passed and self.next_gate <= len(self._course.gates):
            events.append(GatePassed(self.next_gate))
        while self._started_at is not None:
            if self.next_gate < ceil(self.task_count * (len(self.sectors) + 1) / SECTORS):
                break
            self._end_sector(self._started_at, self._now, events)

    def _count_cones(self, frame: Frame, events: list[Event]) -> None:
        """Each cone counts once: only a hit where it first stood."""
        for hit in frame.hits:
            if not hit.is_wall and hit.car is None and len(self._cones):
                gaps = np.abs(self._cones - complex(hit.x, hit.y))
                nearest = int(gaps.argmin())
                if gaps[nearest] < _CONE_REACH and nearest not in self._cones_hit:
                    self._cones_hit |= {nearest}
                    self._penalize(self._course.cone_penalty, "hit a cone", events)

    def _penalize(self, seconds: float, reason: str, events: list[Event]) -> None:
        self.penalty += seconds
        events.append(Penalty(seconds, reason))


def timer_for(track: Track, frame: Frame) -> LapTimer:
    if track.spec.gymkhana:
        return GateTimer(track, track.spec.gymkhana, frame)
    return LapTimer(track, frame)


def _seen_from(marker: Marker, place: complex) -> complex:
    """Ahead of a marker, and to its left."""
    return (place - complex(marker.x, marker.y)) / direction(marker)
