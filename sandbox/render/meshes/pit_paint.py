"""What tells a pit lane from a fork: the word at its entry, a fast lane, and a row of boxes."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely

from sandbox.track.arrays import Indices, Vectors, runs
from sandbox.track.compiled import Track
from sandbox.track.line import Line

COLOR, WIDTH = (245, 205, 70, 255), 0.25

_BOX, _PIECE = 9, 3
"""The samples along a box, and along each stroke, so that paint follows the ground."""
_WORD = (0, 3, 3 - 1j, 1.5 - 1j, 1.5), (-1.75j, 3 - 1.75j), (-3j, 3 - 3j), (3 - 2.4j, 3 - 3.6j)
"""PIT, in meters onward and to the left, for a driver to read."""
_WORD_WIDTH = 3.6


@lru_cache(2)
def pit_strokes(track: Track) -> tuple[Vectors, Indices]:
    """A row of two ends for each, and its level."""
    found = [(np.zeros((0, 2), complex), np.zeros(0, np.intp))]
    for road, side in zip(track.side_roads, track.spec.side_roads, strict=True):
        if side.kind == "pit":
            found += _strokes(road.line, track.line)
    ends, levels = map(np.concatenate, zip(*found, strict=True))
    return ends, levels


def _strokes(lane: Line, main: Line) -> Iterator[tuple[Vectors, Indices]]:
    """Only where the lane has left the main road."""
    leftward, middle = 1j * np.exp(1j * lane.heading), lane.places
    nearest = shapely.STRtree(np.asarray(shapely.points(main.xy))).nearest(shapely.points(lane.xy))
    away = middle - main.places[nearest]
    reach = np.maximum(lane.left, lane.right) + np.maximum(main.left, main.right)[nearest]
    for start, stop in runs(np.abs(away) > 0.9 * reach):
        boxes = np.arange(start + _BOX, stop, _BOX)
        if len(boxes) < 2:
            continue
        is_left = (away / leftward).real[boxes].mean() > 0
        outer = middle + leftward * (lane.left - 0.3 if is_left else 0.3 - lane.right)
        yield np.column_stack((middle[boxes], outer[boxes])), lane.level[boxes]
        steps = np.arange(boxes[0], boxes[-1], _PIECE)
        for along in (middle, outer):
            yield np.column_stack((along[steps], along[steps + _PIECE])), lane.level[steps]

        at = start + _PIECE
        scale = 0.7 * min(lane.left[at], lane.right[at], 4.0) / (_WORD_WIDTH / 2)
        word = np.concatenate([np.column_stack((each[:-1], each[1:])) for each in _WORD])
        word = scale * (word + 0.5j * _WORD_WIDTH - 1.5)
        yield middle[at] - 1j * leftward[at] * word, np.full(len(word), lane.level[at])
