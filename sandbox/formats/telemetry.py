"""Frames as a CSV file, a row a tick."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from operator import attrgetter
from pathlib import Path

from sandbox.core.frame import WHEEL_NAMES, Frame
from sandbox.formats.files import open_atomically

CAR_COLUMNS = (
    "time", "x", "y", "z", "heading", "speed", "yaw_rate", "drift_angle", "accel_long", "accel_lat",
    "steer_angle", "throttle", "brake", "handbrake", "clutch", "gear", "rpm", "distance", "offset",
)  # fmt: skip
WHEEL_COLUMNS = ("slip_angle", "slip_ratio", "load", "force_long", "force_lat")
COLUMNS = (
    *CAR_COLUMNS,
    *(f"{wheel}_{name}" for wheel in WHEEL_NAMES for name in WHEEL_COLUMNS),
    "steer_torque",  # last, since scripts may read columns by their place
)

_of_car = attrgetter(*CAR_COLUMNS)
_of_wheel = attrgetter(*WHEEL_COLUMNS)


@contextmanager
def telemetry_writer(path: Path) -> Iterator[Callable[[Frame], None]]:
    """Writes each frame as it is given, so a long run needs no memory. Numbers keep all digits."""
    with open_atomically(path) as file:

        def write(frame: Frame) -> None:
            wheels = (value for wheel in frame.wheels for value in _of_wheel(wheel))
            file.write(_line((*_of_car(frame), *wheels, frame.steer_torque)))

        file.write(_line(COLUMNS))
        yield write


def write_telemetry(frames: Iterable[Frame], path: Path) -> None:
    with telemetry_writer(path) as write:
        for frame in frames:
            write(frame)


def _line(cells: Iterable[object]) -> bytes:
    return (",".join(map(str, cells)) + "\n").encode()
