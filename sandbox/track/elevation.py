"""The road's profile: heights and banking, smooth between the points that give them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from sandbox.track.arrays import Floats
from sandbox.track.centerline import CenterLine
from sandbox.track.line import Line
from sandbox.track.spec import TrackSpec

_CLOSEST_KNOTS = 0.01
_SWEEPS = 24
"""Each at least halves the error of the spline's slopes."""
_SHORTEST_SLOPE, _SLOPE_PER_METER = 60.0, 15.0
"""From a hill's top to its foot. The steepest part then climbs at about 10 %."""


def with_elevation(line: Line, spec: TrackSpec, center: CenterLine) -> Line:
    """A flat line, raised and banked as the track's points say."""
    heights, banks = [point.z for point in spec.points], [point.bank_deg for point in spec.points]
    if not any(heights) and not any(banks):
        return line
    if not spec.spread_profile:
        banks = [bank or 0.0 for bank in banks]
    z, grade = _profile(*height_knots(spec, center), center, line.distance)
    bank = np.radians(_profile(*_given(banks, center), center, line.distance)[0])
    bend = np.gradient(grade, line.spacing)
    if center.closed:
        bend[[0, -1]] = bend[[0, -1]].mean()
    return replace(line, z=z, grade=grade, vertical_curvature=bend, bank=bank)


def has_lone_hill(spec: TrackSpec) -> bool:
    return sum(point.z is not None for point in spec.points) == 1


def height_knots(spec: TrackSpec, center: CenterLine) -> tuple[Floats, Floats]:
    """The distances at which the height is known, and the heights. A lone one is a hill's top."""
    knots, heights = _given([point.z for point in spec.points], center)
    if len(knots) != 1 or spec.spread_profile:
        return knots, heights
    slope = min(_slopes(heights).item(), center.length / 2 if center.closed else np.inf)
    knots = knots + np.array((-slope, 0, slope))
    knots = knots % center.length if center.closed else knots.clip(0, center.length)
    kept = np.flatnonzero((np.abs(knots - knots[1]) > _CLOSEST_KNOTS) | (np.arange(3) == 1))
    kept = kept[np.argsort(knots[kept])]
    return knots[kept], (heights * (0, 1, 0))[kept]


def _slopes(heights: Floats) -> Floats:
    return np.asarray(np.maximum(_SHORTEST_SLOPE, _SLOPE_PER_METER * np.abs(heights)))


def _given(values: Sequence[float | None], center: CenterLine) -> tuple[Floats, Floats]:
    numbers = np.array(values, dtype=float)
    known = ~np.isnan(numbers)
    return center.point_distances[known], numbers[known]


def feet_of(hill: Mapping[int, float], center: CenterLine) -> set[int]:
    """The nearest points to a hill, given as heights by point, that are on level ground."""
    distances = center.point_distances
    others = np.setdiff1d(np.arange(len(distances)), list(hill))
    if not others.size:
        return set()
    apart = np.abs(distances[others, None] - distances[list(hill)])
    if center.closed:
        apart = np.minimum(apart, center.length - apart)
    room = (apart / _slopes(np.array(list(hill.values())))).min(axis=1)
    level = set(others[room >= 1].tolist()) or {int(others[room.argmax()])}
    count = len(distances)

    def borders_slope(index: int) -> bool:
        around = (index - 1, index + 1)
        return any(n % count not in level for n in around if center.closed or 0 <= n < count)

    return set(filter(borders_slope, level))


def _profile(
    knots: Floats, values: Floats, center: CenterLine, distance: Floats
) -> tuple[Floats, Floats]:
    """The value and its slope at each distance, on a cubic spline through the given values.

    An open road is level before its first value and after its last.
    """
    end = center.length + knots[:1] if center.closed else np.inf
    apart = np.diff(knots, append=end) > _CLOSEST_KNOTS
    knots, values = knots[apart], values[apart]
    if len(knots) < 2:
        return np.full_like(distance, values.sum()), np.zeros_like(distance)

    if center.closed:
        slopes = _spline_slopes(np.diff(knots, append=knots[0] + center.length), values, True)
        distance = (distance - knots[0]) % center.length + knots[0]
        knots = np.append(knots, knots[0] + center.length)
        values, slopes = np.append(values, values[0]), np.append(slopes, slopes[0])
    else:
        padded = np.concatenate(([0.0], knots, [center.length]))
        wanted = np.diff(padded, prepend=-np.inf) > _CLOSEST_KNOTS
        knots, values = padded[wanted], np.pad(values, 1, mode="edge")[wanted]
        slopes = _spline_slopes(np.diff(knots, append=np.inf), values, False)

    piece = (np.searchsorted(knots, distance, side="right") - 1).clip(0, len(knots) - 2)
    span = np.diff(knots)[piece]
    t = (distance - knots[piece]) / span
    first, last, mean = slopes[piece], slopes[piece + 1], np.diff(values)[piece] / span
    square, cube = 3 * mean - 2 * first - last, first + last - 2 * mean
    value = values[piece] + span * t * (first + t * (square + t * cube))
    return value, first + t * (2 * square + 3 * t * cube)


def _spline_slopes(spans: Floats, values: Floats, closed: bool) -> Floats:
    """The slope at each knot. An open road's last span is infinite, which gives natural ends.

    Equal curvature on both sides of each knot makes a tridiagonal system. It is solved by Jacobi
    iteration, since each sweep must also hold the slopes within Hyman's limits (1983), which keep
    the curve from swinging past its values: a level stretch stays level.
    """
    index = np.arange(len(values))
    before, after = np.roll(index, 1), np.roll(index, -1)
    leaving = (values[after] - values) / spans
    arriving = leaving[before]
    if not closed:
        arriving[0], leaving[-1] = leaving[0], arriving[-1]
    ahead = (1 / spans) / (1 / spans + 1 / spans[before])
    behind = 1 - ahead

    limit = np.where(arriving * leaving > 0, 3 * np.minimum(abs(arriving), abs(leaving)), 0.0)
    low, high = np.where(leaving > 0, 0.0, -limit), np.where(leaving < 0, 0.0, limit)
    # Knots that bend much as both neighbors do outline a round dip or crest, whose lowest or
    # highest place may lie between two of them. They need no limits.
    bend = leaving - arriving
    rounded = np.minimum(bend[before] * bend, bend[after] * bend) > bend * bend / 4
    low[rounded], high[rounded] = -np.inf, np.inf
    slopes = np.zeros(len(values))
    for _ in range(_SWEEPS):
        wanted = behind * (3 * arriving - slopes[before]) + ahead * (3 * leaving - slopes[after])
        slopes = np.clip(wanted / 2, low, high)
    return slopes
