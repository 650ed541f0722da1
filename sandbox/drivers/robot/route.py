"""The roads that a robot drives along, cut across every few meters. Each cut is a gate."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np
import shapely
from scipy.ndimage import gaussian_filter1d

from sandbox.drivers.robot.path import SPACING
from sandbox.track.arrays import Floats, Indices, Vectors, as_vectors, as_xy, distances_along
from sandbox.track.compiled import Track
from sandbox.track.line import Line

SideRoads = tuple[int, ...]
"""The numbers of those that a route takes. The rest of it is the main road."""

APPROACH = 24.0
"""Meters of the main road, to either side of a side road, in which the turn is made."""
ROUNDING = 3.0
"""Over about this many gates, a junction's corner is rounded."""
INSET, PROBE = 1.2, 0.2
"""A junction's edges are found from this far inside them, so that none is clipped, this finely."""


class Gates(NamedTuple):
    """A value for each gate, in driving order. On a loop, the last lies on the first."""

    distance: Floats
    """As a frame gives it, which is along the main road."""
    center: Vectors
    heading: Floats
    left: Vectors
    right: Vectors
    level: Indices
    z: Floats
    bank: Floats


def gate_samples(track: Track) -> Indices:
    """The samples of the main road's line that have a gate, the first and the last among them."""
    last = len(track.line.distance) - 1
    gates = min(last, max(16, ceil(track.length / SPACING)))
    return np.rint(np.linspace(0, last, gates + 1)).astype(np.intp)


def stretch_of(track: Track, road: int) -> tuple[float, float]:
    """Where a route that takes a side road parts from the main road's, and for how many meters."""
    first, *_, last = sorted(track.branches[road].progress)
    return first - APPROACH, last - first + 2 * APPROACH


def is_beside(track: Track, road: int, distance: float) -> bool:
    start, length = stretch_of(track, road)
    return 0 <= ((distance - start) % track.length if track.closed else distance - start) <= length


def with_road(track: Track, roads: SideRoads, road: int) -> SideRoads:
    """The route that takes one more side road, in place of any that it overlaps."""

    def overlaps(other: int) -> bool:
        pairs = (road, other), (other, road)
        return any(is_beside(track, a, stretch_of(track, b)[0]) for a, b in pairs)

    return tuple(sorted([road, *(other for other in roads if not overlaps(other))]))


@lru_cache(maxsize=8)
def gates_of(track: Track, roads: SideRoads = ()) -> Gates:
    line, (left, right) = track.line, map(as_vectors, track.edges)
    columns = line.distance, line.places, line.heading, left, right, line.level, line.z, line.bank
    main = Gates._make(column[gate_samples(track)] for column in columns)
    if not roads:
        return main
    kept = [not any(is_beside(track, road, at) for road in roads) for at in main.distance.tolist()]
    kept[-1] &= not track.closed
    parts = [[column[kept] for column in main], *(_side_gates(track, road) for road in roads)]
    joined = [np.concatenate(column) for column in zip(*parts, strict=True)]
    order = np.argsort(joined[0], kind="stable")
    gates = Gates(*(column[np.append(order, order[: int(track.closed)])] for column in joined))
    gates.distance[-1] += track.length * track.closed
    return gates


def _side_gates(track: Track, road: int) -> Gates:
    """Along a side road and its approaches, across a line that rounds both junctions."""
    branch, side, main = track.branches[road], track.side_road_with_heights(road - 1), track.line
    way = 1 if branch.progress[-1] >= branch.progress[0] else -1
    start, length = stretch_of(track, road)
    approaches = [at + np.arange(1.0, APPROACH) for at in (start, start + length - APPROACH)]
    before, after = (_samples_at(track, at) for at in approaches)

    def spliced(on_main: np.ndarray, on_side: np.ndarray) -> np.ndarray:
        return np.concatenate((on_main[before], on_side[::way], on_main[after]))

    places = spliced(main.places, side.line.places)
    along = distances_along(places)
    at = np.linspace(0.0, along[-1], 1 + ceil(along[-1] / SPACING))
    progress = np.interp(side.line.distance, branch.knots, branch.progress)[::way]
    distance = np.interp(at, along, np.concatenate((approaches[0], progress, approaches[1])))
    center = _rounded(np.interp(at, along, places))
    heading = np.unwrap(np.angle(np.gradient(center)))

    left_edge, right_edge = map(as_vectors, track.edges)
    outlines = [np.append(right_edge[each], left_edge[each][::-1]) for each in (before, after)]
    paved = shapely.union_all(
        [shapely.Polygon(as_xy(o)).buffer(0) for o in (side.outline, *outlines)]
    )
    left, right = _edges(paved, center, heading, max(_widest(main), _widest(side.line)))
    return Gates(
        distance % track.length if track.closed else distance,
        center,
        heading,
        left,
        right,
        spliced(main.level, side.line.level)[np.searchsorted(along, at).clip(0, len(along) - 1)],
        _rounded(np.interp(at, along, spliced(main.z, side.line.z))),
        _rounded(np.interp(at, along, spliced(main.bank, way * side.line.bank))),
    )


def _samples_at(track: Track, distances: Floats) -> Indices:
    within = distances % track.length if track.closed else distances.clip(0.0, track.length)
    return np.rint(within / track.line.spacing).astype(np.intp)


def _widest(line: Line) -> float:
    return float(max(line.left.max(), line.right.max()))


def _rounded(values: np.ndarray) -> np.ndarray:
    """Smoothed, with both ends left where they are."""
    spare = ceil(4 * ROUNDING)
    padded = np.pad(values, spare, "reflect", reflect_type="odd")
    return np.asarray(gaussian_filter1d(padded, ROUNDING)[spare:-spare])


def _edges(
    paved: shapely.Geometry, center: Vectors, heading: Floats, reach: float
) -> tuple[Vectors, Vectors]:
    """The ends of the paved part of each gate that is nearest to its center."""
    leftward, offsets = 1j * np.exp(1j * heading), np.arange(-reach - INSET, reach + INSET, PROBE)
    probes = center[:, None] + leftward[:, None] * offsets
    # Toward the middle of a bend, gates would run into each other.
    apart = offsets * np.gradient(heading)[:, None] < 0.7 * SPACING
    on_road = shapely.contains_xy(shapely.buffer(paved, -INSET), probes.real, probes.imag) & apart
    nearest = (np.abs(offsets) + 4 * reach * ~on_road).argmin(axis=1)[:, None]
    columns = np.arange(len(offsets))
    first = np.where(~on_road & (columns < nearest), columns + 1, 0).max(axis=1)
    last = np.where(~on_road & (columns > nearest), columns - 1, columns[-1]).min(axis=1)
    return center + leftward * (offsets[last] + INSET), center + leftward * (offsets[first] - INSET)
