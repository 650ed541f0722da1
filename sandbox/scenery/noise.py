"""Random numbers that depend only on a seed and a place.

They come from integer arithmetic, so they are the same on every machine, and any part of the land
can be worked out without the rest.
"""

from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike

from sandbox.track.arrays import Floats, Vectors, ease

_SHIFTS = np.arange(0, 60, 10)[:, None]
_TABLE = 64
"""A power of two, so that a mask wraps an index around it."""
_OCTAVES = 0.8 + 0.6j, -1.2 + 2.1j
"""Each one's frequency, and a turn that hides the grid, as a complex factor."""


def subseed(seed: int, purpose: str) -> int:
    return crc32(purpose.encode(), seed)


def randoms(seed: int, columns: ArrayLike, rows: ArrayLike = 0) -> Floats:
    """Six arrays of numbers from 0 to 1, with an entry for each of the listed grid cells."""
    column, row = (np.array(each, np.int64, ndmin=1).view(np.uint64) for each in (columns, rows))
    # The finalizer of SplitMix64 (Steele, Lea and Flood), on an odd multiple of each input.
    bits = column * 0x9E3779B97F4A7C15 + row * 0xC2B2AE3D27D4EB4F + seed * 0x9E3779B1
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB
    bits ^= bits >> 31
    return np.asarray(((bits.ravel().view(np.int64) >> _SHIFTS & 1023) + 0.5) / 1024)


def value_noise(seed: int, places: Vectors, wavelength: float) -> Floats:
    """Smooth, from 0 to 1, and mostly between 0.25 and 0.75."""
    spot = places.ravel() * np.array([[factor / wavelength] for factor in _OCTAVES])
    column, row = np.floor(spot.real), np.floor(spot.imag)
    across, up = ease(spot.real - column), ease(spot.imag - row)
    corner = (row.astype(int) & _TABLE - 1) * (_TABLE + 1) + (column.astype(int) & _TABLE - 1)
    a, b, c, d = (_table(seed)[step:][corner] for step in (0, 1, _TABLE + 1, _TABLE + 2))
    low, high = a + (b - a) * across, c + (d - c) * across
    coarse, fine = low + (high - low) * up
    return np.reshape(0.7 * coarse + 0.3 * fine, places.shape)


@lru_cache(32)
def _table(seed: int) -> Floats:
    """The last row and column repeat the first."""
    steps = np.arange(_TABLE + 1) % _TABLE
    return np.asarray(randoms(seed, steps, steps[:, None])[0])
