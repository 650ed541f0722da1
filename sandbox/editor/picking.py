"""What lies under the pointer, and the stretch of road that a drag covers."""

from collections.abc import Container
from math import remainder
from typing import NamedTuple

import numpy as np

from sandbox.core.maths import Pose, clamp
from sandbox.editor.document import Document
from sandbox.editor.layers import nodes_at
from sandbox.editor.nodes import Node, Selection
from sandbox.editor.pointer import MapPointer
from sandbox.track.arrays import Floats, Indices, Vectors, as_vectors
from sandbox.track.compiled import Track
from sandbox.track.road import Road, side_road
from sandbox.track.spec import TrackSpec

_VERGE = 3.0
"""Meters beside the road that still count as pointing at it."""
_CAR_ROOM = 2.0
"""Meters from the edge at which a test drive may start."""


class RoadSpot(NamedTuple):
    """A position in road coordinates."""

    distance: float
    offset: float
    stretch: int
    """The index of the point at which the stretch begins."""
    middle: complex
    """The center line at this distance."""
    beyond_edge: float
    """Negative on the road."""

    @property
    def side(self) -> str:
        return "left" if self.offset >= 0 else "right"


def road_spot(track: Track, at: complex, near: float | None = None) -> RoadSpot:
    """The nearest place on the road. `near` keeps a drag on its own branch at a crossing."""
    distance, offset = track.locate(at.real, at.imag, near)
    left, right = track.widths_at(distance)
    middle = road_position(track, distance)
    beyond_edge = abs(at - middle) - (left if offset >= 0 else right)
    return RoadSpot(distance, offset, stretch_at(track, distance), middle, beyond_edge)


def stretch_at(track: Track, distance: float) -> int:
    stretch = int(np.searchsorted(track.point_distances, distance, side="right")) - 1
    return min(max(stretch, 0), len(track.point_distances) - (1 if track.closed else 2))


def road_under(track: Track | None, pointer: MapPointer) -> RoadSpot | None:
    if track is None or not track.has_road:
        return None
    spot = road_spot(track, pointer.at)
    return spot if spot.beyond_edge <= max(_VERGE, pointer.reach) else None


def side_road_under(document: Document, at: complex) -> complex | None:
    """The middle of the side road that covers a place."""
    shapes = document.layers.shapes(document.spec, "side_roads")
    if document.track is None or not len(shapes.starts):
        return None
    piece = _distances_to_pieces(at, shapes.starts, shapes.ends).argmin()
    road = side_road(document.spec.side_roads[shapes.piece_nodes[piece, 0]], document.spec.surface)
    distance, _, outside = road.locator.locate(at.real, at.imag, None)
    return road_position(road, distance) if outside <= 0 else None


def start_under(track: Track, pointer: MapPointer) -> Pose:
    """Where a test drive begins: under the pointer but well on the road, facing along it."""
    spot = road_spot(track, pointer.at)
    left, right = (max(side - _CAR_ROOM, 0.0) for side in track.widths_at(spot.distance))
    return track.pose_at(spot.distance, clamp(spot.offset, -right, left))


def distance_by_road(track: Track, start: float, end: float) -> float:
    """The shorter way round a loop, and negative against the driving direction."""
    return remainder(end - start, track.length) if track.closed else end - start


def road_position(road: Road, distance: float, offset: float = 0.0) -> complex:
    pose = road.pose_at(distance, offset)
    return complex(pose.x, pose.y)


def node_under(
    document: Document, pointer: MapPointer, layers: Container[str] | None = None
) -> Node | None:
    close = []
    for layer in document.layers.editable:
        if layers is None or layer in layers:
            shapes = document.layers.shapes(document.spec, layer)
            gaps = np.abs(shapes.places - pointer.at)
            close += _within_reach(pointer, layer, gaps, shapes.nodes)
    return min(close)[1] if close else None


def index_for(spec: TrackSpec, track: Track | None, at: complex) -> int:
    """Where new points join the road: at the end of an open one, or in a loop's nearest stretch."""
    return road_spot(track, at).stretch + 1 if track and track.closed else len(spec.points)


def outline_under(document: Document, pointer: MapPointer) -> Node | None:
    """The corner that begins the piece of an outline under the pointer."""
    at, close = pointer.at, []
    for layer in document.layers.editable:
        shapes = document.layers.shapes(document.spec, layer)
        gaps = _distances_to_pieces(at, shapes.starts, shapes.ends)
        close += _within_reach(pointer, layer, gaps, shapes.piece_nodes)
    if document.track and "zones" in document.layers.editable:
        for item, zone in enumerate(document.track.zones):
            gap = np.abs(as_vectors(zone.outline) - at).min()
            if document.spec.zones[item].edge != "none" and gap <= pointer.reach:
                close.append((gap, Node("zones", item)))
    return min(close)[1] if close else None


def nodes_within(document: Document, corner: complex, opposite: complex) -> Selection:
    left, right = sorted((corner.real, opposite.real))
    bottom, top = sorted((corner.imag, opposite.imag))
    found: set[Node] = set()
    for layer in document.layers.editable:
        shapes = document.layers.shapes(document.spec, layer)
        x, y = shapes.places.real, shapes.places.imag
        inside = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
        found.update(nodes_at(layer, shapes.nodes[inside]))
    return frozenset(found)


def _within_reach(
    pointer: MapPointer, layer: str, gaps: Floats, rows: Indices
) -> list[tuple[float, Node]]:
    close = gaps <= pointer.reach
    return list(zip(gaps[close].tolist(), nodes_at(layer, rows[close]), strict=True))


def _distances_to_pieces(at: complex, starts: Vectors, ends: Vectors) -> Floats:
    along = ends - starts
    share = ((at - starts) / np.where(along == 0, 1, along)).real.clip(0, 1)
    return np.asarray(np.abs(starts + along * share - at))


class RoadSweep:
    """The road between the press and the pointer, the way that the pointer went."""

    def __init__(self, track: Track, start: RoadSpot) -> None:
        self.track = track
        self.start = self._last = start
        self.travel = 0.0
        """Meters from the start; negative against the driving direction."""

    def follow(self, at: complex) -> None:
        spot = road_spot(self.track, at, self._last.distance)
        self.travel += distance_by_road(self.track, self._last.distance, spot.distance)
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


def edge(track: Track, side: str, samples: Indices) -> list[complex]:
    return list(as_vectors(track.edges[side == "right"])[samples].tolist())


def stretch_samples(track: Track, stretch: int) -> Indices:
    return np.flatnonzero(track.line.stretch == stretch)


def stretch_outline(track: Track, stretch: int) -> list[complex]:
    samples = stretch_samples(track, stretch)
    return edge(track, "left", samples) + edge(track, "right", samples[::-1])


def edge_beside(track: Track, spot: RoadSpot) -> complex:
    return edges_at(track, spot.distance)[spot.side == "right"]


def edges_at(track: Road, distance: float) -> list[complex]:
    """The left edge and the right."""
    left, right = track.widths_at(distance)
    return [road_position(track, distance, offset) for offset in (left, -right)]
