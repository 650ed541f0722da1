"""Plays mixes through SDL, in a process of its own.

A queue short enough to keep up with the picture runs dry whenever a thread of the game's process
has to wait for a slow frame or for the garbage collector.
"""

import os
import signal
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from sandbox.app import sdl
from sandbox.app.sdl import sdl2
from sandbox.app.sound.mixer import Mixer
from sandbox.app.sound.waves import RATE

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_BUFFER = 720
"""Samples that SDL takes from the queue at a time."""
_QUEUE = 2 * _BUFFER
"""Fewer are heard sooner, but break up on a busy machine."""
_NAP_SECONDS = 0.003
_CHANNELS = 2
_SAMPLE_BYTES = 4 * _CHANNELS


def has_sound_card() -> bool:
    if not _start_audio():
        return False
    count: int = sdl2.SDL_GetNumAudioDevices(0)
    sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)
    return count != 0  # -1 is for a driver that cannot list them


def play_mixes(line: "Connection") -> None:
    """Says when it is ready, and then plays what comes until the line is closed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the game's to handle
    if hasattr(os, "setsid"):
        os.setsid()  # Linux shares a busy processor among sessions, and the game uses up its own
    wanted = sdl2.SDL_AudioSpec(RATE, sdl2.AUDIO_F32SYS, _CHANNELS, _BUFFER)
    if device := _start_audio() and sdl2.SDL_OpenAudioDevice(None, 0, wanted, None, 0):
        sdl2.SDL_PauseAudioDevice(device, 0)
        with suppress(EOFError, OSError):
            _keep_filled(device, line)
        sdl2.SDL_CloseAudioDevice(device)


def _keep_filled(device: int, line: "Connection") -> None:
    mixer = Mixer()
    line.send("ready")
    while True:
        while line.poll():
            mixer.follow(line.recv())
        if (room := _QUEUE - sdl2.SDL_GetQueuedAudioSize(device) // _SAMPLE_BYTES) > 0:
            samples = mixer.render(room).tobytes()
            sdl2.SDL_QueueAudio(device, samples, len(samples))
        time.sleep(_NAP_SECONDS)


def _start_audio() -> bool:
    sdl2.SDL_SetHint(sdl2.SDL_HINT_AUDIO_DEVICE_APP_NAME, b"Drift Sandbox")
    return sdl.start(sdl2.SDL_INIT_AUDIO)
