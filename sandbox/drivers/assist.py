"""The assists: they turn on/off keys into a practiced driver's steering and pedals.

They read the last frame and the setup, and move only the controls.
"""

from typing import get_args

from sandbox.core.controls import AssistLevel, Controls
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.stateful import State
from sandbox.drivers.angle_assist import AngleAssist
from sandbox.drivers.line_assist import LineAssist
from sandbox.vehicle.setup import CarSetup


class Assist:
    def __init__(self, car: CarSetup, level: AssistLevel) -> None:
        if level not in get_args(AssistLevel):
            levels = ", ".join(get_args(AssistLevel))
            raise SandboxError(f"assist is {level!r}; it must be one of {levels}")
        self.level = level
        self._assist = LineAssist(car) if level == "line" else AngleAssist(car, level)

    def apply(self, player: Controls, frame: Frame) -> Controls:
        return player if self.level == "off" else self._assist.apply(player, frame)

    def save_state(self) -> State:
        """Plain floats. How many depends on the level."""
        return self._assist.save_state()

    def load_state(self, state: State) -> None:
        self._assist.load_state(state)
