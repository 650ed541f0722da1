"""A stand-in for a newcomer on a keyboard: on/off keys, slow eyes and slow decisions."""

import math
from collections import deque

from sandbox import TICK_RATE, Controls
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
        bend = self._bend(frame, 0.6, 1.6)
        miss = _miss(frame, frame.offset, self.track.pose_at(frame.distance).heading, bend, 1.5)
        steer = -math.copysign(1, miss) if abs(miss) > 1 else 0
        if steer * bend < 0 and abs(bend) > 0.015 and abs(miss) < 8:
            steer = 0
        tightest = max(abs(bend), abs(self._bend(frame, 1.6, 3)), 0.025)
        too_fast = frame.speed**2 * tightest > 7.5 or (abs(miss) > 6 and frame.speed > 10)
        return Controls(steer, throttle=not too_fast)

    def _bend(self, frame, from_seconds, to_seconds):
        pace = max(frame.speed, 5)
        near, far = (
            self.track.pose_at(frame.distance + pace * t) for t in (from_seconds, to_seconds)
        )
        return wrap_angle(far.heading - near.heading) / (pace * (to_seconds - from_seconds))
