"""Finds few points whose center line follows a drawn or recorded line."""

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core.errors import SandboxError
from sandbox.track.arrays import Flags, Floats, Indices, as_vectors, as_xy, turns
from sandbox.track.line import ease
from sandbox.track.smoothing import SPACING, curve_through, denoised, eased, filled_in
from sandbox.track.spec import MAX_COORDINATE, MAX_POINTS, MAX_WIDTH, MIN_WIDTH, Point, check_length
from sandbox.track.trace import Trace

TOLERANCE = 0.3

_POINTS_PER_METER, _POINTS_ANYWAY = 0.045, 225
_SHORTEST_STRAIGHT, _STRAIGHT_TRIM = 60, 6
_SHORTEST_SPAN = 6
"""Lengths along the guide, in samples. Closer points would be hard to edit."""
_MOST_ROUNDS = 40


def fit_points(xy: ArrayLike, *, closed: bool, tolerance: float = TOLERANCE) -> tuple[Point, ...]:
    """Follow a stroke to within `tolerance` meters, once its jitter is smoothed away."""
    trace, noise = denoised(Trace(as_vectors(np.reshape(xy, (-1, 2)))))
    return fit_trace(trace, closed, max(tolerance, noise))


def fit_trace(trace: Trace, closed: bool, tolerance: float) -> tuple[Point, ...]:
    """Start with the ends of the straights, and add points where the fit is worst."""
    guide, straight = _straightened(_guide(trace, closed, tolerance), tolerance / 3)
    knots = _first_knots(guide, straight, closed)
    budget = min(max(_POINTS_ANYWAY, int(guide.length * _POINTS_PER_METER)), MAX_POINTS)
    for _ in range(_MOST_ROUNDS):
        wanted = _worst_places(knots, _misses(guide, straight, knots, closed), tolerance)
        wanted = wanted[: max(budget - len(knots), 0)]
        if not wanted.size:
            break
        knots = np.union1d(knots, wanted)
    return tuple(_point(guide, knot, straight[knot]) for knot in (knots[:-1] if closed else knots))


def _guide(trace: Trace, closed: bool, tolerance: float) -> Trace:
    """A smooth, evenly sampled line for the points to sit on."""
    if len(trace) < 2:
        raise SandboxError("A road needs a line through at least 2 places.")
    trace = (trace.looped() if closed else trace).thinned(max(2 * SPACING, 3 * tolerance))
    check_length(trace.length)
    guide = eased(filled_in(trace, closed), closed)
    if guide.length < 3 * _SHORTEST_SPAN:
        raise SandboxError("The line is too short or too tangled to make a road of.")
    if np.abs(as_xy(guide.places)).max() > MAX_COORDINATE:
        raise SandboxError(f"The line goes more than {MAX_COORDINATE:,.0f} m from the origin.")
    return guide


def _straightened(guide: Trace, tolerance: float) -> tuple[Trace, Flags]:
    """Make the nearly straight parts exact, and flag the samples that a straight step leaves."""
    import shapely  # slow to import, and the editor opens without drawing a stroke

    places, last = guide.places.copy(), len(guide) - 1
    numbered = shapely.LineString(np.column_stack((as_xy(places), np.arange(len(places)))))
    simple = numbered.simplify(tolerance, preserve_topology=False)
    corners = shapely.get_coordinates(simple, include_z=True)[:, 2].astype(int)
    straight = np.zeros(len(places), dtype=bool)
    for index in np.flatnonzero(np.diff(corners) >= _SHORTEST_STRAIGHT):
        start, stop = corners[index : index + 2]
        start, stop = start + _STRAIGHT_TRIM * (start > 0), stop - _STRAIGHT_TRIM * (stop < last)
        places[start : stop + 1] = np.linspace(places[start], places[stop], stop + 1 - start)
        straight[start:stop] = True
    return guide.moved(places), straight


def _first_knots(guide: Trace, straight: Flags, closed: bool) -> Indices:
    """The ends, the ends of straights, and enough between that no span turns too far."""
    last = len(guide) - 1
    ends = np.union1d([0, last], np.flatnonzero(np.diff(straight)) + 1)
    quarters = np.abs(np.cumsum(turns(guide.places))) // (np.pi / 2)
    bends = np.flatnonzero(np.diff(quarters)) + 1
    bends = bends[np.diff(bends, prepend=0) >= 2 * _SHORTEST_SPAN]
    after = np.searchsorted(ends, bends)
    clear = np.minimum(bends - ends[after - 1], ends[after] - bends) >= 2 * _SHORTEST_SPAN
    knots = np.union1d(ends, bends[clear & ~straight[bends]])
    return np.union1d(knots, [last // 3, 2 * last // 3]) if closed and len(knots) < 4 else knots


def _misses(guide: Trace, straight: Flags, knots: Indices, closed: bool) -> Floats:
    """At each sample, how far the line through the knots, or one of its widths, is off."""
    center = curve_through(guide.places[knots], straight[knots[:-1]], closed)
    samples = np.arange(len(guide))
    reached = np.append(center.point_distances, center.length)[: len(knots)]
    places, heading = center.at(np.interp(samples, knots, reached))
    misses: Floats = np.abs(((guide.places - places) * np.exp(-1j * heading)).imag)
    if guide.widths is not None:
        span, share = np.divmod(np.interp(samples, knots, np.arange(len(knots))), 1)
        for side in guide.widths.T:
            fitted = np.interp(span + ease(share), np.arange(len(knots)), side[knots])
            misses = np.maximum(misses, np.abs(fitted - side))
    return misses


def _worst_places(knots: Indices, misses: Floats, tolerance: float) -> Indices:
    """Where to add knots, worst first. A new knot helps its neighbors, so those wait a round."""
    worst = np.maximum.reduceat(misses, knots[:-1]) * (np.diff(knots) >= _SHORTEST_SPAN)
    around = np.pad(worst, 1)
    chosen = np.flatnonzero((worst > tolerance) & (worst >= around[:-2]) & (worst >= around[2:]))
    places = []
    for span in chosen[np.argsort(-worst[chosen])]:
        start, stop = knots[span : span + 2]
        margin = max((stop - start) // 4, _SHORTEST_SPAN // 2)
        places.append(start + margin + np.argmax(misses[start + margin : stop - margin + 1]))
    return np.array(places, dtype=int)


def _point(guide: Trace, knot: int, straight: bool) -> Point:
    x, y = as_xy(guide.places[knot : knot + 1])[0].round(2).tolist()
    left, right = (None, None) if guide.widths is None else guide.widths[knot].round(2).tolist()
    if left and left == right and MIN_WIDTH <= 2 * left <= MAX_WIDTH:
        return Point(x=x, y=y, width=2 * left, straight=bool(straight))
    return Point(x=x, y=y, left=left, right=right, straight=bool(straight))
