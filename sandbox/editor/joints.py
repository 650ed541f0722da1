"""Keeps the ends of side roads, and the places of layouts, on a road that moves."""

from typing import NamedTuple

import numpy as np
import shapely

from sandbox.core.errors import SandboxError
from sandbox.editor.nodes import put_at
from sandbox.track.arrays import Floats, Indices, Vectors, as_xy, vectors_of
from sandbox.track.centerline import CenterLine
from sandbox.track.compiled import Track, center_line
from sandbox.track.junctions import JOINED_WITHIN
from sandbox.track.road import Road, side_road
from sandbox.track.spec import Place, TrackSpec

_STILL = 0.05
"""Meters that a road may move under a joint before the joint follows."""
_SEARCH_STEP = 4.0


class _Address(NamedTuple):
    key: str
    """`side_roads` or `layouts`."""
    item: int
    point: int


class _Held(NamedTuple):
    """The joints on one road."""

    addresses: list[_Address]
    places: Vectors
    stretch: Indices
    share: Floats
    offset: Floats


class Joints:
    """Those of one track, from which any number of edits may be tried."""

    def __init__(self, track: Track) -> None:
        self.track, self._before = track, track.spec
        self._held: dict[int, _Held] = {}

    def kept(self, spec: TrackSpec) -> TrackSpec:
        """An edit of the track, with the joints that it left alone back on their roads."""
        before = self._before
        counts = [(len(each.side_roads), len(each.layouts)) for each in (before, spec)]
        if counts[0] != counts[1] or counts[0] == (0, 0) or not spec.points or not before.points:
            return spec
        try:
            if spec.points != before.points:
                spec = self._followed(spec, 0, center_line(spec))
            for number, old in enumerate(before.side_roads, 1):
                new = spec.side_roads[number - 1]
                if new is not old and new.is_link and new.points != old.points:
                    spec = self._followed(spec, number, side_road(new, spec.surface).center)
        except SandboxError:  # for now there is no road to follow
            pass
        return spec

    def _followed(self, spec: TrackSpec, number: int, center: CenterLine) -> TrackSpec:
        held = self._held_by(number)
        if not held.addresses:
            return spec
        old, new = (vectors_of(_points_of(each, number)) for each in (self._before, spec))
        is_reshaped = len(old) == len(new) and set(old.tolist()) != set(new.tolist())
        if is_reshaped:
            spans = np.diff(center.point_distances, append=center.length)
            distance = center.point_distances[held.stretch] + held.share * spans[held.stretch]
        else:
            distance = _nearest(center, held.places)
        if not (is_reshaped and (old != new).all()):  # moved as a whole, it carries them along
            distance = _abreast(center, held.places, distance)
        middle, heading = center.at(distance)
        has_moved = np.abs(np.abs(held.places - middle) - np.abs(held.offset)) > _STILL
        places = middle + 1j * np.exp(1j * heading) * held.offset
        for index in np.flatnonzero(has_moved).tolist():
            spec = self._with_place(spec, held.addresses[index], complex(places[index]))
        return spec

    def _with_place(self, spec: TrackSpec, address: _Address, at: complex) -> TrackSpec:
        key, item, point = address
        name = "points" if key == "side_roads" else "via"
        items = list(getattr(spec, key))
        places = list(getattr(items[item], name))
        if not places or places[min(point, len(places) - 1)] != _place_at(self._before, address):
            return spec
        point = min(point, len(places) - 1)
        places[point] = put_at(places[point], at)
        items[item] = items[item].model_copy(update={name: tuple(places)})
        return spec.model_copy(update={key: tuple(items)})

    def _held_by(self, number: int) -> _Held:
        if number not in self._held:
            spec = self._before
            road = side_road(spec.side_roads[number - 1], spec.surface) if number else self.track
            others = (item for item in range(len(spec.side_roads)) if item != number - 1)
            addresses = [_Address("side_roads", item, end) for item in others for end in (0, -1)]
            for item, layout in enumerate(spec.layouts):
                addresses += [_Address("layouts", item, n) for n in range(len(layout.via))]
            places = vectors_of(_place_at(spec, address) for address in addresses)
            self._held[number] = _on_road(road, addresses, places)
        return self._held[number]


def _points_of(spec: TrackSpec, number: int) -> tuple[Place, ...]:
    return spec.side_roads[number - 1].points if number else spec.points


def _place_at(spec: TrackSpec, address: _Address) -> Place:
    key, item, point = address
    return (
        spec.side_roads[item].points[point]
        if key == "side_roads"
        else spec.layouts[item].via[point]
    )


def _on_road(road: Road, addresses: list[_Address], places: Vectors) -> _Held:
    reach = max(road.line.left.max(), road.line.right.max()) + JOINED_WITHIN
    line = shapely.LineString(road.line.xy)
    shapely.prepare(line)
    near = np.flatnonzero(shapely.dwithin(line, shapely.points(as_xy(places)), reach))
    found = np.reshape([road.locator.locate(x, y, None) for x, y in as_xy(places[near])], (-1, 3))
    is_on = found[:, 2] <= JOINED_WITHIN
    near, (distance, offset, _) = near[is_on], found[is_on].T
    stretch = np.searchsorted(road.point_distances, np.asarray(distance), side="right") - 1
    spans = np.maximum(np.diff(road.point_distances, append=road.length), 1e-9)
    share = (distance - road.point_distances[stretch]) / spans[stretch]
    return _Held([addresses[index] for index in near], places[near], stretch, share, offset)


def _nearest(center: CenterLine, places: Vectors) -> Floats:
    distances = np.arange(0, center.length, _SEARCH_STEP)
    middles, _ = center.at(distances)
    return np.array([distances[np.abs(middles - place).argmin()] for place in places])


def _abreast(center: CenterLine, places: Vectors, distance: Floats) -> Floats:
    """From distances nearby to those beside the places, so that a joint does not slide along."""
    for _ in range(3):
        middle, heading = center.at(distance)
        distance = distance + ((places - middle) * np.exp(-1j * heading)).real.clip(-15, 15)
        distance = distance % center.length if center.closed else distance.clip(0, center.length)
    return distance
