"""Heights and banking: what a point has now, changing it, and the grades that result."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from sandbox.editor.nodes import ROAD, revised, with_layers
from sandbox.editor.picking import distance_by_road
from sandbox.track.arrays import Floats
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec

ProfileField = Literal["z", "bank_deg"]

_SHORTEST_SLOPE = 60.0
"""Meters. A first hill of a few meters then has grades that any car can climb."""
_MOST_SLOPES = 12


class Section(NamedTuple):
    """The road from one point that gives a height to the next."""

    start: float
    end: float
    grade: float
    """The steepest in it, uphill positive."""


def values_at(track: Track, field: ProfileField, distances: Floats) -> Floats:
    line = track.line
    values = line.z if field == "z" else np.degrees(line.bank)
    return np.asarray(np.interp(distances, line.distance, values))


def point_values(track: Track, field: ProfileField) -> Floats:
    """Each point's own, or else what it takes from the points around it."""
    own = np.array([getattr(point, field) for point in track.spec.points], dtype=float)
    return np.where(np.isnan(own), values_at(track, field, track.point_distances), own)


def with_profile(track: Track, field: ProfileField, values: Mapping[int, float]) -> TrackSpec:
    """Give some points a height or a banking.

    A single value would hold for the whole road. So the first one also fixes other points at
    zero, and makes a hill or a banked corner where it is set.
    """
    points = list(track.spec.points)
    if all(getattr(point, field) is None for point in points):
        values = dict.fromkeys(_anchors(track, list(values)), 0.0) | dict(values)
    for index, value in values.items():
        points[index] = revised(points[index], **{field: float(value)})
    return with_layers(track.spec, {ROAD: points})


def _anchors(track: Track, edited: list[int]) -> list[int]:
    """Points spread along the road, each a slope's length from the others and from the edited."""
    distances = track.point_distances.tolist()
    spacing = max(_SHORTEST_SLOPE, track.length / _MOST_SLOPES)

    def room(index: int, others: list[int]) -> float:
        return min(abs(distance_by_road(track, distances[n], distances[index])) for n in others)

    taken = list(edited)
    for index in range(len(distances)):
        if index not in edited and room(index, taken) >= spacing:
            taken.append(index)
    return taken[len(edited) :] or [max(range(len(distances)), key=lambda i: room(i, edited))]


def sections(track: Track) -> list[Section]:
    line = track.line
    given = [point.z is not None for point in track.spec.points]
    knots = sorted({0.0, *track.point_distances[given].tolist(), track.length})
    found = []
    for start, end in pairwise(knots):
        grades = line.grade[int(start / line.spacing) : int(end / line.spacing) + 1]
        found.append(Section(start, end, grades.item(np.abs(grades).argmax())))
    return found
