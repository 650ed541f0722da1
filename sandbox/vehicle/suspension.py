"""The load on each wheel, and how the body leans and the wheels stand as it shifts.

Tire forces act at the ground, below the center of mass, and so move load between the wheels.
Only they do: a wall pushes on the body at the height of its center of mass, and moves none.
"""

from typing import ClassVar

from sandbox.core.clock import TICK
from sandbox.core.maths import GRAVITY, clamp
from sandbox.core.stateful import Stateful
from sandbox.vehicle.setup import Body, CarSetup

WheelLoads = tuple[float, float, float, float]

SETTLING_TIME = 0.08
"""Stands in for springs and dampers, in s: a body that rolls at 2 Hz takes about this long."""


class LoadTransfer(Stateful):
    """A car with no `[suspension]`: the load follows the lever rule with a lag."""

    REMEMBERS: ClassVar[tuple[str, ...]] = ("rearward", "rightward")

    def __init__(self, body: Body) -> None:
        self._pitch_lever = body.cg_height / body.wheelbase
        self._roll_lever = body.cg_height / body.track_width
        self.front_share = body.roll_balance
        """Of the sideways transfer."""
        self.rearward = self.rightward = 0.0
        """The load moved to the rear axle, and to the right-hand wheels."""
        self.roll = self.pitch = 0.0
        self._total = body.mass * GRAVITY
        self._static_front = self._total * body.front_weight

    def follow(self, force_long: float, force_lat: float) -> None:
        """Move the load for a tick, under the sum of the tire forces."""
        self.rearward += (force_long * self._pitch_lever - self.rearward) * (TICK / SETTLING_TIME)
        self.rightward += (force_lat * self._roll_lever - self.rightward) * (TICK / SETTLING_TIME)

    def settle(self, force_long: float, force_lat: float) -> None:
        """Go straight to where steady forces would leave the load."""
        self.rearward = force_long * self._pitch_lever
        self.rightward = force_lat * self._roll_lever

    def front_transfer(self) -> float:
        return self.rightward * self.front_share

    def wheel_loads(self) -> WheelLoads:
        """Never negative, and always adding up to what is carried."""
        total, front = self._total, self._static_front - self.rearward
        front = (0.0 if front < 0.0 else total if front > total else front) / 2.0
        rear = total / 2.0 - front
        front_shift = self.front_transfer()
        rear_shift = self.rightward - front_shift
        if not (-front <= front_shift <= front and -rear <= rear_shift <= rear):
            # A wheel has lifted, and the other axle takes the rest of the roll.
            front_shift = clamp(self.rightward - clamp(rear_shift, -rear, rear), -front, front)
            rear_shift = clamp(self.rightward - front_shift, -rear, rear)
        return front - front_shift, front + front_shift, rear - rear_shift, rear + rear_shift


def steady_loads(setup: CarSetup, force_long: float, force_lat: float) -> WheelLoads:
    """The wheel loads on level ground, under tire forces that have held for a while."""
    transfer = LoadTransfer(setup.body)
    transfer.settle(force_long, force_lat)
    return transfer.wheel_loads()
