"""Collects a run tick by tick."""

import platform
import zlib
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from sandbox.replay.encoding import encode_in_pieces
from sandbox.replay.model import (
    CONTROL_COLUMNS,
    KEYFRAME_TICKS,
    MAX_ACTIONS,
    MAX_TICKS,
    PHYSICS_VERSION,
    POSE_SCALES,
    POSE_TICKS,
    Intervention,
    RecordedCar,
    Replay,
    table_sizes,
)
from sandbox.replay.refereed import RefereedSimulation

MAX_TABLE_BYTES = 45_000_000
"""Leaves room for the largest track within the limit of a replay file."""


class Bookmark(NamedTuple):
    """How much had been recorded at some moment."""

    ticks: int
    actions: int
    keyframe_numbers: int


class _Numbers:
    """A list that changes only at its end. The rest is compressed, so a long race stays small."""

    CHUNK = 4096

    def __init__(self, typecode: str, first: Iterable[float] = ()) -> None:
        self._chunks: list[bytes] = []
        self._latest: array[Any] = array(typecode, first)

    def __len__(self) -> int:
        return len(self._chunks) * self.CHUNK + len(self._latest)

    def extend(self, numbers: Iterable[float]) -> None:
        self._latest.extend(numbers)
        while len(self._latest) >= self.CHUNK:
            self._chunks.append(zlib.compress(self._latest[: self.CHUNK], 1))
            del self._latest[: self.CHUNK]

    def cut_to(self, length: int) -> None:
        whole, rest = divmod(length, self.CHUNK)
        if whole < len(self._chunks):
            self._latest = array(self._latest.typecode, zlib.decompress(self._chunks[whole]))
            del self._chunks[whole:]
        del self._latest[rest:]

    def pieces(self, last: Iterable[float] = ()) -> Iterator[bytes]:
        yield from map(zlib.decompress, self._chunks)
        yield (self._latest + array(self._latest.typecode, last)).tobytes()


class Recorder:
    def __init__(
        self, refereed: RefereedSimulation, cars: Sequence[RecordedCar], race_laps: int | None
    ) -> None:
        self.ticks = 0
        self.actions: list[Intervention] = []
        self._refereed, self._cars, self._race_laps = refereed, cars, race_laps
        self._controls = [_Numbers("h") for _ in cars]
        self._poses = [_Numbers("i", self._pose(index)) for index in range(len(cars))]
        self._keyframes = _Numbers("d", self._keyframe())

    @property
    def is_full(self) -> bool:
        size = len(self._cars) * sum(table_sizes(self.ticks)) + 8 * len(self._keyframes)
        room_to_rewind = 1 + 4 * len(self._cars)
        return (
            self.ticks >= MAX_TICKS
            or size >= MAX_TABLE_BYTES
            or len(self.actions) > MAX_ACTIONS - room_to_rewind
        )

    def add(self, rows: Sequence[tuple[int, ...]]) -> None:
        """Call it after each step, with each car's quantized controls."""
        self.ticks += 1
        for controls, row in zip(self._controls, rows, strict=True):
            controls.extend(row)
        if self.ticks % POSE_TICKS == 0:
            for index, poses in enumerate(self._poses):
                poses.extend(self._pose(index))
        if self.ticks % KEYFRAME_TICKS == 0:
            self._keyframes.extend(self._keyframe())

    def bookmark(self) -> Bookmark:
        return Bookmark(self.ticks, len(self.actions), len(self._keyframes))

    def cut_back_to(self, bookmark: Bookmark) -> None:
        self.ticks = bookmark.ticks
        del self.actions[bookmark.actions :]
        self._keyframes.cut_to(bookmark.keyframe_numbers)
        for controls, poses in zip(self._controls, self._poses, strict=True):
            controls.cut_to(self.ticks * CONTROL_COLUMNS)
            poses.cut_to((self.ticks // POSE_TICKS + 1) * len(POSE_SCALES))

    def replay(self) -> Replay:
        """The run so far, closed with a pose and a keyframe of the present."""
        header, tables = self._header(), self._tables()
        cars = tuple(
            car.model_copy(update={"controls": next(tables), "poses": next(tables)})
            for car in header.cars
        )
        keyframes = b"".join(self._keyframes.pieces(self._keyframe()))
        return Replay(**dict(header) | {"cars": cars, "keyframes": keyframes})

    def encoded(self) -> bytes:
        """The file of `replay`, made with only one table unpacked at a time."""
        keyframes = self._keyframes.pieces(self._keyframe())
        return encode_in_pieces(self._header(), self._tables(), keyframes)

    def _header(self) -> Replay:
        """A replay without its tables and keyframes, which cannot be played."""
        card, claims = self._refereed.scorecard, self._refereed.claims
        cars = (car.model_copy(update=claims(index)) for index, car in enumerate(self._cars))
        return Replay.model_construct(
            made_by=this_build(),
            physics=PHYSICS_VERSION,
            track=card.track.spec.model_copy(update={"challenge": None}),
            mode=card.mode,
            race_laps=self._race_laps,
            ticks=self.ticks,
            cars=tuple(cars),
            actions=tuple(self.actions),
        )

    def _tables(self) -> Iterator[bytes]:
        for index, (controls, poses) in enumerate(zip(self._controls, self._poses, strict=True)):
            yield b"".join(controls.pieces())
            yield b"".join(poses.pieces(self._pose(index)))

    def _pose(self, index: int) -> list[int]:
        return pose_row(self._refereed, index)

    def _keyframe(self) -> list[float]:
        numbers = self._refereed.keyframe()
        return [len(numbers), *numbers]


def pose_row(refereed: RefereedSimulation, index: int) -> list[int]:
    frame, odometer = refereed.frames[index], refereed.scorecard.referees[index].timer.odometer
    values = frame.x, frame.y, frame.heading, frame.steer_angle, odometer
    return [round(value * scale) for value, scale in zip(values, POSE_SCALES, strict=True)]


@cache
def this_build() -> str:
    from importlib.metadata import version  # slow to import, and not needed to start driving

    system = f"{platform.system()} {platform.machine()}"
    return f"Drift Sandbox {version('drift-sandbox')} on {system}, Pymunk {version('pymunk')}"
