"""Rows of windows on any wall, lit at night."""

import numpy as np

from sandbox.core.palette import hex_colors
from sandbox.render.meshes.mesh import Finish, Mesh, upright
from sandbox.scenery.models import Glazing
from sandbox.scenery.noise import randoms
from sandbox.track.arrays import Floats, Vectors, ranges

_PROUD = 0.08
"""Meters out from the wall, so that the two do not flicker from far away."""
_MOST_ROWS, _MOST_COLUMNS = 30, 24
_BY_DAY = np.array(hex_colors("4d6580 57728c 445a74"), float)
_BY_NIGHT = np.array(hex_colors("f2cf8a e0b070 f6e2b4 8fb8d8 a8845c"), float)
_LIT_SHARE = 0.45


def facades(
    starts: Vectors, ends: Vectors, low: Floats, high: Floats, windows: Glazing, is_night: bool
) -> Mesh:
    """Each wall faces to its right. At night only the lit windows show."""
    length = np.abs(ends - starts)
    columns = np.minimum(length // windows.bay, _MOST_COLUMNS).astype(int)
    rows = np.minimum((high - low) / windows.storey + 0.25, _MOST_ROWS).astype(int)
    counts = columns * rows
    wall, index = np.repeat(np.arange(len(starts)), counts), ranges(0 * counts, counts)
    row, column = np.divmod(index, columns[wall])
    along = (ends - starts)[wall] / length[wall]
    bay, storey = length[wall] / columns[wall], (high - low)[wall] / rows[wall]
    middle = starts[wall] + along * ((column + 0.5) * bay - 1j * _PROUD)
    z = low[wall] + (row + 0.55) * storey
    luck, shade, *_ = randoms(0, middle.real * 4 + z * 512, middle.imag * 4)
    half, rise = (
        along * bay * windows.width / windows.bay / 2,
        storey * windows.height / windows.storey / 2,
    )
    left, right = middle - half, middle + half
    panes = upright(left, right, z - rise, z + rise)
    choices = _BY_NIGHT if is_night else _BY_DAY
    colors = choices[(shade * len(choices)).astype(int)].repeat(2, axis=0)
    if is_night:
        return Mesh.of(panes, colors, Finish.GLOWING).where((luck < _LIT_SHARE).repeat(2))
    return Mesh.of(panes, colors)
