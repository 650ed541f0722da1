"""Reads a data logger's file, or any table of named columns, as channels in SI units.

It knows the CSV of RaceChrono, AiM, RaceBox and TrackAddict, Racelogic's VBO, and our telemetry.
"""

import re
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import takewhile
from math import nan, radians
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.formats.files import read_any_text
from sandbox.formats.tables import CsvTable, Row, is_number, table_in
from sandbox.formats.validation import shown
from sandbox.importers.source import MAX_SOURCE_POINTS, check_count
from sandbox.track.arrays import Floats


def _units(*groups: tuple[str, float]) -> dict[str, float]:
    return {spelling: size for spellings, size in groups for spelling in spellings.split()}


_DEGREE = "deg degree degrees ° º"
_TIME = _units(("s sec secs seconds unixtime", 1), ("ms", 0.001))
_LENGTH = _units(("m meter meters metres", 1), ("km", 1000), ("cm", 0.01), ("mm", 0.001))
_LENGTH |= _units(("ft feet", 0.3048))
_SPEED = _units(("m/s mps", 1), ("km/h kmh kph kmph", 1 / 3.6), ("mph", 0.44704))
_SPEED |= _units(("kn kts knots", 1852 / 3600), ("ft/s", 0.3048))
_ANGLE = _units(("rad radians", 1), (_DEGREE, radians(1)))
_TURN_RATE = {f"{unit}/{per}": size for unit, size in _ANGLE.items() for per in ("s", "sec")}
_TURN_RATE["dps"] = radians(1)
_ACCELERATION = _units(("m/s2 m/s² m/s^2", 1), ("g", 9.80665))
_POSITION = _units((f"{_DEGREE} dd °n °e", 1), ("rad radians", 1 / radians(1)))
_POSITION |= {"arcmin": 1 / 60, "arcminwest": -1 / 60}
_KNOWN_UNITS = {*_TIME, *_LENGTH, *_SPEED, *_ANGLE, *_TURN_RATE, *_ACCELERATION}


class _Channel(NamedTuple):
    spellings: str
    """Separated by commas, the best first. The words of one may also come backward."""
    units: dict[str, float]
    logger_unit: str = ""
    """What a logger means when it names no unit, if that is not SI."""


_PLACES = {
    "x": _Channel("x, east, easting", _LENGTH),
    "y": _Channel("y, north, northing", _LENGTH),
    "z": _Channel("z, altitude, alt, elevation, ele, elev, height", _LENGTH),
    "longitude": _Channel("longitude, lon, long, lng", _POSITION),
    "latitude": _Channel("latitude, lat", _POSITION),
}
_EDGES = {"left": ("left", "l", "inner"), "right": ("right", "r", "outer")}
CHANNELS = {
    **_PLACES,
    **{
        f"{edge}_{name}": channel._replace(
            spellings=",".join(f"{w} {s}" for w in words for s in channel.spellings.split(","))
        )
        for edge, words in _EDGES.items()
        for name, channel in _PLACES.items()
    },
    "left": _Channel("left, left width", _LENGTH),
    "right": _Channel("right, right width", _LENGTH),
    "width": _Channel("width", _LENGTH),
    "bank": _Channel("bank, bank angle, banking angle", _ANGLE, "deg"),
    "banking": _Channel("banking", _ANGLE, "deg"),
    "tag": _Channel("tag, color, colour, cone type, cone color, cone, side, edge, type", {}),
    "time": _Channel("time, elapsed time, session time, timestamp, time stamp, t, utc time", _TIME),
    "speed": _Channel("speed, velocity, vehicle speed, ground speed", _SPEED, "km/h"),
    "steer_angle": _Channel("steer angle, wheel angle", _ANGLE, "deg"),
    "steering_wheel_angle": _Channel(
        "steering wheel angle, steering angle, steering, steer", _ANGLE, "deg"
    ),
    "yaw_rate": _Channel("yaw rate, gyro z, gyro, z rate of rotation", _TURN_RATE, "deg/s"),
    "drift_angle": _Channel("drift angle, sideslip, sideslip angle, slip angle", _ANGLE, "deg"),
    "accel_lat": _Channel(
        "accel lat, lateral acc, lat acc, lateral acceleration, g force lat, g force y",
        _ACCELERATION,
        "g",
    ),
    "accel_long": _Channel(
        "accel long, longitudinal acc, long acc, lon acc, inline acc, longitudinal acceleration, "
        "g force lon, g force x",
        _ACCELERATION,
        "g",
    ),
    **{name: _Channel(name, {}) for name in ("throttle", "brake", "handbrake", "gear")},
}
_FILLERS = {"gps", "obd", "calc", "pos", "position", "w", "tr", "track", "road", "bound", "border"}
_FILLERS |= {"boundary", "center", "centre", "ref", "point"}
_HEMISPHERE_COLUMNS = {"latitude": "n/s", "longitude": "e/w"}
"""Some GPS loggers give the sign as a letter, in a column of its own."""
_NO_VALUE = {"N/A", "n/a", "NA", "NaN", "nan", "null"}
_WITHOUT_HEADER = {2: ["x", "y"], 4: ["x", "y", "right", "left"]}
_UNIT_IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_VBO_TIME = re.compile(r"^(\d\d)(\d\d)(\d\d)")
_SECONDS_A_DAY = 86_400
_SPELLINGS = {
    "".join(spelling.split()): (name, rank)
    for name, channel in CHANNELS.items()
    for rank, spelling in enumerate(channel.spellings.split(","))
}


class Log:
    """`log["speed"]` is a channel: a value for each row, in SI units, with its gaps filled in.

    Angles are in radians, but latitude and longitude in degrees. Signs are as they were logged.
    """

    def __init__(self, table: CsvTable, units: list[str]) -> None:
        self.table = table
        self.assumptions: list[str] = []
        """The units that had to be taken for granted, for the channels read so far."""
        self._columns: dict[str, tuple[int, str]] = {}
        matches = []
        for column, name in enumerate(table.names):
            channel, rank, unit = _meaning(name)
            unit = unit or _plain_unit("".join(units[column : column + 1]))
            # X in g is not a place, whatever its name.
            fits = channel and (unit in CHANNELS[channel].units or unit not in _KNOWN_UNITS)
            if fits and table.has_values(column):
                matches.append((rank, column, channel, unit))
        for _, column, channel, unit in sorted(matches):
            self._columns.setdefault(channel, (column, unit))

    def __contains__(self, channel: str) -> bool:
        return channel in self._columns

    def __getitem__(self, channel: str) -> Floats:
        values = self.with_gaps(channel)
        given = np.flatnonzero(~np.isnan(values))
        return np.asarray(np.interp(np.arange(len(values)), given, values[given]))

    @property
    def found(self) -> str:
        """The columns' names, for a message."""
        table = self.table
        names = (n if table.has_values(at) else f"{n} (empty)" for at, n in enumerate(table.names))
        return ", ".join(names)[:200]

    def with_gaps(self, channel: str) -> Floats:
        """With NaN for each empty cell."""
        column = self.column(channel)
        if channel == "time":
            return self._times(column)
        values: Floats = np.array(self.table.optional_numbers(column), float)
        letters = _HEMISPHERE_COLUMNS.get(channel, "")
        if letters and letters in self.table.names:
            cells = self.table.cells(self.table.names.index(letters))
            values = np.where([cell.lower() == letters[-1] for cell in cells], -abs(values), values)
        return values * self._unit_size(channel)

    def column(self, channel: str) -> int:
        if channel not in self:
            raise SandboxError(
                f"{self.table.path}: there is no {channel} column; found {self.found}"
            )
        return self._columns[channel][0]

    def _unit_size(self, channel: str) -> float:
        (column, unit), (_, units, logger_unit) = self._columns[channel], CHANNELS[channel]
        name = self.table.names[column]
        if unit in ("", "-"):
            # Our own names are in SI units, unless a GPS position shows that a logger wrote them.
            ours = name == channel and ("latitude" not in self or "yaw_rate" in self.table.names)
            if not logger_unit or (ours and "bank" not in channel):
                return 1.0
            unit = logger_unit
            self._assume(f"{name} has no unit, and was read as {unit}")
        elif unit not in units and channel in _PLACES:  # such as 'Altitude (MSL)'
            unit = next(iter(units))
            self._assume(f"{name} has an unknown unit, and was read as {unit}")
        if unit not in units:
            raise SandboxError(
                f"{self.table.path}: {name} is in {shown(unit)}; use one of {', '.join(units)}"
            )
        return units[unit]

    def _assume(self, note: str) -> None:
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
            times = np.array(self.table.optional_numbers(column), float) * self._unit_size("time")
        backward = np.flatnonzero(times < np.fmax.accumulate(times))
        if backward.size:
            raise self.table.error(self.table.rows[backward[0]], column, "must not run backward")
        return times

    def _clock(self, row: Row, column: int) -> float:
        text = "".join(row.cells[column : column + 1]).replace(",", ".")
        try:
            if re.fullmatch(r"(\d{1,4}:){0,2}\d{1,9}(\.\d*)?", text):
                return float(np.polyval([float(part) for part in text.split(":")], 60))
            return datetime.fromisoformat(text).timestamp() if text else nan
        except (ValueError, OverflowError, OSError):
            raise self.table.error(row, column, "must be seconds or a time") from None


def read_log(path: Path) -> Log:
    text = read_any_text(path)
    check_count(text.count("\n"), MAX_SOURCE_POINTS, "lines")
    if re.match(r"\s*\$G[A-Z]{4},", text):
        raise SandboxError(f"{path}: NMEA files cannot be read; export the trip as GPX")
    table, units = _vbo(path, text) if path.suffix.lower() == ".vbo" else _csv(path, text)
    rows = table.rows
    if len(rows) > 10 and len(rows[-1].cells) < min(len(row.cells) for row in rows[-10:-1]):
        table = replace(table, rows=rows[:-1])  # the logger lost power in the middle of a row
    return Log(table, units)


def _csv(path: Path, text: str) -> tuple[CsvTable, list[str]]:
    """The table without the rows of units and sources under its header, and those units."""
    table = table_in(text, path, _is_header)
    if not table.names:
        count = len(np.trim_zeros([bool(cell) for cell in table.rows[0].cells], "b"))
        return replace(table, names=_WITHOUT_HEADER.get(count, [])), []
    headings = list(takewhile(lambda row: not any(map(is_number, row.cells)), table.rows[:4]))
    rows = table.rows[len(headings) :]
    if headings and rows and _counts_columns(rows[0]):
        rows = rows[1:]
    rows = [row if _NO_VALUE.isdisjoint(row.cells) else _with_blanks(row) for row in rows]
    if not rows:
        raise SandboxError(f"{path}: there are no rows of numbers below the header")
    with_units = (row.cells for row in headings if _KNOWN_UNITS & set(map(_plain_unit, row.cells)))
    return replace(table, rows=rows), list(next(with_units, ()))


def _with_blanks(row: Row) -> Row:
    return Row(row.line, tuple("" if cell in _NO_VALUE else cell for cell in row.cells))


def _plain_unit(text: str) -> str:
    return "".join(text.lower().split()).strip("()[]")


def _counts_columns(row: Row) -> bool:
    """AiM numbers its channels in a row under the units."""
    cells = [cell for cell in row.cells if cell]
    return len(cells) > 2 and cells == [str(number + 1) for number in range(len(cells))]


def _is_header(names: list[str]) -> bool:
    """A header names two quantities that have units. A title may well say "gear" or "type"."""
    channels = {_meaning(name)[0] for name in names} - {""}
    return sum(bool(CHANNELS[channel].units) for channel in channels) >= 2


def _vbo(path: Path, text: str) -> tuple[CsvTable, list[str]]:
    """Sections in square brackets. Positions are in minutes of arc, and west is positive."""
    sections: dict[str, list[Row]] = {}
    rows: list[Row] = []
    for number, line in enumerate(text.lower().split("\n"), start=1):
        if line.lstrip().startswith("["):
            rows = sections.setdefault(line.strip("[] \t"), [])
        elif cells := tuple(line.split()):
            rows.append(Row(number, cells))
    names = [name for row in sections.get("column names", []) for name in row.cells]
    names = names or [row.cells[0] for row in sections.get("header", [])]
    for needed, found in (("column names", names), ("data", sections.get("data"))):
        if not found:
            raise SandboxError(f"{path}: a VBO file needs a [{needed}] section, and it has none")
    stated = {row.cells[0]: row.cells[-1] for row in sections.get("header", []) if row.cells[1:]}
    units = {"lat": "arcmin", "long": "arcminwest", "velocity": stated.get("velocity", "km/h")}
    units |= {"latitude": units["lat"], "longitude": units["long"]}
    data = sections["data"]
    if "time" in names:  # HHMMSS.ss
        at = names.index("time")
        data = [
            Row(line, (*cells[:at], _VBO_TIME.sub(r"\1:\2:\3", cells[at]), *cells[at + 1 :]))
            for line, cells in data
            if at < len(cells)
        ]
    return CsvTable(path, names, data), [units.get(name, "") for name in names]


@lru_cache(maxsize=1024)
def _meaning(name: str) -> tuple[str, int, str]:
    """A column's channel, the rank of its spelling, and its unit, from 'Speed (km/h)' and such."""
    bracketed = _UNIT_IN_BRACKETS.search(name)
    unit = _plain_unit(bracketed[1]) if bracketed else ""
    words = re.findall(r"[^\W_]+|°", _UNIT_IN_BRACKETS.sub(" ", name))
    for count in (2, 1):  # as in yaw_rate_deg_s and x_m
        if not unit and len(words) > count and "/".join(words[-count:]) in _KNOWN_UNITS:
            words, unit = words[:-count], "/".join(words[-count:])
    if words in (["kph"], ["mph"]):  # RaceRender's names for the speed
        words, unit = ["speed"], words[0]
    words = [word for word in words if word not in _FILLERS]
    joined = "".join(words).removeprefix("gps")
    channel, rank = _SPELLINGS.get(joined) or _SPELLINGS.get("".join(words[::-1]), ("", 0))
    return channel, rank, unit
