"""What is laid out along the road, where the camera is: rows of buildings, guardrails and water.

Sizes are meters, chosen by eye. Distances are rounded before they are compared, so that the last
digits, in which machines differ, move nothing.
"""

from collections.abc import Iterator
from math import tau
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sandbox.scenery.footprints import (
    DrivenGround,
    Footprints,
    Shapes,
    drawn_polygons,
    holds,
    points,
    polygons,
    polyline,
    rings,
    snapped,
)
from sandbox.scenery.items import Items
from sandbox.scenery.models import MODELS
from sandbox.scenery.noise import randoms, subseed
from sandbox.scenery.themes import Contents, RoadsideRow, ThemeStyle
from sandbox.track.arrays import Flags, Floats, Vectors, as_vectors, distances_along, ranges, runs
from sandbox.track.compiled import Track

_STEP = 2
"""Samples of the road to one of a roadside."""
_MOST_LINED = 12
"""Side roads. The streets of a whole town come with buildings of their own."""
_DISTRICT = 75.0
"""The length of roadside that has one kind of building."""
_GOLDEN = (5**0.5 - 1) / 2
"""Stepping by it spreads numbers evenly, so that even a short track has every kind of district."""
_START_AREA = 60.0
"""How far from the start line its stands may be."""
_RAIL_SETBACKS = {"bends": 2.9, "everywhere": 8.5}
_RAILED_RADIUS = 72.5
_SHORTEST_RAIL = 8
"""In samples of a roadside."""
_QUAY = 12.0
"""From the road to the sea."""
_SEA_SIZE = 20_000.0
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


def roadsides(track: Track) -> list[Roadside]:
    sides = []
    lined = track.side_roads if len(track.spec.side_roads) <= _MOST_LINED else []
    for road in (track, *lined) if track.has_road else lined:
        line, every = road.line, slice(None, None, _STEP)
        left = 1j * np.exp(1j * line.heading[every])
        for sign, edge in zip((1, -1), road.edges, strict=True):
            bend, on_ground = -sign * line.curvature[every], line.level[every] == 0
            sides.append(Roadside(as_vectors(edge)[every], sign * left, bend, on_ground))
    lots = shapely.union_all(drawn_polygons(patch.points for patch in track.patches if patch.road))
    for rim in rings(shapely.segmentize(shapely.orient_polygons(lots), _STEP)):
        outward = -1j * np.exp(1j * np.angle(np.gradient(rim)))
        sides.append(Roadside(rim, outward, np.zeros(len(rim)), np.ones(len(rim), bool)))
    return sides


def row_candidates(row: RoadsideRow, sides: list[Roadside], seed: int, start: complex) -> Items:
    """Where a row's items would stand if nothing were in the way."""
    stations = [_stations(row, side, number) for number, side in enumerate(sides)]
    sample, edge, outward = map(np.concatenate, zip(*stations, strict=True))
    counts = np.array([len(each[0]) for each in stations])
    side, index = np.repeat(np.arange(len(sides)), counts), ranges(0 * counts, counts)
    luck, long, wide, variant, *_ = randoms(subseed(seed, f"{row.kind} {row.setback}"), index, side)
    district = (sample * _STEP // _DISTRICT * _GOLDEN + side / 2 + seed % 97 / 97) % 1
    wanted = (row.districts[0] <= district) & (district < row.districts[1])
    wanted &= (luck < row.chance) & (np.abs(outward) > 0.9)  # shorter across a sharp corner
    if row.where == "start":
        wanted &= np.abs(edge - start).round(6) < _START_AREA
    length = np.interp(long[wanted], (0, 1), row.length)
    width = np.interp(wide[wanted], (0, 1), row.width)
    edge, outward = edge[wanted], outward[wanted] / np.abs(outward[wanted])
    place = snapped(edge + outward * (row.setback + (length if row.crosswise else width) / 2))
    facing = outward if row.crosswise else 1j * outward
    return Items(row.kind, place, facing, length, width, variant[wanted])


def _stations(row: RoadsideRow, side: Roadside, number: int) -> tuple[Floats, Vectors, Vectors]:
    """At each step of a row along one side: the sample, the edge, and the way out from it."""
    samples = np.arange(len(side.places), dtype=float)
    if row.kind == "lamp":  # in a zigzag, so both sides count along the center line
        reached, first = samples * _STEP, row.pitch / 2 * (number % 2)
    else:
        depth = (row.length if row.crosswise else row.width)[1]
        middles = side.places + side.outward * (row.setback + depth / 2)
        reached, first = distances_along(middles), 0.0
    steps = np.arange(first, round(reached[-1], 6) - row.pitch / 2, row.pitch)
    edge, outward = np.interp(steps, reached, side.places), np.interp(steps, reached, side.outward)
    return np.interp(steps, reached, samples).round(6), edge, outward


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
    present, variant, *_ = randoms(subseed(seed, contents.kind), np.arange(len(places)))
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
        path = side.places + side.outward * setback
        clear = wanted & ~holds(driven.grown(setback - 0.35), snapped(path))
        if len(taken.shapes):
            clear[clear] = ~taken.near(points(path[clear]), 3.5)
        joined = clear[1:] & clear[:-1] & (np.abs(np.diff(path)).round(6) < 4 * _STEP)
        for start, stop in runs(joined):
            if stop - start >= _SHORTEST_RAIL:
                rail = shapely.simplify(polyline(path[start : stop + 1]), 0.03)
                yield as_vectors(shapely.get_coordinates(rail))


def sea(track: Track, driven: DrivenGround) -> BaseGeometry:
    """It floods one side of the track, up to a quay along the road."""
    seaward = 1j ** (track.spec.seed % 4) * -1j
    reach = (track.line.places / seaward).real
    coast = reach.max() - min(0.3 * np.ptp(reach), 120.0)
    middle = (track.line.places / seaward).imag.mean()
    corners = (coast + 1j * middle + np.array([-1j, 1 - 1j, 1 + 1j, 1j]) * _SEA_SIZE) * seaward
    return _without_slivers(polygons(corners[None])[0].difference(driven.grown(_QUAY)))


def lakes(track: Track, sides: list[Roadside], driven: DrivenGround) -> BaseGeometry:
    row = RoadsideRow("lake", _LAKE_PITCH, (50, 90), (30, 50), _LAKE_BANK - 2, (0.75, 1.0), 0.5)
    sites = row_candidates(row, sides, track.spec.seed, 0j)
    around = np.linspace(0, tau, 64, endpoint=False)
    phase = sites.variant[:, None] * tau
    wobble = 1 + 0.14 * np.sin(3 * around + phase) + 0.07 * np.sin(5 * around + 7 * phase)
    oval = np.cos(around) * sites.length[:, None] + 1j * np.sin(around) * sites.width[:, None]
    shores = sites.place[:, None] + oval / 2 * wobble * sites.facing[:, None]
    level = np.ptp(track.terrain.heights(shores.real, shores.imag), axis=1).round(6) < _LAKE_FALL
    lakes = shapely.union_all(polygons(shores[level]))
    return _without_slivers(lakes.difference(driven.grown(_LAKE_BANK)))


def _without_slivers(water: BaseGeometry) -> BaseGeometry:
    return shapely.simplify(shapely.buffer(shapely.buffer(water, -7.0, quad_segs=4), 7.0), 0.03)
