"""Keeps the squares of land around the cameras on the graphics card.

They are built ahead of need, a step or two in each frame, and the ones left behind are dropped.
"""

from collections.abc import Iterator
from math import ceil, floor, inf
from time import perf_counter
from typing import NamedTuple

import numpy as np
from arcade import gl

from sandbox.render.meshes.squares import SIDES, Building, Square, SquareBuilder, SquareMeshes
from sandbox.render.perspective import Perspective
from sandbox.render.programs import Triangles
from sandbox.track.arrays import Floats

BUDGET, HURRIED_BUDGET = 0.0003, 0.0015
"""Seconds of a frame after which no new step begins: usually, and with a gap in view."""
NEEDED = 0.3
"""A missing square within this share of the range means a cut: then all in view are waited for."""
AHEAD = 0.7
"""Squares are built this many of their sides before they come into range."""
KEPT = 150
"""For each view, or more if it has more in range."""

_STEEPEST = 0.6
"""A square that has not been built is taken to rise or fall by this much of its range."""


class Uploaded:
    def __init__(self, context: gl.Context, meshes: SquareMeshes) -> None:
        self.runs, self.lamplight, self.is_steep = meshes.runs, meshes.lamplight, meshes.is_steep
        self.ground, self.things, self.paint, self.stains, self.deck_paint = (
            Triangles(context, vertices)
            for vertices in (
                meshes.ground,
                meshes.things,
                meshes.paint,
                meshes.stains,
                meshes.deck_paint,
            )
        )
        standing = meshes.things["position"][meshes.runs.distant()]
        points = np.concatenate((meshes.ground["position"], standing)).T.copy()
        low, high = points.min(axis=1), points.max(axis=1)
        self.box = np.concatenate(((low + high) / 2, (high - low) / 2 + (1, 1, 3)))
        """Its middle, and half of its size."""


class Shown(NamedTuple):
    square: Uploaded
    distance: float


class _Block(NamedTuple):
    """The squares that may be in range of an eye in the middle one, with a box for each."""

    squares: list[Square]
    middles: Floats
    boxes: Floats


class SquareCache:
    def __init__(self, context: gl.Context, builder: SquareBuilder, ranges: list[float]) -> None:
        """With the meters to which each level of detail reaches."""
        self._context, self._builder, self._ranges = context, builder, ranges
        self._done: dict[Square, Uploaded] = {}
        """The one wanted longest ago comes first."""
        self._blocks: dict[Square, _Block] = {}
        self._building: tuple[Square, Building] | None = None
        self._next: list[Square] = []
        self._budget = BUDGET
        self.views = 1

    def __len__(self) -> int:
        return len(self._done)

    def in_view(self, view: Perspective, waits: bool) -> list[list[Shown]]:
        """For each level of detail, nearest first. One that is missing may be left out."""
        done = self._done
        levels = [list(self._around(view, level)) for level in range(len(self._ranges))]
        gaps: list[tuple[float, Square]] = []
        later: list[tuple[float, Square]] = []
        for around, reach in zip(levels, self._ranges, strict=True):
            for square, distance, is_seen in around:
                if square in done:
                    done[square] = done.pop(square)
                else:
                    (gaps if is_seen else later).append((distance / reach, square))
        if waits or any(share < NEEDED and not square.level for share, square in gaps):
            self._build([square for _, square in gaps], inf)
            gaps.clear()
        self._next = [square for _, square in sorted(gaps or later)[:2]]
        self._budget = HURRIED_BUDGET if gaps else BUDGET
        while len(done) > max(KEPT, 1.2 * sum(map(len, levels))) * self.views:
            del done[next(iter(done))]
        return [
            [
                Shown(done[square], distance)
                for square, distance, is_seen in around
                if is_seen and square in done
            ]
            for around in levels
        ]

    def build_ahead(self) -> None:
        """A little of what the last view lacked, or will soon."""
        self._build(
            [each for each in self._next if each not in self._done], perf_counter() + self._budget
        )

    def near(self, middle: complex, reach: float) -> list[Uploaded]:
        """Those built in full detail that reach into a box."""
        side = SIDES[0]
        columns, rows = (
            range(floor((at - reach) / side), ceil((at + reach) / side))
            for at in (middle.real, middle.imag)
        )
        squares = (Square(0, column, row) for column in columns for row in rows)
        return [self._done[square] for square in squares if square in self._done]

    def lamplight_at(self, place: complex) -> Floats:
        """RGB, from 0 to 1."""
        square = self._done.get(
            Square(0, floor(place.real / SIDES[0]), floor(place.imag / SIDES[0]))
        )
        return (
            square.lamplight.at(np.array(place)) / 255
            if square and square.lamplight
            else np.zeros(3)
        )

    def _around(self, view: Perspective, level: int) -> Iterator[tuple[Square, float, bool]]:
        """Those in range or nearly, each with its distance and whether it is seen."""
        side, reach, (x, y, z) = SIDES[level], self._ranges[level], view.eye
        middle = Square(level, floor(x / side), floor(y / side))
        squares, middles, boxes = self._blocks.get(middle) or self._block(middle, z)
        distances = np.hypot(*np.maximum(np.abs(middles - (x, y)) - side / 2, 0).T)
        is_seen = view.sees(boxes[:, :3], boxes[:, 3:]) & (distances < reach)
        order = np.argsort(distances)
        order = order[distances[order] < reach + AHEAD * side]
        chosen = (squares[index] for index in order.tolist())
        return zip(chosen, distances[order].tolist(), is_seen[order].tolist(), strict=True)

    def _block(self, middle: Square, height: float) -> _Block:
        level, column, row = middle
        side, reach = SIDES[level], self._ranges[level]
        steps = range(-ceil(reach / side + AHEAD), ceil(reach / side + AHEAD) + 1)
        squares = [Square(level, column + x, row + y) for x in steps for y in steps]
        middles = (np.array(squares)[:, 1:] + 0.5) * side
        boxes = np.empty((len(squares), 6))
        boxes[:, :2], boxes[:, 2:] = middles, (height, 0.6 * side, 0.6 * side, _STEEPEST * reach)
        for index, square in enumerate(squares):
            if square in self._done:
                boxes[index] = self._done[square].box
        if len(self._blocks) > len(SIDES) * self.views:
            self._blocks.clear()
        self._blocks[middle] = _Block(squares, middles, boxes)
        return self._blocks[middle]

    def _build(self, squares: list[Square], deadline: float) -> None:
        """One that was begun is finished first."""
        begun = [self._building[0]] if self._building and squares else []
        for square in dict.fromkeys(begun + squares):
            self._building = self._building or (square, self._builder.build(square))
            try:
                while perf_counter() < deadline:
                    next(self._building[1])
            except StopIteration as finished:
                self._done[square] = Uploaded(self._context, finished.value)
                self._building = None
                self._blocks.clear()
            else:
                return
