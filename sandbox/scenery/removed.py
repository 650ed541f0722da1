"""The pieces of a theme's scenery that a track's author has taken away."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sandbox.scenery.footprints import Footprints, points
from sandbox.track.arrays import Flags, Vectors, vectors_of
from sandbox.track.spec import RemovedPiece


class Removed:
    def __init__(self, pieces: Sequence[RemovedPiece]) -> None:
        self._by_kind: dict[str, Footprints] = {
            kind: Footprints(points(vectors_of(each for each in pieces if each.kind == kind)))
            for kind in {piece.kind for piece in pieces}
        }

    def near(self, kind: str, places: Vectors, reach: float) -> Flags:
        """At which places a piece of one kind was removed."""
        if kind not in self._by_kind:
            return np.zeros(len(places), bool)
        return self._by_kind[kind].near(points(places), reach)

    def nearest(self, kind: str, places: Vectors, reach: float) -> Flags:
        """Like `near`, but each removed piece takes only one of the places."""
        found = np.zeros(len(places), bool)
        if kind in self._by_kind:
            tree = shapely.STRtree(points(places))
            found[tree.query_nearest(self._by_kind[kind].shapes, reach)[1]] = True
        return found

    def from_water(self, water: BaseGeometry) -> BaseGeometry:
        """Without each lake, or part of the sea, that holds a removed piece."""
        for kind in sorted(self._by_kind.keys() & {"lake", "sea"}):
            parts = shapely.get_parts(water)
            water = shapely.union_all(parts[~self._by_kind[kind].near(parts, 0.0)])
        return water
