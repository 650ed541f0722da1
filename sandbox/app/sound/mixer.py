"""Adds up the cars and the cues, for the sound card or for a video."""

import numpy as np
from numpy.typing import NDArray

from sandbox.app.sound.car_sound import CarSound, ShortSounds
from sandbox.app.sound.engine_voice import EngineVoice
from sandbox.app.sound.mix import Mix, SceneReader
from sandbox.app.sound.scene import SoundScene
from sandbox.app.sound.waves import RATE, glide

Samples = NDArray[np.float32]
"""A row for each moment, with the left and then the right, from -1 to 1."""

_BLOCK = 480
"""Samples over which each level and pitch moves in a straight line."""
_CUE_LEVEL = 0.35


class Mixer:
    def __init__(self) -> None:
        self._volume = 1.0
        self._last_volume = 1.0
        self._cars: dict[tuple[int, EngineVoice], CarSound] = {}
        self._cues = ShortSounds()

    def follow(self, mix: Mix) -> None:
        """Cars that are no longer in the mix fade out."""
        cars = {}
        for number, car in enumerate(mix.cars):
            key = number, car.voice
            cars[key] = self._cars.get(key) or CarSound(car, number)
            cars[key].follow(car)
        for key, sound in self._cars.items():
            if key not in cars and not sound.is_silent:
                sound.hush()
                cars[key] = sound
        self._cars, self._volume = cars, mix.volume
        for cue in mix.cues:
            self._cues.start(cue, _CUE_LEVEL)

    def render(self, count: int) -> Samples:
        """The next samples."""
        samples = np.empty((count, 2), np.float32)
        for start in range(0, count, _BLOCK):
            self._fill(samples[start : start + _BLOCK])
        return samples

    def _fill(self, block: Samples) -> None:
        count, volume = len(block), self._volume
        cues = np.zeros(count)
        self._cues.add_to(cues)
        total = cues * (1 + 1j)
        for car in self._cars.values():
            total += car.render(count)
        gain = glide(self._last_volume, volume, count)
        self._last_volume = volume
        # A crash in a pack at full throttle is rounded off, not clipped.
        block[:, 0], block[:, 1] = np.tanh(total.real) * gain, np.tanh(total.imag) * gain


class Soundtrack:
    """The sound of a film that has one scene for each picture, at RATE."""

    def __init__(self, frame_rate: float) -> None:
        self._reader, self._mixer = SceneReader(), Mixer()
        self._samples_a_picture, self._due = RATE / frame_rate, 0.0

    def next(self, scene: SoundScene) -> Samples:
        """For as long as the next picture shows."""
        self._mixer.follow(self._reader.mix_for(scene))
        done, self._due = self._due, self._due + self._samples_a_picture
        return self._mixer.render(round(self._due) - round(done))
