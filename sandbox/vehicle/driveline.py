"""From the engine to the driven wheels.

Clutch, differentials and brakes are one idea: an impulse that brings two speeds together, clamped
to what friction can carry. Each starts from last tick's answer and is corrected in turn.
"""

from math import inf
from typing import Final

from sandbox.core.clock import TICK
from sandbox.core.controls import Controls
from sandbox.core.maths import clamp
from sandbox.core.stateful import Stateful
from sandbox.vehicle.engine import Flywheel
from sandbox.vehicle.gearbox import Gearbox
from sandbox.vehicle.setup import CarSetup, Drivetrain
from sandbox.vehicle.shaft import Shaft
from sandbox.vehicle.tires import Wheel

CLUTCH_STRENGTH: Final = 2.5
"""What the clutch holds, in peak engine torques. Road clutches hold 1.3 to 2; a competition
clutch holds more, and the surplus is what makes a clutch kick."""

FULLY_ENGAGED: Final = 0.5
"""The clutch feeds itself in from idle to this share of the rev range, so nothing stalls."""


class Differential(Shaft):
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
        limit = (self._preload + self._locking * abs(self.drive_impulse)) / 2.0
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


class Driveline(Stateful):
    REMEMBERS = ("tread_speed",)

    def __init__(self, setup: CarSetup, wheels: tuple[Wheel, ...], speed: float) -> None:
        self.engine = engine = Flywheel(setup.engine)
        self.gearbox = Gearbox(setup, speed)
        self.differentials = _differentials(setup, wheels)
        self._output = self.differentials[-1]
        self._radius = setup.tires.radius
        self._engaging_range = FULLY_ENGAGED * (engine.redline - engine.idle)
        self._strength = CLUTCH_STRENGTH * engine.curve.peak * TICK
        self._limit = 0.0
        self.engage(self.gearbox.gear, speed)

    def engage(self, gear: int, tread_speed: float) -> None:
        """Start out in a gear, with the revs matched to the driven wheels."""
        self.gearbox.gear = min(gear, self.gearbox.top_gear)
        self.tread_speed = tread_speed
        self._ratio = self.gearbox.ratios[self.gearbox.gear]
        self.engine.spin = self._matched_spin()

    def begin(self, controls: Controls, ground_speed: float) -> None:
        """Begin a tick: pick a gear, rev the engine, and find what the clutch can hold."""
        engine, gearbox = self.engine, self.gearbox
        gearbox.select(controls.gear, ground_speed, self.tread_speed)
        self._ratio = ratio = gearbox.ratios[gearbox.gear]
        engagement = 1.0 - controls.clutch
        shifting_into_gear = ratio != 0.0 and gearbox.shift_ticks_left > 0
        if shifting_into_gear and engagement > 0.0:
            engine.rev(0.0)
            engine.spin += (self._matched_spin() - engine.spin) / gearbox.shift_ticks_left
            engagement = 0.0
        else:
            bite = (engine.spin - engine.idle) / self._engaging_range
            engagement *= 1.0 if bite > 1.0 else bite if bite > 0.0 else 0.0
            engine.rev(controls.throttle)
        self._limit = engagement * self._strength * abs(ratio)
        if ratio:
            engine.spin -= self._output.drive_impulse / (ratio * engine.inertia)

    def solve(self) -> float:
        """Correct each impulse once. Returns how far off they were, in N at the road."""
        moved = 0.0
        for differential in self.differentials:
            moved += abs(differential.solve_lock())
        engine, output, ratio, limit = self.engine, self._output, self._ratio, self._limit
        wanted = before = output.drive_impulse
        if ratio:
            engine_mobility = 1.0 / (engine.inertia * ratio * ratio)
            wanted += (engine.spin / ratio - output.spin) / (engine_mobility + output.mobility)
        change = (-limit if wanted < -limit else limit if wanted > limit else wanted) - before
        output.push(change)
        if ratio:
            engine.spin -= change / (ratio * engine.inertia)
        self.tread_speed = (output.spin + change * output.mobility) * self._radius
        return (moved + abs(change)) / (self._radius * TICK)

    def _matched_spin(self) -> float:
        """The engine speed at which the clutch would close without a jolt."""
        engine = self.engine
        return clamp(self.tread_speed / self._radius * self._ratio, engine.idle, engine.redline)


def _differentials(setup: CarSetup, wheels: tuple[Wheel, ...]) -> list[Differential]:
    """The layout's differentials, ending with the one that the gearbox turns."""
    drivetrain = setup.drivetrain
    front = Differential(drivetrain, wheels[0], wheels[1], share=0.5)
    rear = Differential(drivetrain, wheels[2], wheels[3], share=0.5)
    if drivetrain.layout == "awd":
        return [front, rear, Differential(drivetrain, front, rear, drivetrain.front_share)]
    return [front if drivetrain.layout == "fwd" else rear]
