"""Opens the window and runs the game in it. Imports wait until they are needed, for speed."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import sandbox.app.library_options  # noqa: F401
from sandbox.core.errors import SandboxError
from sandbox.core.processes import collector_paused

if TYPE_CHECKING:
    from sandbox.app.application import App
    from sandbox.app.window import GameWindow
    from sandbox.replay.model import Replay
    from sandbox.track.spec import TrackSpec
    from sandbox.vehicle.setup import CarSetup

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


def play(track: str | None, car: str | None, layout: str | None, reverse: bool) -> None:
    """Bad names and files are refused before any window opens."""
    with collector_paused():
        opened = None if track is None else _open_road(track, layout, reverse)
        setup = None if car is None else _open_car(car)

    def begin(app: "App") -> None:
        from sandbox.app import navigation
        from sandbox.formats.daily import day_named
        from sandbox.track.layouts import course_of

        if opened:
            app.choose_track(*opened, remember=False)
        elif layout or reverse:
            app.choose_track(course_of(app.track, layout, reverse), app.track_path, remember=False)
        if setup:
            app.choose_car(*setup, remember=False)
        if app.track.event and (setup or layout or reverse):  # what is asked for outranks its rules
            app.choose_track(app.track.model_copy(update={"event": None}), None, remember=False)
        if opened or layout or reverse:
            navigation.drive(app)
        else:
            navigation.push(app, "title")
        _mention_draft(app)
        is_a_track_file = opened and opened[1] and opened[1].suffix.lower() == ".toml"
        if track and not (is_a_track_file or day_named(track)):
            from sandbox.app import receiving

            receiving.offer_to_keep(app)

    run(begin)


def edit(track: str | None) -> None:
    opened = None if track is None else _open_track(track)

    def begin(app: "App") -> None:
        from sandbox.app import navigation

        editor = navigation.editor(app)
        if opened:
            editor.load(*opened)
        app.show(editor)

    run(begin)


def watch(replay: "Replay") -> None:
    """Leaving the viewer leads to driving."""

    def begin(app: "App") -> None:
        from sandbox.app import navigation

        navigation.push(app, "viewer", replay)

    run(begin)


def open_file(path: Path) -> None:
    """As a file manager asks. A replay is watched, and any other file is taken as if dropped."""
    from sandbox.replay.replay_files import SUFFIX, load_replay

    if path.suffix.lower() == SUFFIX:
        watch(load_replay(path))
        return

    def begin(app: "App") -> None:
        from sandbox.app import navigation, receiving

        navigation.push(app, "title")
        receiving.receive_file(app, path.absolute())

    run(begin)


def run(begin: Callable[["App"], object]) -> None:
    """Until the player quits. `begin` shows the first screen."""
    with collector_paused():
        window = _open_window()
        from sandbox.app.crash import report_crash
        from sandbox.app.input.pad import open_joysticks

        app = window.start(open_joysticks)
    try:
        with collector_paused():
            begin(app)
        window.run()
    except SandboxError:
        raise
    except Exception as error:
        rescuers = [holder.rescue for holder in app.work_holders]
        raise SandboxError(report_crash(error, rescuers)) from error
    finally:
        with suppress(Exception):  # what broke the game must not also hide the last message
            app.close()
        window.close()


def _open_road(name: str, layout: str | None, reverse: bool) -> "tuple[TrackSpec, Path | None]":
    from sandbox.formats.specs import load_road

    return load_road(name, layout, reverse).spec, _file_of_track(name)


def _open_track(name: str) -> "tuple[TrackSpec, Path | None]":
    from sandbox.formats.specs import load_track

    return load_track(name), _file_of_track(name)


def _file_of_track(name: str) -> Path | None:
    from sandbox.formats.codes import find_code
    from sandbox.formats.daily import day_named
    from sandbox.formats.library import TRACKS

    return None if find_code(name) or day_named(name) else TRACKS.find(name).absolute()


def _open_car(name: str) -> "tuple[CarSetup, Path | None]":
    from sandbox.formats.codes import find_code
    from sandbox.formats.library import CARS
    from sandbox.formats.specs import load_car

    return load_car(name), None if find_code(name) else CARS.find(name).absolute()


def _open_window() -> "GameWindow":
    try:
        from arcade.application import NoOpenGLException
        from pyglet.gl import ContextException

        from sandbox.app.window import GameWindow
    except ImportError as error:
        if not str(error).startswith("Library"):  # how pyglet reports a missing system library
            raise
        raise SandboxError(f"{error} {_OLD_OPENGL}") from error
    try:
        return GameWindow()
    except (NoOpenGLException, ContextException) as error:
        raise SandboxError(_OLD_OPENGL) from error
    except Exception as error:
        if type(error).__name__ != "NoSuchDisplayException":  # its module exists only for X11
            raise
        raise SandboxError(_NO_DISPLAY) from error


def _mention_draft(app: "App") -> None:
    from sandbox.formats import folders

    with suppress(SandboxError, OSError):
        if not any((folders.home() / "drafts").glob("*.toml")):
            return
        from sandbox.editor.saving import DraftFile

        if draft := DraftFile.abandoned():
            draft.release()
            key = app.input.label("edit")
            app.toast(f"A track was left unsaved last time. Press {key} to get it back.")
