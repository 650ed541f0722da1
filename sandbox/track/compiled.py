"""A track's geometry, which answers in road coordinates: distance along and offset to the left."""

from functools import cached_property
from itertools import pairwise
from math import cos, sin

import numpy as np

from sandbox.core.maths import Pose, clamp, lerp, wrap_angle
from sandbox.core.surfaces import Ground
from sandbox.track.arrays import Floats, as_vectors, as_xy, vectors_of
from sandbox.track.centerline import CenterLine
from sandbox.track.edges import offset_line
from sandbox.track.ground import Area, GroundMap
from sandbox.track.line import sample_line
from sandbox.track.locator import Locator
from sandbox.track.spec import TrackSpec, check_length
from sandbox.track.walls import edge_walls

START_GAP = 5.0
"""From the start line to the middle of a waiting car: more than half of the longest one."""


def center_line(spec: TrackSpec) -> CenterLine:
    points = spec.points
    straight = np.array([point.straight for point in points], dtype=bool)
    radius = np.array([point.radius or 0.0 for point in points])
    return CenterLine(vectors_of(points), straight, radius, spec.closed, rounding=spec.width)


class Track:
    """Cheap enough to build on every frame of a drag: the costly parts wait for their first use."""

    def __init__(self, spec: TrackSpec) -> None:
        center = center_line(spec)
        check_length(center.length)
        self.spec = spec
        self.closed = spec.closed
        self.length = center.length
        self.point_distances = center.point_distances
        self.corner_radii = center.corner_radii
        self.line = sample_line(spec, center)

    @cached_property
    def start(self) -> Pose:
        """Behind the start line on a loop, and just inside the road on an open course."""
        distance = -START_GAP if self.closed else min(START_GAP, self.length / 2)
        left, right = self.widths_at(distance)
        return self.pose_at(distance, (left - right) / 2)

    def pose_at(self, distance: float, offset: float = 0.0) -> Pose:
        """Distances wrap around a loop and stop at the ends of an open road."""
        index, share = self._between(distance)
        (x0, y0), (x1, y1) = self.line.xy[index : index + 2].tolist()
        heading = lerp(self.line.heading.item(index), self.line.heading.item(index + 1), share)
        x, y = lerp(x0, x1, share), lerp(y0, y1, share)
        return Pose(x - offset * sin(heading), y + offset * cos(heading), wrap_angle(heading))

    def widths_at(self, distance: float) -> tuple[float, float]:
        """From the center line to the left edge, and to the right edge."""
        index, share = self._between(distance)
        left, right = self.line.left, self.line.right
        return (
            lerp(left.item(index), left.item(index + 1), share),
            lerp(right.item(index), right.item(index + 1), share),
        )

    def locate(self, x: float, y: float, near: float | None = None) -> tuple[float, float]:
        """The distance and the offset of a place.

        Pass the last known distance as `near`: where a road crosses itself, the nearest point
        may be on the other stretch. A car that has cut across to another stretch is found there.
        """
        return self._locator.locate(x, y, near)

    def ground_at(self, x: float, y: float) -> Ground:
        return self._ground.at(x, y)

    @cached_property
    def edges(self) -> tuple[Floats, Floats]:
        """The left edge and the right, with one place for each sample of the line."""
        return self.beside(self.line.left), self.beside(-self.line.right)

    def beside(self, offset: Floats) -> Floats:
        """One place for each sample, `offset` to its left, with no knots inside tight corners."""
        return as_xy(offset_line(self.line, offset, self.closed))

    @cached_property
    def walls(self) -> list[Floats]:
        """Polylines along the middle of each wall: the spec's own, then those on the edges."""
        walls = [vectors_of(wall.points) for wall in self.spec.walls]
        if self.line.wall_left.any() or self.line.wall_right.any():
            walls += edge_walls(self.line, self.closed, self.road)
        return [as_xy(wall) for wall in walls]

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """The least x and y, then the greatest, of the road and everything around it."""
        spec = self.spec
        drawn = [
            p for shapes in (spec.walls, spec.patches, spec.zones) for s in shapes for p in s.points
        ]
        x, y = np.vstack((*self.edges, as_xy(vectors_of((*drawn, *spec.props, *spec.clips))))).T
        return float(x.min()), float(y.min()), float(x.max()), float(y.max())

    @cached_property
    def road(self) -> GroundMap:
        """The ground as it would be without patches."""
        return GroundMap(self._road_areas(), self.spec.runoff)

    @cached_property
    def _ground(self) -> GroundMap:
        patches = [Area(vectors_of(p.points), p.surface, p.road) for p in self.spec.patches]
        return GroundMap(self._road_areas() + patches, self.spec.runoff) if patches else self.road

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self.line, self.closed)

    def _road_areas(self) -> list[Area]:
        """One area for each run of a surface."""
        left, right = map(as_vectors, self.edges)
        surface = self.line.surface[:-1]
        changes = np.flatnonzero(surface[1:] != surface[:-1]) + 1
        return [
            Area(np.append(right[a : b + 1], left[a : b + 1][::-1]), surface[a].item(), road=True)
            for a, b in pairwise((0, *changes, len(surface)))
        ]

    def _between(self, distance: float) -> tuple[int, float]:
        """The sample before a distance, and the share of the way to the next."""
        distance = distance % self.length if self.closed else clamp(distance, 0.0, self.length)
        position = distance / self.line.spacing
        index = min(int(position), len(self.line.distance) - 2)
        return index, position - index
