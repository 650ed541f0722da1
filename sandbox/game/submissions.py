"""One replay that was handed in: checked against the rules, driven again, and its results read."""

import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.core.text import plain_line
from sandbox.formats.files import explained
from sandbox.formats.privacy import file_name_for_sending, name_for_sending
from sandbox.game.event_rules import broken_rule
from sandbox.game.setup_labels import DrivenSetup
from sandbox.modes.mode import Mode, Result
from sandbox.replay.model import UNRANKED, Replay
from sandbox.replay.playback import Playback, verify
from sandbox.replay.replay_files import SUFFIX, load_replay
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec

_ALLOWED_ALONE = {"robot"}
_ALLOWED_IN_A_CONTEST = {"robot", "company", "line-up"}
"""What would spoil a personal best, and yet leaves a run fit for a table."""
_ANY_TOWN = TrackSpec.model_construct(name="Town", points=(), real_place=True)
"""Stands in for the track of a file that does not open."""


class TableKey(NamedTuple):
    """Runs compete only on the very same road, whatever it is called."""

    shape: str
    mode: Mode
    laps: int | None
    physics: int


class Finisher(NamedTuple):
    driver: str
    robot: bool
    setup: DrivenSetup
    result: Result
    recording: int
    """A checksum of all its controls."""


class Submission(NamedTuple):
    path: Path
    file: str
    public_file: str
    """For a page that others will read."""
    refusal: str | None = None
    table: TableKey | None = None
    track: str = ""
    finishers: tuple[Finisher, ...] = ()


def replays_in(folder: Path) -> list[Path]:
    """With its subfolders. Hidden files are left out, such as the `._` twins that macOS makes."""
    with explained(folder, "look in it"):
        if not folder.is_dir():
            raise SandboxError(f"{folder}: there is no such folder")
        paths = (path for path in folder.rglob("[!.]*") if path.suffix.lower() == SUFFIX)
        return sorted(path for path in paths if path.is_file())


def named_replays_in(folder: Path) -> dict[Path, str]:
    return {path: path.relative_to(folder).as_posix() for path in replays_in(folder)}


def examine_all(
    files: Mapping[Path, str], event: TrackSpec | None, progress: Callable[[float], None]
) -> list[Submission]:
    """`files` gives what each is to be called, and `event` is a track that has one."""
    submissions = []
    for done, (path, name) in enumerate(files.items()):
        progress(done / len(files))
        submissions.append(_examine(path, plain_line(name), event))
    return submissions


def _examine(path: Path, file: str, event: TrackSpec | None) -> Submission:
    def submission(track: TrackSpec) -> Submission:
        parts = file.split("/")
        for place in filter(None, (track, event)):
            parts = [file_name_for_sending(part, place) for part in parts]
        return Submission(path, file, "/".join(parts))

    replay = None
    try:
        replay = load_replay(path)
        if event and (reason := broken_rule(event, replay)):
            raise SandboxError(reason)
        finishers = _finishers(replay)
    except SandboxError as error:
        reason = str(error).replace(f"{path}: ", "")
        return submission(replay.track if replay else _ANY_TOWN)._replace(refusal=reason)
    key = TableKey(shape_fingerprint(replay.track), replay.mode, replay.race_laps, replay.physics)
    track = name_for_sending(replay.track)
    return submission(replay.track)._replace(table=key, track=track, finishers=finishers)


def _finishers(replay: Replay) -> tuple[Finisher, ...]:
    for reason in replay.unranked_reasons:
        if reason not in (_ALLOWED_IN_A_CONTEST if replay.mode.is_contest else _ALLOWED_ALONE):
            raise SandboxError(f"It sets no record: {UNRANKED[reason]}.")
    if not replay.is_from_other_physics:
        verify(replay)
    finishers = []
    for index, result in _results(replay).items():
        car, is_robot = replay.cars[index], replay.is_robot(index)
        driver = "Robot" if is_robot and not car.is_rival else car.name.strip()
        assist = ", ".join(replay.assists_of(index))
        setup = DrivenSetup.of(car.setup, assist, not replay.is_from_other_physics)
        finishers.append(Finisher(driver, is_robot, setup, result, zlib.crc32(car.controls)))
    if not finishers:
        raise SandboxError("It has no finished run that counts.")
    return tuple(finishers)


def _results(replay: Replay) -> dict[int, Result]:
    """Of each car that has one, by its index."""
    if not replay.mode.is_contest:
        lap = replay.best_lap
        return {0: Result(lap.time, lap.score if lap.judged is None else lap.judged)} if lap else {}
    results = [car.result for car in replay.cars]
    if replay.is_from_other_physics and not any(results):  # format 2 stored none
        playback = Playback(replay)
        for _ in playback.ticks():
            pass
        results = list(map(playback.refereed.scorecard.result_of, range(len(results))))
    return {index: result for index, result in enumerate(results) if result}
