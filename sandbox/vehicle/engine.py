"""The engine: a flywheel with a torque curve, an idle governor and a rev limiter."""

from bisect import bisect
from math import tau

from sandbox.core.clock import TICK
from sandbox.core.maths import lerp
from sandbox.core.stateful import Stateful
from sandbox.vehicle.setup import Engine

RPM = tau / 60
"""One rpm, in rad/s."""

RESPONSE_TIME = 0.04
"""How long the intake takes to follow the pedal."""

LIMITER_BAND = 0.03
"""The share of the rev range over which the limiter fades the torque out."""


class TorqueCurve:
    """Full-throttle torque by rpm."""

    def __init__(self, engine: Engine) -> None:
        self._rpms = [point.rpm for point in engine.torque_curve]
        self._torques = [point.torque for point in engine.torque_curve]
        self.peak = max(self._torques)

    def at(self, rpm: float) -> float:
        rpms, torques = self._rpms, self._torques
        above = bisect(rpms, rpm)
        if above == 0:
            return torques[0]
        if above == len(rpms):
            return torques[-1]
        share = (rpm - rpms[above - 1]) / (rpms[above] - rpms[above - 1])
        return lerp(torques[above - 1], torques[above], share)


class Flywheel(Stateful):
    REMEMBERS = ("spin", "intake")

    def __init__(self, engine: Engine) -> None:
        self.curve = TorqueCurve(engine)
        self.inertia = engine.inertia
        self.idle = engine.idle_rpm * RPM
        self.redline = engine.redline_rpm * RPM
        self._drag = engine.braking * self.curve.peak / (self.redline - self.idle)
        # No narrower than one tick's revving, or the limiter would overshoot and stutter.
        self._band = max(LIMITER_BAND * self.redline, self.curve.peak * TICK / self.inertia)
        self.spin = self.idle
        self.intake = 0.0

    @property
    def rpm(self) -> float:
        return (self.spin if self.spin > self.idle else self.idle) / RPM

    def burn(self, throttle: float) -> None:
        """Rev freely for a tick. The clutch then takes its share."""
        self.intake += (throttle - self.intake) * (TICK / RESPONSE_TIME)
        spin = self.spin if self.spin > self.idle else self.idle
        opening = self.intake
        if spin > self.redline - self._band:
            opening *= max(0.0, (self.redline - spin) / self._band)
        torque = opening * self.curve.at(spin / RPM)
        drag = (1.0 - opening) * self._drag * (spin - self.idle)
        self.spin = spin + (torque - drag) * TICK / self.inertia
