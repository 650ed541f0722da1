"""Models of people who play the whole game on a keyboard, with the `line` assist.

They press on/off keys, and use only what the screen shows: the road, the guide on it, the cars and
the speed. They see all of it late and roughly. Give one the frames, at any rate, and hold its keys.
"""

import random
from cmath import rect
from collections import deque
from math import inf, radians, sqrt
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d

from sandbox.core.controls import Controls
from sandbox.core.maths import GRAVITY, clamp, ramp, wrap_angle
from sandbox.core.surfaces import SURFACES
from sandbox.drivers.robot.path import Path, place_of


class Habit(NamedTuple):
    delay: float
    """Seconds by which it sees late."""
    tap: float
    """Seconds between changes of the keys, give or take a third."""
    blur: float
    """Meters by which it misjudges a place. It misjudges speeds by 5 % for each."""
    anticipation: float
    """The share of its delay that it allows for."""
    patience: float
    """Seconds in which it means to be back on its line."""
    pace: float
    """The share of the grip that it plans to corner with."""
    braking: float
    """The same for slowing down."""
    top_speed: float
    room: float
    """Meters that it leaves between the middle of the car and the road's edge."""
    gap: float
    """Meters that it means to leave to the car ahead."""
    flick: float
    """Seconds of a corner without a slide, after which it taps the handbrake."""
    commitment: float = 1.0
    """In a drift it keeps the throttle down, for angle, up to this share of its entry speed."""


CAUTIOUS = (
    Habit(0.25, 0.15, 0.5, 0.5, 1.6, 0.55, 0.25, 24.0, 4.5, 6.0, 1.5),
    Habit(0.25, 0.12, 0.5, 0.0, 1.8, 0.62, 0.30, 26.0, 9.0, 5.0, 1.2),
    Habit(0.25, 0.18, 0.6, 1.0, 1.6, 0.50, 0.25, 22.0, 4.0, 7.0, 1.0, commitment=1.15),
)
"""The second ignores the guide, and keeps to the middle of the road."""
PRACTICED = (
    Habit(0.20, 0.10, 0.25, 1.0, 1.3, 0.78, 0.45, inf, 2.8, 3.0, 1.2),
    Habit(0.20, 0.12, 0.30, 1.0, 1.5, 0.72, 0.40, inf, 3.2, 3.5, 0.6, commitment=1.25),
    Habit(0.18, 0.09, 0.25, 0.7, 1.5, 0.84, 0.50, inf, 3.2, 2.5, 1.5, commitment=1.15),
)

CAR_LENGTH, CAR_WIDTH = 4.4, 1.9
GLANCE = 0.2
"""Seconds between the two looks from which it tells how the car is turning."""
RESPONSE = 0.35
"""Seconds that it has learned the car takes to answer a key."""
TAIL_ROOM, STEP = 0.8, 2.0
STANDING_START = 14
"""Marks of the guide that only lead from the grid onto the line."""


class Keys(NamedTuple):
    """By the names of the game's actions."""

    left: bool = False
    right: bool = False
    throttle: bool = False
    brake: bool = False
    handbrake: bool = False

    @property
    def controls(self):
        pedals = map(float, (self.throttle, self.brake, self.handbrake))
        return Controls(float(self.left - self.right), *pedals)


class Route:
    """The guide's line, kept `room` from the edges, and the speeds that look right for it."""

    def __init__(self, track, guide, car, habit):
        line, count = track.line, round(track.length / STEP) + 1
        self._stations = stations = np.linspace(0, track.length, count)

        def along(values):
            return np.interp(stations, line.distance, values)

        middle = Path(along(line.xy[:, 0]) + 1j * along(line.xy[:, 1]), track.closed)
        near, marks = round(track.start_distance % track.length / STEP), []
        for place in guide.places.tolist():
            marks.append(middle.locate(place, near)[:2])
            near = middle.between(marks[-1][0])[0]
        lap = middle.length if track.closed else None
        marks = marks[STANDING_START * track.closed :]
        offsets = np.interp(middle.distance, *np.array(sorted(marks)).T, period=lap)
        left, right = along(line.left), along(line.right)
        if track.has_road:
            walled = along(line.wall_left | line.wall_right)
            room = np.minimum(habit.room + TAIL_ROOM * walled, (left + right) / 2)
            offsets = np.clip(offsets, room - right, left - room)
        offsets = gaussian_filter1d(offsets, 2.5, mode="wrap" if track.closed else "nearest")
        offsets[-1] = offsets[0] if track.closed else offsets[-1]
        self.path = path = Path(
            middle.places + 1j * np.exp(1j * middle.heading) * offsets, track.closed
        )

        tires = min(car.tires.front.max_grip, car.tires.rear.max_grip)
        grips = GRAVITY * tires * along([SURFACES[name].grip for name in line.surface])
        bends = gaussian_filter1d(path.curvature, 2.0, mode="nearest")
        banking = GRAVITY * along(line.bank) * np.sign(bends)
        limits = np.sqrt(habit.pace * np.maximum(grips + banking, 1.0) / (np.abs(bends) + 1e-4))
        limits = np.minimum(limits, habit.top_speed)
        if track.spec.gymkhana and track.spec.gymkhana.stop:
            limits[-2:] = 0.0
        slowing = np.maximum(habit.braking * grips + GRAVITY * along(line.grade), 0.5)
        for index in [*range(count - 2, -1, -1)] * (1 + track.closed):
            limits[index] = min(
                limits[index], sqrt(limits[index + 1] ** 2 + 2 * STEP * slowing[index])
            )
            limits[-1] = limits[0] if track.closed else limits[-1]
        self.bends, self.grips, self.limits = bends.tolist(), grips.tolist(), limits.tolist()
        self.road_bends = along(line.curvature).tolist()
        self.left, self.right = (left - offsets).tolist(), (right + offsets).tolist()

    def locate(self, frame, ahead=0j):
        """The distance along the line, the offset to its left, and its heading there."""
        near = int(frame.distance / self._stations[1])
        return self.path.locate(place_of(frame) + ahead, min(near, len(self._stations) - 2))

    def at(self, values, distance):
        return self.path.interpolate(values, distance)


class Player:
    def __init__(self, habit, track, mode, car, guide, seed=0):
        self._habit, self._mode, self._route = habit, mode, Route(track, guide, car, habit)
        self._dice, self._seen = random.Random(seed), deque()
        self._keys, self._due = Keys(), -inf
        self._owed = self._misjudged = self._misjudged_speed = self._lane = self._straight_for = 0.0

    def drive(self, frame, others=()):
        return self.keys(frame, others).controls

    def keys(self, frame, others=()):
        seen, habit = self._seen, self._habit
        if seen and abs(place_of(frame) - place_of(seen[-1][0])) > 10:  # put somewhere else
            seen.clear()
            self._due = -inf
        seen.append((frame, others))
        while seen[0][0].time < frame.time - habit.delay - GLANCE:
            seen.popleft()
        if frame.time >= self._due:
            self._due = frame.time + habit.tap * self._dice.uniform(2 / 3, 4 / 3)
            late = [each for each in seen if each[0].time <= frame.time - habit.delay] or [seen[0]]
            self._keys = self._decide(seen[0][0], *late[-1])
        return self._keys

    def _decide(self, earlier, car, others):
        habit, route, speed = self._habit, self._route, max(car.speed, 4.0)
        self._misjudged, self._misjudged_speed = map(
            self._wander, (self._misjudged, self._misjudged_speed)
        )
        since = habit.anticipation * habit.delay
        turn = wrap_angle(_course(car) - _course(earlier)) / GLANCE * since
        distance, offset, heading = route.locate(
            car, rect(car.speed * since, _course(car) + turn / 2)
        )
        astray = wrap_angle(_course(car) + turn - heading)
        grip = route.at(route.grips, distance)

        limit = min(route.at(route.limits, distance + speed * ahead) for ahead in (0.0, 0.4))
        if not self._mode.is_timed and abs(car.drift_angle) > radians(6):
            limit *= habit.commitment if self._is_past_entry(distance, speed) else 1.0
        lane, limit = self._among(others, car, limit)
        self._lane += clamp(lane - self._lane, -2.5 * habit.tap, 2.5 * habit.tap)
        patience = habit.patience * (GRAVITY / grip) ** 0.25
        miss = clamp(offset + self._misjudged - self._lane, -speed / 2, speed / 2)
        miss += speed * patience * clamp(astray, -1.0, 1.0)
        bend = route.at(route.bends, distance + speed * (RESPONSE + habit.delay - since))
        wanted = speed**2 * bend - 2 * miss / patience**2
        self._owed += clamp(wanted / min(grip, speed**2 / 7), -1.0, 1.0)
        key = clamp(round(self._owed), -1, 1)
        self._owed -= key

        if abs(wanted) > grip:  # running wide
            limit = min(limit, max(speed * sqrt(grip / abs(wanted)), 5.0))
        too_fast = car.speed * (1 + 0.05 * self._misjudged_speed) - limit
        flick = self._needs_a_flick(car, others, route.at(route.road_bends, distance))
        brake = too_fast > 0.08 * limit and car.speed > 1.0
        return Keys(key > 0, key < 0, too_fast < 0, brake, flick)

    def _is_past_entry(self, distance, speed):
        limits = [self._route.at(self._route.limits, distance + speed * t) for t in (0.0, 1.0)]
        return limits[1] > 0.93 * limits[0]

    def _wander(self, error):
        """An error of judgment lasts about a second."""
        kept = 1 - self._habit.tap
        return kept * error + self._dice.gauss(0, self._habit.blur * sqrt(1 - kept**2))

    def _needs_a_flick(self, car, others, road_bend):
        """Where a slide is wanted and none comes, it taps the handbrake."""
        is_straight = abs(road_bend) > 1 / 55 and abs(car.drift_angle) < radians(8)
        for other in others:  # a chase slides when its lead does
            is_ahead = 0 < other.distance - car.distance < 25
            is_straight &= not is_ahead or abs(other.drift_angle) > radians(12)
        self._straight_for = (self._straight_for + self._habit.tap) * is_straight
        if self._mode.is_timed or self._straight_for < self._habit.flick or car.speed < 6:
            return False
        self._straight_for -= 0.6
        return True

    def _among(self, others, car, limit):
        """How far left of its line to drive, and how fast."""
        route, habit, lane = self._route, self._habit, 0.0
        distance, offset, _ = route.locate(car)
        for other in others:
            there, aside, _ = route.locate(other)
            ahead = route.path.span(distance, there)
            gap = abs(place_of(other) - place_of(car)) - CAR_LENGTH + self._misjudged
            if not -CAR_LENGTH * self._mode.is_timed < ahead < 15 + 2 * car.speed:
                continue
            following = other.speed + 0.6 * (gap - habit.gap)
            if not self._mode.is_timed:  # a chase hurries a little to keep up
                return 0.0, min(following, 1.1 * limit)
            left, right = (route.at(side, there) - 1.8 for side in (route.left, route.right))
            if gap < habit.gap + 2.5 * max(car.speed - other.speed, 1.0):
                passes = [p for p in (aside + 3.2, aside - 3.2) if -right < p < left]
                if passes and abs(aside - lane) < 3.2:
                    lane = min(passes, key=lambda place: abs(place - offset))
            if ahead > CAR_LENGTH / 2 and abs(aside - offset) < CAR_WIDTH + 0.4:
                limit = min(limit, following)
        return lane, limit


def _course(frame):
    return frame.heading + frame.drift_angle * ramp(frame.speed, 1.0, 3.0)
