"""From the engine to the driven wheels.

Clutch, differentials and brakes are one idea: an impulse that brings two speeds together, clamped
to what friction can carry. Each starts from last tick's answer and is corrected in turn.
"""

from sandbox.core.clock import TICK
from sandbox.core.controls import Controls
from sandbox.core.maths import clamp
from sandbox.core.stateful import Stateful
from sandbox.vehicle.differential import Differential
from sandbox.vehicle.engine import Flywheel
from sandbox.vehicle.gearbox import Gearbox
from sandbox.vehicle.setup import CarSetup
from sandbox.vehicle.wheel import Wheel

CLUTCH_STRENGTH = 2.5
"""What the clutch holds, in peak engine torques. The surplus is what makes a clutch kick."""

FULL_BITE = 0.5
"""The clutch feeds itself in from idle to this share of the rev range, so nothing stalls."""


class Driveline(Stateful):
    REMEMBERS = ("tread_speed",)

    def __init__(self, setup: CarSetup, wheels: tuple[Wheel, ...], speed: float) -> None:
        self.engine = engine = Flywheel(setup.engine)
        self.gearbox = Gearbox(setup, speed)
        self.differentials = _differentials(setup, wheels)
        self._output = self.differentials[-1]
        self._radius = setup.tires.radius
        self._full_bite = FULL_BITE * (engine.redline - engine.idle)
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
        if ratio and gearbox.shift_ticks_left and engagement:
            engine.burn(0.0)
            engine.spin += (self._matched_spin() - engine.spin) / gearbox.shift_ticks_left
            engagement = 0.0
        else:
            bite = (engine.spin - engine.idle) / self._full_bite
            engagement *= 1.0 if bite > 1.0 else bite if bite > 0.0 else 0.0
            engine.burn(controls.throttle)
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
