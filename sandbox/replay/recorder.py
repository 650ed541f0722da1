"""Collects a run tick by tick, in arrays of about a kilobyte and a half a second."""

import platform
import struct
import zlib
from array import array
from functools import cache

from sandbox.core.frame import Frame
from sandbox.replay import quantize
from sandbox.replay.model import (
    HASH_TICKS,
    MAX_ACTIONS,
    MAX_TICKS,
    POSE_SCALES,
    POSE_TICKS,
    Intervention,
)


class Recorder:
    def __init__(self, frame: Frame) -> None:
        self.ticks = 0
        self.actions: list[Intervention] = []
        self._controls = array("h")
        self._poses = _pose(frame, 0.0)
        self._hashes = array("I", [state_hash(frame)])

    @property
    def is_full(self) -> bool:
        # A rewind adds up to four actions at once.
        return self.ticks >= MAX_TICKS or len(self.actions) > MAX_ACTIONS - 5

    def add(self, row: tuple[int, ...], frame: Frame, odometer: float) -> None:
        self.ticks += 1
        self._controls.extend(row)
        if self.ticks % POSE_TICKS == 0:
            self._poses += _pose(frame, odometer)
        if self.ticks % HASH_TICKS == 0:
            self._hashes.append(state_hash(frame))

    def cut_back_to(self, ticks: int) -> None:
        self.ticks = ticks
        while self.actions and self.actions[-1].tick >= ticks:
            self.actions.pop()
        del self._controls[ticks * quantize.COLUMNS :]
        del self._poses[(ticks // POSE_TICKS + 1) * len(POSE_SCALES) :]
        del self._hashes[ticks // HASH_TICKS + 1 :]

    def tables(self, last: Frame, odometer: float) -> tuple[bytes, bytes, bytes]:
        """The controls, the poses and the hashes, closed with the run's last frame."""
        poses, hashes = (
            self._poses + _pose(last, odometer),
            self._hashes + array("I", [state_hash(last)]),
        )
        return self._controls.tobytes(), poses.tobytes(), hashes.tobytes()


@cache
def this_build() -> str:
    """What must be the same for a run to come out the same, bit for bit."""
    from importlib.metadata import version  # slow to import, and not needed to start driving

    system = f"{platform.system()} {platform.machine()}"
    return f"Drift Sandbox {version('drift-sandbox')} on {system}, Pymunk {version('pymunk')}"


def _pose(frame: Frame, odometer: float) -> "array[int]":
    values = frame.x, frame.y, frame.heading, frame.steer_angle, odometer
    return array("i", [round(v * scale) for v, scale in zip(values, POSE_SCALES, strict=True)])


def state_hash(frame: Frame) -> int:
    state = frame.x, frame.y, frame.heading, frame.speed, frame.yaw_rate, frame.rpm
    return zlib.crc32(struct.pack("<6d", *state))
