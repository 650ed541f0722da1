"""A sine and cosine in single precision that give the same bits on every processor.

Format-1 roads were built with NumPy's float32 functions, and must keep their exact shape. But NumPy
picks those functions by processor, which moves a road by micrometers: enough for a replay that
scrapes a wall not to verify elsewhere. This is the method that it picks wherever there is a fused
multiply-add, as on every 64-bit ARM and on x86 since 2013: reduce the angle to within a quarter
turn (Cody and Waite), then evaluate a polynomial. A double holds the product of two singles
exactly, so rounding once after the addition stands in for the fused operation.
"""

import numpy as np

from sandbox.track.arrays import Floats, Vectors


def _singles(*numbers: str) -> list[float]:
    return [float.fromhex(number) for number in numbers]


_TWO_OVER_PI = float.fromhex("0x1.45f306p-1")
_HALF_PI_PARTS = _singles("0x1.921fb0p+0", "0x1.5110b4p-22", "0x1.846988p-48")
# In the square of the angle, from the highest power down.
_COSINE = _singles("0x1.98e616p-16", "-0x1.6c06dcp-10", "0x1.55553cp-5", "-0x1p-1", "0x1p+0")
_SINE = _singles("0x1.7d3bbcp-19", "-0x1.a06bbap-13", "0x1.11119ap-7", "-0x1.555556p-3", "0x0p+0")
_QUARTER_TURNS = np.array([1, 1j, -1, -1j])


def unit_vectors(angle: Floats) -> Vectors:
    """cos(angle) + i sin(angle), to about seven digits."""
    if not angle.any():  # as along most of a town's streets
        return np.ones(angle.shape, dtype=complex)
    angle = _rounded(angle)
    quarters = np.rint(angle * _TWO_OVER_PI)
    for part in _HALF_PI_PARTS:
        angle = _rounded(angle - quarters * part)
    square = _rounded(angle * angle)
    sine = _rounded(_polynomial(_SINE, square) * angle + angle)
    turned = _QUARTER_TURNS[quarters.astype(np.intp) & 3]
    return np.asarray((_polynomial(_COSINE, square) + 1j * sine) * turned)


def _polynomial(coefficients: list[float], x: Floats) -> Floats:
    value = _rounded(coefficients[0] * x + coefficients[1])
    for coefficient in coefficients[2:]:
        value = _rounded(value * x + coefficient)
    return value


def _rounded(values: Floats) -> Floats:
    return values.astype(np.float32).astype(np.float64)
