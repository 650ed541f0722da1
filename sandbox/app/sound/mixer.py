"""Adds up the cars and the cues, for the sound card or for a video."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from sandbox.app.sound.car_sound import CarSound, ShortSounds
from sandbox.app.sound.engine_voice import EngineVoice, voice_of
from sandbox.app.sound.scene import Cue, SoundScene, placement
from sandbox.app.sound.waves import RATE, glide

__all__ = ["RATE", "Mixer", "soundtrack"]

Samples = NDArray[np.float32]
"""A row for each moment, with the left and then the right, from -1 to 1."""

_BLOCK = 480
"""On more than 500 values NumPy gives up the GIL, and a busy frame is slow to hand it back."""
_CUE_LEVEL = 0.35


class Mixer:
    """One thread may call `render` while another says what is to be heard."""

    def __init__(self) -> None:
        self.volume = 1.0
        self._last_volume: float | None = None
        self._cars: dict[tuple[int, EngineVoice], CarSound] = {}
        self._cues = ShortSounds()

    def hear(self, scene: SoundScene) -> None:
        """Cars that are no longer in the scene fade out."""
        cars = {}
        for number, car in enumerate(scene.cars if scene.listeners else ()):
            key = number, voice_of(car.setup.engine)
            places = (placement(car.frame, listener) for listener in scene.listeners)
            place = max(places, key=lambda each: abs(each.gains))
            cars[key] = self._cars.get(key) or CarSound(key[1], number)
            cars[key].follow(car, place._replace(pitch=place.pitch * abs(scene.speed) ** 0.5))
        for key, sound in self._cars.items():
            if key not in cars and not sound.is_silent:
                sound.hush()
                cars[key] = sound
        self._cars = cars
        for cue in scene.cues:
            self.cue(cue)

    def cue(self, name: Cue) -> None:
        self._cues.start(name, _CUE_LEVEL)

    def render(self, count: int) -> Samples:
        """The next samples."""
        samples = np.empty((count, 2), np.float32)
        for start in range(0, count, _BLOCK):
            self._fill(samples[start : start + _BLOCK])
        return samples

    def _fill(self, block: Samples) -> None:
        count, volume = len(block), self.volume
        cues = np.zeros(count)
        self._cues.add_to(cues)
        total = cues * (1 + 1j)
        for car in self._cars.values():
            total += car.render(count)
        gain = glide(volume if self._last_volume is None else self._last_volume, volume, count)
        self._last_volume = volume
        # A crash in a pack at full throttle is rounded off, not clipped.
        block[:, 0], block[:, 1] = np.tanh(total.real) * gain, np.tanh(total.imag) * gain


def soundtrack(scenes: Iterable[SoundScene], frame_rate: float) -> Samples:
    """The sound of a film that has one scene for each picture, at RATE."""
    mixer = Mixer()
    pieces, done = [mixer.render(0)], 0
    for pictures, scene in enumerate(scenes, 1):
        mixer.hear(scene)
        pieces.append(mixer.render(round(pictures * RATE / frame_rate) - done))
        done += len(pieces[-1])
    return np.concatenate(pieces)
