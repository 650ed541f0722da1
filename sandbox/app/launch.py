"""Opens the window and runs the game in it. Arcade is imported only once the input is good."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pyglet

from sandbox.app.crash import report_crash
from sandbox.core.errors import SandboxError
from sandbox.storage import folders
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

if TYPE_CHECKING:
    from sandbox.app.application import App
    from sandbox.app.window import GameWindow
    from sandbox.replay.model import Replay

# pyglet otherwise asks for errors after every OpenGL call, at a tenth of a frame's Python time.
pyglet.options.debug_gl = False

_NO_DISPLAY = (
    "There is no display to open a window on. Start the game from a desktop, or connect with"
    " `ssh -X`. Only `play`, `edit` and watching a replay need one."
)
_OLD_OPENGL = (
    "Drift Sandbox needs OpenGL 3.3, which this machine does not offer. Update the graphics"
    " driver; in a virtual machine, turn on 3D acceleration. On Linux, install Mesa (Debian and"
    " Ubuntu: `sudo apt install libgl1 libglu1-mesa libgl1-mesa-dri`) and, if that is not enough,"
    " set LIBGL_ALWAYS_SOFTWARE=1."
)


def play(track: tuple[TrackSpec, Path | None] | None, car: tuple[CarSetup, Path] | None) -> None:
    if track:
        Track(track[0])  # refuse a draft with no road before any window opens

    def begin(app: "App") -> None:
        from sandbox.app import navigation

        if track:
            app.choose_track(*track, remember=False)
        if car:
            app.choose_car(*car, remember=False)
        navigation.drive(app)
        _mention_draft(app)

    run(begin)


def edit(track: tuple[TrackSpec, Path | None] | None) -> None:
    def begin(app: "App") -> None:
        from sandbox.app import navigation

        editor = navigation.editor(app)
        if track:
            editor.load(*track)
        app.show(editor)

    run(begin)


def watch(replay: "Replay") -> None:
    """Leaving the viewer leads to driving."""

    def begin(app: "App") -> None:
        from sandbox.app import navigation

        navigation.watch(app, replay)

    run(begin)


def run(begin: Callable[["App"], object]) -> None:
    """Until the player quits. `begin` shows the first screen."""
    window = _open_window()
    from sandbox.app.input.pad import system_pads

    app = window.start(system_pads())
    try:
        begin(app)
        window.run()
    except SandboxError:
        raise
    except Exception as error:
        rescuers = [screen.rescue for screen in app.living_screens]
        raise SandboxError(report_crash(error, rescuers)) from error
    finally:
        with suppress(Exception):  # what broke the game must not also hide the last message
            app.close()
        window.close()


def _open_window() -> "GameWindow":
    try:
        from arcade.application import NoOpenGLException
        from pyglet.gl import ContextException

        from sandbox.app.window import GameWindow
    except ImportError as error:
        if "not found" not in str(error):  # how pyglet reports a missing system library
            raise
        raise SandboxError(f"{error} {_OLD_OPENGL}") from error
    try:
        return GameWindow()
    except (NoOpenGLException, ContextException) as error:
        raise SandboxError(_OLD_OPENGL) from error
    except Exception as error:
        if type(error).__name__ != "NoSuchDisplayException":  # two classes have this name
            raise
        raise SandboxError(_NO_DISPLAY) from error


def _mention_draft(app: "App") -> None:
    with suppress(SandboxError, OSError):
        if not any((folders.home() / "drafts").glob("*.toml")):
            return
        from sandbox.editor.drafts import DraftFile

        if draft := DraftFile.abandoned():
            draft.release()
            key = app.input.label("edit")
            app.toast(f"A track was left unsaved last time. Press {key} to get it back.")
