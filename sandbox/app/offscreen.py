"""OpenGL with no window to see, for commands that only make pictures."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import sandbox.app.library_options  # noqa: F401
from sandbox.core.errors import SandboxError

if TYPE_CHECKING:
    from sandbox.gui.painter import Painter

_NO_OPENGL = (
    "A video or a photo needs OpenGL 3.3, which could not be started here ({cause}). Update the"
    " graphics driver. On Linux with no display, leave DISPLAY unset and install Mesa's EGL (Debian"
    " and Ubuntu: `sudo apt install libegl1 libgl1 libglu1-mesa libgl1-mesa-dri`). `--gif` needs"
    " no OpenGL."
)


@contextmanager
def offscreen_painter() -> Iterator["Painter"]:
    """Enter it before anything imports Arcade, which chooses then between a display and EGL."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["ARCADE_HEADLESS"] = "1"
    try:
        import arcade

        window = arcade.Window(64, 64, "Drift Sandbox", visible=False, antialiasing=False)
    except Exception as error:  # each system and driver fails with a class of its own
        cause = str(error).rstrip(".") or type(error).__name__
        raise SandboxError(_NO_OPENGL.format(cause=cause)) from error
    from sandbox.gui.painter import Painter

    try:
        yield Painter(window.ctx)
    finally:
        window.close()
