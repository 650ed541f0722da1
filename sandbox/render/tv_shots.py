"""Plans a broadcast of a replay: when to cut, and where each shot is taken from.

The cuts come as the car leaves each of the track's corners. A shot is tried against the whole of
the car's recorded path through it, so one that would lose sight of the car is never chosen.
"""

from bisect import bisect_right
from cmath import rect as polar
from collections.abc import Iterator
from itertools import pairwise, product
from math import copysign, radians
from typing import NamedTuple

import numpy as np

from sandbox.core.clock import TICK
from sandbox.core.maths import ramp
from sandbox.gui.rect import Rect
from sandbox.render.follow_camera import clear_of_ground
from sandbox.render.perspective import Perspective, Point3
from sandbox.render.sightlines import Sightlines
from sandbox.replay.ghost import Ghost
from sandbox.replay.model import Replay
from sandbox.scenery.brush import grown
from sandbox.track.arrays import Floats, Indices, runs
from sandbox.track.compiled import Track
from sandbox.track.locator import RoadPosition

SHORTEST, LONGEST = 2.8, 6.0
"""Seconds of a shot, unless a reset or the end cuts it short."""
NEAREST, FURTHEST = 7.0, 85.0
"""Meters from a trackside camera to a car."""
TANDEM = 42.0, 28.0
"""Meters at which another car begins to count, and at which it is kept fully in view."""
AIM_HEIGHT = 0.75

_STEP = 0.2
"""Seconds between the places of a path."""
_CORNER_RADIUS, _PAST_EXIT = 130.0, 6.0
_WIDEST_PAIR = radians(50)
_STEADYING = 0.55
"""Seconds, before and after, over which a following camera averages the car's course."""
_DIZZY = 1.1
"""In rad/s. A car that keeps turning faster is better watched from a fixed place."""
_ANCHORS, _SETBACKS, _HEIGHTS = (0.8, 0.6, 0.95), (4.0, 11.0), (2.4, 5.0, 9.0)
"""A trackside camera stands where the car is after such a share of the shot, so far beyond the
road's edge and so high."""


class Boom(NamedTuple):
    """Holds a camera that travels with the cars."""

    bearing_deg: float
    """From the way the car is going to the camera, toward the inside of the turn."""
    reach: float
    height: float
    width: float = 1.0
    """Of the picture, against that of a close shot."""


_AHEAD, _ABEAM, _BEHIND = Boom(22, 11, 2.2), Boom(75, 11, 2.8, 1.25), Boom(155, 10, 3.0, 1.25)
_DRONE, _OVERHEAD = Boom(115, 17, 10, 1.7), Boom(180, 7, 13, 1.7)
_LOW_AHEAD, _LOW_BEHIND = Boom(0, 8, 2.0), Boom(180, 8, 2.2)
_BOOMS = _AHEAD, _DRONE, _BEHIND, _ABEAM
"""Every second shot is from the next of these."""


class Shot(NamedTuple):
    mount: Boom | Point3
    partner: int
    """The car that shares the picture while it is close. Alone, a car is its own."""
    inside: float = 1.0
    """1 if the car turns left, and -1 if right."""
    is_clear: bool = True
    """If not, no place sees all of it, and scenery has to be cut away."""


class RecordedPath:
    """Where one car was on the track, five times a second."""

    def __init__(self, track: Track, replay: Replay, car_index: int) -> None:
        self._track, ghost = track, Ghost(replay, car_index, whole_run=True)
        self.times = np.arange(0.0, replay.duration + _STEP, _STEP).clip(max=replay.duration)
        x, y, heading = np.array([ghost.pose_at(time) for time in self.times]).T
        self.places = x + 1j * y
        self.jumps = [
            (action.tick + 1) * TICK
            for action in replay.actions
            if action.starts or (action.kind == "reset" and action.car_index == car_index)
        ]
        """The times at which the car has just been put somewhere else."""
        self.stints = np.searchsorted(self.jumps, self.times + TICK / 2)
        velocity = np.diff(self.places, append=self.places[-1]) / _STEP
        velocity[np.diff(self.stints, append=0) > 0] = 0
        # At a crawl the car's velocity says little, so its nose leads.
        self._courses = np.unwrap(np.angle(velocity + 3 * np.exp(1j * heading)))
        self.positions: list[RoadPosition] = []
        for index, place in enumerate(self.places.tolist()):
            has_driven = index and self.stints[index] == self.stints[index - 1]
            previous = self.positions[-1] if has_driven else None
            self.positions.append(track.position(place.real, place.imag, previous))

    def points(self, samples: Indices) -> Floats:
        """The middle of the car, in rows of x, y and z."""
        track, places = self._track, self.places[samples]
        ground = [
            0.0 if track.flat else track.slope_at(place.real, place.imag, self.positions[at]).z
            for at, place in zip(samples, places.tolist(), strict=True)
        ]
        return np.column_stack((places.real, places.imag, np.add(ground, AIM_HEIGHT)))

    def course_at(self, time: float) -> float:
        """Smooth in time, as a camera operator who knows what is coming would have it."""
        near = slice(max(round(time / _STEP) - 14, 0), round(time / _STEP) + 15)
        weights = np.exp(-(((self.times[near] - time) / _STEADYING) ** 2) / 2)
        weights *= (self.stints[near] == bisect_right(self.jumps, time + TICK / 2)) + 1e-9
        return float(np.average(self._courses[near], weights=weights))


class ShotList:
    """Each shot is worked out when it is first asked for, and does not depend on the others."""

    def __init__(self, track: Track, replay: Replay, followed: int) -> None:
        self._track, self._replay, self._followed = track, replay, followed
        self._path = RecordedPath(track, replay, followed)
        self._paths = {followed: self._path}
        self._shots: dict[int, Shot] = {}
        stints = pairwise([0.0, *self._path.jumps, replay.duration])
        corners = np.searchsorted(_corner_exits(track), [p.distance for p in self._path.positions])
        exits = self._path.times[1:][np.diff(corners) != 0]
        self.cuts = [cut for start, end in stints for cut in _cuts(start, end, exits)]
        """The time at which each shot begins."""

    def at(self, time: float) -> Shot:
        number = bisect_right(self.cuts, time + TICK / 2) - 1
        if number not in self._shots:
            self._shots[number] = self._plan(number)
        return self._shots[number]

    def eye(self, shot: Shot, time: float, car: Floats, partner: Floats) -> Point3:
        if not isinstance(boom := shot.mount, Boom):
            return boom
        x, y, z = ((car + partner) / 2).tolist()
        size = 1 + float(np.linalg.norm(partner - car)) / 22
        bearing = self._path.course_at(time) + shot.inside * radians(boom.bearing_deg)
        out = polar(boom.reach * size, bearing)
        eye = x + out.real, y + out.imag, z - AIM_HEIGHT + boom.height * size
        return clear_of_ground(self._track, Perspective(Rect(0, 0, 1, 1), eye, (x, y, z))).eye

    def _plan(self, number: int) -> Shot:
        path = self._path
        start, end = [*self.cuts, self._replay.duration][number : number + 2]
        samples = np.flatnonzero((path.times > start - _STEP) & (path.times < end + _STEP))
        in_stint = path.stints[samples] == bisect_right(path.jumps, start + TICK / 2)
        samples = samples[in_stint] if in_stint.any() else samples
        times, partner, cars = path.times[samples], self._partner(samples), path.points(samples)
        others = self._paths[partner].points(samples)
        partners = np.array(list(map(in_company, cars, others)))
        subjects = np.vstack((cars, others[(partners == others).all(axis=1)]))
        turn = path.course_at(times[-1]) - path.course_at(times[0])
        inside = copysign(1.0, turn)
        box = *subjects.min(axis=0)[:2], *subjects.max(axis=0)[:2]
        sight = Sightlines(self._track, grown(box, 35.0))

        def trackside() -> Iterator[Shot]:
            for spot in self._spots(samples, inside, sight):
                eyes = np.broadcast_to(spot, subjects.shape)
                if _can_frame(spot, cars, partners) and sight.are_clear(eyes, subjects):
                    yield Shot(spot, partner)

        def following() -> Iterator[Shot]:
            first = number // 2 % len(_BOOMS)
            booms = *_BOOMS[first:], *_BOOMS[:first], _LOW_AHEAD, _LOW_BEHIND, _OVERHEAD
            for boom, side in product(booms, (inside, -inside)):
                shot = Shot(boom, partner, side)
                rows = zip(times, cars, partners, strict=True)
                eyes = np.array([self.eye(shot, *row) for row in rows])
                if sight.are_clear(np.vstack((eyes, eyes)), np.vstack((cars, partners))):
                    yield shot

        is_fixed = number % 2 == 1 or abs(turn) > _DIZZY * max(end - start, SHORTEST)
        first, second = (trackside, following) if is_fixed else (following, trackside)
        last_resort = Shot(_LOW_BEHIND, partner, is_clear=False)
        return next(first(), None) or next(second(), last_resort)

    def _partner(self, samples: Indices) -> int:
        """The other car that keeps closest."""
        replay, places = self._replay, self._path.places[samples]
        for index in range(len(replay.cars)):
            if index not in self._paths:
                self._paths[index] = RecordedPath(self._track, replay, index)
        gaps = {
            index: np.abs(path.places[samples] - places).mean()
            for index, path in self._paths.items()
            if index != self._followed
        }
        return min(gaps, key=gaps.__getitem__, default=self._followed)

    def _spots(self, samples: Indices, inside: float, sight: Sightlines) -> Iterator[Point3]:
        """The best first: low, outside the corner's exit, where a drift comes toward the lens."""
        track, path = self._track, self._path
        for height, side, share, setback in product(
            _HEIGHTS, (-inside, inside), _ANCHORS, _SETBACKS
        ):
            at = samples[round(share * (len(samples) - 1))]
            position = path.positions[at]
            left, right = track.widths_at(position.distance)
            if track.has_road and not position.road and -right < position.offset < left:
                offset = left + setback if side > 0 else -right - setback
                place = complex(*track.pose_at(position.distance, offset)[:2])
            else:
                across = side * 1j * polar(NEAREST + setback, path.course_at(path.times[at]))
                place = complex(path.places[at]) + across
            road = path.points(np.array([at]))[0, 2] - AIM_HEIGHT
            yield place.real, place.imag, max(sight.ground_at(place), road) + height


def in_company(car: Floats, other: Floats) -> Floats:
    """What to keep in view beside a car: the other one, or less and less of the way to it."""
    share = ramp(float(np.linalg.norm(other - car)), *TANDEM)
    return other if share == 1 else car + (other - car) * share**2 * (3 - 2 * share)


def _can_frame(eye: Point3, cars: Floats, partners: Floats) -> bool:
    ways = np.array([cars, partners]) - eye
    distances = np.linalg.norm(ways, axis=2)
    cosines = (ways[0] * ways[1]).sum(axis=1) / distances.prod(axis=0)
    is_in_range = distances.min() > NEAREST and distances.max() < FURTHEST
    return bool(is_in_range and cosines.min() > np.cos(_WIDEST_PAIR))


def _corner_exits(track: Track) -> Floats:
    line = track.line
    corners = (run for way in (1, -1) for run in runs(way * line.curvature > 1 / _CORNER_RADIUS))
    return np.sort([line.distance[end - 1] + _PAST_EXIT for _, end in corners])


def _cuts(start: float, end: float, exits: Floats) -> Iterator[float]:
    """Within one unbroken drive."""
    yield start
    while end - start > LONGEST:
        due = exits[(exits >= start + SHORTEST) & (exits <= min(start + LONGEST, end - SHORTEST))]
        start = float(due[0]) if len(due) else start + min(0.75 * LONGEST, (end - start) / 2)
        yield start
