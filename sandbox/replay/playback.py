"""Drives a replay's controls again, and checks that they do all that it claims.

Processors and math libraries round differently in the last bit, and a sliding car amplifies any
difference. So the run is compared with a keyframe every second, within a tolerance, and then
continues from that keyframe: a difference has only one second in which to grow.
"""

import struct
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from itertools import islice
from math import ceil

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.race.events import Lap
from sandbox.replay.model import (
    CONTROL_COLUMNS,
    KEYFRAME_TICKS,
    PHYSICS_VERSION,
    POSE_SCALES,
    POSE_TICKS,
    RecordedCar,
    Replay,
    controls_from,
)
from sandbox.replay.recorded_path import recorded_motion
from sandbox.replay.recorder import pose_row, this_build
from sandbox.replay.refereed import RefereedSimulation
from sandbox.track.compiled import shared_track

TOLERANCE = 1e-6
"""For each number of a keyframe and each result, in its SI unit. Far more than rounding grows to
in a second, and far less than it takes to gain a millisecond in a lap."""


class MismatchError(SandboxError):
    """Driving the controls again did not give what was recorded."""


class AlteredError(MismatchError):
    """The replay has keyframes of this physics, so it should have repeated."""


class ReplayDriver:
    """A `Driver` that repeats one recorded car's controls, and then lets go."""

    def __init__(self, car: RecordedCar) -> None:
        self._rows = struct.iter_unpack(f"<{CONTROL_COLUMNS}h", car.controls)
        self._row: tuple[int, ...] | None = None
        self._controls = Controls()

    def drive(self, frame: Frame, others: Sequence[Frame] = ()) -> Controls:
        row = next(self._rows, None)
        if row != self._row:
            self._row, self._controls = row, Controls() if row is None else controls_from(row)
        return self._controls


class Playback:
    """Once the run departs from the recording, `mismatch` is set and the cars are held to their
    recorded poses. The frames then have the true path, but only approximate forces."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        track = replay.mode.course(shared_track(replay.track))
        self.refereed = RefereedSimulation(track, replay.mode, replay.cars, replay.race_laps or 1)
        self.mismatch: MismatchError | None = None
        self._keyframes = iter(memoryview(replay.keyframes).cast("d"))
        self._poses = [struct.iter_unpack(f"<{len(POSE_SCALES)}i", c.poses) for c in replay.cars]
        self._paths: list[Iterator[list[float] | None]] = []
        """What the cars are held to, once they are."""
        if replay.is_from_other_physics:
            self.mismatch = MismatchError(_from_other_physics(replay))
            self._hold_from(0)

    def ticks(self) -> Iterator[tuple[Frame, ...]]:
        """Every car's frame, at the start and after each tick."""
        replay, refereed = self.replay, self.refereed
        actions = deque(replay.actions)
        drivers = [ReplayDriver(car) for car in replay.cars]
        for tick in range(replay.ticks + 1):
            if tick:
                self._hold_to_paths()
                refereed.step([d.drive(f) for d, f in zip(drivers, refereed.frames, strict=True)])
            if tick % KEYFRAME_TICKS == 0 and not self._paths:
                self._check_keyframe(tick)
            if tick % POSE_TICKS == 0 and not self._paths:
                self._check_poses(tick)
            yield tuple(refereed.frames)
            while actions and actions[0].tick == tick:
                refereed.apply(actions.popleft())
        if not self._paths:
            self._check_keyframe(replay.ticks)
            self._check_poses(replay.ticks)
            self._check_results()

    def _check_keyframe(self, tick: int) -> None:
        state = self.refereed.keyframe()
        count, recorded = next(self._keyframes, None), list(islice(self._keyframes, len(state)))
        if count != len(state) or not _agree(recorded, state):
            self._diverge(tick)
        elif recorded != state:
            self.refereed.load_keyframe(recorded)

    def _check_poses(self, tick: int) -> None:
        for index, rows in enumerate(self._poses):
            recorded, actual = next(rows), pose_row(self.refereed, index)
            # A last bit may tip the rounding, so one step of difference is allowed.
            *placed, progressed = (abs(a - b) <= 1 for a, b in zip(recorded, actual, strict=True))
            if not all(placed):
                self._diverge(tick)
            elif not progressed:
                self._refuse(f"the ghost's progress is not the car's at {tick * TICK:.0f} s")

    def _check_results(self) -> None:
        for index, car in enumerate(self.replay.cars):
            claims = self.refereed.claims(index)
            if not all(_agree(getattr(car, name), actual) for name, actual in claims.items()):
                self._refuse("its times and scores are not what the controls give")

    def _diverge(self, tick: int) -> None:
        self._refuse(f"the car leaves the recorded run by {ceil(tick / TICK_RATE)} s")
        self._hold_from(tick)

    def _refuse(self, what: str) -> None:
        cause = "It has been altered."
        if self.replay.made_by != this_build():
            cause = f"It was changed after recording, or {self.replay.made_by} drives differently."
        message = f"The replay does not verify: {what}. {cause}"
        self.mismatch = self.mismatch or AlteredError(message)

    def _hold_from(self, tick: int) -> None:
        cars = range(len(self.replay.cars))
        self._paths = [islice(recorded_motion(self.replay, index), tick, None) for index in cars]

    def _hold_to_paths(self) -> None:
        simulation = self.refereed.simulation
        for index, path in enumerate(self._paths):
            if motion := next(path):
                state = simulation.car_state(index)  # which begins with the motion
                simulation.load_car_state(index, motion + state[len(motion) :])


def verify(replay: Replay) -> None:
    """Raises MismatchError unless the controls give the recorded path, times and scores."""
    playback = Playback(replay)
    for _ in playback.ticks():
        if playback.mismatch:
            break
    if playback.mismatch:
        raise playback.mismatch


def all_frames(replay: Replay) -> Iterator[tuple[Frame, ...]]:
    """Every car's frame for the start and for each tick, whether or not the replay verifies."""
    return Playback(replay).ticks()


def frames_of(replay: Replay, car_index: int = 0) -> Iterator[Frame]:
    return (frames[car_index] for frames in all_frames(replay))


def lead_frames(replay: Replay, car_index: int = 0) -> list[Frame]:
    """A run to chase: the best lap, or else all of it, with the clock starting from 0.

    A first lap keeps its run-up from the standing start. A later lap begins at speed.
    """
    lap, first, last = replay.best_lap_of(car_index), 0, replay.ticks
    if lap:
        start, last = int(lap.start * TICK_RATE), ceil(lap.end * TICK_RATE)
        lined_up = max((tick + 1 for tick in replay.line_ups if tick < start), default=0)
        laps = replay.cars[car_index].laps
        first = start if any(lined_up * TICK <= o.start < lap.start for o in laps) else lined_up
    frames = islice(frames_of(replay, car_index), first, last + 1)
    return [frame._replace(time=tick / TICK_RATE) for tick, frame in enumerate(frames)]


def _agree(claimed: object, actual: object) -> bool:
    if isinstance(claimed, Lap) and isinstance(actual, Lap):
        return _agree(astuple(claimed), astuple(actual))
    if isinstance(claimed, list | tuple) and isinstance(actual, list | tuple):
        return len(claimed) == len(actual) and all(map(_agree, claimed, actual))
    if isinstance(claimed, int | float) and isinstance(actual, int | float):
        return claimed == actual or abs(claimed - actual) <= TOLERANCE
    return claimed == actual


def _from_other_physics(replay: Replay) -> str:
    return (
        "The replay is intact, but cannot be re-run here. It was recorded under physics version "
        f"{replay.physics}, and this is version {PHYSICS_VERSION}. It can still be watched, raced "
        "and exported."
    )
