"""What sounds are made of, and how a loop of one is played at any pitch."""

from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]
Stereo = NDArray[np.complex128]
"""The left channel is the real part, and the right the imaginary."""

RATE = 48_000
LOOP = 2**15
"""The samples in a loop. It is made from its spectrum, so it has no seam."""
HERTZ: Wave = np.fft.rfftfreq(LOOP, 1 / RATE).astype(float)


@cache
def noise(count: int = LOOP, seed: int = 0) -> Wave:
    """White, from -1 to 1. Importing `numpy.random` would slow the launch."""
    return np.frombuffer(Random(seed).randbytes(2 * count), np.int16) / 2**15


def band(center: float, octaves: float, hertz: Wave = HERTZ) -> Wave:
    """A bell over the spectrum."""
    bell: Wave = np.exp(-0.5 * (np.log2((hertz + 1e-9) / center) / octaves) ** 2)
    return bell


def colored(spectrum: Wave, seed: int = 0) -> Wave:
    return unit_power(np.fft.irfft(spectrum * np.fft.rfft(noise(seed=seed))))


def unit_power(wave: Wave) -> Wave:
    return wave / float(wave.std())


@cache
def _shares(count: int) -> Wave:
    return np.arange(1.0, count + 1) / count


def glide(start: float, end: float, count: int) -> Wave:
    """A step would click."""
    return start + (end - start) * _shares(count)


def stereo_glide(start: complex, end: complex, count: int) -> Stereo:
    gains: Stereo = start + (end - start) * _shares(count).astype(complex)
    return gains


class Loop:
    def __init__(self, wave: Wave) -> None:
        self._samples = wave.astype(np.float32)
        self._slopes = np.roll(self._samples, -1) - self._samples

    def at(self, index: NDArray[np.intp], between: Wave) -> Wave:
        return between * self._slopes[index] + self._samples[index]


class Playhead:
    """Runs round loops, at a number of their samples to each one that is heard."""

    def __init__(self, position: float = 0.0) -> None:
        self._position = position
        self._step: float | None = None

    def advance(self, step: float, count: int) -> tuple[NDArray[np.intp], Wave]:
        """For `Loop.at`."""
        positions = self._position + glide(self._step or step, step, count).cumsum()
        self._position, self._step = float(positions[-1]) % LOOP, step
        index = positions.astype(np.intp)
        return index & (LOOP - 1), positions - index
