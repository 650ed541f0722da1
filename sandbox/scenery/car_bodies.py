"""The shape, trim and paint of each car body. Its mesh and its picture from above follow from it.

Lengthwise places are shares of the car's length from its middle. Widths are shares of its width.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from sandbox.core import palette
from sandbox.core.palette import Color, mix, rgb
from sandbox.track.arrays import Vectors
from sandbox.vehicle.setup import Appearance, BodyStyle, CarSetup

GLASS, DARK, CHROME, LAMP = rgb("2b3a52"), rgb("272c36"), rgb("e4e6e4"), rgb("fff6d8")
ALIKE = 110
"""Two colors closer than this, summed over red, green and blue, are mistaken for each other."""

Profile = tuple[tuple[float, float], ...]
"""From the nose to the tail: a place, and the width there."""
TrimPaint = Literal["body", "accent", "dark", "light", "lamp", "chrome"]


class Trim(NamedTuple):
    """A stripe, a vent or a piece of a body kit. It lies on whatever is beneath it."""

    ahead: float
    left: float
    """Anything off the middle is mirrored."""
    length: float
    width: float
    paint: TrimPaint
    rounding: float = 0.02
    thickness: float = 0.0
    """In meters. With none it is paint."""
    low: float | None = None
    """The height of its underside in meters, if it does not lie on the car."""
    is_aero: bool = False
    """Part of a wing or a splitter, which a body kit replaces."""

    @property
    def is_stripe(self) -> bool:
        return self.paint == "accent" and not self.thickness


class BodyShape(NamedTuple):
    outline: Profile
    deck: Profile
    """The height of the hood, the doors and the tail, in meters."""
    glass: Profile
    """The foot of the cabin."""
    roof: tuple[float, float, float] | None
    """Its front, its rear and its width. An open car has only a windscreen."""
    height: float
    trim: tuple[Trim, ...]
    flare: float = 0.0
    """Meters by which the wheel arches stand out."""
    rims: Color = CHROME

    @property
    def roof_outline(self) -> Profile:
        return tuple((end, self.roof[2]) for end in self.roof[:2]) if self.roof else ()

    def is_high(self, trim: Trim) -> bool:
        """Whether it is on the cabin or on a wing, and so over the glass from above."""
        return (trim.low or 0) > 0.5 or self.glass[-1][0] < trim.ahead < self.glass[0][0]


def wing(
    ahead: float, length: float, width: float, deck: float, rise: float, paint: TrimPaint = "dark"
) -> tuple[Trim, ...]:
    """On two posts, with end plates."""
    parts = (
        Trim(ahead, 0.22, length / 2, 0.025, "dark", thickness=rise, low=deck),
        Trim(ahead, 0, length, width, paint, thickness=0.035, low=deck + rise),
        Trim(ahead, width / 2, length + 0.02, 0.025, "accent", 0.02, 0.15, deck + rise - 0.06),
    )
    return tuple(part._replace(is_aero=True) for part in parts)


def splitter(width: float) -> Trim:
    return Trim(0.475, 0, 0.07, 0.9 * width, "dark", thickness=0.04, low=0.12, is_aero=True)


def stripes(left: float, width: float, *spans: tuple[float, float]) -> tuple[Trim, ...]:
    """Each span is from its front to its rear."""
    return tuple(Trim((a + b) / 2, left, a - b, width, "accent") for a, b in spans)


BODY_STYLES: dict[BodyStyle, BodyShape] = {
    "coupe": BodyShape(
        ((0.5, 0.66), (0.47, 0.86), (0.38, 0.96), (0.1, 0.93), (-0.3, 0.98), (-0.46, 0.92),
         (-0.5, 0.8)),
        ((0.5, 0.58), (0.44, 0.69), (0.3, 0.78), (0.17, 0.82), (-0.3, 0.87), (-0.5, 0.85)),
        ((0.19, 0.4), (0.15, 0.78), (-0.16, 0.78), (-0.31, 0.7), (-0.34, 0.4)),
        (0.02, -0.19, 0.6), 1.25,
        (*stripes(0.075, 0.1, (0.49, 0.2), (0.02, -0.19), (-0.35, -0.49)), splitter(0.82),
         *wing(-0.455, 0.06, 0.88, 0.84, 0.2)),
    ),
    "hatchback": BodyShape(
        ((0.5, 0.7), (0.45, 0.9), (0.34, 0.97), (-0.44, 0.97), (-0.5, 0.86)),
        ((0.5, 0.66), (0.43, 0.78), (0.24, 0.88), (-0.5, 0.92)),
        ((0.25, 0.44), (0.2, 0.82), (-0.14, 0.82), (-0.45, 0.8), (-0.48, 0.56)),
        (0.07, -0.37, 0.66), 1.4,
        (Trim(-0.15, 0, 0.44, 0.62, "accent", 0.08), *stripes(0, 0.3, (0.49, 0.26)),
         Trim(0, 0, 0.08, 0.2, "dark", thickness=0.06), splitter(0.86),
         Trim(-0.41, 0, 0.09, 0.72, "body", thickness=0.04, low=1.38, is_aero=True)),
    ),
    "sedan": BodyShape(
        ((0.5, 0.78), (0.47, 0.92), (0.3, 0.96), (-0.36, 0.96), (-0.48, 0.92), (-0.5, 0.82)),
        ((0.5, 0.66), (0.45, 0.75), (0.2, 0.84), (-0.3, 0.88), (-0.5, 0.88)),
        ((0.21, 0.48), (0.18, 0.8), (-0.06, 0.8), (-0.28, 0.78), (-0.31, 0.5)),
        (0.07, -0.19, 0.64), 1.33,
        (Trim(0.33, 0.2, 0.1, 0.1, "dark"), splitter(0.9),
         *stripes(0, 0.16, (0.49, 0.22), (0.07, -0.19), (-0.32, -0.49)),
         *wing(-0.46, 0.065, 0.94, 0.87, 0.3)),
    ),
    "roadster": BodyShape(
        ((0.5, 0.5), (0.46, 0.78), (0.36, 0.95), (0.24, 0.97), (0.0, 0.9), (-0.28, 0.98),
         (-0.44, 0.88), (-0.5, 0.66)),
        ((0.5, 0.5), (0.43, 0.66), (0.3, 0.76), (0.1, 0.77), (-0.3, 0.82), (-0.5, 0.74)),
        ((0.13, 0.4), (0.09, 0.74), (-0.08, 0.72), (-0.22, 0.7), (-0.24, 0.5)),
        None, 1.12,
        (*stripes(0, 0.18, (0.49, 0.14), (-0.25, -0.49)),
         Trim(-0.18, 0.17, 0.025, 0.22, "dark", 0.05, thickness=0.2),
         Trim(-0.12, 0.17, 0.075, 0.17, "accent", 0.1, thickness=0.3, low=0.84),
         Trim(-0.29, 0.2, 0.2, 0.2, "body", 0.09, thickness=0.34, low=0.66)),
    ),
    "pickup": BodyShape(
        ((0.5, 0.86), (0.47, 0.96), (0.0, 0.96), (-0.48, 0.96), (-0.5, 0.92)),
        ((0.5, 0.84), (0.45, 0.94), (0.22, 1.0), (-0.5, 1.0)),
        ((0.23, 0.56), (0.2, 0.82), (0.0, 0.82), (-0.09, 0.82), (-0.1, 0.7)),
        (0.12, -0.07, 0.68), 1.52,
        (Trim(-0.305, 0, 0.36, 0.72, "dark"), *stripes(0.12, 0.12, (0.48, 0.24)),
         Trim(-0.15, 0.33, 0.018, 0.045, "accent", thickness=0.52),
         Trim(-0.15, 0, 0.018, 0.7, "accent", thickness=0.07, low=1.5)),
    ),
    "supercar": BodyShape(
        ((0.5, 0.56), (0.45, 0.84), (0.3, 0.96), (0.04, 0.88), (-0.2, 1.0), (-0.46, 1.0),
         (-0.5, 0.9)),
        ((0.5, 0.42), (0.42, 0.6), (0.3, 0.75), (0.1, 0.76), (-0.28, 0.86), (-0.5, 0.82)),
        ((0.27, 0.3), (0.2, 0.66), (-0.06, 0.72), (-0.22, 0.6), (-0.38, 0.3)),
        (0.05, -0.12, 0.5), 1.13,
        (*stripes(0, 0.2, (0.49, 0.28), (0.05, -0.12)), Trim(-0.27, 0.35, 0.1, 0.08, "dark"),
         splitter(0.86), *wing(-0.46, 0.085, 1.0, 0.82, 0.28)),
    ),
    "wagon": BodyShape(
        ((0.5, 0.74), (0.45, 0.92), (0.4, 1.0), (0.2, 1.0), (0.15, 0.92), (-0.13, 0.92),
         (-0.18, 1.0), (-0.42, 1.0), (-0.5, 0.86)),
        ((0.5, 0.68), (0.44, 0.78), (0.2, 0.86), (-0.5, 0.89)),
        ((0.21, 0.44), (0.17, 0.78), (-0.16, 0.78), (-0.46, 0.76), (-0.485, 0.54)),
        (0.06, -0.42, 0.64), 1.38,
        (Trim(0.32, 0.19, 0.09, 0.14, "dark"), splitter(0.84),
         Trim(-0.19, 0.26, 0.4, 0.03, "accent", thickness=0.06),
         Trim(-0.3, 0, 0.02, 0.52, "accent", thickness=0.05),
         Trim(-0.08, 0, 0.02, 0.52, "accent", thickness=0.05)),
    ),
}  # fmt: skip


def trim_colors(look: Appearance, color: Color) -> dict[str, Color]:
    """By a trim's `paint`, on a body of that color."""
    accent = rgb(look.accent) if look.accent else palette.ROAD_LINE
    paints = {"body": color, "accent": accent, "light": mix(color, palette.TEXT, 0.7)}
    return paints | {"dark": DARK, "lamp": LAMP, "chrome": CHROME}


def outline_of(profile: Profile, length: float, width: float) -> Vectors:
    """Counterclockwise from the nose, around the car's middle."""
    left = np.array([complex(ahead * length, across * width / 2) for ahead, across in profile])
    return np.append(left, left[::-1].conj())


def color_of(car: CarSetup) -> Color:
    return rgb(car.appearance.color) if car.appearance.color else palette.CAR


def rival_colors(cars: Sequence[CarSetup]) -> list[Color]:
    """Each car's own color, unless an earlier car looks too much like it."""
    chosen: list[Color] = []

    def distinctness(color: Color) -> int:
        gaps = (sum(abs(a - b) for a, b in zip(color, c, strict=True)) for c in chosen)
        return min(gaps, default=ALIKE)

    for own in map(color_of, cars):
        is_distinct = distinctness(own) >= ALIKE
        chosen.append(own if is_distinct else max(palette.RIVAL_COLORS, key=distinctness))
    return chosen
