"""From latitude and longitude to meters."""

import numpy as np
from pyproj import Proj

from sandbox.core.errors import SandboxError
from sandbox.track.arrays import Floats, Vectors


def on_local_map(lines: list[Floats]) -> list[Vectors]:
    """Rows of longitude and latitude, on one flat map with x east and y north of the first."""
    degrees = np.concatenate(lines)
    for values, name, most in zip(degrees.T, ("longitude", "latitude"), (180, 90), strict=True):
        wrong = np.flatnonzero(~(np.abs(values) <= most))
        if wrong.size:
            raise SandboxError(
                f"point {wrong[0] + 1}: the {name} must be in degrees from -{most} to {most}, "
                f"not {values[wrong[0]]:g}"
            )
    degrees = _without_lost_fixes(degrees)
    projection = Proj(proj="aeqd", lon_0=degrees[0, 0], lat_0=degrees[0, 1], ellps="WGS84")
    east, north = projection(*degrees.T)
    return np.split(east + 1j * north, np.cumsum([len(line) for line in lines[:-1]], dtype=int))


def _without_lost_fixes(degrees: Floats) -> Floats:
    """A receiver logs 0, 0 while it has no satellites. Far from there, hold the last position."""
    fixed = (degrees != 0).any(axis=1)
    if not fixed.any() or np.abs(degrees[fixed]).max(axis=1).min() < 1:
        return degrees
    held = np.maximum.accumulate(np.where(fixed, np.arange(len(fixed)), fixed.argmax()))
    return np.asarray(degrees[held])
