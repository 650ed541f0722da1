"""Paints a track with Pillow, in the same shapes that the window uses."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from sandbox.core.palette import Color
from sandbox.scenery.brush import Blending, Bounds
from sandbox.track.arrays import Vectors, as_vectors

_OVERSAMPLING = 3
_ARC = np.exp(1j * np.pi / 2 * (np.arange(4)[:, None] + np.linspace(0, 1, 4))).ravel()
"""Four places on each rounded corner of a box."""
_CORNERS = np.repeat([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j], 4)


@dataclass(frozen=True)
class CardView:
    factor: complex
    origin: complex

    @property
    def scale(self) -> float:
        """Pixels to a meter."""
        return abs(self.factor)

    def pixels(self, places: Vectors) -> Vectors:
        return np.asarray(np.conj(places * self.factor) + self.origin)  # a picture's y points down

    def places(self, pixels: Vectors) -> Vectors:
        return np.asarray(np.conj(pixels - self.origin) / self.factor)

    def bounds(self, size: tuple[int, int]) -> Bounds:
        corners = self.places(np.array([0, size[0], 1j * size[1], complex(*size)]))
        return corners.real.min(), corners.imag.min(), corners.real.max(), corners.imag.max()


class CardCanvas:
    """A place is a complex number of pixels from the top left. Colors may be see-through.

    Pillow has no smooth shapes, so they are drawn large and then scaled down.
    """

    def __init__(self, size: tuple[int, int], ground: Color) -> None:
        self.size = width, height = size
        self.image = Image.new("RGB", (width * _OVERSAMPLING, height * _OVERSAMPLING), ground[:3])
        self._draw = ImageDraw.Draw(self.image, "RGBA")

    def polygon(self, outline: Iterable[complex], color: Color) -> None:
        self._draw.polygon(_pixels(outline), fill=color)

    def line(self, places: Iterable[complex], width: float, color: Color) -> None:
        thickness = max(round(width * _OVERSAMPLING), 1)
        self._draw.line(_pixels(places), fill=color, width=thickness, joint="curve")

    def dot(self, center: complex, radius: float, color: Color) -> None:
        self._draw.circle(_pixels([center])[0], radius * _OVERSAMPLING, fill=color)

    def picture(self) -> Image.Image:
        return self.image.reduce(_OVERSAMPLING)


class CardBrush:
    """A `Brush` on a canvas."""

    def __init__(self, canvas: CardCanvas, view: CardView) -> None:
        self.px = 1 / view.scale
        self._canvas, self._view = canvas, view
        self._blended: Image.Image | None = None
        """While blending: the shapes so far, on black and not oversampled."""
        self._adds_up = False

    def boxes(
        self, centers: ArrayLike, length: ArrayLike, width: ArrayLike, facing: ArrayLike,
        color: ArrayLike, radius: ArrayLike = 0, blur: ArrayLike = 0,
    ) -> None:  # fmt: skip
        length, width, facing, radius = (
            np.reshape(a, (-1, 1)) for a in (length, width, facing, radius)
        )
        inner = _CORNERS.real * (length / 2 - radius) + 1j * _CORNERS.imag * (width / 2 - radius)
        outlines = _vectors(centers)[:, None] + (inner + _ARC * radius) * facing
        self._fill(outlines, color, float(np.max(blur, initial=0)))

    def triangles(self, corners: ArrayLike, color: ArrayLike) -> None:
        self._fill(_vectors(corners).reshape(-1, 3), color)

    def strip(self, one_side: ArrayLike, other_side: ArrayLike, color: ArrayLike) -> None:
        one, other = _vectors(one_side), _vectors(other_side)
        self._fill(np.column_stack((one[:-1], one[1:], other[1:], other[:-1])), color)

    def polygon(self, points: ArrayLike, color: Color) -> None:
        self._fill(_vectors(points)[None], color)

    def polyline(
        self, points: ArrayLike, color: ArrayLike, width: ArrayLike = 1, closed: bool = False
    ) -> None:
        path = _vectors(points)
        path = np.append(path, path[0]) if closed else path
        normals = 1j * np.exp(1j * np.angle(np.diff(path)))
        joints = (np.r_[normals[:1], normals] + np.r_[normals, normals[-1:]]) / 2
        joints /= np.maximum(np.abs(joints) ** 2, 0.25)
        half = np.broadcast_to(np.multiply(width, 0.5), normals.shape)[:, None]
        ends = np.column_stack((path[:-1], path[1:], path[1:], path[:-1]))
        sides = np.column_stack((joints[:-1], joints[1:], -joints[1:], -joints[:-1]))
        drawn = half[:, 0] > 0
        self._fill((ends + sides * half)[drawn], np.broadcast_to(color, (len(half), 4))[drawn])

    def gradient(self, rgb: NDArray[np.uint8], bounds: Bounds) -> None:
        left, bottom, right, top = bounds
        places = self._view.places(np.array([0, 1, 1j])) - complex(left, top)
        x = places.real * rgb.shape[1] / (right - left)
        y = -places.imag * rgb.shape[0] / (top - bottom)
        matrix = x[1] - x[0], x[2] - x[0], x[0], y[1] - y[0], y[2] - y[0], y[0]
        stretched = Image.fromarray(rgb).transform(
            self._canvas.size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR
        )
        self._canvas.image.paste(self._enlarged(stretched))

    @contextmanager
    def blending(self, how: Blending) -> Iterator[None]:
        self._blended, self._adds_up = Image.new("RGB", self._canvas.size), how == "light"
        yield
        image, layer, self._blended = self._canvas.image, self._blended, None
        if how == "shadow":
            soft = layer.filter(ImageFilter.BoxBlur(1))
            image.paste(ImageChops.subtract(image, self._enlarged(soft)))
        else:
            product = ImageChops.multiply(image, self._enlarged(layer))
            image.paste(ImageChops.add(image, product))

    def tint(self, color: Color) -> None:
        image = self._canvas.image
        image.paste(ImageChops.multiply(image, Image.new("RGB", image.size, color[:3])))

    def _enlarged(self, picture: Image.Image) -> Image.Image:
        return picture.resize(self._canvas.image.size, Image.Resampling.NEAREST)

    def _fill(self, outlines: Vectors, color: ArrayLike, blur: float = 0.0) -> None:
        """One polygon for each row."""
        image, scale = (self._blended, 1) if self._blended else (self._canvas.image, _OVERSAMPLING)
        if self._blended and self._adds_up:
            image = Image.new("RGB", image.size)
        draw = ImageDraw.Draw(image, "RGBA")
        pixels = np.ascontiguousarray(self._view.pixels(outlines) * scale).view(float).tolist()
        colors = np.broadcast_to(color, (len(outlines), 4)).astype(int).tolist()
        for outline, fill in zip(pixels, colors, strict=True):
            draw.polygon(outline, tuple(fill))
        if self._blended and self._adds_up:
            soft = image.filter(ImageFilter.GaussianBlur(blur / self.px / 6))
            self._blended = ImageChops.add(self._blended, soft)


def _vectors(xy: ArrayLike) -> Vectors:
    return as_vectors(np.reshape(xy, (-1, 2)))


def _pixels(places: Iterable[complex]) -> list[tuple[float, float]]:
    return [(place.real * _OVERSAMPLING, place.imag * _OVERSAMPLING) for place in places]
