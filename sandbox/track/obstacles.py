"""Finds what is in a car's way: walls, props and other road."""

from collections.abc import Iterator
from math import ceil, radians, sin

import numpy as np
import shapely

from sandbox.track.arrays import Flags, Floats, as_vectors, as_xy
from sandbox.track.compiled import Track
from sandbox.track.furniture import PROPS, WALL_THICKNESS
from sandbox.track.spec import PropKind

_CAR_HALF_LENGTH, _CAR_HALF_WIDTH = 3.25, 1.1
"""A long car, and a wide one."""
_CELL = 1.5
_SHALLOWEST_CROSSING = radians(20)
_PROP_NAMES: dict[PropKind, str] = {"cone": "a cone", "barrel": "a barrel", "tires": "a tire stack"}


class Lanes:
    """Places where the middle of a car can be: a row across the road at each sample."""

    def __init__(self, track: Track) -> None:
        self._track = track
        line = track.line
        width = (line.left + line.right)[:, None]
        inset = np.minimum(_CAR_HALF_WIDTH / width, 0.5)
        shares = inset + (1 - 2 * inset) * np.linspace(0, 1, ceil(width.max() / _CELL) + 1)
        left, right = (as_vectors(edge)[:, None] for edge in track.edges)
        self._places = left + (right - left) * shares

    def walled(self) -> Flags:
        """By sample and lane, where a car would touch a freely drawn wall."""
        walled = np.zeros(self._places.shape, dtype=bool)
        line, walls = self._track.line, self._track.walls[: len(self._track.spec.walls)]
        if walls:
            drawn = _as_geometry(walls)
            reach = np.maximum(line.left, line.right)
            near = shapely.dwithin(drawn, shapely.points(line.xy), reach)
            places = shapely.points(as_xy(self._places[near].ravel()))
            touched = shapely.dwithin(drawn, places, _CAR_HALF_WIDTH - 0.1)
            walled[near] = touched.reshape(-1, walled.shape[1])
        return walled

    def overlapped(self) -> Flags:
        """The samples that share their ground with a later stretch, other than by crossing it."""
        track, line = self._track, self._track.line
        places = self._places.ravel()
        cells = np.floor(places.real / _CELL) * 1e6 + np.floor(places.imag / _CELL)
        order = np.argsort(cells, kind="stable")
        shared = np.flatnonzero(np.diff(cells[order]) == 0)
        first, second = order[[shared, shared + 1]] // self._places.shape[1]

        apart = line.distance[second] - line.distance[first]
        if track.closed:
            apart = np.minimum(apart, track.length - apart)
        elsewhere = apart > 2 * (line.left + line.right)[first] + 2 * _CELL
        first, second = first[elsewhere], second[elsewhere]
        across = np.abs(np.sin(line.heading[second] - line.heading[first]))
        overlapped = np.zeros(len(line.distance), dtype=bool)
        overlapped[first[across < sin(_SHALLOWEST_CROSSING)]] = True
        return overlapped


def things_on_start(track: Track) -> Iterator[str]:
    """What a waiting car would stand in, such as 'a wall'."""
    x, y, heading = track.start
    nose = _CAR_HALF_LENGTH * np.exp(1j * heading)
    spine = shapely.LineString(as_xy(complex(x, y) + np.array([-nose, nose])))
    car = spine.buffer(_CAR_HALF_WIDTH, cap_style="flat")
    if track.walls and shapely.dwithin(_as_geometry(track.walls), car, WALL_THICKNESS / 2):
        yield "a wall"
    for kind, name in _PROP_NAMES.items():
        props = shapely.MultiPoint([(p.x, p.y) for p in track.spec.props if p.kind == kind])
        if shapely.dwithin(props, car, PROPS[kind].radius):
            yield name


def _as_geometry(walls: list[Floats]) -> shapely.MultiLineString:
    geometry = shapely.MultiLineString([shapely.LineString(wall) for wall in walls])
    shapely.prepare(geometry)
    return geometry
