"""What lies under the pointer, and the stretch of road that a drag covers."""

from collections.abc import Container
from itertools import pairwise
from math import remainder
from typing import NamedTuple

import numpy as np
from pymunk import Vec2d

from sandbox.core.maths import Pose, clamp
from sandbox.editor.nodes import OUTLINE_LAYERS, Node, Selection, nodes
from sandbox.editor.pointer import MapPointer
from sandbox.track.arrays import Indices
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec

VERGE = 3.0
"""Meters beside the road that still count as pointing at it."""
_CAR_ROOM = 2.0


class RoadSpot(NamedTuple):
    """A position in road coordinates."""

    distance: float
    offset: float
    stretch: int
    """The index of the point at which the stretch begins."""
    middle: Vec2d
    """The center line at this distance."""
    beyond_edge: float
    """Negative on the road."""

    @property
    def side(self) -> str:
        return "left" if self.offset >= 0 else "right"


def road_spot(track: Track, at: Vec2d, near: float | None = None) -> RoadSpot:
    """The nearest place on the road. `near` keeps a drag on its own branch at a crossing."""
    distance, offset = track.locate(at.x, at.y, near)
    left, right = track.widths_at(distance)
    middle = road_position(track, distance)
    beyond_edge = at.get_distance(middle) - (left if offset >= 0 else right)
    stretch = int(np.searchsorted(track.point_distances, distance, side="right")) - 1
    last = len(track.spec.points) - (1 if track.closed else 2)
    return RoadSpot(distance, offset, min(max(stretch, 0), last), middle, beyond_edge)


def road_under(track: Track | None, pointer: MapPointer) -> RoadSpot | None:
    if track is None:
        return None
    spot = road_spot(track, pointer.at)
    return spot if spot.beyond_edge <= max(VERGE, pointer.reach) else None


def start_under(track: Track, pointer: MapPointer) -> Pose:
    """Where a test drive begins: under the pointer but well on the road, facing along it."""
    spot = road_spot(track, pointer.at)
    left, right = (max(side - _CAR_ROOM, 0.0) for side in track.widths_at(spot.distance))
    return track.pose_at(spot.distance, clamp(spot.offset, -right, left))


def road_position(track: Track, distance: float, offset: float = 0.0) -> Vec2d:
    pose = track.pose_at(distance, offset)
    return Vec2d(pose.x, pose.y)


def node_under(
    spec: TrackSpec, pointer: MapPointer, layers: Container[str] | None = None
) -> Node | None:
    x, y = pointer.at
    reach = pointer.reach
    close = [
        (pointer.at.get_distance((place.x, place.y)), node)
        for node, place in nodes(spec)
        if abs(place.x - x) <= reach
        and abs(place.y - y) <= reach
        and (layers is None or node.layer in layers)
    ]
    return min(close)[1] if close else None


def index_for(spec: TrackSpec, track: Track | None, at: Vec2d) -> int:
    """Where new points join the road: at the end of an open one, or in a loop's nearest stretch."""
    return road_spot(track, at).stretch + 1 if track and track.closed else len(spec.points)


def outline_under(spec: TrackSpec, pointer: MapPointer) -> Node | None:
    """The corner that begins the piece of a wall, a patch or a zone under the pointer."""
    for layer in OUTLINE_LAYERS:
        for item, outline in enumerate(getattr(spec, layer)):
            corners = [complex(place.x, place.y) for place in outline.points]
            corners += corners[:1] if layer == "patches" else []
            for corner, (start, end) in enumerate(pairwise(corners)):
                if _distance_to_piece(complex(*pointer.at), start, end) <= pointer.reach:
                    return Node(layer, item, corner)
    return None


def nodes_within(spec: TrackSpec, corner: Vec2d, opposite: Vec2d) -> Selection:
    left, right = sorted((corner.x, opposite.x))
    bottom, top = sorted((corner.y, opposite.y))
    return frozenset(
        node for node, place in nodes(spec) if left <= place.x <= right and bottom <= place.y <= top
    )


def _distance_to_piece(at: complex, start: complex, end: complex) -> float:
    share = clamp(((at - start) / (end - start)).real, 0.0, 1.0) if end != start else 0.0
    return abs(start + (end - start) * share - at)


class RoadStretch:
    """The road between the press and the pointer, the way that the pointer went."""

    def __init__(self, track: Track, start: RoadSpot) -> None:
        self.track = track
        self.start = self._last = start
        self.travel = 0.0
        """Meters from the start; negative against the driving direction."""

    def follow(self, at: Vec2d) -> None:
        spot = road_spot(self.track, at, self._last.distance)
        step = spot.distance - self._last.distance
        self.travel += remainder(step, self.track.length) if self.track.closed else step
        self._last = spot

    def samples(self) -> Indices:
        """Into the track's line, in driving order."""
        line = self.track.line
        steps = len(line.distance) - 1
        ends = sorted((self.start.distance, self.start.distance + self.travel))
        first, last = (round(end / line.spacing) for end in ends)
        samples = np.arange(first, min(last, first + steps) + 1)
        return samples % steps if self.track.closed else samples.clip(0, steps)

    def stretches(self) -> set[int]:
        return {self.start.stretch, *self.track.line.stretch[self.samples()[1:-1]].tolist()}


def edge(track: Track, side: str, samples: Indices) -> list[Vec2d]:
    return [Vec2d(x, y) for x, y in track.edges[side == "right"][samples].tolist()]


def stretch_samples(track: Track, stretch: int) -> Indices:
    return np.flatnonzero(track.line.stretch == stretch)


def stretch_outline(track: Track, stretch: int) -> list[Vec2d]:
    samples = stretch_samples(track, stretch)
    return edge(track, "left", samples) + edge(track, "right", samples[::-1])


def edge_beside(track: Track, spot: RoadSpot) -> Vec2d:
    left, right = track.widths_at(spot.distance)
    return road_position(track, spot.distance, left if spot.side == "left" else -right)
