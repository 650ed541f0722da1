"""Scalar helpers, on plain floats because the tick calls them."""

from math import pi, sqrt, tau
from typing import Final, NamedTuple, Protocol

GRAVITY: Final = 9.81


class Pose(NamedTuple):
    """A place on the ground and the way something faces there."""

    x: float
    y: float
    heading: float


class Posed(Protocol):
    """Anything with a pose, such as a frame."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def heading(self) -> float: ...


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def magnitude(x: float, y: float) -> float:
    """`math.hypot`, in a form that compiles to a few instructions."""
    return sqrt(x * x + y * y)


def lerp(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def lerp_pose(start: Posed, end: Posed, share: float) -> Pose:
    """Headings must not be wrapped, or the turn would go the long way round."""
    return Pose(
        lerp(start.x, end.x, share),
        lerp(start.y, end.y, share),
        lerp(start.heading, end.heading, share),
    )


def ramp(value: float, zero_at: float, one_at: float) -> float:
    """Go from 0 to 1 between two values, in either order, and stay flat outside them."""
    share = (value - zero_at) / (one_at - zero_at)
    return 0.0 if share < 0.0 else 1.0 if share > 1.0 else share


def wrap_angle(angle: float) -> float:
    """The same direction, between -pi and pi."""
    return (angle + pi) % tau - pi
