"""Moved to `sandbox.replay.playback`."""

from collections.abc import Iterator

from sandbox.game.run import Run
from sandbox.replay.model import Replay
from sandbox.replay.playback import ReplayDriver, frames_of, verify
from sandbox.track.compiled import Track

__all__ = ["frames_of", "rerun", "verify"]


def rerun(replay: Replay) -> Iterator[Run]:
    car = replay.cars[0]
    start = car.start.pose if car.start else None
    run = Run(car.setup, Track(replay.track), replay.mode, start=start, speed=car.speed)
    run.cars[0].driver = ReplayDriver(car)
    for _ in range(replay.ticks):
        run.step()
        yield run
