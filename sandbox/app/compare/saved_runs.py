"""The replays on this computer as a list to pick from, and the ones pinned under a name."""

import shutil
import time
from collections.abc import Hashable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.core.text import plain_line
from sandbox.formats.files import explained, write_new
from sandbox.lab.recorded_runs import RecordedRun, road_of
from sandbox.replay.encoding import encode
from sandbox.replay.model import Replay
from sandbox.replay.replay_files import (
    SUFFIX,
    give_name,
    given_names,
    keep_recent,
    load_replay,
    name_for,
    pinned_folder,
    replay_folder,
    saved_replays,
)
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

LONGEST_NAME = 40
_KINDS = {"recent": "Recent", "bests": "Best"}


class ListedRun(NamedTuple):
    """What a list shows of a run, without its replay."""

    title: str
    path: Path | None
    """None for a run that is in no file."""
    car_index: int
    is_pinned: bool
    track: str
    road: str
    """Runs can be compared if it is the same."""
    time: str
    score: str
    setup: CarSetup
    identity: Hashable

    @classmethod
    def of(cls, run: RecordedRun, path: Path | None) -> "ListedRun":
        track = run.replay.track
        return cls(
            run.name or run.source, path, run.car_index, bool(run.name), track.name,
            road_of(track), run.time_text, run.score_text, run.setup, run.identity,
        )  # fmt: skip


def runs_in(path: Path) -> list[RecordedRun]:
    """The best lap of each car in a replay file."""
    replay, source = load_replay(path), plain_line(path.stem)
    if path.parent.parent == replay_folder() and path.parent.name in _KINDS:
        with explained(path, "read it"):
            when = time.localtime(path.stat().st_mtime)
        source = f"{_KINDS[path.parent.name]}, {time.strftime('%d %b %H:%M', when)}"
    name = given_names().get(path, path.stem if is_pinned(path) else "")
    return [RecordedRun.best_of(source, replay, i, name) for i in range(len(replay.cars))]


def list_runs() -> list[ListedRun]:
    """The pinned ones, and then the newest first. A damaged file is left out.

    A best is also among the recent runs for a while. It is listed as that one, which has all the
    run's laps, and under the best's title.
    """
    listed: list[ListedRun] = []
    for path in saved_replays():
        with suppress(SandboxError):
            listed += [ListedRun.of(run, path) for run in runs_in(path)]
    bests = {run.identity: run.title for run in listed if _is_in(run, "bests")}
    kept = once_each(
        sorted(
            listed, key=lambda run: (not run.is_pinned, _is_in(run, "bests"), _is_in(run, "recent"))
        )
    )
    places = {run: (not run.is_pinned, place) for place, run in enumerate(listed)}
    return [
        run._replace(title=bests.get(run.identity, run.title)) if _is_in(run, "recent") else run
        for run in sorted(kept, key=places.__getitem__)
    ]


def once_each(runs: Iterable[ListedRun]) -> list[ListedRun]:
    """Of the copies of a run, the first."""
    kept: dict[Hashable, ListedRun] = {}
    for run in runs:
        kept.setdefault((run.road, run.identity), run)
    return list(kept.values())


def index_of(run: ListedRun, runs: Iterable[ListedRun]) -> int | None:
    """Of the run or of a copy of it."""
    alike = (
        n for n, each in enumerate(runs) if (each.road, each.identity) == (run.road, run.identity)
    )
    return next(alike, None)


def runs_on(track: TrackSpec) -> list[RecordedRun]:
    """Every run saved on that very track, the oldest first."""
    runs, shape = [], shape_fingerprint(track)
    for path in reversed(saved_replays()):
        with suppress(SandboxError):
            runs += [run for run in runs_in(path) if shape_fingerprint(run.replay.track) == shape]
    return runs


def _is_in(run: ListedRun, folder: str) -> bool:
    return run.path is not None and run.path.parent == replay_folder() / folder


def is_pinned(path: Path) -> bool:
    return path.parent == pinned_folder()


def pin(replay: Replay, name: str, path: Path | None) -> Path:
    """Keep a copy where newer runs never replace it. A run pinned before is only renamed."""
    if not 0 < len(name) <= LONGEST_NAME:
        raise SandboxError(f"Give the run a name of 1 to {LONGEST_NAME} letters.")
    if not (path and (is_pinned(path) or path in given_names())):
        path = _dated_as(path, write_new(pinned_folder(), name, SUFFIX, encode(replay)))
    give_name(path, name)
    return path


def unpin(replay: Replay, path: Path) -> Path:
    """It goes back among the recent runs."""
    recent = keep_recent(encode(replay), name_for(replay.track, replay.car))
    _dated_as(path, recent)
    with explained(path, "delete it"):
        path.unlink(missing_ok=True)
    give_name(path, None)
    return recent


def _dated_as(original: Path | None, copy: Path) -> Path:
    """A file's date says when its laps were driven, which the allowance for practice needs."""
    if original:
        with suppress(OSError):
            shutil.copystat(original, copy)
    return copy
