"""The edits of a track's layouts, each a pure function like those in `edits`."""

from itertools import count
from math import ceil
from typing import Any

import numpy as np
import shapely

from sandbox.core.errors import SandboxError
from sandbox.editor.nodes import new_spec, placed, revised
from sandbox.track.arrays import runs
from sandbox.track.compiled import Track
from sandbox.track.layouts import OWN_KEYS, laid_out, road_map
from sandbox.track.reversing import sides_swapped
from sandbox.track.spec import MAX_VIA, Layout, Place, TrackSpec, layout_key, venue_of

_VIA_SPACING = 120.0
"""Between the places that pin down a whole road: about a city block."""
_JUNCTION = 16.0
"""A place this near a junction may fall on the wrong one of its roads."""


def with_layout(venue: TrackSpec, index: int, **fields: Any) -> TrackSpec:
    layouts = list(venue.layouts)
    layouts[index] = revised(layouts[index], **fields)
    return _event_following(venue, revised(venue, layouts=layouts), index + 1)


def with_main(venue: TrackSpec, **fields: Any) -> TrackSpec:
    return _event_following(venue, revised(venue, **fields), 0)


def _event_following(old: TrackSpec, new: TrackSpec, number: int) -> TrackSpec:
    """An event stays on a layout that is renamed."""
    event = old.event
    if event and event.layout and layout_key(event.layout) == layout_key(old.layout_names[number]):
        return revised(new, event=revised(event, layout=new.layout_names[number]))
    return new


def with_new_layout(venue: TrackSpec, **fields: Any) -> TrackSpec:
    taken = set(map(layout_key, venue.layout_names))
    names = (f"Layout {number}" for number in count(len(taken) + 1))
    name = next(name for name in names if layout_key(name) not in taken)
    layout = new_spec(Layout, **{"name": name, "via": (), "closed": venue.closed} | fields)
    return revised(venue, layouts=(*venue.layouts, layout))


def without_layout(venue: TrackSpec, index: int) -> TrackSpec:
    if venue.event and layout_key(venue.event.layout or "") == layout_key(
        venue.layouts[index].name
    ):
        raise SandboxError("The track’s event is driven on this layout. Remove the event first.")
    return revised(venue, layouts=venue.layouts[:index] + venue.layouts[index + 1 :])


def with_layout_reversed(venue: TrackSpec, index: int) -> TrackSpec:
    old = venue.layouts[index]
    ends = {"run_up": old.run_out, "run_out": old.run_up}
    zones = [sides_swapped(zone) for zone in old.zones]
    return with_layout(venue, index, reverse=not old.reverse, zones=zones, **ends)


def with_course(course: TrackSpec, index: int) -> TrackSpec:
    """The track that an edited course belongs to. Its zones and lines go to its layout."""
    return with_layout(venue_of(course), index, **{key: getattr(course, key) for key in OWN_KEYS})


def with_main_layout(venue: TrackSpec, index: int) -> TrackSpec:
    """A layout becomes the main road, whose points can be edited, and the main road a layout."""
    if venue.is_blank:
        raise SandboxError("Draw a road first.")
    layouts, course = list(venue.layouts), laid_out(venue, venue.layouts[index])
    via = _via_along(Track(venue), road_map(course).junctions)
    own = {key: getattr(venue, key) for key in OWN_KEYS}
    name = layouts[index].name
    layouts[index] = new_spec(Layout, name=venue.layout_name, via=via, **own)
    event = venue.event and revised(venue.event, layout=venue.event.layout or venue.layout_name)
    return revised(course, event=event, layout_name=name, layouts=layouts)


def _via_along(track: Track, junctions: list[complex]) -> list[Place]:
    """Places that pin a route to a road: its start, and some between each junction and the next."""
    places = track.line.places
    mouths = shapely.STRtree([shapely.Point(at.real, at.imag) for at in junctions])
    is_clear = np.ones(len(places), dtype=bool)
    is_clear[mouths.query(shapely.points(track.line.xy), "dwithin", _JUNCTION)[0]] = False
    is_clear |= not is_clear.any()
    apart = min(_VIA_SPACING, track.length / 4) / track.line.spacing
    samples = [int(is_clear.argmax()) if track.closed else 0]
    for start, stop in runs(is_clear):
        samples += np.linspace(start, stop, ceil((stop - start) / apart) + 2, dtype=int)[
            1:-1
        ].tolist()
    samples += [] if track.closed else [len(places) - 1]
    kept = np.linspace(0, len(samples) - 1, min(len(samples), MAX_VIA)).round().astype(int)
    return [placed(Place, complex(places[samples[n]])) for n in kept]
