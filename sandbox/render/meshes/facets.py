"""One square of land as a grid of triangles, to be cut along the borders of what covers it."""

from collections.abc import Generator
from functools import cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sandbox.render.meshes.mesh import normals_of, raised
from sandbox.scenery.brush import Bounds
from sandbox.track.arrays import Floats, Indices, Vectors, as_vectors

CELLS = 12
"""Along each side."""


def _corner_nodes() -> Indices:
    """Two triangles a cell, whose diagonals alternate so that the land has no grain."""
    row, column = np.divmod(np.arange(CELLS**2), CELLS)
    first = row * (CELLS + 1) + column
    rising = np.array([[0, 1, CELLS + 2], [0, CELLS + 2, CELLS + 1]])
    falling = np.array([[0, 1, CELLS + 1], [1, CELLS + 2, CELLS + 1]])
    steps = np.where((row + column)[:, None, None] % 2, falling, rising)
    return np.asarray((first[:, None, None] + steps).reshape(-1, 3))


CORNERS = _corner_nodes()
_NODES = (np.arange(CELLS + 1) + 1j * np.arange(CELLS + 1)[:, None]).ravel()


def nodes_in(bounds: Bounds) -> Vectors:
    left, bottom, right, _ = bounds
    return np.asarray(complex(left, bottom) + _NODES * (right - left) / CELLS)


class Facets:
    def __init__(self, bounds: Bounds, heights: Floats) -> None:
        """With a height for each of `nodes_in(bounds)`."""
        self._origin, self._cell = complex(*bounds[:2]), (bounds[2] - bounds[0]) / CELLS
        self.nodes, self.heights = nodes_in(bounds), heights
        self.corners = raised(self.nodes, heights)[CORNERS]
        self.normals = normals_of(self.corners)

    def under(self, places: Vectors) -> Indices:
        """The facet at each place, or the nearest."""
        local = (places - self._origin) / self._cell
        column, row = (each.astype(int).clip(0, CELLS - 1) for each in (local.real, local.imag))
        x, y = local.real - column, local.imag - row
        is_second = np.where((row + column) % 2, x + y > 1, y > x)
        return np.asarray(2 * (row * CELLS + column) + is_second)

    def heights_at(self, places: Vectors) -> Floats:
        facet = self.under(places)
        first, normal = self.corners[facet, 0], self.normals[facet]
        x, y = places.real - first[..., 0], places.imag - first[..., 1]
        return np.asarray(
            first[..., 2] - (x * normal[..., 0] + y * normal[..., 1]) / normal[..., 2]
        )

    def cut(self, borders: BaseGeometry) -> Generator[None, None, tuple[Indices, Vectors]]:
        """The facets that no border crosses, and the triangles that the others fall into."""
        origin = np.array([self._origin.real, self._origin.imag])
        local = shapely.transform(borders, lambda xy: (xy - origin) / self._cell)
        shapely.prepare(local)
        facets, edges, edges_of_facet = _unit_grid()
        is_cut = shapely.intersects(local, facets)
        whole = np.flatnonzero(~is_cut)
        if not is_cut.any():
            return whole, np.zeros((0, 3), complex)
        is_edge_used = np.bincount(edges_of_facet[is_cut].ravel(), minlength=len(edges)) > 0
        lines = shapely.node(shapely.GeometryCollection([local, *edges[is_edge_used]]))
        yield
        faces = shapely.polygonize([lines])
        yield
        xy = shapely.get_coordinates(shapely.constrained_delaunay_triangles(faces))
        pieces = self._origin + as_vectors(xy).reshape(-1, 4)[:, :3] * self._cell
        turn = ((pieces[:, 1] - pieces[:, 0]).conj() * (pieces[:, 2] - pieces[:, 0])).imag
        pieces = np.where(turn[:, None] < 0, pieces[:, ::-1], pieces)
        middles = (pieces.mean(axis=1) - self._origin) / self._cell - CELLS * (0.5 + 0.5j)
        is_inside = np.maximum(np.abs(middles.real), np.abs(middles.imag)) < CELLS / 2
        return whole, pieces[is_inside & is_cut[self.under(pieces.mean(axis=1))]]


@cache
def _unit_grid() -> tuple[np.ndarray, np.ndarray, Indices]:
    """The facets and their edges as shapes, and the three edges of each facet."""
    xy = np.column_stack((_NODES.real, _NODES.imag))
    ends = np.sort(np.stack((CORNERS, np.roll(CORNERS, 1, axis=1)), axis=2), axis=2)
    keys, edges_of_facet = np.unique(ends[..., 0] * len(xy) + ends[..., 1], return_inverse=True)
    edges = shapely.linestrings(xy[np.column_stack(np.divmod(keys, len(xy)))])
    return (
        np.asarray(shapely.polygons(xy[CORNERS])),
        np.asarray(edges),
        edges_of_facet.reshape(-1, 3),
    )
