"""Where a tire touches the ground, for the marks and the smoke that it leaves."""

from typing import NamedTuple

from sandbox.core.frame import WheelFrame


class Contact(NamedTuple):
    wheel: WheelFrame
    place: complex
    z: float
    facing: complex
    is_covered: bool = False
    """By a bridge, which hides its traces from above."""
