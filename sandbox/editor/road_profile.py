"""Heights and banking: what a point has now, changing it, and the grades that result."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from sandbox.editor.nodes import ROAD, Node, Selection, items_in, revised, with_fields, with_layers
from sandbox.track.arrays import Floats
from sandbox.track.compiled import Track
from sandbox.track.elevation import feet_of, height_knots
from sandbox.track.road import Road
from sandbox.track.spec import RoadPoint, TrackSpec

ProfileField = Literal["z", "bank_deg"]

_LEVEL = 0.02


class Section(NamedTuple):
    """The road from one point that gives a height to the next."""

    start: float
    end: float
    grade: float
    """The steepest in it, uphill positive."""


class HeightProfile:
    """Of the main road, or of the side road with an index."""

    def __init__(self, track: Track, side: int | None = None) -> None:
        self.track, self.side = track, side
        self.road: Road = track if side is None else track.side_road_with_heights(side)
        spec = track.spec
        self.points: Sequence[RoadPoint] = (
            spec.points if side is None else spec.side_roads[side].points
        )

    def node(self, index: int) -> Node:
        return Node(ROAD, index) if self.side is None else Node("side_roads", self.side, index)

    def selected(self, selection: Selection) -> list[int]:
        if self.side is None:
            return items_in(selection, ROAD)
        return sorted(node.corner for node in selection if node[:2] == ("side_roads", self.side))

    def point_values(self, field: ProfileField = "z") -> Floats:
        """Each point's own, or else what the road has there."""
        own = np.array([getattr(point, field) for point in self.points], dtype=float)
        return np.where(np.isnan(own), values_at(self.road, field, self.road.point_distances), own)

    def changed(self, field: ProfileField, values: Mapping[int, float | None]) -> TrackSpec:
        """With some points given a height or a banking, or none."""
        points = list(self.points)
        feet = dict.fromkeys(self._feet_for(values) if field == "z" else (), 0.0)
        for index, value in {**feet, **values}.items():
            points[index] = revised(
                points[index], **{field: value if value is None else float(value)}
            )
        if self.side is None:
            return with_layers(self.track.spec, {ROAD: points})
        return with_fields(self.track.spec, "side_roads", [self.side], points=points)

    def notice_for(self, heights: Mapping[int, float | None]) -> str:
        """What `changed` does to other points, if anything."""
        *others, last = [str(index + 1) for index in self._feet_for(heights)] or [""]
        subject = f"Points {', '.join(others)} and {last} are" if others else f"Point {last} is"
        return last and f"{subject} now set to 0 m, so that the road beyond stays level."

    def _feet_for(self, heights: Mapping[int, float | None]) -> list[int]:
        """The points that must be set to 0 m, or new heights would lift level road far away.

        One height is a hill by itself. With more, the road runs from each to the next.
        """
        given = {index: point.z for index, point in enumerate(self.points) if point.z is not None}
        wanted = {index: z for index, z in {**given, **heights}.items() if z is not None}
        hills = {index: z for index, z in wanted.items() if z}
        if self.side is not None or len(wanted) < 2 or not hills or wanted.keys() <= given.keys():
            return []
        solid, now = sorted(wanted), self.point_values()

        def is_beside_hill(index: int) -> bool:
            after = bisect(solid, index)
            around = (n for n in (after - 1, after) if self.road.closed or 0 <= n < len(solid))
            return any(wanted[solid[n % len(solid)]] for n in around)

        level = (n for n in feet_of(hills, self.road.center) - set(wanted) if abs(now[n]) < _LEVEL)
        return sorted(filter(is_beside_hill, level))

    def sections(self, shortest: float = 0.0) -> list[Section]:
        line = self.road.line
        given = [point.z is not None for point in self.points]
        known = self.road.point_distances[given]
        if self.side is None:
            known, _ = height_knots(self.track.spec, self.road.center)
        knots = np.array(sorted({0.0, *known.tolist(), self.road.length}))
        # Short sections that all climb, or all fall, count as one: a layout has hundreds.
        slope = np.sign(np.diff(values_at(self.road, "z", knots)).round(2))
        is_long = np.diff(knots) > 2 * shortest
        divides = (slope[1:] != slope[:-1]) | (is_long[1:] & is_long[:-1])
        found = []
        for start, end in pairwise(knots[np.r_[True, divides, True]].tolist()):
            if end - start > shortest:
                grades = line.grade[int(start / line.spacing) : int(end / line.spacing) + 1]
                found.append(Section(start, end, grades.item(np.abs(grades).argmax())))
        return found


def values_at(road: Road, field: ProfileField, distances: Floats) -> Floats:
    line = road.line
    values = line.z if field == "z" else np.degrees(line.bank)
    return np.asarray(np.interp(distances, line.distance, values))
