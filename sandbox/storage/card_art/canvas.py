"""Smooth shapes with Pillow, which has none: they are drawn large and then scaled down."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from sandbox.core.palette import Color

_OVERSAMPLING = 3


class Canvas:
    """A place is a complex number of pixels from the top left. Colors may be see-through."""

    def __init__(self, size: tuple[int, int], ground: Color) -> None:
        width, height = size
        self._image = Image.new("RGB", (width * _OVERSAMPLING, height * _OVERSAMPLING), ground[:3])
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def polygon(self, outline: Iterable[complex], color: Color) -> None:
        self._draw.polygon(_pixels(outline), fill=color)

    def line(self, places: Iterable[complex], width: float, color: Color) -> None:
        thickness = max(round(width * _OVERSAMPLING), 1)
        self._draw.line(_pixels(places), fill=color, width=thickness, joint="curve")

    def dot(self, center: complex, radius: float, color: Color) -> None:
        self._draw.circle(_pixels([center])[0], radius * _OVERSAMPLING, fill=color)

    def picture(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)


def _pixels(places: Iterable[complex]) -> list[tuple[float, float]]:
    return [(place.real * _OVERSAMPLING, place.imag * _OVERSAMPLING) for place in places]
