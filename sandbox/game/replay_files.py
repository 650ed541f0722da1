"""Moved to `sandbox.replay.replay_files`."""

from sandbox.game.records import keep_run
from sandbox.replay.replay_files import (
    SUFFIX,
    export_telemetry,
    load_replay,
    name_for,
    replay_folder,
    save_replay,
    saved_replays,
)

__all__ = [
    "SUFFIX",
    "export_telemetry",
    "keep_run",
    "load_replay",
    "name_for",
    "replay_folder",
    "save_replay",
    "saved_replays",
]
