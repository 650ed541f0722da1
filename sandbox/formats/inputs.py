"""A driver's inputs over time, from the CSV file that `simulate` takes."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from math import ceil
from pathlib import Path

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import REVERSE, Controls
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import lerp, ramp
from sandbox.formats.tables import CsvTable, read_table
from sandbox.formats.validation import shown, suggestion

MAX_SECONDS = 7200
RANGES = {
    "steer": (-1, 1),
    "throttle": (0, 1),
    "brake": (0, 1),
    "handbrake": (0, 1),
    "clutch": (0, 1),
}
COLUMNS = ("time", *RANGES, "gear")

_HARMLESS_UNIT = re.compile(r" *[(\[](s|sec|seconds|-)[)\]]$")
_UNIT_CELL = re.compile(r"[(\[]?(s|sec|seconds|-|)[)\]]?")


@dataclass(frozen=True)
class Inputs:
    """A `Driver` that goes by the clock alone."""

    times: list[float]
    values: dict[str, list[float]]
    gears: list[int] | None
    ignored: list[str]
    """Names in the header that mean nothing here."""

    @property
    def ticks(self) -> int:
        """From time 0 to the last row."""
        return ceil(round(self.times[-1] * TICK_RATE, 6))  # 0.07 * 100 is a hair over 7

    def drive(self, frame: Frame, others: Sequence[Frame] = ()) -> Controls:
        return self.at(frame.time)

    def at(self, time: float) -> Controls:
        after = min(bisect_right(self.times, time), len(self.times) - 1)
        before = max(after - 1, 0)
        start, end = self.times[before], self.times[after]
        share = ramp(time, start, end) if start < end else 0.0
        return Controls(
            gear=self.gears[before] if self.gears else None,
            **{name: lerp(v[before], v[after], share) for name, v in self.values.items()},
        )


def read_inputs(path: Path, top_gear: int) -> Inputs:
    table = read_table(path, lambda names: any(_plain(name) in COLUMNS for name in names))
    if table.rows[1:] and all(map(_UNIT_CELL.fullmatch, table.rows[0].cells)):
        table = replace(table, rows=table.rows[1:])
    columns, ignored = _sort_columns(table)
    times = _times(table, columns["time"])
    given = {name: at for name, at in columns.items() if table.has_values(at)}
    values = {name: _within(table, given[name], *RANGES[name]) for name in RANGES if name in given}
    gears = _gears(table, given["gear"], top_gear) if "gear" in given else None
    return Inputs(times, values, gears, ignored)


def _plain(name: str) -> str:
    return _HARMLESS_UNIT.sub("", name)


def _sort_columns(table: CsvTable) -> tuple[dict[str, int], list[str]]:
    """A name close to a missing column is a mistake; any other is somebody's notes."""
    names = [_plain(name) for name in table.names]
    missing = [name for name in COLUMNS if name not in names]
    ignored = [name for name in names if name and name not in COLUMNS]
    for name in ignored:
        if get_close_matches(name, missing, cutoff=0.7) or name.startswith(tuple(missing)):
            raise SandboxError(
                f"{table.path}: {shown(name)} is not a known column; {suggestion(name, missing)}"
            )
    for name in COLUMNS:
        if names.count(name) > 1:
            raise SandboxError(f"{table.path}: there are two {name} columns")
    if "time" in missing:
        raise SandboxError(
            f"{table.path}: there is no time column; the header needs time, in seconds, "
            f"and any of {', '.join(COLUMNS[1:])}"
        )
    return {name: names.index(name) for name in COLUMNS if name in names}, ignored


def _within(table: CsvTable, column: int, low: int, high: int) -> list[float]:
    numbers = table.numbers(column)
    for row, number in zip(table.rows, numbers, strict=True):
        if not low <= number <= high:
            raise table.error(row, column, f"must be from {low} to {high}")
    return numbers


def _times(table: CsvTable, column: int) -> list[float]:
    times = _within(table, column, 0, MAX_SECONDS)
    for row, before, time in zip(table.rows[1:], times, times[1:], strict=False):
        if time < before:
            raise table.error(row, column, f"must be at least the {before:g} of the row above")
    if times[-1] == 0:
        raise table.error(table.rows[-1], column, "must be after 0 in the row that ends the run")
    return times


def _gears(table: CsvTable, column: int, top_gear: int) -> list[int]:
    gears = _within(table, column, REVERSE, top_gear)
    for row, gear in zip(table.rows, gears, strict=True):
        if not gear.is_integer():
            raise table.error(row, column, "must be a whole number")
    return [int(gear) for gear in gears]
