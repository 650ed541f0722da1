"""The height of the ground, for the tires and for relief shading.

The land is a weighted mean of the road around it, the nearest counting most (Shepard's method).
At the road's edge it is centimeters off the `RoadSurface`, and fades into it across a shoulder.
A track that stores real land has that in the mean too, and it soon outweighs the road.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import cos, floor, sin
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike

from sandbox.track.arrays import Floats, Indices, Vectors
from sandbox.track.height_grid import HeightGrid
from sandbox.track.line import Line
from sandbox.track.real_land import RealLand

SHOULDER = 4.0
"""Narrower than the distance at which a car may be found on another stretch."""

_NEAR_SPACING, _NEAR_REACH = 3.0, 60.0
"""Within reach the road is sampled finely."""
_NEAR_SOFTENING = 4.0
"""Added to squared distances, so that single samples leave no dimples."""
_FAR_SPACING, _MOST_FAR_SAMPLES = 30.0, 96
_REAL_LAND_WEIGHT = 4e-4
"""As much as a straight road weighs about 14 m from its edge, which is where a bank ends."""
_JUNCTION_REACH = 20.0
_TILE = 64.0
"""Places in one tile share a choice of near samples."""
_BATCH = 1024
_MOST_PAIRS = 5000
"""Of a place and a near sample, at a time. Larger arrays cost three times as much per element."""

_NODE_SPACING, _NODES_PER_BLOCK, _MOST_BLOCKS = 2.0, 16, 2000
"""The tick reads the land from a grid, which is filled in block by block as cars get there."""
_B_SPLINE = np.array([[1, 4, 1, 0], [-3, 0, 3, 0], [3, -6, 3, 0], [-1, 3, -3, 1]]) / 6
"""From four nodes to the coefficients of a cubic, which joins the next with equal curvature."""


class Slope(NamedTuple):
    """The ground's height at a place, with its first and second derivatives along x and y."""

    z: float
    dx: float = 0.0
    dy: float = 0.0
    dxx: float = 0.0
    dxy: float = 0.0
    dyy: float = 0.0


class Terrain:
    """The land. It passes under the decks of bridges."""

    def __init__(
        self, line: Line, side_lines: Sequence[Line] = (), grids: Sequence[HeightGrid] = ()
    ) -> None:
        """`side_lines` are the side roads that have heights of their own."""
        self._first_z = line.z[0]
        self._real = RealLand(grids) if grids else None
        self.bounds = self._real.bounds if self._real else None
        """Of the real land, if there is any: the least x and y, then the greatest."""
        level = all((each.z == line.z[0]).all() for each in side_lines)
        self._flat = level and not (grids or line.grade.any() or line.bank.any())
        near = _tilted_at_junctions([_near_samples(each) for each in (line, *side_lines)])
        self._near_places, self._near_turns = near[0] + 1j * near[1], np.exp(-1j * near[2])
        self._near_columns = near[3:]
        grounded = np.flatnonzero(line.level == 0)
        stride = max(round(_FAR_SPACING / line.spacing), len(grounded) // _MOST_FAR_SAMPLES)
        self._far_places, self._far_z = line.places[grounded[::stride]], line.z[grounded[::stride]]
        self._far_spacing = stride * line.spacing
        self._blocks: dict[tuple[int, int], Floats] = {}

    def heights(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """At many places at once, in the shape of `x` and `y`."""
        places = np.asarray(x) + 1j * np.asarray(y)
        flat = places.ravel()
        heights = np.full(flat.shape, self._first_z)
        wanted = np.arange(0 if self._flat else flat.size)
        if self._real:
            far = ~np.isin(_tiles(flat), self._tiles_near_roads)
            heights[far], wanted = self._real.heights(flat[far]), wanted[~far]
        for batch in batches(flat[wanted]) if wanted.size else ():
            heights[wanted[batch]] = self.blend(flat[wanted[batch]])
        return heights.reshape(places.shape)

    @cached_property
    def _tiles_near_roads(self) -> Floats:
        steps = np.array((-_TILE, 0, _TILE))
        around = (steps[:, None] + 1j * steps).ravel()
        return np.unique(_tiles(self._near_places[:, None] + around))

    def slope_at(self, x: float, y: float) -> Slope:
        column, row = floor(x / _NODE_SPACING), floor(y / _NODE_SPACING)
        cubic = _cubic(self, column, row)
        (z, dy, dyy), (dx, dxy, _), (dxx, _, _) = (
            _powers(x / _NODE_SPACING - column) @ cubic @ _powers(y / _NODE_SPACING - row).T
        ).tolist()
        return Slope(z, dx, dy, dxx, dxy, dyy)

    def nodes_around(self, column: int, row: int) -> Floats:
        """The heights at the sixteen nodes around one cell of the grid."""
        (block_x, i), (block_y, j) = divmod(column, _NODES_PER_BLOCK), divmod(row, _NODES_PER_BLOCK)
        if (block_x, block_y) not in self._blocks:
            if len(self._blocks) >= _MOST_BLOCKS:
                self._blocks.clear()
            nodes = np.arange(-1, _NODES_PER_BLOCK + 2)
            x, y = ((b * _NODES_PER_BLOCK + nodes) * _NODE_SPACING for b in (block_x, block_y))
            self._blocks[block_x, block_y] = self.heights(x[:, None], y)
        return self._blocks[block_x, block_y][i : i + 4, j : j + 4]

    def blend(self, places: Vectors) -> Floats:
        """The heights at one of the `batches`.

        Each sample weighs as much as the road that it stands for, over the distance to the fourth.
        """
        if self._real:
            total = np.full(len(places), _REAL_LAND_WEIGHT)
            weighted = total * self._real.heights(places)
        else:
            away = places[:, None] - self._far_places
            weights = self._far_spacing / (away.real**2 + away.imag**2 + self._far_spacing**2) ** 2
            total, weighted = weights.sum(axis=1), weights @ self._far_z

        middle = places.mean()
        near = np.abs(self._near_places - middle) < _NEAR_REACH + np.abs(places - middle).max()
        origins, turns = self._near_places[near], self._near_turns[near]
        left, right, z, grade, camber = self._near_columns.compress(near, axis=1)
        count = _MOST_PAIRS // max(len(origins), 1) + 1
        for some in (slice(first, first + count) for first in range(0, len(places), count)):
            local = (places[some, None] - origins) * turns
            along, across = local.real.copy(), local.imag.copy()  # contiguous, for speed
            on_road, along_squared = np.minimum(np.maximum(across, -right), left), along**2
            fade = np.maximum(1 - (along_squared + across**2) / _NEAR_REACH**2, 0.0)
            squared = along_squared + (across - on_road) ** 2 + _NEAR_SOFTENING
            weights = _NEAR_SPACING * (fade / squared) ** 2
            rise = along.clip(-_NEAR_SPACING, _NEAR_SPACING) * grade
            total[some] += weights.sum(axis=1)
            weighted[some] += (weights * (z + rise - on_road * camber)).sum(axis=1)
        return np.asarray(weighted / total)


def _near_samples(line: Line) -> Floats:
    """Rows of x, y, heading, both half widths, height, grade and camber."""
    near = np.flatnonzero(line.level == 0)[:: max(round(_NEAR_SPACING / line.spacing), 1)]
    columns = *line.xy.T, line.heading, line.left, line.right, line.z, line.grade, np.tan(line.bank)
    return np.array(columns)[:, near]


def _tilted_at_junctions(roads: list[Floats]) -> Floats:
    """All their samples. Where a side road meets a road that climbs, it leans with that road, so
    that the junction is one plane and not a bump."""
    samples = np.hstack(roads)
    if len(roads) == 1:
        return samples
    road = np.repeat(np.arange(len(roads)), [each.shape[1] for each in roads])
    xy, heading, grade, camber = samples[:2].T, samples[2], samples[6], samples[7]
    points = np.asarray(shapely.points(xy))
    pairs = shapely.STRtree(points).query(points, "dwithin", _JUNCTION_REACH)
    own, other = pairs[:, road[pairs[0]] != road[pairs[1]]]
    angle = heading[other] - heading[own]
    # The plane with both grades, by least squares, since roads side by side fix no plane.
    weight = (1 - ((xy[own] - xy[other]) ** 2).sum(axis=1) / _JUNCTION_REACH**2) ** 2
    rise = weight * np.sin(angle) * (grade[other] - grade[own] * np.cos(angle))
    doubt = np.bincount(own, weight * np.sin(angle) ** 2, len(road)) + 0.3
    camber -= (road > 0) * np.bincount(own, rise, len(road)) / doubt
    return samples


def _tiles(places: Vectors) -> Floats:
    """A number for the tile that each place is in."""
    return np.asarray(np.floor(places.real / _TILE) * 1e6 + np.floor(places.imag / _TILE))


def batches(places: Vectors) -> list[Indices]:
    """Groups of places that lie close together, and so are quick to find heights for."""
    tiles = _tiles(places)
    order = np.argsort(tiles, kind="stable")
    begins = np.diff(tiles[order], prepend=np.inf) != 0
    begins[::_BATCH] = True
    return np.split(order, np.flatnonzero(begins)[1:])


def on_shoulder(road: Slope, land: Slope, outside: float, outward: float) -> Slope:
    """Between the two, `outside` meters from the road's edge in the direction `outward`."""
    t = outside / SHOULDER
    share, share_per_meter = t * t * (3 - 2 * t), 6 * t * (1 - t) / SHOULDER
    z, dx, dy, *bends = (a + (b - a) * share for a, b in zip(road, land, strict=True))
    rise = (land.z - road.z) * share_per_meter
    return Slope(z, dx + rise * cos(outward), dy + rise * sin(outward), *bends)


@lru_cache(64)
def _cubic(terrain: Terrain, column: int, row: int) -> Floats:
    """The coefficients of the height within a cell. A car stays in one for several ticks."""
    return np.asarray(_B_SPLINE @ terrain.nodes_around(column, row) @ _B_SPLINE.T)


def _powers(t: float) -> Floats:
    """1, t, t² and t³ at a share of a grid cell, and their first two derivatives per meter."""
    k = 1 / _NODE_SPACING
    first, second = (0.0, k, 2 * k * t, 3 * k * t * t), (0.0, 0.0, 2 * k * k, 6 * k * k * t)
    return np.array(((1.0, t, t * t, t * t * t), first, second))
