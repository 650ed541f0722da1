"""Replays on disk: the ones the player saves, and the latest runs, which are kept unasked."""

import os
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pydantic import Field

from sandbox.core.schema import Spec
from sandbox.formats.documents import KeptFile
from sandbox.formats.files import file_stamp, read_bytes, slug, write_atomically, write_new
from sandbox.formats.folders import home
from sandbox.formats.privacy import for_sending, name_for_sending
from sandbox.formats.telemetry import telemetry_writer
from sandbox.replay.encoding import MAX_BYTES, decode, encode
from sandbox.replay.model import Replay
from sandbox.replay.playback import AlteredError, MismatchError, Playback
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

SUFFIX = ".replay"
RECENT_RUNS = 30


def replay_folder() -> Path:
    return home() / "replays"


def pinned_folder() -> Path:
    return replay_folder() / "pinned"


class ReplayNames(Spec):
    names: dict[str, str] = Field({}, description="By the file's path from replays/pinned.")


def names_file() -> KeptFile[ReplayNames]:
    return KeptFile("pins.toml", ReplayNames)


def given_names() -> dict[Path, str]:
    """A replay holds no name of its own, so that naming it does not change its checksum."""
    path = names_file().path
    return _names_in(path, file_stamp(path))


@lru_cache(1)
def _names_in(_path: Path, _stamp: tuple[int, ...]) -> dict[Path, str]:
    """A list of runs asks once for each."""
    folder, names = pinned_folder(), names_file().load().names
    return {Path(os.path.normpath(folder / key)): name for key, name in names.items()}


def give_name(path: Path, name: str | None) -> None:
    key = Path(os.path.relpath(path, pinned_folder())).as_posix()

    def changed(old: ReplayNames) -> ReplayNames:
        others = {each: value for each, value in old.names.items() if each != key}
        return ReplayNames(names=others | ({key: name} if name else {}))

    names_file().update(changed)


def load_replay(path: Path) -> Replay:
    return decode(read_bytes(path, MAX_BYTES), path)


def save_replay(replay: Replay, path: Path) -> None:
    write_atomically(path, encode(replay))


def export_telemetry(replay: Replay, path: Path, car_index: int = 0) -> MismatchError | None:
    """Writes nothing for an altered replay. For one that is intact but cannot be re-run here,
    it writes the recorded path with approximate forces, and returns the reason."""
    playback = Playback(replay)
    with telemetry_writer(path) as write:
        for frames in playback.ticks():
            write(frames[car_index])
        if isinstance(playback.mismatch, AlteredError):
            raise playback.mismatch
    return playback.mismatch


def name_for(track: TrackSpec, car: CarSetup) -> str:
    road, setup = slug(name_for_sending(track)), slug(for_sending(car).name)
    return slug(f"{road[:18]} {setup[:13]} {time.strftime('%Y-%m-%d %H%M')}")


def keep_recent(encoded: bytes, name: str) -> Path:
    """Save a run among the recent ones, and drop the oldest."""
    folder = replay_folder() / "recent"
    path = write_new(folder, name, SUFFIX, encoded)
    for old in _newest_first(folder)[RECENT_RUNS:]:
        with suppress(OSError):  # another copy of the game may have been quicker
            old.unlink()
    return path


def saved_replays() -> list[Path]:
    """The player's own, the recent runs and the bests, newest first."""
    return _newest_first(replay_folder())


def _newest_first(folder: Path) -> list[Path]:
    dated = []
    for path in folder.rglob(f"*{SUFFIX}"):
        with suppress(OSError):
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]
