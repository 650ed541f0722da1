"""Drives a replay's controls again, and checks that they do all that it claims."""

import struct
from collections import deque
from collections.abc import Iterator

from sandbox.core.clock import TICK
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.game.run import Run
from sandbox.replay.model import HASH_TICKS, Replay
from sandbox.replay.quantize import COLUMNS, controls_from
from sandbox.replay.recorder import state_hash, this_build
from sandbox.track.compiled import Track


class MismatchError(SandboxError):
    """Driving the controls again did not give what was recorded."""


def rerun(replay: Replay) -> Iterator[Run]:
    """The same run at its start and after each tick. Raises where it departs from the recording."""
    start = Pose(**replay.start.model_dump()) if replay.start else None
    track = Track(replay.track)
    run = Run(replay.car, track, replay.mode, replay.assist, start=start, speed=replay.speed)
    actions = deque(replay.actions)
    rows = struct.iter_unpack(f"{COLUMNS}h", replay.controls)
    hashes = memoryview(replay.hashes).cast("I")
    while True:
        if run.ticks % HASH_TICKS == 0 and state_hash(run.frame) != hashes[run.ticks // HASH_TICKS]:
            raise _mismatch(replay, f"the car leaves the recorded run by {run.frame.time:.0f} s")
        yield run
        while actions and actions[0].tick == run.ticks:
            run.apply(actions.popleft())
        if run.ticks == replay.ticks:
            break
        run.step(controls_from(next(rows)))
    _check_claims(replay, run.replay())


def frames_of(replay: Replay) -> Iterator[Frame]:
    """A frame for the start and for each tick. Raises, in the end, unless the replay is true."""
    return (run.frame for run in rerun(replay))


def verify(replay: Replay) -> None:
    deque(rerun(replay), maxlen=0)


def _check_claims(replay: Replay, again: Replay) -> None:
    for claim, names in (
        (f"the car ends up elsewhere, at {replay.ticks * TICK:.0f} s", ("hashes",)),
        ("the ghost is not where the controls take the car", ("poses",)),
        ("the times and scores that it claims are not what the controls give", ("laps", "score")),
        ("its controls are out of range", ("controls",)),
    ):
        if any(getattr(again, name) != getattr(replay, name) for name in names):
            raise _mismatch(replay, claim)


def _mismatch(replay: Replay, what: str) -> MismatchError:
    if replay.made_by == this_build():
        return MismatchError(f"The replay does not verify: {what}. It has been altered.")
    return MismatchError(
        f"The replay does not verify: {what}. It was recorded with {replay.made_by!r}, and this is "
        f"{this_build()!r}. A run repeats exactly only on the same version and platform, so it may "
        "still be genuine. Its ghost can be watched and raced."
    )
