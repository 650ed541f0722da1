"""The robot's eyes: how the car must turn and change speed to follow a path."""

from math import atan, sqrt

from sandbox.core.maths import GRAVITY, clamp, lerp, ramp, wrap_angle
from sandbox.drivers.robot.motion import Motion
from sandbox.drivers.robot.path import Tracker

GRIPPING_RETURN, DRIFTING_RETURN = 1.5, 1.1
"""How quickly, per second, the car comes back to its line. A drift that hurries back overshoots,
and then the least change of setup sends it another way."""
SHORTEST_RETURN = 4.0
"""The same in meters, at a crawl."""
STEERING_PREVIEW, SPEED_PREVIEW = 0.2, 0.3
"""Seconds of looking ahead, which make up for the time that the car takes to respond."""
SLIDING_PATIENCE = 0.9
"""Seconds over which a drifting car makes good an error in its speed."""


class Guide:
    def __init__(self, tracker: Tracker, cornering: float, *, drifts: bool) -> None:
        self._tracker, self._on_asphalt = tracker, cornering
        self._return_rate = DRIFTING_RETURN if drifts else GRIPPING_RETURN

    def look(self, motion: Motion) -> None:
        frame, tracker = motion.frame, self._tracker
        self._speed = speed = motion.speed
        self.cornering = cornering = self._on_asphalt * motion.surface
        """The most acceleration across the path, on the ground under the car."""
        self.tempo = sqrt(cornering / GRAVITY)
        """Rates are stated for 1 g of grip. With less, everything must happen more slowly."""
        self.offset, heading = tracker.locate(frame.x, frame.y)
        reach = max(SHORTEST_RETURN, speed / (self._return_rate * self.tempo))
        no_swerving = 2 * clamp(abs(self.offset) - 2.0, 0.0, 8.0)
        self.aim = heading - atan(self.offset / (2 * reach + no_swerving))
        """The direction that leads back to the line."""
        course = frame.heading + frame.drift_angle * ramp(speed, 1.0, 3.0)
        self._correction = 2 * wrap_angle(self.aim - course) / reach
        self.curvature = tracker.ahead(speed * STEERING_PREVIEW)[0] + self._correction
        self.lateral = speed * speed * self.curvature

        self.planned_speed = tracker.ahead(0.0)[1]
        # A car that cannot make the turn it needs must slow down, whatever the plan says.
        turning_limit = sqrt(1.1 * cornering / (abs(self.curvature) + 1e-6))
        self._limit = min(self.planned_speed, turning_limit)
        self._limit_ahead = min(tracker.ahead(speed * SPEED_PREVIEW)[1], turning_limit)
        self._spare_speed = self._limit - frame.speed

    def acceleration(self, sliding: float) -> float:
        """Along the path, to keep to the speed limit."""
        planned = min((self._limit_ahead - self._limit) / SPEED_PREVIEW, self.cornering / 2)
        return planned + self._spare_speed / lerp(SPEED_PREVIEW, SLIDING_PATIENCE, sliding)

    def load(self, preview: float, correcting: float = 1.0) -> float:
        """The share of the car's cornering needed in so many seconds, positive to the left."""
        bend = self._tracker.ahead(self._speed * preview / self.tempo)[0]
        return (bend + correcting * self._correction) * self._speed**2 / self.cornering
