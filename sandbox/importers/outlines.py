"""Finds the center line and the width of a road that is given by its edges or as a filled shape."""

from collections import Counter
from dataclasses import replace
from itertools import compress

import numpy as np
import shapely
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial import KDTree
from shapely.geometry.base import BaseGeometry

from sandbox.core.errors import SandboxError
from sandbox.importers.network import (
    Link,
    Route,
    Way,
    length_of,
    longest_route,
    loops,
    places_of,
    turning_at_crossings,
)
from sandbox.importers.polylines import ends_meet
from sandbox.importers.source import check_count
from sandbox.track.arrays import Vectors, as_vectors, as_xy
from sandbox.track.smoothing import blur
from sandbox.track.spec import MAX_WIDTH
from sandbox.track.trace import Trace

_MOST_CONES = 5000
_MOST_HOLES = 30
_MOST_OUTLINE_POINTS = 12_000
_REDRAWN = 0.025
"""The share of a road's area that a stroke along its center line may miss or add."""


def road_between(left: Trace, right: Trace, keep_direction: bool) -> Trace:
    """It runs the way that the left edge is listed, or else so that this edge is on its left."""
    if min(left.length, right.length) == 0:
        raise SandboxError("each edge needs at least 2 points in different places")
    if ends_meet(left) and ends_meet(right):
        left, right = left.looped(), right.looped()
    near, far = left, right
    if not _side_by_side(left, right):
        near = left.evenly(max(2, left.length / 20_000))
        far = _nearest(right, near.places)
        near = _nearest(left, (near.places + far.places) / 2)
    across = near.places - far.places
    half = np.abs(across) / 2
    if np.quantile(half, 0.98) > min(MAX_WIDTH, 5 * np.median(half)):
        raise SandboxError("its left and right edges do not run side by side")
    center = (near.places + far.places) / 2
    # +1 if the edge called left is on the left.
    hand = np.sign((across[:-1] * np.diff(center).conj()).imag.sum())
    profiles = {"left": half, "right": half}
    if "z" in near.profiles:
        rise = far.profiles["z"] - near.profiles["z"]
        profiles["z"] = near.profiles["z"] + rise / 2
        profiles["bank_deg"] = hand * np.degrees(np.arctan2(rise, 2 * half))
    road = Trace(center, profiles)
    return road if keep_direction or hand > 0 else road[::-1]


def _side_by_side(left: Trace, right: Trace) -> bool:
    """Whether each point of one edge lies across the road from the same point of the other."""
    if len(left) != len(right):
        return False
    sample = slice(None, None, len(left) // 200 + 1)
    nearest = np.abs(_nearest(right, left.places[sample]).places - left.places[sample])
    return bool(np.quantile(np.abs(left.places - right.places)[sample] - 1.1 * nearest, 0.9) <= 0)


def _nearest(line: Trace, places: Vectors) -> Trace:
    dense = line.evenly(max(0.2, line.length / 200_000))
    return dense[np.asarray(KDTree(as_xy(dense.places)).query(as_xy(places))[1])]


def in_rows(cones: Trace) -> Trace:
    """Cones are often listed in no order. Go from each to the nearest one that lies ahead."""
    check_count(len(cones), _MOST_CONES, "cones on one side")
    steps = np.diff(cones.distances)
    spacing = np.median(KDTree(as_xy(cones.places)).query(as_xy(cones.places), [2])[0])
    if steps.max() <= 4 * spacing:
        return cones
    order, unused = [0], np.arange(len(cones)) > 0
    for _ in range(2):
        while unused.any():
            away = cones.places - cones.places[order[-1]]
            heading = -away[order[-2]] if len(order) > 1 else 0
            cost = np.where(
                unused, np.abs(away) * (1 + np.angle(away * np.conj(heading)) ** 2), np.inf
            )
            if cost.min() > 6 * spacing:
                break
            order.append(int(cost.argmin()))
            unused[order[-1]] = False
        order.reverse()
    if unused.mean() > 0.1:
        raise SandboxError("its cones do not form two rows; list each side in driving order")
    return cones[np.array(order)]


def mean_width(area: BaseGeometry) -> float:
    """Of a long, thin shape."""
    return 2 * area.area / area.length


def center_line_of(area: shapely.Polygon) -> tuple[Trace, bool] | None:
    """The medial axis of a road drawn as a filled shape, and whether it is a loop."""
    width = mean_width(area)
    outline = shapely.segmentize(
        area.simplify(width / 100).boundary, max(width / 3, area.length / _MOST_OUTLINE_POINTS)
    )
    # The Voronoi edges of points on an outline that lie inside it trace its middle.
    ridges = shapely.get_parts(shapely.voronoi_polygons(outline, width / 100, only_edges=True))
    shapely.prepare(area)
    branches = _without_spurs(ridges[shapely.contains_properly(area, ridges)], 1.5 * width)
    links = _links(branches, width)
    links += [link.reverse for link in links]

    def widths(places: Vectors) -> np.ndarray:
        return np.asarray(edge.query(as_xy(places))[0])

    edge = KDTree(shapely.get_coordinates(shapely.segmentize(outline, width / 20)))
    paved = {link.number: link.length * float(np.median(widths(link.places))) for link in links}

    def rank(lap: Route) -> float:
        """By area, so that a pit lane loses to the wider straight beside it."""
        return round(
            sum(paved[link.number] for link in lap) - width**2 * turning_at_crossings(lap), 3
        )

    lap = max(loops(links), key=rank, default=[])
    route = longest_route(links)
    closed = length_of(lap) > 0.6 * length_of(route)
    if not (route := lap if closed else route):
        return None
    places = places_of(route)
    line = (Trace(places).looped() if closed else Trace(places)).evenly(width / 6)
    # A blur cuts corners. Adding back a blur of what it took restores them, but not the zigzag.
    places = blur(line.places, 2, closed)
    places += blur(line.places - places, 2, closed)
    half = widths(places)
    half = blur(np.minimum(half, 1.3 * np.median(half)), 6, closed)  # not wider at junctions
    if not closed:  # the axis stops half a width short of each end
        for end, before in ((0, 1), (-1, -2)):
            places[end] += half[end] * np.exp(1j * np.angle(places[end] - places[before]))
    return Trace(places, {"left": half, "right": half}), closed


def lap_with_touching_stretches(area: shapely.Polygon) -> Trace | None:
    """The lap in a filled loop whose stretches have run together. None if none have.

    A medial axis would go down the middle of both. But the lap is still half a width inside the
    outer edge, except where two stretches have closed a bay in that edge.
    """
    width = mean_width(area)
    area = shapely.get_parts(area.simplify(width / 100))[0]
    holes = [shapely.Polygon(ring) for ring in area.interiors]
    if not holes or len(holes) > _MOST_HOLES:
        return None
    half = _usual_half_width(area)
    cores = shapely.get_parts(area.buffer(-1.12 * half))
    doubled = [c for c in cores if c.length > 9 * half and not c.buffer(-0.5 * half).is_empty]
    if not doubled:
        return None

    def around(shape: shapely.Polygon) -> np.ndarray:
        return shapely.line_interpolate_point(shape.exterior, np.arange(60) / 60, normalized=True)

    # An infield has a single road between it and the outside. A bay has two, or an infield.
    edge, largest = area.exterior, max(holes, key=lambda hole: hole.area)
    inner = [
        hole is largest or (shapely.distance(around(hole), edge) < 2.3 * half).mean() > 0.3
        for hole in holes
    ]
    infield = shapely.MultiPolygon(list(compress(holes, inner)))
    bays = [hole.buffer(half) for hole, inside in zip(holes, inner, strict=True) if not inside]
    bays += [
        core.buffer(0.2 * half)
        for core in cores
        if (shapely.distance(around(core), infield) < 1.2 * half).mean() > 0.6
    ]
    inside = shapely.Polygon(edge).buffer(-half).difference(shapely.union_all(bays))
    parts = shapely.get_parts(inside.buffer(-0.06 * half).buffer(0.06 * half))
    lap = max(parts, key=lambda part: part.area, default=None)
    if lap is None or lap.exterior.length < 0.45 * area.length:
        return None
    return _evenly_wide(lap.exterior, half, half / 4)


def lap_of_wide_road(area: shapely.Polygon, axis: Trace | None = None) -> Trace | None:
    """The line half a width inside the outer edge, if it redraws the road and `axis` does not.

    The medial axis of a wide stroke cuts its corners, and crosses where two corners only touch.
    """
    if not area.interiors or area.length > 500 * mean_width(area):
        return None
    area = shapely.get_parts(area.simplify(mean_width(area) / 200))[0]
    half = _usual_half_width(area)

    def misfit(line: BaseGeometry) -> float:
        return float(line.buffer(half).symmetric_difference(area).area / area.area)

    worst = _REDRAWN
    if axis:
        middle = shapely.LineString(as_xy(axis.places))
        if not middle.is_simple and middle.distance(area.boundary) > 0.8 * half:
            return None  # it has room to cross, so it really does
        worst = min(worst, misfit(middle) / 2 - 0.003)
    inside = shapely.Polygon(area.exterior)
    insets = inside.buffer(-half, join_style="mitre"), inside.buffer(-half)
    laps = [part.exterior for part in shapely.get_parts(insets) if part.length > area.length / 3]
    lap = min(laps, key=misfit, default=None)
    if lap is None or misfit(lap) > worst:
        return None
    return _evenly_wide(lap, half, half / 10)


def _evenly_wide(lap: shapely.LinearRing, half: float, spacing: float) -> Trace:
    line = Trace(as_vectors(shapely.get_coordinates(lap))).evenly(spacing)
    halves = np.full(len(line), half)
    return Trace(blur(line.places, 1, closed=True), {"left": halves, "right": halves})


def _usual_half_width(area: shapely.Polygon) -> float:
    """Shrinking a road by half its width takes away its outline. This finds where a fifth goes."""
    low, high = 0.0, mean_width(area)
    for _ in range(8):
        half = (low + high) / 2
        low, high = (half, high) if area.buffer(-half).length > 0.8 * area.length else (low, half)
    return low


def _without_spurs(ridges: np.ndarray, shortest: float) -> list[Vectors]:
    """Every bump of an outline grows a short branch."""
    for _ in range(12):
        ridges = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(list(ridges))))
        branches = [as_vectors(shapely.get_coordinates(ridge)) for ridge in ridges]
        ends = Counter(end for branch in branches for end in branch[[0, -1]].tolist())
        loose = np.array([1 in (ends[branch[0]], ends[branch[-1]]) for branch in branches], bool)
        spurs = loose & (shapely.length(ridges) < shortest)
        if not spurs.any() or spurs.all():
            break
        ridges = ridges[~spurs]
    return branches


def _links(branches: list[Vectors], width: float) -> list[Link]:
    """A crossing shows as two close forks, with kinks around them. Make it one junction."""
    links = [Link(branch, Way(branch), number) for number, branch in enumerate(branches)]
    forks = Counter(end for link in links for end in (link.start, link.end))
    junctions = DisjointSet(forks)
    for link in links:
        if link.length < 3 * width:
            junctions.merge(link.start, link.end)

    def joined(link: Link) -> Link:
        line = Trace(link.places).evenly(width / 6)
        kept = (line.distances > width * (forks[link.start] > 2)) & (
            line.distances < line.length - width * (forks[link.end] > 2)
        )
        start, end = (np.mean(list(junctions.subset(at))) for at in (link.start, link.end))
        return replace(link, places=np.concatenate(([start], line.places[kept], [end])))

    return [joined(link) for link in links if link.length >= 3 * width]
