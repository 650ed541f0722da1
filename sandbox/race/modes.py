"""The three ways to drive a track, and what each one asks of a lap."""

from collections.abc import Iterable
from typing import Literal

from sandbox.race.events import Lap
from sandbox.track.spec import TrackSpec

Mode = Literal["free", "time", "judged"]
MODE_NAMES: dict[Mode, str] = {"free": "Free drift", "time": "Time attack", "judged": "Judged run"}


def modes_for(spec: TrackSpec) -> tuple[Mode, ...]:
    """The modes that a track offers, the one it was made for first."""
    if spec.gymkhana:
        return ("time", "free")
    return ("judged", "free", "time") if spec.clips or spec.zones else ("free", "time")


def result_of(lap: Lap, mode: Mode) -> float:
    return {"free": lap.score, "time": lap.time, "judged": lap.judged or 0.0}[mode]


def beats(result: float, other: float | None, mode: Mode) -> bool:
    return other is None or (result < other if mode == "time" else result > other)


def best_lap(laps: Iterable[Lap], mode: Mode) -> Lap | None:
    pick = min if mode == "time" else max
    counted = [lap for lap in laps if lap.void is None]
    return pick(counted, key=lambda lap: result_of(lap, mode)) if counted else None
