"""A car on ground that is not flat, while its body stays in Pymunk's flat space.

The car is a mass on the surface z = h(x, y), whose normal is n. Its tires work in the tangent
plane. To follow the surface at a velocity v on the map, the ground must push along n with

    N = mass * n_z * (g + v' H v),   H being the second derivatives of h

which covers grades (n_z), crests and dips (H along the road) and banked turns (H of the cone).
N leans with the slope, and its level part is what pulls a car downhill. The ground cannot pull, so
past a crest's limit N is zero and the car flies. A stiff, damped spring along n brings the car
back to the surface after a landing or a kink. The body's pitch and roll in flight are left out.
"""

from math import cos, hypot, sin, sqrt
from typing import Final

from sandbox.core.clock import TICK
from sandbox.core.maths import GRAVITY, clamp
from sandbox.core.stateful import Stateful
from sandbox.track.terrain import Slope

HEAVE_FREQUENCY: Final = 12.0
"""Of the spring, in rad/s: about 2 Hz, the ride frequency of a stiff road car."""

DROOP, BUMP = 0.08, 0.3
"""How far above the ground the wheels still reach it, and how far the car can be pressed in, m."""

HARDEST_LANDING: Final = 6 * GRAVITY
"""Spreads a landing over several ticks, as springs and bump stops would."""


class GroundContact(Stateful):
    """The car's height, and the conversions between the map and the slope under the car."""

    REMEMBERS = ("z", "climb_rate")

    def __init__(self, mass: float) -> None:
        self.mass = mass
        self.slope = Slope(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
        self.z = self.climb_rate = 0.0
        self.gravity = 0.0, 0.0
        """Its pull along the slope on the latest tick, forward and leftward, in m/s²."""

    def set_down(self, slope: Slope, heading: float, speed: float) -> float:
        """Start on the ground at a speed along it. Returns the speed on the map."""
        grade = slope.dx * cos(heading) + slope.dy * sin(heading)
        speed /= hypot(1.0, grade)
        self.slope, self.z, self.climb_rate = slope, slope.z, speed * grade
        self.gravity = 0.0, 0.0
        return speed

    def follow(self, slope: Slope) -> None:
        """Take the ground at the car's new place."""
        self.slope = slope
        if self.z < slope.z - BUMP:
            self.z = slope.z - BUMP

    def to_slope(
        self, heading: float, velocity_x: float, velocity_y: float, yaw_rate: float
    ) -> tuple[float, float, float, float]:
        """The forward and leftward velocity and the yaw rate in the tangent plane, and N."""
        ground, dx, dy, dxx, dxy, dyy = self.slope
        along, across = cos(heading), sin(heading)
        grade, camber = dx * along + dy * across, dy * along - dx * across
        # The car's axes, as parts along its heading on the map, to the left of that, and up:
        #   forward = (1, 0, grade) * cos_grade,  up = (-grade, -camber, 1) * cos_slope
        #   left = up x forward
        cos_grade = 1.0 / sqrt(1.0 + grade * grade)
        cos_slope = 1.0 / sqrt(1.0 + dx * dx + dy * dy)
        left_z = camber * cos_grade * cos_slope
        left_ahead, left_left = -grade * left_z, cos_slope / cos_grade
        ahead = velocity_x * along + velocity_y * across
        left = velocity_y * along - velocity_x * across

        gap = self.z - ground
        support = 0.0
        if gap < DROOP:
            curving = (dxx * velocity_x + 2.0 * dxy * velocity_y) * velocity_x + dyy * velocity_y**2
            gap_rate = self.climb_rate - dx * velocity_x - dy * velocity_y
            # The step moves along the tangent, so on a curve it aims half a tick ahead.
            gap_rate -= curving * TICK / 2.0
            spring = HEAVE_FREQUENCY * (HEAVE_FREQUENCY * gap + 2.0 * gap_rate)
            support = clamp(cos_slope * (GRAVITY + curving - spring), 0.0, HARDEST_LANDING)
        self._normal_force = support * self.mass
        self._axes = grade, camber, cos_grade, cos_slope, left_ahead, left_left, left_z
        return (
            (ahead + grade * self.climb_rate) * cos_grade,
            ahead * left_ahead + left * left_left + self.climb_rate * left_z,
            yaw_rate * cos_slope,
            self._normal_force,
        )

    def to_map(self, forward: float, leftward: float) -> tuple[float, float, tuple[float, float]]:
        """Add N and gravity to a force in the tangent plane, and rise or fall for a tick.

        Returns the force on the map, ahead and to the left, and the acceleration along the slope.
        """
        grade, camber, cos_grade, cos_slope, left_ahead, left_left, left_z = self._axes
        mass, upward = self.mass, self._normal_force * cos_slope
        forward_z = grade * cos_grade
        self.z += self.climb_rate * TICK  # position first, as Pymunk does
        lift = forward * forward_z + leftward * left_z + upward
        self.climb_rate += (lift / mass - GRAVITY) * TICK
        self.gravity = pull_forward, pull_left = -GRAVITY * forward_z, -GRAVITY * left_z
        return (
            forward * cos_grade + leftward * left_ahead - upward * grade,
            leftward * left_left - upward * camber,
            (forward / mass + pull_forward, leftward / mass + pull_left),
        )
