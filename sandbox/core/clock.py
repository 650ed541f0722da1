"""The fixed step of the simulation."""

from typing import Final

TICK_RATE: Final = 100
"""Ticks in a second."""

TICK: Final = 1.0 / TICK_RATE
"""Seconds in a tick."""

LONGEST_FRAME: Final = 0.25
"""After a longer stall the game slows down, instead of racing to catch up."""


class FixedTimestep:
    """Turns a screen's uneven frames into whole ticks, so that frame rate never changes a run."""

    def __init__(self) -> None:
        self.share = 0.0
        """How far the screen's time is from the previous tick to the latest, 0 to 1."""

    def ticks(self, seconds: float) -> int:
        """How many ticks are due now that this much real time has passed."""
        due, self.share = divmod(self.share + min(seconds, LONGEST_FRAME) * TICK_RATE, 1.0)
        return int(due)
