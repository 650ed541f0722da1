"""Asks where to put a replay or its telemetry, and puts it there."""

from pathlib import Path

from sandbox.app.application import App
from sandbox.game.replay_files import SUFFIX, export_telemetry, name_for, replay_folder, save_replay
from sandbox.gui import file_dialog
from sandbox.replay.model import Replay


def ask_to_save(app: App, replay: Replay) -> None:
    def save(path: Path) -> None:
        save_replay(replay, path)
        app.toast(f"Saved {path.name}", "good")

    file_dialog.ask_save(
        app, "Save the replay", replay_folder() / (name_for(replay) + SUFFIX), save
    )


def ask_to_export(app: App, replay: Replay) -> None:
    def export(path: Path) -> None:
        def tell(_: object) -> None:
            app.toast(f"Exported {path.name}", "good")

        app.jobs.start(export_telemetry, replay, path, on_done=tell)

    file_dialog.ask_save(
        app, "Export telemetry", replay_folder() / f"{name_for(replay)}.csv", export
    )
