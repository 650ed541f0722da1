"""Drift points. Every factor is a ramp, so that slightly different runs score alike.

Points a second = speed × angle × wall closeness × multiplier × two factors against tricks:
a slide pays fully once it has bent the car's path (wiggling does not), and while it carries
the car onto new ground (doughnuts do not).

A lap's points count each stretch of road once, and only the transitions that were made on it.
"""

from cmath import rect
from collections.abc import Sequence
from math import inf, radians
from typing import Final, Literal

import numpy as np

from sandbox.core.clock import TICK
from sandbox.core.frame import Frame
from sandbox.core.maths import lerp, ramp, wrap_angle
from sandbox.core.stateful import Copyable
from sandbox.race.events import ComboEnd, ComboEnded, Event, Transition
from sandbox.track.arrays import Floats, as_vectors
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import Body

NEIGHBORHOOD: Final = 15.0
"""How far the car may move before the walls near it are picked out again."""


class WallFinder(Copyable):
    """Measures exactly up to `reach`. Places are complex numbers, and walls are cut into pieces.

    NumPy picks out the few pieces nearby; for those, plain Python is several times faster.
    """

    def __init__(self, walls: Sequence[Floats], reach: float) -> None:
        lines = [as_vectors(wall) for wall in walls] or [np.empty(0, complex)]
        starts = np.concatenate([line[:-1] for line in lines])
        spans = np.concatenate([np.diff(line) for line in lines])
        self._starts, self._spans = starts[spans != 0], spans[spans != 0]
        self._middles = self._starts + self._spans / 2
        self._ranges = np.abs(self._spans) / 2 + reach + NEIGHBORHOOD
        self._reach = reach
        self._center = complex(inf, 0)
        self._near: list[tuple[complex, complex]] = []

    def distance(self, place: complex) -> float:
        if abs(place - self._center) > NEIGHBORHOOD:
            near = np.abs(place - self._middles) < self._ranges
            pieces = self._starts[near].tolist(), self._spans[near].tolist()
            self._center, self._near = place, list(zip(*pieces, strict=True))
        nearest = self._reach
        for start, span in self._near:
            gap = place - start
            along = (gap / span).real
            if along > 0:
                gap -= span if along > 1 else along * span
            if abs(gap) < nearest:
                nearest = abs(gap)
        return nearest


SPIN_ANGLE: Final = radians(90)
RECOVERED_ANGLE: Final = radians(45)
SUDDEN: Final = radians(30)
"""No car turns this far in a tick: its velocity was reversed instead."""
DRIVING_SPEED: Final = 4.0
STOPPED_SPEED: Final = 1.0


class SpinDetector(Copyable):
    def __init__(self) -> None:
        self._driving = False
        self._angle = 0.0

    def has_spun(self, frame: Frame) -> bool:
        """True on the one tick in which a car that was driving forward turns past sideways."""
        before, angle = self._angle, abs(frame.drift_angle)
        self._angle = angle
        if not self._driving:
            self._driving = frame.speed > DRIVING_SPEED and angle < RECOVERED_ANGLE
            return False
        self._driving = frame.speed > STOPPED_SPEED and angle < SPIN_ANGLE
        return frame.speed > STOPPED_SPEED and SPIN_ANGLE <= angle < before + SUDDEN


DRIFT_ANGLE: Final = radians(15)
"""From here on, a car is said to be drifting."""

# Pairs are the ends of a ramp: where it gives nothing, and where it gives all.
ANGLE = radians(8), radians(45)
SPEED = 3.0, 7.0
PATH_TURNED = radians(20), radians(70)
NEW_GROUND = 7.0, 18.0
WALL_GAP = 4.0, 0.5

POINTS_PER_METER: Final = 10.0
TRICK_SHARE: Final = 0.1
TRANSITION_BONUS: Final = 0.5
MAX_MULTIPLIER: Final = 5.0
GRACE: Final = 2.0
"""Seconds between two slides of one combo. The multiplier drains in the last of them."""
GROUND_MEMORY: Final = 3.0
"""Seconds over which the car's place is averaged."""
WALL_HIT_SPEED: Final = 1.0
"""A wall that changes the car's speed by less than this was only brushed."""
WALL_CHECK_TICKS: Final = 10
PAYS_LITTLE: Final = 0.4
"""A factor below this is named to the driver."""

Shortfall = Literal["too little angle", "too slow", "not turning", "same ground"]


def slide_angle(frame: Frame) -> float:
    """The drift angle, or 0 for a car that is going backward, which is no drift."""
    return frame.drift_angle if abs(frame.drift_angle) < SPIN_ANGLE else 0.0


def hit_wall(frame: Frame, body: Body) -> bool:
    return frame.wall_impulse > WALL_HIT_SPEED * body.mass


class Combo(Copyable):
    """Scores one car's drifting. A shallow copy saves it."""

    def __init__(self, track: Track, frame: Frame) -> None:
        self.points = 0.0
        """At stake in the running combo."""
        self.multiplier = 1.0
        self.closeness = 0.0
        self.banked = 0.0
        self.best = 0.0
        self.lap_points = 0.0
        self.shortfall: Shortfall | None = None
        """Why the present slide pays little."""
        self._lap_points_at_stake = 0.0
        self._lap_multiplier = 1.0
        self._walls = WallFinder(track.walls, WALL_GAP[0] + 2.0)
        self._mean_place = complex(frame.x, frame.y)
        """Where the car has lately been."""
        self._course = frame.heading
        self._side = 0.0
        self._path_turned = 0.0
        """How far the present slide has turned the car's path."""
        self._time_left = 0.0
        self._ticks = 0

    @property
    def grace(self) -> float:
        """The share that is left of the time to link the next slide."""
        return self._time_left / GRACE

    def start_lap(self) -> None:
        self.lap_points = self._lap_points_at_stake = 0.0

    def update(self, frame: Frame, body: Body, new_road: float, events: list[Event]) -> None:
        """`new_road` is the lap timer's."""
        self.shortfall = None
        place, course = complex(frame.x, frame.y), frame.heading + frame.drift_angle
        turned, self._course = course - self._course, course
        self._mean_place += (place - self._mean_place) * (TICK / GROUND_MEMORY)
        if frame.hits and hit_wall(frame, body):
            self.end("hit a wall", events)
        elif not frame.on_road:
            self.end("left the road", events)
        elif frame.speed > SPEED[0] and ANGLE[0] < abs(frame.drift_angle) < SPIN_ANGLE:
            self._follow_slide(frame, wrap_angle(turned), new_road, events)
            self._measure_closeness(place, frame.heading, body)
            self._earn(frame, abs(place - self._mean_place), new_road)
        elif self._time_left:
            self._wait(frame, events)

    def end(self, reason: ComboEnd, events: list[Event]) -> None:
        banked = reason in ("straightened", "too slow")
        if banked:
            self.banked += self.points
            self.best = max(self.best, self.points)
        else:
            self.lap_points -= self._lap_points_at_stake
        if self.points >= 1:
            events.append(ComboEnded(self.points, reason, banked))
        self.points = self._lap_points_at_stake = self.closeness = 0.0
        self._side = self._path_turned = self._time_left = 0.0
        self.multiplier = self._lap_multiplier = 1.0

    def _follow_slide(
        self, frame: Frame, turned: float, new_road: float, events: list[Event]
    ) -> None:
        side = 1.0 if frame.drift_angle < 0 else -1.0
        if side != self._side:
            bonus = TRANSITION_BONUS * ramp(self._path_turned, *PATH_TURNED)
            if bonus:
                self.multiplier = min(self.multiplier + bonus, MAX_MULTIPLIER)
                self._lap_multiplier = min(
                    self._lap_multiplier + bonus * bool(new_road), self.multiplier
                )
                events.append(Transition(self.multiplier))
            self._side, self._path_turned = side, 0.0
        self._path_turned += side * turned
        self._time_left = GRACE

    def _measure_closeness(self, place: complex, heading: float, body: Body) -> None:
        if self._ticks % WALL_CHECK_TICKS == 0:
            tail = place - rect((body.length - body.width) / 2, heading)
            self.closeness = ramp(self._walls.distance(tail) - body.width / 2, *WALL_GAP)
        self._ticks += 1

    def _earn(self, frame: Frame, new_ground: float, new_road: float) -> None:
        angle, speed = ramp(abs(frame.drift_angle), *ANGLE), ramp(frame.speed, *SPEED)
        turning, ground = ramp(self._path_turned, *PATH_TURNED), ramp(new_ground, *NEW_GROUND)
        trick_factor = lerp(TRICK_SHARE, 1.0, turning * ground)
        points = POINTS_PER_METER * frame.speed * TICK * angle * speed * trick_factor
        points *= 1.0 + self.closeness
        self.points += points * self.multiplier
        for_lap = points * self._lap_multiplier * new_road
        self.lap_points += for_lap
        self._lap_points_at_stake += for_lap

        if ground < PAYS_LITTLE:
            self.shortfall = "same ground"
        elif speed < PAYS_LITTLE:
            self.shortfall = "too slow"
        elif angle < PAYS_LITTLE:
            self.shortfall = "too little angle"
        elif turning < PAYS_LITTLE:
            self.shortfall = "not turning"

    def _wait(self, frame: Frame, events: list[Event]) -> None:
        self._time_left -= TICK
        self.closeness = 0.0
        if self._time_left < TICK / 2:
            self.end("too slow" if frame.speed <= SPEED[0] else "straightened", events)
        elif self._time_left < GRACE / 2:
            kept = self._time_left / (self._time_left + TICK)
            self.multiplier = lerp(1.0, self.multiplier, kept)
            self._lap_multiplier = lerp(1.0, self._lap_multiplier, kept)
            self._path_turned *= kept
