"""Finds what is in a car's way: walls, props and other road."""

from collections.abc import Iterator
from math import ceil, radians, sin

import numpy as np

from sandbox.track.arrays import Flags, Vectors, as_vectors, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.furniture import PROPS
from sandbox.track.ground import Area, GroundMap
from sandbox.track.spec import PropKind, TrackSpec

_CAR_HALF_LENGTH, _CAR_HALF_WIDTH = 3.25, 1.1
"""A long car, and a wide one."""
_CELL = 1.5
_MOST_PLACES = 2_000_000
_SHALLOWEST_CROSSING = radians(20)
_PROP_NAMES: dict[PropKind, str] = {"cone": "a cone", "barrel": "a barrel", "tires": "a tire stack"}


class Lanes:
    """Places where the middle of a car can be: a row across the road at each sample."""

    def __init__(self, track: Track) -> None:
        self._track = track
        line = track.line
        width = (line.left + line.right)[:, None]
        inset = np.minimum(_CAR_HALF_WIDTH / width, 0.5)
        lanes = min(ceil(width.max() / _CELL) + 1, _MOST_PLACES // len(width))
        shares = inset + (1 - 2 * inset) * np.linspace(0, 1, lanes)
        left, right = (as_vectors(edge)[:, None] for edge in track.edges)
        self.places: Vectors = left + (right - left) * shares

    def overlapped(self) -> Flags:
        """The samples that share their ground with a later stretch, other than by crossing it."""
        track, line = self._track, self._track.line
        places = self.places.ravel()
        cells = np.floor(places.real / _CELL) * 1e6 + np.floor(places.imag / _CELL)
        order = np.argsort(cells, kind="stable")
        shared = np.flatnonzero(np.diff(cells[order]) == 0)
        first, second = order[[shared, shared + 1]] // self.places.shape[1]

        apart = line.distance[second] - line.distance[first]
        if track.closed:
            apart = np.minimum(apart, track.length - apart)
        elsewhere = apart > 2 * (line.left + line.right)[first] + 2 * _CELL
        first, second = first[elsewhere], second[elsewhere]
        across = np.abs(np.sin(line.heading[second] - line.heading[first]))
        overlapped = np.zeros(len(line.distance), dtype=bool)
        overlapped[first[across < sin(_SHALLOWEST_CROSSING)]] = True
        return overlapped


class WallShadow:
    """Where the middle of a car would have its side against a freely drawn wall."""

    def __init__(self, spec: TrackSpec) -> None:
        walls = [vectors_of(wall.points) for wall in spec.walls] or [np.zeros(0, dtype=complex)]
        start = np.concatenate([wall[:-1] for wall in walls])
        end = np.concatenate([wall[1:] for wall in walls])
        reach = (_CAR_HALF_WIDTH - 0.1) * np.exp(1j * np.angle(end - start))
        first = start - reach * (1 + 1j)
        boxes = (first, end + reach * (1 - 1j), end + reach * (1 + 1j), start - reach * (1 - 1j))
        # One outline goes around every box, and returns the way it came so as to enclose no more.
        outline = np.concatenate((np.column_stack((*boxes, first)).ravel(), first[::-1]))
        self._map = GroundMap([Area(outline, "asphalt", road=True)], "grass")

    def covers(self, places: Vectors) -> Flags:
        return self._map.on_road(places)


def things_on_start(track: Track, shadow: WallShadow) -> Iterator[str]:
    """What a waiting car would stand in, such as 'a wall'."""
    x, y, heading = track.start
    along = np.linspace(-1, 1, 9) * (_CAR_HALF_LENGTH - _CAR_HALF_WIDTH)
    spine = complex(x, y) + along * np.exp(1j * heading)
    if shadow.covers(spine).any():
        yield "a wall"
    for kind, name in _PROP_NAMES.items():
        props = vectors_of(prop for prop in track.spec.props if prop.kind == kind)
        if (np.abs(props[:, None] - spine) < _CAR_HALF_WIDTH + PROPS[kind].radius).any():
            yield name
