"""Turns a place where the road crosses itself into a bridge."""

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.editor.edits import with_point
from sandbox.editor.road_profile import HeightProfile
from sandbox.track.bridges import CLEARANCE, Crossing, find_crossings
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec

_HEADROOM = CLEARANCE + 1.0
_RAMP_GRADE = 0.1
_MOST_TRIES = 4
_NEAR_POINT = 8.0
"""A point this near the crossing is raised, rather than a new one added beside it."""


def unbridged(track: Track) -> list[Crossing]:
    """Stretches that only run side by side do not count."""
    places = track.line.places
    found = find_crossings(track.line, track.length if track.closed else None)
    return [c for c in found if not c.is_bridge and abs(places[c.upper] - places[c.lower]) < 1]


def with_bridge(track: Track, near: complex) -> tuple[TrackSpec, int]:
    """At the crossing nearest to a place. Also gives the index of the point on the bridge."""
    crossings, line = unbridged(track), track.line
    if not crossings:
        raise SandboxError("First draw the road across itself.")
    crossing = min(crossings, key=lambda each: abs(line.places[each.upper] - near))
    lower, upper = crossing.lower, crossing.upper
    if crossing.clearance < 0.1:  # level, so the stretch farther from the start line climbs
        lower, upper = sorted((lower, upper), key=lambda n: min(n, len(line.z) - n))
    below = line.distance.item(lower)
    track, index = _with_point_near(track, upper)
    for _ in range(_MOST_TRIES):  # the slopes up to the bridge may lift the road below it too
        floor = float(np.interp(below, track.line.distance, track.line.z))
        heights = _ramps(track, index, floor + _HEADROOM)
        track = Track(HeightProfile(track).changed("z", heights))
        if len(unbridged(track)) < len(crossings):
            return track.spec, index
    raise SandboxError("The road below rises with the bridge. Give a point beside it a height.")


def _ramps(track: Track, index: int, top: float) -> dict[int, float]:
    """The heights of the bridge's point, and of those around it that would make it too steep."""
    gaps = np.abs(track.point_distances - track.point_distances[index])
    gaps = np.minimum(gaps, track.length - gaps) if track.closed else gaps
    least = (top - _RAMP_GRADE * gaps).round(1).tolist()
    points = enumerate(track.spec.points)
    return {n: least[n] for n, p in points if n == index or (p.z is not None and p.z < least[n])}


def _with_point_near(track: Track, sample: int) -> tuple[Track, int]:
    gaps = np.abs(track.point_distances - track.line.distance[sample])
    if gaps.min() < _NEAR_POINT:
        return track, int(gaps.argmin())
    index = int(track.line.stretch[sample]) + 1
    return Track(with_point(track.spec, index, complex(track.line.places[sample]))), index
