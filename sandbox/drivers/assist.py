"""What the assists share. Each stands between a player's controls and the car."""

from itertools import islice
from math import radians
from typing import Final

from sandbox.core.clock import TICK
from sandbox.core.maths import ramp
from sandbox.core.stateful import State, Stateful
from sandbox.drivers.drift_control import DriftController, DriftGains
from sandbox.drivers.estimator import AxleState, going_ahead
from sandbox.drivers.speed_control import SpeedController
from sandbox.vehicle.setup import CarSetup

SWING_PREVIEW: Final = 0.25
"""Seconds for which a swinging tail carries on after the controls have changed."""
RELEASING = radians(-3), radians(9)
"""How far past its limit the angle is heading, as the handbrake is let off."""


class Assist(Stateful):
    def __init__(self, car: CarSetup, gains: DriftGains) -> None:
        self._state = AxleState(car.body, TICK)
        self._drift = DriftController(car, self._state, gains)
        self._pedals = SpeedController(car)

    def save_state(self) -> State:
        return super().save_state() + self._state.save_state() + self._drift.save_state()

    def load_state(self, state: State) -> None:
        numbers = iter(state)
        super().load_state(tuple(islice(numbers, len(self.REMEMBERS))))
        self._state.load_state(tuple(islice(numbers, len(self._state.REMEMBERS))))
        self._drift.load_state(tuple(numbers))

    def _coming_angle(self) -> float:
        return self._state.frame.drift_angle + SWING_PREVIEW * self._state.drift_rate

    def _handbrake(self, pull: float, clutch: float, deepest: float) -> tuple[float, float]:
        """Let go before locked wheels swing the car too far, and keep them from the engine."""
        too_far = ramp(abs(self._coming_angle()) - deepest, *RELEASING)
        pull *= 1 - too_far * going_ahead(self._state.frame)
        return pull, max(clutch, pull if self._pedals.drives_rear else 0.0)
