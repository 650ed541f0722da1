"""The road as evenly spaced samples, with the curbs that its corners call for."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, radians, tau

import numpy as np
from numpy.typing import NDArray

from sandbox.core.surfaces import SurfaceName
from sandbox.track.arrays import Flags, Floats, Indices, Vectors, as_vectors, as_xy, ease, runs
from sandbox.track.centerline import CenterLine
from sandbox.track.spec import RoadPoint

SPACING = 1.0
"""The most that samples are apart, in meters."""

_FEWEST_STEPS = 16
_CURBED_RADIUS, _CURBED_TURN = 110.0, radians(25)
"""A corner gets curbs if it is tighter than this and turns further than this. Chosen by eye."""
_LONGEST_EXIT_CURB = 40.0


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """Samples from distance 0 to the full length, so on a loop the last lies on the first."""

    distance: Floats
    xy: Floats
    heading: Floats
    """Not wrapped: it keeps counting through whole turns."""
    curvature: Floats
    """One over the radius, positive in a left turn."""
    left: Floats
    """From the center line to the left edge."""
    right: Floats
    stretch: Indices
    """The spec's last point at or before the sample."""
    surface: NDArray[np.str_]
    curb_left: Flags
    curb_right: Flags
    wall_left: Flags
    wall_right: Flags
    z: Floats
    """The height of the center line."""
    grade: Floats
    """Rise over distance on the map."""
    vertical_curvature: Floats
    """The change of grade per meter: positive in a dip, negative on a crest."""
    bank: Floats
    """Positive where the right edge is higher."""
    level: Indices
    """0 on the ground, and 1 or more on the deck of a bridge."""

    @property
    def spacing(self) -> float:
        return self.distance.item(1)

    @property
    def places(self) -> Vectors:
        return as_vectors(self.xy)


def sample_line(
    points: Sequence[RoadPoint],
    center: CenterLine,
    width: float,
    surface: SurfaceName,
    curbs_in_corners: bool,
    spacing: float = SPACING,
) -> Line:
    """A flat road. `width` and `surface` hold where the points give none."""
    steps = max(ceil(center.length / spacing), _FEWEST_STEPS)
    distance = np.linspace(0, center.length, steps + 1)
    places, heading = center.at(distance)
    heading -= tau * np.cumsum(np.rint(np.diff(heading, prepend=heading[0]) / tau))
    curvature = np.gradient(heading, distance[1])
    if center.closed:
        curvature[[0, -1]] = curvature[[0, -1]].mean()
    inside = np.minimum(distance, center.length - 1e-6)
    stretch = np.searchsorted(center.point_distances, inside, side="right") - 1
    left, right = _widths(points, width, center, distance, stretch)

    surfaces = np.array([point.surface or surface for point in points])
    curbs = np.array([point.curbs for point in points])
    walls = np.array([point.walls for point in points])
    automatic = (curbs == "auto") & ((surfaces == "asphalt") | (surfaces == "wet"))
    corner_left = corner_right = np.zeros(steps + 1, dtype=bool)
    if curbs_in_corners:
        corner_left, corner_right = _corner_curbs(curvature, distance[1], center.closed)

    def on(side: str, sides: NDArray[np.str_]) -> Flags:
        return np.asarray((sides == side) | (sides == "both"))[stretch]

    wall_left, wall_right = on("left", walls), on("right", walls)
    flat = np.zeros(steps + 1)
    return Line(
        distance=distance,
        xy=as_xy(places),
        heading=heading,
        curvature=curvature,
        left=left,
        right=right,
        stretch=stretch,
        surface=surfaces[stretch],
        curb_left=on("left", curbs) | (automatic[stretch] & corner_left & ~wall_left),
        curb_right=on("right", curbs) | (automatic[stretch] & corner_right & ~wall_right),
        wall_left=wall_left,
        wall_right=wall_right,
        z=flat,
        grade=flat,
        vertical_curvature=flat,
        bank=flat,
        level=flat.astype(np.intp),
    )


def _widths(
    points: Sequence[RoadPoint],
    width: float,
    center: CenterLine,
    distance: Floats,
    stretch: Indices,
) -> tuple[Floats, Floats]:
    """Ease from each point's widths to the next's, so that the edges have no kinks."""
    sides = np.array([point.half_widths(width) for point in points]).T
    spans = np.diff(center.point_distances, append=center.length)
    share = (distance - center.point_distances[stretch]) / np.maximum(spans, 1e-9)[stretch]
    eased = ease(share)
    left, right = (side[stretch] + (np.roll(side, -1) - side)[stretch] * eased for side in sides)
    return left, right


def _corner_curbs(curvature: Floats, spacing: float, closed: bool) -> tuple[Flags, Flags]:
    """Which samples have a curb on the left, and which on the right."""
    if not closed:
        return _curbs_along(curvature, spacing)
    # Begin on the straightest spot, so that the seam cuts no corner in two.
    seam = int(np.argmin(np.abs(curvature[:-1])))
    around = (np.arange(len(curvature)) - seam) % (len(curvature) - 1)
    left, right = _curbs_along(np.roll(curvature[:-1], -seam), spacing)
    return left[around], right[around]


def _curbs_along(curvature: Floats, spacing: float) -> tuple[Flags, Flags]:
    left, right = np.zeros((2, len(curvature)), dtype=bool)
    for bend, inside, outside in ((curvature, left, right), (-curvature, right, left)):
        turned = np.cumsum(bend) * spacing
        for start, stop in runs(bend > 1 / _CURBED_RADIUS):
            if turned[stop - 1] - turned[start] >= _CURBED_TURN:
                inside[start:stop] = True
                if stop - start == len(bend):  # one endless corner has no exit
                    continue
                reach = min(stop - start, round(_LONGEST_EXIT_CURB / spacing))
                outside[stop - reach * 2 // 3 : stop + reach // 3] = True
    return left, right
