"""A tire's model, from the size on its sidewall and its compound."""

import re
import unicodedata
from math import sqrt
from typing import NamedTuple, Self

from sandbox.core.errors import SandboxError
from sandbox.formats.validation import shown

INCH = 0.0254
ROLLING_SHARE = 0.97
"""A loaded tire rolls as a wheel this much smaller would."""
LOAD_PER_AREA = 65e3
"""Nominal load over width × √(sidewall × diameter), in N/m². That is about 63 % of the rated load,
which is where published tire models put it."""
USUAL_ASPECT = 50
GRIP_PER_ASPECT = 0.0025
"""Three published tires peak at 1.05, 1.01 and 0.94, with aspect ratios of 40, 55 and 80."""

_SIZE = re.compile(
    r"(?:p|lt)?\s*(\d{3})\s*[/ -]\s*(\d{2})\s*(?:[/-]|[zvh]?\s*rf?|\s)\s*(\d{2})"
    r"(?:\s+\(?\d{2,3}\s*[a-z]\)?)?(?:\s+xl)?"
)


class Compound(NamedTuple):
    grip: float
    stiffness: float
    """Both at the nominal load and the usual aspect ratio."""
    longitudinal_grip: float
    best_temperature: float
    life: float
    ride_frequency: float
    """In Hz. Cars on stickier tires are sprung more stiffly."""
    camber_deg: float


COMPOUNDS = {
    "all-season": Compound(0.89, 14.5, 1.12, 60.0, 70.0, 1.35, -0.8),
    "summer": Compound(1.0, 17.0, 1.14, 70.0, 50.0, 1.55, -1.2),
    "200tw": Compound(1.1, 19.5, 1.12, 75.0, 30.0, 1.8, -1.8),
    "semi-slick": Compound(1.24, 22.0, 1.1, 85.0, 20.0, 2.0, -2.3),
    "slick": Compound(1.45, 25.0, 1.08, 90.0, 15.0, 2.3, -2.8),
}


class TireSize(NamedTuple):
    width_mm: int
    aspect: int
    """The sidewall's height, in percent of the width."""
    rim_inches: int

    @classmethod
    def read(cls, text: str) -> Self:
        """A load index and a speed rating may follow."""
        match = _SIZE.fullmatch(" ".join(unicodedata.normalize("NFKC", text).lower().split()))
        if match is None:
            raise SandboxError(f"{shown(text)} is not a tire size, such as 215/45R17.")
        size = cls(*map(int, match.groups()))
        if not (125 <= size.width_mm <= 405 and 20 <= size.aspect <= 90):
            raise SandboxError(f"{size} is not 125 to 405 wide with an aspect ratio of 20 to 90.")
        if not 10 <= size.rim_inches <= 24 or size.radius > 0.6:
            raise SandboxError(f"{size} is not on a rim of 10 to 24 inches, within 1.2 m across.")
        return size

    def __str__(self) -> str:
        return f"{self.width_mm}/{self.aspect}R{self.rim_inches}"

    @property
    def width(self) -> float:
        return self.width_mm / 1000

    @property
    def sidewall(self) -> float:
        return self.width * self.aspect / 100

    @property
    def diameter(self) -> float:
        return self.rim_inches * INCH + 2 * self.sidewall

    @property
    def radius(self) -> float:
        """As it rolls."""
        return ROLLING_SHARE * self.diameter / 2

    @property
    def inertia(self) -> float:
        """With its rim and brake disk. A 205/55R16 and its wheel have about 1.1 kg m²."""
        return 1.1 * (self.width / 0.205) * (self.diameter / 0.632) ** 3


def tire_values(front: TireSize, rear: TireSize, compound: str, layout: str) -> dict[str, float]:
    """By path in a setup. A setup has one wheel radius, so it takes that of the driven tires."""
    rubber = COMPOUNDS[compound]
    values = {
        "tires.radius": (front if layout == "fwd" else rear).radius,
        "tires.inertia": (front.inertia + rear.inertia) / 2,
        "tires.pneumatic_trail": 0.3 * front.sidewall,
    }
    for axle, size in (("front", front), ("rear", rear)):
        tire = {
            "max_grip": rubber.grip * (1 - GRIP_PER_ASPECT * (size.aspect - USUAL_ASPECT)),
            "cornering_stiffness": rubber.stiffness * sqrt(USUAL_ASPECT / size.aspect),
            "longitudinal_grip": rubber.longitudinal_grip,
            "relaxation_length": 1.5 * size.radius * (17 / rubber.stiffness),
            "nominal_load": LOAD_PER_AREA * size.width * sqrt(size.sidewall * size.diameter),
        }
        values |= {f"tires.{axle}.{key}": value for key, value in tire.items()}
    return values


def heat_values(compound: str) -> dict[str, float]:
    """The tires start nearly warm, as they would after a lap."""
    rubber = COMPOUNDS[compound]
    return {
        "tires.heat.start_temperature": rubber.best_temperature - 12,
        "tires.heat.best_temperature": rubber.best_temperature,
        "tires.heat.window": 75.0,
        "tires.heat.life": rubber.life,
    }
