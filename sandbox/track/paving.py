"""Makes one road of the legs of a route: rounds its junctions, and gives it points again."""

from cmath import phase
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, cos, degrees, tan
from typing import Any, NamedTuple, TypeVar

import numpy as np

from sandbox.core.maths import clamp
from sandbox.track.arrays import Floats, Indices, Vectors, distances_along, ease, runs, turns
from sandbox.track.compiled import Track
from sandbox.track.reversing import other_side
from sandbox.track.road import Road
from sandbox.track.routing import Leg
from sandbox.track.spec import (
    MAX_BANK_DEG,
    MAX_POINTS,
    MAX_SIDE_ROAD_POINTS,
    MAX_WIDTH,
    MIN_HALF_WIDTH,
    MIN_WIDTH,
    Point,
    RoadPoint,
    SideRoad,
)

R = TypeVar("R", bound=RoadPoint)

_INNER_RADIUS = 3.0
"""Of the edge inside a sharp junction. Any larger, and it could reach the scenery there."""
_CORNER_CUT = 1.5
"""How far inside a gentle junction the center line may pass."""
_STRAIGHT = 1e-5
_SHORTEST_STRAIGHT = 8
_SAG = 0.9
"""Points are the root of this times the radius apart, which keeps the road within centimeters."""
_CLOSEST, _ON_SLOPES, _LONGEST = 3.0, 14.0, 500.0
"""Meters between points: at the least, where height or width changes, and at the most."""


class Strip(NamedTuple):
    """Road, sampled about every meter."""

    places: Vectors
    profile: Floats
    """Rows of the left and right widths, the height and the banking."""
    finish: list[tuple[str, str, str]]
    """The surface, the curbs and the walls."""


class Paved(NamedTuple):
    points: tuple[Point, ...]
    side_roads: tuple[SideRoad, ...]
    """Those that the route does not use, then what it leaves of the others."""


def paved(track: Track, route: Sequence[Leg], closed: bool, start: complex) -> Paved:
    """A loop begins at its place nearest to `start`."""
    roads: list[Road] = [track, *track.side_roads]
    legs = _without_stubs(route, roads, closed)
    trimmed = _trimmed(legs, roads, closed)
    strip = _end_to_end(track, trimmed, closed)
    if closed:
        first = int(np.abs(strip.places - start).round(6).argmin())
        strip = _part(strip, (first + np.arange(len(strip.places) + 1)) % len(strip.places))
    points = _points(track, strip, Point, track.spec.width)
    used = {leg.road for leg in legs}
    unused = [side for n, side in enumerate(track.spec.side_roads, 1) if n not in used]
    rest = [side for n in sorted(used | {0}) for side in _leftovers(track, n, legs, trimmed)]
    return Paved(tuple(points[:-1] if closed else points), (*unused, *rest))


def _without_stubs(legs: Sequence[Leg], roads: Sequence[Road], closed: bool) -> list[Leg]:
    """A leg within one junction, as between two streets that do not quite face each other."""

    def is_stub(index: int, leg: Leg) -> bool:
        line = roads[leg.road].line
        is_end = not closed and index in (0, len(legs) - 1)
        return (
            not is_end and abs(leg.last - leg.first) * line.spacing < line.left[0] + line.right[0]
        )

    return [leg for index, leg in enumerate(legs) if not is_stub(index, leg)] or list(legs)


def _end_of(road: Road, leg: Leg, sample: int) -> tuple[complex, complex, float]:
    """The place, the direction of travel and the width."""
    line, at = road.line, _wrapped(road, np.array(sample))
    onward = leg.way * np.exp(1j * line.heading[at])
    return complex(line.places[at]), complex(onward), float(line.left[at] + line.right[at])


def _trimmed(legs: Sequence[Leg], roads: Sequence[Road], closed: bool) -> list[Leg]:
    """With room left for a curve at each junction."""
    trims = [0.0] * len(legs)
    for index in range(0 if closed and len(legs) > 1 else 1, len(legs)):
        before, after = legs[index - 1], legs[index]
        end, arriving, width = _end_of(roads[before.road], before, before.last)
        start, leaving, next_width = _end_of(roads[after.road], after, after.first)
        turn, width = abs(phase(leaving / arriving)) + 1e-3, max(width, next_width)
        trims[index] = max(
            (width / 2 + _INNER_RADIUS) * tan(min(turn, 2.6) / 2),
            min(2 * width, _CORNER_CUT / tan(turn / 4)),
            3 * abs(start - end) * cos(turn),
        )

    def steps(leg: Leg, meters: float) -> int:
        wanted = round(meters / roads[leg.road].line.spacing + 1e-6)
        return leg.way * min(wanted, max(abs(leg.last - leg.first) - 1, 0) // 2)

    return [
        leg._replace(first=leg.first + steps(leg, head), last=leg.last - steps(leg, tail))
        for leg, head, tail in zip(legs, trims, [*trims[1:], trims[0]], strict=True)
    ]


def _end_to_end(track: Track, legs: Sequence[Leg], closed: bool) -> Strip:
    """A loop's first sample is not repeated."""
    strips = [_strip_of(track, leg) for leg in legs]
    if closed and len(legs) == 1:
        return _part(strips[0], np.arange(len(strips[0].places) - 1))
    parts = []
    for before, after in pairwise([*strips, strips[0]] if closed else strips):
        parts += [before, _curve(before, after)]
    places, profiles, finishes = zip(*parts, *strips[len(parts) // 2 :], strict=True)
    return Strip(
        np.concatenate(places), np.vstack(profiles), [each for f in finishes for each in f]
    )


def _strip_of(track: Track, leg: Leg) -> Strip:
    index, spec = leg.road - 1, track.spec
    road = track.side_road_with_heights(index) if leg.road else track
    points = spec.side_roads[index].points if leg.road else spec.points
    line, at = road.line, _wrapped(road, np.arange(leg.first, leg.last + leg.way, leg.way))
    left, right = (line.left[at], line.right[at])[:: leg.way]
    side = other_side if leg.way < 0 else str
    finish = [
        (surface, side(points[stretch].curbs), side(points[stretch].walls))
        for surface, stretch in zip(
            line.surface[at].tolist(), line.stretch[at].tolist(), strict=True
        )
    ]
    return Strip(
        line.places[at], np.column_stack((left, right, line.z[at], leg.way * line.bank[at])), finish
    )


def _curve(before: Strip, after: Strip) -> Strip:
    """A cubic from the end of one strip to the start of the next, close to a circle's arc."""
    start, end = before.places[-1], after.places[0]
    arriving, leaving = start - before.places[-2], after.places[1] - end
    length = abs(end - start) / cos(phase(leaving / arriving) / 4) ** 2
    t = np.linspace(0, 1, max(ceil(length), 2) + 1)[1:-1]
    share, sets_off, comes_in = ease(t), length * t * (1 - t) ** 2, length * t * t * (t - 1)

    def cubic(first: Any, last: Any, step_in: Any, step_out: Any) -> Any:
        slopes = sets_off * step_in / abs(arriving) + comes_in * step_out / abs(leaving)
        return first + (last - first) * share + slopes

    rises = before.profile[-1] - before.profile[-2], after.profile[1] - after.profile[0]
    profile = map(cubic, before.profile[-1], after.profile[0], *rises)
    (surface, _, walls), (next_surface, _, next_walls) = before.finish[-1], after.finish[0]
    walls = _shared_sides(walls, next_walls)
    finish = [(surface if each < 0.5 else next_surface, "auto", walls) for each in t]
    return Strip(cubic(start, end, arriving, leaving), np.column_stack(list(profile)), finish)


def _shared_sides(one: str, other: str) -> str:
    if "both" in (one, other):
        return other if one == "both" else one
    return one if one == other else "none"


def _leftovers(
    track: Track, number: int, legs: Sequence[Leg], trimmed: Sequence[Leg]
) -> Iterator[SideRoad]:
    """What a route leaves of a road. Each piece begins on the route, so no gap shows."""
    road = track.side_roads[number - 1] if number else track
    steps = len(road.line.xy) - 1
    used, covered = np.zeros((2, steps + (not road.closed)), dtype=bool)
    for flags, own in ((used, legs), (covered, trimmed)):
        for leg in (leg for leg in own if leg.road == number):
            flags[_wrapped(road, np.arange(leg.first, leg.last + leg.way, leg.way))] = True
    seam = int(covered.argmax()) if road.closed else 0
    used, covered = np.roll(used, -seam), np.roll(covered, -seam)
    source = track.spec.side_roads[number - 1] if number else None
    fields: dict[str, Any] = dict(source) if source else {"width": track.spec.width}
    for start, stop in runs(~covered):
        if (~used[start:stop]).sum() > _CLOSEST:
            leg = Leg(number, seam + max(start - 1, 0), seam + min(stop, steps))
            points = _points(
                track, _strip_of(track, leg), RoadPoint, fields["width"], fields.get("surface")
            )
            for first in range(0, len(points) - 1, MAX_SIDE_ROAD_POINTS - 1):
                part = points[first : first + MAX_SIDE_ROAD_POINTS]
                yield SideRoad.model_validate(fields | {"points": part, "counts": False})


def _points(
    track: Track, strip: Strip, model: type[R], width: float, own_surface: str | None = None
) -> list[R]:
    """`width` and `own_surface` are what the road has where its points give none."""
    curvature = np.abs(np.pad(turns(strip.places), 1, "edge")) / np.abs(np.gradient(strip.places))
    stations = _stations(strip, curvature)
    points = []
    for at, following in pairwise([*stations, stations[-1]]):
        place, (left, right, z, bank) = strip.places[at], strip.profile[at].tolist()
        surface, curbs, walls = strip.finish[at]
        fields: dict[str, Any] = {"x": place.real, "y": place.imag, "curbs": curbs, "walls": walls}
        fields["straight"] = bool(
            following > at + 1 and curvature[at + 1 : following].max() < _STRAIGHT
        )
        fields |= _widths(left, right, width)
        if surface != (own_surface or track.spec.surface):
            fields["surface"] = surface
        if not track.flat:
            fields["z"] = z
        if model is Point and strip.profile[:, 3].any():
            fields["bank_deg"] = clamp(degrees(bank), -MAX_BANK_DEG, MAX_BANK_DEG)
        points.append(model.model_validate(fields))
    return points


def _widths(left: float, right: float, usual: float) -> dict[str, float]:
    left, right = (round(clamp(side, MIN_HALF_WIDTH, MAX_WIDTH), 3) for side in (left, right))
    if left != right or not MIN_WIDTH <= 2 * left <= MAX_WIDTH:
        return {"left": left, "right": right}
    return {} if 2 * left == usual else {"width": 2 * left}


def _stations(strip: Strip, curvature: Floats) -> list[int]:
    """The samples that become points: where the finish changes, and as often as the shape needs."""
    last = len(curvature) - 1
    straights = [(a, b - 1) for a, b in runs(curvature < _STRAIGHT) if b - a > _SHORTEST_STRAIGHT]
    changes = [n for n, (one, other) in enumerate(pairwise(strip.finish), 1) if one != other]
    fixed = [0]
    for sample in sorted({*changes, *(end for ends in straights for end in ends)}):
        if fixed[-1] + _CLOSEST <= sample <= last - _CLOSEST:
            fixed.append(sample)

    density = np.sqrt(curvature / _SAG).clip(1 / _LONGEST, 1 / _CLOSEST)
    is_changing = np.abs(np.gradient(strip.profile, axis=0)).max(axis=1) > 1e-6
    density = np.maximum(density, is_changing / _ON_SLOPES)
    wanted = np.cumsum(density * np.gradient(distances_along(strip.places)))
    wanted *= min(1.0, 0.6 * MAX_POINTS / wanted[-1])
    stations = {last}
    for first, stop in pairwise([*fixed, last]):
        count = max(ceil(wanted[stop] - wanted[first] - 1e-6), 1)
        steps = np.linspace(wanted[first], wanted[stop], count, endpoint=False)
        stations.update(np.searchsorted(wanted, steps - 1e-6).tolist())
    return sorted(stations)


def _part(strip: Strip, samples: Indices) -> Strip:
    return Strip(strip.places[samples], strip.profile[samples], [strip.finish[n] for n in samples])


def _wrapped(road: Road, samples: Indices) -> Indices:
    return samples % (len(road.line.xy) - 1) if road.closed else samples
