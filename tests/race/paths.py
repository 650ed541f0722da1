"""Moves a car along any path by hand, to show the rules exactly the case under test."""

from cmath import phase
from itertools import pairwise

import numpy as np

from sandbox.core.clock import TICK
from sandbox.modes.solo import FREE_DRIFT
from sandbox.race.referee import Referee
from sandbox.sim.session import Session
from sandbox.track.arrays import distances_along
from sandbox.track.locator import RoadPosition
from tests.game.driving import rookie


class Puppet:
    """Places are complex numbers. `angle` is a number, or a function of the time."""

    def __init__(self, track, mode=FREE_DRIFT, at=None):
        self.track = track
        self.frame = Session(rookie(), track, start=at).frame
        self._body = rookie().body
        self.referee = Referee(track, self.frame, mode.is_judged)
        self.events = []

    def follow_road(self, start, end, offset=0.0, **motion):
        poses = [self.track.pose_at(d, offset) for d in np.linspace(start, end, 400)]
        return self.move([complex(x, y) for x, y, _ in poses], **motion)

    def move(self, path, speed=15.0, angle=0.0, **fields):
        reached = distances_along(np.array(path, complex))
        places = np.interp(np.arange(0, reached[-1], speed * TICK), reached, path).tolist()
        for before, place in pairwise(places):
            drift = angle(self.frame.time) if callable(angle) else angle
            heading = phase(place - before) - drift
            self.put(place, heading=heading, drift_angle=drift, speed=speed, **fields)
        return self

    def put(self, place, **fields):
        x, y = place.real, place.imag
        frame = self.frame
        before = RoadPosition(frame.distance, frame.offset, frame.level, frame.road)
        position = self.track.position(x, y, before)
        wheels, on_road = self.frame.wheels, self.track.ground_at(x, y).on_road
        if on_road != self.frame.on_road:
            wheels = tuple(wheel._replace(on_road=on_road) for wheel in wheels)
        moved = {"x": x, "y": y, "hits": ()} | position._asdict()
        self.frame = self.frame._replace(
            time=self.frame.time + TICK, wheels=wheels, **moved | fields
        )
        self.events += self.referee.update(self.frame, self._body)
        return self

    def stay(self, seconds=0.01, **fields):
        for _ in range(round(seconds / TICK)):
            self.put(complex(self.frame.x, self.frame.y), **fields)
        return self

    def saw(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
