"""From the line that a reader found to the points of a track."""

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.importers.laps import ends_meet, one_lap
from sandbox.track.arrays import as_xy
from sandbox.track.fitting import TOLERANCE, fit_trace
from sandbox.track.smoothing import denoised
from sandbox.track.spec import MAX_COORDINATE, MIN_LENGTH, Point
from sandbox.track.trace import Trace

_FARTHEST = 1e12
_LOOSEST_TOLERANCE = 1.5


def road_from(
    trace: Trace, length: float | None, closed: bool | None
) -> tuple[tuple[Point, ...], bool]:
    """The points, and whether they make a loop. `length` and `closed` overrule the source."""
    trace = _in_meters(trace, length)
    trace, noise = denoised(_without_jumps(trace))
    if noise:
        trace = trace.thinned(3 * min(noise, _LOOSEST_TOLERANCE))
    lap = None if closed is False else one_lap(trace)
    trace = lap or trace
    closed = ends_meet(trace) if closed is None else closed
    if length:
        scale = length / max((trace.looped() if closed else trace).length, 1e-9)
        trace, noise = trace.moved(trace.places * scale), noise * scale
    tolerance = min(max(TOLERANCE, 0.7 * noise), _LOOSEST_TOLERANCE)
    return fit_trace(_within_reach(trace), closed, tolerance), closed


def _in_meters(trace: Trace, length: float | None) -> Trace:
    """Enlarge a small drawing at once, since noise and laps are judged in meters."""
    if not (np.abs(as_xy(trace.places)) < _FARTHEST).all():
        raise SandboxError(f"it has a coordinate that is not a number below {_FARTHEST:g}")
    if trace.length < 1e-9:
        raise SandboxError("a road needs at least 2 points in different places")
    trace = trace[np.append(True, np.diff(trace.places) != 0)]
    if length and length > trace.length:
        return trace.moved((trace.places - trace.places[0]) * (length / trace.length))
    if trace.length < MIN_LENGTH:
        raise SandboxError(
            f"the line is only {trace.length:.3g} m long; give a length to scale it to, "
            "or, if these are degrees, name the columns latitude and longitude"
        )
    return trace


def _without_jumps(trace: Trace) -> Trace:
    """Drop each lone place far from both of its neighbors, as a bad satellite fix is."""
    steps = np.diff(trace.distances)
    across = np.maximum(np.abs(trace.places[2:] - trace.places[:-2]), np.median(steps))
    jump = np.minimum(steps[1:], steps[:-1]) > np.maximum(3 * across, 15)
    return trace[~np.pad(jump, 1)]


def _within_reach(trace: Trace) -> Trace:
    """Keep the source's coordinates, unless they are a national grid's, far from the origin."""
    far = np.abs(as_xy(trace.places)).max() > 0.99 * MAX_COORDINATE
    return trace.moved(trace.places - trace.places[0]) if far else trace
