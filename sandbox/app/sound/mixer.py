"""Bends the loops to their pitch and adds them up, a few hundredths of a second at a time."""

from math import exp

import numpy as np

from sandbox.app.sound import waves
from sandbox.app.sound.mix import Mix, Voice
from sandbox.app.sound.waves import Wave
from sandbox.core.maths import lerp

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
        loops = waves.engine(True), waves.engine(False), waves.squeal(), waves.scrub()
        self._loops = [_Reader(wave, Voice(0.0, 1.0)) for wave in loops]
        self._impacts = {is_wall: waves.impact(is_wall) for is_wall in (True, False)}
        self._impact: _Reader | None = None

    def strike(self, level: float, is_wall: bool) -> None:
        """The blows of a long scrape wait for the last to die down, unless they are harder."""
        last = self._impact
        ringing = last.voice.level * exp(-8 * last.position / waves.SAMPLE_RATE) if last else 0.0
        if level > 2 * ringing:
            self._impact = _Reader(self._impacts[is_wall], Voice(level, 1.0))

    def render(self, count: int) -> Wave:
        """The next samples, from -1 to 1."""
        sizes = (min(_BLOCK, count - start) for start in range(0, count, _BLOCK))
        return np.concatenate([self._render_block(size) for size in sizes])

    def _render_block(self, count: int) -> Wave:
        glide, step = np.arange(1.0, count + 1) / count, waves.SAMPLE_RATE / self._rate
        share = 1 - exp(-count / self._rate / _FADE_SECONDS)
        mix, impact, total = self.mix, self._impact, np.zeros(count)
        for index, loop in enumerate(self._loops):
            wanted, pitch = mix[index] if mix else (0.0, loop.voice.pitch)
            level = lerp(loop.voice.level, wanted * self.volume, share)
            voice = Voice(level, lerp(loop.voice.pitch, pitch, share))
            if max(voice.level, loop.voice.level) > _INAUDIBLE:
                total += loop.read(glide, step, voice)
            loop.voice = voice
        if impact and impact.position + count * step < waves.SAMPLE_RATE:
            total += impact.read(glide, step, impact.voice) * self.volume
        return np.tanh(total)  # a crash at full throttle is rounded off, not clipped
