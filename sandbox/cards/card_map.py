"""The map on a card: the track from above in the game's colors, with a car sliding on it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
from PIL import Image, ImageDraw

from sandbox.core import palette
from sandbox.core.palette import SURFACE_COLORS, Color, fade, mix
from sandbox.track.arrays import Flags, Vectors, as_vectors, runs, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.line import Line
from sandbox.track.spec import PROPS, WALL_THICKNESS, Place

_OVERSAMPLING = 3


class CardCanvas:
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


_MARGIN = 52
_WORTH_TURNING = 1.15
"""A map stays the way its author drew it, unless turning makes it this much larger."""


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


def fit_view(track: Track, size: tuple[int, int]) -> CardView:
    """Frames all that can be driven on or judged. Far-off walls and scenery may be cropped."""
    spec = track.spec
    lots = [patch.points for patch in spec.patches if patch.road]
    others = (*lots, *(zone.points for zone in spec.zones), spec.clips)
    places = np.concatenate((*map(as_vectors, track.edges), *map(vectors_of, others)))

    def turned_by(degrees: int) -> CardView:
        turn = complex(np.exp(1j * np.radians(degrees)))
        turned = np.conj(places * turn)
        low = complex(turned.real.min(), turned.imag.min())
        span = complex(turned.real.max(), turned.imag.max()) - low
        width, height = (side - 2 * _MARGIN for side in size)
        scale = min(width / max(span.real, 1), height / max(span.imag, 1))
        return CardView(turn * scale, complex(*size) / 2 - (low + span / 2) * scale)

    upright = turned_by(0)
    largest = max(map(turned_by, range(-90, 90, 5)), key=lambda view: view.scale)
    return largest if largest.scale > upright.scale * _WORTH_TURNING else upright


_WIDEST_CORNER = 120.0
_DRIFT_ANGLE = np.radians(38)
_TRAIL = 4.5
"""In car lengths."""


def _mirrored(*half: complex) -> Vectors:
    return np.array([*half, *np.conj(half[::-1])])


# In car lengths, with the nose along the real axis.
_BODY = _mirrored(0.5 + 0.1j, 0.46 + 0.18j, 0.34 + 0.22j, -0.42 + 0.22j, -0.5 + 0.17j)
_GLASS = _mirrored(0.2 + 0.08j, 0.16 + 0.175j, -0.34 + 0.15j)
_ROOF = _mirrored(0.04 + 0.15j, -0.22 + 0.15j)
_TIRE = _mirrored(0.1 + 0.045j, -0.1 + 0.045j)
_REAR_WHEELS = _mirrored(-0.3 + 0.2j)


def draw_drifter(canvas: CardCanvas, line: Line, path: Vectors, length: float) -> None:
    """`path` holds a pixel for each sample of the line, and `length` is the car's in pixels."""
    corners = [
        span for side in (1, -1) for span in runs(line.curvature * side > 1 / _WIDEST_CORNER)
    ]
    if not corners:
        return
    start, stop = max(corners, key=lambda span: abs(line.curvature[slice(*span)].sum()))
    stop = start + (stop - start) * 3 // 4
    start = max(start, stop - round(_TRAIL * length / abs(path[1] - path[0])))
    if stop - start < 4:
        return
    trail = path[start:stop]
    travel = np.exp(1j * np.angle(np.gradient(trail)))
    buildup = np.linspace(0, 1, len(trail))
    slide = -np.sign(line.curvature[start]) * _DRIFT_ANGLE * np.sqrt(buildup)
    facing = travel * np.exp(1j * slide) * length
    for wheel in _REAR_WHEELS:
        _marks_and_smoke(canvas, trail + wheel * facing, length)
    for wheel in _mirrored(0.3 + 0.22j):  # the front wheels point where the car is going
        canvas.polygon(trail[-1] + wheel * facing[-1] + _TIRE * travel[-1] * length, palette.SKID)
    for shape, color in ((_BODY, palette.CAR), (_GLASS, palette.WALL), (_ROOF, palette.CAR)):
        canvas.polygon(trail[-1] + shape * facing[-1], color)


def _marks_and_smoke(canvas: CardCanvas, mark: Vectors, length: float) -> None:
    for index in range(1, len(mark)):
        darkness = min(1.5 * index / len(mark), 0.8)
        canvas.line(mark[index - 1 : index + 1], length * 0.075, fade(palette.SKID, darkness))
    for age in np.linspace(1, 0, 28):
        place = mark[round((len(mark) - 1) * (1 - 0.5 * age))]
        canvas.dot(place, length * (0.09 + 0.26 * age), fade(palette.TEXT, 0.13 * (1 - age) + 0.01))


# Sizes in pixels. A long circuit's road is drawn wider than life, or it would be a hair.
_NARROWEST_ROAD = 14
_ROOM_FOR_A_CAR = 22
_CURB_BLOCK = 7
_ARROW_GAP = 230
_SHADOW = 3 + 5j
_DOT_GAP = 28


class TrackMap:
    def __init__(self, track: Track, view: CardView, size: tuple[int, int]) -> None:
        self._track, self._view, self._size = track, view, size
        self._canvas = CardCanvas(size, SURFACE_COLORS[track.spec.runoff])
        line = track.line
        true_width = float(np.median(line.left + line.right)) * view.scale
        self._swell = max(1.0, _NARROWEST_ROAD / true_width)
        self._road_width = true_width * self._swell
        self._center = view.pixels(line.places)
        self._forward = np.conj(np.exp(1j * line.heading) * view.factor) / view.scale
        self._left, self._right = self._edges(inset=0)

    def draw(self) -> Image.Image:
        self._ground()
        self._road()
        for patch in self._track.spec.patches:
            self._canvas.polygon(self._pixels(patch.points), SURFACE_COLORS[patch.surface])
        self._edge_lines_and_curbs()
        self._arrows()
        self._checkers(0)
        if not self._track.closed:
            self._checkers(-1)
        if self._road_width >= _ROOM_FOR_A_CAR:
            middle, length = (self._left + self._right) / 2, min(self._road_width * 0.85, 48)
            draw_drifter(self._canvas, self._track.line, middle, length)
        self._judged_marks()
        self._walls_and_props()
        return self._canvas.picture()

    def _ground(self) -> None:
        for x, y in product(*(range(_DOT_GAP // 2, side, _DOT_GAP) for side in self._size)):
            self._canvas.dot(complex(x, y), 1.2, fade(palette.WALL, 0.13))

    def _road(self) -> None:
        ground = SURFACE_COLORS[self._track.spec.runoff]
        whole = (0, len(self._center) - 1)
        self._strip(*self._edges(inset=-9), whole, mix(ground, palette.TEXT, 0.22))
        shadow = mix(ground, palette.WALL, 0.25)
        self._strip(self._left + _SHADOW, self._right + _SHADOW, whole, shadow)
        surfaces = self._track.line.surface[:-1]
        for surface, color in SURFACE_COLORS.items():
            shade = mix(color, palette.WALL, 0.25) if color == ground else color
            for span in runs(surfaces == surface):
                self._strip(self._left, self._right, span, shade)

    def _edge_lines_and_curbs(self) -> None:
        line = self._track.line
        curb_width = min(max(self._road_width * 0.13, 3), 7)
        block = max(round(_CURB_BLOCK / (line.spacing * self._view.scale)), 1)
        sides = (
            (self._left, self._right),
            self._edges(curb_width),
            (line.curb_left, line.curb_right),
        )
        for edge, inner, curbs, shown in zip(*sides, self._clear_of_crossings(), strict=True):
            for start, stop in runs(shown):
                self._canvas.line(edge[start : stop + 1], 1.5, palette.ROAD_LINE)
            for start, stop in runs((curbs & shown)[:-1]):
                for number, span in enumerate(pairwise((*range(start, stop, block), stop))):
                    self._strip(edge, inner, span, (palette.CURB, palette.ROAD_LINE)[number % 2])

    def _arrows(self) -> None:
        count = max(round(self._track.length * self._view.scale / _ARROW_GAP), 2)
        size = min(self._road_width * 0.2, 8)
        chevron = np.array([-0.5 - 1j, 0.5, -0.5 + 1j]) * size
        for share in (np.arange(count) + 0.3) / count:
            index = int(share * (len(self._center) - 1))
            middle = (self._left[index] + self._right[index]) / 2
            shape = middle + chevron * self._forward[index]
            self._canvas.line(shape, size * 0.42, palette.ROAD_LINE)

    def _judged_marks(self) -> None:
        for zone in self._track.spec.zones:
            places = self._pixels(zone.points)
            self._canvas.line(places, 7, palette.ACCENT)
            for end in places[[0, -1]]:
                self._canvas.dot(end, 3.5, palette.ACCENT)
        for clip in self._pixels(self._track.spec.clips):
            for radius, color in ((9, palette.WALL), (7, palette.ACCENT), (2.5, palette.WALL)):
                self._canvas.dot(clip, radius, color)

    def _checkers(self, index: int) -> None:
        """Wider than the road, to stand out as a flag does."""
        left, right = self._left[index], self._right[index]
        outward = (right - left) / abs(right - left) * 5
        left, right = left - outward, right + outward
        columns = min(max(round(abs(right - left) / 6), 4), 16)
        across = (right - left) / columns
        square = np.array([0, 1, 1 + 1j, 1j])
        for column, row in product(range(columns), (-1, 0)):
            color = (palette.ROAD_LINE, palette.BACKDROP)[(column + row) % 2]
            self._canvas.polygon(left + (square + complex(column, row)) * across, color)

    def _walls_and_props(self) -> None:
        thickness = max(WALL_THICKNESS * self._view.scale, 3.5)
        walls = [self._view.pixels(as_vectors(wall)) for wall in self._track.walls]
        if self._swell > 1:  # edge walls move out with the edges
            line = self._track.line
            del walls[len(self._track.spec.walls) :]
            sides = self._edges(-thickness / 2), (line.wall_left, line.wall_right)
            for edge, walled, shown in zip(*sides, self._clear_of_crossings(), strict=True):
                walls += [edge[start : stop + 1] for start, stop in runs(walled & shown)]
        for wall in walls:
            self._canvas.line(wall, thickness, palette.WALL)
        props = self._track.spec.props
        for prop, place in zip(props, self._pixels(props), strict=True):
            radius = max(PROPS[prop.kind].radius * self._view.scale, 2.8)
            self._canvas.dot(place, radius, palette.CONE if prop.kind == "cone" else palette.WALL)

    def _edges(self, inset: float) -> tuple[Vectors, Vectors]:
        line, meters = self._track.line, inset / self._view.scale
        offsets = line.left * self._swell - meters, meters - line.right * self._swell
        left, right = (self._view.pixels(as_vectors(self._track.beside(o))) for o in offsets)
        return left, right

    def _clear_of_crossings(self) -> list[Flags]:
        line = self._track.line
        just_outside = (self._track.beside(side) for side in (line.left + 0.5, -line.right - 0.5))
        return [~self._track.road.on_road(as_vectors(places)) for places in just_outside]

    def _strip(
        self, one: Vectors, other: Vectors, span: tuple[int, int], color: palette.Color
    ) -> None:
        """In short pieces, since one polygon would leave a hole where the road crosses itself."""
        start, stop = span
        for first, last in pairwise((*range(start, stop, 8), stop)):
            outline = np.append(one[first : last + 1], other[first : last + 1][::-1])
            self._canvas.polygon(outline, color)

    def _pixels(self, places: Iterable[Place]) -> Vectors:
        return self._view.pixels(vectors_of(places))
