"""Ground that is taken, so that scenery can keep clear of it."""

from collections.abc import Iterable, Sequence
from math import pi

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
    turns,
    vectors_of,
)
from sandbox.track.compiled import Track
from sandbox.track.spec import Place

Shapes = NDArray[np.object_]
"""Of Shapely geometries."""

_TOLERANCE = 0.15
"""Meters by which a road's outline is simplified."""
_GRID = 1024
_MARGINS = (3.6, 5.6, 7.1, 9.1, 12.7, 16.6, 21, 28, 40, 56, 90, 130)
"""The distances from the road that scattered items are rounded up to. Each costs an outline."""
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


class DrivenGround:
    """Every road, and all else that a car is meant to reach, as one area."""

    def __init__(self, track: Track) -> None:
        left, right = map(as_vectors, track.edges)
        outlines = [np.append(right, left[::-1]), *(road.outline for road in track.side_roads)]
        rims = [polyline(outline) for outline in outlines]
        simplified = map(
            shapely.get_coordinates, shapely.simplify(rims, _TOLERANCE, preserve_topology=False)
        )
        others = np.concatenate((
            polygons(_overruns(track)),
            drawn_polygons(patch.points for patch in track.patches),
            np.array([polyline(as_vectors(zone.line)) for zone in track.zones], object),
            points(vectors_of((*track.props, *track.spec.clips))),
        ))  # fmt: skip
        # The outline of a road that loops or crosses itself is no valid polygon, but its buffer is.
        paved = [shapely.Polygon(rim).buffer(0.01, join_style="mitre") for rim in simplified]
        self._area = shapely.union_all([*paved, *others])
        self._grown: dict[float, BaseGeometry] = {}

    def grown(self, margin: float) -> BaseGeometry:
        """Kept for each margin, so ask for few different ones."""
        if margin not in self._grown:
            self._grown[margin] = shapely.buffer(self._area, margin, quad_segs=4)
            shapely.prepare(self._grown[margin])
        return self._grown[margin]

    def near(self, shapes: Shapes, margin: float) -> Flags:
        return shapely.intersects(self.grown(margin), shapes)

    def near_places(self, places: Vectors, margins: Floats) -> Flags:
        """Each has its own margin, which is rounded up to one of a few steps."""
        steps = np.searchsorted(_MARGINS[:-1], margins)
        found = np.zeros(len(places), bool)
        for step in set(steps.tolist()):
            found[steps == step] = holds(self.grown(_MARGINS[step]), places[steps == step])
        return found


def snapped(places: Vectors) -> Vectors:
    """To about a millimeter, which hides the last digits, in which machines differ.

    The odd shift keeps round numbers from lying halfway between two steps.
    """
    return np.asarray(np.rint(places * _GRID + (1 + 1j) / pi**3) / _GRID, complex)


def holds(area: BaseGeometry, places: Vectors) -> Flags:
    return shapely.contains_xy(area, places.real, places.imag)


def polyline(places: Vectors) -> BaseGeometry:
    return shapely.LineString(as_xy(snapped(places)))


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
