"""A stand-in for a newcomer on a keyboard: on/off keys, slow eyes and slow decisions."""

import math
import random
from collections import deque
from statistics import fmean
from typing import NamedTuple

from sandbox import TICK_RATE, Controls, TrackSpec
from sandbox.core.maths import wrap_angle

DELAY = 0.2
PERIOD = 0.12


class Newcomer:
    """Presses the keys that `decide` picks from a frame, but late and not often."""

    def __init__(self, decide):
        self._decide = decide
        self._seen = deque(maxlen=round(DELAY * TICK_RATE) + 1)
        self._keys = Controls()

    def __call__(self, frame):
        self._seen.append(frame)
        if round(frame.time * TICK_RATE) % round(PERIOD * TICK_RATE) == 0:
            self._keys = self._decide(self._seen[0])
        return self._keys


def _miss(frame, left_of_line, line_heading, line_curvature, seconds):
    """How far left of a line the car looks like ending up."""
    slide = frame.drift_angle
    leftward_speed = frame.speed * math.sin(wrap_angle(frame.heading + slide - line_heading))
    turning = frame.accel_lat * math.cos(slide) - frame.accel_long * math.sin(slide)
    leftward_accel = turning - frame.speed**2 * line_curvature
    return left_of_line + leftward_speed * seconds + leftward_accel * seconds**2 / 4


class Circle:
    """A circle through the origin, where it heads along +x. Side 1 turns left and -1 right."""

    def __init__(self, radius, side):
        self.radius, self.side = radius, side

    def outside_by(self, frame):
        return math.hypot(frame.x, frame.y - self.side * self.radius) - self.radius

    def keys(self, frame):
        """Steer in when running wide, let go when not, and lift off when running very wide."""
        side = self.side
        heading = math.atan2(frame.y - side * self.radius, frame.x) + side * math.pi / 2
        wide = -side * _miss(
            frame, -side * self.outside_by(frame), heading, side / self.radius, 3.5
        )
        return Controls(steer=side * (wide > 0), throttle=wide < 6)


class Road:
    def __init__(self, track):
        self.track = track

    def keys(self, frame):
        """Steer toward the middle of the road, and lift off when too fast to get there."""
        bend = self.bend(frame, 0.6, 1.6)
        miss = _miss(frame, frame.offset, self.track.pose_at(frame.distance).heading, bend, 1.5)
        steer = -math.copysign(1, miss) if abs(miss) > 1 else 0
        if steer * bend < 0 and abs(bend) > 0.015 and abs(miss) < 8:
            steer = 0
        tightest = max(abs(bend), abs(self.bend(frame, 1.6, 3)), 0.025)
        too_fast = frame.speed**2 * tightest > 7.5 or (abs(miss) > 6 and frame.speed > 10)
        return Controls(steer, throttle=not too_fast)

    def bend(self, frame, from_seconds, to_seconds):
        pace = max(frame.speed, 5)
        near, far = (
            self.track.pose_at(frame.distance + pace * t) for t in (from_seconds, to_seconds)
        )
        return wrap_angle(far.heading - near.heading) / (pace * (to_seconds - from_seconds))


class Tapper:
    """Follows a road's middle by holding a key for part of each beat, seeing everything late.

    It steers for the bend that is coming, plus what would cancel its miss in `patience` seconds,
    and plans to corner with `pace` of the grip that it believes the road has.
    """

    def __init__(self, track, pace=0.6, patience=1.6, beat=0.25, delay=DELAY, grip=9.81):
        self.road, self.pace, self.patience, self.grip = Road(track), pace, patience, grip
        self._beat = round(beat * TICK_RATE)
        self._seen = deque(maxlen=round(delay * TICK_RATE) + 1)
        self._share, self._pedals = 0.0, (0.0, 0.0)

    def __call__(self, frame):
        self._seen.append(frame)
        tick = round(frame.time * TICK_RATE) % self._beat
        if tick == 0:
            self._share, self._pedals = self._turn(self._seen[0]), self._pace(self._seen[0])
        held = tick < abs(self._share) * self._beat - 2
        return Controls(math.copysign(held, self._share), *self._pedals)

    def _turn(self, frame):
        speed, heading = max(frame.speed, 4), self.road.track.pose_at(frame.distance).heading
        drifting_left = speed * math.sin(wrap_angle(frame.heading + frame.drift_angle - heading))
        miss = frame.offset + drifting_left * self.patience
        wanted = speed**2 * self.road.bend(frame, 0.2, 1.0) - 2 * miss / self.patience**2
        return wanted / min(self.grip, speed**2 / 7)

    def _pace(self, frame):
        limit = 25
        for seconds in (0, 0.5, 1, 1.5, 2, 3, 4):
            bend = abs(self.road.bend(frame, seconds, seconds + 0.7)) + 1e-4
            slowing = 0.5 * self.grip * frame.speed * max(seconds - 0.5, 0)
            limit = min(limit, math.sqrt(self.pace * self.grip / bend + slowing))
        return float(frame.speed < limit), float(frame.speed > 1.12 * limit)


class PadPlayer:
    """Holds a left-hand drift with a stick and a trigger, by the car's angle as it was seen.

    It sees late and roughly, judges the swing from two glances, learns where to hold the stick,
    and has a thumb that takes time to move.
    """

    GLANCE, THUMB_TIME = 0.1, 0.08

    def __init__(self, angle_deg, throttle, delay=DELAY, gain=0.5, seed=0):
        self._wanted, self._throttle, self._gain = math.radians(angle_deg), throttle, gain
        self._glance = round(self.GLANCE * TICK_RATE)
        self._seen = deque(maxlen=round(delay * TICK_RATE) + self._glance + 1)
        self._dice, self._misjudged = random.Random(seed), 0.0
        self._stick, self._trim = 0.0, 0.4

    def __call__(self, frame):
        self._seen.append(-frame.drift_angle)
        if round(frame.time * TICK_RATE) % 30 == 0:
            self._misjudged = self._dice.gauss(0, math.radians(2))
        before, angle = self._seen[0], self._seen[min(self._glance, len(self._seen) - 1)]
        shortfall = self._wanted - angle + self._misjudged
        self._trim = min(max(self._trim + self._gain * shortfall / TICK_RATE, 0), 1)
        stick = self._trim + self._gain * (2 * shortfall - 0.3 * (angle - before) / self.GLANCE)
        self._stick += (min(max(stick, -1), 1) - self._stick) / (self.THUMB_TIME * TICK_RATE)
        return Controls(self._stick, min(max(self._throttle + 0.5 * shortfall, 0), 1))


class LapReport(NamedTuple):
    clean: bool
    """Finished, with no spin and a wheel always on the road."""
    error: float
    """RMS meters from the middle of the road."""
    sliding: float
    """The share of the time in corners at 15° or more."""


def tap_round(session, **habit):
    """Have a Tapper drive the length of the session's track."""
    track, frames, covered = session.track, [], 0.0
    driver = Tapper(track, **habit)
    while covered < track.length - 30 and session.frame.time < track.length / 5:
        before = session.frame
        frames.append(session.step(driver(before)))
        covered += math.remainder(frames[-1].distance - before.distance, track.length)
    angles = [abs(math.degrees(f.drift_angle)) * (f.speed > 2) for f in frames]
    corners = [
        angle >= 15
        for angle, frame in zip(angles[::10], frames[::10], strict=True)
        if abs(driver.road.bend(frame, -0.2, 0.2)) > 1 / 50
    ]
    return LapReport(
        covered >= track.length - 30 and max(angles) < 90 and all(f.on_road for f in frames),
        math.sqrt(fmean(frame.offset**2 for frame in frames)),
        fmean(corners or [0]),
    )


def winding_road(seed, bends=5, surface="asphalt"):
    """An open road 14 m wide: bends of 18 to 45 m to alternate sides, some with no gap between."""
    dice, points, heading = random.Random(seed), [(0.0, 0.0)], 0.0

    def extend(length, turn=0.0):
        nonlocal heading
        steps = round(length / 5)
        for _ in range(steps):
            heading += turn / steps
            x, y = points[-1]
            points.append((x + 5 * math.cos(heading), y + 5 * math.sin(heading)))

    extend(50)
    for bend in range(bends):
        turn = (-1) ** bend * math.radians(dice.uniform(45, 80)) - heading
        extend(abs(turn) * dice.uniform(18, 45), turn)
        extend(dice.choice([0, 15, 40]))
    extend(45)
    spots = [{"x": x, "y": y} for x, y in points]
    return TrackSpec(name="Winding", closed=False, width=14.0, surface=surface, points=spots)
