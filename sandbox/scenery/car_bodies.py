"""How cars look, in the window and on cards: the outline and trim of each body, and the paint.

Lengthwise places are shares of the car's length from its middle. Widths are shares of its width.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from sandbox.core import palette
from sandbox.core.palette import Color, rgb
from sandbox.track.arrays import Vectors
from sandbox.vehicle.setup import BodyStyle, CarSetup

GLASS = rgb("2b3a52")
ALIKE = 110
"""Two colors closer than this, summed over red, green and blue, are mistaken for each other."""

Profile = tuple[tuple[float, float], ...]
"""From the nose to the tail: a place, and the width there."""


class Trim(NamedTuple):
    ahead: float
    left: float
    """Anything off the middle is mirrored."""
    length: float
    width: float
    paint: Literal["accent", "dark", "light"]
    high: bool = False
    """On the roof or on a wing, where it leans more."""
    rounding: float = 0.02


class BodyShape(NamedTuple):
    outline: Profile
    glass: Profile
    roof: tuple[float, float, float] | None
    """Its front, its rear and its width."""
    trim: tuple[Trim, ...]


def _wing(ahead: float, length: float, width: float) -> tuple[Trim, Trim]:
    blade = Trim(ahead, 0, length, width, "dark", high=True)
    return blade, Trim(ahead, width / 2, length + 0.03, 0.07, "accent", high=True)


BODY_STYLES: dict[BodyStyle, BodyShape] = {
    "coupe": BodyShape(
        ((0.5, 0.46), (0.47, 0.76), (0.38, 0.94), (0.1, 0.92), (-0.3, 0.96), (-0.46, 0.88),
         (-0.5, 0.62)),
        ((0.19, 0.3), (0.15, 0.74), (-0.16, 0.74), (-0.31, 0.62), (-0.33, 0.3)),
        (0.04, -0.19, 0.62),
        (Trim(0.335, 0, 0.26, 0.13, "accent"), Trim(-0.385, 0, 0.08, 0.13, "accent"),
         Trim(-0.44, 0, 0.04, 0.8, "dark")),
    ),
    "hatchback": BodyShape(
        ((0.5, 0.56), (0.45, 0.86), (0.34, 0.95), (-0.44, 0.95), (-0.5, 0.8)),
        ((0.25, 0.36), (0.2, 0.78), (-0.42, 0.76), (-0.46, 0.56)),
        (0.08, -0.34, 0.66),
        (Trim(-0.13, 0, 0.42, 0.66, "accent", True, 0.08), Trim(-0.04, 0, 0.12, 0.4, "dark", True)),
    ),
    "sedan": BodyShape(
        ((0.5, 0.72), (0.47, 0.9), (0.3, 0.94), (-0.36, 0.94), (-0.48, 0.88), (-0.5, 0.72)),
        ((0.21, 0.44), (0.18, 0.78), (-0.27, 0.76), (-0.3, 0.46)),
        (0.09, -0.2, 0.64),
        (Trim(0.345, 0.2, 0.22, 0.03, "dark"), Trim(0.49, 0, 0.025, 0.4, "accent")),
    ),
    "roadster": BodyShape(
        ((0.5, 0.3), (0.46, 0.68), (0.36, 0.92), (0.24, 0.95), (0.0, 0.84), (-0.28, 0.96),
         (-0.43, 0.82), (-0.5, 0.42)),
        ((0.13, 0.3), (0.08, 0.72), (-0.22, 0.68), (-0.24, 0.5)),
        None,
        (Trim(0.05, 0, 0.025, 0.7, "light", True),
         Trim(-0.11, 0.17, 0.15, 0.24, "accent", True, 0.1),
         Trim(-0.3, 0.17, 0.13, 0.18, "light", rounding=0.09)),
    ),
    "pickup": BodyShape(
        ((0.5, 0.8), (0.47, 0.95), (0.0, 0.95), (-0.48, 0.95), (-0.5, 0.88)),
        ((0.23, 0.5), (0.2, 0.8), (-0.09, 0.8), (-0.1, 0.7)),
        (0.13, -0.06, 0.68),
        (Trim(-0.3, 0, 0.34, 0.74, "dark"), Trim(-0.3, 0.18, 0.3, 0.05, "light"),
         Trim(-0.15, 0, 0.03, 0.84, "accent", True), Trim(0.36, 0.12, 0.24, 0.12, "accent")),
    ),
    "supercar": BodyShape(
        ((0.5, 0.36), (0.44, 0.76), (0.3, 0.92), (0.04, 0.84), (-0.2, 1.0), (-0.46, 1.0),
         (-0.5, 0.86)),
        ((0.27, 0.2), (0.2, 0.58), (0.0, 0.68), (-0.18, 0.52), (-0.36, 0.3)),
        (0.07, -0.13, 0.5),
        (Trim(0.385, 0, 0.16, 0.2, "accent"), Trim(-0.2, 0.38, 0.12, 0.1, "dark"),
         *_wing(-0.46, 0.085, 1.02)),
    ),
    "wagon": BodyShape(
        ((0.5, 0.64), (0.45, 0.88), (0.4, 1.0), (0.2, 1.0), (0.15, 0.87), (-0.13, 0.87),
         (-0.18, 1.0), (-0.42, 1.0), (-0.5, 0.78)),
        ((0.21, 0.36), (0.17, 0.72), (-0.34, 0.7), (-0.37, 0.5)),
        (0.06, -0.26, 0.62),
        (Trim(0.32, 0.19, 0.09, 0.14, "dark"), Trim(-0.13, 0, 0.17, 0.42, "accent", True, 0.21),
         Trim(0.03, 0, 0.06, 0.2, "dark", True),
         Trim(0.5, 0.13, 0.06, 0.18, "light", rounding=0.08),
         *_wing(-0.44, 0.08, 0.84)),
    ),
}  # fmt: skip


def outline_of(profile: Profile, length: float, width: float) -> Vectors:
    """Counterclockwise from the nose, around the car's middle."""
    left = np.array([complex(ahead * length, across * width / 2) for ahead, across in profile])
    return np.append(left, left[::-1].conj())


def plain_car(
    style_name: BodyStyle, length: float, width: float, color: Color
) -> list[tuple[Vectors, Color]]:
    """The body, the glass and the roof, for a picture too small for more."""
    style = BODY_STYLES[style_name]
    shapes = [(style.outline, color), (style.glass, GLASS)]
    if style.roof:
        front, rear, across = style.roof
        shapes.append((((front, across), (rear, across)), color))
    return [(outline_of(profile, length, width), fill) for profile, fill in shapes]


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
