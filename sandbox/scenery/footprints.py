"""Ground that is taken, so that scenery can keep clear of it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import pi
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from sandbox.track.arrays import (
    Flags,
    Floats,
    Indices,
    Vectors,
    as_vectors,
    as_xy,
    ranges,
    turns,
    vectors_of,
)
from sandbox.track.compiled import Track
from sandbox.track.road import Road
from sandbox.track.spec import Place

Shapes = NDArray[np.object_]
"""Of Shapely geometries."""

STEP = 2.0
"""The most that two samples of a road's edge are apart."""
_CHUNK = 8
"""Samples in each of the small shapes that a road is searched as."""
_GRID = 1024
_GENTLE_CORNER = 0.7
"""In radians."""
_MOST_BULGE = 0.35
"""Meters by which a rounded outline may leave the true one."""
_OVERRUN = 25.0
"""Meters kept clear past the ends of an open road."""


class Footprints:
    def __init__(self, *groups: Shapes | Sequence[BaseGeometry]) -> None:
        self._tree = shapely.STRtree(np.concatenate([np.array(group, object) for group in groups]))

    @property
    def shapes(self) -> Shapes:
        return self._tree.geometries

    def near(self, shapes: Shapes, distance: ArrayLike) -> Flags:
        """Which of the shapes come within a distance, or each within its own, of any of these."""
        found = np.zeros(len(shapes), bool)
        if len(shapes) and len(self._tree):
            found[self._tree.query(shapes, "dwithin", np.asarray(distance, float))[0]] = True
        return found

    def touching(self, area: BaseGeometry, margin: float) -> Indices:
        """Which of these come within a margin of the area, in order."""
        return np.sort(self._tree.query(area, "dwithin", margin))


class Ribbon(NamedTuple):
    """A road, sampled afresh from each of its points.

    A line's own samples all shift when its length changes. These stay put, in either direction.
    """

    left: Vectors
    right: Vectors
    leftward: Vectors
    curvature: Floats
    on_ground: Flags

    @classmethod
    def of(cls, road: Road) -> "Ribbon":
        line, spans = road.line, np.diff(road.point_distances, append=road.length)
        counts = np.ceil(spans.round(3) / STEP).astype(np.intp)
        share = ranges(0 * counts, counts) / np.repeat(counts, counts)
        at = np.repeat(road.point_distances, counts) + share * np.repeat(spans, counts)
        at = np.append(at, road.length)
        middle, heading = road.center.at(at)
        leftward = 1j * np.exp(1j * heading)
        left, right, level = (
            np.interp(at, line.distance, each) for each in (line.left, line.right, line.level)
        )
        curvature = np.gradient(np.unwrap(heading), at).round(7)
        return cls(
            middle + leftward * left, middle - leftward * right, leftward, curvature, level == 0
        )

    @property
    def chunks(self) -> Shapes:
        last = len(self.left) - 1
        samples = np.minimum(np.arange(0, last, _CHUNK)[:, None] + np.arange(_CHUNK + 1), last)
        return polygons(np.hstack((self.right[samples], self.left[samples[:, ::-1]])))


class DrivenGround:
    """Every road, and all else that a car is meant to reach."""

    def __init__(self, track: Track) -> None:
        sides = list(zip(track.spec.side_roads, track.side_roads, strict=True))
        self.main = Ribbon.of(track)
        self.links = [Ribbon.of(road) for side, road in sides if side.is_link]
        streets = [polyline(road.outline) for side, road in sides if not side.is_link]
        rims = shapely.simplify(np.array(streets, object), 0.05, preserve_topology=False)
        ends = np.array([(each.left[[0, -1]], each.right[[0, -1]]) for each in self.links], complex)
        left, right = ends.reshape(-1, 2, 2).transpose(1, 0, 2).reshape(2, -1)
        drawn_zones = [zone for zone in track.spec.zones if zone.edge == "none"]
        self._others = np.concatenate((
            np.array([_filled(shapely.get_coordinates(rim)) for rim in rims], object),
            shapely.buffer(points((left + right) / 2), np.abs(left - right).round(3) / 2),
            polygons(_overruns(track)),
            drawn_polygons(patch.points for patch in track.patches),
            np.array([polyline(vectors_of(zone.points)) for zone in drawn_zones], object),
            points(vectors_of((*track.props, *track.spec.clips))),
        ))  # fmt: skip
        self._all = Footprints(self._others, *(each.chunks for each in (self.main, *self.links)))
        self._grown: dict[float, BaseGeometry] = {}

    def near(self, shapes: Shapes, margin: ArrayLike) -> Flags:
        return self._all.near(shapes, margin)

    def grown(self, margin: float) -> BaseGeometry:
        """As one area. Kept for each margin, so ask for few different ones."""
        if margin not in self._grown:
            self._grown[margin] = shapely.buffer(self._area, margin, quad_segs=4)
            shapely.prepare(self._grown[margin])
        return self._grown[margin]

    @cached_property
    def _area(self) -> BaseGeometry:
        rims = (np.append(each.right, each.left[::-1]) for each in (self.main, *self.links))
        return shapely.union_all([*(_filled(as_xy(snapped(rim))) for rim in rims), *self._others])


def _filled(rim: Floats) -> BaseGeometry:
    """The outline of a road that loops or crosses itself is no valid polygon, but its buffer is."""
    return shapely.Polygon(rim).buffer(0.01, join_style="mitre")


def snapped(places: Vectors) -> Vectors:
    """To about a millimeter, which hides the last digits, in which machines differ.

    The odd shift keeps round numbers from lying halfway between two steps.
    """
    return np.asarray(np.rint(places * _GRID + (1 + 1j) / pi**3) / _GRID, complex)


def holds(area: BaseGeometry, places: Vectors) -> Flags:
    return shapely.contains_xy(area, places.real, places.imag)


def polyline(places: Vectors) -> BaseGeometry:
    return shapely.LineString(as_xy(snapped(places)))


def segments(places: Vectors) -> Shapes:
    """A long line in pieces, which are quicker to search."""
    ends = as_xy(snapped(places))
    return np.asarray(shapely.linestrings(np.stack((ends[:-1], ends[1:]), axis=1)))


def points(places: Vectors) -> Shapes:
    return np.asarray(shapely.points(as_xy(snapped(places))))


def polygons(outlines: Vectors) -> Shapes:
    """One for each row."""
    corners = as_xy(snapped(outlines).ravel()).reshape(*outlines.shape, 2)
    return np.asarray(shapely.polygons(corners))


def drawn_polygons(outlines: Iterable[Iterable[Place]], curved: bool = False) -> Shapes:
    """An author's outline may cross itself or have no area."""
    corners = map(vectors_of, outlines)
    shapes = [
        shapely.Polygon(as_xy(snapped(rounded(each)) if curved else each)) for each in corners
    ]
    return shapely.make_valid(np.array(shapes, object), method="structure", keep_collapsed=False)


def rounded(corners: Vectors) -> Vectors:
    """An outline that curves through its gentle corners, as its author meant it to."""
    turn = turns(np.r_[corners[-1], corners, corners[0]])
    turn *= np.abs(turn) < _GENTLE_CORNER
    step, share = (np.roll(corners, -1) - corners)[:, None], np.arange(4) / 4
    bend = (turn[:, None] * (1 - share) + np.roll(turn, -1)[:, None] * share) / 2
    bulge = np.clip(bend * np.abs(step), -4 * _MOST_BULGE, 4 * _MOST_BULGE) * share * (1 - share)
    curved = corners[:, None] + step * share - 1j * np.exp(1j * np.angle(step)) * bulge
    return np.asarray(curved[(share == 0) | (np.abs(bulge) > 0.01)])


def rings(area: BaseGeometry | Shapes) -> list[Vectors]:
    """The closed outlines of its parts and of their holes."""
    found = shapely.get_rings(shapely.get_parts(area))
    return [as_vectors(shapely.get_coordinates(ring)) for ring in found]


def _overruns(track: Track) -> Vectors:
    ends = [] if track.closed else [0, -1]
    left, right = (as_vectors(edge)[ends] for edge in track.edges)
    onward = np.exp(1j * track.line.heading[ends]) * (-_OVERRUN, _OVERRUN)[: len(ends)]
    return np.column_stack((left, right, right + onward, left + onward))
