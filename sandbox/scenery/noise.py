"""Random numbers that depend only on a seed and a place.

They come from integer arithmetic, so they are the same on every machine, and any part of the land
can be worked out without the rest.
"""

from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike

from sandbox.track.arrays import Floats, Vectors

_SHIFTS = np.arange(0, 60, 10, dtype=np.uint64)
_TABLE = 64
_OCTAVES = ((0.8 + 0.6j, 0.7), (-1.2 + 2.1j, 0.3))
"""Each one's turn and frequency as a complex factor, which hides the grid, and its weight."""


def subseed(seed: int, purpose: str) -> int:
    return crc32(purpose.encode(), seed)


def randoms(seed: int, columns: ArrayLike, rows: ArrayLike = 0) -> Floats:
    """Six arrays of numbers from 0 to 1, with an entry for each cell of a grid."""
    column, row = (np.array(each, np.int64, ndmin=1).astype(np.uint64) for each in (columns, rows))
    # The finalizer of SplitMix64 (Steele, Lea and Flood), on an odd multiple of each input.
    bits = column * 0x9E3779B97F4A7C15 + row * 0xC2B2AE3D27D4EB4F + seed * 0x9E3779B1
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB
    bits ^= bits >> 31
    return np.asarray(np.moveaxis(((bits[..., None] >> _SHIFTS & 1023) + 0.5) / 1024, -1, 0))


def value_noise(seed: int, places: Vectors, wavelength: float) -> Floats:
    """Smooth, from 0 to 1, and mostly between 0.25 and 0.75."""
    table, total = _table(seed), np.zeros(places.shape)
    for factor, weight in _OCTAVES:
        spot = places * (factor / wavelength)
        column, row = np.floor(spot.real), np.floor(spot.imag)
        across, up = _ease(spot.real - column), _ease(spot.imag - row)
        corner = (row % _TABLE * (_TABLE + 1) + column % _TABLE).astype(np.intp)
        a, b, c, d = (table[corner + step] for step in (0, 1, _TABLE + 1, _TABLE + 2))
        low, high = a + (b - a) * across, c + (d - c) * across
        total += weight * (low + (high - low) * up)
    return total


@lru_cache(32)
def _table(seed: int) -> Floats:
    """The last row and column repeat the first."""
    steps = np.arange(_TABLE + 1) % _TABLE
    return np.asarray(randoms(seed, steps, steps[:, None])[0]).ravel()


def _ease(share: Floats) -> Floats:
    return share * share * (3 - 2 * share)
