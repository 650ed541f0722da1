"""Cleans a recorded drive: drops bad satellite fixes, and picks one lap or run of a session."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from sandbox.importers.polylines import SAME_ROAD
from sandbox.importers.source import Report
from sandbox.track.arrays import Floats, Vectors, as_xy, runs
from sandbox.track.trace import Trace

_SAME_WAY = np.radians(35)
_SHORTEST_LAP = 100.0
_SHARE_ON_LAP, _SHARE_ON_REPEATED_LAP = 0.6, 0.15
"""A lap must account for this much of a log. The rest may be the way to the track and back."""
_SPACING, _MOST_SAMPLES, _TRIES, _MOST_COMPARED = 3.0, 300_000, 48, 16
_SHORTEST_GAP, _GAP_IN_STEPS = 80.0, 8
"""A step is a gap in the recording if it is longer than both, in meters and in ordinary steps."""
_LONGEST_BURST = 25
"""The most fixes in a row that are taken for wild: a second's worth at 25 Hz."""
_NEAR_LINE = 40.0
"""How far from the driven line a file may put a timing line, as on the pit wall."""

_Lap = tuple[float, float]
"""The distances along the log at which it starts and stops."""


def gaps_in(trace: Trace) -> Floats:
    """Rows of the distances at which the receiver lost its fix, and found it again."""
    steps = np.diff(trace.distances)
    at = np.flatnonzero(steps > max(_SHORTEST_GAP, _GAP_IN_STEPS * np.quantile(steps, 0.9)))
    return np.column_stack((trace.distances[at], trace.distances[at + 1]))


def without_wild_fixes(trace: Trace, timed: bool) -> Trace:
    """Drop each lone place far from both of its neighbors, and in a recording short runs too.

    A receiver often starts with a few fixes from wherever it was last switched off.
    """
    steps = np.diff(trace.distances)
    across = np.maximum(np.abs(trace.places[2:] - trace.places[:-2]), np.median(steps))
    trace = trace[~np.pad(np.minimum(steps[1:], steps[:-1]) > np.maximum(3 * across, 15), 1)]
    if not timed:
        return trace
    places, wild = trace.places, np.zeros(len(trace), dtype=bool)
    cuts = np.searchsorted(trace.distances, gaps_in(trace)[:, 1]).tolist()
    for start, stop in pairwise([0, *cuts, len(trace)]):
        if stop - start <= min(_LONGEST_BURST, len(trace) / 20):
            wild[start:stop] = (
                start == 0
                or stop == len(trace)
                or abs(places[stop] - places[start - 1]) < abs(places[start] - places[start - 1])
            )
    return trace if wild.mean() > 0.2 else trace[~wild]


def one_lap(trace: Trace, gaps: Floats) -> Trace | None:
    """One clean lap of a line that goes around more than once."""
    samples = trace.evenly(max(_SPACING, trace.length / _MOST_SAMPLES)).places
    spacing = trace.length / (len(samples) - 1)
    cells, laps = _cells(samples), []
    for start, stop in _returns(samples, spacing):
        on_lap = np.isin(cells, _cells_around(samples[start : int(stop)]))
        repeated = on_lap.sum() > 1.7 * (stop - start)
        if on_lap.mean() >= (_SHARE_ON_REPEATED_LAP if repeated else _SHARE_ON_LAP):
            laps.append((start * spacing, stop * spacing))
    if not laps:
        return None
    whole = [lap for lap in laps if not ((gaps[:, 1] > lap[0]) & (gaps[:, 0] < lap[1])).any()]
    return _closed(trace, _most_typical(_of_usual_length(whole or laps), samples, spacing))


def lap_between_paddock_drives(trace: Trace) -> Trace | None:
    """The loop in a line that drives out to it, goes around once, and returns the same way."""
    samples = trace.evenly(max(_SPACING, trace.length / _MOST_SAMPLES)).places
    spacing, half = trace.length / (len(samples) - 1), len(samples) // 2
    retraced = np.isin(_cells(samples[:half]), _cells_around(samples[half:]))
    shared = int(retraced.argmin())
    if shared * spacing < 4 * SAME_ROAD or shared > 0.8 * half:
        return None
    # The cells are coarse. The lap starts at the last place that both drives really pass.
    for start in range(shared, max(shared - 30, 0), -1):
        away = np.abs(samples[half:] - samples[start])
        if away.min() < SAME_ROAD / 3:
            return _closed(trace, (start * spacing, (half + int(away.argmin())) * spacing))
    return None


def started_at(lap: Trace, start: complex, report: Report) -> Trace:
    """The loop from the start line that its file states."""
    lap = lap.looped()
    passes = _passes(lap, start)
    if not passes:
        report.warnings.append("the file's start line is not on the lap, so it was not used")
        return lap[:-1]
    at = min(passes, key=lambda distance: abs(lap.at(np.array([distance])).places[0] - start))
    distances = np.unique(lap.distances[lap.distances < lap.length])
    report.changed.append("put the start on the file's start line")
    return lap.at(np.concatenate(([at], distances[distances > at], distances[distances < at])))


def run_between(trace: Trace, start: complex, finish: complex, report: Report) -> Trace:
    """The shortest drive from a start line to a finish line elsewhere, as on a hill climb."""
    starts, finishes = _passes(trace, start), _passes(trace, finish)
    drives = [(a, b) for a in starts[:200] for b in finishes[:200] if b > a + _SHORTEST_LAP]
    if abs(finish - start) < _NEAR_LINE or not drives:
        return trace
    report.left_out.append("the driving before the file's start line and after its finish line")
    return _part(trace, min(drives, key=lambda ends: ends[1] - ends[0]))


def _passes(trace: Trace, place: complex) -> list[float]:
    """The distance along the line at which it is nearest, each time that it comes by."""
    if not 0 < trace.length < 1e9:
        return []
    distances = np.arange(0, trace.length, max(0.5, trace.length / _MOST_SAMPLES))
    away = np.abs(trace.at(distances).places - place)
    near = away < min(away.min() + SAME_ROAD, _NEAR_LINE)
    return [float(distances[first + away[first:stop].argmin()]) for first, stop in runs(near)]


def _part(trace: Trace, ends: _Lap) -> Trace:
    start, stop = ends
    between = trace.distances[(trace.distances > start) & (trace.distances < stop)]
    return trace.at(np.concatenate(([start], between, [stop])))


def _closed(trace: Trace, ends: _Lap) -> Trace:
    """That part of the line, with its last stretch eased over to meet its start."""
    lap = _part(trace, ends)
    blend = np.clip(1 - (lap.length - lap.distances) / min(150, lap.length / 2), 0, 1)
    return lap.moved(lap.places + blend * (lap.places[0] - lap.places[-1]))


def _of_usual_length(laps: list[_Lap]) -> list[_Lap]:
    """Not a lap with a short cut, nor one from the pits, whose next return is many laps later."""
    lengths = np.diff(laps).ravel()
    alike = np.abs(lengths[:, None] / lengths - 1) < 0.03
    usual = (alike.sum(axis=1) * (lengths < 1.5 * lengths.min())).argmax()
    return [lap for lap, is_alike in zip(laps, alike[usual], strict=True) if is_alike]


def _most_typical(laps: list[_Lap], samples: Vectors, spacing: float) -> _Lap:
    """The first lap that keeps to where the others go, so not one with a spin or a pit stop."""
    if len(laps) < 3:
        return laps[0]
    from scipy.spatial import KDTree  # slow to import

    laps = laps[:: len(laps) // _MOST_COMPARED + 1]
    lines = [as_xy(samples[int(start / spacing) : int(stop / spacing)]) for start, stop in laps]
    trees = [KDTree(line) for line in lines]
    strays = np.array(
        [np.median([np.max(tree.query(line[::4])[0]) for tree in trees]) for line in lines]
    )
    return laps[int(np.argmax(strays < strays.min() + spacing))]


def _returns(samples: Vectors, spacing: float) -> Iterator[tuple[int, float]]:
    """From a few samples, the (fractional) sample where the line comes by again and follows on."""
    onward = np.exp(1j * np.angle(np.gradient(samples)))
    skip, follow = int(_SHORTEST_LAP / spacing) + 1, int(60 / spacing)
    for start in np.linspace(0, 0.85 * len(samples), _TRIES, dtype=int).tolist():
        later = slice(start + skip, None)
        away = np.abs(samples[later] - samples[start])
        aligned = (onward[later] / onward[start]).real > np.cos(_SAME_WAY)
        for first, stop in runs((away < SAME_ROAD) & aligned):
            again = start + skip + first + int(away[first:stop].argmin())
            exactly = again + ((samples[start] - samples[again]) / onward[again]).real / spacing
            second = samples[again : again + follow]
            follows = (np.abs(second - samples[start : start + len(second)]) < SAME_ROAD).all()
            if follows and exactly < len(samples) - 1.5:
                yield start, exactly
                break


def _cells(places: Vectors) -> Floats:
    return np.asarray(places.real // SAME_ROAD * 1e7 + places.imag // SAME_ROAD)


def _cells_around(places: Vectors) -> Floats:
    steps = np.array([-1, 0, 1])
    return np.unique(np.unique(_cells(places))[:, None, None] + steps[:, None] * 1e7 + steps)
