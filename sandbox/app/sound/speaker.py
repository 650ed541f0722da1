"""Plays the loops and impacts. The driver bends their pitch, so a frame computes no samples."""

from math import exp
from typing import Any

import numpy as np
from pyglet import media
from pyglet.media.codecs.base import AudioData, AudioFormat, Source

from sandbox.app.sound import waves
from sandbox.app.sound.mix import Mix, Voice, impact_level, mix_for
from sandbox.core.frame import Frame
from sandbox.core.maths import lerp
from sandbox.vehicle.setup import CarSetup

_FADE_SECONDS = 0.05
_IMPACT_GAP = 0.15
_AUDIBLE_CHANGE = 0.004


class Samples(Source):
    """A wave for pyglet to play. pyglet's own looping leaves a gap, so this one never ends."""

    def __init__(self, wave: waves.Wave, endless: bool) -> None:
        self.audio_format = AudioFormat(channels=1, sample_size=16, sample_rate=waves.SAMPLE_RATE)
        self._samples, self._endless = (wave * 32767).astype(np.int16), endless
        self._next = 0

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        start, end = self._next, self._next + int(num_bytes) // 2
        self._next = end if self._endless else min(end, len(self._samples))
        data = self._samples[np.arange(start, self._next) % len(self._samples)].tobytes()
        seconds = (self._next - start) / waves.SAMPLE_RATE
        return AudioData(data, len(data), start / waves.SAMPLE_RATE, seconds, []) if data else None


class _Loop:
    def __init__(self, wave: waves.Wave) -> None:
        self.player: Any = media.Player()
        self.player.volume = self._level = 0.0
        self.player.queue(Samples(wave, endless=True))
        self.player.play()

    def approach(self, voice: Voice, share: float) -> None:
        """Each change is a call to the sound server, so those too small to hear are not made."""
        self._level = lerp(self._level, voice.level, share)
        level = self._level if self._level > _AUDIBLE_CHANGE else 0.0
        if abs(level - self.player.volume) > _AUDIBLE_CHANGE or (self.player.volume and not level):
            self.player.volume = level
        if level and abs(voice.pitch / self.player.pitch - 1) > _AUDIBLE_CHANGE:
            self.player.pitch = voice.pitch


class Speaker:
    """With no sound card, pyglet picks its silent driver and this does nothing."""

    def __init__(self) -> None:
        self.volume = 0.0
        self._has_card = "Silent" not in type(media.get_audio_driver()).__name__
        self._mix: Mix | None = None
        self._loops: list[_Loop] = []
        self._impacts: dict[bool, waves.Wave] = {}
        self._since_impact = _IMPACT_GAP

    def follow(self, frame: Frame, car: CarSetup) -> None:
        """Call once a frame while the car should be heard."""
        if self._has_card and self.volume:
            self._mix = mix_for(frame, car)

    def impact(self, impulse: float, is_wall: bool) -> None:
        level = impact_level(impulse, is_wall) * self.volume
        if level and self._impacts and self._since_impact >= _IMPACT_GAP:
            self._since_impact = 0.0
            Samples(self._impacts[is_wall], endless=False).play().volume = level

    def update(self, seconds: float) -> None:
        mix, self._mix = self._mix, None
        self._since_impact += seconds
        if mix and not self._loops:
            sounds = waves.engine(True), waves.engine(False), waves.squeal(), waves.scrub()
            self._loops = [_Loop(wave) for wave in sounds]
            self._impacts = {is_wall: waves.impact(is_wall) for is_wall in (True, False)}
        for index, loop in enumerate(self._loops):
            level, pitch = mix[index] if mix else (0.0, loop.player.pitch)
            loop.approach(Voice(level * self.volume, pitch), 1 - exp(-seconds / _FADE_SECONDS))

    def close(self) -> None:
        for loop in self._loops:
            loop.player.delete()
        self._loops = []
