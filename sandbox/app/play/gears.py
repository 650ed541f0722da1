"""The player's gear lever."""

from dataclasses import replace

from sandbox.core.controls import REVERSE, Controls
from sandbox.core.frame import Frame
from sandbox.drivers.pedals import BrakeToReverse
from sandbox.vehicle.setup import CarSetup


class GearLever:
    def __init__(self) -> None:
        self._chosen: int | None = None
        self._backing_up = BrakeToReverse()

    def shift(self, steps: int, frame: Frame, car: CarSetup) -> None:
        gear = (frame.gear if self._chosen is None else self._chosen) + steps
        self._chosen = max(REVERSE, min(gear, len(car.drivetrain.gears)))

    def apply(self, controls: Controls, frame: Frame, manual: bool) -> Controls:
        """Call for every tick. Between shifts, a manual box stays in the gear that the car is in,
        so it follows a reset, a rewind or the robot's driving."""
        chosen, self._chosen = self._chosen, None
        if manual:
            return replace(controls, gear=frame.gear if chosen is None else chosen)
        return self._backing_up.apply(controls, frame)
