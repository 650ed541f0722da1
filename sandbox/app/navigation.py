"""The ways from one screen to another. Each screen is imported when it is first opened."""

from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.app.screen import Screen
from sandbox.core.maths import Pose
from sandbox.gui.control import Callback
from sandbox.track.spec import TrackSpec

if TYPE_CHECKING:
    from sandbox.app.application import App
    from sandbox.app.editor.editor_screen import EditorScreen
    from sandbox.game.run import Run
    from sandbox.replay.model import Replay


def drive(app: "App", start: Pose | None = None) -> None:
    """A new run with the chosen car and track. With a start, it is a test drive."""
    from sandbox.app.play.play_screen import PlayScreen

    app.show(PlayScreen(app, start))


def editor(app: "App") -> "EditorScreen":
    from sandbox.app.editor.editor_screen import EditorScreen

    app.editor = app.editor or EditorScreen(app)
    return app.editor


def edit(app: "App") -> None:
    """The chosen track in the editor."""
    edit_track(app, app.track, app.track_path)


def edit_track(app: "App", spec: TrackSpec, path: Path | None) -> None:
    screen = editor(app)
    app.show(screen)
    screen.load(spec, path)


def garage(app: "App") -> None:
    from sandbox.app.garage.garage_screen import GarageScreen

    _open_once(app, GarageScreen)


def compare(app: "App") -> None:
    from sandbox.app.compare.compare_screen import CompareScreen

    _open_once(app, CompareScreen)


def school(app: "App") -> None:
    from sandbox.app.review.school_screen import SchoolScreen

    _open_once(app, SchoolScreen)


def watch(app: "App", replay: "Replay") -> None:
    from sandbox.app.review.viewer import ReplayScreen

    app.push(ReplayScreen(app, replay))


def results(app: "App", run: "Run", restart: Callback) -> None:
    from sandbox.app.review.results import ResultsScreen

    app.push(ResultsScreen(app, run, restart))


def pause(app: "App", run: "Run", restart: Callback) -> None:
    from sandbox.app.menus.pause import PauseMenu

    app.push(PauseMenu(app, run, restart))


def picker(app: "App") -> None:
    from sandbox.app.menus.picker import Picker

    _open_once(app, Picker)


def settings(app: "App") -> None:
    from sandbox.app.menus.settings_screen import SettingsScreen

    _open_once(app, SettingsScreen)


def help_page(app: "App") -> None:
    from sandbox.app.menus.help import HelpScreen

    _open_once(app, HelpScreen)


def drop(app: "App", path: Path) -> None:
    from sandbox.app.receiving import receive_file

    if not app.top.on_drop(path):
        receive_file(app, path)


def paste(app: "App", text: str) -> None:
    from sandbox.app.receiving import receive_text

    if not app.top.on_paste(text):
        receive_text(app, text)


def _open_once(app: "App", kind: type[Screen]) -> None:
    """Go back to a screen that is already open, so that the stack cannot grow without end."""
    if not any(isinstance(screen, kind) for screen in app.screens):
        app.push(kind(app))
        return
    while not isinstance(app.top, kind):
        app.top.close()
