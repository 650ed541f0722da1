"""Streams the mixer to the sound card. Once the sounds are made, a frame only says what to play."""

from contextlib import suppress

import numpy as np
from pyglet import media
from pyglet.media.codecs.base import AudioData, AudioFormat, Source
from pyglet.media.drivers.base import AbstractAudioPlayer
from pyglet.media.exceptions import MediaException

from sandbox.app.sound.mixer import Mix, Mixer, impact_level, mix_for
from sandbox.core.frame import Frame
from sandbox.vehicle.setup import CarSetup

RATE = 48_000
_CHANNELS = 2

# Seconds queued ahead of the ear: pyglet's 0.9 lags, and much less breaks up on a busy machine.
# Its own pitch control is no way out, as on PulseAudio each change compounds the last.
AbstractAudioPlayer.audio_buffer_length = 0.17


class Stream(Source):
    def __init__(self, mixer: Mixer) -> None:
        self.audio_format = AudioFormat(_CHANNELS, 16, RATE)  # type: ignore[assignment]
        self._mixer = mixer

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData:
        count = max(1, int(num_bytes) // (2 * _CHANNELS))
        data = (self._mixer.render(count) * 32767).astype(np.int16).repeat(_CHANNELS).tobytes()
        return AudioData(data, len(data), 0.0, count / RATE, [])


def has_sound_card() -> bool:
    """Without one, pyglet falls back to a silent driver."""
    return "Silent" not in type(media.get_audio_driver()).__name__  # type: ignore[no-untyped-call]


class Speaker:
    """Starts with the first sound. With no sound card, or one that fails, it does nothing."""

    def __init__(self) -> None:
        self.volume = 0.0
        self.mixer: Mixer | None = None
        self._mix: Mix | None = None
        self._player: media.Player | None = None
        self._was_reset = False

    def follow(self, frame: Frame, car: CarSetup) -> None:
        """Call once a frame while the car should be heard. The sound fades when the calls stop."""
        if self.volume and has_sound_card():
            self._start()
            self._mix = mix_for(frame, car)

    def impact(self, impulse: float, is_wall: bool) -> None:
        if self.mixer:
            self.mixer.strike(impact_level(impulse, is_wall), is_wall)

    def update(self) -> None:
        if self.mixer:
            self.mixer.mix, self.mixer.volume = self._mix, self.volume
        self._mix = None

    def close(self) -> None:
        if self._player:
            with suppress(MediaException):
                self._player.delete()

    def _start(self) -> None:
        if self._player is None or self._was_reset:
            self.close()
            self.mixer, self._player = self.mixer or Mixer(RATE), media.Player()
            self._was_reset = False
            self._player.push_handlers(on_driver_reset=self._note_reset)
            with suppress(MediaException):
                self._player.queue(Stream(self.mixer))
                self._player.play()

    def _note_reset(self) -> None:
        """Windows has changed the device. pyglet's player would wait for its old place forever."""
        self._was_reset = True
