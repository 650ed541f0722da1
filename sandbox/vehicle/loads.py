"""Load transfer: how tire forces, acting below the center of mass, move weight between wheels."""

from sandbox.core.clock import TICK
from sandbox.core.maths import GRAVITY, clamp
from sandbox.core.stateful import Stateful
from sandbox.vehicle.setup import Body

SETTLING_TIME = 0.08
"""Stands in for the springs and dampers."""


class LoadTransfer(Stateful):
    """Follows the tire forces alone, so hitting a wall moves no load."""

    REMEMBERS = ("rearward", "rightward")

    def __init__(self, body: Body) -> None:
        self._weight = body.mass * GRAVITY
        self._static_front = self._weight * body.front_weight
        self._pitch_lever = body.cg_height / body.wheelbase
        self._roll_lever = body.cg_height / body.track_width
        self._roll_balance = body.roll_balance
        self.rearward = self.rightward = 0.0

    def follow(self, force_long: float, force_lat: float) -> None:
        """Lean on the springs for a tick, under the sum of the tire forces."""
        self.rearward += (force_long * self._pitch_lever - self.rearward) * (TICK / SETTLING_TIME)
        self.rightward += (force_lat * self._roll_lever - self.rightward) * (TICK / SETTLING_TIME)

    def wheel_loads(self) -> tuple[float, float, float, float]:
        """Never negative, and always adding up to the weight."""
        front = clamp(self._static_front - self.rearward, 0.0, self._weight) / 2
        rear = self._weight / 2 - front
        front_roll = self.rightward * self._roll_balance
        rear_roll = self.rightward - front_roll
        if abs(front_roll) > front or abs(rear_roll) > rear:
            # A wheel has lifted, and the other axle takes the rest of the roll.
            front_roll = clamp(self.rightward - clamp(rear_roll, -rear, rear), -front, front)
            rear_roll = clamp(self.rightward - front_roll, -rear, rear)
        return front - front_roll, front + front_roll, rear - rear_roll, rear + rear_roll
