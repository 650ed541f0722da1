"""A line to drive along, and the path follower that keeps a car on it."""

from abc import abstractmethod
from bisect import bisect
from math import atan, ceil, copysign, inf, remainder, sin, sqrt, tau
from typing import Final

import numpy as np

from sandbox.core.clock import TICK
from sandbox.core.frame import Frame
from sandbox.core.maths import GRAVITY, Pose, clamp, lerp, ramp, wrap_angle
from sandbox.core.stateful import Copyable
from sandbox.track.arrays import Floats, Vectors, distances_along
from sandbox.track.locator import project

DECISION_TICKS: Final = 2
"""A robot decides at half the rate of the physics, which halves its cost and changes little."""
INTERVAL: Final = DECISION_TICKS * TICK

SPACING: Final = 2.0
"""About how far apart a path's places are, in meters."""
GRIPPING_RETURN, DRIFTING_RETURN = 1.5, 1.1
"""How quickly, per second, the car comes back to its line. A drift that hurries back overshoots."""
SHORTEST_RETURN: Final = 4.0
"""The same in meters, at a crawl."""
STEERING_PREVIEW, SPEED_PREVIEW = 0.2, 0.3
"""Seconds of looking ahead, which make up for the time that the car takes to respond."""
DRIFTING_SPEED_TIME: Final = 0.9
"""Seconds over which a drifting car makes good an error in its speed."""
STRAY_PREVIEW: Final = 0.6
RUNNING_WIDE, EASING = (1.0, 3.0), 0.15
"""Over these meters outside its line, a drifting car gives up this share of its speed."""


def place_of(frame: Frame) -> complex:
    return complex(frame.x, frame.y)


class Path(Copyable):
    """A smooth line through places in driving order. On a loop, the last lies on the first."""

    def __init__(self, places: Vectors, closed: bool) -> None:
        self.places, self.closed = places, closed
        self.distance = distances_along(places)
        self.length = float(self.distance[-1])
        chords = np.diff(places)
        before, after = (chords[-1], chords[0]) if closed else (chords[0], chords[-1])
        arriving, leaving = np.append(before, chords), np.append(chords, after)
        turn = np.angle(leaving * arriving.conj())
        self.curvature: Floats = 2 * turn / (np.abs(arriving) + np.abs(leaving))
        self.heading: Floats = np.unwrap(np.angle(arriving) + self.curvature * np.abs(arriving) / 2)
        # Plain floats, because every decision looks places up.
        self._distances: list[float] = self.distance.tolist()
        self._headings: list[float] = self.heading.tolist()
        self._curvatures: list[float] = self.curvature.tolist()
        self._samples: list[list[float]] = np.column_stack(
            (places.real, places.imag, np.cos(self.heading), np.sin(self.heading))
        ).tolist()

    def locate(self, place: complex, near: int) -> tuple[float, float, float]:
        """The distance along the path, the offset to its left, and its heading there.

        `near` is the index of a place that is not far off.
        """
        index, share, offset, _ = project(self._samples, self.closed, place.real, place.imag, near)
        distance = lerp(self._distances[index], self._distances[index + 1], share)
        return distance, offset, lerp(self._headings[index], self._headings[index + 1], share)

    def between(self, distance: float) -> tuple[int, float]:
        """The place before a distance, and the share of the way to the next."""
        distances = self._distances
        distance = distance % self.length if self.closed else clamp(distance, 0.0, self.length)
        index = bisect(distances, distance, 1, len(distances) - 1) - 1
        return index, (distance - distances[index]) / (distances[index + 1] - distances[index])

    def span(self, start: float, end: float) -> float:
        """From one distance to another, the short way around a loop."""
        return remainder(end - start, self.length) if self.closed else end - start

    def curvature_at(self, distance: float) -> float:
        return self.interpolate(self._curvatures, distance)

    def interpolate(self, values: list[float], distance: float) -> float:
        """`values` has one for each place."""
        index, share = self.between(distance)
        return values[index] + (values[index + 1] - values[index]) * share


def circle(start: Pose, radius: float) -> Path:
    """The circle that a car at `start` is on: to its left, or with a negative radius its right."""
    turn = np.linspace(0, tau, max(24, ceil(tau * abs(radius) / SPACING))) * np.sign(radius)
    to_center = 1j * radius * np.exp(1j * start.heading)
    return Path(complex(start.x, start.y) + to_center * (1 - np.exp(1j * turn)), closed=True)


class Reference(Copyable):
    """What a path follower aims at, as seen from where the car is."""

    offset: float
    """How far the car is to the left of it."""
    heading: float

    @abstractmethod
    def curvature_ahead(self, meters: float) -> float: ...

    @abstractmethod
    def speed_ahead(self, meters: float) -> float: ...


class Trajectory(Reference):
    """A path with a speed limit for each of its places, and where one car is beside it."""

    def __init__(self, path: Path, limits: Floats) -> None:
        self.path, self.limits = path, limits
        self.distance = self.offset = self.heading = 0.0
        self._limits: list[float] = limits.tolist()
        self.speed_scale = 1.0
        """Less than 1 while the tires grip less than was planned for."""

    def locate(self, frame: Frame, near: int) -> None:
        self.distance, self.offset, self.heading = self.path.locate(place_of(frame), near)

    def curvature_ahead(self, meters: float) -> float:
        return self.path.curvature_at(self.distance + meters)

    def speed_ahead(self, meters: float) -> float:
        return self.speed_scale * self.path.interpolate(self._limits, self.distance + meters)


class PathFollower(Copyable):
    """Turns the car's error from a reference into the curvature and acceleration to ask for."""

    def __init__(self, cornering: float, *, drifts: bool) -> None:
        """`cornering` is the car's best on asphalt, in m/s²."""
        self._on_asphalt = cornering
        self._easing = EASING if drifts else 0.0
        self.most_acceleration = inf
        self.drifting_speed_time = DRIFTING_SPEED_TIME
        self._return_rate = DRIFTING_RETURN if drifts else GRIPPING_RETURN

    def update(self, frame: Frame, reference: Reference, surface: float, slope: float) -> None:
        """`surface` scales the car's grip, and `slope` is gravity's pull to the left in m/s²."""
        self._slope = slope
        self._reference, self.offset = reference, reference.offset
        self._speed = speed = max(frame.speed, 1.0)
        self.cornering = cornering = self._on_asphalt * surface
        """The most acceleration across the path, on the ground under the car."""
        self.rate_scale = sqrt(cornering / GRAVITY)
        """Rates are stated for 1 g of grip. With less, everything must happen more slowly."""
        reach = max(SHORTEST_RETURN, speed / (self._return_rate * self.rate_scale))
        no_swerving = 2 * clamp(abs(self.offset) - 2.0, 0.0, 8.0)
        self.target_course = reference.heading - atan(self.offset / (2 * reach + no_swerving))
        """The direction that leads back to the line."""
        course = frame.heading + frame.drift_angle * ramp(speed, 1.0, 3.0)
        self._correction = 2 * wrap_angle(self.target_course - course) / reach
        self.curvature = reference.curvature_ahead(speed * STEERING_PREVIEW) + self._correction
        self.straying = self.offset + STRAY_PREVIEW * speed * sin(course - reference.heading)
        """The offset that the car is heading for."""
        self.lateral = speed * speed * self.curvature - slope
        """What the tires must give."""

        self.planned_speed = reference.speed_ahead(0.0)
        # A car that cannot make the turn it needs must slow down, whatever the plan says.
        most = max(1.1 * cornering + slope * copysign(1.0, self.curvature), 0.1)
        turning_limit = sqrt(most / (abs(self.curvature) + 1e-6))
        limit = min(self.planned_speed, turning_limit)
        limit_ahead = min(reference.speed_ahead(speed * SPEED_PREVIEW), turning_limit)
        self._planned_gain = min((limit_ahead - limit) / SPEED_PREVIEW, cornering / 2)
        wide = -self.straying * clamp(40 * reference.curvature_ahead(0.4 * speed), -1.0, 1.0)
        self._spare_speed = limit * (1 - self._easing * ramp(wide, *RUNNING_WIDE)) - frame.speed

    def acceleration(self, drifting: float) -> float:
        """Along the path, to keep to the speed limit."""
        time = lerp(SPEED_PREVIEW, self.drifting_speed_time, drifting)
        return min(self._planned_gain + self._spare_speed / time, self.most_acceleration)

    def load(self, preview: float, correcting: float = 1.0) -> float:
        """The share of the car's cornering needed in so many seconds, positive to the left."""
        bend = self._reference.curvature_ahead(self._speed * preview / self.rate_scale)
        lateral = (bend + correcting * self._correction) * self._speed**2 - self._slope
        return lateral / self.cornering
