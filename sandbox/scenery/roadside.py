"""What is laid out along the road, where the camera is: rows of buildings, guardrails and water.

Nothing here counts along the road, or an edit would shift all that follows it. A row stands where
the roadside crosses the lines of a grid that is fixed to the map, and draws its luck from them.

Sizes are meters, chosen by eye. Distances are rounded before they are compared, so that the last
digits, in which machines differ, move nothing.
"""

from collections.abc import Iterator
from math import floor, tau
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sandbox.scenery.footprints import (
    STEP,
    DrivenGround,
    Footprints,
    Ribbon,
    Shapes,
    drawn_polygons,
    points,
    polygons,
    rings,
    snapped,
)
from sandbox.scenery.items import Items
from sandbox.scenery.models import MODELS
from sandbox.scenery.noise import randoms, subseed
from sandbox.scenery.themes import Contents, RoadsideRow, ThemeStyle
from sandbox.track.arrays import (
    Flags,
    Floats,
    Indices,
    Vectors,
    runs,
)
from sandbox.track.compiled import Track

_FACINGS = np.exp(1j * tau * np.arange(8) / 8)
"""A roadside takes its steps from the grid that faces most nearly as it does."""
_DISTRICT = 85.0
"""The side of a square of the map that has one kind of building on each side of a road."""
_SPREAD = 0.7548776662, 0.5698402910
"""Stepping by these spreads numbers evenly, so even a small track has every kind of district."""
_START_AREA = 60.0
"""How far from the start line its stands may be."""
_RAIL_SETBACKS = {"bends": 2.9, "everywhere": 8.5}
_RAILED_RADIUS = 72.5
_SHORTEST_RAIL = 8
"""In samples of a roadside."""
RAIL_PIECE = 24.0
"""How much of a guardrail is removed or moved at a time."""
_QUAY = 12.0
"""From the road to the sea."""
_SEA_SIZE = 20_000.0
_COAST_STEP = 20.0
_LAKE_PITCH = 130.0
_LAKE_BANK = 8.0
_LAKE_FALL = 5.0
"""The most that the land may differ in height around a lake."""


class Roadside(NamedTuple):
    """One edge of a road, or the rim of a paved lot."""

    places: Vectors
    outward: Vectors
    bend: Floats
    """The road's curvature, positive where this is the outside of the bend."""
    on_ground: Flags


def roadsides(track: Track, driven: DrivenGround, lines_streets: bool) -> list[Roadside]:
    ribbons = [driven.main, *driven.links] if track.has_road else list(driven.links)
    if lines_streets:
        roads = zip(track.spec.side_roads, track.side_roads, strict=True)
        ribbons += [Ribbon.of(road) for side, road in roads if not side.is_link]
    sides = [
        Roadside(edge, sign * each.leftward, -sign * each.curvature, each.on_ground)
        for each in ribbons
        for sign, edge in ((1, each.left), (-1, each.right))
    ]
    lots = shapely.union_all(drawn_polygons(patch.points for patch in track.patches if patch.road))
    for rim in rings(shapely.segmentize(shapely.orient_polygons(lots), STEP)):
        outward = -1j * np.exp(1j * np.angle(np.gradient(rim)))
        sides.append(Roadside(rim, outward, np.zeros(len(rim)), np.ones(len(rim), bool)))
    return sides


def row_candidates(row: RoadsideRow, sides: list[Roadside], seed: int, lines: Vectors) -> Items:
    """Where a row's items would stand if nothing were in the way. `lines` are start and finish."""
    stations = zip(*(_stations(row, side) for side in sides), strict=True)
    step, grid, edge, outward = map(np.concatenate, stations)
    luck, long, wide, variant, *_ = randoms(subseed(seed, f"{row.kind} {row.setback}"), step, grid)
    cell = snapped(edge) / _DISTRICT + (0.37 + 0.37j)  # roads often run along round numbers
    district = np.floor(cell.real) * _SPREAD[0] + np.floor(cell.imag) * _SPREAD[1]
    district = (district + grid // 4 / 2 + seed % 97 / 97) % 1
    wanted = (row.districts[0] <= district) & (district < row.districts[1])
    wanted &= (luck < row.chance) & (np.abs(outward) > 0.9)  # shorter across a sharp corner
    if row.where == "start":
        wanted &= np.abs(edge[:, None] - lines).min(axis=1).round(6) < _START_AREA
    length = np.interp(long[wanted], (0, 1), row.length)
    width = np.interp(wide[wanted], (0, 1), row.width)
    edge, outward = edge[wanted], outward[wanted] / np.abs(outward[wanted])
    place = snapped(edge + outward * (row.setback + (length if row.crosswise else width) / 2))
    facing = outward if row.crosswise else 1j * outward
    items = Items(row.kind, place, facing, length, width, variant[wanted])
    return items[np.lexsort((place.imag, place.real, items.variant))]


def _stations(row: RoadsideRow, side: Roadside) -> tuple[Floats, Indices, Vectors, Vectors]:
    """At each step of a row along one side: its number, its grid, the edge, and the way out."""
    depth = (row.length if row.crosswise else row.width)[1]
    middles = side.places + side.outward * (row.setback + depth / 2)
    grid = np.rint(np.angle(side.outward[1:] + side.outward[:-1]) / tau * 8).astype(np.intp) % 8
    # The quarter step makes a zigzag of the two sides, whose grids count in opposite directions.
    first, last = (
        (snapped(ends) / _FACINGS[grid]).imag / row.pitch + 0.251
        for ends in (middles[:-1], middles[1:])
    )
    at = np.flatnonzero(np.floor(first) != np.floor(last))
    step = np.floor(np.maximum(first, last))[at]
    share = (step - first[at]) / (last - first)[at]
    edge, outward = (each[at] + (each[at + 1] - each[at]) * share for each in side[:2])
    return step, grid[at], edge, outward


def apart(shapes: Shapes, gap: float) -> Flags:
    """Which keep a gap from all that come before them."""
    one, other = shapely.STRtree(shapes).query(shapes, "dwithin", gap)
    return np.logical_not(np.bincount(one[one > other], minlength=len(shapes)))


def contents_of(yards: Items, contents: Contents, seed: int) -> Items:
    """The yards of a row are all of one size."""
    length, width = MODELS[contents.kind].size
    footprint = (width, length) if contents.crosswise else (length, width)
    along = _centers(yards.length[0], footprint[0], contents.pitch[0])
    across = _centers(yards.width[0], footprint[1], contents.pitch[1])
    spots = (along + 1j * across[:, None]).ravel()
    places = (yards.place[:, None] + spots * yards.facing[:, None]).ravel()
    facing = np.repeat(yards.facing, len(spots)) * (1j if contents.crosswise else 1)
    yard, spot = yards.variant[:, None] * 1024, np.arange(len(spots))
    present, variant, *_ = randoms(subseed(seed, contents.kind), yard, spot)
    lengths, widths = (np.full(len(places), size, float) for size in (length, width))
    return Items(contents.kind, places, facing, lengths, widths, variant)[present < contents.chance]


def _centers(room: float, size: float, pitch: float) -> Floats:
    """Of as many things as fit, around 0, with half a meter to spare at each end."""
    count = int((room - size - 1) // pitch) + 1
    return (np.arange(count) - (count - 1) / 2) * pitch


def guardrails(
    style: ThemeStyle, sides: list[Roadside], driven: DrivenGround, taken: Footprints
) -> Iterator[Vectors]:
    """They break off at side roads, and wherever the author has put a wall or anything else."""
    if style.guardrails is None:
        return
    setback = _RAIL_SETBACKS[style.guardrails]
    for side in sides:
        wanted = side.on_ground
        if style.guardrails == "bends":
            bends = np.convolve(side.bend > 1 / _RAILED_RADIUS, np.ones(11))[5:-5]
            wanted = wanted & (bends > 0)
        path, clear = snapped(side.places + side.outward * setback), wanted.copy()
        clear[clear] = ~driven.near(points(path[clear]), setback - 0.35)
        clear[clear] = ~taken.near(points(path[clear]), 3.5)
        joined = clear[1:] & clear[:-1] & (np.abs(np.diff(path)).round(6) < 4 * STEP)
        yield from (path[a : b + 1] for a, b in runs(joined) if b - a >= _SHORTEST_RAIL)


def seaward_of(seed: int) -> complex:
    return complex(1j ** (seed % 4) * -1j)


def coast_of(track: Track) -> float:
    """Unless the track says, the sea floods one side of it. Small edits leave it where it is."""
    if track.spec.coast is not None:
        return track.spec.coast
    reach = (track.line.places / seaward_of(track.spec.seed)).real
    coast = float(reach.max() - min(0.3 * np.ptp(reach), 120.0))
    return floor(coast / _COAST_STEP + 0.513) * _COAST_STEP


def sea(track: Track, driven: DrivenGround) -> BaseGeometry:
    """It reaches up to a quay along the road."""
    seaward = seaward_of(track.spec.seed)
    middle = round((track.line.places / seaward).imag.mean(), -3)
    corners = coast_of(track) + 1j * middle + np.array([-1j, 1 - 1j, 1 + 1j, 1j]) * _SEA_SIZE
    return _without_slivers(polygons(corners[None] * seaward)[0].difference(driven.grown(_QUAY)))


def lakes(track: Track, sides: list[Roadside], driven: DrivenGround) -> BaseGeometry:
    row = RoadsideRow("lake", _LAKE_PITCH, (50, 90), (30, 50), _LAKE_BANK - 2, (0.7, 1.0), 0.5)
    sites = row_candidates(row, sides, track.spec.seed, np.zeros(1, complex))
    around = np.linspace(0, tau, 64, endpoint=False)
    phase = sites.variant[:, None] * tau
    wobble = 1 + 0.14 * np.sin(3 * around + phase) + 0.07 * np.sin(5 * around + 7 * phase)
    oval = np.cos(around) * sites.length[:, None] + 1j * np.sin(around) * sites.width[:, None]
    shores = sites.place[:, None] + oval / 2 * wobble * sites.facing[:, None]
    level = np.ptp(track.terrain.heights(shores.real, shores.imag), axis=1).round(6) < _LAKE_FALL
    if not level.any():
        return shapely.Polygon()
    lakes = shapely.union_all(polygons(shores[level]))
    return _without_slivers(lakes.difference(driven.grown(_LAKE_BANK)))


def _without_slivers(water: BaseGeometry) -> BaseGeometry:
    return shapely.simplify(shapely.buffer(shapely.buffer(water, -7.0, quad_segs=4), 7.0), 0.03)
