"""Where curbs go by themselves: inside each corner, and outside where cars leave it."""

from math import radians

import numpy as np

from sandbox.track.arrays import Flags, Floats, runs

_WIDEST_RADIUS = 110.0
_LEAST_TURN = radians(25)
_LONGEST_EXIT = 40.0


def automatic_curbs(curvature: Floats, spacing: float, closed: bool) -> tuple[Flags, Flags]:
    """Which samples have a curb on the left, and which on the right."""
    if not closed:
        return _along(curvature, spacing)
    # Begin on the straightest spot, so that the seam cuts no corner in two.
    seam = int(np.argmin(np.abs(curvature[:-1])))
    around = (np.arange(len(curvature)) - seam) % (len(curvature) - 1)
    left, right = _along(np.roll(curvature[:-1], -seam), spacing)
    return left[around], right[around]


def _along(curvature: Floats, spacing: float) -> tuple[Flags, Flags]:
    left, right = np.zeros((2, len(curvature)), dtype=bool)
    for bend, inside, outside in ((curvature, left, right), (-curvature, right, left)):
        turned = np.cumsum(bend) * spacing
        for start, stop in runs(bend > 1 / _WIDEST_RADIUS):
            if turned[stop - 1] - turned[start] >= _LEAST_TURN:
                inside[start:stop] = True
                if stop - start == len(bend):  # one endless corner has no exit
                    continue
                reach = min(stop - start, round(_LONGEST_EXIT / spacing))
                outside[stop - reach * 2 // 3 : stop + reach // 3] = True
    return left, right
