"""Keeps the legs of a hairpin from overlapping where they pass at different heights."""

from dataclasses import replace

import numpy as np

from sandbox.importers.source import Report
from sandbox.track.arrays import as_xy, runs
from sandbox.track.bridges import CELL
from sandbox.track.smoothing import blur
from sandbox.track.spec import MIN_WIDTH
from sandbox.track.trace import Trace

_BANK = 2 * CELL
"""The ground left between two legs, for the slope from one to the other."""
_STEP = 0.2
"""Legs this near in height may share their pavement."""
_TAPER = 5
"""The samples over which a width is blurred."""
_SPACING = 2.0


def narrowed_between_legs(guide: Trace, closed: bool, width: float, report: Report) -> Trace:
    """`width` is the road's, if the guide has none of its own. A real crossing is left alone."""
    if "z" not in guide.profiles:
        return guide
    from scipy.ndimage import minimum_filter1d  # slow to import
    from scipy.spatial import KDTree

    sides = {side: np.full(len(guide), width / 2) for side in ("left", "right")}
    wide = replace(guide, profiles=sides | guide.profiles)
    line = wide.evenly(_SPACING)
    half = np.maximum(line.profiles["left"], line.profiles["right"])
    reach = 2 * half.max() + _BANK
    gaps, others = KDTree(as_xy(line.places)).query(
        as_xy(line.places), 48, distance_upper_bound=reach
    )
    others = np.minimum(others, len(line) - 1)
    along = np.abs(line.distances[others] - line.distances[:, None])
    along = np.minimum(along, line.length - along) if closed else along
    gaps = np.where(along > np.maximum(2 * np.asarray(gaps), 3 * half[:, None]), gaps, np.inf)
    other = others[np.arange(len(line)), gaps.argmin(axis=1)]
    gap, heights = gaps.min(axis=1), line.profiles["z"]

    share = np.ones(len(line))
    for first, stop in runs(gap < half + half[other] + _BANK):
        near = slice(first, stop)
        stepped = np.abs(heights[near] - heights[other[near]]).max() > _STEP
        if stepped and gap[near].min() > MIN_WIDTH + _BANK:
            share[near] = (gap[near] - _BANK) / (half[near] + half[other[near]])
    if share.min() == 1:
        return guide
    share = minimum_filter1d(share, 4 * _TAPER + 1, mode="wrap" if closed else "nearest")
    share = np.interp(guide.distances, line.distances, blur(share, _TAPER, closed).clip(max=1))
    narrowed = {side: wide.profiles[side] * share for side in sides}
    narrowest = (narrowed["left"] + narrowed["right"]).min()
    report.changed.append(
        f"narrowed the road to {narrowest:.1f} m where it passes close by itself at another height"
    )
    return replace(guide, profiles=guide.profiles | narrowed)
