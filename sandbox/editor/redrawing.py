"""Replaces a part of the road, and leaves the rest where and as it was."""

from collections.abc import Sequence
from math import remainder

import numpy as np

from sandbox.editor.edits import point_after
from sandbox.editor.nodes import position, revised
from sandbox.editor.picking import distance_by_road, road_position, stretch_at
from sandbox.editor.road_profile import values_at
from sandbox.track.arrays import distances_along, turn_at, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.elevation import has_lone_hill
from sandbox.track.spec import Point, TrackSpec

_LEAD = 4.0
"""The new part follows the old for this many meters at each end, which holds the heading there."""

Station = tuple[float, Point]
"""A point, with its distance along the old road."""


def redrawn(track: Track, start: float, end: float, drawn: Sequence[Point]) -> TrackSpec:
    """Put new points between two distances, the shorter way round a loop.

    They take over the widths, walls, surfaces and heights of the part that they replace.
    """
    span = distance_by_road(track, start, end)
    if span < 0:
        start, span, drawn = end, -span, drawn[::-1]
    stations = _stations(track, (start, (start + span) % track.length))
    new = _new_part(track, start, span, drawn)
    if start + span > track.length:  # over the start line, which moves to the nearest new point
        kept = [point for at, point in stations if start + span - track.length < at < start]
        line = position(track.spec.points[0])
        first = min(range(len(new)), key=lambda index: abs(position(new[index]) - line))
        return revised(track.spec, points=new[first:] + kept + new[:first])
    before = [point for at, point in stations if at < start]
    after = [point for at, point in stations if at > start + span]
    return revised(track.spec, points=before + new + after)


def _new_part(track: Track, start: float, span: float, drawn: Sequence[Point]) -> list[Point]:
    lead, end = min(_LEAD, span / 4), start + span
    opening = [_old_point(track, at) for at in (start, start + lead)]
    closing = [_old_point(track, at) for at in (end - lead, end)]
    along = distances_along(vectors_of(drawn))
    room = track.spec.width + lead
    middle = [
        revised(_old_point(track, start + span * at / along[-1]), x=point.x, y=point.y)
        for at, point in zip(along.tolist(), drawn, strict=True)
        if room < at < along[-1] - room
    ]
    closing[-1] = revised(closing[-1], straight=_is_straight(track, end))
    return opening + middle + closing


def _stations(track: Track, cuts: tuple[float, float]) -> list[Station]:
    """The old points, such that the road up to each cut no longer depends on those beyond it.

    A corner's arc hangs on its tip and on both neighbors. One that is cut becomes plain points.
    """
    stations: list[Station] = []
    is_lone_hill = has_lone_hill(track.spec)
    for index, point in enumerate(track.spec.points):
        at, reach = track.point_distances.item(index), _half_arc(track, index)
        if is_lone_hill:  # with more heights beside it, it would spread over the whole road
            point = revised(point, z=values_at(track, "z", np.array(at)).item())
        if any(abs(remainder(cut - at, track.length)) < reach for cut in cuts):
            ends = (at - reach) % track.length, (at + reach) % track.length
            first, apex, last = (_old_point(track, each) for each in (ends[0], at, ends[1]))
            stations += [(ends[0], first), (at, apex), (ends[1], revised(last, straight=True))]
        elif not reach and not point.straight and _is_straight(track, at):
            stations.append((at, revised(point, straight=True)))
        else:
            stations.append((at, point))
    return sorted(stations, key=lambda station: station[0])


def _half_arc(track: Track, index: int) -> float:
    points = track.spec.points
    before, tip, after = (position(points[(index + n) % len(points)]) for n in (-1, 0, 1))
    return float(track.corner_radii.item(index) * abs(turn_at(before, tip, after)) / 2)


def _is_straight(track: Track, distance: float) -> bool:
    """Whether it is on a true straight, as marked or as a corner at either end makes it."""
    points, stretch = track.spec.points, stretch_at(track, distance)
    ends = stretch, (stretch + 1) % len(points)
    apart = (remainder(distance - track.point_distances.item(i), track.length) for i in ends)
    if any(abs(gap) < _half_arc(track, i) for gap, i in zip(apart, ends, strict=True)):
        return False
    return points[stretch].straight or any(track.corner_radii[i] > 0 for i in ends)


def _old_point(track: Track, distance: float) -> Point:
    """A plain point on the old road, with all that the road has there."""
    distance = distance % track.length if track.closed else distance
    point = point_after(track.spec, stretch_at(track, distance), road_position(track, distance))
    z, bank = (values_at(track, field, np.array([distance])).item() for field in ("z", "bank_deg"))
    return revised(
        point,
        straight=False,
        z=z if track.line.z.any() else None,
        bank_deg=bank if track.line.bank.any() else None,
    )
