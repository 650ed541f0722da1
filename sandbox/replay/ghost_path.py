"""A replay's best lap cut down to its path, which is all that a ghost or a chase needs of it.

The path is five poses a second, each as the change in its step from the one before. A car moves
smoothly, so those are small numbers, and a minute of them takes about 550 bytes.
"""

import base64
import zlib
from math import ceil

import numpy as np

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.errors import SandboxError
from sandbox.formats.validation import validate
from sandbox.modes.mode import Mode
from sandbox.race.events import Lap
from sandbox.replay.model import (
    AUTOMATIC,
    CONTROL_COLUMNS,
    MAX_TICKS,
    POSE_SCALES,
    POSE_TICKS,
    STEER_STEPS,
    Replay,
)
from sandbox.track.arrays import Floats
from sandbox.track.challenge import AuthorsGhost, Challenge
from sandbox.track.event import ASSIST_LEVELS
from sandbox.track.spec import TrackSpec

_PATH_TICKS = 2 * POSE_TICKS
_STEPS = np.array([0.08, 0.08, 0.015, 0.3])
"""Of x, y, heading and the distance along the road."""
_STEER_COLUMN = 3
"""Of a replay's poses. It is left out, since front wheels point much where they are going."""
_POSE_BYTES = 4 * len(_STEPS)
_MAX_BYTES = (MAX_TICKS // _PATH_TICKS + 1) * _POSE_BYTES


def ghost_lap(replay: Replay, lap: Lap) -> AuthorsGhost:
    """A first lap keeps its run-up from the standing start, for whoever chases it."""
    car, lap_tick = replay.cars[0], int(lap.start * TICK_RATE)
    was_moved = any(a.kind == "reset" and a.tick <= lap_tick for a in replay.actions)
    first = 0 if lap == car.laps[0] and not was_moved else lap_tick // POSE_TICKS * POSE_TICKS
    count = ceil((lap.end * TICK_RATE - first) / _PATH_TICKS) + 1
    poses = _poses_at(replay, first + _PATH_TICKS * np.arange(count, dtype=float))
    fields = {
        "name": "Robot" if replay.is_robot(0) else car.name,
        "physics": replay.physics,
        "assist": max(replay.assists_of(0), key=ASSIST_LEVELS.index),
        "start": round(lap.start - first * TICK, 3),
        "time": round(lap.time, 3),
        "penalty": lap.penalty,
        "sectors": [round(sector, 3) for sector in lap.sectors],
        "car": car.setup.model_copy(update={"description": ""}),
        "path": _encoded(np.delete(poses, _STEER_COLUMN, axis=1)),
    }
    return validate(fields, AuthorsGhost, "That run")


def ghost_replay(challenge: Challenge, track: TrackSpec, mode: Mode, source: object) -> Replay:
    """It has no keyframes, so it never verifies, and playing it holds the car to its path."""
    ghost = challenge.ghost
    assert ghost
    path = _with_midpoints(_decoded(ghost.path, source))
    ticks, lock = (len(path) - 1) * POSE_TICKS, np.radians(ghost.car.steering.lock_deg)
    steer = _front_axle_slip(path, ghost.car.body.wheelbase / 2).clip(-lock, lock)
    poses = np.insert(path, _STEER_COLUMN, steer, axis=1) * POSE_SCALES
    controls = np.zeros((ticks, CONTROL_COLUMNS), np.int16)
    controls[:, 0] = np.repeat(steer[1:] / lock * STEER_STEPS, POSE_TICKS)
    controls[:, -1] = AUTOMATIC
    (x, y, heading, _), score = path[0].tolist(), challenge.score or 0.0
    speed = float(np.hypot(*(path[1] - path[0])[:2])) / (POSE_TICKS * TICK)
    points, judged = (0.0, score) if challenge.judged else (score, None)
    car = {
        "name": ghost.name,
        "setup": ghost.car,
        "assist": "off",
        "start": {"x": x, "y": y, "heading": heading},
        "speed": speed if speed > 1 else 0.0,
        "laps": [Lap(ghost.start, ghost.time, ghost.sectors, points, judged, None, ghost.penalty)],
        "controls": controls.tobytes(),
        "poses": np.vstack([poses, poses[-1]]).round().clip(-2e9, 2e9).astype(np.int32).tobytes(),
    }
    fields = {"made_by": "", "physics": ghost.physics, "track": track, "mode": mode, "ticks": ticks}
    return validate(fields | {"cars": [car]}, Replay, source)


def _poses_at(replay: Replay, ticks: Floats) -> Floats:
    """Past the end of the recording, the car goes straight on."""
    rows = np.frombuffer(replay.cars[0].poses, np.int32).reshape(-1, len(POSE_SCALES)) / POSE_SCALES
    known, kept = np.unique(
        np.minimum(np.arange(len(rows)) * POSE_TICKS, replay.ticks), return_index=True
    )
    rows, before = rows[kept], max(len(kept) - 3, 0)
    rate = (rows[-1] - rows[before]) / max(known[-1] - known[before], 1)
    rows = np.vstack([rows, rows[-1] + rate * TICK_RATE])
    known = np.append(known, known[-1] + TICK_RATE)
    return np.column_stack([np.interp(ticks, known, column) for column in rows.T])


def _encoded(path: Floats) -> str:
    changes = np.diff(
        np.round(path / _STEPS).astype("<i4"), 2, 0, np.zeros((2, len(_STEPS)), "<i4")
    )
    unsigned = (changes << 1) ^ (changes >> 31)  # so that a small change has only a low byte
    planes = unsigned.view(np.uint8).T.tobytes()
    packer = zlib.compressobj(9, strategy=zlib.Z_RLE)
    return base64.b64encode(packer.compress(planes) + packer.flush()).decode()


def _decoded(text: str, source: object) -> Floats:
    try:
        inflater = zlib.decompressobj()
        data = inflater.decompress(base64.b64decode(text), _MAX_BYTES + 1)
        if not inflater.eof or len(data) < 2 * _POSE_BYTES:
            raise ValueError("no whole path")
        planes = np.frombuffer(data, np.uint8).reshape(_POSE_BYTES, -1)
    except (ValueError, zlib.error):
        raise SandboxError(f"{source}: it is damaged") from None
    unsigned = np.frombuffer(planes.T.tobytes(), "<u4").reshape(-1, len(_STEPS)).astype(np.int64)
    changes = (unsigned >> 1) ^ -(unsigned & 1)
    return np.asarray(changes.cumsum(axis=0).cumsum(axis=0) * _STEPS)


def _with_midpoints(path: Floats) -> Floats:
    """On a Catmull-Rom spline."""
    around = np.pad(path, ((1, 1), (0, 0)), "reflect", reflect_type="odd")
    middles = (9 * (around[1:-2] + around[2:-1]) - around[:-3] - around[3:]) / 16
    return np.insert(path, np.arange(1, len(path)), middles, axis=0)


def _front_axle_slip(path: Floats, ahead: float) -> Floats:
    """The angle from the car's heading to the way that its front axle moves, or 0 at a crawl."""
    facing = np.exp(1j * path[:, 2])
    velocity = np.gradient(path[:, 0] + 1j * path[:, 1] + ahead * facing) / (POSE_TICKS * TICK)
    return np.where(np.abs(velocity) > 2, np.angle(velocity / facing), 0.0)
