"""The game's end of the sound: it sends a mix for each picture to the process that plays them."""

from typing import TYPE_CHECKING

from sandbox.app.sound.mix import Mix, SceneReader
from sandbox.app.sound.scene import Cue, SoundScene

if TYPE_CHECKING:
    from multiprocessing.connection import Connection


class Speaker:
    """With no sound card, or one that fails, it does nothing."""

    def __init__(self) -> None:
        self.volume = 0.0
        self._reader = SceneReader()
        self._scene = SoundScene()
        self._cues: list[Cue] = []
        self._sent = Mix()
        self._line: Connection | None = None
        self._has_looked = self._is_ready = False

    def play(self, scene: SoundScene) -> None:
        """Call for each picture while it should be heard. The sound fades when the calls stop."""
        self._scene = scene

    def cue(self, name: Cue) -> None:
        self._cues.append(name)

    def update(self) -> None:
        """Once for each picture, before it is drawn."""
        scene = self._scene._replace(cues=(*self._scene.cues, *self._cues))
        self._scene, self._cues = SoundScene(), []
        if self.volume and not self._has_looked:
            self._has_looked, self._line = True, start_playing()
        try:
            self._send(scene if self.volume else SoundScene())
        except (EOFError, OSError):
            self.close()

    def close(self) -> None:
        if self._line:
            self._line.close()
        self._line = None

    def _send(self, scene: SoundScene) -> None:
        if self._line is None:
            return
        # Until it is ready, a mix would be heard late, and enough of them would block the line.
        self._is_ready = self._is_ready or (self._line.poll() and bool(self._line.recv()))
        if self._is_ready:
            mix = self._reader.mix_for(scene)._replace(volume=self.volume)
            if mix.cars or mix.cues or mix != self._sent:
                self._line.send(mix)
            self._sent = mix


def start_playing() -> "Connection | None":
    """The line to a new process, which ends when that is closed."""
    from sandbox.app.sound.sound_card import has_sound_card, play_mixes

    if not has_sound_card():
        return None
    from multiprocessing import get_context

    context = get_context("spawn")  # a fork would inherit the OpenGL context
    line, far_end = context.Pipe()
    context.Process(target=play_mixes, args=(far_end,), daemon=True).start()
    far_end.close()
    return line
