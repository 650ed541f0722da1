"""Saving a replay, its telemetry or a clip of it from the window."""

from pathlib import Path

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.sharing import mention_real_place, with_name
from sandbox.core.text import clock_text
from sandbox.formats.files import unused_path
from sandbox.formats.folders import home
from sandbox.gui import file_dialog
from sandbox.replay.model import Replay
from sandbox.replay.replay_files import (
    SUFFIX,
    export_telemetry,
    name_for,
    replay_folder,
    save_replay,
)


def ask_to_save(app: App, replay: Replay) -> None:
    """The run that the player is on is signed with their name, and nobody else's is."""
    drive = navigation.find(app, "drive")
    if drive and drive.run.ticks == replay.ticks and drive.run.replay() == replay:
        with_name(app, lambda name: _ask_where(app, replay.signed(name)))
    else:
        _ask_where(app, replay)


def _ask_where(app: App, replay: Replay) -> None:
    def save(path: Path) -> None:
        save_replay(replay, path)
        app.toast(f"Saved {path.name}", "good")
        mention_real_place(app, replay.track)

    file_dialog.ask_save(
        app,
        "Save the replay",
        replay_folder() / (name_for(replay.track, replay.car) + SUFFIX),
        save,
    )


def ask_to_export(app: App, replay: Replay, car_index: int = 0) -> None:
    def export(path: Path) -> None:
        def tell(notice: object) -> None:
            app.toast(f"Exported {path.name}. {notice or ''}".strip(), "good")
            mention_real_place(app, replay.track)

        app.jobs.start(export_telemetry, replay, path, car_index, on_done=tell)

    suggested = replay_folder() / f"{name_for(replay.track, replay.car)}.csv"
    file_dialog.ask_save(app, "Export telemetry", suggested, export)


def save_gif(app: App, replay: Replay, start: float, end: float, car_index: int) -> None:
    """Without asking, under a new name in the data folder, so that one key is enough."""
    from sandbox.replay.clip import save_clip  # it draws with Pillow, which driving does not need

    def tell(_: object) -> None:
        app.toast(f"Saved the clip {path}", "good")
        mention_real_place(app, replay.track)

    path = unused_path(home() / "clips", f"{name_for(replay.track, replay.car)} {end:.0f}s", ".gif")
    app.toast(f"Making a GIF of {clock_text(start)} to {clock_text(end)}…")
    app.jobs.start(save_clip, replay, path, start, end, car_index, on_done=tell)
