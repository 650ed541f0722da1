"""The engine: a flywheel with a torque curve, a turbo, an idle governor and a rev limiter."""

from bisect import bisect
from itertools import pairwise
from math import tau
from typing import Final

from sandbox.core.clock import TICK
from sandbox.core.stateful import Copyable, Stateful
from sandbox.vehicle.setup import Engine

RPM: Final = tau / 60
"""One rpm, in rad/s."""

RESPONSE_TIME: Final = 0.04
"""How long the intake takes to follow the pedal, in s: about two turns of the crank."""

LIMITER_BAND: Final = 0.03
"""The share of the rev range over which the limiter fades the torque out: some 200 rpm."""


class TorqueCurve(Copyable):
    """Torque by rpm, less the driveline's loss, with the throttle wide open and with it closed."""

    def __init__(self, engine: Engine) -> None:
        kept = 1.0 - engine.driveline_loss
        points = [(point.rpm, kept * point.torque) for point in engine.torque_curve]
        self._rpms = [rpm for rpm, _ in points]
        self._pieces = [
            (0.0, 1.0, points[0][1], 0.0),
            *((a[0], b[0] - a[0], a[1], b[1] - a[1]) for a, b in pairwise(points)),
            (0.0, 1.0, points[-1][1], 0.0),
        ]
        self.peak = max(torque for _, torque in points)
        self._idle = engine.idle_rpm * RPM
        self.drag_slope = engine.braking * self.peak / (engine.redline_rpm * RPM - self._idle)
        """Engine drag for each rad/s above idle."""

    def drag_at(self, rpm: float) -> float:
        """The torque with which the engine holds back when the throttle is closed."""
        return self.drag_slope * (rpm * RPM - self._idle)

    def at(self, rpm: float) -> float:
        """The torque at full throttle and full boost."""
        start, width, torque, rise = self._pieces[bisect(self._rpms, rpm)]
        return torque + rise * ((rpm - start) / width)


def crank_curve(engine: Engine) -> TorqueCurve:
    """Before the driveline's loss, as an engine's maker states it."""
    return TorqueCurve(engine.model_copy(update={"driveline_loss": 0.0}))


class Flywheel(Stateful):
    REMEMBERS = ("spin", "intake", "boost")

    def __init__(self, engine: Engine) -> None:
        self.curve = TorqueCurve(engine)
        self.inertia = engine.inertia
        self.idle = engine.idle_rpm * RPM
        self.redline = engine.redline_rpm * RPM
        self._turbo = engine.turbo
        # No narrower than one tick's revving, or the limiter would overshoot and stutter.
        self._band = max(LIMITER_BAND * self.redline, self.curve.peak * TICK / self.inertia)
        self.spin = self.idle
        self.intake = self.boost = 0.0

    def rpm(self) -> float:
        return (self.spin if self.spin > self.idle else self.idle) / RPM

    def rev(self, throttle: float) -> None:
        """Rev freely for a tick. The clutch then takes its share."""
        self.intake += (throttle - self.intake) * (TICK / RESPONSE_TIME)
        spin = self.spin if self.spin > self.idle else self.idle
        opening = self.intake
        if spin > self.redline - self._band:
            opening *= max(0.0, (self.redline - spin) / self._band)
        if turbo := self._turbo:
            # A first-order lag, quicker with more exhaust flow. It caps the torque until it is up.
            spool_rate = 2.0 * min(spin / self.redline, 1.0) / turbo.lag
            self.boost += (opening - self.boost) * spool_rate * TICK
            opening = min(opening, 1.0 - turbo.share * (1.0 - self.boost))
        torque = opening * self.curve.at(spin / RPM)
        drag = (1.0 - opening) * self.curve.drag_slope * (spin - self.idle)
        self.spin = spin + (torque - drag) * TICK / self.inertia
