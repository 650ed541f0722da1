"""Sets pyglet, Arcade and the garbage collector up for speed. Import it before Arcade."""

import gc
import sys
from types import ModuleType

import pyglet
import pyglet.lib

_UNUSED_DECODERS = "media.codecs.ffmpeg_lib", "media.codecs.gstreamer", "image.codecs.gdkpixbuf2"
_UNUSED_BY_ARCADE = "pytiled_parser", "arcade.tilemap", "arcade.text", "arcade.perf_graph"
_LINUX_ABI_VERSIONS = {
    "GL": 1, "X11": 6, "Xext": 6, "Xi": 6, "Xinerama": 1, "Xrandr": 2, "Xrender": 1, "Xxf86vm": 1,
    "openal": 1, "pulse": 0,
}  # fmt: skip
_search_for_library = pyglet.lib.LinuxLibraryLoader.find_library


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


def _library_file(loader: pyglet.lib.LinuxLibraryLoader, name: str) -> str:
    """Linux finds a library by its file name, where pyglet would run up to three programs."""
    if name in _LINUX_ABI_VERSIONS:
        return f"lib{name}.so.{_LINUX_ABI_VERSIONS[name]}"
    return name if ".so" in name else _search_for_library(loader, name)


# pyglet otherwise asks for errors after every OpenGL call, at a tenth of a frame's Python time.
pyglet.options.debug_gl = False
# Young objects are searched less often than usual, and older ones about as often. Most are frames
# of a run, which are kept for seconds, so searching them frees nothing.
gc.set_threshold(4000, 0)
_skip_unused_modules()
pyglet.lib.LinuxLibraryLoader.find_library = _library_file  # type: ignore[method-assign, assignment]
