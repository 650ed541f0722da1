"""The game's icon, for the window and the app: a car sideways at the end of its tire marks."""

import cmath
from collections.abc import Iterable
from math import radians

from PIL import Image, ImageDraw

from sandbox.core import palette

_OVERSAMPLING = 4
_CAR_AT, _HEADING = 0.59 + 0.45j, cmath.rect(1, radians(-112))
"""In shares of the icon's side, with y down."""
_BODY = (0.29 + 0.07j, 0.25 + 0.125j, -0.26 + 0.135j, -0.29 + 0.10j)
_GLASS = (0.135 + 0.06j, 0.11 + 0.105j, -0.17 + 0.10j, -0.19 + 0.05j)
_ROOF = (0.04 + 0.085j, -0.115 + 0.085j)
_TIRE = (0.062 + 0.03j, -0.062 + 0.03j)
"""Each is one half of an outline, with x forward."""
_COUNTER_STEER = cmath.rect(1, radians(38))


def draw_icon(side: int) -> Image.Image:
    size = side * _OVERSAMPLING
    image = Image.new("RGB", (size, size), palette.HOVER[:3])
    draw = ImageDraw.Draw(image)

    def pixels(places: Iterable[complex]) -> list[tuple[float, float]]:
        return [(place.real * size, place.imag * size) for place in places]

    def part(
        half: tuple[complex, ...], color: palette.Color, at: complex = 0, turn: complex = 1
    ) -> None:
        outline = (*half, *(corner.conjugate() for corner in reversed(half)))
        draw.polygon(pixels(_CAR_AT + _HEADING * (at + turn * each) for each in outline), color)

    for across in (-0.135j, 0.135j):
        wheel, pivot = _CAR_AT + _HEADING * (across - 0.18), 0.1 + 0.06j
        mark = (pivot + (wheel - pivot) * cmath.rect(1, radians(step)) for step in range(0, 70, 2))
        draw.line(pixels(mark), palette.TEXT, round(0.05 * size), "curve")
        part(_TIRE, palette.BACKDROP, across - 0.18)
        part(_TIRE, palette.BACKDROP, across + 0.175, _COUNTER_STEER)
    part(_BODY, palette.CAR)
    part(_GLASS, palette.BACKDROP)
    part(_ROOF, palette.CAR)

    tile = Image.new("L", image.size)
    ImageDraw.Draw(tile).rounded_rectangle((0, 0, size - 1, size - 1), 0.2 * size, 255)
    image.putalpha(tile)
    return image.reduce(_OVERSAMPLING)
