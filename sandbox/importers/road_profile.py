"""Fits the profile of a road that an engineer could have built to heights read from terrain.

A survey's pixels are wider than a road, so on a hillside they give the slope above or below it as
often as the road itself. The fit smooths in proportion to that scatter. It then keeps only the
crests and dips that stand clear of the scatter, and lets the road only climb or only fall between
them, at no more than the steepest grade that the samples prove.
"""

from itertools import pairwise

import numpy as np
import shapely
from scipy import sparse
from scipy.ndimage import gaussian_filter1d, maximum_filter1d

from sandbox.importers.grading import Rises, differences, graded
from sandbox.track.arrays import Flags, Floats, Indices, as_xy
from sandbox.track.trace import Trace

STEEPEST = 0.24

_USUAL_STEEPEST = 0.10
_ROAD_BENDING = 200 / 3000**2
"""Roads' vertical curvature is about 1 / 3,000 m, and lasts about 200 m."""
_SMOOTHING = 10.0, 200.0
_SCATTER_REACH = 200.0
_CLEAR_OF_SCATTER = 4.0
_SPAN_STIFFNESS = 30.0
"""A bridge or a tunnel runs nearly straight from one end to the other."""
_UNKNOWN = 1e-6
"""The trust in a sample that is not of the road, relative to the others."""
_HEADROOM, _DECK, _RAMP = 5.5, 20.0, 150.0


def road_profile(line: Trace, ground: Floats, closed: bool, resolution: float) -> Floats:
    """The height at each place of an evenly sampled line, where the land is at `ground`.

    The line's profiles may say where it is `off_ground`, and its `level` where it crosses itself.
    """
    count, step = len(line) - closed, line.distances[1]
    road = _Samples(count, step, closed)
    ground = ground[:count]
    spans = line.profiles.get("off_ground", np.zeros(count))[:count] > 0.5
    # The hill over a portal and the drop under an abutment spill into the pixels beside them.
    known = ~road.widened(spans, resolution / 2)
    known |= not known.any()
    bends = road.bends(np.where(spans, _SPAN_STIFFNESS, 1))

    def trust(smoothing: Floats | float) -> Floats:
        return np.asarray((step / smoothing) ** 4 * np.where(known, 1, _UNKNOWN))

    misses = graded(ground, trust(max(resolution, 25)), bends, []) - ground
    counted = known.astype(float)
    scatter = np.sqrt(road.blurred(counted * misses * misses) / (road.blurred(counted) + 1e-3))
    scatter += 0.02
    smoothing = (scatter**2 * max(resolution, step) / _ROAD_BENDING) ** 0.25
    trusted = trust(smoothing.clip(*_SMOOTHING))
    smooth = graded(ground, trusted, bends, [])

    crossings, ramps = _crossings(line, smooth, road)
    way = _up_or_down(smooth, _CLEAR_OF_SCATTER * scatter, closed) * ~ramps[road.start]
    rise = _steepest_proved(smooth, scatter, step) * step
    steps = Rises(road.start, road.to, -rise * (way <= 0), rise * (way >= 0))
    heights = graded(ground, trusted, bends, [steps, *crossings])
    return np.append(heights, heights[:1]) if closed else heights


class _Samples:
    """Neighbors along a road. A loop's last sample is followed by its first."""

    def __init__(self, count: int, step: float, closed: bool) -> None:
        self.count, self.step, self._closed = count, step, closed
        self.start = np.arange(count if closed else count - 1)
        self.to = (self.start + 1) % count

    def bends(self, stiffness: Floats) -> sparse.csr_array:
        middle = np.arange(self.count) if self._closed else np.arange(1, self.count - 1)
        before, after = (middle - 1) % self.count, (middle + 1) % self.count
        second = differences(middle, after, self.count) - differences(before, middle, self.count)
        return sparse.csr_array(sparse.diags_array(stiffness[middle] * 1.0) @ second)

    def blurred(self, values: Floats) -> Floats:
        width = _SCATTER_REACH / self.step
        return gaussian_filter1d(values, width, mode="wrap" if self._closed else "reflect")

    def widened(self, flags: Flags, meters: float) -> Flags:
        size = 2 * round(meters / self.step) + 1
        return np.asarray(maximum_filter1d(flags, size, mode="wrap" if self._closed else "nearest"))


def _up_or_down(heights: Floats, least: Floats, closed: bool) -> Floats:
    """1 or -1 for each step, once crests and dips of less than `least` are smoothed over."""
    first = int(heights.argmax()) if closed else 0
    order = (first + np.arange(len(heights) + closed)) % len(heights)
    heights, least = heights[order], least[order]
    rising = np.diff(heights) > 0
    turns = np.concatenate(([0], np.flatnonzero(np.diff(rising)) + 1, [len(rising)]))
    while len(turns) > 2 + closed:
        sizes = np.abs(np.diff(heights[turns])) / (least[turns[:-1]] + least[turns[1:]]) * 2
        if sizes[smallest := int(sizes.argmin())] >= 1:
            break
        turns = np.delete(turns, [at for at in (smallest, smallest + 1) if 0 < at < len(turns) - 1])
    return np.roll(np.repeat(np.sign(np.diff(heights[turns])), np.diff(turns)), first)


def _steepest_proved(heights: Floats, scatter: Floats, step: float) -> float:
    """Over a long stretch a grade cannot be an error of the survey, and over a short one it can."""
    proved = 0.0
    for stretch in (50, 100, 200, 400, 800):
        if (apart := round(stretch / step)) < len(heights):
            doubt = _CLEAR_OF_SCATTER * (scatter[apart:] + scatter[:-apart])
            rise = np.abs(heights[apart:] - heights[:-apart]) - doubt
            proved = max(proved, rise.max() / (apart * step))
    return min(max(1.25 * proved, _USUAL_STEEPEST), STEEPEST)


def _crossings(line: Trace, heights: Floats, road: _Samples) -> tuple[list[Rises], Flags]:
    """Where the road meets itself it is level, or has room for a bridge. Also flags the ramps."""
    steps = shapely.linestrings(list(pairwise(as_xy(line.places))))
    a, b = shapely.STRtree(steps).query(steps, "dwithin", 2.0)
    apart = np.minimum(b - a, road.count - (b - a)) * road.step
    a, b = a[apart > 2 * _DECK], b[apart > 2 * _DECK]
    ramps = np.zeros(road.count, dtype=bool)
    if not len(a):
        return [], ramps
    if "level" in line.profiles:
        higher = np.sign(np.round(line.profiles["level"][b] - line.profiles["level"][a]))
    else:  # a recording may pass twice along one road, but only a crossing can be a bridge
        heading = np.diff(line.places)
        is_across = np.abs(np.sin(np.angle(heading[b] / heading[a]))) > 0.4
        higher = np.sign(gap := heights[b] - heights[a]) * (np.abs(gap) > _HEADROOM / 2) * is_across
    level = higher == 0
    limits = [Rises(a[level], b[level], np.zeros(level.sum()), np.zeros(level.sum()))]
    lower, upper = np.where(higher > 0, (a, b), (b, a))[:, ~level]
    for along in range(-round(_DECK / road.step), round(_DECK / road.step) + 1):
        deck: Indices = (upper + along).clip(0, road.count - 1)
        limits.append(Rises(lower, deck, np.full(len(deck), _HEADROOM), np.full(len(deck), np.inf)))
    ramps[lower] = ramps[upper] = True
    return limits, road.widened(ramps, _RAMP)
