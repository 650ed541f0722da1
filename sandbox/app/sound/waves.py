"""The game's few sounds, each a second long, made from sines and filtered noise."""

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]

SAMPLE_RATE = 44_100
LOOP_RPM = 6000
"""The revs of the engine loops at their own pitch."""
SQUEAL_HZ = 900

_PEAK = 0.9
_FIRINGS_A_CYCLE = 4
_HERTZ = np.arange(SAMPLE_RATE // 2 + 1, dtype=float)
"""A loop lasts a second, so its spectrum has a bin for each hertz and no seam."""


def engine(on_throttle: bool) -> Wave:
    """A four-cylinder four-stroke: strong at its firing rate, and brighter under load."""
    cycle_hz = LOOP_RPM // 120
    orders = np.arange(1, 97)
    firings = orders / _FIRINGS_A_CYCLE
    # Cylinders never fire quite alike, which fills in the orders between and makes the growl.
    evenness = np.where(orders % _FIRINGS_A_CYCLE == 0, 1.0, 0.3 if on_throttle else 0.18)
    spectrum = _band(700, 1.0) * (0.003 if on_throttle else 0.001)
    spectrum[orders * cycle_hz] = evenness / np.maximum(firings, 1) ** (1.1 if on_throttle else 2)
    return _with_spectrum(spectrum)


def squeal() -> Wave:
    """Rubber on a hard road: narrow bands of noise, which waver as a pure tone would not."""
    overtones = 0.3 * _band(2 * SQUEAL_HZ, 0.02) + 0.1 * _band(3 * SQUEAL_HZ, 0.02)
    return _with_spectrum(_band(SQUEAL_HZ, 0.02) + overtones + 0.02 * _band(1500, 0.8))


def scrub() -> Wave:
    """Tires sweeping over loose or slick ground."""
    return _with_spectrum(_band(250, 0.8) + 0.25 * _band(1800, 0.7))


def impact(is_wall: bool) -> Wave:
    """A heavy thud with a crunch, or the hollow knock of a cone."""
    pitch, seconds, crunch = (70, 0.5, 1.2) if is_wall else (240, 0.2, 0.6)
    time = np.arange(SAMPLE_RATE) / SAMPLE_RATE
    sound = np.sin(2 * np.pi * pitch * time) + crunch * scrub()
    return _normalized(sound * np.exp(-8 * time / seconds) * np.minimum(1, time / 0.002))


def _band(center: float, octaves: float) -> Wave:
    band: Wave = np.exp(-0.5 * (np.log2((_HERTZ + 1e-9) / center) / octaves) ** 2)
    return band


def _with_spectrum(magnitudes: Wave) -> Wave:
    phases = np.random.default_rng(0).uniform(0, 2 * np.pi, len(magnitudes))
    return _normalized(np.fft.irfft(magnitudes * np.exp(1j * phases)))


def _normalized(wave: Wave) -> Wave:
    return wave * (_PEAK / float(np.abs(wave).max()))
