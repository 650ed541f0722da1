"""A differential: it shares out torque, and resists a difference in speed up to a limit."""

from math import inf
from typing import Protocol

from sandbox.core.clock import TICK
from sandbox.core.stateful import Stateful
from sandbox.vehicle.setup import Drivetrain


class Shaft(Protocol):
    """Something that turns: a wheel, or a differential with all that it drives."""

    spin: float
    mobility: float

    def push(self, impulse: float) -> None: ...


class Differential(Stateful):
    """Open, limited-slip and welded are three values of one limit, `preload + locking * drive`."""

    REMEMBERS = ("drive_impulse", "lock_impulse")

    def __init__(self, drivetrain: Drivetrain, first: Shaft, second: Shaft, share: float) -> None:
        self._first, self._second = first, second
        self._share, self._rest = share, 1.0 - share
        preload, self._locking = {
            "open": (0.0, 0.0),
            "limited-slip": (drivetrain.preload, drivetrain.locking),
            "welded": (inf, 0.0),
        }[drivetrain.differential]
        self._preload = preload * TICK
        self.spin = self.mobility = 0.0
        self.drive_impulse = self.lock_impulse = 0.0

    def push(self, impulse: float) -> None:
        self.drive_impulse += impulse
        self._first.push(impulse * self._share)
        self._second.push(impulse * self._rest)

    def solve_lock(self) -> float:
        """Even out the two sides as far as the limit allows. Returns the impulse that it took."""
        first, second, before = self._first, self._second, self.lock_impulse
        # Moving an impulse across makes the two sides differ by twice as much.
        limit = (self._preload + self._locking * abs(self.drive_impulse)) / 2
        wanted = before + (second.spin - first.spin) / (first.mobility + second.mobility)
        self.lock_impulse = held = (
            -limit if wanted < -limit else limit if wanted > limit else wanted
        )
        if change := held - before:
            first.push(change)
            second.push(-change)
        share, rest = self._share, self._rest
        self.spin = share * first.spin + rest * second.spin
        self.mobility = share * share * first.mobility + rest * rest * second.mobility
        return change
