"""Personal bests, kept for each shape of track and each setup, whatever either is called."""

import hashlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from sandbox.core.clock import TICK_RATE
from sandbox.core.errors import SandboxError
from sandbox.core.schema import Spec
from sandbox.formats.documents import KeptFile
from sandbox.formats.library import CARS
from sandbox.game.run import Run
from sandbox.race.events import ComboEnded, Event, Lap
from sandbox.race.modes import Mode, beats, result_of
from sandbox.replay.model import Replay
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
from sandbox.vehicle.setup import CarSetup

SHORTEST_KEPT = 3 * TICK_RATE

_FIELDS: dict[Mode, str] = {"time": "time", "free": "score", "judged": "judged"}


class Bests(Spec):
    time: float | None = Field(None, gt=0, description="The fastest lap in time attack.")
    score: float | None = Field(None, ge=0, description="The most points in a lap of free drift.")
    judged: float | None = Field(None, ge=0, le=100, description="The best judged run.")
    combo: float | None = Field(None, ge=0, description="The largest combo in free drift.")

    def of(self, mode: Mode) -> float | None:
        best: float | None = getattr(self, _FIELDS[mode])
        return best


class Records(Spec):
    bests: dict[str, Bests] = Field({}, description="By the fingerprints of track and setup.")
    lessons: tuple[str, ...] = Field((), description="The school's lessons that were passed.")


class EarlierBest(NamedTuple):
    """A best that was set before its track or its setup changed."""

    track: str
    car: str
    mode: Mode
    result: float
    path: Path
    """Of its replay, which holds the track and the setup as they were."""


def records_file() -> KeptFile[Records]:
    return KeptFile("records.toml", Records)


def bests(track: TrackSpec, car: CarSetup) -> Bests:
    return records_file().load().bests.get(key_of(track, car), Bests())


def best_replay(track: TrackSpec, car: CarSetup, mode: Mode) -> Replay | None:
    """None also when the file is damaged: a missing ghost should not stop a drive."""
    try:
        return load_replay(_replay_path(key_of(track, car), mode))
    except SandboxError:
        return None


def earlier_bests(track: TrackSpec) -> list[EarlierBest]:
    """The bests on a track of this name or shape that no car in the library now shows there."""
    current = {key_of(track, entry.value) for entry in CARS.entries() if entry.value}
    shape, found = shape_fingerprint(track), []
    for key, results in records_file().load().bests.items():
        for mode in _FIELDS:
            result, path = results.of(mode), _replay_path(key, mode)
            if result is None or key in current:
                continue
            with suppress(SandboxError):  # without its replay, a best has no names
                track_name, car_name = _names_in(path, result)
                if key.startswith(shape) or track_name.casefold() == track.name.casefold():
                    found.append(EarlierBest(track_name, car_name, mode, result, path))
    return sorted(found)


@lru_cache(1000)
def _names_in(path: Path, _result: float) -> tuple[str, str]:
    """The result is in the cache's key, since a better one replaces the file."""
    replay = load_replay(path)
    return replay.track.name, replay.car.name


def keep_run(run: Run) -> Path | None:
    """Save a run among the recent ones, unless no car did anything."""
    moved = any(abs(car.timer.odometer) + car.combo.banked >= 1 for car in run.cars)
    if not moved or run.ticks < SHORTEST_KEPT:
        return None
    return keep_recent(run.encoded_replay(), name_for(run.track.spec, run.car.setup))


def submit(run: Run, event: Event) -> bool:
    """Keep the result in an event if it is a new best, and say whether it was."""
    if run.unranked:
        return False
    if isinstance(event, Lap) and event.void is None:
        return _improve(run, _FIELDS[run.mode], result_of(event, run.mode))
    if isinstance(event, ComboEnded) and event.banked and run.mode == "free":
        return event.points >= run.car.combo.best and _improve(run, "combo", event.points)
    return False


def _improve(run: Run, field: str, result: float) -> bool:
    key = key_of(run.track.spec, run.car.setup)

    def is_best(records: Records) -> bool:
        return result > 0 and beats(result, getattr(records.bests.get(key), field, None), run.mode)

    def with_result(records: Records) -> Records:
        if not is_best(records):  # another copy of the game has just done better
            return records
        if field != "combo":
            save_replay(run.replay(), _replay_path(key, run.mode))
        improved = records.bests.get(key, Bests()).model_copy(update={field: result})
        return records.model_copy(update={"bests": records.bests | {key: improved}})

    file = records_file()
    return is_best(file.load()) and getattr(file.update(with_result).bests[key], field) == result


def key_of(track: TrackSpec, car: CarSetup) -> str:
    cosmetic = {"name", "description", "appearance"}
    setup = car.model_dump_json(exclude=cosmetic, exclude_defaults=True)
    return f"{shape_fingerprint(track)}-{hashlib.sha256(setup.encode()).hexdigest()[:12]}"


def _replay_path(key: str, mode: Mode) -> Path:
    return replay_folder() / "bests" / f"{key}-{mode}{SUFFIX}"
