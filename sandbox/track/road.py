"""One road, which answers in road coordinates: distance along it and offset to the left."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import cos, sin

import numpy as np

from sandbox.core.maths import Pose, clamp, lerp, wrap_angle
from sandbox.core.surfaces import SurfaceName
from sandbox.track.arrays import (
    Flags,
    Floats,
    Indices,
    Vectors,
    as_vectors,
    as_xy,
    runs,
    vectors_of,
)
from sandbox.track.bridges import level_masks
from sandbox.track.centerline import CenterLine
from sandbox.track.edges import offset_line
from sandbox.track.ground import GroundPolygon
from sandbox.track.line import Line, sample_line
from sandbox.track.locator import Locator
from sandbox.track.road_surface import RoadSurface
from sandbox.track.spec import MAX_SIDE_ROADS, RoadPoint, SideRoad

_HALF_CIRCLE = np.exp(1j * np.linspace(0, np.pi, 13)[1:-1])


def curve_of(
    points: Sequence[RoadPoint], closed: bool, width: float, all_straight: bool = False
) -> CenterLine:
    straight = np.array([all_straight or point.straight for point in points], dtype=bool)
    radius = np.array([point.radius or 0.0 for point in points])
    return CenterLine(vectors_of(points), straight, radius, closed, rounding=width)


class Road:
    def __init__(self, center: CenterLine, line: Line) -> None:
        self.center = center
        self.closed = center.closed
        self.length = center.length
        self.point_distances = center.point_distances
        self.corner_radii = center.corner_radii
        self.line = line

    def pose_at(self, distance: float, offset: float = 0.0) -> Pose:
        """Distances wrap around a loop and stop at the ends of an open road."""
        index, share = self._between(distance)
        (x0, y0), (x1, y1) = self.line.xy[index : index + 2].tolist()
        heading = lerp(self.line.heading.item(index), self.line.heading.item(index + 1), share)
        x, y = lerp(x0, x1, share), lerp(y0, y1, share)
        return Pose(x - offset * sin(heading), y + offset * cos(heading), wrap_angle(heading))

    def middle_at(self, distance: float) -> Pose:
        """Halfway between the edges."""
        left, right = self.widths_at(distance)
        return self.pose_at(distance, (left - right) / 2)

    def widths_at(self, distance: float) -> tuple[float, float]:
        """From the center line to the left edge, and to the right edge."""
        index, share = self._between(distance)
        left, right = self.line.left, self.line.right
        return (
            lerp(left.item(index), left.item(index + 1), share),
            lerp(right.item(index), right.item(index + 1), share),
        )

    @cached_property
    def least_half_width(self) -> float:
        return float(min(self.line.left.min(), self.line.right.min()))

    def locate(self, x: float, y: float, near: float | None = None) -> tuple[float, float]:
        """The distance and the offset of a place.

        Pass the last known distance as `near`: where a road crosses itself, the nearest point
        may be on the other stretch. A car that has cut across to another stretch is found there.
        """
        distance, offset, _ = self.locator.locate(x, y, near)
        return distance, offset

    @cached_property
    def locator(self) -> Locator:
        return Locator(self.line, self.closed)

    @cached_property
    def level_masks(self) -> Indices:
        return level_masks(self.line, self.closed)

    @cached_property
    def road_surface(self) -> RoadSurface:
        return RoadSurface(self.line)

    def level_mask_at(self, distance: float) -> int:
        """A bit for each level that a car there can touch: two near the end of a deck."""
        return int(self.level_masks.item(self._between(distance)[0]))

    @cached_property
    def edges(self) -> tuple[Floats, Floats]:
        """The left edge and the right, with one place for each sample of the line."""
        return self.beside(self.line.left), self.beside(-self.line.right)

    def beside(self, offset: Floats) -> Floats:
        """One place for each sample, `offset` to its left, with no knots inside tight corners."""
        return as_xy(offset_line(self.line, offset, self.closed))

    @cached_property
    def outline(self) -> Vectors:
        """Around an open road, with round ends, so that two roads meet without a notch."""
        return self._around(0, len(self.line.distance) - 1, round_ends=True)

    def polygons(self, steps: Flags | None = None, round_ends: bool = False) -> list[GroundPolygon]:
        """One for each run of a surface. `steps` picks among the steps between the samples."""
        surface = self.line.surface[:-1]
        changes = np.flatnonzero(surface[1:] != surface[:-1]) + 1
        return [
            GroundPolygon(self._around(a, b, round_ends), surface[a].item(), road=True)
            for start, stop in ([(0, len(surface))] if steps is None else runs(steps))
            for a, b in pairwise((start, *changes[(changes > start) & (changes < stop)], stop))
        ]

    def polygons_on(self, level: int, round_ends: bool = False) -> list[GroundPolygon]:
        if not self.line.level.any():
            return [] if level else self.polygons(round_ends=round_ends)
        return self.polygons((self.level_masks[:-1] >> level & 1).astype(bool), round_ends)

    def _around(self, first: int, last: int, round_ends: bool) -> Vectors:
        left, right = (as_vectors(edge)[first : last + 1] for edge in self.edges)
        parts = [right, left[::-1]]
        if round_ends and last == len(self.line.distance) - 1:
            parts.insert(1, _half_circle(right[-1], left[-1]))
        if round_ends and first == 0:
            parts.append(_half_circle(left[0], right[0]))
        return np.concatenate(parts)

    def _in_range(self, distance: float) -> float:
        return distance % self.length if self.closed else clamp(distance, 0.0, self.length)

    def _between(self, distance: float) -> tuple[int, float]:
        """The sample before a distance, and the share of the way to the next."""
        position = self._in_range(distance) / self.line.spacing
        index = min(int(position), len(self.line.distance) - 2)
        return index, position - index


@lru_cache(MAX_SIDE_ROADS)
def side_road(spec: SideRoad, track_surface: SurfaceName) -> Road:
    """Remembered, since the editor builds a town again on every frame of a drag."""
    center = curve_of(spec.points, False, spec.width, all_straight=spec.kind == "street")
    surface = spec.surface or track_surface
    return Road(center, sample_line(spec.points, center, spec.width, surface, False))


def _half_circle(start: complex, end: complex) -> Vectors:
    return np.asarray((start + end) / 2 + (start - end) / 2 * _HALF_CIRCLE)
