"""Turns recorded heights into a profile that a car can drive: no gaps, bumps or cliffs."""

from dataclasses import replace

import numpy as np

from sandbox.core.text import counted
from sandbox.importers.source import Report
from sandbox.track.arrays import Flags, Floats, Vectors, as_xy
from sandbox.track.smoothing import blur
from sandbox.track.spec import MAX_HEIGHT
from sandbox.track.trace import Trace

_STEP = 5.0
"""Meters between the samples of a height profile."""
_BLURS = 4 * 1.4 ** np.arange(13)
"""The widths of smoothing to try, in meters: from 4 to about 230."""
_LEAST_GPS_BLUR = 40.0
"""GPS heights wander over tens of meters of road, which no test of neighbors can see."""
_NOISE_CURVATURE = 1 / 4000
"""What noise may leave in the profile: at 30 m/s it changes the wheel loads by 2 %."""
_SHARPEST_CREST = 1 / 60
"""A curvature. A car leaves the ground over such a crest at 24 m/s."""
_STEEPEST = 0.25
_SAME_PLACE, _SAME_LEVEL = 10.0, 6.0
"""Two passes this close on the map and in GPS height are on one road, and not on a bridge."""
_WILD_HEIGHT, _WILD_GRADE, _WILD_REACH = 8.0, 0.15, 60.0
"""A height is wild if it is this far from the median of the road within reach, and more than this
share of the reach. The sharpest crest between grades of 25 % comes to 12.5 %."""


def without_wild_heights(trace: Trace, report: Report) -> Trace:
    """A height that no road could climb to and leave again becomes a gap."""
    heights = trace.profiles.get("z", np.full(len(trace), np.nan))
    given = np.flatnonzero(_given(heights) & (trace.distances < 1e9))
    # A logger repeats its last fix until the next, and each fix gets one vote.
    distances, first, fix = np.unique(trace.distances[given], True, True)
    if len(distances) < 15:
        return trace
    from scipy.ndimage import median_filter  # slow to import

    values, count = heights[given[first]], len(distances)
    around = int(np.clip(_WILD_REACH / np.median(np.diff(distances)), 4, min(count // 3, 100)))
    off = np.abs(values - median_filter(values, 2 * around + 1, mode="mirror"))
    padded = np.pad(distances, around, mode="reflect", reflect_type="odd")
    reach = (padded[2 * around :] - padded[:count]) / 2
    wild = off > np.maximum(_WILD_GRADE * reach, max(_WILD_HEIGHT, 8 * float(np.median(off))))
    if not wild.any():
        return trace
    report.left_out.append(f"{counted(int(wild.sum()), 'height')} far above or below the road")
    heights = heights.copy()
    heights[given[wild[fix]]] = np.nan
    return replace(trace, profiles=trace.profiles | {"z": heights})


def with_heights_filled(trace: Trace) -> Trace:
    """Gaps take the heights around them. A line whose heights are all alike has none."""
    profiles = dict(trace.profiles)
    heights = profiles.pop("z", np.zeros(len(trace)))
    given = _given(heights)
    if given.any() and np.ptp(heights[given]) > 0.01:
        profiles["z"] = np.interp(trace.distances, trace.distances[given], heights[given])
    return replace(trace, profiles=profiles)


def _given(heights: Floats) -> Flags:
    given = np.abs(heights) < 1e9
    if (nonzero := given & (heights != 0)).any() and np.abs(heights[nonzero]).min() > 20:
        return np.asarray(nonzero)  # far from sea level, 0 is what a device writes for "unknown"
    return given


def without_drift(lap: Trace) -> Trace:
    """Receivers drift, so a lap ends higher or lower than it began. Spread that step over it."""
    if "z" not in lap.profiles:
        return lap
    heights, gap = lap.profiles["z"], abs(lap.places[-1] - lap.places[0])
    step = heights[lap.distances > lap.length - 20].mean() - heights[lap.distances < 20].mean()
    drift = np.sign(step) * max(abs(step) - 0.05 * (gap + 20), 0)  # the rest may be a real slope
    return replace(lap, profiles=lap.profiles | {"z": heights - drift * lap.distances / lap.length})


def with_smooth_heights(
    guide: Trace, recorded: Trace, closed: bool, from_gps: bool, report: Report
) -> Trace:
    """Smooth only as much as the recorded noise needs, so that a survey keeps its crests."""
    distances = np.linspace(0, guide.length, max(int(guide.length / _STEP), 8) + 1)
    step = distances[1]
    rough = np.interp(distances, guide.distances, blur(guide.profiles["z"], 2, closed))
    least = max(_blur_for_noise(recorded), _LEAST_GPS_BLUR * from_gps)
    for width in _BLURS[min(least, _BLURS[-1]) <= _BLURS]:
        heights = blur(rough, width / step, closed)
        if np.abs(np.diff(heights, 2)).max() < _SHARPEST_CREST * step**2:
            break
    if width > _BLURS[0]:
        report.changed.append(f"smoothed the heights over about {2 * width:.0f} m of road")

    steepest = np.abs(np.diff(heights)).max() / step
    if from_gps:
        heights = _leveled(
            guide.at(distances).places, _lowered(heights, step), width / step, closed
        )
    heights = _lowered(heights, step)
    if steepest > _STEEPEST:
        report.warnings.append(
            f"it climbs at up to {steepest:.0%}, so the hills were lowered to {_STEEPEST:.0%}"
        )
    if np.abs(heights).max() > MAX_HEIGHT:
        heights = np.clip(heights - np.median(heights), -MAX_HEIGHT, MAX_HEIGHT)
        report.changed.append("moved the heights to around 0")
    heights = np.interp(guide.distances, distances, heights)
    return replace(guide, profiles=guide.profiles | {"z": heights})


def _lowered(heights: Floats, step: float) -> Floats:
    excess = np.abs(np.diff(heights)).max() / step / _STEEPEST
    return np.asarray(heights[0] + (heights - heights[0]) / max(excess, 1))


def _blur_for_noise(trace: Trace) -> float:
    """Noise of deviation n, sampled every d and blurred by a Gaussian of width w, leaves a
    curvature of about n sqrt(0.2 d) / w^2.5. Third differences hide the hills and show n."""
    spacing = max(float(np.median(np.diff(trace.distances))), _STEP)
    even = np.interp(np.arange(0, trace.length, spacing), trace.distances, trace.profiles["z"])
    if len(even) < 20 or spacing > 50:  # so far apart, differences are hills
        return 0.0
    noise = np.median(np.abs(np.diff(even, 3))) / 3
    return float((noise * np.sqrt(0.2 * spacing) / _NOISE_CURVATURE) ** 0.4)


def _leveled(places: Vectors, heights: Floats, width: float, closed: bool) -> Floats:
    """Where the line comes by twice, bring both passes to one height."""
    from scipy.spatial import KDTree  # slow to import

    tree = KDTree(as_xy(places))
    gaps, others = tree.query(as_xy(places), 12, distance_upper_bound=_SAME_PLACE)
    first, column = np.nonzero(np.isfinite(gaps))
    second = np.asarray(others)[first, column]
    apart = np.abs(first - second)
    apart = np.minimum(apart, len(places) - 1 - apart) if closed else apart
    twice = (apart > 4) & (np.abs(heights[first] - heights[second]) < _SAME_LEVEL)
    first, second = first[twice], second[twice]
    counts = np.bincount(first, minlength=len(places))
    for _ in range(30 if twice.any() else 0):
        total = np.bincount(first, heights[second] - heights[first], len(places))
        pull = blur(np.asarray(total / np.maximum(counts, 1)), width / 2, closed)
        heights = heights + pull / (2 * blur(np.sign(counts) * 1.0, width / 2, closed).max())
    return heights
