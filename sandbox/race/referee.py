"""Applies all the rules to each frame."""

from copy import copy
from dataclasses import replace
from math import inf

from sandbox.core.frame import Frame
from sandbox.core.stateful import Copyable
from sandbox.race.combos import Combo, SpinDetector
from sandbox.race.events import Event, Lap, LapStarted, Spun, TargetScored
from sandbox.race.gates import timer_for
from sandbox.race.judging import JUDGED_WITHIN, RunSampler, Verdict, targets_of
from sandbox.race.walls import WallAllowance
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import Body


class Referee(Copyable):
    def __init__(self, track: Track, frame: Frame, is_judged: bool = False) -> None:
        self._track = track
        self._is_judged = is_judged
        self._spins = SpinDetector()
        self._sampler: RunSampler | None = None
        self.timer = timer_for(track, frame)
        self.walls = WallAllowance(track.lap_length)
        self.combo = Combo(track, frame)
        self.laps: tuple[Lap, ...] = ()
        self.verdict: Verdict | None = None
        self.finished = False
        self.targets = targets_of(track) if is_judged else []
        """In driving order."""
        self.scored: tuple[TargetScored, ...] = ()

    def saved(self) -> "Referee":
        """A copy that later frames leave alone, to rewind to."""
        saved = copy(self)
        saved.timer, saved.combo = copy(self.timer), copy(self.combo)
        saved._spins, saved._sampler = copy(self._spins), copy(self._sampler)
        saved.walls = copy(self.walls)
        return saved

    def update(self, frame: Frame, body: Body) -> list[Event]:
        events: list[Event] = []
        if self.finished:
            return events
        spun = self._spins.has_spun(frame)
        if spun:
            events.append(Spun())
            self.combo.end("spun", events)
        else:
            self.combo.update(frame, body, self.timer.new_road, events)
        if frame.hits and self.walls.is_spent_by(frame, body):
            self.timer.void_lap("leaned on the walls", events)
        self.timer.update(frame, events)
        if events:
            events = [self._complete(event, body) for event in events]
        if self.finished:
            events[:0] = self._score_targets(inf, body)
            self.combo.end("straightened", events)
        elif self._sampler and self.timer.time is not None:
            self._sampler.watch(frame, body, spun)
            events += self._score_targets(frame.distance, body)
        return events

    def car_was_reset(self) -> list[Event]:
        events: list[Event] = []
        self.timer.void_lap("reset the car", events)
        self.combo.end("reset", events)
        return events

    def _score_targets(self, distance: float, body: Body) -> tuple[TargetScored, ...]:
        """Those that the judges have seen the last of, now that the car has come this far."""
        done = len(self.scored)
        while self._sampler and len(self.scored) < len(self.targets):
            target = self.targets[len(self.scored)]
            if distance <= target.distance + JUDGED_WITHIN:
                break
            self.scored += (self._sampler.score(target, body),)
        return self.scored[done:]

    def _complete(self, event: Event, body: Body) -> Event:
        """Add to the timer's events what the other rules know."""
        if isinstance(event, LapStarted):
            self.combo.start_lap()
            self.walls.start_lap()
            if self._is_judged and not self.finished:
                self._sampler, self.scored = RunSampler(self._track), ()
        elif isinstance(event, Lap):
            self.verdict = self._sampler.verdict(body) if self._sampler else None
            judged = self.verdict.total if self.verdict else None
            event = replace(event, score=max(self.combo.lap_points, 0.0), judged=judged)
            self.laps += (event,)
            self.finished = self._is_judged or not self._track.closed
        return event
