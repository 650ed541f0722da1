"""Plays the mixer on the sound card through SDL, whose queue can be far shorter than pyglet's."""

import ctypes
import warnings
from typing import Any

from sandbox.app.sound.mixer import RATE, Mixer
from sandbox.app.sound.scene import Cue, HeardCar, Listener, SoundScene
from sandbox.core.frame import Frame
from sandbox.vehicle.setup import CarSetup

with warnings.catch_warnings(action="ignore"):  # it announces where its library came from
    import sdl2

_BUFFER = 960
"""Samples asked for at a time. Fewer are heard sooner, but break up on a busy machine."""
_CHANNELS = 2
_SAMPLE_BYTES = 4 * _CHANNELS


class Speaker:
    """Opens the sound card for the first sound. With none, it does nothing."""

    def __init__(self) -> None:
        self.volume = 0.0
        self.mixer: Mixer | None = None
        self._is_playing = self._has_looked = False
        self._device = 0
        self._callback = sdl2.SDL_AudioCallback(self._fill)

    def play(self, scene: SoundScene) -> None:
        """Call for each picture while it should be heard. The sound fades when the calls stop."""
        if mixer := self._audible():
            mixer.hear(scene)
            self._is_playing = True

    def cue(self, name: Cue) -> None:
        if mixer := self._audible():
            mixer.cue(name)

    def follow(self, frame: Frame, car: CarSetup) -> None:
        self.play(SoundScene([HeardCar(car, frame)], [Listener.above(frame, 0)]))

    def impact(self, impulse: float, is_wall: bool) -> None:
        pass

    def update(self) -> None:
        """Once between pictures."""
        if self.mixer:
            self.mixer.volume = self.volume
            if not self._is_playing:
                self.mixer.hear(SoundScene())
        self._is_playing = False

    def close(self) -> None:
        if self._device:
            sdl2.SDL_CloseAudioDevice(self._device)
        self._device, self.mixer = 0, None

    def _audible(self) -> Mixer | None:
        if self.volume and not self._has_looked:
            self._has_looked = True
            self._open()
        return self.mixer if self.volume else None

    def _open(self) -> None:
        sdl2.SDL_SetHint(sdl2.SDL_HINT_NO_SIGNAL_HANDLERS, b"1")
        sdl2.SDL_SetHint(sdl2.SDL_HINT_AUDIO_DEVICE_APP_NAME, b"Drift Sandbox")
        has_started = sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_AUDIO) == 0
        if not has_started or sdl2.SDL_GetNumAudioDevices(0) == 0:
            return
        wanted = sdl2.SDL_AudioSpec(RATE, sdl2.AUDIO_F32SYS, _CHANNELS, _BUFFER, self._callback)
        self._device = sdl2.SDL_OpenAudioDevice(None, 0, wanted, None, 0)
        if self._device:
            self.mixer = Mixer()
            self.mixer.volume = self.volume
            sdl2.SDL_PauseAudioDevice(self._device, 0)

    def _fill(self, _: object, stream: Any, size: int) -> None:
        """On the sound card's thread."""
        assert self.mixer
        samples = self.mixer.render(size // _SAMPLE_BYTES)
        # `ctypes.memmove` would give up the GIL, and have to wait for it again.
        ctypes.cast(stream, ctypes.POINTER(ctypes.c_char * size)).contents.raw = samples.tobytes()
