"""The game's sounds: the loops, how the car sets their volume and pitch, and their sum."""

from functools import cache
from math import exp
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.core.frame import Frame
from sandbox.core.maths import lerp, ramp
from sandbox.vehicle.setup import CarSetup

Wave = NDArray[np.float64]

SAMPLE_RATE = 44_100
LOOP_RPM = 6000
"""The revs of the engine loops at their own pitch."""
SQUEAL_HZ = 900

_PEAK = 0.9
_FIRINGS_A_CYCLE = 4
_OCTAVES = np.log2(np.arange(SAMPLE_RATE // 2 + 1) + 1e-9)
"""Each bin's pitch, in octaves above 1 Hz.

A loop lasts a second, so its spectrum has a bin for each hertz and no seam.
"""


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


@cache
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
    band: Wave = np.exp(-0.5 * ((_OCTAVES - np.log2(center)) / octaves) ** 2)
    return band


def _with_spectrum(magnitudes: Wave) -> Wave:
    return _normalized(np.fft.irfft(magnitudes * _phases()))


@cache
def _phases() -> NDArray[np.complex128]:
    """A random unit vector for each bin. Importing `numpy.random` would slow the launch."""
    draws = np.frombuffer(Random(0).randbytes(len(_OCTAVES)), np.uint8)
    return np.exp(2j * np.pi * draws / 256)


def _normalized(wave: Wave) -> Wave:
    return wave * (_PEAK / float(np.abs(wave).max()))


class Voice(NamedTuple):
    level: float
    pitch: float


class Mix(NamedTuple):
    pulling: Voice
    coasting: Voice
    squeal: Voice
    scrub: Voice


def mix_for(frame: Frame, car: CarSetup) -> Mix:
    pitch = frame.rpm / LOOP_RPM
    revs = lerp(0.55, 1.0, ramp(frame.rpm, 0, car.engine.redline_rpm))
    squeal = scrub = 0.0
    for wheel in frame.wheels:
        slide = ramp(wheel.saturation, 0.8, 1.6) * ramp(wheel.slip_speed, 0.5, 8.0) / 4
        if wheel.surface == "asphalt":
            squeal += slide
        else:
            scrub += max(slide, ramp(frame.speed, 0, 30) / 16)
    rubbing = max(wheel.slip_speed for wheel in frame.wheels)
    return Mix(
        pulling=Voice(0.5 * revs * frame.throttle, pitch),
        coasting=Voice(0.3 * revs * (1 - frame.throttle), pitch),
        squeal=Voice(0.45 * squeal, lerp(0.85, 1.15, ramp(rubbing, 2, 25))),
        scrub=Voice(0.5 * scrub, lerp(0.7, 1.3, ramp(frame.speed, 0, 40))),
    )


def impact_level(impulse: float, is_wall: bool) -> float:
    """Nothing for leaning on a wall, and full for a crash at about 25 km/h."""
    return float(ramp(impulse, 150, 8000) ** 0.5 if is_wall else 0.6 * ramp(impulse, 1, 100) ** 0.5)


_FADE_SECONDS = 0.04
_INAUDIBLE = 1e-3
_BLOCK = 480
"""On more than 500 values NumPy gives up the GIL, and a busy frame is slow to hand it back."""


class _Reader:
    """Runs along a wave, gliding from one voice to the next so that no step clicks."""

    def __init__(self, wave: Wave, voice: Voice) -> None:
        self.position = 0.0
        self.voice = voice
        self._wave, self._slopes = wave, np.roll(wave, -1) - wave

    def read(self, glide: Wave, step: float, to: Voice) -> Wave:
        (level, pitch), self.voice = self.voice, to
        positions = self.position + np.cumsum(step * pitch + step * (to.pitch - pitch) * glide)
        self.position = float(positions[-1])
        before = positions.astype(int)
        index = before % len(self._wave)
        samples = self._wave[index] + self._slopes[index] * (positions - before)
        shaped: Wave = samples * (level + (to.level - level) * glide)
        return shaped


class Mixer:
    """The game sets what it wants to hear, and the sound card's thread calls `render`."""

    def __init__(self, rate: int) -> None:
        self.mix: Mix | None = None
        self.volume = 1.0
        self._rate = rate
        loops = engine(True), engine(False), squeal(), scrub()
        self._loops = [_Reader(wave, Voice(0.0, 1.0)) for wave in loops]
        self._impacts = {is_wall: impact(is_wall) for is_wall in (True, False)}
        self._impact: _Reader | None = None

    def strike(self, level: float, is_wall: bool) -> None:
        """The blows of a long scrape wait for the last to die down, unless they are harder."""
        last = self._impact
        ringing = last.voice.level * exp(-8 * last.position / SAMPLE_RATE) if last else 0.0
        if level > 2 * ringing:
            self._impact = _Reader(self._impacts[is_wall], Voice(level, 1.0))

    def render(self, count: int) -> Wave:
        """The next samples, from -1 to 1."""
        sizes = (min(_BLOCK, count - start) for start in range(0, count, _BLOCK))
        return np.concatenate([self._render_block(size) for size in sizes])

    def _render_block(self, count: int) -> Wave:
        glide, step = np.arange(1.0, count + 1) / count, SAMPLE_RATE / self._rate
        share = 1 - exp(-count / self._rate / _FADE_SECONDS)
        mix, impact, total = self.mix, self._impact, np.zeros(count)
        for index, loop in enumerate(self._loops):
            wanted, pitch = mix[index] if mix else (0.0, loop.voice.pitch)
            level = lerp(loop.voice.level, wanted * self.volume, share)
            voice = Voice(level, lerp(loop.voice.pitch, pitch, share))
            if max(voice.level, loop.voice.level) > _INAUDIBLE:
                total += loop.read(glide, step, voice)
            loop.voice = voice
        if impact and impact.position + count * step < SAMPLE_RATE:
            total += impact.read(glide, step, impact.voice) * self.volume
        return np.tanh(total)  # a crash at full throttle is rounded off, not clipped
