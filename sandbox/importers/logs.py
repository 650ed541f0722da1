"""Reads a data logger's file, or any table of named columns, as channels in SI units.

It knows the CSV of RaceChrono, AiM, MoTeC, RaceBox and TrackAddict, Racelogic's VBO, the exports
of Assetto Corsa, Forza and iRacing, and our telemetry.
"""

import re
from dataclasses import replace
from datetime import UTC, datetime
from itertools import compress, takewhile
from math import nan
from pathlib import Path

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.formats.files import read_any_text
from sandbox.formats.tables import CsvTable, Row, is_number, table_in
from sandbox.formats.validation import shown
from sandbox.importers.channels import CHANNELS, KNOWN_UNITS, meanings, plain_unit
from sandbox.importers.source import MAX_SOURCE_POINTS, check_count
from sandbox.importers.vbo import read_vbo
from sandbox.track.arrays import Floats

_HEMISPHERE_COLUMNS = {"latitude": "n/s", "longitude": "e/w"}
"""Some GPS loggers give the sign as a letter, in a column of its own."""
_NO_VALUE = {"N/A", "n/a", "NA", "NaN", "nan", "null", "-"}
_WITHOUT_HEADER = {2: ["x", "y"], 4: ["x", "y", "right", "left"]}
_TRACKADDICT_LINE = re.compile(r"(?i)\W*(start|end) point:\s*(-?\d+\.\d+)\W+?(-?\d+\.\d+)")
_FORZA_NAMES = {"israceon", "currentenginerpm", "enginemaxrpm", "carordinal"}
_SECONDS_A_DAY = 86_400


class Log:
    """`log["speed"]` is a channel: a value for each row, in SI units, with its gaps filled in.

    Angles are in radians, but latitude and longitude in degrees. Signs are as they were logged.
    """

    def __init__(self, table: CsvTable, units: list[str], rate: float | None = None) -> None:
        self.table = table
        self.rate = rate
        """Rows a second, which stands in for a time column."""
        self.timing_lines: dict[str, tuple[float, float]] = {}
        """The longitude and latitude of the "start" and the "finish", where the file has them."""
        self.assumptions: list[str] = []
        """The units that had to be taken for granted, for the channels read so far."""
        self._columns: dict[str, tuple[int, str]] = {}
        matches = []
        for column, (channel, rank, unit) in enumerate(meanings(table.names)):
            unit = unit or plain_unit("".join(units[column : column + 1]))
            # X in g is not a place, whatever its name.
            fits = channel and (unit in CHANNELS[channel].units or unit not in KNOWN_UNITS)
            if fits and table.has_values(column):
                matches.append((rank, column, channel, unit))
        for _, column, channel, unit in sorted(matches):
            self._columns.setdefault(channel, (column, "" if unit == "-" else unit))
        if "time" in self._columns:
            self.rate = None

    def __contains__(self, channel: str) -> bool:
        return channel in self._columns or (channel == "time" and self.rate is not None)

    def __getitem__(self, channel: str) -> Floats:
        return _filled(self.with_gaps(channel))

    def as_written(self, channel: str) -> Floats:
        """In the file's own unit."""
        return _filled(np.array(self.table.optional_numbers(self.column(channel)), float))

    def name(self, channel: str) -> str:
        return self.table.names[self.column(channel)]

    def unit(self, channel: str) -> str:
        """Empty if the file names none."""
        return self._columns[channel][1]

    def usual_unit(self, channel: str) -> str:
        """What a column of this name is in when it names no unit. Empty for SI."""
        # Our own names are in SI units, unless a GPS position shows that a logger wrote them.
        ours = "latitude" not in self or "yaw_rate" in self.table.names
        if ours and self.name(channel) == channel and "bank" not in channel:
            return ""
        return CHANNELS[channel].logger_unit

    @property
    def is_from_forza(self) -> bool:
        """By names from its "Data Out" stream, in any spelling."""
        names = {re.sub(r"[\W_]", "", name) for name in self.table.names}
        return not names.isdisjoint(_FORZA_NAMES) or {"timestampms", "positionx"} <= names

    @property
    def found(self) -> str:
        """The columns' names, for a message."""
        table = self.table
        names = (n if table.has_values(at) else f"{n} (empty)" for at, n in enumerate(table.names))
        return ", ".join(names)[:200]

    def with_gaps(self, channel: str) -> Floats:
        """With NaN for each empty cell."""
        if channel == "time" and self.rate:
            return np.arange(len(self.table.rows)) / self.rate
        column = self.column(channel)
        if channel == "time":
            return self._times(column)
        values: Floats = np.array(self.table.optional_numbers(column), float)
        letters = _HEMISPHERE_COLUMNS.get(channel, "")
        if letters and letters in self.table.names:
            cells = self.table.cells(self.table.names.index(letters))
            values = np.where([cell.lower() == letters[-1] for cell in cells], -abs(values), values)
        return values * self.unit_size(channel)

    def column(self, channel: str) -> int:
        if channel not in self._columns:
            advice = "; give its rows a second with --rate, such as 60" * (channel == "time")
            raise SandboxError(
                f"{self.table.path}: there is no {channel} column{advice}; found {self.found}"
            )
        return self._columns[channel][0]

    def unit_size(self, channel: str) -> float:
        name, unit, units = self.name(channel), self.unit(channel), CHANNELS[channel].units
        if not unit:
            if not (unit := self.usual_unit(channel)):
                return 1.0
            self.assume(f"{name} has no unit, and was read as {unit}")
        elif unit not in units and channel in ("x", "y", "z", "longitude", "latitude"):
            # such as 'Altitude (MSL)'
            unit = next(iter(units))
            self.assume(f"{name} has an unknown unit, and was read as {unit}")
        if unit not in units:
            raise SandboxError(
                f"{self.table.path}: {name} is in {shown(unit)}; use one of {', '.join(units)}"
            )
        return units[unit]

    def assume(self, note: str) -> None:
        if note not in self.assumptions:
            self.assumptions.append(note)

    def _times(self, column: int) -> Floats:
        """Numbers as they are; clock times and dates as seconds from the first row."""
        cells = self.table.cells(column)
        if any(":" in cell for cell in cells[:100]):
            times = np.array([self._clock(row, column) for row in self.table.rows])
            times -= times[~np.isnan(times)][0]
            times[times < -_SECONDS_A_DAY / 2] += _SECONDS_A_DAY  # past midnight
        else:
            times = np.array(self.table.optional_numbers(column), float) * self.unit_size("time")
        backward = np.flatnonzero(times < np.fmax.accumulate(times))
        if backward.size:
            raise self.table.error(self.table.rows[backward[0]], column, "must not run backward")
        return times

    def _clock(self, row: Row, column: int) -> float:
        text = "".join(row.cells[column : column + 1]).replace(",", ".")
        try:
            if re.fullmatch(r"(\d{1,4}:){0,2}\d{1,9}(\.\d*)?", text):
                return float(np.polyval([float(part) for part in text.split(":")], 60))
            if not text:
                return nan
            # With no zone it is not taken as local: that would depend on this machine's summer
            # time, and Windows has none for the date of a logger whose clock was never set.
            moment = datetime.fromisoformat(text)
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        except (ValueError, OverflowError):
            raise self.table.error(row, column, "must be seconds or a time") from None


def _filled(values: Floats) -> Floats:
    given = np.flatnonzero(~np.isnan(values))
    return np.asarray(np.interp(np.arange(len(values)), given, values[given]))


def read_log(path: Path, rate: float | None = None) -> Log:
    text = read_any_text(path)
    check_count(text.count("\n"), MAX_SOURCE_POINTS, "lines")
    if re.match(r"\s*\$G[A-Z]{4},", text):
        raise SandboxError(f"{path}: NMEA files cannot be read; export the trip as GPX")
    if path.suffix.lower() == ".vbo":
        vbo = read_vbo(path, text)
        log = Log(_without_cut_row(vbo.table), vbo.units, rate)
        log.timing_lines, log.assumptions = vbo.timing_lines, vbo.assumptions
        return log
    table, units = _csv(path, text)
    log = Log(table := _without_cut_row(table), units, rate)
    if "racing" in log:  # in its menus, Forza sends zeros
        racing = [
            cell.lower() not in ("0", "0.0", "false") for cell in table.cells(log.column("racing"))
        ]
        if any(racing):
            log = Log(replace(table, rows=list(compress(table.rows, racing))), units, rate)
    for line in filter(None, map(_TRACKADDICT_LINE.match, table.titles)):
        name = "start" if line[1].lower() == "start" else "finish"
        log.timing_lines[name] = float(line[3]), float(line[2])
    return log


def _without_cut_row(table: CsvTable) -> CsvTable:
    """A logger may lose power in the middle of a row."""
    rows = table.rows
    if len(rows) > 10 and len(rows[-1].cells) < min(len(row.cells) for row in rows[-10:-1]):
        return replace(table, rows=rows[:-1])
    return table


def _csv(path: Path, text: str) -> tuple[CsvTable, list[str]]:
    """The table without the rows of units and sources under its header, and those units."""
    table = table_in(text, path, _is_header)
    if not table.names:
        count = len(np.trim_zeros([bool(cell) for cell in table.rows[0].cells], "b"))
        return replace(table, names=_WITHOUT_HEADER.get(count, [])), []
    headings = list(takewhile(lambda row: not any(map(is_number, row.cells)), table.rows[:4]))
    if headings and table.rows[len(headings) :] and _counts_columns(table.rows[len(headings)]):
        headings.append(table.rows[len(headings)])
    repeated = {row.cells for row in headings}  # under each header, if there are several
    rows = [row for row in table.rows if row.cells not in repeated] if headings else table.rows
    rows = [row if _NO_VALUE.isdisjoint(row.cells) else _with_blanks(row) for row in rows]
    if not rows:
        raise SandboxError(f"{path}: there are no rows of numbers below the header")
    with_units = (row.cells for row in headings if KNOWN_UNITS & set(map(plain_unit, row.cells)))
    return replace(table, rows=rows), list(next(with_units, ()))


def _with_blanks(row: Row) -> Row:
    return Row(row.line, tuple("" if cell in _NO_VALUE else cell for cell in row.cells))


def _counts_columns(row: Row) -> bool:
    """AiM numbers its channels in a row under the units."""
    cells = [cell for cell in row.cells if cell]
    return len(cells) > 2 and cells == [str(number + 1) for number in range(len(cells))]


def _is_header(names: list[str]) -> bool:
    """A header names two quantities that have units. A title may well say "gear" or "type"."""
    channels = {meaning.channel for meaning in meanings(names)} - {""}
    return sum(bool(CHANNELS[channel].units) for channel in channels) >= 2
