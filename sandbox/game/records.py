"""Personal bests, for each shape of track, setup and version of the physics, whatever the names.

A best's replay is its proof. records.toml is an index of them, and is mended from them.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field

from sandbox.core.clock import TICK_RATE
from sandbox.core.errors import SandboxError
from sandbox.core.schema import Spec
from sandbox.formats.documents import KeptFile
from sandbox.formats.library import CARS
from sandbox.formats.privacy import name_for_sending
from sandbox.game.run import Run
from sandbox.modes.catalog import MODES
from sandbox.modes.mode import Mode
from sandbox.race.events import ComboEnded, Event, Lap
from sandbox.replay.model import PHYSICS_VERSION, Replay
from sandbox.replay.replay_files import (
    SUFFIX,
    keep_recent,
    load_replay,
    name_for,
    replay_folder,
    save_replay,
)
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.fingerprint import setup_fingerprint
from sandbox.vehicle.setup import CarSetup

SHORTEST_KEPT = 3 * TICK_RATE
COMBO = "combo"
"""Stored beside the modes' bests: the largest in free drift."""

_THIS_PHYSICS = f"-v{PHYSICS_VERSION}"


class Records(Spec):
    bests: dict[str, dict[str, Annotated[float, Field(ge=0)]]] = Field(
        {}, description="By the fingerprints of track and setup, then by what was measured."
    )
    lessons: tuple[str, ...] = Field((), description="The school's lessons that were passed.")

    def with_best(self, key: str, name: str, result: float) -> "Records":
        results = self.bests.get(key, {}) | {name: result}
        return self.model_copy(update={"bests": self.bests | {key: results}})


class EarlierBest(NamedTuple):
    """A best that was set before its track, its setup or the physics changed."""

    car: str
    mode: Mode
    result: float
    combo: float | None
    is_from_other_physics: bool
    path: Path | None
    """Of its replay, which holds the track and the setup as they were."""


def records_file() -> KeptFile[Records]:
    return KeptFile("records.toml", Records)


def bests(track: TrackSpec, car: CarSetup) -> dict[str, float]:
    """By each mode's `best_key`, and COMBO."""
    return records_file().load().bests.get(key_of(track, car), {})


def best_replay(track: TrackSpec, car: CarSetup, mode: Mode) -> Replay | None:
    """None also when the file is damaged: a missing ghost should not stop a drive."""
    try:
        return load_replay(_replay_path(key_of(track, car), mode))
    except SandboxError:
        return None


def rebuild_bests(file: KeptFile[Records]) -> None:
    """Put back each best that has a replay and is missing from the file."""

    def rebuilt(records: Records) -> Records:
        for key, mode, path in _best_replays():
            is_missing = mode.best_key not in records.bests.get(key, {})
            if is_missing and (result := _result_in(path)) is not None:
                records = records.with_best(key, mode.best_key, result)
        return records

    if rebuilt(records := file.load()) != records:
        with suppress(SandboxError):  # the folder may be read-only
            file.update(rebuilt)


def forget_best(path: Path) -> None:
    """Drop the result that a best's replay proves. `rebuild_bests` puts it back if that stays."""
    key, _, mode = path.stem.rpartition("-")

    def without(records: Records) -> Records:
        results = {n: r for n, r in records.bests.get(key, {}).items() if n != MODES[mode].best_key}
        others = {each: kept for each, kept in records.bests.items() if each != key}
        return records.model_copy(update={"bests": others | ({key: results} if results else {})})

    if mode in MODES:
        records_file().update(without)


def would_be_best(path: Path) -> bool:
    """Whether nothing has beaten a replay that still has the file name of a best."""
    key, _, name = path.stem.rpartition("-")
    if (mode := MODES.get(name)) is None or (result := _result_in(path)) is None:
        return False
    standing = records_file().load().bests.get(key, {}).get(mode.best_key)
    return standing is None or not mode.beats(standing, result)


def earlier_bests(track: TrackSpec, setups: Iterable[str] | None = None) -> list[EarlierBest]:
    """The bests on a track of this name or shape that no car in the library now shows there.

    The fingerprints of the library's setups, if they are at hand, save reading them.
    """
    if setups is None:
        setups = (setup_fingerprint(entry.value) for entry in CARS.entries() if entry.value)
    shape, found = shape_fingerprint(track), []
    current = {key_for(shape, setup) for setup in setups}
    names = track.name.casefold(), name_for_sending(track).casefold()
    for key, results in records_file().load().bests.items():
        for mode in MODES.values():
            result = None if mode.is_contest else results.get(mode.best_key)
            if result is None or key in current:
                continue
            path: Path | None = _replay_path(key, mode)
            try:
                track_name, car_name = _names_in(path, result)
            except SandboxError:
                path, track_name, car_name = None, "", "an unknown setup"
            if key.startswith(shape) or track_name.casefold() in names:
                combo = results.get(COMBO) if mode.counts_combos else None
                is_old = not key.endswith(_THIS_PHYSICS)
                found.append(EarlierBest(car_name, mode, result, combo, is_old, path))
    return sorted(found, key=lambda best: (best.car, best.mode.key, best.result))


@lru_cache(1000)
def _names_in(path: Path, _result: float) -> tuple[str, str]:
    """The result is in the cache's key, since a better one replaces the file."""
    replay = load_replay(path)
    return replay.track.name, replay.car.name


def keep_run(run: Run) -> Path | None:
    """Save a run among the recent ones, unless no car did anything."""
    moved = any(abs(seat.timer.odometer) + seat.combo.banked >= 1 for seat in run.seats)
    if not moved or run.ticks < SHORTEST_KEPT:
        return None
    return keep_recent(run.encoded_replay(), name_for(run.track.spec, run.seat.setup))


def submit(run: Run, event: Event) -> bool:
    """Keep the result in an event if it is a new best, and say whether it was."""
    if run.unranked:
        return False
    if isinstance(event, Lap) and event.void is None:
        return _improve(run, run.mode.best_key, run.mode.result_of(event))
    if isinstance(event, ComboEnded) and event.banked and run.mode.counts_combos:
        return event.points >= run.seat.combo.best and _improve(run, COMBO, event.points)
    return False


def _improve(run: Run, name: str, result: float) -> bool:
    key, mode = key_of(run.track.spec, run.seat.setup), run.mode
    path = _replay_path(key, mode)

    def is_best(records: Records) -> bool:
        return result > 0 and mode.beats(result, records.bests.get(key, {}).get(name))

    def with_result(records: Records) -> Records:
        if not is_best(records):  # another copy of the game has just done better
            return records
        if name != COMBO:
            proven = _result_in(path)
            if proven is not None and not mode.beats(result, proven):
                return records.with_best(key, name, proven)
            save_replay(run.replay(), path)
        return records.with_best(key, name, result)

    file = records_file()
    return is_best(file.load()) and file.update(with_result).bests[key][name] == result


def key_of(track: TrackSpec, car: CarSetup) -> str:
    return key_for(shape_fingerprint(track), setup_fingerprint(car))


def key_for(shape: str, setup: str) -> str:
    """From the fingerprints of a track and a setup."""
    return f"{shape}-{setup}{_THIS_PHYSICS}"


def _replay_path(key: str, mode: Mode) -> Path:
    return replay_folder() / "bests" / f"{key}-{mode.key}{SUFFIX}"


def _best_replays() -> Iterator[tuple[str, Mode, Path]]:
    for path in (replay_folder() / "bests").glob(f"*{SUFFIX}"):
        key, _, mode = path.stem.rpartition("-")
        if mode in MODES:
            yield key, MODES[mode], path


def _result_in(path: Path) -> float | None:
    try:
        replay = load_replay(path)
    except SandboxError:
        return None
    return replay.mode.result_of(lap) if (lap := replay.best_lap) else None
