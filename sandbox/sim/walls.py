"""Walls as Pymunk shapes."""

import random
from collections.abc import Sequence

import pymunk

from sandbox.track.compiled import Track
from sandbox.track.spec import WALL_THICKNESS

Corner = tuple[float, float]


def add_walls(space: pymunk.Space, track: Track) -> None:
    segments = [
        segment
        for wall in track.walls
        for segment in _segments(space.static_body, [(x, y) for x, y in wall.tolist()])
    ]
    # Pymunk's tree of static shapes never rebalances: added in order, they would form one chain.
    random.Random(0).shuffle(segments)
    space.add(*segments)


def _segments(ground: pymunk.Body, corners: Sequence[Corner]) -> list[pymunk.Segment]:
    padded = [corners[0], *corners, corners[-1]]
    segments = []
    for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        if start == end:
            continue
        segment = pymunk.Segment(ground, start, end, WALL_THICKNESS / 2)
        segment.set_neighbors(before, after)  # or the car would catch on the seams
        segment.friction = 0.4
        segment.elasticity = 0.5
        segments.append(segment)
    return segments
