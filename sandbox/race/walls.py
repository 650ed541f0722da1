"""Tells a brush or a crash from a lap that is steered by the walls."""

from typing import Final

from sandbox.core.frame import Frame
from sandbox.core.stateful import Copyable
from sandbox.vehicle.setup import Body

FREE_PUSH: Final = 20.0
"""Meters a second by which walls may change a car's velocity in a lap: one hard crash."""
PUSH_PER_METER: Final = 0.01
"""More for each meter of the lap."""
PUSH_PER_SECOND_OF_PENALTY: Final = 1.5
"""Beyond that, in a race."""
PINNED: Final = 4.0
"""A car that a wall has left slower than this gains nothing from it."""


class WallAllowance(Copyable):
    """How much of one car's turning and stopping the walls may do. A shallow copy saves it."""

    def __init__(self, lap_length: float) -> None:
        self._each_lap = self._left = FREE_PUSH + PUSH_PER_METER * lap_length

    def start_lap(self) -> None:
        self._left = self._each_lap

    def is_spent_by(self, frame: Frame, body: Body) -> bool:
        if frame.speed > PINNED:
            self._left -= frame.wall_impulse / body.mass
        return self._left < 0

    def charge(self) -> bool:
        """Whether a race owes the car another second of penalty."""
        is_due = self._left < 0
        self._left += PUSH_PER_SECOND_OF_PENALTY * is_due
        return is_due
