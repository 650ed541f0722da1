"""Frames as a CSV file, a row a tick."""

from collections.abc import Iterable
from operator import attrgetter
from pathlib import Path

from sandbox.core.frame import WHEEL_NAMES, Frame
from sandbox.formats.files import open_atomically

CAR_COLUMNS = (
    "time", "x", "y", "heading", "speed", "yaw_rate", "drift_angle", "accel_long", "accel_lat",
    "steer_angle", "throttle", "brake", "handbrake", "clutch", "gear", "rpm", "distance", "offset",
)  # fmt: skip
WHEEL_COLUMNS = ("slip_angle", "slip_ratio", "load", "force_long", "force_lat")
COLUMNS = (*CAR_COLUMNS, *(f"{wheel}_{name}" for wheel in WHEEL_NAMES for name in WHEEL_COLUMNS))

_of_car = attrgetter(*CAR_COLUMNS)
_of_wheel = attrgetter(*WHEEL_COLUMNS)


def write_telemetry(frames: Iterable[Frame], path: Path) -> None:
    """Writes as the frames come, so a long run needs no memory. Numbers keep all their digits."""
    with open_atomically(path) as file:
        file.write(_line(COLUMNS))
        for frame in frames:
            wheels = (value for wheel in frame.wheels for value in _of_wheel(wheel))
            file.write(_line((*_of_car(frame), *wheels)))


def _line(cells: Iterable[object]) -> bytes:
    return (",".join(map(str, cells)) + "\n").encode()
