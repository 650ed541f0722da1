"""What keys, pads, robots, recorded inputs and lessons have in common."""

from collections.abc import Sequence
from typing import Protocol

from sandbox.core.controls import Controls
from sandbox.core.frame import Frame


class Driver(Protocol):
    """Goes from what it sees to the controls. It can touch nothing else."""

    def drive(self, frame: Frame, others: Sequence[Frame] = ()) -> Controls:
        """The controls for the next tick, given its own car's frame and the other cars'."""
