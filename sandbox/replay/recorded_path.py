"""A car's motion at every tick, from its poses, for a replay that cannot be driven again."""

from collections.abc import Iterator

import numpy as np

from sandbox.core.clock import TICK
from sandbox.replay.model import POSE_SCALES, POSE_TICKS, Replay

FASTEST = np.array([200.0, 200.0, 50.0])
"""No car moves or turns faster, whatever a damaged file says."""


def recorded_motion(replay: Replay, car_index: int) -> Iterator[list[float] | None]:
    """For each tick: x, y, heading and their rates, on a smooth curve through the poses.

    None between two poses that have a reset or a line-up between them.
    """
    rows = np.frombuffer(replay.cars[car_index].poses, np.int32).reshape(-1, len(POSE_SCALES))
    poses = (rows / POSE_SCALES)[:, :3]
    spans = np.diff(np.minimum(np.arange(len(poses)) * POSE_TICKS, replay.ticks)) * TICK
    is_driven = spans > 0
    for action in replay.actions:
        if action.starts or (action.kind == "reset" and action.car_index == car_index):
            is_driven[action.tick // POSE_TICKS] = False

    # The rate at a pose is the mean over the driven stretches on either side of it.
    moved = np.pad(np.diff(poses, axis=0) * is_driven[:, None], ((1, 1), (0, 0)))
    took = np.pad(spans * is_driven, 1)
    rates = (moved[:-1] + moved[1:]) / np.maximum(took[:-1] + took[1:], TICK)[:, None]

    for row, span in enumerate(spans):
        if not is_driven[row]:
            yield from [None] * POSE_TICKS
            continue
        before, after, mean = rates[row], rates[row + 1], moved[row + 1] / span
        square, cube = 3 * mean - 2 * before - after, before + after - 2 * mean
        share = np.arange(POSE_TICKS)[:, None] * TICK / span
        places = poses[row] + span * share * (before + share * (square + share * cube))
        speeds = before + share * (2 * square + 3 * share * cube)
        yield from np.hstack([places, speeds.clip(-FASTEST, FASTEST)]).tolist()
