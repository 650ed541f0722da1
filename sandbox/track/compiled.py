"""A track's geometry: the main road, and everything that the spec puts on and around it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from math import atan2
from typing import NamedTuple

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.core.maths import Pose, clamp
from sandbox.core.surfaces import Ground
from sandbox.track.arrays import (
    Floats,
    as_vectors,
    as_xy,
    distances_along,
    distinct,
    vectors_of,
)
from sandbox.track.barriers import barriers_of
from sandbox.track.bridges import deck_levels
from sandbox.track.centerline import CenterLine
from sandbox.track.edges import edge_walls
from sandbox.track.elevation import with_elevation
from sandbox.track.ground import GroundMap, GroundPolygon
from sandbox.track.gymkhana import ROUTE_WIDTH, cones_of, lot_around, route_points
from sandbox.track.junctions import Branch, RoadNetwork, branch_of
from sandbox.track.line import SPACING, Line, sample_line
from sandbox.track.locator import RoadPosition
from sandbox.track.road import Road, curve_of, side_road
from sandbox.track.side_heights import with_heights
from sandbox.track.spec import MAX_LENGTH, Patch, Prop, TrackSpec, Zone, check_length, venue_of
from sandbox.track.terrain import SHOULDER, Slope, Terrain, on_shoulder

START_GAP = 5.0
"""From the start line to the middle of a waiting car: more than half of the longest one."""
ROLLOUT = 0.5
"""With no run-up, an open course's clock starts once the car has moved this far."""
NOSE = 3.0
"""With no run-out, it ends as the nose reaches the end of the road, where a wall may stand."""

_SKETCH_SAMPLES = 1500


class ZoneShape(NamedTuple):
    label: str
    line: Floats
    """What the rear bumper should follow."""
    outline: Floats
    depth: float
    weight: float


def center_line(spec: TrackSpec) -> CenterLine:
    """Of the main road, or of the route through a gymkhana."""
    points = route_points(spec.gymkhana, START_GAP) if spec.gymkhana else spec.points
    return curve_of(points, spec.closed and not spec.gymkhana, spec.width)


class Track(Road):
    """The costly parts wait for their first use.

    A gymkhana has no road. Its `line` is a route through the cones, for robots and maps.

    A `sketch` is cheap enough to build on every frame of a drag, and is only to be looked at. Its
    side roads are flat and make no gaps in walls or curbs, and it has no barriers. A long one also
    has fewer samples, and no bridges.
    """

    def __init__(self, spec: TrackSpec, *, sketch: bool = False) -> None:
        center = center_line(spec)
        check_length(center.length)
        self.spec = spec
        self.has_road = spec.has_road
        self._is_sketch = sketch
        if spec.gymkhana:
            points = route_points(spec.gymkhana, START_GAP)
            line = sample_line(points, center, ROUTE_WIDTH, spec.surface, False)
        else:
            spacing = max(SPACING, center.length / _SKETCH_SAMPLES) if sketch else SPACING
            line = sample_line(spec.points, center, spec.width, spec.surface, True, spacing)
        line = with_elevation(line, spec, center)
        super().__init__(center, line)
        self._bridging = {} if sketch and line.spacing > SPACING else self._with_levels()
        self.line = self.line if sketch else self._without_curbs_at_junctions(self.line)
        self.height = float(np.ptp(line.z))
        """The center line's highest place minus its lowest."""
        lines = [road.line for road in (self, *self._bridging.values())]
        self.levels = 1 + max(int(each.level.max()) for each in lines)
        """The ground, and the decks above it."""
        self.has_bridges = self.levels > 1

    @cached_property
    def flat(self) -> bool:
        """Whether all of the land is at height 0."""
        side_heights = (point.z for side in self.spec.side_roads for point in side.points)
        return not (
            self.spec.terrain or self.line.z.any() or self.line.bank.any() or any(side_heights)
        )

    @cached_property
    def venue(self) -> "Track":
        """The track that this is a layout of, or itself. Its land and scenery serve them all."""
        return shared_track(venue_of(self.spec)) if self.spec.origin else self

    @cached_property
    def start_distance(self) -> float:
        """Behind the start line on a loop, and just inside the road on an open course."""
        return -START_GAP if self.closed else min(START_GAP, self.length / 2)

    @cached_property
    def start(self) -> Pose:
        return self.middle_at(self.start_distance)

    @cached_property
    def start_line(self) -> float:
        """The distance at which the clock starts."""
        if self.closed:
            return 0.0
        rolling = self.locate(self.start.x, self.start.y, 0.0)[0] + ROLLOUT
        return max(rolling, min(self.spec.run_up, self.length / 2))

    @cached_property
    def lap_length(self) -> float:
        """From the start line to the finish line."""
        ahead = self.length - self.start_line
        return ahead if self.closed else ahead - min(max(NOSE, self.spec.run_out), ahead / 2)

    @property
    def finish_line(self) -> float:
        return self.start_line + self.lap_length

    # Where a car is, and what is under it. The tick calls these.

    def position(self, x: float, y: float, previous: RoadPosition | None = None) -> RoadPosition:
        """With no previous position, a place that has two levels is taken as the lower."""
        return self._network.position(x, y, previous)

    def position_at(self, distance: float, offset: float = 0.0, road: int = 0) -> RoadPosition:
        distance = self._in_range(distance)
        own, along = self._road_at(RoadPosition(distance, offset, road=road))
        return RoadPosition(distance, offset, own.locator.level_at(along), road)

    def reset_pose(self, position: RoadPosition) -> Pose:
        """In the middle of the road that a position is on, facing the way that laps go."""
        branch = self.branches.get(position.road)
        if branch is None:
            return self.middle_at(position.distance)
        x, y, heading = branch.road.middle_at(branch.distance_at(position.distance, self))
        return Pose(x, y, heading + np.pi * (branch.progress[-1] < branch.progress[0]))

    def ground_at(self, x: float, y: float, level: int = 0) -> Ground:
        return self.ground_on(level).at(x, y)

    def ground_on(self, level: int) -> GroundMap:
        return self._road_by_level[level] if level else self._ground

    def slope_at(self, x: float, y: float, position: RoadPosition) -> Slope:
        if position.level:
            deck, near = self._road_at(position)
            return deck.road_surface.slope_at(*deck.locator.walk(x, y, near)[:2])
        distance, offset, outside = self.locator.walk(x, y, position.distance)
        if outside >= SHOULDER or (self.has_bridges and self._is_under_deck(position, distance)):
            return self.terrain.slope_at(x, y)
        road = self.road_surface.slope_at(distance, offset)
        if outside <= 0.0:
            return road
        left, right = self.widths_at(distance)
        edge = self.pose_at(distance, clamp(offset, -right, left))
        outward = atan2(y - edge.y, x - edge.x)
        return on_shoulder(road, self.terrain.slope_at(x, y), outside, outward)

    def level_mask(self, position: RoadPosition) -> int:
        """A bit for each level that a car there can touch: two near the end of a deck."""
        if not self.has_bridges:
            return 1
        road, distance = self._road_at(position)
        is_on_road_level = position.level == road.locator.level_at(distance)
        return road.level_mask_at(distance) if is_on_road_level else 1 << position.level

    @cached_property
    def terrain(self) -> Terrain:
        if self.spec.origin:
            return self.venue.terrain
        side_lines = [road.line for road in self.raised_side_roads.values()]
        return Terrain(self.line, side_lines, self.spec.terrain)

    # What lies on and around the road.

    @cached_property
    def side_roads(self) -> list[Road]:
        raised = self.raised_side_roads
        return [raised.get(n) or self._side_road(n) for n in range(len(self.spec.side_roads))]

    @cached_property
    def raised_side_roads(self) -> dict[int, Road]:
        """Those whose lines have heights, by their index. The others lie on the land."""
        if self.flat or self._is_sketch:
            return {}
        return self._raised(range(len(self.spec.side_roads))) | self._bridging

    @cached_property
    def barred(self) -> set[int]:
        """The indices of the side roads that barriers close."""
        if not self.spec.barriers or not self.has_road or self._is_sketch:
            return set()
        sides = enumerate(self.spec.side_roads)
        return {
            n for n, side in sides if side.kind != "pit" or not branch_of(self, self._side_road(n))
        }

    @cached_property
    def barriers(self) -> list[Floats]:
        """Polylines across the mouths of the closed roads. They are among the `walls` too."""
        if not self.barred:
            return []
        closed = [self.side_roads[index] for index in sorted(self.barred)]
        open_roads = [road for n, road in enumerate(self.side_roads) if n not in self.barred]
        return [as_xy(line) for line in barriers_of(self, open_roads, closed)]

    def side_road_with_heights(self, index: int) -> Road:
        """Also if it only lies on the land, or this is a sketch."""
        raised = self.raised_side_roads
        if self._is_sketch and index not in raised and not self.flat:
            raised = self._raised([index])
        road = raised.get(index) or self._side_road(index)
        if self.flat or index in raised:
            return road
        z = self.terrain.heights(*road.line.xy.T)
        return Road(road.center, replace(road.line, z=z, grade=np.gradient(z, road.line.spacing)))

    def check_side_roads(self) -> None:
        """Raises what `side_roads` would, without building the streets that are plainly sound."""
        for index, side in enumerate(self.spec.side_roads):
            places = vectors_of(side.points)
            goes_somewhere = abs(places[-1] - places[0]) > 0.1
            is_short = distances_along(places)[-1] < MAX_LENGTH / 2
            if not (side.kind == "street" and goes_somewhere and is_short):
                self._side_road(index)

    @cached_property
    def branches(self) -> dict[int, Branch]:
        """The side roads on which a lap is followed, by their number in a `RoadPosition`."""
        found = {
            index + 1: branch_of(self, self.side_roads[index])
            for index, side in enumerate(self.spec.side_roads)
            if self.has_road and side.is_link and index not in self.barred
        }
        return {number: branch for number, branch in found.items() if branch}

    @cached_property
    def props(self) -> tuple[Prop, ...]:
        """The spec's own, then the cones of a gymkhana."""
        return self.spec.props + (cones_of(self.spec.gymkhana) if self.spec.gymkhana else ())

    @cached_property
    def patches(self) -> tuple[Patch, ...]:
        """The spec's own, over a paved lot if a gymkhana has none."""
        patches = self.spec.patches
        if self.has_road or any(patch.road for patch in patches):
            return patches
        lot = Patch(surface=self.spec.surface, road=True, points=lot_around(self.line.places))
        return (lot, *patches)

    @cached_property
    def zones(self) -> list[ZoneShape]:
        return [self._zone_shape(zone, number) for number, zone in enumerate(self.spec.zones, 1)]

    @cached_property
    def walls(self) -> list[Floats]:
        """Polylines along the middle of each wall: the spec's own, those on edges, and barriers."""
        return [wall for wall, _ in self._walls]

    @cached_property
    def wall_levels(self) -> list[int]:
        return [level for _, level in self._walls]

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """The least x and y, then the greatest, of the course and what is driven past on it.

        A town's streets are left out: beside them the course would be a speck.
        """
        spec = self.spec
        side_roads = [road for road in spec.side_roads if road.kind != "street"]
        outlines = (spec.walls, self.patches, spec.zones, side_roads)
        drawn = [point for shapes in outlines for shape in shapes for point in shape.points]
        x, y = np.vstack((*self.edges, as_xy(vectors_of((*drawn, *self.props, *spec.clips))))).T
        return float(x.min()), float(y.min()), float(x.max()), float(y.max())

    @cached_property
    def _ground(self) -> GroundMap:
        """On the lowest level."""
        patches = [GroundPolygon(vectors_of(p.points), p.surface, p.road) for p in self.patches]
        if not patches:
            return self._road_by_level[0]
        return GroundMap(self._road_polygons(0) + patches, self.spec.runoff)

    @cached_property
    def _road_by_level(self) -> list[GroundMap]:
        """Without patches."""
        levels = range(self.levels)
        return [GroundMap(self._road_polygons(level), self.spec.runoff) for level in levels]

    @cached_property
    def _walls(self) -> list[tuple[Floats, int]]:
        walls = [(vectors_of(wall.points), 0) for wall in self.spec.walls]
        sides = enumerate(self.spec.side_roads)
        walled = [i for i, side in sides if any(point.walls != "none" for point in side.points)]
        roads = [self, *(self.side_roads[n] for n in sorted({*walled, *self._bridging}))]
        for road in roads:
            line = road.line
            if line.wall_left.any() or line.wall_right.any() or line.level.any():
                for level in distinct(line.level):
                    paved = (
                        GroundMap([], "grass") if self._is_sketch else self._road_by_level[level]
                    )
                    built = edge_walls(line, road.closed, level, paved)
                    walls += [(wall, level) for wall in built]
        return [(as_xy(wall), level) for wall, level in walls] + [
            (wall, 0) for wall in self.barriers
        ]

    @cached_property
    def _network(self) -> RoadNetwork:
        return RoadNetwork(self, self.branches)

    def _road_at(self, position: RoadPosition) -> tuple[Road, float]:
        """The road that a position is on, and the distance along that road."""
        branch = self.branches.get(position.road)
        if branch is None:
            return self, position.distance
        return branch.road, branch.distance_at(position.distance, self)

    def _raised(self, indices: Iterable[int]) -> dict[int, Road]:
        sides = {index: self.spec.side_roads[index] for index in indices}
        wanted = {
            n: (side, self._side_road(n))
            for n, side in sides.items()
            if side.is_link or side.has_heights
        }
        return with_heights(self.line, wanted) if wanted else {}

    def _with_levels(self) -> dict[int, Road]:
        """Find the bridges. Gives the side roads that may be on one, or under one."""
        sides = enumerate(self.spec.side_roads)
        links = [index for index, side in sides if side.is_link]
        may_bridge = any(self.spec.side_roads[index].has_heights for index in links)
        raised = self._raised(links) if may_bridge and not self._is_sketch else {}
        if raised or self.line.z.any():
            roads = [self, *raised.values()]
            levels = deck_levels([road.line for road in roads], self.closed)
            for road, level in zip(roads, levels, strict=True):
                road.line = replace(road.line, level=level)
        return raised

    def _is_under_deck(self, position: RoadPosition, distance: float) -> bool:
        return bool(self.locator.level_at(distance if position.road else position.distance))

    def _side_road(self, index: int) -> Road:
        side = self.spec.side_roads[index]
        try:
            road = side_road(side, self.spec.surface)
            check_length(road.length)
        except SandboxError as error:
            raise SandboxError(f"Side road {index + 1}: {error}") from None
        return road

    def _road_polygons(self, level: int) -> list[GroundPolygon]:
        """The main road comes last, and so covers the others."""
        polygons = [each for road in self.side_roads for each in road.polygons_on(level, True)]
        return polygons + self.polygons_on(level) if self.has_road else polygons

    def _without_curbs_at_junctions(self, line: Line) -> Line:
        joining = [i for i, side in enumerate(self.spec.side_roads) if side.kind != "street"]
        if not joining:
            return line
        polygons = [polygon for index in joining for polygon in self._side_road(index).polygons()]
        left, right = map(GroundMap(polygons, "grass").on_road, map(as_vectors, self.edges))
        return replace(line, curb_left=line.curb_left & ~left, curb_right=line.curb_right & ~right)

    def _zone_shape(self, zone: Zone, number: int) -> ZoneShape:
        if zone.edge == "none":
            line = vectors_of(zone.points)
            across = 1j * np.exp(1j * np.angle(np.gradient(line))) * zone.depth / 2
            outer, inner = line + across, line - across
        else:
            ends = zone.points[0], zone.points[-1]
            first, last = (round(self.locate(p.x, p.y)[0] / self.line.spacing) for p in ends)
            steps = len(self.line.distance) - 1
            if self.closed:  # the shorter way round, whichever end is given first
                last = first + (last - first + steps // 2) % steps - steps // 2
            samples = np.arange(min(first, last), max(first, last, min(first, last) + 1) + 1)
            samples = samples % steps if self.closed else samples.clip(0, steps)
            side = int(zone.edge == "right")
            line = outer = as_vectors(self.edges[side])[samples]
            inner = (
                line + (1j if side else -1j) * np.exp(1j * self.line.heading[samples]) * zone.depth
            )
        outline = as_xy(np.append(outer, inner[::-1]))
        label = zone.name or f"Zone {number}"
        return ZoneShape(label, as_xy(line), outline, zone.depth, zone.weight)


shared_track = lru_cache(2)(Track)
"""For many runs on one track, which then lay out its ground and scenery only once."""
