"""The ways from one screen to another. A screen is asked for by name, so none imports another."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal

from sandbox.app.application import App
from sandbox.core.maths import Pose
from sandbox.game.match import Match, event_match
from sandbox.modes.catalog import solo_modes_for
from sandbox.track.spec import TrackSpec

ScreenName = Literal[
    "title", "drive", "pause", "results", "lesson results", "verdict", "contest results",
    "spin", "viewer", "picker", "school", "career", "settings", "help", "editor", "garage",
    "compare", "analysis", "import", "standings", "new event", "guided results", "replays", "daily",
]  # fmt: skip
SCREENS: dict[ScreenName, str] = {
    "title": "menus.title:TitleScreen",
    "drive": "play.play_screen:PlayScreen",
    "pause": "menus.pause:PauseMenu",
    "results": "review.results:ResultsScreen",
    "lesson results": "review.results:LessonResults",
    "verdict": "review.contest_results:BattleResults",
    "contest results": "review.contest_results:ContestResults",
    "spin": "review.spin:SpinScreen",
    "viewer": "review.viewer:ReplayScreen",
    "picker": "menus.picker:Picker",
    "replays": "menus.replays_screen:ReplaysScreen",
    "school": "menus.school_screen:SchoolScreen",
    "career": "menus.career_screen:CareerScreen",
    "daily": "menus.daily_screen:DailyScreen",
    "settings": "menus.settings_screen:SettingsScreen",
    "help": "menus.help:HelpScreen",
    "editor": "editor.editor_screen:EditorScreen",
    "analysis": "compare.compare_screen:AnalysisScreen",
    "guided results": "compare.guided_results:GuidedResults",
    "import": "editor.import_screen:ImportScreen",
    "standings": "club.standings_screen:StandingsScreen",
    "new event": "club.event_dialog:EventDialog",
    "garage": "garage.garage_screen:GarageScreen",
    "compare": "compare.compare_screen:CompareScreen",
}
"""Each is imported when it is first opened, which keeps the launch quick."""


def screen_class(name: ScreenName) -> Any:
    return resolve_name(f"sandbox.app.{SCREENS[name]}")


def push(app: App, name: ScreenName, *arguments: object) -> None:
    """Open a screen over the present one. The arguments follow `app` in its constructor."""
    app.push(screen_class(name)(app, *arguments))


def go_to(app: App, name: ScreenName) -> None:
    """Open a screen, or go back to it if it is open, so that the stack cannot grow without end."""
    if (screen := find(app, name)) is None:
        push(app, name)
    while screen and app.top is not screen:
        app.top.close()


def find(app: App, name: ScreenName) -> Any:
    """The lowest open screen of that name, or None."""
    return next((s for s in app.screens if SCREENS[name].endswith(f":{type(s).__name__}")), None)


def drive(app: App, start: Pose | None = None) -> None:
    """A new run with the chosen car and track. With a start, it is a test drive."""
    if app.track.event and start is None:
        play(app, event_match(app.track))
        return
    modes = solo_modes_for(app.track)
    play(app, Match(app.track, app.mode if app.mode in modes else modes[0], start=start))


def play(app: App, match: Match) -> None:
    app.show(screen_class("drive")(app, match))


def editor(app: App) -> Any:
    """The one editor, which keeps its unsaved work and its undo while other screens show."""
    return app.shared(screen_class("editor"))


def edit(app: App) -> None:
    """The chosen track in the editor."""
    edit_track(app, app.track, app.track_path)


def edit_track(app: App, spec: TrackSpec, path: Path | None) -> None:
    app.show(editor(app))
    editor(app).load(spec, path)
