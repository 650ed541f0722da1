"""Ground that is taken, so that scenery can keep clear of it."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from sandbox.track.arrays import Flags, Indices, Vectors, as_vectors, as_xy, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.road import Road
from sandbox.track.spec import Place

Shapes = NDArray[np.object_]
"""Of Shapely geometries."""

_PIECE = np.arange(0, 25, 2)
"""The samples in one piece of road. Short pieces make a search quick."""
_OVERRUN = 25.0
"""Meters kept clear past the ends of an open road."""


class Footprints:
    def __init__(self, *groups: Shapes | Sequence[BaseGeometry]) -> None:
        self._tree = shapely.STRtree([shape for group in groups for shape in group])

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

    def around(self, area: BaseGeometry, margin: float) -> BaseGeometry:
        """These footprints with a margin around them, as far as that touches the area."""
        return shapely.union_all(shapely.buffer(self.shapes[self.touching(area, margin)], margin))

    def carve(self, area: BaseGeometry, margin: float) -> BaseGeometry:
        return shapely.difference(area, self.around(area, margin))


def points(places: Vectors) -> Shapes:
    return np.asarray(shapely.points(as_xy(places)))


def polygons(outlines: Vectors) -> Shapes:
    """One for each row."""
    return np.asarray(shapely.polygons(np.stack((outlines.real, outlines.imag), axis=-1)))


def drawn_polygons(outlines: Iterable[Iterable[Place]]) -> Shapes:
    """An author's outline may cross itself or have no area."""
    shapes = [shapely.Polygon(as_xy(vectors_of(outline))) for outline in outlines]
    return shapely.make_valid(np.array(shapes, object), method="structure", keep_collapsed=False)


def rings(area: BaseGeometry | Shapes) -> list[Vectors]:
    """The closed outlines of its parts and of their holes."""
    found = shapely.get_rings(shapely.get_parts(area))
    return [as_vectors(shapely.get_coordinates(ring)) for ring in found]


def driven_ground(track: Track) -> Footprints:
    """Every road, and all else that a car is meant to reach."""
    roads = [track, *track.side_roads]
    caps = [
        shapely.Point(road.line.xy[end]).buffer(road.line.left[end], quad_segs=2)
        for road in track.side_roads
        for end in (0, -1)
    ]
    return Footprints(
        polygons(np.concatenate([_pieces(road) for road in roads])),
        np.array(caps, object),
        polygons(_overruns(track)),
        drawn_polygons(patch.points for patch in track.patches),
        np.array([shapely.LineString(zone.line) for zone in track.zones], object),
        points(vectors_of((*track.props, *track.spec.clips))),
    )


def _pieces(road: Road) -> Vectors:
    left, right = map(as_vectors, road.edges)
    last = len(left) - 1
    samples = np.minimum(np.arange(0, last, _PIECE[-1])[:, None] + _PIECE, last)
    return np.hstack((right[samples], left[samples[:, ::-1]]))


def _overruns(track: Track) -> Vectors:
    ends = [] if track.closed else [0, -1]
    left, right = (as_vectors(edge)[ends] for edge in track.edges)
    onward = np.exp(1j * track.line.heading[ends]) * (-_OVERRUN, _OVERRUN)[: len(ends)]
    return np.column_stack((left, right, right + onward, left + onward))
