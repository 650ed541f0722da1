"""Keeps the squares of land around the cameras on the graphics card.

They are built ahead of need, a step or two in each frame, and the ones left behind are dropped.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, floor, inf
from time import perf_counter
from typing import NamedTuple

import numpy as np
from arcade import gl

from sandbox.render.meshes.squares import SIDES, Building, Square, SquareBuilder, SquareMeshes
from sandbox.render.perspective import Perspective
from sandbox.render.programs import Triangles
from sandbox.track.arrays import Floats

BUDGET, HURRIED_BUDGET = 0.0004, 0.002
"""Seconds of a frame after which no new step begins: usually, and with a gap in view."""
NEEDED = 0.4
"""A missing square within this share of the range is built at once, as after a cut."""
AHEAD = 0.6
"""Squares are built this many of their sides before they come into range."""
SPARE = 1.25
"""Room for so many times the squares that the views want."""

_UNKNOWN_HEIGHT = 60.0


class Uploaded:
    def __init__(self, context: gl.Context, square: Square, meshes: SquareMeshes) -> None:
        self.square, self.coarse = square, meshes.coarse
        self.ground, self.things, self.paint, self.deck_paint, self.pools = (
            Triangles(context, vertices) if len(vertices) else None
            for vertices in (meshes.ground, meshes.things, *meshes[3:])
        )
        points = np.concatenate(
            (meshes.ground["position"], meshes.things["position"][::3])
        ).T.copy()
        low, high = points.min(axis=1), points.max(axis=1)
        self.box = np.concatenate(((low + high) / 2, (high - low) / 2 + (2, 2, 6)))
        """Its middle, and half of its size."""


class Shown(NamedTuple):
    square: Uploaded
    distance: float


class SquareCache:
    def __init__(self, context: gl.Context, builder: SquareBuilder) -> None:
        self._context, self._builder = context, builder
        self._done: dict[Square, Uploaded] = {}
        """The one wanted longest ago comes first."""
        self._building: tuple[Square, Building] | None = None
        self.views = 1

    def __len__(self) -> int:
        return len(self._done)

    def in_view(self, view: Perspective, ranges: list[float], waits: bool) -> list[list[Shown]]:
        """For each level of detail, nearest first. Builds what is missing, or some of it."""
        levels, gaps, later, wanted = [], [], [], 0
        for level, reach in enumerate(ranges):
            shown = []
            for square, distance, is_seen in self._around(view, level, reach):
                wanted += 1
                if square in self._done:
                    self._done[square] = self._done.pop(square)
                elif is_seen and not level and distance < NEEDED * reach:
                    waits = True
                if is_seen:
                    shown.append((square, distance))
                if square not in self._done:
                    (gaps if is_seen else later).append((distance / reach, square))
            levels.append(shown)
        if waits:
            self._build([square for _, square in gaps], inf)
        elif gaps or later:
            budget = HURRIED_BUDGET if gaps else BUDGET
            self._build(
                [square for _, square in sorted(gaps or later)[:2]], perf_counter() + budget
            )
        while len(self._done) > SPARE * wanted * self.views:
            del self._done[next(iter(self._done))]
        return [
            [
                Shown(self._done[square], distance)
                for square, distance in shown
                if square in self._done
            ]
            for shown in levels
        ]

    def near(self, middle: complex, reach: float) -> list[Uploaded]:
        """Those built in full detail that reach into a box."""
        side = SIDES[0]
        columns, rows = (
            range(floor((at - reach) / side), ceil((at + reach) / side))
            for at in (middle.real, middle.imag)
        )
        squares = (Square(0, column, row) for column in columns for row in rows)
        return [self._done[square] for square in squares if square in self._done]

    def _around(
        self, view: Perspective, level: int, reach: float
    ) -> Iterator[tuple[Square, float, bool]]:
        side, (x, y, z) = SIDES[level], view.eye
        squares, boxes = _block(level, floor(x / side), floor(y / side), reach + AHEAD * side)
        apart = np.maximum(np.abs(boxes[:, :2] - (x, y)) - side / 2, 0)
        distances = np.hypot(*apart.T)
        unknown = np.add(boxes, (0, 0, z, 0, 0, _UNKNOWN_HEIGHT * 4**level + 0.3 * reach))
        done = self._done
        boxes = np.array(
            [done[s].box if s in done else box for s, box in zip(squares, unknown, strict=True)]
        )
        is_seen = view.sees(boxes[:, :3], boxes[:, 3:]) & (distances < reach)
        order = np.argsort(distances)
        order = order[distances[order] < reach + AHEAD * side]
        chosen = (squares[index] for index in order.tolist())
        return zip(chosen, distances[order].tolist(), is_seen[order].tolist(), strict=True)

    def _build(self, squares: list[Square], deadline: float) -> None:
        """One that was begun is finished first."""
        begun = [self._building[0]] if self._building else []
        for square in dict.fromkeys(begun + squares):
            self._building = self._building or (square, self._builder.build(square))
            try:
                while perf_counter() < deadline:
                    next(self._building[1])
            except StopIteration as finished:
                self._done[square] = Uploaded(self._context, square, finished.value)
                self._building = None
            else:
                return


@lru_cache(16)
def _block(level: int, column: int, row: int, reach: float) -> tuple[list[Square], Floats]:
    """The squares that may be within reach of an eye in the middle one, with flat boxes."""
    side = SIDES[level]
    steps = range(-ceil(reach / side), ceil(reach / side) + 1)
    squares = [Square(level, column + x, row + y) for x in steps for y in steps]
    half = side / 2
    boxes = [(x * side + half, y * side + half, 0, half + 20, half + 20, 0) for _, x, y in squares]
    return squares, np.array(boxes)
