"""What is to be heard with one picture, and how it reaches a listener."""

from cmath import rect
from collections.abc import Sequence
from math import cos, hypot, pi, sin
from typing import TYPE_CHECKING, Literal, NamedTuple

from sandbox.core.frame import Frame, Hit
from sandbox.core.maths import clamp

if TYPE_CHECKING:  # the process that plays has no use for pydantic
    from sandbox.vehicle.setup import CarSetup

Cue = Literal["count", "go", "points", "multiplier", "lost", "bronze", "silver", "gold"]

SPEED_OF_SOUND = 343.0
NEAR = 18.0
"""Meters within which a car grows little louder, so that every camera hears its car about alike."""
_WIDEST_PAN = 0.85
"""A sound in one ear alone is tiring on headphones."""
_HEAD = 2.0
"""Meters within which a car is all around the listener, and on neither side."""
_ABOVE = 12.0


class Listener(NamedTuple):
    position: complex
    z: float
    facing: float
    """The direction that is ahead in the picture, or up in a view from above."""
    velocity: complex = 0j

    @classmethod
    def above(cls, frame: Frame, facing: float) -> "Listener":
        """Travels with a car."""
        return cls(complex(frame.x, frame.y), frame.z + _ABOVE, facing, velocity_of(frame))


class HeardCar(NamedTuple):
    setup: "CarSetup"
    frame: Frame
    hits: Sequence[Hit] = ()
    """Of all the ticks since the last picture."""


class SoundScene(NamedTuple):
    cars: Sequence[HeardCar] = ()
    """In the same order from one picture to the next."""
    listeners: Sequence[Listener] = ()
    """One for each view. A car is heard by the nearest."""
    speed: float = 1.0
    """Of the playback. Slow motion sounds deeper."""
    cues: Sequence[Cue] = ()


class Placement(NamedTuple):
    gains: complex
    """The left channel's is the real part, and the right's the imaginary."""
    pitch: float


def velocity_of(frame: Frame) -> complex:
    return rect(frame.speed, frame.heading + frame.drift_angle)


def placement(frame: Frame, listener: Listener) -> Placement:
    """Loudness falls with the distance, panning keeps the power, and pitch follows Doppler."""
    offset = complex(frame.x, frame.y) - listener.position
    distance = hypot(abs(offset), frame.z - listener.z, _HEAD)
    outward = offset / distance
    to_the_right = -(outward * rect(1, -listener.facing)).imag
    pan = (1 + _WIDEST_PAN * to_the_right) * pi / 4

    def speed_outward(velocity: complex) -> float:
        return clamp((velocity * outward.conjugate()).real, -SPEED_OF_SOUND / 2, SPEED_OF_SOUND / 2)

    arriving = SPEED_OF_SOUND + speed_outward(listener.velocity)
    leaving = SPEED_OF_SOUND + speed_outward(velocity_of(frame))
    return Placement(complex(cos(pan), sin(pan)) * NEAR / hypot(NEAR, distance), arriving / leaving)
