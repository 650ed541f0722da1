"""Turns a layout of a track, in either direction, into a course of its own.

A course is an ordinary `TrackSpec` with its own fingerprint, so records, replays, robots and the
renderer know nothing of layouts. Its `origin` leads back to the track, whose scenery it shares.
"""

from functools import lru_cache

from pydantic import ValidationError

from sandbox.core.errors import SandboxError
from sandbox.track.arrays import vectors_of
from sandbox.track.compiled import Track
from sandbox.track.paving import Paved, paved
from sandbox.track.reversing import reversed_road
from sandbox.track.routing import NoRoute, RoadMap
from sandbox.track.spec import REPLACED, Layout, Origin, Place, TrackSpec, layout_key, venue_of

_ROAD_KEYS = ("closed", "width", "surface", "points", "side_roads", "spread_profile", "terrain")
"""All that a route depends on."""
OWN_KEYS = ("closed", "barriers", "run_up", "run_out", "clips", "zones")
"""What a layout has in place of the track's."""


def course_of(spec: TrackSpec, layout: str | None = None, reverse: bool = False) -> TrackSpec:
    """`spec` is a track or any of its courses. The main layout, forward, is the track itself."""
    venue = venue_of(spec)
    chosen = find_layout(venue, layout)
    if chosen is None and not reverse:
        return venue
    course = laid_out(venue, chosen) if chosen else venue
    name = chosen.name if chosen else venue.layout_name
    origin = Origin(layout=name, reverse=reverse, **{key: getattr(venue, key) for key in REPLACED})
    ending = (f": {name}" if chosen else "") + (" (reverse)" if reverse else "")
    changes = {"origin": origin, "name": venue.name[: 80 - len(ending)] + ending}
    return (reversed_road(course) if reverse else course).model_copy(update=changes)


def choice_of(spec: TrackSpec) -> tuple[str, bool]:
    """The layout and the direction with which `course_of` gives this course."""
    return (spec.origin.layout, spec.origin.reverse) if spec.origin else (spec.layout_name, False)


def find_layout(spec: TrackSpec, name: str | None) -> Layout | None:
    """None stands for the main road."""
    if name is None or layout_key(name) == layout_key(spec.layout_name):
        return None
    for layout in spec.layouts:
        if layout_key(layout.name) == layout_key(name):
            return layout
    known = ", ".join(f'"{each}"' for each in spec.layout_names)
    raise SandboxError(f'{venue_of(spec).name} has no layout "{name[:80]}"; choose from {known}')


def laid_out(venue: TrackSpec, layout: Layout) -> TrackSpec:
    """With the layout as its main road, and every other road as a side road."""
    try:
        if not venue.has_road:
            raise NoRoute("A gymkhana has no roads.")
        points, side_roads = _paved(_roads_of(venue), layout.via, layout.closed)
        roads = {"points": points, "side_roads": side_roads, "spread_profile": False}
        course = TrackSpec.model_validate(dict(venue) | roads | {"closed": layout.closed})
    except NoRoute as error:
        error.args = (f'Layout "{layout.name}": {error.reason}',)
        raise
    except ValidationError:
        raise NoRoute(f'Layout "{layout.name}" is past the limits of a track.') from None
    course = reversed_road(course) if layout.reverse else course
    return course.model_copy(update={key: getattr(layout, key) for key in OWN_KEYS})


def road_map(venue: TrackSpec) -> RoadMap:
    return _mapped(_roads_of(venue))[1]


def _roads_of(venue: TrackSpec) -> TrackSpec:
    """So that what was worked out for a track still serves once its scenery has changed."""
    return TrackSpec.model_construct(name="", **{key: getattr(venue, key) for key in _ROAD_KEYS})


@lru_cache(2)
def _mapped(roads: TrackSpec) -> tuple[Track, RoadMap]:
    track = Track(roads)
    return track, RoadMap(track)


@lru_cache(32)
def _paved(roads: TrackSpec, via: tuple[Place, ...], closed: bool) -> Paved:
    (track, road_map), places = _mapped(roads), vectors_of(via).tolist()
    route = road_map.route(places, closed)
    return paved(track, route, closed, places[0])
