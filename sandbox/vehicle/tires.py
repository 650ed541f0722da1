"""Tire models: how much grip a given slip makes.

Both are steady-state curves, the same in every direction. They leave out relaxation length,
camber, aligning torque, temperature and wear.
"""

from abc import ABC, abstractmethod
from math import asin, atan, pi, sin, tan

from sandbox.vehicle.setup import Tire, TireModelName


class TireCurve(ABC):
    """Force per unit load against slip in radians, on dry asphalt at the car's mean wheel load."""

    peak_slip_angle: float
    load_exponent: float
    """Force grows as load to this power."""

    def __init__(self, tire: Tire) -> None:
        self.stiffness = tire.cornering_stiffness
        self.max_grip = tire.max_grip

    @abstractmethod
    def grip(self, slip: float) -> float:
        """The force per unit load at a slip of zero or more."""

    @abstractmethod
    def slip_for(self, share: float) -> float:
        """The least slip that gives a share, from 0 to 1, of the peak."""


class LinearTire(TireCurve):
    """The textbook tire: force is proportional to slip and to load, up to a clamp."""

    def __init__(self, tire: Tire) -> None:
        super().__init__(tire)
        self.peak_slip_angle = self.max_grip / self.stiffness
        self.load_exponent = 1.0

    def grip(self, slip: float) -> float:
        return self.stiffness * slip if slip < self.peak_slip_angle else self.max_grip

    def slip_for(self, share: float) -> float:
        return share * self.peak_slip_angle


class MagicTire(TireCurve):
    """Pacejka's Magic Formula, D sin(C atan(B slip)), with no curvature factor E."""

    # As C nears 1 the true peak runs off to infinity, long after the curve has gone flat.
    FLAT_AT = 4.0

    def __init__(self, tire: Tire) -> None:
        super().__init__(tire)
        self._c = tire.shape
        self._b = self.stiffness / (self._c * self.max_grip)
        self.peak_slip_angle = min(tan(pi / (2 * self._c)), self.FLAT_AT) / self._b
        self.load_exponent = 1.0 - tire.load_sensitivity

    def grip(self, slip: float) -> float:
        return self.max_grip * sin(self._c * atan(self._b * slip))

    def slip_for(self, share: float) -> float:
        return min(tan(asin(share) / self._c) / self._b, self.peak_slip_angle)


_MODELS: dict[TireModelName, type[TireCurve]] = {"linear": LinearTire, "magic": MagicTire}


def tire_curve(tire: Tire) -> TireCurve:
    return _MODELS[tire.model](tire)
