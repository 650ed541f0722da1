"""Turns a screen's uneven frames into whole ticks, so that frame rate never changes a run."""

from sandbox.core.clock import TICK_RATE
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose, lerp

LONGEST_FRAME = 0.25
"""After a longer stall the game slows down, instead of racing to catch up."""


class Pacer:
    def __init__(self) -> None:
        self.share = 0.0
        """How far the screen's time is from the previous tick to the latest, 0 to 1."""

    def ticks(self, seconds: float) -> int:
        """How many ticks are due now that this much real time has passed."""
        due, self.share = divmod(self.share + min(seconds, LONGEST_FRAME) * TICK_RATE, 1.0)
        return int(due)


def blend(previous: Frame, latest: Frame, share: float) -> Pose:
    """Where to draw the car between two ticks."""
    return Pose(
        lerp(previous.x, latest.x, share),
        lerp(previous.y, latest.y, share),
        lerp(previous.heading, latest.heading, share),
    )
