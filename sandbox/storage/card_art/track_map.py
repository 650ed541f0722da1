"""The map on a card: the track from above, in the game's colors."""

from collections.abc import Iterable
from itertools import pairwise, product

import numpy as np
from PIL import Image

from sandbox.core import palette
from sandbox.core.palette import SURFACE_COLORS, fade, mix
from sandbox.storage.card_art.canvas import Canvas
from sandbox.storage.card_art.drifter import draw_drifter
from sandbox.storage.card_art.view import View
from sandbox.track.arrays import Flags, Vectors, as_vectors, runs, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.furniture import PROPS, WALL_THICKNESS
from sandbox.track.spec import Place

# Sizes in pixels. A long circuit's road is drawn wider than life, or it would be a hair.
_NARROWEST_ROAD = 14
_ROOM_FOR_A_CAR = 22
_CURB_BLOCK = 7
_ARROW_GAP = 230
_SHADOW = 3 + 5j
_DOT_GAP = 28


class TrackMap:
    def __init__(self, track: Track, view: View, size: tuple[int, int]) -> None:
        self._track, self._view, self._size = track, view, size
        self._canvas = Canvas(size, SURFACE_COLORS[track.spec.runoff])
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
