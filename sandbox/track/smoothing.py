"""Makes a trace into a line that a road could follow. A loop's trace ends on its first place."""

from math import ceil, radians, sqrt
from typing import TypeVar

import numpy as np

from sandbox.track.arrays import Flags, Floats, Vectors, runs, turns
from sandbox.track.centerline import CenterLine
from sandbox.track.trace import Trace

SPACING = 1.0
TIGHTEST_RADIUS = 5.0

_CLEAR_OF_NOISE = 10.0
"""Places this far apart show the direction of travel, even in a poor GPS log."""
_LEAST_NOISE, _MOST_NOISE = 0.02, 8.0
"""Zigzags wider than a receiver's error are the corners of a sparse route."""
_LONGEST_CURVED_STEP, _MOST_BULGE = 70.0, 2.0
"""A step that is longer, or from which a curve would stray further, is a straight."""
_MILD_BENDS = radians(3), radians(55)
_ROUNDING = 10.0
_MOST_EASING_PASSES = 150
_ROD_STEP = 2.0
_ROD_MARGIN, _LONGEST_ROD = 12, 150
"""In steps. With the next limit, the most tangled line still takes only seconds."""
_MOST_RODS = 300

_Values = TypeVar("_Values", Floats, Vectors)


def denoised(trace: Trace) -> tuple[Trace, float]:
    """The trace without its jitter, and the jitter's standard deviation. A clean one is kept."""
    places = trace.places
    if len(places) < 20:
        return trace, 0.0
    stride, step = _stride(places)
    noise = _noise(places, stride)
    if not _LEAST_NOISE < noise < _MOST_NOISE or step == 0:
        return trace, 0.0
    # The usual fifth-root rule for a kernel's width, which trades noise for cut corners.
    width = min(8 * (noise**2 * step) ** 0.2 / step, len(places) / 20, 200)
    blurred = blur(places, width, closed=False)
    shift = blurred + blur(places - blurred, width, closed=False) - places  # puts corners back
    shift *= np.minimum(1, 5 * noise / np.maximum(np.abs(shift), 1e-9))
    return trace.moved(places + shift), noise


def filled_in(trace: Trace, closed: bool) -> Trace:
    """Evenly spaced places on a curve through the trace's own, straight across its long steps."""
    trace, straight = _with_lead_ins(trace, _straight_steps(trace, closed), closed)
    center = curve_through(trace.places, straight, closed)
    distances = np.linspace(0, center.length, max(ceil(center.length / SPACING), 8) + 1)
    reached = np.append(center.point_distances, center.length)[: len(trace)]
    along_trace = np.interp(distances, reached, trace.distances)
    return trace.at(along_trace).moved(center.at(distances)[0])


def curve_through(places: Vectors, straight: Flags, closed: bool) -> CenterLine:
    """`straight` flags the steps between the places."""
    count = len(places) - closed
    flags = np.append(straight, False)[:count]
    return CenterLine(places[:count], flags, np.zeros(count), closed, _ROUNDING)


def _straight_steps(trace: Trace, closed: bool) -> Flags:
    """The long steps, and those from which a curve would bulge more than a road's would."""
    steps = np.diff(trace.places)
    straight = np.abs(steps) > _LONGEST_CURVED_STEP
    for _ in range(3):
        center = curve_through(trace.places, straight, closed)
        reached = np.append(center.point_distances, center.length)[: len(trace)]
        middles = center.at((reached[:-1] + reached[1:]) / 2)[0]
        bulging = np.abs(middles - trace.places[1:] + steps / 2) > _MOST_BULGE
        if not (bulging & ~straight).any():
            break
        straight |= bulging
    return straight


def _with_lead_ins(trace: Trace, straight: Flags, closed: bool) -> tuple[Trace, Flags]:
    """End each straight short of a mild bend, so that the curve has room to pass through it."""
    turn = np.abs(turns(_padded(trace.places, 1, closed)))
    mild = (turn > _MILD_BENDS[0]) & (turn < _MILD_BENDS[1])
    lead = np.minimum(_ROUNDING, np.diff(trace.distances) / 3)
    starts = (trace.distances[:-1] + lead * mild[:-1])[straight]
    stops = (trace.distances[1:] - lead * mild[1:])[straight]
    distances = np.unique(np.concatenate((trace.distances, starts, stops)))
    return trace.at(distances), np.isin(distances[:-1], starts)


def eased(trace: Trace, closed: bool, radius: float) -> Trace:
    """Open up the corners tighter than `radius`. Knots and short dead ends melt away."""
    for _ in range(_MOST_EASING_PASSES):
        tight = np.abs(turns(_padded(trace.places, 1, closed))) > SPACING / radius
        if not tight.any():
            break
        share = np.minimum(8 * blur(tight.astype(float), 3, closed), 1)
        softer = blur(trace.places, 3, closed)
        trace = trace.moved(trace.places + share * (softer - trace.places)).evenly(SPACING)
    return trace


def swung_wide(trace: Trace, closed: bool) -> Trace:
    """Round the sharp corners without cutting them, as a stiff rod laid along the line would."""
    whole = trace.looped() if closed else trace
    even = whole.evenly(_ROD_STEP)
    step, count = whole.length / (len(even) - 1), len(even) - closed
    around = _padded(even.places, 3, closed)
    sharp = np.abs(around[6:] - around[:-6]) < 0.96 * 6 * step  # a bend of over about 30 degrees
    near = blur(sharp.astype(float), _ROD_MARGIN / 3, closed)[:count] > 0
    first = int(near.argmin()) if closed else 0  # so that no rod lies across the array's ends
    places = np.roll(even.places[:count], -first)
    for start, stop in runs(np.roll(near, -first))[:_MOST_RODS]:
        if 4 < stop - start <= _LONGEST_ROD:
            places[start:stop] = _rod(places[start:stop], step)
    return even[:count].moved(np.roll(places, first))


def _rod(places: Vectors, step: float) -> Vectors:
    """The curve of equal steps that stays closest to `places` and bends no more than a car can.

    Gauss-Newton on the steps' headings, which keeps the length exact. Joints that still bend too
    much are stiffened, and the ends are held by large weights.
    """
    wanted = np.unwrap(np.angle(np.diff(places)))
    count = len(wanted)
    headings: Floats = blur(wanted, 2, closed=False)
    reach, bend = np.tri(count), np.diff(np.eye(count), axis=0)
    pull, held, stiffness = np.ones(count), np.zeros(count), np.full(count - 1, 300.0)
    pull[-1], held[[0, -1]] = 1e3, 1e4
    for _ in range(40):
        steps = step * np.exp(1j * headings)
        miss = places[0] + np.cumsum(steps) - places[1:]
        slope = reach * (1j * steps)
        weighted, bending = slope.conj().T * pull, (bend.T * stiffness) @ bend
        gradient = (weighted @ miss).real + bending @ headings + held * (headings - wanted)
        change = np.linalg.solve((weighted @ slope).real + bending + np.diag(held + 100), gradient)
        headings = headings - change / max(np.abs(change).max() / 0.3, 1)
        tight = np.abs(np.diff(headings)) > step / (1.3 * TIGHTEST_RADIUS)
        stiffness[tight] *= 1.5
        if not tight.any() and np.abs(change).max() < 0.01:
            break
    rod = places[0] + np.append(0, np.cumsum(step * np.exp(1j * headings)))
    return np.asarray(rod + np.linspace(0, places[-1] - rod[-1], count + 1))


def _stride(places: Vectors) -> tuple[int, float]:
    """How many places it takes to get clear of the noise, and the true step between two."""
    stride = 1
    while True:
        reaches = np.abs(places[stride:] - places[:-stride])
        reach = float(np.quantile(reaches, 0.6))
        if reach >= _CLEAR_OF_NOISE or stride * 16 > len(places):
            return stride, reach / stride
        stride *= 2


def _noise(places: Vectors, stride: int) -> float:
    """A bend pushes neighbors to the same side of their chords, and noise to opposite sides."""
    onward = np.exp(-1j * np.angle(places[2 * stride :] - places[: -2 * stride]))
    off_chord = np.diff(places, 2)[stride - 1 : len(places) - stride - 1] / 2
    aside = (off_chord * onward).imag
    opposition = -float(np.median(aside[1:] * aside[:-1]))
    return sqrt(2.3 * max(opposition, 0.0))  # the factor is that of Gaussian noise


def blur(values: _Values, width: float, closed: bool) -> _Values:
    """A Gaussian blur, `width` samples to a standard deviation."""
    reach = ceil(3 * width)
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / width) ** 2)
    return np.convolve(_padded(values, reach, closed), kernel / kernel.sum(), mode="valid")


def _padded(values: _Values, reach: int, closed: bool) -> _Values:
    """Carried on around a loop, or mirrored through the ends of an open line, which holds them."""
    if closed:
        return np.pad(values[:-1], (reach, reach + 1), mode="wrap")
    return np.pad(values, reach, mode="reflect", reflect_type="odd")
