"""From latitude and longitude to meters on a flat map, with x east and y north."""

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.track.arrays import Floats, Vectors

# The WGS 84 ellipsoid, which GPS uses.
_EQUATOR_RADIUS = 6_378_137.0
_ECCENTRICITY_SQUARED = 6.694379990141e-3

METERS_PER_DEGREE = 111_200.0
"""Of latitude, roughly."""


def on_local_map(degrees: Floats, origin: Floats | None = None) -> Vectors:
    """Rows of longitude and latitude, around `origin` or else the first row.

    These are the east and north of the plane that touches the Earth at the origin. Lengths 100 km
    from there are 0.01 % short.
    """
    for values, name, most in zip(degrees.T, ("longitude", "latitude"), (180, 90), strict=True):
        wrong = np.flatnonzero(~(np.abs(values) <= most))
        if wrong.size:
            raise SandboxError(
                f"point {wrong[0] + 1}: the {name} must be in degrees from -{most} to {most}, "
                f"not {values[wrong[0]]:g}"
            )
    degrees = _without_lost_fixes(degrees)
    origin = degrees[0] if origin is None else origin
    longitude, latitude = np.radians(np.vstack((origin, degrees - (origin[0], 0)))).T
    longitude[0] = 0
    radius = _EQUATOR_RADIUS / np.sqrt(1 - _ECCENTRICITY_SQUARED * np.sin(latitude) ** 2)
    outward = radius * np.cos(latitude) * np.cos(longitude)
    east = radius * np.cos(latitude) * np.sin(longitude)
    polar = radius * (1 - _ECCENTRICITY_SQUARED) * np.sin(latitude)
    north = polar * np.cos(latitude[0]) - outward * np.sin(latitude[0])
    return np.asarray(east[1:] + 1j * (north[1:] - north[0]))


def origin_of(degrees: Floats) -> tuple[float, float]:
    """The longitude and latitude that `on_local_map` puts at 0, 0."""
    longitude, latitude = _without_lost_fixes(degrees)[0].tolist()
    return longitude, latitude


def on_globe(places: Vectors, origin: tuple[float, float]) -> Floats:
    """The inverse of `on_local_map`, by correcting a guess with that function's miss."""
    degrees = np.tile(np.array(origin, float), (len(places), 1))
    east = METERS_PER_DEGREE * max(np.cos(np.radians(origin[1])), 0.01)
    miss = places
    for _ in range(4):
        degrees += np.column_stack((miss.real / east, miss.imag / METERS_PER_DEGREE))
        degrees[:, 0] = (degrees[:, 0] + 180) % 360 - 180
        degrees[:, 1] = degrees[:, 1].clip(-90, 90)
        miss = places - on_local_map(degrees, np.array(origin))
    return degrees


def _without_lost_fixes(degrees: Floats) -> Floats:
    """A receiver logs 0, 0 while it has no satellites. Far from there, hold the last position."""
    fixed = (degrees != 0).any(axis=1)
    if not fixed.any() or np.abs(degrees[fixed]).max(axis=1).min() < 1:
        return degrees
    held = np.maximum.accumulate(np.where(fixed, np.arange(len(fixed)), fixed.argmax()))
    return np.asarray(degrees[held])
