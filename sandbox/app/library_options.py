"""Sets pyglet, Arcade and the garbage collector up for speed. Import it before Arcade."""

import gc
import sys
from functools import cache
from threading import Thread
from types import ModuleType

import pyglet
import pyglet.lib

_UNUSED_DECODERS = "media.codecs.ffmpeg_lib", "media.codecs.gstreamer", "image.codecs.gdkpixbuf2"
_UNUSED_BY_ARCADE = "pytiled_parser", "arcade.tilemap", "arcade.text", "arcade.perf_graph"
_SOUND_LIBRARIES = "openal", "libopenal.so", "pulse", "libpulse.so"


class _Placeholder(ModuleType):
    """Has every name that Arcade imports from the module, and nothing behind it."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return object


def _skip_unused_modules() -> None:
    """The game makes its own sounds, pictures, text and maps."""
    for name in _UNUSED_DECODERS:
        sys.modules.setdefault(f"pyglet.{name}", None)  # type: ignore[arg-type]
    for name in _UNUSED_BY_ARCADE:
        sys.modules.setdefault(name, _Placeholder(name))


def _find_sound_libraries_ahead() -> None:
    """On Linux each search runs up to three programs, which need not hold up the imports."""
    find = pyglet.lib.loader.find_library = cache(pyglet.lib.loader.find_library)  # type: ignore[method-assign]
    Thread(target=list, args=[map(find, _SOUND_LIBRARIES)], daemon=True).start()


# pyglet otherwise asks for errors after every OpenGL call, at a tenth of a frame's Python time.
pyglet.options.debug_gl = False
# Young objects are searched less often than usual, and older ones about as often. Most are frames
# of a run, which are kept for seconds, so searching them frees nothing.
gc.set_threshold(4000, 0)
_skip_unused_modules()
_find_sound_libraries_ahead()
