import zlib

import numpy as np

from sandbox.track.single_precision import unit_vectors

ANGLES = np.arange(-8000, 8000) / 1001


def test_it_is_as_accurate_as_single_precision_allows():
    exact = np.exp(1j * ANGLES.astype(np.float32).astype(float))
    assert abs(unit_vectors(ANGLES) - exact).max() < 2e-7


def test_it_gives_the_bits_that_numpy_gives_with_a_fused_multiply_add():
    """The checksum is that of np.cos and np.sin of float32, on an x86 with AVX2."""
    assert zlib.crc32((unit_vectors(ANGLES) + 0).astype("<c8").tobytes()) == 1755901305
