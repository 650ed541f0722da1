"""The sizes of what stands around a track, shared by the physics and the drawing."""

from typing import NamedTuple

from sandbox.track.spec import PropKind

WALL_THICKNESS = 0.6
"""A wall's line runs along its middle."""


class PropBody(NamedTuple):
    radius: float
    mass: float


PROPS: dict[PropKind, PropBody] = {
    "cone": PropBody(radius=0.25, mass=3.0),
    "barrel": PropBody(radius=0.4, mass=35.0),
    "tires": PropBody(radius=0.55, mass=120.0),
}
