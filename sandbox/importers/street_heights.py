"""Gives side roads heights: smooth, level with each other at junctions, and with the course."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from scipy import sparse
from scipy.spatial import KDTree

from sandbox.importers.grading import Rises, differences, graded
from sandbox.importers.road_profile import STEEPEST
from sandbox.track import spec
from sandbox.track.arrays import Floats, Indices, as_xy, vectors_of
from sandbox.track.trace import Trace

_STEP = 8.0
_TOUCHING = 1.5
"""Sampling cuts a street's corners by about this much."""
_APRON = 4.0
"""How far past the edge of the course a street stays at its height."""
_FIRM, _LETTING_GO = 100.0, 1.0
_TOLERANCES = 0.04, 0.15, 0.5, 2.0, 1000.0


def sample_roads(roads: Sequence[spec.SideRoad]) -> list[Trace]:
    return [Trace(vectors_of(road.points)).evenly(_STEP) for road in roads]


def street_profiles(
    lines: list[Trace], ground: Floats, course: Trace, resolution: float
) -> list[Floats]:
    """`ground` is the land's height at the places of all the lines, one line after another."""
    xy = as_xy(np.concatenate([line.places for line in lines]))
    count, sizes = len(xy), [len(line) for line in lines]
    road = np.repeat(np.arange(len(lines)), sizes)
    step = np.repeat([line.distances[1] for line in lines], sizes)
    start = np.flatnonzero(np.diff(road) == 0)
    middle = start[1:][np.diff(start) == 1]
    bends = differences(middle, middle + 1, count) - differences(middle - 1, middle, count)

    joints = _joints(xy, start, road)

    gaps, nearest = KDTree(as_xy(course.places)).query(xy)
    outside = (gaps - course.profiles["left"][nearest] - _APRON).clip(min=0)
    level, hold = course.profiles["z"][nearest], _FIRM * np.exp(-outside / _LETTING_GO)
    on_land = (step / np.clip(0.7 * resolution, 15, 100)) ** 4 + 1e-7
    trust = hold + on_land
    limit = Rises(start, start + 1, -STEEPEST * step[start], STEEPEST * step[start])
    measured = (hold * level + on_land * ground) / trust
    heights = graded(measured, trust, sparse.csr_array(sparse.vstack((bends, joints))), [limit])
    return np.split(np.where(outside == 0, level, heights), np.cumsum(sizes)[:-1])


def _joints(xy: Floats, start: Indices, road: Indices) -> sparse.csr_array:
    """The step in height wherever two roads meet, which is seldom at a sample of either."""
    steps = np.asarray(shapely.linestrings(np.stack((xy[start], xy[start + 1]), axis=1)))
    a, b = shapely.STRtree(steps).query(steps, "dwithin", _TOUCHING)
    is_junction = road[start[a]] < road[start[b]]
    a, b = a[is_junction], b[is_junction]
    nearest = shapely.shortest_line(steps[a], steps[b])
    joints = differences(start[a], start[b], len(xy))
    for end, own, sign in ((0, a, -1), (1, b, 1)):
        place = shapely.get_point(nearest, end)
        share = np.nan_to_num(shapely.line_locate_point(steps[own], place, normalized=True))
        joints += sparse.diags_array(sign * share) @ differences(
            start[own], start[own] + 1, len(xy)
        )
    return joints


def with_heights(
    roads: Sequence[spec.SideRoad], lines: list[Trace], profiles: list[Floats]
) -> list[spec.SideRoad]:
    """With as many more points as the profiles need, and as a track has room for."""
    for tolerance in _TOLERANCES:
        points = [_points(*each, tolerance) for each in zip(roads, lines, profiles, strict=True)]
        counts = [len(each) for each in points]
        if (
            sum(counts) <= spec.MAX_ALL_SIDE_ROAD_POINTS
            and max(counts) <= spec.MAX_SIDE_ROAD_POINTS
        ):
            break
    return [
        road.model_copy(update={"points": own}) for road, own in zip(roads, points, strict=True)
    ]


def _points(
    road: spec.SideRoad, line: Trace, heights: Floats, tolerance: float
) -> tuple[spec.RoadPoint, ...]:
    drawn = Trace(vectors_of(road.points))
    even = np.linspace(0, drawn.length, len(line))
    distances = [0.0]
    for first, last in pairwise(drawn.distances):
        between = even[(even > first + 2) & (even < last - 2) & (road.kind == "street")]
        along = np.concatenate(([first], between, [last]))
        profile = shapely.LineString(np.column_stack((along, np.interp(along, even, heights))))
        distances += shapely.get_coordinates(profile.simplify(tolerance))[1:, 0].tolist()
    places = drawn.at(np.array(distances)).places
    levels = np.interp(distances, even, heights).clip(-spec.MAX_HEIGHT, spec.MAX_HEIGHT)
    rows = np.column_stack((as_xy(places), levels)).round(2)
    return tuple(spec.RoadPoint(x=x, y=y, z=z) for x, y, z in rows.tolist())
