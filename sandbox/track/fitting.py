"""Finds few points whose center line follows a drawn or recorded line."""

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core.errors import SandboxError
from sandbox.core.maths import clamp
from sandbox.core.surfaces import SURFACES
from sandbox.track.arrays import Flags, Floats, Indices, as_vectors, as_xy, ease, turns
from sandbox.track.smoothing import (
    SPACING,
    TIGHTEST_RADIUS,
    curve_through,
    denoised,
    eased,
    filled_in,
)
from sandbox.track.spec import (
    MAX_BANK_DEG,
    MAX_COORDINATE,
    MAX_HEIGHT,
    MAX_POINTS,
    MAX_WIDTH,
    MIN_HALF_WIDTH,
    MIN_WIDTH,
    Point,
    check_length,
)
from sandbox.track.trace import Trace

TOLERANCE = 0.3
SURFACE_NUMBERS = {name: number for number, name in enumerate(SURFACES)}

_MISS_WEIGHTS = {"z": 4.0, "bank_deg": 0.7}
"""At the usual tolerance, heights are followed to 8 cm and banking to 0.4 degrees."""
_POINTS_PER_METER, _POINTS_ANYWAY = 0.045, 225
_SHORTEST_STRAIGHT, _STRAIGHT_TRIM = 60, 6
_SHORTEST_SPAN = 6
"""Lengths along the guide, in samples. Closer points would be hard to edit."""
_MOST_ROUNDS = 40


def fit_points(xy: ArrayLike, *, closed: bool, tolerance: float = TOLERANCE) -> tuple[Point, ...]:
    """Follow a stroke to within `tolerance` meters, once its jitter is smoothed away."""
    trace, noise = denoised(Trace(as_vectors(np.reshape(xy, (-1, 2)))))
    tolerance = max(tolerance, noise)
    return fit_guide(guide_for(trace, closed, tolerance), closed, tolerance)


def fit_guide(guide: Trace, closed: bool, tolerance: float) -> tuple[Point, ...]:
    """Start with the ends of the straights, and add points where the fit is worst."""
    guide, straight = _straightened(guide, tolerance / 3)
    knots = _first_knots(guide, straight, closed)
    budget = min(max(_POINTS_ANYWAY, int(guide.length * _POINTS_PER_METER)), MAX_POINTS)
    for _ in range(_MOST_ROUNDS):
        wanted = _worst_places(knots, _misses(guide, straight, knots, closed), tolerance)
        wanted = wanted[: max(budget - len(knots), 0)]
        if not wanted.size:
            break
        knots = np.union1d(knots, wanted)
    return tuple(_point(guide, knot, straight[knot]) for knot in (knots[:-1] if closed else knots))


def guide_for(
    trace: Trace, closed: bool, tolerance: float, tightest: float = TIGHTEST_RADIUS
) -> Trace:
    """A smooth, evenly sampled line for the points to sit on."""
    if len(trace) < 2:
        raise SandboxError("A road needs a line through at least 2 places.")
    trace = (trace.looped() if closed else trace).thinned(max(2 * SPACING, 3 * tolerance))
    check_length(trace.length)
    guide = eased(filled_in(trace, closed), closed, tightest)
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
    if "surface" in guide.profiles:
        knots = np.union1d(knots, np.flatnonzero(np.diff(guide.profiles["surface"] > 0.5)) + 1)
    return np.union1d(knots, [last // 3, 2 * last // 3]) if closed and len(knots) < 4 else knots


def _misses(guide: Trace, straight: Flags, knots: Indices, closed: bool) -> Floats:
    """At each sample, how far the line through the knots, or one of its profiles, is off."""
    center = curve_through(guide.places[knots], straight[knots[:-1]], closed)
    samples = np.arange(len(guide))
    reached = np.append(center.point_distances, center.length)[: len(knots)]
    places, heading = center.at(np.interp(samples, knots, reached))
    misses: Floats = np.abs(((guide.places - places) * np.exp(-1j * heading)).imag)
    span, share = np.divmod(np.interp(samples, knots, np.arange(len(knots))), 1)
    for name, values in guide.profiles.items():
        if name in ("left", "right"):
            fitted = np.interp(span + ease(share), np.arange(len(knots)), values[knots])
            misses = np.maximum(misses, np.abs(fitted - values))
        elif name in _MISS_WEIGHTS:
            from scipy.interpolate import CubicSpline  # slow to import, and flat roads do without

            fitted = CubicSpline(knots, values[knots], bc_type="natural")(samples)
            misses = np.maximum(misses, _MISS_WEIGHTS[name] * np.abs(fitted - values))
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
    fields: dict[str, object] = {"x": x, "y": y, "straight": bool(straight)}
    here = {name: float(values[knot]) for name, values in guide.profiles.items()}
    if "left" in here:
        left, right = np.clip((here["left"], here["right"]), MIN_HALF_WIDTH, MAX_WIDTH).round(2)
        centered = left == right and MIN_WIDTH <= 2 * left <= MAX_WIDTH
        fields |= {"width": 2 * left} if centered else {"left": left, "right": right}
    if "z" in here:
        fields["z"] = clamp(here["z"], -MAX_HEIGHT, MAX_HEIGHT)
    if "bank_deg" in here:
        fields["bank_deg"] = round(clamp(here["bank_deg"], -MAX_BANK_DEG, MAX_BANK_DEG), 2)
    if "surface" in here:  # a little way on, past any blend from the stretch before
        number = round(guide.profiles["surface"][min(knot + 10, len(guide) - 1)])
        fields["surface"] = list(SURFACES)[number] if number else None
    return Point.model_validate(fields)
